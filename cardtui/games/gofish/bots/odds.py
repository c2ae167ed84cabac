"""Card counting: what one seat can deduce about the other hands, and estimate for the rest."""

from functools import cached_property
from operator import add, mul, sub

from cardtui.core.cards import Rank
from cardtui.games.gofish.bots.beliefs import Belief, by_rank
from cardtui.games.gofish.bots.knowledge import COPIES, Knowledge
from cardtui.games.gofish.bots.stable_sum import stable_sum
from cardtui.games.gofish.model import View

ROUNDS = 2
SLIM = 0.005  # No estimate comes closer to 0 or 1: those two are kept for what is deduced.


class Odds:
    """The table's knowledge and one seat's own cards, put together for one moment.

    `held` is the seat's hand and `loose` the cards that it cannot place, both by rank.
    In the middle of a move, pass `settled=False`: someone may hold a set not yet laid down.
    """

    def __init__(self, knowledge: Knowledge, view: View, settled: bool = True) -> None:
        if not knowledge.hands:
            raise ValueError("this bot counts cards: first have it observe its seat's events")
        self.pond, self._set_size = view.pond, view.rules.set_size
        self.held = by_rank(0)
        for card in view.hand:
            self.held[card.rank] += 1
        self.others = {
            seat: hand
            for seat, hand in enumerate(knowledge.hands)
            if seat != view.seat and view.counts[seat]
        }
        self.loose = list(map(sub, knowledge.in_play, self.held))
        for hand in self.others.values():
            self.loose = list(map(sub, self.loose, hand.shown))
        self._room = {
            seat: self._fit(hand, view.rules.set_size - 1 if settled or hand.settled else COPIES)
            for seat, hand in self.others.items()
        }

    def at_most(self, seat: int, rank: Rank) -> int:
        return self.others[seat].shown[rank] + self._room[seat][rank]

    def at_least(self, seat: int, rank: Rank) -> int:
        """Those shown, and those that fit nowhere else or that the hand needs to be full."""
        hand, room = self.others[seat], self._room[seat]
        elsewhere = self.pond - room[rank]
        for other in self._room.values():
            elsewhere += other[rank]
        unfilled = len(hand.careless.cards) - (sum(room) - room[rank])
        return hand.shown[rank] + max(0, self.loose[rank] - elsewhere, unfilled)

    def chance(self, seat: int, rank: Rank) -> float:
        """The chance that the seat holds the rank. Only 0 and 1 are more than estimates."""
        if not self.at_most(seat, rank):
            return 0.0
        if self.at_least(seat, rank):
            return 1.0
        claims, total = self._claims
        all_elsewhere = (1 - claims[seat][rank] / total[rank]) ** self.loose[rank]
        return min(max(1 - all_elsewhere, SLIM), 1 - SLIM)

    def estimate(self, seat: int, rank: Rank) -> float:
        """The chance as a person is told it. The expert's weights are tuned to `chance` as it is.

        That takes the loose cards to fall independently, but in pairs no hand keeps two of them.
        Adding up their shares allows for this and overshoots; the truth lies two thirds of the way.
        """
        chance = self.chance(seat, rank)
        if self._set_size > 2 or chance in (0, 1):
            return chance
        claims, total = self._claims
        added_up = self.loose[rank] * claims[seat][rank] / total[rank]
        return (chance + 2 * min(max(added_up, SLIM), 1 - SLIM)) / 3

    def _fit(self, hand: Belief, limit: int) -> list[int]:
        """By rank, the most loose cards that could be among this hand's hidden ones."""
        cards = hand.careless.cards
        if not cards:
            return by_rank(0)
        return [
            min(loose, limit - shown, len(cards) - weights.count(0)) if loose else 0
            for loose, shown, weights in zip(
                self.loose, hand.shown, zip(*cards, strict=True), strict=True
            )
        ]

    @cached_property
    def _claims(self) -> tuple[dict[int, list[float]], list[float]]:
        """By rank: each hand's claim on a loose card, and the sum of all claims with the pond's.

        Each hidden card must be some rank, and each loose card must be somewhere. Scaling for the
        one and then for the other, a few times over, nearly meets both (Sinkhorn's method).
        """
        supply: list[float] = [*self.loose]
        hidden = {seat: hand.hidden() for seat, hand in self.others.items()}
        for _ in range(ROUNDS):
            claims = {seat: _claim(cards, supply) for seat, cards in hidden.items()}
            total = [self.pond / stable_sum(supply)] * len(supply)
            for claim in claims.values():
                total = list(map(add, total, claim))
            supply = [n / claimed if n else 0 for n, claimed in zip(self.loose, total, strict=True)]
        return claims, total


def _claim(cards: list[list[float]], supply: list[float]) -> list[float]:
    claim = [0.0] * len(supply)
    for card in cards:
        choices = stable_sum(map(mul, card, supply))
        claim = [so_far + weight / choices for so_far, weight in zip(claim, card, strict=True)]
    return claim
