"""Go Fish in lines."""

from itertools import groupby

from cardtui.core.cards import Card
from cardtui.core.errors import InputError
from cardtui.core.words import Cast, as_sentence, counted, in_words, listed, quoted, read_rank
from cardtui.games.gofish import text
from cardtui.games.gofish.asking import asks_for
from cardtui.games.gofish.model import Ask, Asked, Call, Choose, View
from cardtui.games.gofish.thinking.advice import Note, about
from cardtui.plain.console import Console
from cardtui.table.chair import Chair, Decide, HandOver, Over, Show

HELP = (
    "Type a rank to ask for it: 7, 10, jacks, ace. With several players, add a name: 7 Otter.",
    "Other words: hand, score, hint, notes, undo, help, menu, quit.",
)
BLANK_PAGE = 100  # lines; enough to push the last hand off a tall window


def play(console: Console, chair: Chair) -> Over:
    while not isinstance(step := chair.next_step(), Over):
        match step:
            case Show(frame):
                console.narrate(chair, [frame])
            case HandOver(seat):
                _hand_over(console, chair, seat)
            case Decide(view):
                _decide(console, chair, view)
            case _:
                chair.wait()
    return step


def _hand_over(console: Console, chair: Chair, seat: int) -> None:
    """Scroll the last person's cards away, wait for the next, and say what they missed."""
    if chair.seating.seat is not None:
        console.say(*[""] * BLANK_PAGE)
    name = chair.cast.names[seat]
    while console.ask(f"Pass the keyboard to {name}. {name}, press Enter when only you can see."):
        console.say("Enter alone shows the cards.")
    chair.hand_over(seat)
    if chair.story and chair.has_news:
        console.say("Since your last turn:")
        story = list(chair.story)
        own = [n for n, (e, _) in enumerate(story) if isinstance(e, Asked) and e.seat == seat]
        console.narrate(chair, story[own[-1] :] if own else [])  # its end scrolled away unread


def _decide(console: Console, chair: Chair, view: View) -> None:
    """Take lines until one of them is a move or an undo."""
    console.say(f"Your hand: {spell_hand(view.hand)}.")
    while True:
        typed = console.ask(_prompt(view, chair.cast))
        try:
            if typed.lower() in ("undo", "u"):
                chair.undo()
                console.say("Back to your previous decision.")
                return
            if not (answer := _information(chair, view, typed.lower())):
                move = _read_move(console, view, chair.cast, typed)
                break
            console.say(*answer)
        except InputError as error:
            console.say(as_sentence(error))
    chair.play(move)


def spell_hand(hand: tuple[Card, ...]) -> str:
    return listed([in_words(card) for card in hand]) or "no cards"


def read_ask(console: Console, view: View, cast: Cast, typed: str) -> Ask:
    """The ask in "7", "Jacks" or "ask Ana for sevens", or an `InputError` that says why not."""
    words = [word for word in typed.lower().replace("?", " ").split() if word not in ("ask", "for")]
    ends = [(words[-1], words[:-1]), (words[0], words[1:])] if words else []
    readings = [(rank, " ".join(rest)) for word, rest in ends if (rank := read_rank(word))]
    if not readings:
        raise InputError(f"{quoted(typed)} is not a rank. {HELP[0]}" if typed else HELP[0])
    seats = [ask.target for ask in asks_for(view, view.hand[0].rank)]
    # In "7 player 2" both ends could be the rank: the reading that leaves a name wins.
    rank, name = next((r for r in readings if _seats_named(r[1], seats, cast)), readings[0])
    if len(asks_for(view, rank)) > 1 and not name:
        name = console.ask(f"Ask whom? {_numbered(seats, cast)}.")
    named = _seats_named(name, seats, cast)
    if len(named) != 1:
        raise InputError(f"You can ask {listed([cast.names[seat] for seat in seats], 'or')}.")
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


def _read_move(console: Console, view: View, cast: Cast, typed: str) -> Ask | Call | Choose:
    word = typed.lower()
    if view.stage == "ask":
        return read_ask(console, view, cast, typed)
    if view.stage == "call":
        if word in ("h", "head", "heads", "t", "tail", "tails"):
            return Call("heads" if word[0] == "h" else "tails")
        raise InputError("Type heads or tails.")
    seats = list(range(len(cast.names)))
    named = [view.seat] if word in ("y", "me", "i") else _seats_named(word, seats, cast)
    if len(named) == 1:
        return Choose(named[0])
    raise InputError("Type me, or the name or number of who starts.")


def _information(chair: Chair, view: View, word: str) -> list[str]:
    """The answer to a word that only asks for something; empty if it is no such word."""
    if word == "hand":
        return [f"Your hand: {spell_hand(view.hand)}."]
    if word == "score":
        return table_lines(view, chair.cast)
    if word in ("help", "?", "rules"):
        return [*chair.seating.describe(), *HELP]
    if word == "notes":
        return _note_lines(chair.coach().notes(view), chair.cast)
    if word == "hint" and view.stage != "ask":
        return ["Either call is as good, and it is best to start."]
    if word == "hint" or (word == "h" and view.stage == "ask"):
        hint = chair.coach().hint(view, chair.cast)
        return [f"{text.suggest(hint.ask, chair.cast)} {hint.reason}"]
    return []


def table_lines(view: View, cast: Cast) -> list[str]:
    lines = [
        f"{cast.does(seat, 'have')} {counted(count, 'card')} and "
        f"{counted(view.scores[seat], view.rules.set_name)}"
        + (f": {text.sets_of(view, seat)}." if view.sets[seat] else ".")
        for seat, count in enumerate(view.counts)
    ]
    return [*lines, f"The pond has {counted(view.pond, 'card')}."]


def _note_lines(notes: list[Note], cast: Cast) -> list[str]:
    def said(note: Note) -> str:
        certain = {"has": "for certain", "none": "none"}
        return f"{note.rank.plural} {certain.get(note.known, about(note.chance))}"

    by_seat = groupby(notes, lambda note: note.target)
    return [f"{cast.names[seat]}: {', '.join(map(said, own))}." for seat, own in by_seat]
