"""The speed of Go Fish against OpenSpiel, of War, and of two jobs against one."""

import os
import random
import subprocess
import sys
from statistics import median
from time import perf_counter, process_time

import pyspiel

from cardtui.classroom.simulation.config import SimulationConfig
from cardtui.classroom.simulation.run import run_simulation
from cardtui.games.registry import VARIANTS

ROUNDS = 9
GAMES_A_ROUND = 1_000
GAMES_FOR_JOBS = 30_000
WAR = ["simulate", "war-classic", "--seed", "1", "--json"]


def play_ours(games, seed):
    """All that `simulate` does: the deal, both bots and their views, the record and the tally."""
    rules = VARIANTS["books"].preset(2)
    run_simulation(
        SimulationConfig(
            game="books", rules=rules, bots=("random", "random"), seed=seed, games=games
        )
    )


def play_theirs(games, seed):
    """With a pre-shuffled deck, which spares OpenSpiel listing the odds of each draw."""
    game, rng = pyspiel.load_game("go_fish"), random.Random(seed)
    for _ in range(games):
        deck = list(range(13)) * 4
        rng.shuffle(deck)
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(deck.pop())
            else:
                state.apply_action(rng.choice(state.legal_actions()))


def games_a_cpu_second(play, seed):
    began = process_time()
    play(GAMES_A_ROUND, seed)
    return GAMES_A_ROUND / (process_time() - began)


def wall_seconds(jobs):
    command = [sys.executable, "-m", "cardtui", "simulate", "books", "--seed", "1", "--json"]
    began = perf_counter()
    subprocess.run(
        [*command, "--games", str(GAMES_FOR_JOBS), "--jobs", str(jobs)],
        check=True,
        capture_output=True,
    )
    return perf_counter() - began


def compare_engines():
    # Turn about, so that a busy moment costs both sides alike.
    rates = [
        (games_a_cpu_second(play_ours, seed), games_a_cpu_second(play_theirs, seed))
        for seed in range(ROUNDS)
    ]
    ours, theirs = map(median, zip(*rates, strict=True))
    ratio = median(mine / other for mine, other in rates)
    print(f"random books games a CPU second: cardtui {ours:,.0f}, OpenSpiel {theirs:,.0f}")
    print(f"  ratio {ratio:.2f} (at least 0.2)")


def war_cpu_seconds():
    """Return the CPU time of one whole `simulate war-classic` command."""
    began = os.times().children_user
    subprocess.run([sys.executable, "-m", "cardtui", *WAR], check=True, capture_output=True)
    return os.times().children_user - began


def time_war():
    seconds = median(war_cpu_seconds() for _ in range(ROUNDS))
    print(f"CPU for 1,000 games of war-classic: {seconds:.2f} s")


def compare_jobs():
    one, two = wall_seconds(1), wall_seconds(2)
    print(f"{GAMES_FOR_JOBS:,} games, start-up included: one job {one:.1f} s, two {two:.1f} s")
    print(f"  ratio {one / two:.2f} (at least 1.7, given two idle cores)")


if __name__ == "__main__":
    compare_engines()
    time_war()
    compare_jobs()
