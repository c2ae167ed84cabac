"""Past games in lines: replay and review."""

from contextlib import suppress

from cardtui.core.errors import InputError
from cardtui.core.sentences import PlayerNames, describe_ranks
from cardtui.core.text import capitalise_first
from cardtui.games.gofish.bots.review import MAX_HIGHLIGHTS, Mistake, ReviewedAsk, review_game
from cardtui.plain.console import Console, EndOfInput, ReturnToMenu, frame_lines
from cardtui.plain.games.ask_parser import parse_ask
from cardtui.plain.games.gofish import describe_hand
from cardtui.plain.xray import XRAY_WORDS
from cardtui.session.playback import Playback

STEPS = {"": "next", **{word: word for word in ("next", "back", "end", "hands", "review")}}
STEPS |= {word: word for word in XRAY_WORDS}
SKIP = ("skip", "s", "end", "done", "stop")


def run_replay(console: Console, playback: Playback) -> None:
    console.say(
        "",
        f"Replay of {playback.game_info.variant.title}: "
        f"{', '.join(playback.player_names.by_seat)}.",
    )
    frames = playback.frames
    # A step is a frame that has a sentence, with any silent ones that follow it.
    starts = [index for index, frame in enumerate(frames) if frame_lines(playback, frame)]
    ends = [*starts[1:], len(frames)]
    here, last = 0, len(starts) - 1
    console.reset_xray(playback)
    console.narrate(playback, frames[: ends[0]], ends[0])
    console.say("Enter goes on. Also: end, back, hands, review, xray, steps.")
    with suppress(ReturnToMenu):
        while (step := _next_step(console, here == last)) != "next" or here < last:
            if step in ("back", "next", "end"):
                first = max(here - 1, 0) if step == "back" else here + 1
                here = last if step == "end" else first
                told = frames[starts[first] : ends[here]] if first <= here else []
                console.narrate(playback, told, ends[here])
            elif step in XRAY_WORDS:
                console.say(*console.run_xray_command(playback, step, ends[here]))
            else:
                _look_closer(console, playback, starts[here], step)


def _next_step(console: Console, at_end: bool) -> str:
    try:
        return console.choose("That is all. Enter leaves." if at_end else "", STEPS)
    except EndOfInput:
        if at_end or console.is_interactive:
            raise
        return "end"  # nobody is typing, so print the whole game


def _look_closer(console: Console, playback: Playback, index: int, step: str) -> None:
    try:
        if step == "review":
            run_review(console, playback)
            return
        for name, hand in zip(playback.player_names.by_seat, playback.hands(index), strict=True):
            console.say(f"{name}: {describe_hand(hand)}.")
    except InputError as error:
        console.say(capitalise_first(error))


def run_review(console: Console, playback: Playback) -> None:
    for seat, story in playback.frames_to_review().items():
        player_names = playback.game_info.player_names(seat)
        report = review_game(story, player_names)
        console.say("", f"Review for {player_names.by_seat[seat]}.", *report.summary)
        lessons = report.mistakes
        for lesson in lessons[:MAX_HIGHLIGHTS]:
            console.say(lesson.headline)
            if not _try_again(console, lesson.first_ask, player_names):
                break
            console.say(lesson.first_ask.explanation)
        else:
            console.say(*map(_in_brief, lessons[MAX_HIGHLIGHTS:]))


def _in_brief(lesson: Mistake) -> str:
    return f"{lesson.headline} Better: {lesson.first_ask.best_ask.rank.plural}."


def _try_again(console: Console, moment: ReviewedAsk, player_names: PlayerNames) -> bool:
    """False if the person would rather skip the rest."""
    console.say(f"You held: {describe_ranks(moment.view.hand)}.")
    while typed := console.ask("Try again with a card, Enter for the answer, or skip."):
        if typed.lower() in SKIP:
            return False
        try:
            right, remark = moment.judge_retry(parse_ask(console, moment.view, player_names, typed))
        except InputError as error:
            right, remark = False, capitalise_first(error)
        console.say(remark)
        if right:
            break
    return True
