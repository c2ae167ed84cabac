"""Hands-on play: a person does by hand what the rules have already settled, before it is shown."""

from cardtui.core.cards import Rank
from cardtui.core.words import a_rank
from cardtui.games.gofish.model import Drew, DrewLucky, Event, Gave, Missed


def rank_to_answer(event: Event, you: int | None) -> Rank | None:
    """What you were asked for, if this event is your answer."""
    if not isinstance(event, Gave | Missed) or event.target != you:
        return None
    return event.rank if isinstance(event, Missed) else event.cards[0].rank


def is_your_draw(event: Event, you: int | None) -> bool:
    return isinstance(event, Drew | DrewLucky) and event.seat == you


def nudge(asked: Rank, is_held: bool, given: Rank | None) -> str:
    """A kind word after a wrong answer, and nothing after the right one. None is "Go Fish!"."""
    if is_held and given is None:
        return f"Look again: you do have {a_rank(asked)}!"
    if is_held and given != asked:
        return f"Not that one. Can you find {a_rank(asked)}?"
    if not is_held and given is not None:
        return f'You have no {asked.plural}, so say "Go Fish!"'
    return ""
