"""Go Fish in lines."""

import time
from functools import partial
from itertools import groupby

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError
from cardtui.core.sentences import Cast, by_count, in_words
from cardtui.core.text import as_sentence, counted, listed
from cardtui.games.gofish import narration
from cardtui.games.gofish.bots.coach import Note, about
from cardtui.games.gofish.manual_steps import Gesture
from cardtui.games.gofish.model import Ask, Asked, Call, Choose, Dealt, Drew, TurnBegan, View
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console, sentences
from cardtui.plain.games.ask_parser import HOW_TO_ASK, numbered, read_ask, seats_named
from cardtui.plain.games.manual_steps import play_by_hand
from cardtui.plain.xray import XRAY_WORDS
from cardtui.session.clients.hot_seat import QUIET_MOMENT, SharedKeyboard
from cardtui.session.interface import Chair
from cardtui.session.steps import Decide, HandOver, Over, Show, Wait

BLANK_PAGE = 100  # lines; enough to push the last hand off a tall window


def play(console: Console, chair: Chair, announcer: Announcer) -> Over:
    is_watched = False  # by people who may not see this seat's cards
    while not isinstance(step := chair.next_step(), Over):
        match step:
            case Show(frame):
                console.narrate(chair, [frame], chair.position)
                if isinstance(dealt := frame.event, Dealt) and _may_have_to_wait(dealt):
                    console.say(f"Your hand: {by_count(dealt.hand)}.")
                if isinstance(frame.event, TurnBegan) and chair.is_for(frame.event.seat):
                    console.ring()
            case HandOver(seat, again):
                if not (is_watched := again):
                    _wait_for_privacy(console, chair.cast.names[seat])
                chair.hand_over(seat)
            case Gesture():
                with announcer.until(lambda: chair.has_news):
                    _play_by_hand(console, chair, announcer, step)
            case Decide(view):
                with announcer.until(lambda: chair.has_news):
                    _decide(
                        console, chair, announcer, view, is_watched or chair.seating.seat is None
                    )
            case Wait(seat):
                announcer.wait_at(chair, seat)
    return step


def _may_have_to_wait(dealt: Dealt) -> bool:
    """Whoever starts hears their hand with their turn, and an onlooker has none."""
    return bool(dealt.hand) and (dealt.seat != 0 or dealt.rules.first == "random")


def _play_by_hand(console: Console, chair: Chair, announcer: Announcer, gesture: Gesture) -> None:
    story = list(chair.story)

    def tell(word: str) -> list[str]:
        return _information(console, chair, story, story[-1].view, word) or announcer.tell(word)

    play_by_hand(console, gesture, story[-1].view, tell)
    chair.confirm()


def _wait_for_privacy(console: Console, name: str) -> None:
    prompt = f"Pass the keyboard to {name}. {name}, press Enter when only you can see."
    while True:
        asked_at = time.monotonic()
        if console.ask(prompt):
            console.say("Enter alone shows the cards.")
        elif console.at_keyboard and time.monotonic() - asked_at < QUIET_MOMENT:
            console.say("That Enter came too soon. Swap seats, then press it once.")
        else:
            return


def _decide(
    console: Console, chair: Chair, announcer: Announcer, view: View, is_watched: bool
) -> None:
    """Take lines until one is a move or an undo. While others watch, a hand must be asked for."""
    if not is_watched:
        _show_hand(console, chair, view)
    has_looked = not is_watched
    tell = partial(_information, console, chair, list(chair.story), view)
    while True:
        typed = console.ask(_prompt(view, chair.cast, is_watched))
        word = typed.lower()
        try:
            if word in ("undo", "u"):
                chair.undo()
                console.turn_to(chair)
                console.say("Back to your previous decision.")
                return
            if is_watched and not typed and view.stage == "ask":
                is_watched = False
                _show_hand(console, chair, view)
            elif _is_a_starter(view, chair.cast, word):
                move = _read_move(console, view, chair.cast, typed)
                break
            elif answer := tell(word) or _advice(chair, view, word) or announcer.tell(typed):
                console.say(*answer)
            else:
                move = _read_move(console, view, chair.cast, typed)
                break
            has_looked = True
        except InputError as error:
            console.say(as_sentence(error))
    if has_looked and isinstance(chair, SharedKeyboard):
        console.say(*[""] * BLANK_PAGE)
    chair.play(move)


