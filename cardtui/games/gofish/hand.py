"""A Go Fish hand: a linked list of cards that is kept sorted by rank."""

from operator import attrgetter

from cardtui.core.cards import FACE, RANK_BY_FACE, Card, Rank
from cardtui.core.pile import Pile

BY_SUIT = attrgetter("suit")


class Hand:
    """One player's cards in Go Fish, kept in a `Pile` with the lowest rank at the head.

    Because the pile is sorted, all the cards of one rank are next to each other. Each method
    walks down the pile once, in O(n) time. A hand is short, so it needs no faster index.
    """

    def __init__(self, pile: Pile) -> None:
        self.pile = pile

    def add(self, card: Card) -> None:
        """Insert a card in rank order, after any cards of the same rank.

        `node` walks down the pile to the first higher card, with `above` one step behind. The new
        card is then linked in between `above` and `node`.
        """
        above, node = None, self.pile.head
        while node is not None and RANK_BY_FACE[node.face] <= card.rank:
            above, node = node, node.next
        self.pile.add_after(above, card)

    def count(self, rank: Rank) -> int:
        """Return how many cards of a rank the hand holds."""
        face = FACE[rank]
        node = self.pile.head
        while node is not None and node.face != face:
            node = node.next

        count = 0
        while node is not None and node.face == face:
            count += 1
            node = node.next
        return count

    def take(self, rank: Rank, count: int) -> tuple[Card, ...]:
        """Remove and return `count` cards of a rank. The hand must hold at least that many.

        `node` walks down the pile to the first card of the rank, with `above` one step behind.
        The cards are returned in suit order, so that other players cannot tell in which order
        the cards were drawn.
        """
        face, above, node = FACE[rank], None, self.pile.head
        while node is not None and node.face != face:
            above, node = node, node.next
        cards = self.pile.take_after(above, count)
        return cards if count == 1 else tuple(sorted(cards, key=BY_SUIT))
