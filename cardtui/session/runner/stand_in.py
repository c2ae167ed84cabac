"""The computer that plays for a guest who is away, or whom the host will not wait for."""

from collections.abc import Sequence
from typing import Any

from cardtui.core.engine import AnyFrame
from cardtui.core.rng import stream
from cardtui.games.registry import Family, Move

LEVEL = "memory"


def stand_in_move(family: Family, frames: Sequence[AnyFrame], view: object, seed: int) -> Move:
    """It hears the seat's own frames, so it knows no more than the guest would."""
    bot: Any = family.levels[LEVEL].bot()
    for event, _ in frames:
        bot.observe(event)
    return family.obvious_move(view) or bot.choose(view, stream(seed, f"stand-in {len(frames)}"))
