"""The list of the games that can be played. It is the only link from shared code to any game."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from cardtui.core.errors import InputError
from cardtui.core.text import join_words, quoted
from cardtui.games.base.game_type import Variant

# Where each variant is defined, as "module:NAME", by the variant's name. Add a new one at the end,
# because a variant's place here is its key on the menu.
VARIANT_PATHS = {
    "pairs": "cardtui.games.gofish.game:PAIRS",
    "books": "cardtui.games.gofish.game:BOOKS",
    "war": "cardtui.games.war.game:QUICK",
    "war-classic": "cardtui.games.war.game:CLASSIC",
    "junior": "cardtui.games.gofish.game:JUNIOR",
    "crazy-eights": "cardtui.games.crazy_eights.game:CRAZY_EIGHTS",
    "old-maid": "cardtui.games.old_maid.game:OLD_MAID",
}


class Variants(Mapping[str, Variant]):
    """Every variant, by name. A game is imported when first used, so more games slow no launch."""

    def __init__(self) -> None:
        self._loaded: dict[str, Variant] = {}

    def __getitem__(self, name: str) -> Variant:
        if name not in self._loaded:
            module_name, attribute = VARIANT_PATHS[name].split(":")
            self._loaded[name] = getattr(import_module(module_name), attribute)
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(VARIANT_PATHS)

    def __len__(self) -> int:
        return len(VARIANT_PATHS)


VARIANTS = Variants()


def find_variant(name: str) -> Variant:
    """Return the variant with a name, in any letter case, or raise `InputError`."""
    variant = VARIANTS.get(str(name).strip().lower())
    if variant is None:
        choices = join_words(list(VARIANTS), "or")
        raise InputError(f"there is no game {quoted(name)}: use {choices}")
    return variant
