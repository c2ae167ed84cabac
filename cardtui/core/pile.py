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
        return tuple([self.take_top() for _ in range(min(most, self.count))])

    def add_in_order(self, card: Card, above: Node | None = None) -> Node:
        """Slip a card in after those of its rank or lower, as you would sort a hand. O(n).

        The walk starts at the top, or below `above` if the caller knows a shortcut.
        """
        below = self.head if above is None else above.next
        while below is not None and below.card.rank <= card.rank:
            above, below = below, below.next
        node = Node(card, below)
        if above is None:
            self.head = node
        else:
            above.next = node
        if below is None:
            self.tail = node
        self.count += 1
        return node

    def take_rank(self, rank: Rank, most: int = 4, above: Node | None = None) -> tuple[Card, ...]:
        """Unlink up to `most` cards of a rank, from the top or from below `above`. O(n)."""
        taken = []
        # A node has no link upwards, so the walk has to remember the one above it.
        node = self.head if above is None else above.next
        while node is not None and most > 0:
            if node.card.rank != rank:
                above = node
            else:
                taken.append(node.card)
                most -= 1
                if above is None:
                    self.head = node.next
                else:
                    above.next = node.next
            node = node.next
        if node is None:
            self.tail = above
        self.count -= len(taken)
        return tuple(taken)

    def count_rank(self, rank: Rank) -> int:
        return sum(card.rank == rank for card in self)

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
