"""What a tournament's processes cost. It reads /proc, so it needs Linux."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import cardtui
from tests.benchmarks.meter import megabytes

BOT = "class Bot:\n    def choose(self, view, rng):\n        return rng.choice(view.legal)\n"


def cpu_with_children():
    return sum(os.times()[:4])


def answer_views(pipe):
    luck = Random(1)
    while (view := pipe.recv()) is not None:
        pipe.send(luck.choice(view.legal))


def bare_exchange(games):
    """Games a CPU second, where each view goes down a bare pipe and an ask comes back."""
    began, context = cpu_with_children(), multiprocessing.get_context("fork")
    pipes = [context.Pipe() for _ in range(2)]
    players = [context.Process(target=answer_views, args=(far,)) for _, far in pipes]
    for player in players:
        player.start()
    for seed in range(games):
        game = cardtui.new_game("books", seed=seed)
        while (seat := game.to_move) is not None:
            pipes[seat][0].send(game.view(seat))
            game.apply(pipes[seat][0].recv())
    for (near, _), player in zip(pipes, players, strict=True):
        near.send(None)
        player.join()
    return games / (cpu_with_children() - began)


def family_of(pid):
    children = Path(f"/proc/{pid}/task").glob("*/children")
    return [
        pid,
        *(it for file in children for one in file.read_text().split() for it in family_of(one)),
    ]


def tournament(entrants, games, jobs, *more, is_weighed=False):
    """Seconds of CPU and on the clock, and the most megabytes that all its processes held."""
    with tempfile.TemporaryDirectory() as folder:
        for number in range(entrants):
            Path(folder, f"bot{number}.py").write_text(BOT)
        options = ["--games", str(games), "--jobs", str(jobs), "--seed", "1", "--json", *more]
        command = [sys.executable, "-m", "cardtui", "tournament", "books", folder, *options]
        cpu, clock, most = cpu_with_children(), time.monotonic(), 0
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while is_weighed and process.poll() is None:
                with suppress(OSError):
                    most = max(most, sum(map(megabytes, family_of(process.pid))))
                time.sleep(0.05)
        assert process.returncode == 0
        return cpu_with_children() - cpu, time.monotonic() - clock, most


def main():
    games = 10 * 200
    bare = bare_exchange(games)
    (cpu, one, _), (_, two, _) = (tournament(5, 200, jobs) for jobs in (1, 2))
    print(f"Tournament of 5, {games:,} games of books, start-up included")
    print(f"  games a CPU second {games / cpu:.0f}, bare pipes {bare:.0f}: ratio", end=" ")
    print(f"{games / cpu / bare:.2f} (at least 0.5)")
    print(f"  one job {one:.1f} s, two {two:.1f} s: ratio {one / two:.2f} (at least 1.6)")
    few, many = (tournament(entrants, 2, 2, is_weighed=True)[2] for entrants in (10, 30))
    print(f"  memory with 10 entrants {few:.0f} MB, with 30 {many:.0f} MB: ratio", end=" ")
    print(f"{many / few:.2f} (at most 1.2)")
    ten, hundred = (tournament(it, 20, 2, "--against", "memory")[0] for it in (10, 100))
    print(f"  CPU to mark 10 entrants {ten:.1f} s, 100 {hundred:.1f} s: ratio", end=" ")
    print(f"{hundred / ten:.1f} (at most 12)")


if __name__ == "__main__":
    main()
