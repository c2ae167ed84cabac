"""A stress test that kills the full-screen program at random moments, and reports what was lost.

A move counts as lost if the screen showed the move and the stored record does not hold the move.
Run it as `python -m tests.tools.kill 200`.
"""

import os
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from random import Random

from cardtui import replay
from cardtui.app.state import AppState
from cardtui.core.sentences import card_symbol
from cardtui.games.registry import VARIANTS
from cardtui.session.game_info import game_info_for
from tests.tui.terminal.emulator import Terminal

# The keys that are pressed at random to play each variant.
KEYS_BY_VARIANT = {"books": "23456789tjqka", "pairs": "23456789tjqkay", "war-classic": "\r\r\rw"}
# Matches the log's text for one move: an ask, or a round of War. The pattern excludes War's status
# line, where the round number is followed by "Press" or "Skip".
LOGGED_MOVE = re.compile(r"(?:You ask|Dizzy asks) for \w+\.|Round \d+\b(?!\. (?:Press|Skip))")


def play_and_kill(variant, seed, rng):
    """Play with random keys for a moment, kill the program, and return its last screen as text."""
    keys = KEYS_BY_VARIANT[variant]
    terminal = Terminal("play", variant, "--seed", str(seed), "--speed", "instant")
    terminal.wait_for_text("^C quit")
    if variant == "pairs":
        terminal.send("h")  # A game of pairs starts with a coin toss, and H calls heads.

    deadline = time.monotonic() + rng.uniform(0, 0.8)
    while time.monotonic() < deadline:
        terminal.send(rng.choice(keys))
        terminal.read()

    # Send a last burst of keys, so that the program is busy when it is killed.
    terminal.send("".join(rng.choices(keys, k=5)))
    time.sleep(rng.uniform(0, 0.01))
    terminal.child.kill(signal.SIGKILL)
    terminal.wait_for_exit()
    return terminal.text


def narrate_record(record):
    """Return the whole log of a recorded game, as the player in the first seat would read it."""
    narrate = VARIANTS[record.game].game_type.narrate
    player_names = game_info_for(record, 0).player_names(0)
    lines = []
    for frame in replay(record):
        for sentence in narrate(*frame, player_names):
            lines.append(sentence.to_text(card_symbol))
    return " ".join(lines)


def describe_outcome(screen_text):
    """Compare the stored game with a killed program's last screen, and say what was kept."""
    app_state = AppState()
    entries, problems = app_state.game_store.list_games()
    if problems:
        return "record damaged"

    # War's title bar repeats the round number that is in the log, and must not be counted too.
    _, _, below_title_bar = screen_text.partition("\n")
    shown_moves = Counter(LOGGED_MOVE.findall(below_title_bar))
    if not entries:
        return "moves lost" if shown_moves else "no move yet"

    record = app_state.game_store.load(entries[0].id)
    recorded_moves = Counter(LOGGED_MOVE.findall(narrate_record(record)))
    if shown_moves - recorded_moves:
        return "moves lost"
    if record.result:
        return "finished, and kept"

    client = app_state.resume(app_state.game_store.last_unfinished().id)
    client.leave()
    return "resumed with nothing lost"


def main(kill_count):
    rng = Random(1)
    outcomes = Counter()
    for seed in range(kill_count):
        with tempfile.TemporaryDirectory() as data_dir:
            os.environ["CARDTUI_HOME"] = data_dir
            variant = rng.choice(list(KEYS_BY_VARIANT))
            screen_text = play_and_kill(variant, seed, rng)
            outcomes[describe_outcome(screen_text)] += 1
    print(dict(outcomes))


if __name__ == "__main__":
    main(int(sys.argv[1]))
