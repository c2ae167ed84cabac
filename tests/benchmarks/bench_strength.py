"""How strong each level is, and how long it thinks.

    python -m tests.benchmarks.bench_strength [GAMES [JOBS]]

GAMES is for each cell of the main table. The wider checks play a twentieth as many, or 200.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean, stdev
from time import process_time

from cardtui import play
from cardtui.games.gofish.bots.levels import LEVELS
from tests.games.gofish.bots.styles import Bluffer, Copycat, Counting, Hoarder

GAMES = 1000
PRESETS = ("pairs", "books", "junior")
LADDER = (
    ("expert", "random"),
    ("expert", "memory"),
    ("memory", "forgetful"),
    ("forgetful", "random"),
    ("memory", "random"),
    ("random", "gentle"),
)
# Tuning met the hoarder, and none of the other three styles.
WIDER = (
    ("expert", Hoarder),
    ("expert", Counting),
    ("expert", Copycat),
    ("expert", Bluffer),
    ("expert", *["memory"] * 2),
    ("expert", *["memory"] * 5),
)


def play_deal(game, players, seed):
    """The first player's mean score over one deal, played once from each seat."""
    first, *others = players
    shares = []
    for seat in range(len(players)):
        result = play(game, [*others[:seat], first, *others[seat:]], seed=seed).result
        assert result.reason != "limit", f"{game} stalled on seed {seed}"
        shares.append((seat in result.winners) / len(result.winners))
    return fmean(shares)


def score(pool, game, players, games):
    """Seeds count from 0, far below those of tuning. The samples are deals, as they share luck."""
    seeds = range(max(games // len(players), 2))
    deals = list(pool.map(partial(play_deal, game, players), seeds, chunksize=50))
    return with_interval(deals)


def with_interval(shares):
    return f"{100 * fmean(shares):.1f} ± {196 * stdev(shares) / sqrt(len(shares)):.1f}"


def print_scores(pool, matches, games):
    print(f"\nScore in %, with its 95% interval, over {games:,} games\n")
    print(f"| {'player':9} | {'against':10} | {'pairs':10} | {'books':10} | {'junior':10} |")
    print("|---" * 5 + "|")
    for players in matches:
        name = getattr(players[1], "__name__", players[1]).lower()
        against = name if len(players) == 2 else f"{len(players) - 1} × {name}"
        cells = [score(pool, game, players, games) for game in PRESETS]
        print(f"| {players[0]:9} | {against:10} | {' | '.join(cells)} |", flush=True)


def guess_at_junior(seed):
    winners = play("junior", ["random", "gentle"], seed=seed).result.winners
    return (0 in winners) / len(winners)


def print_first_seat(pool, games):
    shares = list(pool.map(guess_at_junior, range(games), chunksize=50))
    print(f"\nrandom against gentle from the first seat of junior: {with_interval(shares)}")


def timed(bot, costs):
    """The bot, noting in `costs` the CPU time of each move and of the events that led to it."""

    class Timed:
        def __init__(self):
            self.bot, self.events = bot(), []

        def observe(self, event):
            self.events.append(event)

        def choose(self, view, rng):
            began = process_time()
            for event in self.events if hasattr(bot, "observe") else ():
                self.bot.observe(event)
            ask = self.bot.choose(view, rng)
            costs.append(process_time() - began)
            self.events.clear()
            return ask

    return Timed


def print_costs(games):
    print(f"\nCPU a move in ms, mean and longest, over {games:,} games each of pairs and books\n")
    print(f"| {'level':9} | {'2 seats':11} | {'6 seats':11} |\n|---|---|---|")
    for name, level in LEVELS.items():
        cells = []
        for seats in (2, 6):
            costs = []
            for seed in range(2 * games):
                others = ["memory"] * (seats - 1)
                play(PRESETS[seed % 2], [timed(level.bot, costs), *others], seed=seed)
            cells.append(f"{1000 * fmean(costs):.3f}, {1000 * max(costs):.2f}")
        print(f"| {name:9} | {' | '.join(cells)} |", flush=True)


def main(games=GAMES, jobs=1):
    with ProcessPoolExecutor(jobs) as pool:
        print_scores(pool, LADDER, games)
        print_first_seat(pool, games)
        print_scores(pool, WIDER, max(games // 20, 200))
    print_costs(100)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
