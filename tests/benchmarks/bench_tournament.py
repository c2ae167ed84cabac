"""Benchmarks of a tournament's time and memory. Reading /proc makes them Linux-only."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from math import comb
from pathlib import Path
from random import Random
from typing import NamedTuple

import cardtui
from tests.benchmarks.meter import resident_megabytes

RANDOM_BOT_SOURCE = """\
class Bot:
    def choose(self, view, rng):
        return rng.choice(view.legal)
"""
ENTRANTS = 5
GAMES_PER_PAIR = 200


class TournamentCost(NamedTuple):
    """The time and memory that all the processes of one tournament used."""

    cpu_seconds: float
    elapsed_seconds: float
    peak_megabytes: float


def cpu_seconds_with_children():
    """Return the CPU time used by this process and by its child processes that have ended."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def run_bare_bot(pipe):
    """Answer each view that comes down a pipe with a random legal move, until None comes."""
    rng = Random(1)
    while (view := pipe.recv()) is not None:
        pipe.send(rng.choice(view.legal))


def bare_games_per_cpu_second(game_count):
    """Return the speed of a minimal program that only exchanges views and asks over pipes."""
    start = cpu_seconds_with_children()
    context = multiprocessing.get_context("fork")
    pipes = []
    processes = []
    for _ in range(2):
        parent_end, child_end = context.Pipe()
        process = context.Process(target=run_bare_bot, args=(child_end,))
        process.start()
        pipes.append(parent_end)
        processes.append(process)

    for seed in range(game_count):
        game = cardtui.new_game("books", seed=seed)
        while (seat := game.to_move) is not None:
            pipes[seat].send(game.view(seat))
            game.apply(pipes[seat].recv())

    for pipe, process in zip(pipes, processes, strict=True):
        pipe.send(None)
        process.join()
    return game_count / (cpu_seconds_with_children() - start)


def process_tree(pid):
    """Return the ids of a process and of all its descendants."""
    pids = [pid]
    for children_file in Path(f"/proc/{pid}/task").glob("*/children"):
        for child_pid in children_file.read_text().split():
            pids += process_tree(int(child_pid))
    return pids


def watch_peak_megabytes(process):
    """Wait for a process to end, and return the most memory that it and its descendants held."""
    peak = 0
    while process.poll() is None:
        with suppress(OSError):  # A process may end while its files in /proc are being read.
            total = sum(resident_megabytes(pid) for pid in process_tree(process.pid))
            peak = max(peak, total)
        time.sleep(0.05)
    return peak


def tournament_cost(entrants, *, games, jobs, options=(), measures_memory=False):
    """Run `cardtui tournament` between random bots, and return the time and memory it used.

    The peak memory is reported as 0 unless `measures_memory` is true.
    """
    with tempfile.TemporaryDirectory() as folder:
        for number in range(entrants):
            Path(folder, f"bot{number}.py").write_text(RANDOM_BOT_SOURCE)
        command = [sys.executable, "-m", "cardtui", "tournament", "books", folder]
        command += ["--games", str(games), "--jobs", str(jobs), "--seed", "1", "--json", *options]

        cpu_start = cpu_seconds_with_children()
        clock_start = time.monotonic()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            peak_megabytes = watch_peak_megabytes(process) if measures_memory else 0
        assert process.returncode == 0
        return TournamentCost(
            cpu_seconds=cpu_seconds_with_children() - cpu_start,
            elapsed_seconds=time.monotonic() - clock_start,
            peak_megabytes=peak_megabytes,
        )


def measure_speed():
    """Print a tournament's speed against a minimal program, and on two jobs against one."""
    game_count = comb(ENTRANTS, 2) * GAMES_PER_PAIR
    bare_rate = bare_games_per_cpu_second(game_count)
    one_job = tournament_cost(ENTRANTS, games=GAMES_PER_PAIR, jobs=1)
    two_jobs = tournament_cost(ENTRANTS, games=GAMES_PER_PAIR, jobs=2)

    rate = game_count / one_job.cpu_seconds
    speed_up = one_job.elapsed_seconds / two_jobs.elapsed_seconds
    print(f"Tournament of {ENTRANTS}, {game_count:,} games of books, start-up included")
    print(
        f"  games a CPU second {rate:.0f}, bare pipes {bare_rate:.0f}: "
        f"ratio {rate / bare_rate:.2f} (at least 0.5)"
    )
    print(
        f"  one job {one_job.elapsed_seconds:.1f} s, two {two_jobs.elapsed_seconds:.1f} s: "
        f"ratio {speed_up:.2f} (at least 1.6)"
    )


def measure_memory():
    """Print the peak memory use of a tournament with 10 entrants and with 30."""
    with_10 = tournament_cost(10, games=2, jobs=2, measures_memory=True).peak_megabytes
    with_30 = tournament_cost(30, games=2, jobs=2, measures_memory=True).peak_megabytes
    print(
        f"  memory with 10 entrants {with_10:.0f} MB, with 30 {with_30:.0f} MB: "
        f"ratio {with_30 / with_10:.2f} (at most 1.2)"
    )


def measure_marking():
    """Print the CPU time taken to mark 10 entrants and 100 against one built-in opponent."""
    options = ("--against", "memory")
    with_10 = tournament_cost(10, games=20, jobs=2, options=options).cpu_seconds
    with_100 = tournament_cost(100, games=20, jobs=2, options=options).cpu_seconds
    print(
        f"  CPU to mark 10 entrants {with_10:.1f} s, 100 {with_100:.1f} s: "
        f"ratio {with_100 / with_10:.1f} (at most 12)"
    )


def main():
    measure_speed()
    measure_memory()
    measure_marking()


if __name__ == "__main__":
    main()
