"""Benchmarks of how often each level wins, and how much CPU time its moves take in Go Fish.

    python -m tests.benchmarks.bench_strength [GAMES [JOBS]]

GAMES is the number of games for each cell of the main table. The table of other opponents uses a
twentieth as many games, but at least 200.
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
TIMED_GAMES = 100
MIN_GAMES_FOR_OTHER_OPPONENTS = 200
# A 95% confidence interval extends this many standard errors to each side of the mean.
Z_95 = 1.96
VARIANT_NAMES = ("pairs", "books", "junior")
# The pairs of built-in levels that play each other, with the stronger level first.
LEVEL_MATCHES = (
    ("expert", "random"),
    ("expert", "memory"),
    ("memory", "forgetful"),
    ("forgetful", "random"),
    ("memory", "random"),
    ("random", "gentle"),
)
# The expert's matches against other styles of play, and against several opponents at once. Of the
# four styles, only Hoarder was an opponent when the expert's weights were tuned.
OTHER_MATCHES = (
    ("expert", Hoarder),
    ("expert", Counting),
    ("expert", Copycat),
    ("expert", Bluffer),
    ("expert", *["memory"] * 2),
    ("expert", *["memory"] * 5),
)
CRAZY_EIGHTS_MATCHES = (
    ("expert", "random"),
    ("random", "gentle"),
    ("expert", "gentle"),
    ("expert", *["random"] * 3),
)


def share_of_win(result, seat):
    """Return a seat's score in a game: 0 for a loss, or else 1 divided by the number of winners."""
    if seat not in result.winners:
        return 0.0
    return 1 / len(result.winners)


def play_deal(variant, players, seed):
    """Play one deal with the first player in each seat in turn, and return their mean score."""
    player, *opponents = players
    scores = []
    for seat in range(len(players)):
        seating = [*opponents[:seat], player, *opponents[seat:]]
        result = play(variant, seating, seed=seed).result
        assert result.reason != "limit", f"{variant} stalled on seed {seed}"
        scores.append(share_of_win(result, seat))
    return fmean(scores)


def score_match(pool, variant, players, game_count):
    """Play a match, and return the first player's score with its confidence interval, as text.

    The seeds count from 0, far below the seeds that tuned the expert. Each deal is one sample,
    because games with the same deal are not independent.
    """
    deal_count = max(game_count // len(players), 2)
    scores = pool.map(partial(play_deal, variant, players), range(deal_count), chunksize=50)
    return format_mean_with_interval(list(scores))


def format_mean_with_interval(scores):
    """Return the mean score and its 95% confidence interval in per cent, such as "68.0 ± 0.4"."""
    margin = Z_95 * stdev(scores) / sqrt(len(scores))
    return f"{100 * fmean(scores):.1f} ± {100 * margin:.1f}"


def describe_opponents(opponents):
    """Return the name of some identical opponents, with their number if there are several."""
    opponent = opponents[0]
    name = opponent if isinstance(opponent, str) else opponent.__name__.lower()
    if len(opponents) == 1:
        return name
    return f"{len(opponents)} × {name}"


def print_scores(pool, matches, game_count, variants=VARIANT_NAMES):
    """Print a Markdown table of scores, with a row for each match and a column for each variant."""
    print(f"\nScore in %, with its 95% interval, over {game_count:,} games\n")
    headings = [f"{variant:10}" for variant in variants]
    print(f"| {'player':9} | {'against':10} | {' | '.join(headings)} |")
    print("|---" * (2 + len(variants)) + "|")
    for players in matches:
        opponents = describe_opponents(players[1:])
        cells = [score_match(pool, variant, players, game_count) for variant in variants]
        print(f"| {players[0]:9} | {opponents:10} | {' | '.join(cells)} |", flush=True)


def play_junior_from_first_seat(seed):
    """Return the score of `random` against `gentle` in one game of junior, from the first seat."""
    result = play("junior", ["random", "gentle"], seed=seed).result
    return share_of_win(result, seat=0)


def print_first_seat_score(pool, game_count):
    """Print how a child who guesses at random scores in junior, where the child always starts."""
    scores = list(pool.map(play_junior_from_first_seat, range(game_count), chunksize=50))
    score_text = format_mean_with_interval(scores)
    print(f"\nrandom against gentle from the first seat of junior: {score_text}")


def with_move_timing(bot_class, move_times):
    """Return a bot class that plays as `bot_class`, and adds each move's CPU time to a list.

    A move's time includes observing the events since the bot's previous move.
    """

    class TimedBot:
        def __init__(self):
            self.bot = bot_class()
            self.pending_events = []

        def observe(self, event):
            self.pending_events.append(event)

        def choose(self, view, rng):
            start = process_time()
            if hasattr(bot_class, "observe"):
                for event in self.pending_events:
                    self.bot.observe(event)
            ask = self.bot.choose(view, rng)
            move_times.append(process_time() - start)

            self.pending_events.clear()
            return ask

    return TimedBot


def time_moves(bot_class, seat_count, game_count):
    """Return the CPU time of each move that a bot makes in games of pairs and of books."""
    move_times = []
    opponents = ["memory"] * (seat_count - 1)
    for seed in range(2 * game_count):
        variant = "pairs" if seed % 2 == 0 else "books"
        play(variant, [with_move_timing(bot_class, move_times), *opponents], seed=seed)
    return move_times


def print_move_times(game_count):
    """Print a Markdown table of the mean and longest CPU time that each level takes for a move."""
    print(
        f"\nCPU a move in ms, mean and longest, over {game_count:,} games each of pairs and books\n"
    )
    print(f"| {'level':9} | {'2 seats':11} | {'6 seats':11} |")
    print("|---|---|---|")
    for name, level in LEVELS.items():
        cells = []
        for seat_count in (2, 6):
            move_times = time_moves(level.bot, seat_count, game_count)
            cells.append(f"{1000 * fmean(move_times):.3f}, {1000 * max(move_times):.2f}")
        print(f"| {name:9} | {' | '.join(cells)} |", flush=True)


def main(game_count=GAMES, jobs=1):
    with ProcessPoolExecutor(jobs) as pool:
        print_scores(pool, LEVEL_MATCHES, game_count)
        print_first_seat_score(pool, game_count)
        print_scores(pool, OTHER_MATCHES, max(game_count // 20, MIN_GAMES_FOR_OTHER_OPPONENTS))
        print_scores(pool, CRAZY_EIGHTS_MATCHES, game_count, ["crazy-eights"])
    print_move_times(TIMED_GAMES)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
