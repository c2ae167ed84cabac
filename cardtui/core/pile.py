"""A singly linked list of cards: the deck, the pond, every hand and War's queues."""

from collections.abc import Iterable, Iterator

from cardtui.core.cards import Card, Rank, Suit


class Node:
    """One card, and a link to the card below it."""

    __slots__ = ("card", "next")

    def __init__(self, card: Card, next: "Node | None" = None) -> None:
        self.card = card
        self.next = next

    @property
    def suit(self) -> Suit:
        return self.card.suit

    @property
    def face(self) -> int:
        """The textbook numbering: ace 1, then 2 to 10, jack 11, queen 12, king 13."""
        return 1 if self.card.rank is Rank.ACE else int(self.card.rank)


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
        self.head: Node | None = None
        self.tail: Node | None = None
        self.count = 0
        for card in cards:
            self.add_bottom(card)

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
        return tuple([self.take_top() for _ in range(min(most, self.count))])

    def add_in_order(self, card: Card) -> None:
        """Slip a card in after those of its rank or lower, as you would sort a hand. O(n)."""
        rank = card.rank
        above, below = None, self.head
        while below is not None and below.card.rank <= rank:
            above, below = below, below.next
        node = Node(card, below)
        if above is None:
            self.head = node
        else:
            above.next = node
        if below is None:
            self.tail = node
        self.count += 1

    def take_rank(self, rank: Rank, most: int = 4) -> tuple[Card, ...]:
        """Unlink up to `most` cards of a rank, wherever they lie. O(n)."""
        taken: tuple[Card, ...] = ()
        above, node = None, self.head
        while node is not None:
            if node.card.rank == rank and len(taken) < most:
                taken += (node.card,)
                self._unlink(node, above)
            else:
                above = node
            node = node.next
        return taken

    def count_rank(self, rank: Rank) -> int:
        found, node = 0, self.head
        while node is not None:
            if node.card.rank == rank:
                found += 1
            node = node.next
        return found

    def _unlink(self, node: Node, above: Node | None) -> None:
        # A node has no link upwards, so the caller has to remember the one above it.
        if above is None:
            self.head = node.next
        else:
            above.next = node.next
        if node is self.tail:
            self.tail = above
        self.count -= 1

    def __iter__(self) -> Iterator[Card]:
        node = self.head
        while node is not None:
            yield node.card
            node = node.next

    def __len__(self) -> int:
        return self.count

    def __repr__(self) -> str:
        return f"Pile({' '.join(map(str, self))})"
