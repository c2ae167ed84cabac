"""Plain mode's prompts for hands-on play, in which the user answers asks and draws by hand."""

import re

from cardtui.core.cards import Rank
from cardtui.core.sentences import describe_ranks, parse_rank
from cardtui.games.gofish.manual_steps import ManualStep
from cardtui.games.gofish.model import View
from cardtui.plain.console import CommandHandler, Console

GO_FISH_WORDS = {"fish", "gofish", "g", "f", "no", "n", "nope", "none"}
GIVE_WORDS = {"give", "yes", "y", "here", "yep", "ok"}


def prompt_manual_step(
    console: Console, manual_step: ManualStep, view: View, handle_command: CommandHandler
) -> None:
    """Prompt until the user has drawn from the pond, or has answered an ask correctly."""
    if manual_step.asked is None:
        _read_answer(console, "Press Enter to draw from the pond.", handle_command)
        return

    console.say(f"Your hand: {describe_ranks(view.hand)}.")
    while True:
        answer = _read_answer(console, "Type the card to hand it over, or go fish.", handle_command)
        correction = _correction_for(answer, manual_step, manual_step.asked)
        if not correction:
            return
        console.say(correction)


def _read_answer(console: Console, prompt: str, handle_command: CommandHandler) -> str:
    """Prompt until the user types something other than a command, and return it in lower case.

    Any command typed meanwhile is run, and its reply is printed.
    """
    while True:
        text = console.ask(prompt).lower()
        reply = handle_command(text)
        if not reply:
            return text
        console.say(*reply)


def _correction_for(answer: str, manual_step: ManualStep, asked_rank: Rank) -> str:
    """Return a correction for the user's typed answer to an opponent's ask, or "" if it is right.

    An answer that cannot be understood gets the question again.
    """
    words = re.findall(r"\w+", answer)
    # "go" means "Go Fish!" only as the whole answer, because "here you go" hands the card over.
    if GO_FISH_WORDS.intersection(words) or words == ["go"]:
        return manual_step.correction_for(None)

    ranks = [rank for rank in map(parse_rank, words) if rank]
    if ranks:
        return manual_step.correction_for(ranks[-1])
    if GIVE_WORDS.intersection(words):
        return manual_step.correction_for(asked_rank)
    return f"Do you have any {asked_rank.plural}?"
