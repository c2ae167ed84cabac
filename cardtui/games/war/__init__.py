"""The public War types, for programs that read games of War: the rules, move, events and view."""

from cardtui.games.war.model import (
    Dealt,
    Ended,
    Event,
    LaidDown,
    RanOut,
    RanShort,
    Reshuffled,
    Returned,
    Rounds,
    Tied,
    Took,
    Turned,
    View,
)
from cardtui.games.war.rules import Rules

__all__ = [
    "Dealt",
    "Ended",
    "Event",
    "LaidDown",
    "RanOut",
    "RanShort",
    "Reshuffled",
    "Returned",
    "Rounds",
    "Rules",
    "Tied",
    "Took",
    "Turned",
    "View",
]
