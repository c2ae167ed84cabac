"""Folding of a pile that is too long to draw, by grouping its less important nodes together."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from cardtui.classroom.xray.snapshot import PileSnapshot, Pointer


def fold_nodes(
    snapshot: PileSnapshot, important_pointers: Sequence[Pointer], slot_count: int
) -> list[list[int]]:
    """Split a pile's node numbers into at most `slot_count` runs, so that the pile fits on screen.

    Each run is drawn in the space of one node. The nodes nearest to `important_pointers` and to the
    pile's ends get a run each, and so stay visible. The nodes between them are folded into longer
    runs. A pile with any nodes always gets at least one run.
    """
    nodes = list(snapshot.cards)
    anchors = _anchor_nodes(snapshot, important_pointers)
    anchor_indexes = [nodes.index(number) for number in anchors]

    def distance_to_anchor(index: int) -> tuple[int, int]:
        """Return a node's distance from the nearest anchor (a node that should stay visible).

        The second value is that anchor's place in order of importance, which breaks ties.
        """
        return min((abs(index - anchor), rank) for rank, anchor in enumerate(anchor_indexes))

    indexes_by_importance = sorted(range(len(nodes)), key=distance_to_anchor)

    # Show fewer and fewer nodes individually, folding each stretch of the other nodes into one
    # slot, until the pile fits in the slots available.
    for kept_count in range(min(len(nodes), slot_count), 0, -1):
        boundaries = {0, len(nodes)}
        for index in indexes_by_importance[:kept_count]:
            boundaries.update((index, index + 1))
        if len(boundaries) - 1 <= slot_count:
            return [nodes[start:end] for start, end in pairwise(sorted(boundaries))]
    return [nodes] if nodes else []


def _anchor_nodes(snapshot: PileSnapshot, important_pointers: Sequence[Pointer]) -> list[int]:
    """Return the numbers of the nodes to keep visible in a long pile, most important first.

    The nodes at both ends of an arrow are included, because the arrow means nothing without them.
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
        # A pointer is given either by name, such as "head", or as a node's number, which means that
        # node's `next`.
        if isinstance(pointer, int):
            anchors.append(pointer)
        target = targets.get(pointer)
        if target is not None:
            anchors.append(target)

    if nodes:
        anchors += [nodes[0], nodes[-1]]
    return [*anchors, *snapshot.notes]
