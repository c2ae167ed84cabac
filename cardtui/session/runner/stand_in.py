"""The computer that plays for a guest who is away, or whom the host will not wait for."""

from collections.abc import Sequence
from typing import Any

from cardtui.core.engine import AnyFrame
from cardtui.core.rng import rng_for
from cardtui.games.registry import GameType, Move

LEVEL = "memory"


def stand_in_move(game_type: GameType, frames: Sequence[AnyFrame], view: object, seed: int) -> Move:
    """It hears the seat's own frames, so it knows no more than the guest would."""
    bot: Any = game_type.levels[LEVEL].bot()
    for event, _ in frames:
        bot.observe(event)
    return game_type.automatic_move(view) or bot.choose(
        view, rng_for(seed, f"stand-in {len(frames)}")
    )
