"""Reads the recorded conversations between a guest and a host, which have one message a line."""

import json

from tests.games.helpers import FIXTURES

# The opponents, seed and house rules with which each recorded game was hosted.
RECORDED_GAME_OPTIONS = {
    "pairs": {"vs": ("guest", "memory"), "seed": 3, "ranks": 5},
    "war": {"vs": ("guest", "computer"), "seed": 1, "rounds": 12},
}


def recording_path(name):
    return FIXTURES / "protocol" / f"{name}.txt"


def recorded(name, sender):
    """Return the messages that one end, "guest" or "host", sent in a recording."""
    lines = recording_path(name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line.removeprefix(sender)) for line in lines if line.startswith(sender)]
