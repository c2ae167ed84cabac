"""Tunes the expert's weights and writes cardtui/games/gofish/weights.py.

    python -m tests.tools.tune [DEALS]

A learner that is the expert, but picks its asks with a little chance, plays each deal twice.
The weights then move toward the asks of the game that went better (a policy gradient).
The run is seeded, so the same DEALS gives the same file.
"""

import sys
from math import exp, sqrt
from pathlib import Path
from random import Random

from cardtui import play
from cardtui.games.gofish.bots import weights as weights_module
from cardtui.games.gofish.bots.expert import ExpertBot, Features
from tests.games.gofish.bots.styles import Hoarder, RoundRobin, Stubborn

DEALS = 3000
BATCH = 100
STEP = 0.02  # of a weight's starting size, a batch
FIRST_SEED = 10**9  # far from the benchmark's seeds
POOL = ("random", "memory", "random", Hoarder, "forgetful", "memory", RoundRobin, Stubborn)

# For each set of weights: its game, the sizes of table, and round numbers to start from.
# A term that starts at zero is left out.
STARTS = {
    "pairs": ("pairs", (2, 2, 3), Features(chance=21, lucky=10, tells=-1)),
    "books": (
        "books",
        (2,),
        Features(
            chance=-6,
            hopeless=-5,
            lucky=-90,
            lucky_late=-100,
            one_secret=-10,
            one_early_chance=-30,
            two=1.5,
            three=1.5,
            three_chance=18,
            many_secret=3,
            three_secret=-5,
            small_sure=2.5,
            small_sure_early=-8,
            part_chance_by_style=-7,
            tells_by_style=-8,
            small_sure_by_style=-5,
        ),
    ),
    "crowded books": (
        "books",
        (3, 4, 6),
        Features(
            chance=10, hopeless=-4, tells=-3, one_secret=-1, two=2.5, three=5, three_chance=15
        ),
    ),
}


class Learner(ExpertBot):
    """Adds up, in `slope`, how each weight would make the asks that it made more likely."""

    def __init__(self, weights, luck):
        super().__init__()
        self.weights = dict.fromkeys(STARTS, Features(*weights))
        self.slope = [0.0] * len(weights)
        self.luck = luck

    def choose(self, view, rng):
        options = self.options(view)
        best = max(options, key=lambda option: option.worth)
        if best.terms is None:
            return best.ask
        options = [option for option in options if option.terms]
        odds = [exp(option.worth - best.worth) for option in options]
        (picked,) = self.luck.choices(options, odds)
        for option, share in zip(options, odds, strict=True):
            surprise = (option is picked) - share / sum(odds)
            self.slope = [s + surprise * t for s, t in zip(self.slope, option.terms, strict=True)]
        return picked.ask


def try_once(game, seats, weights, deal, luck):
    """The learner's lead over the average of the others, and its slope."""
    learner, seat = Learner(weights, luck), deal // len(POOL) % seats
    bots = [POOL[(deal + other) % len(POOL)] for other in range(seats)]
    bots[seat] = lambda: learner
    scores = play(game, bots, seed=FIRST_SEED + deal).result.scores
    return scores[seat] - (sum(scores) - scores[seat]) / (seats - 1), learner.slope


def tune(game, tables, start, deals):
    weights, luck = list(start), Random(0)
    typical = [0.0] * len(weights)  # each weight's squared gradients so far
    for batch in range(deals // BATCH):
        gradient = [0.0] * len(weights)
        for deal in range(batch * BATCH, (batch + 1) * BATCH):
            seats = tables[deal % len(tables)]
            lead, slope = try_once(game, seats, weights, deal, luck)
            other_lead, other_slope = try_once(game, seats, weights, deal, luck)
            for term in range(len(weights)):
                gradient[term] += (lead - other_lead) * (slope[term] - other_slope[term])
        for term, push in enumerate(gradient):
            typical[term] += push**2
            if push:
                weights[term] += STEP * abs(start[term]) * push / sqrt(typical[term] / (batch + 1))
    return Features(*weights)


def source(tuned):
    lines = [f'"""{weights_module.__doc__}"""', "", "WEIGHTS: dict[str, dict[str, float]] = {"]
    for kind, weights in tuned.items():
        named = [f'        "{name}": {w:.1f},' for name, w in weights._asdict().items() if w]
        lines += [f'    "{kind}": {{', *named, "    },"]
    return "\n".join([*lines, "}", ""])


def main(deals=DEALS):
    tuned = {}
    for kind, (game, tables, start) in STARTS.items():
        print(f"Tuning {kind} on {deals:,} deals", flush=True)
        tuned[kind] = tune(game, tables, start, deals)
    Path(weights_module.__file__).write_text(source(tuned))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
