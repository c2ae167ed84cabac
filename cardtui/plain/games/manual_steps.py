"""Hands-on play in lines."""

import re

from cardtui.core.cards import Rank
from cardtui.core.sentences import describe_ranks, parse_rank
from cardtui.games.gofish.manual_steps import ManualStep
from cardtui.games.gofish.model import View
from cardtui.plain.console import CommandHandler, Console

NO = {"fish", "gofish", "g", "f", "no", "n", "nope", "none"}
YES = {"give", "yes", "y", "here", "yep", "ok"}


def prompt_manual_step(
    console: Console, manual_step: ManualStep, view: View, tell: CommandHandler
) -> None:
    if manual_step.asked is None:
        _hear(console, "Press Enter to draw from the pond.", tell)
        return
    console.say(f"Your hand: {describe_ranks(view.hand)}.")
    prompt = "Type the card to hand it over, or go fish."
    while remark := _judge(_hear(console, prompt, tell), manual_step, manual_step.asked):
        console.say(remark)


def _hear(console: Console, prompt: str, tell: CommandHandler) -> str:
    while answer := tell(typed := console.ask(prompt).lower()):
        console.say(*answer)
    return typed


def _judge(typed: str, manual_step: ManualStep, asked: Rank) -> str:
    words = re.findall(r"\w+", typed)
    ranks = list(filter(None, map(parse_rank, words)))
    if NO.intersection(words) or words == ["go"]:  # but not "here you go"
        return manual_step.correction_for(None)
    if ranks or YES.intersection(words):
        return manual_step.correction_for(ranks[-1] if ranks else asked)
    return f"Do you have any {asked.plural}?"
