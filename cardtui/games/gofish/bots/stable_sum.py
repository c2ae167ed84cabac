"""Adding up that comes out the same on every version of Python."""

from collections.abc import Iterable


def stable_sum(numbers: Iterable[float]) -> float:
    """From 3.12 on, `sum` rounds floats differently, which would tip an expert's near ties."""
    total = 0.0
    for number in numbers:
        total += number
    return total
