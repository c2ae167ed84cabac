"""The unions of every game's structs, into which messages between processes are decoded.

Importing this module imports every game.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from cardtui.games.registry import VARIANTS

GAME_TYPES = tuple(dict.fromkeys(variant.game_type for variant in VARIANTS.values()))


def _union(types: Iterable[Any]) -> Any:
    """Return the union of some classes or unions, as `A | B | C` would."""
    return reduce(or_, types)


Move: Any = _union(game_type.move_type for game_type in GAME_TYPES)
Event: Any = _union(game_type.event_type for game_type in GAME_TYPES)
View: Any = _union(game_type.view_type for game_type in GAME_TYPES)
