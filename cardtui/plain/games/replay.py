"""Replaying a stored game in plain mode."""

from contextlib import suppress

from cardtui.core.errors import InputError
from cardtui.core.sentences import describe_hand
from cardtui.core.text import capitalise_first, join_words
from cardtui.plain.console import Console, EndOfInput, ReturnToMenu, frame_lines, narration_names
from cardtui.plain.gofish.review import run_review
from cardtui.plain.xray import XRAY_COMMANDS
from cardtui.session.playback import Playback

REPLAY_COMMANDS = ("next", "back", "end", "hands", "review", *XRAY_COMMANDS)
REPLAY_HELP = (
    "Press Enter for the next step. You can also type back, end, hands, review, xray, steps "
    "or menu."
)


def run_replay(console: Console, playback: Playback) -> None:
    """Let the user step through a recorded game, until they go past its end or type "menu"."""
    names = join_words(playback.player_names.by_seat)
    console.say("", f"Replay of {playback.game_info.variant.title}. Players: {names}.")

    # The user moves through a replay in steps. A step is one game event that prints some text, plus
    # any silent events after it. Step n is `frames[step_starts[n] : step_ends[n]]`.
    frames = playback.frames
    step_starts = [index for index, frame in enumerate(frames) if frame_lines(playback, frame)]
    step_ends = [*step_starts[1:], len(frames)]
    last_step = len(step_starts) - 1

    def narrate_steps(first: int, last: int) -> None:
        console.narrate(playback, frames[step_starts[first] : step_ends[last]], step_ends[last])

    step = 0
    console.reset_xray(playback)
    console.narrate(playback, frames[: step_ends[0]], step_ends[0])
    console.say(REPLAY_HELP)

    with suppress(ReturnToMenu):
        while True:
            is_at_end = step == last_step
            command = _read_replay_command(console, is_at_end)
            if command == "next":
                if is_at_end:
                    return
                step += 1
                narrate_steps(step, step)
            elif command == "back":
                step = max(step - 1, 0)
                narrate_steps(step, step)
            elif command == "end":
                if not is_at_end:
                    narrate_steps(step + 1, last_step)
                step = last_step
            elif command in XRAY_COMMANDS:
                console.say(*console.run_xray_command(playback, command, step_ends[step]))
            else:
                _show_hands_or_review(console, playback, step_starts[step], command)


def _read_replay_command(console: Console, is_at_end: bool) -> str:
    """Return the user's choice among `REPLAY_COMMANDS`. Enter alone means "next"."""
    prompt = "That is the end of the replay. Press Enter to leave." if is_at_end else ""
    choices = {"": "next"} | {command: command for command in REPLAY_COMMANDS}
    try:
        return console.choose(prompt, choices, lambda text: [REPLAY_HELP])
    except EndOfInput:
        if is_at_end or console.is_interactive:
            raise
        # Piped input has run out and nobody is typing, so print the rest of the game.
        return "end"


def _show_hands_or_review(
    console: Console, playback: Playback, frame_index: int, command: str
) -> None:
    """Run a replay's "review" or "hands" command, or print why the game does not allow it."""
    try:
        if command == "review":
            run_review(console, playback)
            return
        hands = playback.hands(frame_index)
        for name, hand in zip(playback.player_names.by_seat, hands, strict=True):
            console.say(f"{name}: {describe_hand(hand, narration_names(playback).ranks)}.")
    except InputError as error:
        console.say(capitalise_first(error))
