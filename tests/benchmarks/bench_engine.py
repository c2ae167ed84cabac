"""Benchmarks of simulation speed: two games against OpenSpiel, War, and two jobs against one."""

import os
import random
import subprocess
import sys
from functools import partial
from statistics import median
from time import perf_counter, process_time

import pyspiel

from cardtui.classroom.simulation.config import SimulationConfig
from cardtui.classroom.simulation.run import run_simulation
from cardtui.games.registry import VARIANTS
from tests.benchmarks.meter import medians

RUNS = 9
GAMES_PER_RUN = 1_000
GAMES_FOR_JOBS = 30_000
OPEN_SPIEL_CRAZY_EIGHTS = {"players": 2, "max_draw_cards": 1, "reshuffle": True, "max_turns": 1000}
WAR_ARGUMENTS = ["simulate", "war-classic", "--seed", "1", "--json"]


def play_with_cardtui(variant_name, game_count, seed):
    """Play games between random bots, doing all the work that `simulate` does.

    That work includes dealing, building each bot's view, recording the moves and adding up results.
    """
    config = SimulationConfig(
        game=variant_name,
        rules=VARIANTS[variant_name].preset(2),
        bots=("random", "random"),
        seed=seed,
        games=game_count,
    )
    run_simulation(config)


def play_go_fish_with_open_spiel(game_count, seed):
    """Play games of Go Fish with random moves in the OpenSpiel library.

    Each deck is shuffled in advance, which saves OpenSpiel from listing the odds of every draw.
    """
    game = pyspiel.load_game("go_fish")
    rng = random.Random(seed)
    for _ in range(game_count):
        deck = list(range(13)) * 4
        rng.shuffle(deck)
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(deck.pop())
            else:
                state.apply_action(rng.choice(state.legal_actions()))


def play_crazy_eights_with_open_spiel(game_count, seed):
    """Play games of Crazy Eights in OpenSpiel, under the rules nearest to cardtui's preset.

    As cardtui's `random` does, each player draws only if no card fits. OpenSpiel numbers the
    actions for the 52 cards first, and deals by offering each card that is left as an action.
    """
    game = pyspiel.load_game("crazy_eights", OPEN_SPIEL_CRAZY_EIGHTS)
    rng = random.Random(seed)
    for _ in range(game_count):
        state = game.new_initial_state()
        while not state.is_terminal():
            actions = state.legal_actions()
            card_actions = [action for action in actions if action < 52]
            state.apply_action(rng.choice(card_actions or actions))


def games_per_cpu_second(play_games, seed):
    start = process_time()
    play_games(GAMES_PER_RUN, seed)
    return GAMES_PER_RUN / (process_time() - start)


def compare_engines(variant_name, play_with_open_spiel, target=""):
    """Print how many games cardtui and OpenSpiel each play in a second of CPU time."""
    # The two engines are measured in turn, so that other load on the machine slows both alike.
    rates = []
    for seed in range(RUNS):
        cardtui_rate = games_per_cpu_second(partial(play_with_cardtui, variant_name), seed)
        open_spiel_rate = games_per_cpu_second(play_with_open_spiel, seed)
        rates.append((cardtui_rate, open_spiel_rate))

    ratio = median(cardtui_rate / open_spiel_rate for cardtui_rate, open_spiel_rate in rates)
    cardtui_median, open_spiel_median = medians(rates)
    print(
        f"random {variant_name} games a CPU second: cardtui {cardtui_median:,.0f}, "
        f"OpenSpiel {open_spiel_median:,.0f}"
    )
    print(f"  ratio {ratio:.2f} {target}")


def war_cpu_seconds():
    """Return the CPU time of one whole `simulate war-classic` command."""
    command = [sys.executable, "-m", "cardtui", *WAR_ARGUMENTS]
    start = os.times().children_user
    subprocess.run(command, check=True, capture_output=True)
    return os.times().children_user - start


def measure_war():
    """Print the median CPU time of the `simulate war-classic` command."""
    seconds = median(war_cpu_seconds() for _ in range(RUNS))
    print(f"CPU for 1,000 games of war-classic: {seconds:.2f} s")


def elapsed_seconds(jobs):
    """Return the elapsed time of one whole `simulate books` command that uses `jobs` processes."""
    command = [sys.executable, "-m", "cardtui", "simulate", "books", "--seed", "1", "--json"]
    command += ["--games", str(GAMES_FOR_JOBS), "--jobs", str(jobs)]
    start = perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - start


def compare_jobs():
    """Print how much faster `simulate` runs on two processes than on one."""
    one_job = elapsed_seconds(jobs=1)
    two_jobs = elapsed_seconds(jobs=2)
    print(
        f"{GAMES_FOR_JOBS:,} games, start-up included: "
        f"one job {one_job:.1f} s, two {two_jobs:.1f} s"
    )
    print(f"  ratio {one_job / two_jobs:.2f} (at least 1.7, given two idle cores)")


def main():
    compare_engines("books", play_go_fish_with_open_spiel, target="(at least 0.2)")
    compare_engines("crazy-eights", play_crazy_eights_with_open_spiel)
    measure_war()
    compare_jobs()


if __name__ == "__main__":
    main()
