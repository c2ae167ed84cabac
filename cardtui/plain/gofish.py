"""A person's decisions in Go Fish, typed a line at a time."""

from itertools import groupby

from cardtui.core.cards import Card, Rank
from cardtui.core.words import Cast, counted, in_words, listed, quoted, read_rank
from cardtui.games.gofish import text
from cardtui.games.gofish.model import Ask, Asked, Call, Choose, View
from cardtui.games.gofish.thinking.advice import about
from cardtui.plain.console import Console
from cardtui.session.gofish import GoFishSession

HELP = (
    "Type a rank to ask for it: 7, 10, jacks, ace. With several players, add a name: 7 Otter.",
    "Other words: hand, score, hint, notes, undo, help, menu, quit.",
)
BLANK_PAGE = 100  # lines; enough to push the last hand off a tall window


def hand_over(console: Console, session: GoFishSession, seat: int) -> None:
    """Scroll the last person's cards away, wait for the next, and say what they missed."""
    if session.viewer is not None:
        console.say(*[""] * BLANK_PAGE)
    name = session.cast.names[seat]
    while console.ask(f"Pass the keyboard to {name}. {name}, press Enter when only you can see."):
        console.say("Enter alone shows the cards.")
    session.sit_down(seat)
    story = session.story
    own = [
        n for n, (event, _) in enumerate(story) if isinstance(event, Asked) and event.seat == seat
    ]
    if session.has_news:
        console.say("Since your last turn:")
        for frame in story[own[-1] :] if own else []:  # its end scrolled away unread
            console.tell(session.lines(frame))


def decide(console: Console, session: GoFishSession, view: View) -> None:
    """Take lines until one of them is a move or an undo."""
    console.say(f"Your hand: {spell_hand(view.hand)}.")
    prompt = _prompt(view, session.cast)
    while True:
        typed = console.ask(prompt)
        if typed.lower() in ("undo", "u"):
            if session.undo():
                console.say("Back to your previous decision.")
                return
            console.say("There is nothing to undo yet.")
        elif answer := _information(session, view, typed.lower()):
            console.say(*answer)
        elif move := _read_move(console, view, session.cast, typed):
            session.play(move)
            return


def spell_hand(hand: tuple[Card, ...]) -> str:
    return listed([in_words(card) for card in hand]) or "no cards"


def read_ask(console: Console, view: View, cast: Cast, typed: str) -> Ask | None:
    """The ask in "7", "Jacks" or "ask Ana for sevens". If there is none, says why."""
    words = [word for word in typed.lower().replace("?", " ").split() if word not in ("ask", "for")]
    ends = [(words[-1], words[:-1]), (words[0], words[1:])] if words else []
    readings = [(rank, " ".join(rest)) for word, rest in ends if (rank := read_rank(word))]
    if not readings:
        console.say(f"{quoted(typed)} is not a rank. {HELP[0]}" if typed else HELP[0])
        return None
    seats = text.targets(view)
    # In "7 player 2" both ends could be the rank: the reading that leaves a name wins.
    rank, name = next((r for r in readings if _seats_named(r[1], seats, cast)), readings[0])
    if reason := text.why_not(view, rank):
        console.say(reason)
        return None
    if not name and len(seats) > 1:
        name = console.ask(f"Ask whom? {_numbered(seats, cast)}.")
    named = _seats_named(name, seats, cast)
    if len(named) != 1:
        console.say(f"You can ask {listed([cast.names[seat] for seat in seats], 'or')}.")
        return None
    return Ask(named[0], rank)


def _numbered(seats: list[int], cast: Cast) -> str:
    return ", ".join(f"{n} {cast.name(seat)}" for n, seat in enumerate(seats, start=1))


def _seats_named(typed: str, seats: list[int], cast: Cast) -> list[int]:
    """The seats meant by a name, the start of one, or a number in the list just given."""
    typed = typed.casefold()
    numbered = [seat for n, seat in enumerate(seats, start=1) if typed == str(n)]
    exact = [seat for seat in seats if typed in (cast.names[seat].casefold(), cast.whom(seat))]
    return exact or numbered or [s for s in seats if cast.names[s].casefold().startswith(typed)]


def _prompt(view: View, cast: Cast) -> str:
    if view.stage == "call":
        return "Call the coin: heads or tails?"
    if view.stage == "choose":
        return f"You won the toss. Who starts? {_numbered(list(range(len(cast.names))), cast)}."
    return "Your turn. Ask for which rank?"


def _read_move(console: Console, view: View, cast: Cast, typed: str) -> Ask | Call | Choose | None:
    word = typed.lower()
    if view.stage == "ask":
        return read_ask(console, view, cast, typed)
    if view.stage == "call":
        if word in ("h", "head", "heads", "t", "tail", "tails"):
            return Call("heads" if word[0] == "h" else "tails")
        console.say("Type heads or tails.")
        return None
    seats = list(range(len(cast.names)))
    named = [view.seat] if word in ("y", "me", "i") else _seats_named(word, seats, cast)
    if len(named) == 1:
        return Choose(named[0])
    console.say("Type me, or the name or number of who starts.")
    return None


def _information(session: GoFishSession, view: View, word: str) -> list[str]:
    """The answer to a word that only asks for something; empty if it is no such word."""
    if word == "hand":
        return [f"Your hand: {spell_hand(view.hand)}."]
    if word == "score":
        return table_lines(view, session.cast)
    if word in ("help", "?", "rules"):
        return [*session.describe(), *HELP]
    if word == "notes":
        return _note_lines(session)
    if word == "hint" and view.stage != "ask":
        return ["Either call is as good, and it is best to start."]
    if word == "hint" or (word == "h" and view.stage == "ask"):
        hint = session.hint()
        return [f"{text.suggest(hint.ask, session.cast)} {hint.reason}"]
    return []


def table_lines(view: View, cast: Cast) -> list[str]:
    lines = [
        f"{cast.does(seat, 'have')} {counted(count, 'card')} and "
        f"{counted(view.scores[seat], view.rules.set_name)}"
        + (f": {text.sets_of(view, seat)}." if view.sets[seat] else ".")
        for seat, count in enumerate(view.counts)
    ]
    return [*lines, f"The pond has {counted(view.pond, 'card')}."]


def _note_lines(session: GoFishSession) -> list[str]:
    def said(rank: Rank, known: str, chance: float) -> str:
        certain = {"has": "for certain", "none": "none"}
        return f"{rank.plural} {certain.get(known, about(chance))}"

    notes = sorted(session.notes(), key=lambda note: (note.target, note.rank))
    return [
        f"{session.cast.names[seat]}: {', '.join(said(n.rank, n.known, n.chance) for n in own)}."
        for seat, own in groupby(notes, lambda note: note.target)
    ]
