"""Plain mode's x-ray: each pile as a linked list, and each pointer change, in lines of text."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cardtui.classroom.xray.changes import PileChange
from cardtui.classroom.xray.game_trace import Xray
from cardtui.classroom.xray.snapshot import PileSnapshot

if TYPE_CHECKING:
    from cardtui.classroom.check.report import CheckFailure

XRAY_COMMANDS = ("x", "xray", "x-ray", "steps")
# How help lists those commands.
XRAY_COMMAND_HELP = ("xray (the linked lists)", "steps (their last changes)")


def pile_lines(xray: Xray, frame_index: int) -> list[str]:
    """Return a line for each pile of cards, showing its linked list after a given game event."""
    snapshots = xray.trace_at(frame_index).after
    return [
        f"{name}: {_format_linked_list(snapshot)}"
        for name, snapshot in zip(xray.pile_names(), snapshots, strict=True)
    ]


def _format_linked_list(snapshot: PileSnapshot) -> str:
    """Return a pile as text, such as "head -> 8H -> 3S <- tail"."""
    cards = [str(snapshot.cards[index]) for index in snapshot.reachable_nodes] or ["None"]
    return f"head -> {' -> '.join(cards)} <- tail"


def step_lines(xray: Xray, first_index: int, last_index: int) -> list[str]:
    """Return a line for each pointer assignment in the piles' linked lists during some game events.

    The events run from `first_index` to `last_index` inclusive. If `first_index` falls in the
    middle of a move, the lines start from the beginning of that move.
    """
    while first_index and not xray.trace_at(first_index - 1).is_last_of_move:
        first_index -= 1

    lines = []
    for frame_index in range(first_index, last_index + 1):
        for pile_index, change in xray.trace_at(frame_index).changes:
            lines.append(f"{xray.pile_names()[pile_index]}, {_describe_change(change)}")
    return lines or ["No pointer has changed."]


def failure_lines(failures: Iterable["CheckFailure"]) -> Iterator[str]:
    """Yield lines that describe each failure that `cardtui check` found in a student's linked list.

    The lines give the method calls that led to the failure, then the pointers that the last call
    set.
    """
    for failure in failures:
        yield f"\n{', then '.join(failure.steps)}:"
        yield from map(_describe_change, failure.changes)


def _describe_change(change: PileChange) -> str:
    """Return a line that describes one pointer assignment in a linked list, and its code."""
    method = change.source.name
    # A method's cost is text such as "O(n), a walk to the place". Keep only the big-O part.
    cost, _, _ = change.source.cost.partition(",")
    label = ", ".join(part for part in (method, cost) if part)
    return f"{label}: {change.description.to_text(str)} Line {change.line}: {change.line_text}"
