"""Tunes the expert's weights, and rewrites cardtui/games/gofish/bots/weights.py.

    python -m tests.tools.tune [DEALS]

A learner, which is the expert with some randomness in its choices, plays each deal twice. The
weights then move towards the asks made in the better of the two games (a policy gradient).
The run is seeded, so the same DEALS always gives the same file.
"""

import sys
from math import exp, sqrt
from pathlib import Path
from random import Random

from cardtui import play
from cardtui.games.gofish.bots import weights as weights_module
from cardtui.games.gofish.bots.expert import ExpertBot, Features
from tests.games.gofish.bots.styles import Hoarder, RoundRobin, Stubborn

DEFAULT_DEALS = 3000
DEALS_PER_BATCH = 100
# How far a weight typically moves after each batch, as a fraction of the weight's starting size.
STEP_SIZE = 0.02
# Tuning uses seeds far above the benchmark's seeds, so that the benchmark plays unseen deals.
FIRST_SEED = 10**9
OPPONENTS = ("random", "memory", "random", Hoarder, "forgetful", "memory", RoundRobin, Stubborn)

# For each set of weights: the variant to play, the numbers of seats, and the starting weights.
# A feature whose weight starts at zero is not tuned.
STARTS = {
    "pairs": ("pairs", (2, 2, 3), Features(hit_chance=21, lucky_draw=10, reveals_rank=-1)),
    "books": (
        "books",
        (2,),
        Features(
            hit_chance=-6,
            sure_miss=-5,
            lucky_draw=-90,
            lucky_draw_late=-100,
            secret_single=-10,
            early_hit_on_single=-30,
            holds_two=1.5,
            holds_three=1.5,
            completes_book=18,
            secret_two_or_three=3,
            secret_three=-5,
            half_book_hit=2.5,
            half_book_hit_early=-8,
            partial_hit_by_attention=-7,
            reveals_rank_by_attention=-8,
            half_book_hit_by_attention=-5,
        ),
    ),
    "crowded books": (
        "books",
        (3, 4, 6),
        Features(
            hit_chance=10,
            sure_miss=-4,
            reveals_rank=-3,
            secret_single=-1,
            holds_two=2.5,
            holds_three=5,
            completes_book=15,
        ),
    ),
}


class Learner(ExpertBot):
    """An expert that picks each ask at random, favouring the asks with higher values.

    `gradient` adds up, for each weight, how raising the weight would raise the log-probability of
    the asks that the learner picked.
    """

    def __init__(self, weights, rng):
        super().__init__()
        self.weights = dict.fromkeys(STARTS, Features(*weights))
        self.gradient = [0.0] * len(weights)
        self.learning_rng = rng

    def choose(self, view, rng):
        options = self.options(view)
        best = max(options, key=lambda option: option.value)
        if best.features is None:
            return best.ask

        options = [option for option in options if option.features]
        relative_chances = [exp(option.value - best.value) for option in options]
        (picked,) = self.learning_rng.choices(options, relative_chances)

        for option, relative_chance in zip(options, relative_chances, strict=True):
            outcome = 1 if option is picked else 0
            surprise = outcome - relative_chance / sum(relative_chances)
            for index, feature in enumerate(option.features):
                self.gradient[index] += surprise * feature
        return picked.ask


def play_deal(variant_name, seat_count, weights, deal_number, rng):
    """Play one game, and return the learner's lead over the average opponent, and its gradient."""
    learner = Learner(weights, rng)
    learner_seat = deal_number // len(OPPONENTS) % seat_count
    bots = [OPPONENTS[(deal_number + seat) % len(OPPONENTS)] for seat in range(seat_count)]
    bots[learner_seat] = lambda: learner

    scores = play(variant_name, bots, seed=FIRST_SEED + deal_number).result.scores
    average_opponent_score = (sum(scores) - scores[learner_seat]) / (seat_count - 1)
    return scores[learner_seat] - average_opponent_score, learner.gradient


def batch_gradient(variant_name, seat_counts, weights, batch, rng):
    """Play each deal of a batch twice, and return the direction in which to move each weight."""
    total = [0.0] * len(weights)
    for deal_number in range(batch * DEALS_PER_BATCH, (batch + 1) * DEALS_PER_BATCH):
        seat_count = seat_counts[deal_number % len(seat_counts)]
        lead, gradient = play_deal(variant_name, seat_count, weights, deal_number, rng)
        other_lead, other_gradient = play_deal(variant_name, seat_count, weights, deal_number, rng)
        for index in range(len(weights)):
            total[index] += (lead - other_lead) * (gradient[index] - other_gradient[index])
    return total


def tune(variant_name, seat_counts, start_weights, deal_count):
    """Return the weights that result from playing `deal_count` deals, starting from the given set.

    Each step is divided by the root mean square of that weight's gradients so far.
    """
    weights = list(start_weights)
    rng = Random(0)
    sums_of_squares = [0.0] * len(weights)

    for batch in range(deal_count // DEALS_PER_BATCH):
        gradient = batch_gradient(variant_name, seat_counts, weights, batch, rng)
        for index, slope in enumerate(gradient):
            sums_of_squares[index] += slope**2
            if slope:
                typical_slope = sqrt(sums_of_squares[index] / (batch + 1))
                weights[index] += STEP_SIZE * abs(start_weights[index]) * slope / typical_slope
    return Features(*weights)


def format_weights_module(weights_by_key):
    """Return the source code of weights.py."""
    lines = [f'"""{weights_module.__doc__}"""', "", "WEIGHTS: dict[str, dict[str, float]] = {"]
    for key, weights in weights_by_key.items():
        lines.append(f'    "{key}": {{')
        for name, weight in weights._asdict().items():
            if weight:
                lines.append(f'        "{name}": {weight:.1f},')
        lines.append("    },")
    lines.append("}")
    return "\n".join(lines) + "\n"


def main(deal_count=DEFAULT_DEALS):
    weights_by_key = {}
    for key, (variant_name, seat_counts, start_weights) in STARTS.items():
        print(f"Tuning {key} on {deal_count:,} deals", flush=True)
        weights_by_key[key] = tune(variant_name, seat_counts, start_weights, deal_count)
    Path(weights_module.__file__).write_text(format_weights_module(weights_by_key))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
