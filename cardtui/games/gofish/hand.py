"""A Go Fish hand. It is kept in order of rank, so the cards of one rank always lie together."""

from operator import attrgetter

from cardtui.core.cards import FACE, RANK_BY_FACE, Card, Rank
from cardtui.core.pile import Pile

BY_SUIT = attrgetter("suit")


class Hand:
    """Each method is one walk down the pile. A hand is short, so it needs no index."""

    def __init__(self, pile: Pile) -> None:
        self.pile = pile

    def add(self, card: Card) -> None:
        """Link a card in after the last one that is no higher."""
        above, node = None, self.pile.head
        while node is not None and RANK_BY_FACE[node.face] <= card.rank:
            above, node = node, node.next
        self.pile.add_after(above, card)

    def count(self, rank: Rank) -> int:
        face, found, node = FACE[rank], 0, self.pile.head
        while node is not None and node.face != face:
            node = node.next
        while node is not None and node.face == face:
            found, node = found + 1, node.next
        return found

    def take(self, rank: Rank, count: int) -> tuple[Card, ...]:
        """Unlink this many cards of a rank. Suit order hides the order in which they came."""
        face, above, node = FACE[rank], None, self.pile.head
        while node is not None and node.face != face:
            above, node = node, node.next
        cards = self.pile.take_after(above, count)
        return cards if count == 1 else tuple(sorted(cards, key=BY_SUIT))
