"""Shuffling a deck, and dealing it into hands and a pile to draw from."""

from collections.abc import Sequence

from cardtui.core.cards import Card
from cardtui.core.engine import Deal
from cardtui.core.pile import Pile
from cardtui.core.rng import rng_for


def shuffled(cards: Sequence[Card], seed: int) -> Pile:
    """Return a pile of the cards, shuffled for the deal of the game that has this seed."""
    deck = Pile(cards)
    deck.shuffle(rng_for(seed, "deal"))
    return deck


def deal_with_pond(
    cards: Sequence[Card], hand_size: int, seat_count: int, seed: int, stacked: Deal | None
) -> Deal:
    """Shuffle the cards and deal a hand to each seat. The rest are the pond, or stock.

    `stacked` is a deal that the user arranged, as in a deal file. If it is given, keep its hands
    and pond, and put the rest of the cards, shuffled, at the bottom of the pond.
    """
    if stacked:
        unlisted = shuffled([card for card in cards if card not in stacked.cards], seed)
        return Deal(stacked.hands, (*stacked.pond, *unlisted))

    deck = shuffled(cards, seed)
    hands = tuple(deck.take(hand_size) for _ in range(seat_count))
    return Deal(hands, pond=deck.cards())
