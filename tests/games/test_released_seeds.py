"""A seed must give the same deal and the same play in every release.

The digests in this file were computed with release 1.0.0, or with 2.0.0 for the games that it
added. Never regenerate them.
"""

import re
from hashlib import sha256

import pytest

import cardtui


class Gambler:
    """A bot that draws random numbers by every method that a user's bot might use."""

    def choose(self, view, rng):
        asks = list(view.legal)
        if len(view.hand) % 2:
            return rng.choice(asks)
        rng.shuffle(asks)
        total = rng.random() + rng.gauss(0, 1) + rng.randrange(9) + rng.getrandbits(8)
        return rng.sample(asks, len(asks))[int(total * 1000) % len(asks)]


# For each digest, the variant, the bots and the house rules of the games that produced the digest.
GAMES_BY_DIGEST = {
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
    "a1f7414c10fc": ("crazy-eights", ["expert", "gentle"], {}),
    "59a1cc74c490": (
        "crazy-eights",
        [Gambler, "random", "random"],
        {"draw": "until-playable", "specials": "on"},
    ),
    "6cbc5c82974b": ("old-maid", ["random", Gambler, "random"], {}),
}


# Matches the fields that were added after release 1.0.0, as they appear in a `repr`.
NEWER_FIELDS = re.compile(
    r", ranks=13, give='all', end='sets'|, until='last-one', fighters='tied'"
    r"|, turned_over=\(.*?\), watching=\(\), winnings=\(\)"
)


def digest(variant_name, bots, rules):
    """Return a hash of the deals, the moves and seat 1's frames in twelve seeded games."""
    hasher = sha256()
    for seed in range(12):
        record = cardtui.play(variant_name, bots, seed=seed, rules=rules)
        game_text = repr((record.deal, record.moves, list(cardtui.replay(record, 1))))
        hasher.update(NEWER_FIELDS.sub("", game_text).encode())
    return hasher.hexdigest()[:12]


@pytest.mark.parametrize("expected", GAMES_BY_DIGEST)
def test_a_seed_gives_the_deal_the_moves_and_the_frames_that_it_did_when_released(expected):
    assert digest(*GAMES_BY_DIGEST[expected]) == expected
