"""Past games in lines: replay and review."""

from contextlib import suppress

from cardtui.core.errors import InputError
from cardtui.core.words import Cast, as_sentence
from cardtui.games.gofish import text
from cardtui.games.gofish.thinking.review import Moment
from cardtui.plain.console import Console, EndOfInput, ToMenu
from cardtui.plain.gofish import read_ask, spell_hand
from cardtui.record.model import Record
from cardtui.session.base import cast_of
from cardtui.session.playback import Playback, review_of, reviewable_seats

STEPS = {"": "next", **{word: word for word in ("next", "back", "end", "hands", "review")}}


def watch(console: Console, playback: Playback) -> None:
    console.say("", f"Replay of {playback.game.title}: {', '.join(playback.cast.names)}.")
    place, last = 0, len(playback.frames) - 1
    console.tell(playback.lines(place))
    with suppress(ToMenu):
        while True:
            step = _next_step(console, place == last)
            if step == "next" and place == last:
                return
            if step == "back":
                place = max(place - 1, 0)
                console.tell(playback.lines(place))
            elif step in ("next", "end"):
                goal = last if step == "end" else place + 1
                while place < goal:
                    place += 1
                    console.tell(playback.lines(place))
            else:
                _look_closer(console, playback, place, step)


def _next_step(console: Console, at_end: bool) -> str:
    onwards = "That is all. Enter to leave" if at_end else "Enter to go on, end"
    try:
        return console.choose(f"{onwards}, back, hands or review.", STEPS)
    except EndOfInput:
        if at_end or console.at_keyboard:
            raise
        return "end"  # nobody is typing, so print the whole game


def _look_closer(console: Console, playback: Playback, place: int, step: str) -> None:
    try:
        if step == "review":
            review(console, playback.record)
            return
        for name, hand in zip(playback.cast.names, playback.hands(place), strict=True):
            console.say(f"{name}: {spell_hand(hand)}.")
    except InputError as error:
        console.say(as_sentence(error))


def review(console: Console, record: Record) -> None:
    for seat in reviewable_seats(record):
        cast, report = cast_of(record, seat), review_of(record, seat)
        console.say("", f"Review for {cast.names[seat]}.")
        for moment in report.moments:
            console.say(f"Ask {moment.number}. {text.recall(moment.ask, moment.hit, cast)}")
            if moment.verdict != "fine":
                _try_again(console, moment, cast)
        console.say(*report.summary)


def _try_again(console: Console, moment: Moment, cast: Cast) -> None:
    console.say(f"There was a better ask. You held: {spell_hand(moment.view.hand)}.")
    while typed := console.ask("Try again with a rank, or Enter for the answer."):
        if ask := read_ask(console, moment.view, cast, typed):
            right, remark = moment.judge(ask)
            console.say(remark)
            if right:
                break
    console.say(moment.explanation)
