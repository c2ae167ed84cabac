"""Past games in lines: replay and review."""

from contextlib import suppress

from cardtui.core.errors import InputError
from cardtui.core.sentences import Cast, by_count
from cardtui.core.text import as_sentence
from cardtui.games.gofish.bots.review import HIGHLIGHTS, Lesson, Moment, review_of
from cardtui.plain.console import Console, EndOfInput, ToMenu, sentences
from cardtui.plain.games.ask_parser import read_ask
from cardtui.plain.games.gofish import spell_hand
from cardtui.plain.xray import XRAY_WORDS
from cardtui.session.playback import Playback

STEPS = {"": "next", **{word: word for word in ("next", "back", "end", "hands", "review")}}
STEPS |= {word: word for word in XRAY_WORDS}
SKIP = ("skip", "s", "end", "done", "stop")


def watch(console: Console, playback: Playback) -> None:
    console.say("", f"Replay of {playback.seating.game.title}: {', '.join(playback.cast.names)}.")
    frames = playback.frames
    # A step is a frame that has a sentence, with any silent ones that follow it.
    starts = [index for index, frame in enumerate(frames) if sentences(playback, frame)]
    ends = [*starts[1:], len(frames)]
    here, last = 0, len(starts) - 1
    console.turn_to(playback)
    console.narrate(playback, frames[: ends[0]], ends[0])
    console.say("Enter goes on. Also: end, back, hands, review, xray, steps.")
    with suppress(ToMenu):
        while (step := _next_step(console, here == last)) != "next" or here < last:
            if step in ("back", "next", "end"):
                first = max(here - 1, 0) if step == "back" else here + 1
                here = last if step == "end" else first
                told = frames[starts[first] : ends[here]] if first <= here else []
                console.narrate(playback, told, ends[here])
            elif step in XRAY_WORDS:
                console.say(*console.use_xray(playback, step, ends[here]))
            else:
                _look_closer(console, playback, starts[here], step)


def _next_step(console: Console, at_end: bool) -> str:
    try:
        return console.choose("That is all. Enter leaves." if at_end else "", STEPS)
    except EndOfInput:
        if at_end or console.at_keyboard:
            raise
        return "end"  # nobody is typing, so print the whole game


def _look_closer(console: Console, playback: Playback, index: int, step: str) -> None:
    try:
        if step == "review":
            review(console, playback)
            return
        for name, hand in zip(playback.cast.names, playback.hands(index), strict=True):
            console.say(f"{name}: {spell_hand(hand)}.")
    except InputError as error:
        console.say(as_sentence(error))


def review(console: Console, playback: Playback) -> None:
    for seat, story in playback.stories_to_review().items():
        cast = playback.seating.cast(seat)
        report = review_of(story, cast)
        console.say("", f"Review for {cast.names[seat]}.", *report.summary)
        lessons = report.lessons
        for lesson in lessons[:HIGHLIGHTS]:
            console.say(lesson.headline)
            if not _try_again(console, lesson.first, cast):
                break
            console.say(lesson.first.explanation)
        else:
            console.say(*map(_in_brief, lessons[HIGHLIGHTS:]))


def _in_brief(lesson: Lesson) -> str:
    return f"{lesson.headline} Better: {lesson.first.best.rank.plural}."


def _try_again(console: Console, moment: Moment, cast: Cast) -> bool:
    """False if the person would rather skip the rest."""
    console.say(f"You held: {by_count(moment.view.hand)}.")
    while typed := console.ask("Try again with a card, Enter for the answer, or skip."):
        if typed.lower() in SKIP:
            return False
        try:
            right, remark = moment.judge(read_ask(console, moment.view, cast, typed))
        except InputError as error:
            right, remark = False, as_sentence(error)
        console.say(remark)
        if right:
            break
    return True
