"""What a seed deals, and how it then plays, is kept for good.

The digests were taken from release 1.0.0: never make them again.
"""

import re
from hashlib import sha256

import pytest

import cardtui


class Gambler:
    """Draws luck in every way that a bot might."""

    def choose(self, view, rng):
        asks = list(view.legal)
        if len(view.hand) % 2:
            return rng.choice(asks)
        rng.shuffle(asks)
        luck = rng.random() + rng.gauss(0, 1) + rng.randrange(9) + rng.getrandbits(8)
        return rng.sample(asks, len(asks))[int(luck * 1000) % len(asks)]


RELEASED = {
    "f90c61ff49f0": ("pairs", ["random", "memory"], {}),
    "e53c4f5d91b3": ("pairs", ["expert", Gambler, "forgetful"], {"hand-size": 9, "next": "asked"}),
    "92a23b8ea575": ("books", ["expert", "random"], {}),
    "2b22de5f55a6": (
        "books",
        [Gambler] * 6,
        {"first": "random", "refill": "one", "lucky-draw": "pass"},
    ),
    "370b5ef8f37f": ("pairs", ["memory"] * 4, {"hand-size": 2, "refill": "none"}),
    "0ea504c3fc88": ("war", None, {}),
    "1fc2a404932e": ("war", None, {"second-tie": "return", "short": "draw", "pickup": "shuffled"}),
    "e8605b66695f": (
        "war-classic",
        None,
        {"short": "last-card", "pickup": "seat-order", "rounds": 200},
    ),
}


ADDED_SINCE = re.compile(
    r", ranks=13, give='all', end='sets'|, until='last-one', fighters='tied'"
    r"|, turned_over=\(.*?\), watching=\(\), winnings=\(\)"
)


def digest(game, bots, rules):
    told = sha256()
    for seed in range(12):
        record = cardtui.play(game, bots, seed=seed, rules=rules)
        whole = repr((record.deal, record.moves, list(cardtui.replay(record, 1))))
        told.update(ADDED_SINCE.sub("", whole).encode())
    return told.hexdigest()[:12]


@pytest.mark.parametrize("released", RELEASED)
def test_a_seed_gives_the_deal_the_moves_and_the_frames_that_it_did_when_released(released):
    assert digest(*RELEASED[released]) == released
