"""Tests of Go Fish's pace. They add up the animation's pauses, and measure no real time."""

from itertools import pairwise

import pytest

from tests.tui.driver import new_game, running
from tests.tui.pace import time_game


async def times_between_computer_asks(variant):
    """Return the seconds from each ask to the next, in a computer's long run of hits."""
    start = new_game(
        variant, deal="2C 3C 4C 5C 6C 7C\n2D 3D 4D 5D 6D 7D", first="toss", seed=2, ranks=7
    )
    async with running() as player:
        player.app.settings.hands_on = "off"
        timeline = await time_game(player, start, seed=1)
    first_run = timeline.asks[:6]
    assert [seat for _, seat in first_run] == [1] * 6
    return [later - earlier for (earlier, _), (later, _) in pairwise(first_run)]


@pytest.mark.parametrize("seed", [1, 2, 31])
async def test_pairs_takes_at_most_two_minutes_with_no_wait_over_eight_seconds(seed):
    async with running() as player:
        timeline = await time_game(player, new_game("pairs", seed=seed), seed)
    assert 30 < timeline.now <= 120
    assert timeline.longest_wait <= 8


async def test_a_computers_long_run_speeds_up_but_each_ask_stays_long_enough_to_read():
    times = await times_between_computer_asks("pairs")
    assert times[0] > times[1] > times[2] > times[3]
    assert min(times) > 0.55


async def test_junior_keeps_its_gentle_pace_in_a_long_run():
    times = await times_between_computer_asks("junior")
    assert min(times) == pytest.approx(max(times))
    assert min(times) > 3
