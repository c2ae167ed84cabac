"""Seeds, and random numbers that are the same on every machine and Python version.

Python promises to keep only `Random(int).random()` the same between versions. This module
therefore builds its own `shuffle` and `choice` on that one method.
"""

from collections.abc import MutableSequence, Sequence
from hashlib import sha256
from math import floor
from random import Random, SystemRandom
from typing import Any, TypeVar

T = TypeVar("T")

SEED_RANGE = range(-(2**63), 2**63)
FLOAT_BITS = 53  # The number of random bits in each float that `Random.random` returns.
RANDOM_STATE_LENGTH = 3  # The number of items in the tuple that `Random.getstate` returns.


def new_short_seed() -> int:
    """Return a random seed that is short enough for a player to read on screen and type again."""
    return SystemRandom().randrange(1, 1_000_000)


def new_secret_seed() -> int:
    """Return a random seed that is too large to guess.

    A player could find a short seed, and so every hidden card, by trying each short seed until
    the deal matched the player's own hand.
    """
    return SystemRandom().randrange(SEED_RANGE.stop)


def derive_seed(seed: int, purpose: str) -> int:
    """Return a separate seed for one purpose, such as "deal", by hashing the game's seed.

    The game's seed cannot be read back from the derived seed.
    """
    digest = sha256(f"{seed}/{purpose}".encode()).digest()
    return int.from_bytes(digest[:6])


class StableRandom(Random):
    """A random number generator whose `choice` and `shuffle` do not vary with Python's version."""

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[floor(self.random() * len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        """Shuffle a list in place by the Fisher-Yates method.

        Working back from the end, swap each item with a random item at or before its position.
        """
        for last in range(len(x) - 1, 0, -1):
            pick = floor(self.random() * (last + 1))
            x[last], x[pick] = x[pick], x[last]


def rng_for(seed: int, purpose: str) -> StableRandom:
    """Return a new random number generator for one purpose in a game, such as "deal" or "coin".

    Each purpose has its own generator, so that drawing numbers for one purpose never changes
    the numbers for another.
    """
    return StableRandom(derive_seed(seed, purpose))


class PerTurnRandom(StableRandom):
    """A bot's random number generator, which starts a new sequence on each of the bot's turns.

    A turn's numbers do not depend on how many numbers the bot drew in earlier turns. Resuming a
    saved game can therefore skip the turns already played, without running the bot again.

    Each turn takes one float, `_turn_float`, from a master generator. The turn's first call of
    `random` returns that float. Any other numbers in the turn come from a generator seeded with it.
    """

    __slots__ = ("_is_float_drawn", "_is_seeded", "_turn_float", "_turn_rng", "gauss_next")

    def __init__(self, seed: int = 0) -> None:
        self._turn_rng = Random(seed)
        self.new_turn()

    def new_turn(self) -> None:
        """Start the sequence of random numbers for the bot's next turn."""
        self._turn_float = self._turn_rng.random()
        self._is_float_drawn = False
        self._is_seeded = False
        # `Random.gauss` makes two numbers at a time, and saves one in `gauss_next`. Clear it, so
        # that no number carries over from the bot's previous turn.
        self.gauss_next = None

    def random(self) -> float:
        if not self._is_float_drawn:
            self._is_float_drawn = True
            return self._turn_float
        self._seed_this_turn()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self._seed_this_turn()
        return super().getrandbits(k)

    def seed(self, a: Any = None, version: int = 2) -> None:
        """Reseed the bot's generator for the rest of this turn. The next turn ignores the seed."""
        self._is_float_drawn = True
        self._is_seeded = True
        super().seed(a, version)

    def getstate(self) -> tuple[Any, ...]:
        """Return the generator's state, in the form that `setstate` restores.

        This is the tuple that `Random.getstate` returns. If `random` has not yet returned this
        turn's first number, `_turn_float`, that number is added as an extra item.
        """
        self._seed_this_turn()
        if self._is_float_drawn:
            return super().getstate()
        return (*super().getstate(), self._turn_float)

    def setstate(self, state: tuple[Any, ...]) -> None:
        """Restore the generator to a state saved by `getstate`, or by an ordinary `Random`."""
        super().setstate(state[:RANDOM_STATE_LENGTH])
        self._is_seeded = True
        self._is_float_drawn = len(state) == RANDOM_STATE_LENGTH
        if not self._is_float_drawn:
            self._turn_float = state[RANDOM_STATE_LENGTH]

    def _seed_this_turn(self) -> None:
        """Seed the generator for the bot's current turn, unless that is already done.

        The seed is made from `_turn_float`, the random number that was drawn when the turn began.
        """
        if not self._is_seeded:
            self._is_seeded = True
            super().seed(int(self._turn_float * 2**FLOAT_BITS))
