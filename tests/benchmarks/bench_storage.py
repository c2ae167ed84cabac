"""Benchmarks of the launch, the statistics, the history and `resume`, with many games stored."""

import json
import os
import resource
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from time import process_time
from unittest.mock import patch

from msgspec import structs

import cardtui
from cardtui.app.reports import collect_stats
from cardtui.app.state import AppState
from tests.benchmarks.meter import (
    cpu_seconds,
    launch_cpu_seconds,
    launched,
    medians,
    read_until_quiet,
    temporary_data_dir,
)
from tests.session.helpers import store_game

STORED_GAMES = 10_000
# The number of games that are really played. The stored games are copies of the played games.
DISTINCT_GAMES = 400
FEW_GAMES_FOR_RESUME = 100
MANY_GAMES_FOR_RESUME = 100_000
MANY_PEOPLE = 100
LAUNCH_RUNS = 15
# The menu's target allows little for noise, so it is measured more often.
MENU_LAUNCH_RUNS = 61
STATISTICS_RUNS = 5
HISTORY_RUNS = 9
# Text that appears on the screen when the main menu is ready.
MENU_TEXT = "Your page"


def write_games(data_dir, count, people_count=1):
    """Fill a data directory with `count` finished games in a mix of variants, shared among people.

    The first of the people is the one who is playing.
    """
    with patch.dict(os.environ, CARDTUI_HOME=str(data_dir)):
        app_state = AppState()
        everyone = [app_state.local_people.store_current_person()]
        for number in range(1, people_count):
            everyone.append(app_state.local_people.store_person_called(f"Pupil {number}"))

    games_folder = data_dir / "games"
    games_folder.mkdir()
    variants = ["pairs", "books", "war", "war-classic"]
    records = [
        cardtui.play(variants[seed % len(variants)], seed=seed) for seed in range(DISTINCT_GAMES)
    ]
    for number in range(count):
        record = records[number % len(records)]
        now = datetime.now(UTC)
        person = everyone[number * people_count // count]
        seats = (person.seat, record.seats[1])
        record = structs.replace(record, id=f"{number:010}", seats=seats, started=now, updated=now)
        (games_folder / f"{record.id}.json").write_text(record.to_json())


def measure_launch(data_dir):
    """Print the CPU time taken to launch to the menu, with many stored games and with none."""
    pairs = []
    for _ in range(MENU_LAUNCH_RUNS):
        full = launch_cpu_seconds(ready_text=MENU_TEXT, CARDTUI_HOME=str(data_dir))
        empty = launch_cpu_seconds(ready_text=MENU_TEXT, CARDTUI_HOME=str(data_dir / "empty"))
        pairs.append((full, empty))

    full, empty = medians(pairs)
    print(
        f"launch to the menu: {full * 1000:.0f} ms with {STORED_GAMES:,} games, "
        f"{empty * 1000:.0f} without"
    )
    print(f"  ratio {full / empty:.2f} (at most 1.1)")


def create_data_dir_to_resume(parent, finished_count):
    """Create a data directory with finished games and one unfinished game, and return its path.

    The unfinished game is really played, so that it has the marker file that `resume` looks for.
    """
    data_dir = parent / str(finished_count)
    write_games(data_dir, finished_count)
    with patch.dict(os.environ, CARDTUI_HOME=str(data_dir)):
        store_game("books", 3)
    return data_dir


def measure_resume(parent):
    """Print the CPU time from `cardtui resume` to a playable game, with many games and with few."""
    small_dir = create_data_dir_to_resume(parent, FEW_GAMES_FOR_RESUME)
    large_dir = create_data_dir_to_resume(parent, MANY_GAMES_FOR_RESUME)
    for arguments in (["resume"], ["resume", "--plain"]):
        pairs = []
        for _ in range(LAUNCH_RUNS):
            with_many = launch_cpu_seconds(*arguments, CARDTUI_HOME=str(large_dir))
            with_few = launch_cpu_seconds(*arguments, CARDTUI_HOME=str(small_dir))
            pairs.append((with_many, with_few))

        with_many, with_few = medians(pairs)
        print(
            f"{' '.join(arguments)}: {with_many * 1000:.0f} ms with {MANY_GAMES_FOR_RESUME:,} "
            f"games, {with_few * 1000:.0f} with {FEW_GAMES_FOR_RESUME:,}"
        )
        print(f"  ratio {with_many / with_few:.2f} (at most 2)")


def reading_cpu_seconds(games_folder):
    """Return the CPU time taken only to read every file in a folder and parse it as JSON."""
    start = process_time()
    for path in games_folder.iterdir():
        json.loads(path.read_bytes())
    return process_time() - start


def statistics_cpu_seconds():
    """Return the CPU time taken to work out the statistics of all the stored games."""
    start = process_time()
    assert collect_stats(AppState())[0].games == STORED_GAMES
    return process_time() - start


def measure_statistics(games_folder):
    """Print the CPU time taken to work out the statistics, and only to read the same files."""
    pairs = [
        (statistics_cpu_seconds(), reading_cpu_seconds(games_folder))
        for _ in range(STATISTICS_RUNS)
    ]
    cost, baseline = medians(pairs)
    print(f"statistics: {cost * 1000:.0f} ms, reading and json.loads {baseline * 1000:.0f} ms")
    print(f"  ratio {cost / baseline:.2f} (at most 3)")


def stats_command_cpu_seconds(data_dir, *options):
    """Return the CPU time that `cardtui stats` takes on a data directory, including start-up."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "cardtui", "stats", *options]
    environment = os.environ | {"CARDTUI_HOME": str(data_dir)}
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime) - (before.ru_utime + before.ru_stime)


def measure_many_people(one_person_dir):
    """Print the CPU time of `cardtui stats` when the games are many people's, and one person's.

    A game that is played on this computer is reviewed as it ends, and one that is copied here is
    not. Both kinds are measured.
    """
    many_people_dir = one_person_dir / "class"
    write_games(many_people_dir, STORED_GAMES, MANY_PEOPLE)

    def measure(label, options, runs, forgets_reviews):
        pairs = []
        for _ in range(runs):
            if forgets_reviews:
                shutil.rmtree(many_people_dir / "cache", ignore_errors=True)
                shutil.rmtree(one_person_dir / "cache", ignore_errors=True)
            many = stats_command_cpu_seconds(many_people_dir, *options)
            pairs.append((many, stats_command_cpu_seconds(one_person_dir, *options)))
        many, one = medians(pairs)
        print(f"{label}: {many * 1000:.0f} ms for {MANY_PEOPLE} people, {one * 1000:.0f} for one")
        print(f"  ratio {many / one:.2f} (at most 3)")

    measure("stats, no game reviewed", [], STATISTICS_RUNS, forgets_reviews=True)
    measure("stats --json, no game reviewed", ["--json"], runs=1, forgets_reviews=True)
    measure("stats, all reviewed", [], STATISTICS_RUNS, forgets_reviews=False)


def history_cpu_seconds():
    """Return the CPU time from pressing H on the menu until the list of games is on the screen."""
    with launched(ready_text=MENU_TEXT) as terminal:
        read_until_quiet(terminal)
        start = cpu_seconds(terminal)
        terminal.send("h")
        terminal.wait_for_text(f"{STORED_GAMES:,} games")
        terminal.wait_for_text(", id ")
        return cpu_seconds(terminal) - start


def measure_history(games_folder):
    """Print the CPU time taken to open the history screen, and only to read the same files."""
    pairs = [
        (history_cpu_seconds(), reading_cpu_seconds(games_folder)) for _ in range(HISTORY_RUNS)
    ]
    cost, baseline = medians(pairs)
    print(f"opening the history: {cost * 1000:.0f} ms, reading alone {baseline * 1000:.0f} ms")
    print(f"  ratio {cost / baseline:.2f}")


def main():
    with temporary_data_dir() as data_dir:
        games_folder = data_dir / "games"
        write_games(data_dir, STORED_GAMES)
        measure_launch(data_dir)
        measure_statistics(games_folder)
        measure_many_people(data_dir)
        measure_history(games_folder)
        measure_resume(data_dir)


if __name__ == "__main__":
    main()
