"""Past games in lines: replay and review."""

from contextlib import suppress

from cardtui.core.errors import InputError
from cardtui.core.words import Cast, as_sentence
from cardtui.games.gofish import text
from cardtui.games.gofish.thinking.review import Moment, review_of
from cardtui.plain.asks import read_ask
from cardtui.plain.console import Console, EndOfInput, ToMenu
from cardtui.plain.gofish import spell_hand
from cardtui.table.playback import Playback

STEPS = {"": "next", **{word: word for word in ("next", "back", "end", "hands", "review")}}


def watch(console: Console, playback: Playback) -> None:
    console.say("", f"Replay of {playback.seating.game.title}: {', '.join(playback.cast.names)}.")
    place, last = 0, len(playback.frames) - 1
    console.narrate(playback, playback.frames[:1])
    with suppress(ToMenu):
        while (step := _next_step(console, place == last)) != "next" or place < last:
            if step in ("back", "next", "end"):
                first = max(place - 1, 0) if step == "back" else place + 1
                place = last if step == "end" else first
                console.narrate(playback, playback.frames[first : place + 1])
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
            review(console, playback)
            return
        for name, hand in zip(playback.cast.names, playback.hands(place), strict=True):
            console.say(f"{name}: {spell_hand(hand)}.")
    except InputError as error:
        console.say(as_sentence(error))


def review(console: Console, playback: Playback) -> None:
    for seat, story in playback.stories_to_review().items():
        cast = playback.seating.cast(seat)
        report = review_of(story, cast)
        console.say("", f"Review for {cast.names[seat]}.")
        for moment in report.moments:
            console.say(f"Ask {moment.number}. {text.recall(moment.ask, moment.hit, cast)}")
            if moment.verdict != "fine":
                _try_again(console, moment, cast)
        console.say(*report.summary)


def _try_again(console: Console, moment: Moment, cast: Cast) -> None:
    console.say(f"There was a better ask. You held: {spell_hand(moment.view.hand)}.")
    while typed := console.ask("Try again with a rank, or Enter for the answer."):
        try:
            right, remark = moment.judge(read_ask(console, moment.view, cast, typed))
        except InputError as error:
            right, remark = False, as_sentence(error)
        console.say(remark)
        if right:
            break
    console.say(moment.explanation)
