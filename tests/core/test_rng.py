import copy
import pickle
from collections import Counter
from random import Random

import pytest

from cardtui.core.rng import PerTurnRandom, rng_for
from tests.games.helpers import Table, cards


@pytest.mark.parametrize(
    ("game", "seed", "top"),
    [
        ("books", 1, "9S JD QD 7D QS 5D 7S"),
        ("pairs", 48213, "AS 10H AC 9S"),
        ("war", -7, "KS AS JH 9H QH 7S JS"),
        ("war-classic", 2**62, "JH 3D 3S 8H 5C 4S 5D"),
    ],
)
def test_a_seed_gives_the_same_deal_for_good(game, seed, top):
    assert Table(game, seed=seed).deal.hands[0][:7] == cards(top)


def test_the_shuffle_makes_every_order_equally_likely():
    chance, orders = rng_for(1, "test"), Counter()
    for _ in range(6000):
        items = [1, 2, 3]
        chance.shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < times < 1100 for times in orders.values())


def test_seeds_and_purposes_have_streams_of_their_own():
    streams = [rng_for(seed, purpose) for seed in (1, -1) for purpose in ("deal", "coin")]
    assert len({chance.random() for chance in streams}) == 4


def test_a_turns_luck_does_not_depend_on_what_earlier_turns_drew():
    frugal, greedy = PerTurnRandom(3), PerTurnRandom(3)
    greedy.gauss(0, 1)
    greedy.sample(range(50), 20)
    draws = []
    for chance in (frugal, greedy):
        chance.new_turn()
        draws.append([chance.gauss(0, 1), chance.random(), chance.randrange(1000)])
    assert draws[0] == draws[1]


def draws(rng):
    return [rng.random(), rng.gauss(0, 1), rng.getrandbits(20), rng.random()]


@pytest.mark.parametrize("drawn_before", [0, 1, 2])
def test_a_bots_luck_is_seeded_saved_and_copied_as_any_random_is(drawn_before):
    rng = PerTurnRandom(5)
    for _ in range(drawn_before):
        rng.random()
    state, twins = rng.getstate(), [copy.deepcopy(rng), pickle.loads(pickle.dumps(rng))]
    first = draws(rng)
    rng.setstate(state)
    assert [draws(it) for it in (rng, *twins)] == [first] * 3
    rng.new_turn()
    rng.seed(42)
    assert draws(rng) == draws(Random(42))
    rng.new_turn()
    rng.setstate(Random(7).getstate())
    assert draws(rng) == draws(Random(7))


def test_looking_at_a_bots_luck_does_not_change_it():
    looked_at = PerTurnRandom(5)
    looked_at.getstate()
    assert draws(looked_at) == draws(PerTurnRandom(5))
