"""Hands-on play in lines."""

import re

from cardtui.core.cards import Rank
from cardtui.core.sentences import by_count, read_rank
from cardtui.games.gofish.manual_steps import Gesture
from cardtui.games.gofish.model import View
from cardtui.plain.console import Console, Tell

NO = {"fish", "gofish", "g", "f", "no", "n", "nope", "none"}
YES = {"give", "yes", "y", "here", "yep", "ok"}


def play_by_hand(console: Console, gesture: Gesture, view: View, tell: Tell) -> None:
    if gesture.asked is None:
        _hear(console, "Press Enter to draw from the pond.", tell)
        return
    console.say(f"Your hand: {by_count(view.hand)}.")
    prompt = "Type the card to hand it over, or go fish."
    while remark := _judge(_hear(console, prompt, tell), gesture, gesture.asked):
        console.say(remark)


def _hear(console: Console, prompt: str, tell: Tell) -> str:
    while answer := tell(typed := console.ask(prompt).lower()):
        console.say(*answer)
    return typed


def _judge(typed: str, gesture: Gesture, asked: Rank) -> str:
    words = re.findall(r"\w+", typed)
    ranks = list(filter(None, map(read_rank, words)))
    if NO.intersection(words) or words == ["go"]:  # but not "here you go"
        return gesture.nudge(None)
    if ranks or YES.intersection(words):
        return gesture.nudge(ranks[-1] if ranks else asked)
    return f"Do you have any {asked.plural}?"
