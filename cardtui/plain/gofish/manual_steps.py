"""Plain mode's prompts for hands-on play, in which the user answers asks and draws by hand."""

import re

from cardtui.core.cards import Rank
from cardtui.core.sentences import RankNames
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.gofish.manual_steps import answer_step
from cardtui.games.gofish.model import View
from cardtui.plain.console import CommandHandler, Console
from cardtui.plain.typed_text import split_words

GO_FISH_WORDS = {"fish", "gofish", "g", "f", "no", "n", "nope", "none"}
GIVE_WORDS = {"give", "yes", "y", "here", "yep", "ok"}


def prompt_manual_step(
    console: Console,
    manual_step: ManualStep,
    view: View,
    rank_names: RankNames,
    handle_command: CommandHandler,
) -> None:
    """Prompt until the user has drawn from the pond, or has answered an ask correctly."""
    if manual_step.asked is None:
        _read_answer(console, "Press Enter to draw from the pond.", handle_command)
        return

    # The step's messages for a wrong answer call the rank by its number. Build the step again, so
    # that they use this game's names for the ranks, such as Junior's creatures.
    asked_rank = manual_step.asked
    is_held = manual_step.rank_to_give is not None
    manual_step = answer_step(asked_rank, is_held, rank_names)

    console.say(f"Your hand: {rank_names.describe(view.hand)}.")
    prompt = f"Do you have any {rank_names.plural(asked_rank)}? Type give or go fish."
    while True:
        answer = _read_answer(console, prompt, handle_command)
        correction = _correction_for(answer, manual_step, asked_rank, rank_names)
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


def _correction_for(
    answer: str, manual_step: ManualStep, asked_rank: Rank, rank_names: RankNames
) -> str:
    """Return a correction for the user's answer to an opponent's ask, or "" if it is right."""
    words = re.findall(r"\w+", " ".join(split_words(answer)))
    # "go" means "Go Fish!" only as the whole answer, because "here you go" hands the card over.
    if GO_FISH_WORDS.intersection(words) or words == ["go"]:
        return manual_step.correction_for(None)

    ranks = [rank for rank in map(rank_names.parse, words) if rank]
    if ranks:
        return manual_step.correction_for(ranks[-1])
    if GIVE_WORDS.intersection(words):
        return manual_step.correction_for(asked_rank)
    return "Type give if you have one, or go fish if you do not."