def _is_a_starter(view: View, cast: Cast, word: str) -> bool:
    """Whether a word with another use answers "Who starts?", as x does if Xavier is there."""
    is_open = view.stage == "choose" and word in ("computer", "last", "pond", "link", *XRAY_WORDS)
    return is_open and bool(seats_named(word, list(range(len(cast.names))), cast))


def _show_hand(console: Console, chair: Chair, view: View) -> None:
    if isinstance(chair, SharedKeyboard):  # The moves were told with nobody's draws in them.
        lately = _since_own_ask(list(chair.story), view.seat)
        drawn = [card for event, _ in lately if isinstance(event, Drew) for card in event.cards]
        console.say(*([f"You drew {by_count(drawn)}."] if drawn else []))
    console.say(f"Your hand: {by_count(view.hand)}.")


def _since_own_ask(story: list[AnyFrame], seat: int) -> list[AnyFrame]:
    """The story from this seat's latest ask on or, before its first, from the deal."""
    asks = [n for n, (it, _) in enumerate(story) if isinstance(it, Asked) and it.seat == seat]
    return story[max(asks, default=0) :]


def spell_hand(hand: tuple[Card, ...]) -> str:
    return listed([in_words(card) for card in hand]) or "no cards"


def _prompt(view: View, cast: Cast, is_watched: bool) -> str:
    name = cast.names[view.seat]
    if view.stage == "call":
        return f"{f'{name}, call' if is_watched else 'Call'} the coin: heads or tails?"
    if view.stage == "choose":
        everyone = numbered(list(range(len(cast.names))), cast)
        return f"{cast.name(view.seat)} won the toss. Who starts? {everyone}."
    if is_watched:
        return f"{name}, which card? Enter alone shows your cards."
    return "Your turn."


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


def _information(
    console: Console, chair: Chair, told: list[AnyFrame], view: View, word: str
) -> list[str]:
    """The answer to a word that only asks for something; empty if it is no such word."""
    if word == "hand":
        return [f"Your hand: {spell_hand(view.hand)}."]
    if word in ("score", "pond"):
        return table_lines(view, chair.cast)[0 if word == "score" else -1 :]
    if word == "last":
        lately = _since_own_ask(told, view.seat)
        pairs = zip(lately, [None, *(it.event for it in lately)], strict=False)
        return [said for pair in pairs for said in sentences(chair, *pair)]
    if word in ("help", "?", "rules"):
        return [*chair.seating.describe(), HOW_TO_ASK, _other_words(chair)]
    if word in XRAY_WORDS:
        return console.use_xray(chair, word, len(told), len(_since_own_ask(told, view.seat)))
    return []


def _other_words(chair: Chair) -> str:
    helps = "hint, notes, undo, " * chair.seating.allows_help + "xray, steps, " * chair.has_xray
    return f"Other words: hand, last, pond, score, {helps}help, menu, quit."


def _advice(chair: Chair, view: View, word: str) -> list[str]:
    if word == "notes":
        held = {card.rank for card in view.hand}
        return _note_lines([it for it in chair.coach().notes(view) if it.rank in held], chair.cast)
    if word == "hint" and view.stage != "ask":
        return ["Either call is as good, and it is best to start."]
    if word == "hint" or (word == "h" and view.stage == "ask"):
        hint = chair.coach().hint(view, chair.cast)
        return [f"{narration.suggest(hint.ask, chair.cast)} {hint.reason}"]
    return []


def table_lines(view: View, cast: Cast) -> list[str]:
    lines = [
        f"{cast.does(seat, 'have')} {counted(count, 'card')} and "
        f"{counted(view.scores[seat], view.rules.set_name)}"
        + (f": {narration.sets_of(view, seat)}." if view.sets[seat] else ".")
        for seat, count in enumerate(view.counts)
    ]
    return [*lines, f"The pond has {counted(view.pond, 'card')}."]


def _note_lines(notes: list[Note], cast: Cast) -> list[str]:
    def said(note: Note) -> str:
        certain = {"has": "for certain", "none": "none"}
        return f"{note.rank.plural} {certain.get(note.known, about(note.chance))}"

    by_seat = groupby(notes, lambda note: note.target)
    return [f"{cast.names[seat]}: {', '.join(map(said, own))}." for seat, own in by_seat]
