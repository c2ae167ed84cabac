"""A Go Fish hand: a sorted `Pile`, with an index that saves walking along it."""

from bisect import bisect_left
from operator import attrgetter

from cardtui.core.cards import Card, Rank, Suit
from cardtui.core.pile import Node, Pile

NONE_HELD = dict.fromkeys(Rank, 0)
BOOKS = {rank: tuple(Card(suit, rank) for suit in Suit) for rank in Rank}
SUIT = attrgetter("suit")


class Hand(Pile):
    """Cards come in by `pick_up` and leave by `show`, which keep the index true."""

    __slots__ = ("_last", "held", "ranks")

    def __init__(self) -> None:
        super().__init__()
        self.held = NONE_HELD.copy()  # how many cards of each rank
        self.ranks: list[Rank] = []  # those that it has at all, lowest first
        self._last: dict[Rank, Node] = {}  # where each of those ends, as a shortcut into the pile

    def pick_up(self, card: Card) -> None:
        rank = card.rank
        if self.held[rank]:
            above: Node | None = self._last[rank]
        else:
            place = bisect_left(self.ranks, rank)
            above = self._last[self.ranks[place - 1]] if place else None
            self.ranks.insert(place, rank)
        self._last[rank] = self.add_after(above, card)
        self.held[rank] += 1

    def show(self, rank: Rank, count: int) -> tuple[Card, ...]:
        """Take out cards for all to see, by suit, which hides the order that they came in."""
        place = bisect_left(self.ranks, rank)
        above = self._last[self.ranks[place - 1]] if place else None
        cards = self.take_after(above, count)
        self.held[rank] -= count
        if not self.held[rank]:
            del self.ranks[place]
        if count == 4:
            return BOOKS[rank]
        return cards if count == 1 else tuple(sorted(cards, key=SUIT))
