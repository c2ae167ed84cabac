"""The scores and confidence intervals that a simulation reports."""

from math import sqrt
from random import Random

import pytest

from cardtui.classroom.simulation.config import GameSummary
from cardtui.classroom.simulation.scoreboard import Scoreboard


def scoreboard_for(deals, players=2):
    """Return the scoreboard for some deals, each given as a list of its games' winners."""
    scoreboard = Scoreboard(players)
    for deal in deals:
        scoreboard.add_deal([GameSummary(winners, starter=0, length=50) for winners in deal])
    return scoreboard


def test_a_shared_win_is_split_and_is_nobodys_win():
    scoreboard = scoreboard_for([[(0,)], [(0, 1, 2)]], players=3)
    assert [scoreboard.score(player) for player in range(3)] == pytest.approx([2 / 3, 1 / 6, 1 / 6])
    assert (scoreboard.wins, scoreboard.draws) == ([1, 0, 0], 1)


def test_rotations_that_always_agree_count_as_one_sample():
    scoreboard = scoreboard_for([[(0,), (0,)], [(1,), (1,)]] * 500)
    assert scoreboard.margin(0) == pytest.approx(1.96 * sqrt(0.25 / 1000), rel=0.01)


def test_deals_that_are_always_split_narrow_the_interval_but_never_to_zero():
    assert 0 < scoreboard_for([[(0,), (1,)]] * 1000).margin(0) < 0.002


def test_one_deal_proves_nothing():
    assert scoreboard_for([[(0,), (0,)]]).margin(0) == 1


def test_the_interval_holds_the_true_score_19_times_in_20():
    rng = Random(1)

    def random_deal():
        chance = rng.choice([0.3, 0.9])  # Player 0 has this chance in both games of the deal.
        return [(int(rng.random() >= chance),) for _ in range(2)]

    scoreboards = [scoreboard_for([random_deal() for _ in range(50)]) for _ in range(600)]
    true_score = 0.6
    covering_count = sum(
        abs(scoreboard.score(0) - true_score) <= scoreboard.margin(0) for scoreboard in scoreboards
    )
    assert 555 <= covering_count <= 590
