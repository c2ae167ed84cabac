"""Folding of a pile that is too long to draw, by grouping its less important nodes together."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from cardtui.classroom.xray.snapshot import PileSnapshot, Pointer


def fold_nodes(
    snapshot: PileSnapshot, important_pointers: Sequence[Pointer], slot_count: int
) -> list[list[int]]:
    """Split a pile's node numbers into at most `slot_count` runs, each to be drawn in one slot.

    The nodes nearest to the important pointers and to the pile's ends get a run each. The nodes
    between them are folded into longer runs. A pile with any nodes always gets at least one run.
    """
    nodes = list(snapshot.cards)
    anchors = _anchor_nodes(snapshot, important_pointers)
    anchor_indexes = [nodes.index(number) for number in anchors]

    def distance_to_anchor(index: int) -> tuple[int, int]:
        """Return the distance to the nearest anchor node, and that anchor's rank to break ties."""
        return min((abs(index - anchor), rank) for rank, anchor in enumerate(anchor_indexes))

    indexes_by_importance = sorted(range(len(nodes)), key=distance_to_anchor)

    # Keep fewer and fewer nodes on their own, until those nodes and the runs between them fit.
    for kept_count in range(min(len(nodes), slot_count), 0, -1):
        boundaries = {0, len(nodes)}
        for index in indexes_by_importance[:kept_count]:
            boundaries.update((index, index + 1))
        if len(boundaries) - 1 <= slot_count:
            return [nodes[start:end] for start, end in pairwise(sorted(boundaries))]
    return [nodes] if nodes else []


def _anchor_nodes(snapshot: PileSnapshot, important_pointers: Sequence[Pointer]) -> list[int]:
    """Return the numbers of the nodes that should stay visible, most important first.

    Both ends of a pointer are included, because an arrow means nothing if either end is hidden.
    """
    nodes = list(snapshot.cards)
    targets = snapshot.pointers
    nodes_with_detours = [
        number
        for number, following in zip_longest(nodes, nodes[1:])
        if snapshot.next_pointers.get(number) != following
    ]

    anchors = []
    for pointer in (*important_pointers, *snapshot.variables, *nodes_with_detours, "head", "tail"):
        # A pointer that is a number stands for the `next` pointer of the node with that number.
        if isinstance(pointer, int):
            anchors.append(pointer)
        target = targets.get(pointer)
        if target is not None:
            anchors.append(target)

    if nodes:
        anchors += [nodes[0], nodes[-1]]
    return [*anchors, *snapshot.notes]
