"""The ways to advance a game of War, such as a round at a time or skipping to the next war."""

from collections.abc import Iterable
from typing import Literal

from cardtui.core.engine import Frame
from cardtui.games.war.model import Dealt, Ended, Event, Returned, Tied, Took, TurnCards, View

# The number of rounds that one move plays while a game of War skips ahead. Skipping goes in batches
# of this size, and the game is saved after each batch.
ROUNDS_PER_SKIP = 250
# The moves that a player may make: play one round, skip towards a war, or skip towards the end.
LEGAL_MOVES = (TurnCards(), TurnCards(ROUNDS_PER_SKIP, until_war=True), TurnCards(ROUNDS_PER_SKIP))
# How many of War's latest events, each with its view of the game, to keep in memory. A game can
# last 100,000 rounds, so keeping every event would take too much memory.
MAX_FRAMES_KEPT = 600

# How a game of War advances:
# - "round" plays one round for each key press.
# - "autoplay" plays one round at a time, without key presses.
# - "all" plays and shows every round without stopping.
# - "war" skips to the next war.
# - "end" skips to the end of the game.
PlayMode = Literal["round", "autoplay", "all", "war", "end"]


class PlayModeState:
    """The current `PlayMode` of a game of War, which decides how many rounds each move plays."""

    def __init__(self) -> None:
        self.mode: PlayMode = "round"

    @property
    def is_skipping(self) -> bool:
        """Whether the game is skipping ahead to the next war or to the end."""
        return self.mode in ("war", "end")

    def next_move(self) -> TurnCards:
        """Return War's next move: one round or, in the faster play modes, a batch of rounds."""
        if self.mode in ("round", "autoplay"):
            return TurnCards()
        return TurnCards(ROUNDS_PER_SKIP, until_war=self.mode == "war")

    def observe(self, event: Event) -> None:
        """Return to playing one round per key press if this game event calls for it.

        That happens when the game ends, or when a war starts while the player is skipping to one.
        """
        if isinstance(event, Ended) or (self.mode == "war" and isinstance(event, Tied)):
            self.mode = "round"


def encode_card_counts(frames: Iterable[Frame[Event, View]]) -> bytes:
    """Return the seats' card counts after the deal and after each round, for War's chart.

    Each count is one byte. The last seat's count is left out, because it can be worked out from the
    total number of cards.
    """
    counts = bytearray()
    for event, view in frames:
        if isinstance(event, Dealt | Took | Returned):
            counts.extend(view.counts[:-1])
    return bytes(counts)
