"""One call of a pile's method, in a form that can be made on any pile."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from cardtui.core.cards import Card
from cardtui.core.pile import Node, Pile

QUEUE_OPERATIONS = ("is_empty", "peek", "add_bottom", "take_top")
OPERATIONS = (*QUEUE_OPERATIONS, "add_after", "take_after")


class PileCall(Struct, frozen=True, array_like=True):
    operation: str
    card: Card | None = None
    above: int | None = None  # a node's place, from 0 at the top
    most: int | None = None

    def arguments(self, pile: Pile) -> list[Any]:
        last = [it for it in (self.card, self.most) if it is not None]
        return last if self.operation in QUEUE_OPERATIONS else [node_at(pile, self.above), *last]

    def format(self, cards: Sequence[Card]) -> str:
        """As it reads when made on a pile of these cards."""
        words = [str(it) for it in (self.card, self.most) if it is not None]
        if self.operation not in QUEUE_OPERATIONS:
            words.insert(0, "None" if self.above is None else f"node {cards[self.above]}")
        return f"{self.operation}({', '.join(words)})"


def node_at(pile: Pile, place: int | None) -> Node | None:
    node = None if place is None else pile.head
    for _ in range(place or 0):
        node = node and node.next
    return node


def perform_call(call: PileCall, pile: Pile) -> object:
    """The call's answer. Refusing an empty pile is an answer too: `IndexError` itself."""
    try:
        return getattr(pile, call.operation)(*call.arguments(pile))
    except IndexError:
        return IndexError


def format_calls(calls: Sequence[PileCall]) -> list[str]:
    pile, texts = Pile(), []
    for call in calls:
        texts.append(call.format(pile.cards()))
        perform_call(call, pile)
    return texts
