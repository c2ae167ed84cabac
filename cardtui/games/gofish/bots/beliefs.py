"""One hand as the rest of the table knows it, and a judgement of how its owner plays.

Lists that are "by rank" are indexed with the rank itself, so places 0 and 1 stay zero.
"""

from math import exp, log
from operator import mul
from typing import Literal, NamedTuple

from cardtui.core.cards import Rank
from cardtui.games.gofish.bots.stable_sum import stable_sum

SLIP = 0.1  # how often even an attentive player passes over a sure hit
ClueKind = Literal["asked", "took", "fished"]


def by_rank(value: int) -> list[int]:
    return [0] * Rank.TWO + [value] * len(Rank)


class Clue(NamedTuple):
    """How a hand last gave a rank away, and on which of its own turns."""

    kind: ClueKind
    turn: int


class Guess:
    """A hand's hidden cards, on one theory of how its owner plays.

    They are kept oldest first, because "Go Fish" rules a rank out for the cards held then but not
    for later ones. Each is a weight by rank: 1 if plausible, less if doubtful, 0 if impossible.
    `fit` is the logarithm of the chance that this theory gave to all that has happened.
    """

    def __init__(self, unseen: list[int]) -> None:
        self.cards: list[list[float]] = []
        self.fit = 0.0
        self._unseen = unseen  # by rank, the cards that nobody has shown; the table keeps it true

    def limit(self, rank: int, most: float) -> None:
        """Make a rank doubtful for every card, or with 0 impossible."""
        for card in self.cards:
            if card[rank] > most:
                self.expected(1 - self._chance(card, rank) * (1 - most / card[rank]))
                card[rank] = most

    def unhide(self, rank: Rank) -> None:
        """One of the cards was this rank, but nobody saw which.

        Take it away and the newer cards each move up a place. So each place becomes a blend of
        its own card and the next, by the odds that the card taken lay after or before it.
        """
        cards = self.cards
        odds = [self._chance(card, rank) if card[rank] else 0 for card in cards]
        self.expected(stable_sum(odds))
        for index in range(len(cards) - 1):
            if before := stable_sum(odds[: index + 1]):
                after = stable_sum(odds[index + 1 :])
                stays, moves = after / (before + after), before / (before + after)
                pairs = zip(cards[index], cards[index + 1], strict=True)
                cards[index] = [stays * own + moves * newer for own, newer in pairs]
        cards.pop()

    def expected(self, chance: float) -> None:
        """Something happened, to which this theory gave that chance."""
        self.fit += log(max(chance, 1e-9))

    def _chance(self, card: list[float], rank: int) -> float:
        return card[rank] * self._unseen[rank] / stable_sum(map(mul, card, self._unseen))


class Belief:
    """What the table believes of a hand: `shown` cards by rank, and two guesses at the rest.

    The `careless` guess reads nothing into what the owner chooses to ask, so what it rules out is
    certain. The `attentive` guess supposes that the owner takes sure hits.
    """

    def __init__(self, cards: int, unseen: list[int], own: bool) -> None:
        self.shown = by_rank(0)
        self.clues: dict[Rank, Clue] = {}
        self.turns = 0
        self.settled = False  # Until it is, the hand may hold a set that is about to go down.
        self.careless, self.attentive = Guess(unseen), Guess(unseen)
        self._guesses = () if own else (self.careless, self.attentive)
        self._unseen = unseen
        self.draw(cards)

    @property
    def attention(self) -> float:
        """The chance that the owner is attentive, by Bayes' rule from an even start."""
        return 1 / (1 + exp(min(self.careless.fit - self.attentive.fit, 50)))

    def hidden(self) -> list[list[float]]:
        """The two guesses, each counting for as much as it is believed."""
        attention = self.attention
        return [
            [plain + attention * (wary - plain) for plain, wary in zip(one, other, strict=True)]
            for one, other in zip(self.careless.cards, self.attentive.cards, strict=True)
        ]

    def draw(self, cards: int, but_not: Rank | None = None) -> None:
        weights = by_rank(1)
        if but_not:
            weights[but_not] = 0
        for guess in self._guesses:
            guess.cards += [[*weights] for _ in range(cards)]
        self.settled = False

    def reveal(self, rank: Rank, count: int) -> None:
        """The hand turns out to hold at least this many of a rank."""
        while self.shown[rank] < count:
            for guess in self._guesses:
                guess.unhide(rank)
            self._count_shown(rank)

    def reveal_newest(self, rank: Rank) -> None:
        for guess in self._guesses:
            guess.cards.pop()
        self._count_shown(rank)

    def lose(self, rank: Rank, count: int) -> None:
        self.reveal(rank, count)
        self.shown[rank] -= count

    def note(self, rank: Rank, how: ClueKind) -> None:
        self.clues[rank] = Clue(how, self.turns)
        self.settled = False

    def rule_out(self, rank: int) -> None:
        for guess in self._guesses:
            guess.limit(rank, 0)

    def settle(self, set_size: int) -> None:
        """Every set is down, so no hidden card completes one."""
        self.settled = True
        for rank in self.clues:
            if self.shown[rank] == set_size - 1:
                self.rule_out(rank)

    def judge(self, asked: Rank, on_offer: set[Rank]) -> None:
        """Learn from an ask. `on_offer` has the ranks that other hands have shown."""
        if asked in on_offer:
            # An attentive player was bound to ask this. A careless one had other ranks to pick
            # from, though fewer than its cards, as some are alike and some on offer too.
            ranks = len(self.careless.cards) + len(self.shown) - self.shown.count(0)
            self.careless.expected(min(1, 2 / ranks))
            return
        for rank in sorted(on_offer):
            self.attentive.limit(rank, SLIP)
            if self.shown[rank]:
                self.attentive.expected(SLIP)

    def _count_shown(self, rank: Rank) -> None:
        self.shown[rank] += 1
        self._unseen[rank] -= 1
