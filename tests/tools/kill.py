"""Kills the full-screen program at random moments, and reports what was lost.

A move is lost if the screen had told of it and the record does not hold it.
Run as: python -m tests.tools.kill 200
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

KEYS = {"books": "23456789tjqka", "pairs": "23456789tjqkay", "war-classic": "\r\r\rw"}
# In the log only: the status line names the round too, followed by "Press".
TOLD = re.compile(r"(?:You ask|Computer asks) for \w+\.|Round \d+\b(?!\. (?:Press|Skip))")


def kill_once(game, seed, chance):
    """Returns the screen as it stood at the kill."""
    terminal = Terminal("play", game, "--seed", str(seed), "--speed", "instant")
    terminal.sees("^C quit")
    terminal.send("h" * (game == "pairs"))
    end = time.monotonic() + chance.uniform(0, 0.8)
    while time.monotonic() < end:
        terminal.send(chance.choice(KEYS[game]))
        terminal.read()
    terminal.send("".join(chance.choices(KEYS[game], k=5)))  # so that it dies at work
    time.sleep(chance.uniform(0, 0.01))
    terminal.child.kill(signal.SIGKILL)
    terminal.finish()
    return terminal.text


def inspect(screen):
    app_state = AppState()
    entries, problems = app_state.game_store.list_games()
    if problems:
        return "record damaged"
    told = Counter(TOLD.findall(screen))
    if not entries:
        return "moves lost" if told else "no move yet"
    record = app_state.game_store.load(entries[0].id)
    narrate, player_names = (
        VARIANTS[record.game].game_type.narrate,
        game_info_for(record, 0).player_names(0),
    )
    story = " ".join(
        line.to_text(card_symbol) for f in replay(record) for line in narrate(*f, player_names)
    )
    if told - Counter(TOLD.findall(story)):
        return "moves lost"
    if record.result:
        return "finished, and kept"
    app_state.resume(app_state.game_store.last_unfinished().id).leave()
    return "resumed with nothing lost"


if __name__ == "__main__":
    chance, outcomes = Random(1), Counter()
    for seed in range(int(sys.argv[1])):
        with tempfile.TemporaryDirectory() as home:
            os.environ["CARDTUI_HOME"] = home
            outcomes[inspect(kill_once(chance.choice(list(KEYS)), seed, chance))] += 1
    print(dict(outcomes))
