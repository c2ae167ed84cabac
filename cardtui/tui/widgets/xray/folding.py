"""Which nodes of a long pile stay in sight, and which are folded away."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from cardtui.classroom.xray.snapshot import PileSnapshot, Pointer


def folded(picture: PileSnapshot, moved: Sequence[Pointer], slots: int) -> list[list[int]]:
    """Runs of nodes, one to a slot. Those furthest from anything of interest share a slot."""
    row = list(picture.cards)
    anchors = [row.index(number) for number in _anchors(picture, moved) if number is not None]

    def distance(index: int) -> tuple[int, int]:
        return min((abs(index - anchor), order) for order, anchor in enumerate(anchors))

    by_interest = sorted(range(len(row)), key=distance)
    for shown in range(min(len(row), slots), 0, -1):
        kept = by_interest[:shown]
        edges = sorted({0, len(row), *kept, *(index + 1 for index in kept)})
        if len(edges) - 1 <= slots:
            return [row[start:end] for start, end in pairwise(edges)]
    return [row] if row else []


def _anchors(picture: PileSnapshot, moved: Sequence[Pointer]) -> list[int | None]:
    """The nodes to keep in sight, the dearest first: a pointer means nothing without both ends."""
    row, aims = list(picture.cards), picture.pointers
    skips = [
        it
        for it, neighbour in zip_longest(row, row[1:])
        if picture.next_pointers.get(it) != neighbour
    ]
    ends: list[int | None] = []
    for pointer in (*moved, *picture.variables, *skips, "head", "tail"):
        ends += [pointer if isinstance(pointer, int) else None, aims.get(pointer)]
    return [*ends, *row[:1], *row[-1:], *picture.notes]
