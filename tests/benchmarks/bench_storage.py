"""What 10,000 stored games cost at launch and in the statistics, as ratios measured in one run."""

import json
import os
from datetime import UTC, datetime
from functools import partial
from statistics import median
from time import process_time
from unittest.mock import patch

from msgspec import structs

import cardtui
from cardtui.app.reports import collect_stats
from cardtui.app.state import AppState
from cardtui.core.engine import HUMAN, Seat
from tests.benchmarks.meter import cpu_seconds, launch_cpu, let_settle, opened, scratch_home
from tests.session.helpers import store

STORED, ROUNDS = 10_000, 15


def fill(folder, count=STORED):
    folder.mkdir(parents=True)
    games = ["pairs", "books", "war", "war-classic"]
    records = [cardtui.play(games[seed % 4], seed=seed) for seed in range(400)]
    for number in range(count):
        record, now = records[number % len(records)], datetime.now(UTC)
        seats = (Seat("You", HUMAN), record.seats[1])
        record = structs.replace(record, id=f"{number:010}", seats=seats, started=now, updated=now)
        (folder / f"{record.id}.json").write_text(record.to_json())


def launch(full):
    def menu(home):
        return launch_cpu(ready="Your page", CARDTUI_HOME=str(home))

    pairs = [(menu(full), menu(full / "empty")) for _ in range(ROUNDS)]
    many, none = map(median, zip(*pairs, strict=True))
    print(
        f"launch to the menu: {many * 1000:.0f} ms with {STORED:,} games, {none * 1000:.0f} without"
    )
    print(f"  ratio {many / none:.2f} (at most 1.1)")


def resume(home):
    """From the command to the table. The open game has a marker, as any that was played does."""

    def stocked(count):
        fill(home / str(count) / "games", count)
        with patch.dict(os.environ, CARDTUI_HOME=str(home / str(count))):
            store("books", 3)
        return partial(seconds_to_resume, str(home / str(count)))

    few, many = stocked(100), stocked(100_000)
    for mode in ([], ["--plain"]):
        pairs = [(many(*mode), few(*mode)) for _ in range(ROUNDS)]
        slow, quick = map(median, zip(*pairs, strict=True))
        print(f"{' '.join(['resume', *mode])}: {slow * 1000:.0f} ms with 100,000 games, ", end="")
        print(f"{quick * 1000:.0f} with 100\n  ratio {slow / quick:.2f} (at most 2)")


def seconds_to_resume(home, *options):
    return launch_cpu("resume", *options, CARDTUI_HOME=home)


def timed(work):
    began = process_time()
    work()
    return process_time() - began


def read_all(folder):
    for path in folder.iterdir():
        json.loads(path.read_bytes())


def statistics(folder):
    bare = partial(read_all, folder)

    def ours():
        assert collect_stats(AppState())[0].games == STORED

    mine, theirs = map(median, zip(*[(timed(ours), timed(bare)) for _ in range(5)], strict=True))
    print(f"statistics: {mine * 1000:.0f} ms, reading and json.loads {theirs * 1000:.0f} ms")
    print(f"  ratio {mine / theirs:.2f} (at most 3)")


def history(folder):
    """From the key on the menu to the list on the screen."""

    def ours():
        with opened(ready="Your page") as terminal:
            let_settle(terminal)
            before = cpu_seconds(terminal)
            terminal.send("h")
            terminal.sees(f"{STORED:,} games")
            terminal.sees(", id ")
            return cpu_seconds(terminal) - before

    pairs = [(ours(), timed(partial(read_all, folder))) for _ in range(9)]
    mine, theirs = map(median, zip(*pairs, strict=True))
    print(f"opening the history: {mine * 1000:.0f} ms, reading alone {theirs * 1000:.0f} ms")
    print(f"  ratio {mine / theirs:.2f}")


if __name__ == "__main__":
    with scratch_home() as home:
        fill(home / "games")
        launch(home)
        statistics(home / "games")
        history(home / "games")
        resume(home)
