"""Hands-on play: a person does by hand what the rules have already settled, before it is shown."""

from msgspec import Struct

from cardtui.core.cards import Rank
from cardtui.core.sentences import rank_with_article
from cardtui.games.gofish.model import Drew, DrewLucky, Event, Gave, Missed


class ManualStep(Struct, frozen=True, tag="Gesture"):
    """Answering an ask or, with nothing `asked`, drawing from the pond. It is no move."""

    asked: Rank | None = None
    card: Rank | None = None  # the one to hand over; None for "Go Fish!"
    nudges: tuple[str, str] = ("", "")  # kind words for a wrong card, and a wrong "Go Fish!"

    def correction_for(self, given: Rank | None) -> str:
        """Empty after the right answer."""
        return "" if given == self.card else self.nudges[given is None]


def answer_step(asked: Rank, is_held: bool) -> ManualStep:
    if not is_held:
        return ManualStep(asked, None, (f'You have no {asked.plural}, so say "Go Fish!"', ""))
    one = rank_with_article(asked)
    nudges = f"Not that one. Can you find {one}?", f"Look again: you do have {one}!"
    return ManualStep(asked, asked, nudges)


def manual_step_before(event: Event, seat: int) -> ManualStep | None:
    """What this seat does by hand before this event is shown, if anything."""
    if isinstance(event, Missed) and event.target == seat:
        return answer_step(event.rank, is_held=False)
    if isinstance(event, Gave) and event.target == seat:
        return answer_step(event.cards[0].rank, is_held=True)
    return ManualStep() if isinstance(event, Drew | DrewLucky) and event.seat == seat else None
