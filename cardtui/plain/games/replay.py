"""Replaying and reviewing a stored game in plain mode."""

from contextlib import suppress

from msgspec import structs

from cardtui.core.errors import InputError
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import capitalise_first, join_words
from cardtui.games.gofish.bots.review import MAX_HIGHLIGHTS, Mistake, ReviewedAsk, review_game
from cardtui.plain.console import Console, EndOfInput, ReturnToMenu, frame_lines, narration_names
from cardtui.plain.games.ask_parser import parse_ask
from cardtui.plain.games.gofish import creature_number_lines, describe_hand
from cardtui.plain.xray import XRAY_COMMANDS
from cardtui.session.playback import Playback

REPLAY_COMMANDS = ("next", "back", "end", "hands", "review", *XRAY_COMMANDS)
REPLAY_HELP = (
    "Press Enter for the next step. You can also type back, end, hands, review, xray, steps "
    "or menu."
)
# The answers that skip the rest of a player's mistakes in a review.
SKIP_WORDS = ("skip", "s", "end", "done", "stop")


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


def run_review(console: Console, playback: Playback) -> None:
    """Print the post-game review for each human player, and let them retry their poorest asks."""
    for seat, frames in playback.frames_to_review().items():
        player_names = playback.game_info.player_names(seat)
        review = review_game(frames, player_names, playback.game_info.assisted)
        console.say("", f"Review for {player_names.by_seat[seat]}.", *review.summary)

        rank_names = narration_names(playback).ranks
        if review.mistakes:
            console.say(*creature_number_lines(frames[0].view.rules.ranks_in_deck, rank_names))
        _review_mistakes(console, review.mistakes, structs.replace(player_names, ranks=rank_names))


def _review_mistakes(console: Console, mistakes: list[Mistake], player_names: PlayerNames) -> None:
    """Let the user retry the worst asks that the review found, and then list the other poor asks.

    Stop early if the user types "skip".
    """
    for mistake in mistakes[:MAX_HIGHLIGHTS]:
        console.say(mistake.headline)
        wants_to_continue = _offer_retry(console, mistake.first_ask, player_names)
        if not wants_to_continue:
            return
        console.say(mistake.first_ask.explanation)

    for mistake in mistakes[MAX_HIGHLIGHTS:]:
        console.say(mistake.headline_with_answer)


def _offer_retry(console: Console, reviewed_ask: ReviewedAsk, player_names: PlayerNames) -> bool:
    """In a post-game review, let the user look for a better card than the one they asked for.

    They may guess until they find one, or press Enter to be told. Return False if they want to skip
    the review's remaining mistakes.
    """
    console.say(f"Your hand was: {player_names.ranks.describe(reviewed_ask.view.hand)}.")
    prompt = "Try again: type a better card, press Enter for the answer, or type skip."
    while text := console.ask(prompt):
        if text.lower() in SKIP_WORDS:
            return False

        try:
            ask = parse_ask(console, reviewed_ask.view, player_names, text)
        except InputError as error:
            console.say(capitalise_first(error))
            continue

        is_good, feedback = reviewed_ask.judge_retry(ask)
        console.say(feedback)
        if is_good:
            break
    return True
