"""Folding of a pile that is too long to draw, by grouping its less important nodes together."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from cardtui.classroom.xray.snapshot import PileSnapshot, Pointer


def fold_nodes(
    snapshot: PileSnapshot, important_pointers: Sequence[Pointer], slot_count: int
) -> list[list[int]]:
    """Split a pile's node numbers into at most `slot_count` groups, so that it fits on screen.

    Each group is drawn in the space of one node. The nodes nearest to `important_pointers` and to
    the pile's ends get a group each, and so stay visible. Each stretch of nodes between them
    becomes one group. A pile with any nodes always gets at least one group.
    """
    nodes = list(snapshot.cards)
    anchors = _anchor_nodes(snapshot, important_pointers)
    anchor_indexes = [nodes.index(number) for number in anchors]

    def distance_to_anchor(index: int) -> tuple[int, int]:
        """Return a sort key that puts first the nodes that most deserve to stay visible.

        The key is the distance to the nearest anchor (an important node, such as the head), and
        then that anchor's place in order of importance, which breaks ties.
        """
        return min((abs(index - anchor), rank) for rank, anchor in enumerate(anchor_indexes))

    indexes_by_importance = sorted(range(len(nodes)), key=distance_to_anchor)

    # Keep the `kept_count` most important nodes visible, and merge each stretch of other nodes into
    # one group. Try keeping fewer and fewer nodes until the pile fits.
    for kept_count in range(min(len(nodes), slot_count), 0, -1):
        boundaries = {0, len(nodes)}
        for index in indexes_by_importance[:kept_count]:
            boundaries.update((index, index + 1))
        if len(boundaries) - 1 <= slot_count:
            return [nodes[start:end] for start, end in pairwise(sorted(boundaries))]
    return [nodes] if nodes else []


def _anchor_nodes(snapshot: PileSnapshot, important_pointers: Sequence[Pointer]) -> list[int]:
    """Return the numbers of the nodes to keep visible in a long pile, most important first.

    For each `next` pointer of interest, both its node and its target are included, so that its
    arrow can be drawn.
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
        # A pointer is either a name, such as "head", or a node's number, which stands for that
        # node's `next` pointer.
        if isinstance(pointer, int):
            anchors.append(pointer)
        target = targets.get(pointer)
        if target is not None:
            anchors.append(target)

    if nodes:
        anchors += [nodes[0], nodes[-1]]
    return [*anchors, *snapshot.notes]
