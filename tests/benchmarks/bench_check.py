"""Benchmarks of the CPU time that `cardtui check` and the `--pile` option take."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.bench_tournament import cpu_seconds_with_children
from tests.classroom.check.helpers import CORRECT_PILE, write_pile
from tests.classroom.check.test_checks import STYLES

CHECK_RUNS = 3
WAR_GAMES = 300


def command_cpu_seconds(*arguments):
    """Run a cardtui command, and return the CPU time that all of its processes used."""
    command = [sys.executable, "-m", "cardtui", *arguments]
    start = cpu_seconds_with_children()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return cpu_seconds_with_children() - start


def measure_check(folder):
    """Print the CPU time taken to check a correct linked list, for each style of writing a list."""
    print("Checking a right list: CPU of both processes, start-up included (under 3 s)")
    for style, source in STYLES.items():
        file = write_pile(folder, source)
        seconds = median(command_cpu_seconds("check", file) for _ in range(CHECK_RUNS))
        print(f"  {seconds:.2f} s  {style}")


def measure_pile_option(folder):
    """Print the CPU time taken to simulate War with and without a student's linked list."""
    arguments = ["simulate", "war", "--games", str(WAR_GAMES), "--seed", "1"]
    with_pile = command_cpu_seconds(*arguments, "--pile", write_pile(folder, CORRECT_PILE))
    without_pile = command_cpu_seconds(*arguments)
    print(
        f"{WAR_GAMES} Wars with --pile {with_pile:.1f} s, without {without_pile:.1f} s: "
        f"ratio {with_pile / without_pile:.1f}"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        measure_check(Path(folder))
        measure_pile_option(Path(folder))


if __name__ == "__main__":
    main()
