"""The list of the games that can be played. It is the only link from shared code to any game."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from pkgutil import resolve_name
from typing import Any

from cardtui.core.errors import InputError
from cardtui.core.text import join_words, quoted
from cardtui.games.base.game_type import Variant

# Each variant as "module:NAME", in the menu's order. Add a new one at the end, because a variant's
# place in the list is its key on the menu.
VARIANT_PATHS = (
    "cardtui.games.gofish.game:PAIRS",
    "cardtui.games.gofish.game:BOOKS",
    "cardtui.games.war.game:QUICK",
    "cardtui.games.war.game:CLASSIC",
    "cardtui.games.gofish.game:JUNIOR",
    "cardtui.games.crazy_eights.game:CRAZY_EIGHTS",
)

VARIANTS: dict[str, Variant] = {
    variant.name: variant for variant in map(resolve_name, VARIANT_PATHS)
}
GAME_TYPES = tuple(dict.fromkeys(variant.game_type for variant in VARIANTS.values()))


def _union(types: Iterable[Any]) -> Any:
    """Return the union of some classes or unions, as `A | B | C` would."""
    return reduce(or_, types)


# The unions of every game's structs, into which messages between processes are decoded.
Move: Any = _union(game_type.move_type for game_type in GAME_TYPES)
Event: Any = _union(game_type.event_type for game_type in GAME_TYPES)
View: Any = _union(game_type.view_type for game_type in GAME_TYPES)


def find_variant(name: str) -> Variant:
    """Return the variant with a name, in any letter case, or raise `InputError`."""
    variant = VARIANTS.get(str(name).strip().lower())
    if variant is None:
        choices = join_words(list(VARIANTS), "or")
        raise InputError(f"there is no game {quoted(name)}: use {choices}")
    return variant
