"""Randomness that comes out the same on every machine and Python version.

Python promises to keep only `Random(int).random()` as it is, not `shuffle` or `choice`,
so those two are written here on top of it.
"""

from collections.abc import MutableSequence, Sequence
from hashlib import sha256
from math import floor
from random import Random, SystemRandom
from typing import Any, TypeVar

T = TypeVar("T")

SEED_RANGE = range(-(2**63), 2**63)


def new_short_seed() -> int:
    """A seed short enough to read off the table and type again."""
    return SystemRandom().randrange(1, 1_000_000)


def new_secret_seed() -> int:
    """Too long to be found by trying them all, as every short one can be from one hand."""
    return SystemRandom().randrange(SEED_RANGE.stop)


def derive_seed(seed: int, purpose: str) -> int:
    """A seed for one purpose, from which the game's own seed cannot be read."""
    return int.from_bytes(sha256(f"{seed}/{purpose}".encode()).digest()[:6])


class StableRandom(Random):
    """A stream of luck. The deal, the coin and each bot have one each, so none disturbs another."""

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[floor(self.random() * len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        """Fisher and Yates: fill the last place with any item, then the one before it, and on."""
        for last in range(len(x) - 1, 0, -1):
            pick = floor(self.random() * (last + 1))
            x[last], x[pick] = x[pick], x[last]


def rng_for(seed: int, purpose: str) -> StableRandom:
    return StableRandom(derive_seed(seed, purpose))


class PerTurnRandom(StableRandom):
    """A bot's luck, which starts afresh on each of its turns.

    However much a bot draws, the next turn's luck is the same. A resumed game can therefore
    skip the turns already played without asking the bot again.

    Each turn has one number of its own. That is the turn's first draw, and the seed of any more.
    """

    __slots__ = ("_drawn", "_number", "_seeded", "_turns", "gauss_next")

    def __init__(self, seed: int = 0) -> None:
        self._turns = Random(seed)
        self.new_turn()

    def new_turn(self) -> None:
        self._number = self._turns.random()
        self._drawn = self._seeded = False
        self.gauss_next = None  # `gauss` makes two numbers at a time and keeps one

    def random(self) -> float:
        if not self._drawn:
            self._drawn = True
            return self._number
        self._seed_this_turn()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self._seed_this_turn()
        return super().getrandbits(k)

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._drawn = self._seeded = True
        super().seed(a, version)

    def getstate(self) -> tuple[Any, ...]:
        """That of any `Random`, and after it the turn's number if that is still to be drawn."""
        self._seed_this_turn()
        return super().getstate() if self._drawn else (*super().getstate(), self._number)

    def setstate(self, state: tuple[Any, ...]) -> None:
        super().setstate(state[:3])
        self._drawn, self._seeded = len(state) == 3, True
        if not self._drawn:
            self._number = state[3]

    def _seed_this_turn(self) -> None:
        if not self._seeded:
            self._seeded = True
            super().seed(int(self._number * 2**53))
