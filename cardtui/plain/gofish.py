"""Go Fish in lines."""

import time
from itertools import groupby

from cardtui.core.cards import Card
from cardtui.core.errors import InputError
from cardtui.core.words import Cast, as_sentence, counted, in_words, listed
from cardtui.games.gofish import text
from cardtui.games.gofish.model import Ask, Asked, Call, Choose, View
from cardtui.games.gofish.thinking.advice import Note, about
from cardtui.plain.asks import HOW_TO_ASK, numbered, read_ask, seats_named
from cardtui.plain.console import Console
from cardtui.table.chair import Chair, Decide, HandOver, Over, Show
from cardtui.table.keyboard import QUIET_MOMENT

HELP = (
    HOW_TO_ASK,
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
    prompt = f"Pass the keyboard to {name}. {name}, press Enter when only you can see."
    while True:
        asked_at = time.monotonic()
        if console.ask(prompt):
            console.say("Enter alone shows the cards.")
        elif console.at_keyboard and time.monotonic() - asked_at < QUIET_MOMENT:
            console.say("That Enter came too soon. Swap seats, then press it once.")
        else:
            break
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


def _prompt(view: View, cast: Cast) -> str:
    if view.stage == "call":
        return "Call the coin: heads or tails?"
    if view.stage == "choose":
        return f"You won the toss. Who starts? {numbered(list(range(len(cast.names))), cast)}."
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
    named = [view.seat] if word in ("y", "me", "i") else seats_named(word, seats, cast)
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
