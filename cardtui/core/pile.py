"""A singly linked list of cards: the deck, the pond, every hand and War's queues."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from msgspec import Struct

from cardtui.core.cards import CARD_BY_SUIT_AND_FACE, FACE, Card, Suit


class Node(Struct, eq=False, gc=False):
    """One card, as a suit and a face from 1 (ace) to 13 (king), and a link to the card below."""

    suit: Suit
    face: int
    next: "Node | None" = None

    @property
    def card(self) -> Card:
        return CARD_BY_SUIT_AND_FACE[self.suit][self.face]

    @card.setter
    def card(self, card: Card) -> None:
        self.suit, self.face = card.suit, FACE[card.rank]

    def __repr__(self) -> str:
        return f"Node({self.card})"


class Pile:
    """Cards from the top (`head`) to the bottom (`tail`).

    Keeping the tail makes it a queue: `take_top` and `add_bottom` are both O(1).

    >>> from cardtui import Rank
    >>> pile = Pile([Card(Suit.CLUBS, Rank.TWO), Card(Suit.HEARTS, Rank.ACE)])
    >>> pile.add_bottom(pile.take_top())
    >>> pile
    Pile(AH 2C)
    """

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.head: Node | None = None
        self.tail: Node | None = None
        self.count = 0
        for card in cards:
            self.add_bottom(card)

    def is_empty(self) -> bool:
        return self.head is None

    def peek(self) -> Card:
        """The top card, which stays where it is."""
        if self.head is None:
            raise IndexError("the pile is empty")
        return self.head.card

    def add_bottom(self, card: Card) -> None:
        node = Node(card.suit, FACE[card.rank])
        if self.tail is None:
            self.head = node
        else:
            self.tail.next = node
        self.tail = node
        self.count += 1

    def take_top(self) -> Card:
        node = self.head
        if node is None:
            raise IndexError("the pile is empty")
        self.head = node.next
        if self.head is None:
            self.tail = None
        self.count -= 1
        return node.card

    def take(self, most: int) -> tuple[Card, ...]:
        """Take that many cards from the top, or as many as there are."""
        return self.take_after(None, most)

    def add_after(self, above: Node | None, card: Card) -> Node:
        """Link a card in below a node, or on top if that is None. O(1)."""
        node = Node(card.suit, FACE[card.rank])
        if above is None:
            node.next = self.head
            self.head = node
        else:
            node.next = above.next
            above.next = node
        if above is self.tail:
            self.tail = node
        self.count += 1
        return node

    def take_after(self, above: Node | None, most: int) -> tuple[Card, ...]:
        """Unlink up to `most` cards from below a node, or from the top if that is None."""
        taken: list[Card] = []
        node = self.head if above is None else above.next
        while node is not None and len(taken) < most:
            taken.append(node.card)
            node = node.next
        # A node has no link upwards, which is why the caller has to name the one above.
        if above is None:
            self.head = node
        else:
            above.next = node
        if node is None:
            self.tail = above
        self.count -= len(taken)
        return tuple(taken)

    def shuffle(self, rng: Random) -> None:
        """A shuffle must reach any node at once, so they are put in an array and linked anew."""
        nodes, node = [], self.head
        while node is not None:
            nodes.append(node)
            node = node.next
        rng.shuffle(nodes)
        self.head, self.tail = None, nodes[-1] if nodes else None
        for node in reversed(nodes):
            node.next = self.head
            self.head = node

    def cards(self) -> tuple[Card, ...]:
        """The cards as they lie now, top first."""
        cards, node = [], self.head
        while node is not None:
            cards.append(CARD_BY_SUIT_AND_FACE[node.suit][node.face])
            node = node.next
        return tuple(cards)

    def __getstate__(self) -> dict[str, Any]:
        """For `copy` and `pickle`, which would otherwise leave two piles sharing their nodes."""
        return {**vars(self), "head": self.cards(), "tail": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Pile.__init__(self, state["head"])

    def __iter__(self) -> Iterator[Card]:
        node = self.head
        while node is not None:
            yield node.card
            node = node.next

    def __len__(self) -> int:
        return self.count

    def __repr__(self) -> str:
        return f"Pile({' '.join(map(str, self))})"
