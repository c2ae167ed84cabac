"""Cuts guests' connections and kills their host at random moments, and counts what was lost.

python -m tests.tools.cut 200 50
"""

import os
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack
from random import Random

from cardtui import replay
from cardtui.app.state import AppState
from cardtui.session.steps import Decide, GameOver
from tests.net.helpers import client_at, cut_lines, hosted, joined, prompt_of
from tests.net.programs import Program, host, until

LUCK = Random(1)


class Guest(threading.Thread):
    """Plays one game, and keeps each ask that it made."""

    def __init__(self, table):
        super().__init__(daemon=True)
        self.client, self.asks, self.over = client_at(table), [], None
        self.start()

    def run(self):
        while not isinstance(prompt := prompt_of(self.client), GameOver):
            if isinstance(prompt, Decide):
                time.sleep(LUCK.random() * 0.01)
                self.asks.append(LUCK.choice(prompt.view.legal))
                self.client.play(self.asks[-1])
            else:
                self.client.wait()
        self.over = prompt

    def faults(self):
        """Each ask must be in the record once, and each frame must have come once."""
        seat, record = self.client.game_info.seat, AppState().game_store.load(self.over.record.id)
        recorded = [move for mover, move in record.moves if mover == seat]
        is_whole = list(self.client.shown_frames) == list(replay(record, seat))
        return Counter(moves=len(recorded), wrong=recorded != self.asks, gaps=not is_whole)


def seat_two(stack, link):
    visits = [stack.enter_context(joined(link, name)) for name in ("Ana", "Cy")]
    return visits, lambda: [Guest(visit) for visit in visits]


def with_cuts(count):
    counts = Counter()
    while counts["cuts"] < count:
        with hosted(vs=("guest", "guest", "memory"), name=None) as table, ExitStack() as stack:
            _, sit = seat_two(stack, table.link)
            client_at(table)
            guests = sit()
            while any(guest.is_alive() for guest in guests):
                until(lambda: len(table.roster.seats_with_presence("here")) == 2)
                time.sleep(LUCK.random() * 0.03)
                cut_lines(table)
                until(lambda: table.roster.absence_summary)
                counts["cuts"] += 1
            counts.update(sum((guest.faults() for guest in guests), Counter(games=1)))
    return counts


def with_kills(count):
    counts = Counter()
    while counts["kills"] < count:
        with ExitStack() as stack:
            table = stack.enter_context(host("books", "--vs", "guest,guest,memory"))
            visits, sit = seat_two(stack, table.link)
            guests = sit()
            while any(guest.is_alive() for guest in guests):
                time.sleep(LUCK.random() * 0.1)
                table.kill()
                until(lambda visits=visits: all(visit.connection_problem for visit in visits))
                table = stack.enter_context(Program("resume", guests[0].client.game_id))
                until(lambda visits=visits: not any(visit.connection_problem for visit in visits))
                counts["kills"] += 1
            counts.update(sum((guest.faults() for guest in guests), Counter(games=1)))
    return counts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CARDTUI_HOME"] = f"{folder}/home"
        for trial, count in zip((with_cuts, with_kills), map(int, sys.argv[1:]), strict=False):
            found = trial(count)
            print(
                f"{found['cuts'] + found['kills']} {trial.__name__[5:]} in {found['games']} games, "
                f"{found['moves']} guests' moves: {found['wrong']} guests had one lost or doubled, "
                f"and {found['gaps']} had a frame lost or doubled"
            )
