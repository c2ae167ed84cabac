"""The public Go Fish types that bots use: the house rules, moves, events and a seat's view."""

from cardtui.games.gofish.model import (
    Ask,
    Asked,
    Bot,
    Call,
    Choose,
    Dealt,
    Drew,
    DrewHidden,
    DrewLucky,
    Ended,
    Event,
    Gave,
    Laid,
    Missed,
    Tossed,
    TurnBegan,
    View,
)
from cardtui.games.gofish.rules import Rules

__all__ = [
    "Ask",
    "Asked",
    "Bot",
    "Call",
    "Choose",
    "Dealt",
    "Drew",
    "DrewHidden",
    "DrewLucky",
    "Ended",
    "Event",
    "Gave",
    "Laid",
    "Missed",
    "Rules",
    "Tossed",
    "TurnBegan",
    "View",
]
