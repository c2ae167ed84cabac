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
from cardtui.app.state import Club
from cardtui.core.sentences import in_symbols
from cardtui.games.registry import GAMES
from cardtui.session.game_info import seating_of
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
    club = Club()
    entries, problems = club.history.listing()
    if problems:
        return "record damaged"
    told = Counter(TOLD.findall(screen))
    if not entries:
        return "moves lost" if told else "no move yet"
    record = club.history.load(entries[0].id)
    narrate, cast = GAMES[record.game].family.narrate, seating_of(record, 0).cast(0)
    story = " ".join(line.text(in_symbols) for f in replay(record) for line in narrate(*f, cast))
    if told - Counter(TOLD.findall(story)):
        return "moves lost"
    if record.result:
        return "finished, and kept"
    club.resume(club.history.last_unfinished().id).leave()
    return "resumed with nothing lost"


if __name__ == "__main__":
    chance, outcomes = Random(1), Counter()
    for seed in range(int(sys.argv[1])):
        with tempfile.TemporaryDirectory() as home:
            os.environ["CARDTUI_HOME"] = home
            outcomes[inspect(kill_once(chance.choice(list(KEYS)), seed, chance))] += 1
    print(dict(outcomes))
