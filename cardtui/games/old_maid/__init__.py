"""The public Old Maid types that bots use."""

from cardtui.games.base.turn_engine import Ended, TurnBegan
from cardtui.games.old_maid.model import Dealt, Event, Paired, RanOut, Rules, Take, Took, View

__all__ = [
    "Dealt",
    "Ended",
    "Event",
    "Paired",
    "RanOut",
    "Rules",
    "Take",
    "Took",
    "TurnBegan",
    "View",
]
