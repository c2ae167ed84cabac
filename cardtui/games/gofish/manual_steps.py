"""Hands-on play: a person does by hand what the rules have already settled, before it is shown."""

from msgspec import Struct

from cardtui.core.cards import Rank
from cardtui.core.sentences import a_rank
from cardtui.games.gofish.model import Drew, DrewLucky, Event, Gave, Missed


class Gesture(Struct, frozen=True, tag=True):
    """Answering an ask or, with nothing `asked`, drawing from the pond. It is no move."""

    asked: Rank | None = None
    card: Rank | None = None  # the one to hand over; None for "Go Fish!"
    nudges: tuple[str, str] = ("", "")  # kind words for a wrong card, and a wrong "Go Fish!"

    def nudge(self, given: Rank | None) -> str:
        """Empty after the right answer."""
        return "" if given == self.card else self.nudges[given is None]


def answering(asked: Rank, is_held: bool) -> Gesture:
    if not is_held:
        return Gesture(asked, None, (f'You have no {asked.plural}, so say "Go Fish!"', ""))
    one = a_rank(asked)
    nudges = f"Not that one. Can you find {one}?", f"Look again: you do have {one}!"
    return Gesture(asked, asked, nudges)


def gesture_before(event: Event, seat: int) -> Gesture | None:
    """What this seat does by hand before this event is shown, if anything."""
    if isinstance(event, Missed) and event.target == seat:
        return answering(event.rank, is_held=False)
    if isinstance(event, Gave) and event.target == seat:
        return answering(event.cards[0].rank, is_held=True)
    return Gesture() if isinstance(event, Drew | DrewLucky) and event.seat == seat else None
