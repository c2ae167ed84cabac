"""A singly linked list of cards: the deck, the pond, every hand and War's queues."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from cardtui.core.cards import Card, Rank, Suit


class Node(Struct, eq=False):
    """One card, and a link to the card below it."""

    card: Card
    next: "Node | None" = None

    @property
    def suit(self) -> Suit:
        return self.card.suit

    @property
    def face(self) -> int:
        """The textbook numbering: ace 1, then 2 to 10, jack 11, queen 12, king 13."""
        return 1 if self.card.rank is Rank.ACE else int(self.card.rank)

    def __repr__(self) -> str:
        return f"Node({self.card})"


class Pile:
    """Cards from the top (`head`) to the bottom (`tail`).

    Keeping the tail makes it a queue: `take_top` and `add_bottom` are both O(1).

    >>> pile = Pile([Card(Suit.CLUBS, Rank.TWO), Card(Suit.HEARTS, Rank.ACE)])
    >>> pile.add_bottom(pile.take_top())
    >>> pile
    Pile(AH 2C)
    """

    __slots__ = ("count", "head", "tail")

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        listed = tuple(cards)
        head = tail = Node(listed[-1]) if listed else None
        for card in reversed(listed[:-1]):  # from the bottom up, so each node is made linked
            head = Node(card, head)
        self.head: Node | None = head
        self.tail: Node | None = tail
        self.count = len(listed)

    def add_bottom(self, card: Card) -> None:
        node = Node(card)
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
        if above is None:
            node = self.head = Node(card, self.head)
        else:
            node = above.next = Node(card, above.next)
        if above is self.tail:
            self.tail = node
        self.count += 1
        return node

    def take_after(self, above: Node | None, most: int) -> tuple[Card, ...]:
        """Unlink up to `most` cards from below a node, or from the top if that is None."""
        taken: list[Card] = []
        node = self.head if above is None else above.next
        while node is not None and most > 0:
            taken.append(node.card)
            node, most = node.next, most - 1
        # A node has no link upwards, which is why the caller has to name the one above.
        if above is None:
            self.head = node
        else:
            above.next = node
        if node is None:
            self.tail = above
        self.count -= len(taken)
        return tuple(taken)

    def cards(self) -> tuple[Card, ...]:
        """The cards as they lie now, top first."""
        found, node = [], self.head
        while node is not None:
            found.append(node.card)
            node = node.next
        return tuple(found)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards())

    def __len__(self) -> int:
        return self.count

    def __repr__(self) -> str:
        return f"Pile({' '.join(map(str, self))})"
