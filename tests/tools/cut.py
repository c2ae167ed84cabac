"""A stress test that disconnects guests and kills their host at random, and counts what was lost.

Run it as `python -m tests.tools.cut DISCONNECTIONS [KILLS]`, for example with 200 and 50.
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
from tests.net.helpers import drop_connections, hosted, joined, next_prompt, wait_for_client
from tests.net.programs import Program, host, wait_until

RNG = Random(1)


class GuestThread(threading.Thread):
    """A thread that plays one game as a guest, with random asks. The thread starts itself."""

    def __init__(self, session):
        super().__init__(daemon=True)
        self.client = wait_for_client(session)
        self.asks = []
        self.game_over = None
        self.start()

    def run(self):
        while True:
            prompt = next_prompt(self.client)
            if isinstance(prompt, GameOver):
                self.game_over = prompt
                return
            if isinstance(prompt, Decide):
                time.sleep(RNG.random() * 0.01)
                ask = RNG.choice(prompt.view.legal)
                self.asks.append(ask)
                self.client.play(ask)
            else:
                self.client.wait()

    def add_results(self, counts):
        """Compare this guest's finished game with the host's record, and add to the counts.

        Each ask must be in the record exactly once, and each frame must have arrived exactly once.
        """
        seat = self.client.game_info.seat
        record = AppState().game_store.load(self.game_over.record.id)
        recorded_asks = [move for mover, move in record.moves if mover == seat]

        counts["moves"] += len(recorded_asks)
        if recorded_asks != self.asks:
            counts["guests_with_wrong_moves"] += 1
        if list(self.client.shown_frames) != list(replay(record, seat)):
            counts["guests_with_wrong_frames"] += 1


def join_two_guests(stack, link):
    """Join a hosted game as two guests, and return their sessions. Closing `stack` ends both."""
    return [stack.enter_context(joined(link, name)) for name in ("Ana", "Cy")]


def play_game_with_disconnections(counts):
    """Play one game, disconnecting both guests again and again, and add to the counts."""
    with hosted(vs=("guest", "guest", "memory"), name=None) as host_session, ExitStack() as stack:
        guest_sessions = join_two_guests(stack, host_session.link)
        wait_for_client(host_session)
        guests = [GuestThread(session) for session in guest_sessions]

        while any(guest.is_alive() for guest in guests):
            wait_until(lambda: len(host_session.roster.seats_with_presence("here")) == 2)
            time.sleep(RNG.random() * 0.03)
            drop_connections(host_session)
            wait_until(lambda: host_session.roster.absence_summary)
            counts["interruptions"] += 1

        for guest in guests:
            guest.add_results(counts)


def play_game_with_kills(counts):
    """Play one game, killing and resuming the host again and again, and add to the counts."""
    with ExitStack() as stack:
        program = stack.enter_context(host("books", "--vs", "guest,guest,memory"))
        guest_sessions = join_two_guests(stack, program.link)
        guests = [GuestThread(session) for session in guest_sessions]

        while any(guest.is_alive() for guest in guests):
            time.sleep(RNG.random() * 0.1)
            program.kill()
            wait_until(lambda: all(session.connection_problem for session in guest_sessions))
            program = stack.enter_context(Program("resume", guests[0].client.game_id))
            wait_until(lambda: not any(session.connection_problem for session in guest_sessions))
            counts["interruptions"] += 1

        for guest in guests:
            guest.add_results(counts)


def run_trial(label, play_game, min_interruptions):
    """Play whole games until there have been enough interruptions, and print what was lost."""
    counts = Counter()
    while counts["interruptions"] < min_interruptions:
        play_game(counts)
        counts["games"] += 1

    print(
        f"{counts['interruptions']} {label} in {counts['games']} games, "
        f"{counts['moves']} guests' moves: "
        f"{counts['guests_with_wrong_moves']} guests had one lost or doubled, "
        f"and {counts['guests_with_wrong_frames']} had a frame lost or doubled"
    )


def main(disconnections=None, kills=None):
    with tempfile.TemporaryDirectory() as folder:
        # The guests' data directories are created beside the host's, inside the temporary folder.
        os.environ["CARDTUI_HOME"] = f"{folder}/home"
        if disconnections is not None:
            run_trial("cuts", play_game_with_disconnections, disconnections)
        if kills is not None:
            run_trial("kills", play_game_with_kills, kills)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
