"""The expert: it describes each legal ask by a few terms, and makes the one that is worth most."""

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

FULL_POND = 40  # about where the pond starts
AT_ONCE = 1000.0  # the worth of a sure hit: more than the terms can add up to
CHANCE_ALONE = 20.0  # the weight of the chance, where nothing else counts


class Features(NamedTuple):
    """What there is to say about one ask. The same names, in weights.py, say what each is worth."""

    chance: float = 0  # of a hit
    hopeless: float = 0  # a sure miss
    lucky: float = 0  # the chance of a miss, and then of drawing the very rank
    lucky_late: float = 0  # the same, counting for more as the pond runs out
    tells: float = 0  # the chance of giving a secret rank away for nothing
    one_secret: float = 0  # a single card that nobody knows of
    one_early_chance: float = 0  # a hit on a single card, with time left to lose both
    two: float = 0  # cards of the rank in hand
    three: float = 0
    three_chance: float = 0  # a hit would make a book
    many_secret: float = 0  # two or three cards that nobody knows of
    three_secret: float = 0
    small_sure: float = 0  # a sure hit that would bring only half a book
    small_sure_early: float = 0
    # Again, by how the seat asked plays: times 1 if it is surely attentive, -1 if surely careless.
    part_chance_by_style: float = 0  # a hit on one or two cards, which may leave them exposed
    tells_by_style: float = 0
    small_sure_by_style: float = 0


class Option(NamedTuple):
    ask: Ask
    worth: float
    chance: float
    held: int
    terms: Features | None = None  # None if a plain rule settled the worth

    @property
    def sure(self) -> bool:
        return self.chance == 1


def kind_of_game(view: View) -> str:
    """Which weights apply. Secrets are worth less when several seats are after the same cards."""
    if view.rules.set_size == 2:
        return "pairs"
    return "books" if len(view.counts) == 2 else "crowded books"


class ExpertBot:
    weights: Mapping[str, Features] = {kind: Features(**named) for kind, named in WEIGHTS.items()}

    def __init__(self) -> None:
        self.knowledge = Knowledge()

    def observe(self, event: Event) -> None:
        self.knowledge.observe(event)

    def choose(self, view: View, rng: Random) -> Ask:
        if len(view.legal) == 1:
            return view.legal[0]
        options = self.options(view)
        most = max([option.worth for option in options])
        # Always breaking a tie the same way would tell the others something about the hand.
        return rng.choice([option.ask for option in options if option.worth == most])

    def options(self, view: View) -> list[Option]:
        """Every legal ask, weighed, the likeliest hit first."""
        odds = Odds(self.knowledge, view)
        weights = self.weights[kind_of_game(view)]
        asks = [(odds.chance(ask.target, ask.rank), ask) for ask in view.legal]
        # The terms pick the rank. Whom to ask for it is plain: the seat likeliest to have it.
        asks.sort(key=itemgetter(0), reverse=True)
        firsts: dict[Rank, Option] = {}
        options = []
        for chance, ask in asks:
            if first := firsts.get(ask.rank):
                worth = CHANCE_ALONE * (chance - first.chance) + first.worth
                if first.sure and chance < 1:
                    worth -= AT_ONCE
                options.append(Option(ask, worth, chance, first.held))
            else:
                firsts[ask.rank] = self._weigh(ask, chance, view, odds, weights)
                options.append(firsts[ask.rank])
        return options

    def _weigh(self, ask: Ask, chance: float, view: View, odds: Odds, weights: Features) -> Option:
        held = odds.held[ask.rank]
        if chance == 1:
            together = held + odds.at_least(ask.target, ask.rank)
            # Half a book can wait, with one opponent: taking it shows where two cards lie.
            if together > 2 or kind_of_game(view) != "books" or not view.pond:
                return Option(ask, AT_ONCE + together, chance, held)
        if not view.pond:  # Nothing is left to draw, so only a hit moves the game on.
            return Option(ask, CHANCE_ALONE * chance, chance, held)
        terms = self._describe(ask, chance, view, odds)
        return Option(ask, stable_sum(map(mul, terms, weights)), chance, held, terms)

    def _describe(self, ask: Ask, chance: float, view: View, odds: Odds) -> Features:
        early, late = view.pond / FULL_POND, 2 / (view.pond + 1)
        style = 2 * odds.others[ask.target].attention - 1
        if chance == 1:
            return Features(small_sure=1, small_sure_early=early, small_sure_by_style=style)
        held = odds.held[ask.rank]
        secret = not self.knowledge.hands[view.seat].shown[ask.rank]
        lucky = (1 - chance) * min(1, odds.loose[ask.rank] / view.pond)
        tells = 1 - chance if secret else 0
        return Features(
            chance=chance,
            hopeless=chance == 0,
            lucky=lucky,
            lucky_late=lucky * late,
            tells=tells,
            one_secret=held == 1 and secret,
            one_early_chance=early * chance if held == 1 else 0,
            two=held == 2,
            three=held == 3,
            three_chance=chance if held == 3 else 0,
            many_secret=held > 1 and secret,
            three_secret=held == 3 and secret,
            part_chance_by_style=chance * style if held < 3 else 0,
            tells_by_style=tells * style,
        )
