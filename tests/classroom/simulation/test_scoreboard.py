from math import sqrt
from random import Random

import pytest

from cardtui.classroom.simulation.config import GameSummary
from cardtui.classroom.simulation.scoreboard import Scoreboard


def board_of(deals, players=2):
    board = Scoreboard(players)
    for deal in deals:
        board.add_deal([GameSummary(winners, 0, 50, 0, False, None) for winners in deal])
    return board


def test_a_shared_win_is_split_and_is_nobodys_win():
    board = board_of([[(0,)], [(0, 1, 2)]], players=3)
    assert [board.score(player) for player in range(3)] == pytest.approx([2 / 3, 1 / 6, 1 / 6])
    assert (board.wins, board.draws) == ([1, 0, 0], 1)


def test_rotations_that_always_agree_count_as_one_sample():
    board = board_of([[(0,), (0,)], [(1,), (1,)]] * 500)
    assert board.margin(0) == pytest.approx(1.96 * sqrt(0.25 / 1000), rel=0.01)


def test_luck_that_cancels_narrows_the_interval_but_never_to_nothing():
    assert 0 < board_of([[(0,), (1,)]] * 1000).margin(0) < 0.002


def test_one_deal_proves_nothing():
    assert board_of([[(0,), (0,)]]).margin(0) == 1


def test_the_interval_holds_the_true_score_19_times_in_20():
    rng = Random(1)

    def deal():
        chance = rng.choice([0.3, 0.9])  # Both games share the deal's luck.
        return [(int(rng.random() >= chance),) for _ in range(2)]

    boards = [board_of([deal() for _ in range(50)]) for _ in range(600)]
    assert 555 <= sum(abs(board.score(0) - 0.6) <= board.margin(0) for board in boards) <= 590
