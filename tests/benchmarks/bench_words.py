"""A benchmark of how many words plain mode prints in a game, for a screen reader to read out."""

import io
from contextlib import redirect_stdout
from statistics import fmean
from unittest.mock import patch

import cardtui
from cardtui.cli import run
from cardtui.games.gofish import Ask, Call
from tests.benchmarks.meter import temporary_data_dir

SEEDS = range(1, 21)


def input_for_move(move):
    """Return what a player types in plain mode to ask, to call the coin or to choose to start."""
    if isinstance(move, Ask):
        return move.rank.label
    if isinstance(move, Call):
        return move.side
    return "me"


def count_words(variant, seed):
    """Return how many words plain mode prints in one game against the `random` level.

    The player types the moves that the `memory` level would make.
    """
    record = cardtui.play(variant, ["memory", "random"], seed=seed)
    input_text = "".join(f"{input_for_move(move)}\n" for seat, move in record.moves if seat == 0)
    with patch("sys.stdin", io.StringIO(input_text)), redirect_stdout(io.StringIO()) as output:
        run(["play", variant, "--seed", str(seed), "--plain"])

    assert "Play again?" in output.getvalue()
    return len(output.getvalue().split())


def main():
    with temporary_data_dir():
        for variant in ("pairs", "books"):
            mean_words = fmean(count_words(variant, seed) for seed in SEEDS)
            print(f"Plain {variant}: {mean_words:,.0f} words a game")


if __name__ == "__main__":
    main()
