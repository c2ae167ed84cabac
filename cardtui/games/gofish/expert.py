"""The expert: it weighs every legal ask, and makes the one that is worth most."""

from random import Random
from typing import NamedTuple

from cardtui.core.cards import Rank
from cardtui.games.gofish.knowledge import Facts, Knowledge
from cardtui.games.gofish.model import Ask, Event, View


class Option(NamedTuple):
    ask: Ask
    worth: float
    chance: float
    sure: bool


def hit_chance(facts: Facts, seat: int, rank: Rank) -> float:
    if facts.at_least(seat, rank):
        return 1.0
    if not facts.at_most(seat, rank):
        return 0.0
    miss = 1.0
    for card in facts.others[seat].hidden:
        if rank in card:
            miss *= 1 - facts.loose[rank] / sum([facts.loose[other] for other in card])
    return min(1 - miss, 0.99)


class ExpertBot:
    def __init__(self) -> None:
        self.knowledge = Knowledge()

    def observe(self, event: Event) -> None:
        self.knowledge.observe(event)

    def choose(self, view: View, rng: Random) -> Ask:
        return max(self.options(view), key=lambda option: option.worth).ask

    def options(self, view: View) -> list[Option]:
        facts = Facts(self.knowledge, view)
        options = []
        for ask in view.legal:
            chance = hit_chance(facts, ask.target, ask.rank)
            sure = chance == 1
            worth = chance + 9 * sure + (facts.held[ask.rank] - 1) * (chance > 0)
            options.append(Option(ask, worth, chance, sure))
        return options
