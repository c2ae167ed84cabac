from math import sqrt
from random import Random

import pytest

from cardtui.simulation.plan import Outcome
from cardtui.simulation.tally import Tally


def tally_of(deals, players=2):
    tally = Tally(players)
    for deal in deals:
        tally.add_deal([Outcome(winners, 0, 50, 0, False, None) for winners in deal])
    return tally


def test_a_shared_win_is_split_and_is_nobodys_win():
    tally = tally_of([[(0,)], [(0, 1, 2)]], players=3)
    assert [tally.score(player) for player in range(3)] == pytest.approx([2 / 3, 1 / 6, 1 / 6])
    assert (tally.wins, tally.draws) == ([1, 0, 0], 1)


def test_rotations_that_always_agree_count_as_one_sample():
    tally = tally_of([[(0,), (0,)], [(1,), (1,)]] * 500)
    assert tally.margin(0) == pytest.approx(1.96 * sqrt(0.25 / 1000), rel=0.01)


def test_luck_that_cancels_narrows_the_interval_but_never_to_nothing():
    assert 0 < tally_of([[(0,), (1,)]] * 1000).margin(0) < 0.002


def test_one_deal_proves_nothing():
    assert tally_of([[(0,), (0,)]]).margin(0) == 1


def test_the_interval_holds_the_true_score_19_times_in_20():
    rng = Random(1)

    def deal():
        chance = rng.choice([0.3, 0.9])  # Both games share the deal's luck.
        return [(int(rng.random() >= chance),) for _ in range(2)]

    tallies = [tally_of([deal() for _ in range(50)]) for _ in range(600)]
    assert 555 <= sum(abs(tally.score(0) - 0.6) <= tally.margin(0) for tally in tallies) <= 590
