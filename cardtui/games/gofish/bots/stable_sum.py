"""A sum of floats that gives the same result on every version of Python."""

from collections.abc import Iterable


def stable_sum(numbers: Iterable[float]) -> float:
    """Add floats from left to right, rounding after each addition.

    The built-in `sum` rounds differently from Python 3.12 on. That difference would change the
    expert's choice between asks of nearly equal value, and so change the game that a seed gives.
    """
    total = 0.0
    for number in numbers:
        total += number
    return total
