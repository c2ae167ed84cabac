"""The review of a finished game of Go Fish, in plain mode."""

from msgspec import structs

from cardtui.core.errors import InputError
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import capitalise_first
from cardtui.games.gofish.bots.review import MAX_HIGHLIGHTS, Mistake, ReviewedAsk, review_game
from cardtui.plain.console import Console, narration_names
from cardtui.plain.gofish.ask_parser import parse_ask
from cardtui.plain.gofish.play import creature_number_lines
from cardtui.session.playback import Playback

# The answers that skip the rest of a player's mistakes in a review.
SKIP_WORDS = ("skip", "s", "end", "done", "stop")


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
