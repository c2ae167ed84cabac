"""What public events reveal about one player's hand, and about how carefully that player plays.

A list described as "by rank" is indexed by the rank's value, so its items 0 and 1 are always zero.
"""

from math import exp, log
from operator import mul
from typing import Literal, NamedTuple

from cardtui.core.cards import Rank
from cardtui.games.gofish.bots.stable_sum import stable_sum

# The assumed chance that even an attentive player fails to take a sure hit.
OVERSIGHT_CHANCE = 0.1
# An event's chance is raised to at least this value, because zero has no logarithm.
MIN_EVENT_CHANCE = 1e-9
# A difference of log-likelihoods is capped at this value, so that `exp` cannot overflow.
MAX_LOG_RATIO = 50

# How a player revealed a rank: by asking for it, being given it, or drawing it from the pond.
ClueKind = Literal["asked", "took", "fished"]


def by_rank(value: int) -> list[int]:
    """Return a list that can be indexed by rank, and holds `value` for every rank."""
    return [0] * Rank.TWO + [value] * len(Rank)


class Clue(NamedTuple):
    """The latest evidence that a player holds a certain rank."""

    kind: ClueKind
    turn: int  # How many turns the player had begun when they revealed the rank.


class HiddenCardModel:
    """An estimate of a hand's hidden cards, under one assumption about how the hand's owner plays.

    Each item of `cards` stands for one hidden card, and is a list of weights by rank: 1 if the card
    may well be that rank, less if that is doubtful, and 0 if that is impossible. The cards are kept
    oldest first, because a "Go Fish" rules a rank out for the cards held then, but not for cards
    drawn later.
    """

    def __init__(self, unseen_counts: list[int]) -> None:
        self.cards: list[list[float]] = []
        # The logarithm of the chance that this model gave to all the events so far. A higher value
        # means that the model explains the player's behaviour better.
        self.log_likelihood = 0.0
        # By rank, how many cards have never been revealed to the table. The models of all the hands
        # share this one list, which is updated whenever any hand reveals a card.
        self._unseen_counts = unseen_counts

    def cap_weight(self, rank: int, max_weight: float) -> None:
        """Cap the weight (relative likelihood) of each hidden card being `rank` at `max_weight`.

        A cap of zero rules the rank out.
        """
        for card in self.cards:
            if card[rank] > max_weight:
                chance_removed = self._chance_of_rank(card, rank) * (1 - max_weight / card[rank])
                self.score_event(1 - chance_removed)
                card[rank] = max_weight

    def remove_card(self, rank: Rank) -> None:
        """Remove one hidden card that has turned out to be `rank`, without knowing which card.

        Removing an item from `cards` shifts the later items down by one. So the new weights at each
        index are a blend: the old weights at that index if the removed card was later in the list,
        and otherwise the next card's weights, each in proportion to its chance.
        """
        cards = self.cards
        chances = [self._chance_of_rank(card, rank) if card[rank] else 0 for card in cards]
        self.score_event(stable_sum(chances))

        for index in range(len(cards) - 1):
            here_or_before = stable_sum(chances[: index + 1])
            if here_or_before:
                after = stable_sum(chances[index + 1 :])
                stay_chance = after / (here_or_before + after)
                shift_chance = here_or_before / (here_or_before + after)
                cards[index] = [
                    stay_chance * weight + shift_chance * next_weight
                    for weight, next_weight in zip(cards[index], cards[index + 1], strict=True)
                ]
        cards.pop()

    def score_event(self, chance: float) -> None:
        """Add an observed event to `log_likelihood`. `chance` is how likely the model found it."""
        self.log_likelihood += log(max(chance, MIN_EVENT_CHANCE))

    def _chance_of_rank(self, card: list[float], rank: int) -> float:
        """Return the chance that one hidden card is of a given rank."""
        unseen_counts = self._unseen_counts
        return card[rank] * unseen_counts[rank] / stable_sum(map(mul, card, unseen_counts))


