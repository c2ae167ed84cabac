"""Hands-on play in lines."""

import re
from collections.abc import Callable

from cardtui.core.cards import Rank
from cardtui.core.words import by_count, read_rank
from cardtui.games.gofish.hands_on import is_your_draw, nudge, rank_to_answer
from cardtui.games.gofish.model import Event, Gave, View
from cardtui.plain.console import Console

NO = {"fish", "gofish", "g", "f", "no", "n", "nope", "none"}
YES = {"give", "yes", "y", "here", "yep", "ok"}
Tell = Callable[[str], list[str]]  # the answer to a word such as "score", if it is one


def play_by_hand(console: Console, event: Event, you: int | None, before: View, tell: Tell) -> None:
    """Have the person do what this event tells of, if it is theirs to do."""
    if asked := rank_to_answer(event, you):
        console.say(f"Your hand: {by_count(before.hand)}.")
        prompt = "Type the card to hand it over, or go fish."
        while remark := _judge(_hear(console, prompt, tell), asked, isinstance(event, Gave)):
            console.say(remark)
    elif is_your_draw(event, you):
        _hear(console, "Press Enter to draw from the pond.", tell)


def _hear(console: Console, prompt: str, tell: Tell) -> str:
    while answer := tell(typed := console.ask(prompt).lower()):
        console.say(*answer)
    return typed


def _judge(typed: str, asked: Rank, is_held: bool) -> str:
    words = re.findall(r"\w+", typed)
    ranks = list(filter(None, map(read_rank, words)))
    if NO.intersection(words) or words == ["go"]:  # but not "here you go"
        return nudge(asked, is_held, None)
    if ranks or YES.intersection(words):
        return nudge(asked, is_held, ranks[-1] if ranks else asked)
    return f"Do you have any {asked.plural}?"
