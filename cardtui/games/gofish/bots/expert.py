"""The expert bot, which describes each legal ask by numeric features and makes the best ask.

An ask's value is the sum of its features, each multiplied by a weight from weights.py.
"""

from collections.abc import Mapping
from operator import itemgetter, mul
from random import Random
from typing import NamedTuple

from cardtui.core.cards import Rank
from cardtui.games.gofish.bots.knowledge import Knowledge
from cardtui.games.gofish.bots.odds import Odds
from cardtui.games.gofish.bots.stable_sum import stable_sum
from cardtui.games.gofish.bots.weights import WEIGHTS
from cardtui.games.gofish.model import Ask, Event, View

# Roughly the number of cards in the pond at the start of a game.
FULL_POND_SIZE = 40
# The expert's value for an ask that is sure to hit. It is high enough to beat any ask that is
# valued by its weighted features.
SURE_HIT_VALUE = 1000.0
# The expert bot multiplies an ask's chance of a hit by this weight when only that chance matters:
# once the pond is empty, and when comparing asks of different players for the same rank.
CHANCE_ONLY_WEIGHT = 20.0


class Features(NamedTuple):
    """The numbers that describe one ask. A `Features` tuple also holds the weight of each feature.

    A rank is "secret" if no other player knows that the asker holds the rank.
    """

    # The chance that the ask is a hit.
    hit_chance: float = 0
    # 1 if the ask is certain to miss, and otherwise 0.
    sure_miss: float = 0
    # The chance of a lucky draw: the ask misses, and the asker then draws the rank asked for.
    lucky_draw: float = 0
    # The chance that the ask misses and the asker then draws the rank asked for, multiplied by a
    # factor that grows as the pond runs out.
    lucky_draw_late: float = 0
    # The chance that the ask misses, if opponents do not yet know that the asker holds the rank,
    # and otherwise 0. Such a miss gives the secret away for no gain.
    reveals_rank: float = 0
    # 1 if the asker holds just one card of the rank and no opponent knows it, and otherwise 0.
    secret_single: float = 0
    # If the asker holds just one card of the rank, this is the chance of a hit multiplied by the
    # fraction of the pond that is left. Otherwise it is 0. The pond matters because, early in the
    # game, an opponent still has time to win the asker's two cards after the hit.
    early_hit_on_single: float = 0
    # 1 if the asker holds exactly two cards of the rank, and otherwise 0.
    holds_two: float = 0
    # 1 if the asker holds exactly three cards of the rank, and otherwise 0.
    holds_three: float = 0
    # The chance of a hit if the asker needs just one more card for a book, and otherwise 0.
    completes_book: float = 0
    # 1 if the asker holds two or three cards of the rank and no opponent knows that the asker has
    # the rank, and otherwise 0.
    secret_two_or_three: float = 0
    # 1 if the asker holds three cards of the rank and no opponent knows that the asker has the
    # rank, and otherwise 0.
    secret_three: float = 0
    # 1 if the ask is sure to hit but may leave the asker with only two cards of the rank (half a
    # book), and otherwise 0.
    half_book_hit: float = 0
    # If the ask is sure to hit but may leave the asker with only two cards of the rank, this is the
    # fraction of the pond that is left, which is high early in the game. Otherwise it is 0.
    half_book_hit_early: float = 0

    # Each feature whose name ends in "by_attention" is scaled by how attentive the opponent being
    # asked seems: from 1 (certainly takes sure hits) down to -1 (certainly careless).

    # The chance of a hit if the asker holds only one or two cards of the rank. Such a hit may leave
    # the book unfinished, and an attentive opponent may then win the cards back.
    partial_hit_by_attention: float = 0
    reveals_rank_by_attention: float = 0
    half_book_hit_by_attention: float = 0


class Option(NamedTuple):
    """One legal ask, with the expert's assessment of the ask."""

    ask: Ask
    value: float  # How good the expert thinks the ask is. The expert makes the highest-valued ask.
    chance: float  # The chance that the ask is a hit.
    held: int  # How many cards of the asked rank the asker holds.
    # The numbers that were weighted to give the ask's value, or None if the ask was valued in a
    # simpler way, as most sure hits are.
    features: Features | None = None

    @property
    def is_sure_hit(self) -> bool:
        return self.chance == 1


def weights_key(view: View) -> str:
    """Return the key in `WEIGHTS` of the expert bot's feature weights for this game.

    The books variant has separate weights for three or more seats, because keeping a rank secret is
    worth less when several players are after the same cards.
    """
    if view.rules.set_size == 2:
        return "pairs"
    return "books" if len(view.counts) == 2 else "crowded books"


