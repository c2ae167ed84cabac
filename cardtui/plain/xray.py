"""The x-ray in lines."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cardtui.classroom.xray.changes import PileChange
from cardtui.classroom.xray.game_trace import Xray
from cardtui.classroom.xray.snapshot import PileSnapshot

if TYPE_CHECKING:
    from cardtui.classroom.check.checker import CheckFailure

XRAY_WORDS = ("x", "xray", "x-ray", "steps")


def pile_lines(xray: Xray, number: int) -> list[str]:
    pictures = xray.trace_at(number).after
    return [f"{name}: {_chain(it)}" for name, it in zip(xray.pile_names(), pictures, strict=True)]


def _chain(picture: PileSnapshot) -> str:
    cards = [str(picture.cards[index]) for index in picture.reachable_nodes] or ["None"]
    return f"head -> {' -> '.join(cards)} <- tail"


def step_lines(xray: Xray, first: int, last: int) -> list[str]:
    """Each change of the asks or rounds that these frames are in, with the line that made it."""
    while first and not xray.trace_at(first - 1).is_last_of_move:
        first -= 1
    lines = [
        f"{xray.pile_names()[pile]}, {step_line(change)}"
        for frame in range(first, last + 1)
        for pile, change in xray.trace_at(frame).changes
    ]
    return lines or ["No pointer has changed."]


def failure_lines(failures: Iterable["CheckFailure"]) -> Iterator[str]:
    """The last call of each sequence that `cardtui check` found wrong."""
    for failure in failures:
        yield f"\n{', then '.join(failure.steps)}:"
        yield from map(step_line, failure.changes)


def step_line(change: PileChange) -> str:
    name = ", ".join(filter(None, [change.source.name, change.source.cost.partition(",")[0]]))
    return f"{name}: {change.description.to_text(str)} Line {change.line}: {change.line_text}"
