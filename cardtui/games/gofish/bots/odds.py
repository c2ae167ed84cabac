"""Card counting: what one seat can deduce about the other hands, and estimates of the rest."""

from functools import cached_property
from operator import add, mul, sub

from cardtui.core.cards import Rank
from cardtui.games.gofish.bots.beliefs import HandBelief, by_rank
from cardtui.games.gofish.bots.knowledge import CARDS_PER_RANK, Knowledge
from cardtui.games.gofish.bots.stable_sum import stable_sum
from cardtui.games.gofish.model import View

SINKHORN_ITERATIONS = 2
# An estimated chance stays at least this far from 0 and from 1, because those two values are
# reserved for what has been deduced for certain.
MIN_UNCERTAINTY = 0.005


class Odds:
    """The chances that other seats hold each rank, at one moment and from one seat's point of view.

    The odds combine the public `Knowledge` with the seat's own hand. An "unplaced" card is a card
    that the seat cannot locate: the card is either in the pond or hidden in another hand.
    """

    def __init__(self, knowledge: Knowledge, view: View, is_between_moves: bool = True) -> None:
        """Work out the odds for the seat and the moment that `view` describes.

        In the middle of a move, pass `is_between_moves=False`, because a player may then hold a
        complete set that has not yet been laid down.
        """
        if not knowledge.hands:
            raise ValueError("this bot counts cards: first have it observe its seat's events")
        self._pond_size = view.pond
        self._set_size = view.rules.set_size

        self.held = by_rank(0)  # By rank, how many cards the seat itself holds.
        for card in view.hand:
            self.held[card.rank] += 1

        # What is known of each other seat's hand, leaving out the seats that have no cards.
        self.other_hands = {
            seat: hand
            for seat, hand in enumerate(knowledge.hands)
            if seat != view.seat and view.counts[seat]
        }

        # By rank, how many cards are either in the pond or hidden in another seat's hand.
        self.unplaced = list(map(sub, knowledge.in_play, self.held))
        for hand in self.other_hands.values():
            self.unplaced = list(map(sub, self.unplaced, hand.shown))

        # By seat and then by rank, the greatest number of hidden cards that can be of that rank.
        self._max_hidden: dict[int, list[int]] = {}
        for seat, hand in self.other_hands.items():
            has_laid_all_sets = is_between_moves or hand.is_settled
            max_of_one_rank = self._set_size - 1 if has_laid_all_sets else CARDS_PER_RANK
            self._max_hidden[seat] = self._max_hidden_by_rank(hand, max_of_one_rank)

    def at_most(self, seat: int, rank: Rank) -> int:
        """Return the greatest number of cards of a rank that another seat can be holding."""
        return self.other_hands[seat].shown[rank] + self._max_hidden[seat][rank]

    def at_least(self, seat: int, rank: Rank) -> int:
        """Return how many cards of a rank another seat is certain to be holding.

        The count is the cards that the seat has shown, plus any that can be deduced: either the
        pond and the other hands have no room for all the rank's remaining cards, or the other ranks
        have too few cards to fill this seat's hand.
        """
        hand = self.other_hands[seat]
        max_hidden = self._max_hidden[seat]

        room_elsewhere = self._pond_size - max_hidden[rank]
        for max_hidden_in_hand in self._max_hidden.values():
            room_elsewhere += max_hidden_in_hand[rank]
        fit_nowhere_else = self.unplaced[rank] - room_elsewhere

        max_of_other_ranks = sum(max_hidden) - max_hidden[rank]
        needed_to_fill_hand = len(hand.careless.cards) - max_of_other_ranks
        return hand.shown[rank] + max(0, fit_nowhere_else, needed_to_fill_hand)

    def chance(self, seat: int, rank: Rank) -> float:
        """Return the chance that another seat holds a rank, as the bots estimate that chance.

        A result of exactly 0 or 1 is certain. Any other result is an estimate.
        """
        if not self.at_most(seat, rank):
            return 0.0
        if self.at_least(seat, rank):
            return 1.0

        shares, total_shares = self._shares
        chance_of_none = (1 - shares[seat][rank] / total_shares[rank]) ** self.unplaced[rank]
        return min(max(1 - chance_of_none, MIN_UNCERTAINTY), 1 - MIN_UNCERTAINTY)

    def corrected_chance(self, seat: int, rank: Rank) -> float:
        """Return the chance that another seat holds a rank, as the coach reports it to a player.

        In the pairs variant, the method `chance` gives too low a figure, because it ignores that no
        hand keeps two cards of a rank. Using the expected number of the rank's cards in the hand as
        the chance gives too high a figure. The truth is about two thirds of the way from the low
        figure to the high one, so that is returned. The expert bot does not use this correction,
        because its weights were tuned without it.
        """
        chance = self.chance(seat, rank)
        if self._set_size > 2 or chance in (0, 1):
            return chance

        shares, total_shares = self._shares
        expected_count = self.unplaced[rank] * shares[seat][rank] / total_shares[rank]
        high_estimate = min(max(expected_count, MIN_UNCERTAINTY), 1 - MIN_UNCERTAINTY)
        return (chance + 2 * high_estimate) / 3

    def _max_hidden_by_rank(self, hand: HandBelief, max_of_one_rank: int) -> list[int]:
        """Return, for each rank, the most cards of that rank that could be hidden in a hand."""
        cards = hand.careless.cards
        if not cards:
            return by_rank(0)

        # Regroup the hidden cards' weights by rank. A card with weight 0 cannot be that rank.
        weights_by_rank = zip(*cards, strict=True)
        counts_by_rank = zip(self.unplaced, hand.shown, weights_by_rank, strict=True)
        return [
            min(unplaced, max_of_one_rank - shown, len(cards) - weights.count(0)) if unplaced else 0
            for unplaced, shown, weights in counts_by_rank
        ]

    @cached_property
    def _shares(self) -> tuple[dict[int, list[float]], list[float]]:
        """Each other seat's share of the cards that this seat cannot locate, and the total shares.

        A seat's shares and the totals are lists indexed by rank, and the totals include the pond's
        share. A seat's share divided by the total is the chance that the seat holds one particular
        unlocated card of that rank.

        The chances must add up to 1 in two ways: over the ranks that a hidden card could be, and
        over the places where a card could be. Scaling for each in turn, a few times, nearly
        achieves both (Sinkhorn's method).
        """
        rank_scales: list[float] = list(self.unplaced)
        hidden_cards = {
            seat: hand.blended_hidden_cards() for seat, hand in self.other_hands.items()
        }

        for _ in range(SINKHORN_ITERATIONS):
            shares = {seat: _hand_share(cards, rank_scales) for seat, cards in hidden_cards.items()}

            pond_share = self._pond_size / stable_sum(rank_scales)
            total_shares = [pond_share] * len(rank_scales)
            for hand_share in shares.values():
                total_shares = list(map(add, total_shares, hand_share))

            rank_scales = [
                unplaced / total if unplaced else 0
                for unplaced, total in zip(self.unplaced, total_shares, strict=True)
            ]
        return shares, total_shares


def _hand_share(cards: list[list[float]], rank_scales: list[float]) -> list[float]:
    """Return, for each rank, how likely an unseen card of that rank is to be in one hand.

    The figures are not chances, but can be compared between hands. Each item of `cards` is one of
    the hand's hidden cards, given as a weight (relative likelihood) for each rank. A rank's figure
    is the sum of its weights, after each card's weights have been scaled so that the card's chances
    of being each rank add up to 1.
    """
    share = [0.0] * len(rank_scales)
    for card in cards:
        card_total = stable_sum(map(mul, card, rank_scales))
        share = [total + weight / card_total for total, weight in zip(share, card, strict=True)]
    return share