class ExpertBot:
    """The strongest level: counts cards, judges how the others play, and values every ask."""

    weights: Mapping[str, Features] = {key: Features(**named) for key, named in WEIGHTS.items()}

    def __init__(self) -> None:
        self.knowledge = Knowledge()

    def observe(self, event: Event) -> None:
        self.knowledge.observe(event)

    def choose(self, view: View, rng: Random) -> Ask:
        """Return the legal ask with the highest value."""
        if len(view.legal) == 1:
            return view.legal[0]

        options = self.options(view)
        best_value = max([option.value for option in options])
        # Ties are broken at random, because a fixed rule would tell opponents about the bot's hand.
        return rng.choice([option.ask for option in options if option.value == best_value])

    def options(self, view: View) -> list[Option]:
        """Return every legal ask with its value, ordered from the likeliest hit to the least.

        The weighted features decide only which rank to ask for. Among the asks for one rank, the
        seat that is likeliest to hold the rank always has the highest value.
        """
        odds = Odds(self.knowledge, view)
        weights = self.weights[weights_key(view)]
        chances_and_asks = [(odds.chance(ask.target, ask.rank), ask) for ask in view.legal]
        chances_and_asks.sort(key=itemgetter(0), reverse=True)

        likeliest_by_rank: dict[Rank, Option] = {}
        options = []
        for chance, ask in chances_and_asks:
            likeliest = likeliest_by_rank.get(ask.rank)
            if likeliest is None:
                option = self._evaluate(ask, chance, view, odds, weights)
                likeliest_by_rank[ask.rank] = option
            else:
                value = CHANCE_ONLY_WEIGHT * (chance - likeliest.chance) + likeliest.value
                if likeliest.is_sure_hit and chance < 1:
                    value -= SURE_HIT_VALUE
                option = Option(ask, value, chance, likeliest.held)
            options.append(option)
        return options

    def _evaluate(
        self, ask: Ask, chance: float, view: View, odds: Odds, weights: Features
    ) -> Option:
        """Return an ask with its value, given the ask's chance of a hit."""
        held = odds.held[ask.rank]
        if chance == 1:
            held_after_hit = held + odds.at_least(ask.target, ask.rank)
            # In two-player books, a sure hit that leaves the asker with only two cards of the rank
            # may be worth postponing, because taking it tells the opponent where both cards are.
            may_postpone = held_after_hit <= 2 and weights_key(view) == "books" and view.pond > 0
            if not may_postpone:
                return Option(ask, SURE_HIT_VALUE + held_after_hit, chance, held)

        if not view.pond:
            # With the pond empty, a miss draws no card, so only the chance of a hit matters.
            return Option(ask, CHANCE_ONLY_WEIGHT * chance, chance, held)

        features = self._features_of(ask, chance, view, odds)
        value = stable_sum(map(mul, features, weights))
        return Option(ask, value, chance, held, features)

    def _features_of(self, ask: Ask, chance: float, view: View, odds: Odds) -> Features:
        """Return the features of an ask that is made while the pond still has cards."""
        earliness = view.pond / FULL_POND_SIZE
        lateness = 2 / (view.pond + 1)
        # How attentive the opponent seems: from -1 (certainly overlooks sure hits) to 1 (certainly
        # takes them).
        attention = 2 * odds.other_hands[ask.target].attention - 1

        if chance == 1:
            return Features(
                half_book_hit=1, half_book_hit_early=earliness, half_book_hit_by_attention=attention
            )

        held = odds.held[ask.rank]
        is_secret = not self.knowledge.hands[view.seat].shown[ask.rank]
        lucky_draw = (1 - chance) * min(1, odds.unplaced[ask.rank] / view.pond)
        reveals_rank = 1 - chance if is_secret else 0
        return Features(
            hit_chance=chance,
            sure_miss=chance == 0,
            lucky_draw=lucky_draw,
            lucky_draw_late=lucky_draw * lateness,
            reveals_rank=reveals_rank,
            secret_single=held == 1 and is_secret,
            early_hit_on_single=earliness * chance if held == 1 else 0,
            holds_two=held == 2,
            holds_three=held == 3,
            completes_book=chance if held == 3 else 0,
            secret_two_or_three=held > 1 and is_secret,
            secret_three=held == 3 and is_secret,
            partial_hit_by_attention=chance * attention if held < 3 else 0,
            reveals_rank_by_attention=reveals_rank * attention,
        )
