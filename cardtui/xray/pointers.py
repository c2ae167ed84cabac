"""Watching a `Pile` at work, a line at a time, through the hook that debuggers use.

So pile.py has no code for being watched, and what is shown cannot differ from what it does.
"""

import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from types import FrameType
from typing import Any

from msgspec import Struct

from cardtui.core.cards import Card
from cardtui.core.pile import Node, Pile
from cardtui.core.words import Sentence, sentence

COSTS = {
    "take_top": "O(1)",
    "add_bottom": "O(1)",
    "add_after": "O(1), once a walk has found the place",
    "take_after": "O(k) for k cards, once the place is known",
}
OPERATIONS = {getattr(Pile, name).__code__ for name in COSTS}


class Picture(Struct, frozen=True):
    """A pile's nodes in a row. A pointer is an index in that row, or None."""

    cards: tuple[Card, ...]
    nexts: tuple[int | None, ...]
    head: int | None
    tail: int | None
    count: int

    @property
    def linked(self) -> list[int]:
        """The places that can be reached from the head. Any others are coming or going."""
        indexes, index = [], self.head
        while index is not None:
            indexes.append(index)
            index = self.nexts[index]
        return indexes

    @property
    def settled(self) -> "Picture":
        """Without the nodes that have been unlinked."""
        return picture_of(Pile(self.cards[index] for index in self.linked))


class Change(Struct, frozen=True):
    """What one line of pile.py did to one pile. `focus` is the places that it is about."""

    pile: int
    operation: str
    line_number: int
    words: Sentence
    focus: tuple[int, ...]
    picture: Picture


OnChanges = Callable[[list[Change]], None]


class _Pointers(Struct, frozen=True):
    """The real ones, at one moment."""

    nexts: dict[Node, Node | None]
    head: Node | None
    tail: Node | None
    count: int

    def picture(self, row: Sequence[Node]) -> Picture:
        nodes = [node for node in row if node in self.nexts]
        indexes = {node: index for index, node in enumerate(nodes)}

        def index_of(node: Node | None) -> int | None:
            return indexes[node] if node else None

        nexts = tuple(index_of(self.nexts[node]) for node in nodes)
        cards = tuple(node.card for node in nodes)
        return Picture(cards, nexts, index_of(self.head), index_of(self.tail), self.count)


def picture_of(pile: Pile) -> Picture:
    nodes = _walk(pile)
    return _pointers(pile, nodes).picture(nodes)


@cache
def source_of(operation: str) -> list[tuple[int, str]]:
    """The numbered lines of one of `Pile`'s methods, without its docstring and comments."""
    lines, first = inspect.getsourcelines(getattr(Pile, operation))
    numbered = ((number, text[4:].rstrip()) for number, text in enumerate(lines, start=first))
    return [(n, text) for n, text in numbered if not text.lstrip().startswith(("#", '"""'))]


@contextmanager
def watching(piles: Sequence[Pile], tell: OnChanges) -> Iterator[None]:
    """Whenever an operation on one of these piles ends, `tell` is given its changes."""

    def on_call(frame: FrameType, event: str, arg: object) -> Any:
        if frame.f_code in OPERATIONS and frame.f_locals["self"] in piles:
            return _Operation(frame, piles.index(frame.f_locals["self"]), tell).on_line
        return None

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(debugger)


class _Operation:
    def __init__(self, frame: FrameType, number: int, tell: OnChanges) -> None:
        self._pile: Pile = frame.f_locals["self"]
        self._number, self._tell = number, tell
        self._nodes = _walk(self._pile)
        self._states = [(0, _pointers(self._pile, self._nodes))]
        self._line = 0  # the one that is running

    def on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        """Called before each line, which is just after the one before it, and at the end."""
        node = frame.f_locals.get("node")
        if node and node not in self._nodes:
            self._nodes.append(node)
        if (state := _pointers(self._pile, self._nodes)) != self._states[-1][1]:
            self._states.append((self._line, state))
        self._line = frame.f_lineno
        if event == "return":
            self._tell(self._changes(frame.f_code.co_name))
        return self.on_line

    def _changes(self, operation: str) -> list[Change]:
        """All are drawn on one row, the longer of before and after, so that no node jumps."""
        row = max(_walk(self._pile), self._nodes, key=len)
        pictures = [(number, state.picture(row)) for number, state in self._states]
        return [
            Change(self._number, operation, number, *_difference(before, after), after)
            for (_, before), (number, after) in pairwise(pictures)
        ]


def _walk(pile: Pile) -> list[Node]:
    nodes, node = [], pile.head
    while node is not None:
        nodes.append(node)
        node = node.next
    return nodes


def _pointers(pile: Pile, nodes: Sequence[Node]) -> _Pointers:
    return _Pointers({node: node.next for node in nodes}, pile.head, pile.tail, pile.count)


def _difference(before: Picture, after: Picture) -> tuple[Sentence, tuple[int, ...]]:
    """One change in words, and the places that it is about."""
    cards = after.cards
    loose = tuple(index for index in range(len(cards)) if index not in after.linked)

    def aimed(pointer: str, index: int | None) -> list[Any]:
        return (
            [f"{pointer} becomes None"]
            if index is None
            else [f"{pointer} now points to ", cards[index]]
        )

    if len(cards) > len(before.cards):
        return sentence("A new node holds ", cards[loose[0]], ". Nothing points to it yet."), loose
    if after.count != before.count:
        return sentence(f"count becomes {after.count}."), loose
    gone = [cards[index] for index in before.linked if index in loose]
    ending = [", which unlinks ", gone, "."] if gone else ["."]
    if after.head != before.head:
        return sentence(*aimed("head", after.head), *ending), (after.head or 0, *loose)
    if after.tail != before.tail:
        ending = [": the list is empty."] if after.tail is None else ending
        return sentence(*aimed("tail", after.tail), *ending), (after.tail or 0, *loose)
    index = next(n for n, aim in enumerate(after.nexts) if aim != before.nexts[n])
    return sentence(cards[index], *aimed("'s next", after.nexts[index]), *ending), (index, *loose)
