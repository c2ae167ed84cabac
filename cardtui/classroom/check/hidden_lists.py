"""Finding a Python list, or its like, that holds the cards behind a pile's nodes."""

import gc
import sys
from collections import Counter
from collections.abc import Collection
from itertools import islice
from types import ModuleType

from cardtui.core.cards import Card
from cardtui.core.pile import Node, Pile

MOST_OBJECTS = 1000  # that are looked into


def count_cards_in_collections(pile: Pile) -> Counter[str]:
    """How many cards and nodes each collection has, by the variable that leads to it."""
    homes = [("self.", it) for it in (pile, *type(pile).__mro__)]
    homes += [("", sys.modules[type(pile).__module__])]
    names = [(home, name, value) for home, it in homes for name, value in vars(it).items()]
    found = [(home + name, value) for home, name, value in names if not name.endswith("__")]
    tally: Counter[str] = Counter()
    seen = {id(pile)}
    for name, value in islice(found, MOST_OBJECTS):  # which grows
        if id(value) in seen or callable(value) or isinstance(value, ModuleType | Node | Card):
            continue
        seen.add(id(value))
        inside = gc.get_referents(value)[:MOST_OBJECTS]
        found += [(name, it) for it in inside]
        if isinstance(value, Collection) and not isinstance(value, Pile):
            held = sum(isinstance(it, Node | Card) for it in inside)
            tally[name] = max(tally[name], held)
    return tally
