"""Seeded random numbers: stable deals, a fair shuffle, and each bot's generator for a turn."""

import copy
import pickle
from collections import Counter
from random import Random

import pytest

from cardtui.core.rng import PerTurnRandom, rng_for
from tests.games.helpers import StartedGame, cards


@pytest.mark.parametrize(
    ("variant_name", "seed", "top_cards"),
    [
        ("books", 1, "9S JD QD 7D QS 5D 7S"),
        ("pairs", 48213, "AS 10H AC 9S"),
        ("war", -7, "KS AS JH 9H QH 7S JS"),
        ("war-classic", 2**62, "JH 3D 3S 8H 5C 4S 5D"),
    ],
)
def test_a_seed_gives_the_same_deal_in_every_release(variant_name, seed, top_cards):
    assert StartedGame(variant_name, seed=seed).deal.hands[0][:7] == cards(top_cards)


def test_the_shuffle_makes_every_order_equally_likely():
    rng = rng_for(1, "test")
    orders = Counter()
    for _ in range(6000):
        items = [1, 2, 3]
        rng.shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < times < 1100 for times in orders.values())


def test_each_seed_and_purpose_gives_different_random_numbers():
    generators = [rng_for(seed, purpose) for seed in (1, -1) for purpose in ("deal", "coin")]
    assert len({rng.random() for rng in generators}) == 4


def test_a_turns_random_numbers_do_not_depend_on_what_earlier_turns_drew():
    unused_rng = PerTurnRandom(3)
    used_rng = PerTurnRandom(3)
    used_rng.gauss(0, 1)
    used_rng.sample(range(50), 20)
    draws = []
    for rng in (unused_rng, used_rng):
        rng.new_turn()
        draws.append([rng.gauss(0, 1), rng.random(), rng.randrange(1000)])
    assert draws[0] == draws[1]


def draws(rng):
    """Return a few random numbers from a generator, drawn by different methods."""
    return [rng.random(), rng.gauss(0, 1), rng.getrandbits(20), rng.random()]


@pytest.mark.parametrize("drawn_before", [0, 1, 2])
def test_a_bots_rng_is_seeded_saved_and_copied_as_any_random_is(drawn_before):
    rng = PerTurnRandom(5)
    for _ in range(drawn_before):
        rng.random()
    state = rng.getstate()
    copies = [copy.deepcopy(rng), pickle.loads(pickle.dumps(rng))]
    first = draws(rng)
    rng.setstate(state)
    assert [draws(generator) for generator in (rng, *copies)] == [first] * 3
    rng.new_turn()
    rng.seed(42)
    assert draws(rng) == draws(Random(42))
    rng.new_turn()
    rng.setstate(Random(7).getstate())
    assert draws(rng) == draws(Random(7))


def test_reading_the_state_of_a_bots_rng_does_not_change_its_numbers():
    inspected = PerTurnRandom(5)
    inspected.getstate()
    assert draws(inspected) == draws(PerTurnRandom(5))
