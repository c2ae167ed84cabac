"""Detecting a student's pile that keeps its cards in a Python list or a similar collection."""

import gc
import sys
from collections import Counter
from collections.abc import Collection
from itertools import islice
from types import ModuleType

from cardtui.core.cards import Card
from cardtui.core.pile import Node, Pile

MAX_OBJECTS_SEARCHED = 1000


def count_cards_in_collections(pile: Pile) -> Counter[str]:
    """Find the Python collections, such as lists, in which a student's pile keeps cards or nodes.

    For each variable of the pile, of its classes and of its module, return the most cards or nodes
    in any one collection that the variable leads to. The search follows references to other
    objects, but not into nodes, cards, modules or anything callable.
    """
    counts: Counter[str] = Counter()
    seen_ids = {id(pile)}
    to_search = _variables_around(pile)
    # The loop also visits the objects that it appends to `to_search`.
    for variable, value in islice(to_search, MAX_OBJECTS_SEARCHED):
        if id(value) in seen_ids or callable(value) or isinstance(value, ModuleType | Node | Card):
            continue
        seen_ids.add(id(value))

        contents = gc.get_referents(value)[:MAX_OBJECTS_SEARCHED]
        to_search += [(variable, item) for item in contents]
        if isinstance(value, Collection) and not isinstance(value, Pile):
            card_count = sum(isinstance(item, Node | Card) for item in contents)
            counts[variable] = max(counts[variable], card_count)
    return counts


def _variables_around(pile: Pile) -> list[tuple[str, object]]:
    """Return the name and value of each variable of a pile, of its classes and of its module."""
    prefixes_and_owners = [("self.", owner) for owner in (pile, *type(pile).__mro__)]
    prefixes_and_owners.append(("", sys.modules[type(pile).__module__]))

    variables = []
    for prefix, owner in prefixes_and_owners:
        for name, value in vars(owner).items():
            if not name.endswith("__"):
                variables.append((prefix + name, value))
    return variables
