"""The stand-in: a computer that moves for a guest who is away or is taking too long."""

from collections.abc import Sequence

from cardtui.core.engine import AnyFrame
from cardtui.core.rng import rng_for
from cardtui.games.base.game_type import AnyGameType, Move
from cardtui.games.base.levels import new_observer


def stand_in_move(
    game_type: AnyGameType, frames: Sequence[AnyFrame], view: object, seed: int
) -> Move:
    """Return the move that a computer chooses in a guest's place. The worker thread calls this.

    The computer observes only the events that the guest's seat saw, so it knows no more than the
    guest.
    """
    move: Move | None = game_type.automatic_move(view)
    if move is not None:
        return move

    level = game_type.levels[game_type.stand_in_level]
    bot = new_observer(level.bot, frames)
    chosen_move: Move = bot.choose(view, rng_for(seed, f"stand-in {len(frames)}"))
    return chosen_move
