"""What is checked of each method, in plain sentences."""

from typing import NamedTuple, get_args

from cardtui.classroom.student_pile.compare import FaultKind

ANY_SIZE, EMPTY, ONE, SOME = range(100), range(1), range(1, 2), range(1, 100)
BEHAVIOUR = tuple(kind for kind in get_args(FaultKind) if kind not in ("slow", "list"))
LINKS = tuple(kind for kind in BEHAVIOUR if kind != "answer")


class Check(NamedTuple):
    """It fails on a fault of one of these `kinds`, or a crash, on a pile of one of these sizes."""

    operation: str
    words: str
    kinds: tuple[FaultKind, ...]
    sizes: range = ANY_SIZE

    @property
    def name(self) -> str:
        return f"{self.operation} {self.words}"


def _edges(operation: str) -> list[Check]:
    return [
        Check(operation, "works on an empty pile", BEHAVIOUR, EMPTY),
        Check(operation, "works on a pile of one node", BEHAVIOUR, ONE),
    ]


def _links(operation: str, sizes: range = ANY_SIZE) -> list[Check]:
    return [
        Check(operation, "makes no cycle", ("cycle",), sizes),
        Check(operation, "loses no node", ("lost",), sizes),
        Check(operation, "leaves the cards in the right order", ("order", "node"), sizes),
        Check(operation, "leaves head on the top node", ("head",), sizes),
        Check(operation, "leaves tail on the bottom node", ("tail",), sizes),
        Check(operation, "keeps count right", ("count",), sizes),
    ]


CHECKS = (
    Check("is_empty", "is True for an empty pile", ("answer",), EMPTY),
    Check("is_empty", "is False for a pile with cards", ("answer",), SOME),
    Check("is_empty", "leaves the pile as it was", LINKS),
    Check("is_empty", "is O(1)", ("slow",)),
    Check("peek", "raises IndexError on an empty pile", BEHAVIOUR, EMPTY),
    Check("peek", "returns the top card", ("answer",), SOME),
    Check("peek", "leaves the pile as it was", LINKS, SOME),
    Check("peek", "is O(1)", ("slow",), SOME),
    *_edges("add_bottom"),
    *_links("add_bottom"),
    Check("add_bottom", "keeps the cards in nodes, and in no Python list", ("list",)),
    Check("add_bottom", "is O(1)", ("slow",)),
    Check("take_top", "raises IndexError on an empty pile", BEHAVIOUR, EMPTY),
    Check("take_top", "works on a pile of one node", BEHAVIOUR, ONE),
    Check("take_top", "returns the top card", ("answer",), SOME),
    *_links("take_top", SOME),
    Check("take_top", "is O(1)", ("slow",), SOME),
    *_edges("add_after"),
    Check("add_after", "returns the new node", ("answer",)),
    *_links("add_after"),
    Check("add_after", "keeps the cards in nodes, and in no Python list", ("list",)),
    Check("add_after", "is O(1)", ("slow",)),
    *_edges("take_after"),
    Check("take_after", "returns the cards that it took, as a tuple", ("answer",)),
    *_links("take_after"),
    Check("take_after", "is O(1) for one card", ("slow",)),
)