class HandBelief:
    """What every player can know of one hand: the cards shown, and two models of the hidden cards.

    The `careless` model infers nothing from which asks the hand's owner chooses, so any rank that
    it rules out is certainly absent. The `attentive` model assumes that the owner takes sure hits.
    """

    def __init__(self, card_count: int, unseen_counts: list[int], is_own_hand: bool) -> None:
        """Start from a newly dealt hand. The hidden cards of a bot's own hand are not modelled."""
        self.shown = by_rank(0)  # By rank, how many cards the hand is publicly known to hold.
        self.clues: dict[Rank, Clue] = {}
        self.turn_count = 0
        # False while the hand may hold a complete set that has not yet been laid down.
        self.is_settled = False
        self.careless = HiddenCardModel(unseen_counts)
        self.attentive = HiddenCardModel(unseen_counts)
        self._models = () if is_own_hand else (self.careless, self.attentive)
        self._unseen_counts = unseen_counts
        self.draw(card_count)

    @property
    def attention(self) -> float:
        """The chance that the hand's owner is attentive, meaning that they take sure hits.

        It comes from Bayes' rule, starting from even odds of attentive and careless.
        """
        log_ratio = self.careless.log_likelihood - self.attentive.log_likelihood
        return 1 / (1 + exp(min(log_ratio, MAX_LOG_RATIO)))

    def blended_hidden_cards(self) -> list[list[float]]:
        """Return each hidden card's weights by rank, averaged over the two models of the hand.

        The likelier the hand's owner is to be attentive, the more the attentive model counts.
        """
        attention = self.attention
        card_pairs = zip(self.careless.cards, self.attentive.cards, strict=True)
        return [
            [
                careless + attention * (attentive - careless)
                for careless, attentive in zip(careless_card, attentive_card, strict=True)
            ]
            for careless_card, attentive_card in card_pairs
        ]

    def draw(self, count: int, excluded_rank: Rank | None = None) -> None:
        """Add hidden cards to the hand, each of which may be any rank except `excluded_rank`."""
        weights = by_rank(1)
        if excluded_rank:
            weights[excluded_rank] = 0
        for model in self._models:
            model.cards += [[*weights] for _ in range(count)]
        self.is_settled = False

    def reveal(self, rank: Rank, count: int) -> None:
        """Record that the hand holds at least `count` cards of a rank."""
        while self.shown[rank] < count:
            for model in self._models:
                model.remove_card(rank)
            self._add_shown_card(rank)

    def reveal_newest(self, rank: Rank) -> None:
        """Record the rank of the card that the hand drew last."""
        for model in self._models:
            model.cards.pop()
        self._add_shown_card(rank)

    def remove_cards(self, rank: Rank, count: int) -> None:
        """Record that the hand has given away or laid down `count` cards of a rank."""
        self.reveal(rank, count)
        self.shown[rank] -= count

    def add_clue(self, rank: Rank, kind: ClueKind) -> None:
        """Record how the hand has just revealed a rank, so that the coach can explain a hint."""
        self.clues[rank] = Clue(kind, self.turn_count)
        self.is_settled = False

    def rule_out(self, rank: int) -> None:
        """Record that none of the hand's hidden cards is of this rank."""
        for model in self._models:
            model.cap_weight(rank, 0)

    def settle(self, set_size: int) -> None:
        """Record that this player has laid down every complete set that they held.

        If the player is known to be one card short of a set, then none of their unseen cards is of
        that rank, or they would have laid that set down too.
        """
        self.is_settled = True
        for rank in self.clues:
            if self.shown[rank] == set_size - 1:
                self.rule_out(rank)

    def learn_from_ask(self, asked_rank: Rank, ranks_shown_by_others: set[Rank]) -> None:
        """Update the estimates of the hand's hidden cards with the rank that its owner asked for.

        One estimate assumes that the owner is attentive and takes sure hits. The other assumes that
        the owner is careless.
        """
        if asked_rank in ranks_shown_by_others:
            # The player asked for a rank that an opponent is known to hold. An attentive player
            # does so whenever possible, but a careless player only by luck, so the ask is evidence
            # against carelessness. The chance of that luck is put at 2 / choices, not 1 / choices,
            # because several of the player's cards may lead to such an ask.
            shown_rank_count = len(self.shown) - self.shown.count(0)
            choices = len(self.careless.cards) + shown_rank_count
            self.careless.score_event(min(1, 2 / choices))
            return

        # The player asked for none of the ranks that opponents are known to hold. An attentive
        # player would take such a sure hit, and so probably holds none of those ranks.
        for rank in sorted(ranks_shown_by_others):
            self.attentive.cap_weight(rank, OVERSIGHT_CHANCE)
            if self.shown[rank]:
                self.attentive.score_event(OVERSIGHT_CHANCE)

    def _add_shown_card(self, rank: Rank) -> None:
        self.shown[rank] += 1
        self._unseen_counts[rank] -= 1
