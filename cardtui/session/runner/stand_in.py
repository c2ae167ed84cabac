"""The stand-in: a computer that moves for a guest who is away or is taking too long."""

from collections.abc import Sequence
from typing import Any

from cardtui.core.engine import AnyFrame
from cardtui.core.rng import rng_for
from cardtui.games.registry import GameType, Move

STAND_IN_LEVEL = "memory"


def stand_in_move(game_type: GameType, frames: Sequence[AnyFrame], view: object, seed: int) -> Move:
    """Return the move that a computer chooses in a guest's place. The worker thread calls this.

    The computer observes only the events that the guest's seat saw, so it knows no more than the
    guest.
    """
    bot: Any = game_type.levels[STAND_IN_LEVEL].bot()
    for event, _ in frames:
        bot.observe(event)

    if automatic_move := game_type.automatic_move(view):
        return automatic_move
    chosen_move: Move = bot.choose(view, rng_for(seed, f"stand-in {len(frames)}"))
    return chosen_move
