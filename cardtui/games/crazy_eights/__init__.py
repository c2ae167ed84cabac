"""The public Crazy Eights types that bots use: the house rules, moves, events and a seat's view."""

from cardtui.games.base.turn_engine import Ended, TurnBegan
from cardtui.games.crazy_eights.model import (
    Buried,
    Dealt,
    Draw,
    Drew,
    DrewHidden,
    Event,
    Pass,
    Passed,
    Play,
    Played,
    Reshuffled,
    Reversed,
    Skipped,
    View,
)
from cardtui.games.crazy_eights.rules import Rules

__all__ = [
    "Buried",
    "Dealt",
    "Draw",
    "Drew",
    "DrewHidden",
    "Ended",
    "Event",
    "Pass",
    "Passed",
    "Play",
    "Played",
    "Reshuffled",
    "Reversed",
    "Rules",
    "Skipped",
    "TurnBegan",
    "View",
]
