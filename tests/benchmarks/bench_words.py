"""How many words plain mode says in a game: what a screen reader has to get through."""

import io
from contextlib import redirect_stdout
from statistics import fmean
from unittest.mock import patch

import cardtui
from cardtui.cli import run
from cardtui.games.gofish import Ask, Call
from tests.benchmarks.meter import scratch_home

SEEDS = range(1, 21)


def typed(move):
    if isinstance(move, Ask):
        return move.rank.label
    return move.side if isinstance(move, Call) else "me"


def words(game, seed):
    """You make the moves that `memory` would, against `random`."""
    record = cardtui.play(game, ["memory", "random"], seed=seed)
    lines = "".join(f"{typed(move)}\n" for seat, move in record.moves if seat == 0)
    with patch("sys.stdin", io.StringIO(lines)), redirect_stdout(io.StringIO()) as output:
        run(["play", game, "--seed", str(seed), "--plain"])
    assert "Play again?" in output.getvalue()
    return len(output.getvalue().split())


if __name__ == "__main__":
    with scratch_home():
        for game in ("pairs", "books"):
            print(f"Plain {game}: {fmean(words(game, seed) for seed in SEEDS):,.0f} words a game")
