"""War has no choices, so all that a person decides is how far to go at once."""

from collections.abc import Iterable
from typing import Literal

from cardtui.core.engine import Frame
from cardtui.games.war.model import Dealt, Ended, Event, Returned, Tied, Took, TurnCards, View

ROUNDS_PER_SKIP = 250  # rounds between saves, when nobody is stopping to look
MOVES = (TurnCards(), TurnCards(ROUNDS_PER_SKIP, until_war=True), TurnCards(ROUNDS_PER_SKIP))
MAX_FRAMES_KEPT = 600  # frames; a game can last 100,000 rounds, and a log need not

# One round at a time, by key or by itself; every round at once; or a skip to a war or to the end.
PlayMode = Literal["round", "autoplay", "all", "war", "end"]


class PlayModeState:
    def __init__(self) -> None:
        self.mode: PlayMode = "round"

    @property
    def is_skipping(self) -> bool:
        return self.mode in ("war", "end")

    def next_move(self) -> TurnCards:
        if self.mode in ("round", "autoplay"):
            return TurnCards()
        return TurnCards(ROUNDS_PER_SKIP, until_war=self.mode == "war")

    def observe(self, event: Event) -> None:
        """Go back to a round at a time once the goal is reached."""
        if isinstance(event, Ended) or (self.mode == "war" and isinstance(event, Tied)):
            self.mode = "round"


def encode_card_counts(frames: Iterable[Frame[Event, View]]) -> bytes:
    """For the chart: the counts each time that the table is cleared. The last seat has the rest."""
    cleared = (view for event, view in frames if isinstance(event, Dealt | Took | Returned))
    return bytes(count for view in cleared for count in view.counts[:-1])
