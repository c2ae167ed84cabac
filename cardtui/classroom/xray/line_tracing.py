"""Watching a pile at work, a line at a time, through the hook that debuggers use.

So a pile has no code for being watched, and what is shown cannot differ from what it does.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from msgspec import Struct, structs

from cardtui.classroom.xray.changes import Change, changes_shown
from cardtui.classroom.xray.snapshot import Camera, Pointer
from cardtui.classroom.xray.source_code import (
    COSTS,
    is_counted,
    is_shown,
    is_students,
    jumps_to_itself,
    source_of,
)
from cardtui.core.pile import Pile

MOST_LINES = 100_000  # in one call
MOST_WATCHED = 1_000  # lines; pictures of any more would only be of an endless loop

Hook = Callable[[FrameType, str, Any], Any]
Place = tuple[CodeType, int]  # a function, and a line of it


class Endless(BaseException):
    """A call has run too many lines. It is no `Exception`, so that the call does not catch it."""


@contextmanager
def tracing(hook: Hook) -> Iterator[None]:
    debugger = sys.gettrace()
    sys.settrace(hook)
    try:
        yield
    finally:
        sys.settrace(debugger)


class LineCounter:
    """A hook that counts the lines that run, and stops a loop that does not end."""

    def __init__(self) -> None:
        self.total = 0
        self.called: set[CodeType] = set()

    def __call__(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "call":
            if not is_counted(frame.f_code):
                return None
            self.called.add(frame.f_code)
            frame.f_trace_opcodes = jumps_to_itself(frame.f_code)
        elif event in ("line", "opcode"):
            self.total += 1
            if self.total > MOST_LINES:
                raise Endless
        return self


class _Running(Struct):
    """A function that has not yet returned, with its variables as they were last seen."""

    frame: FrameType
    line: int
    variables: dict[str, int | None] = {}


class Watcher(LineCounter):
    """A hook for one call, which takes a picture after each line that changes anything."""

    def __init__(self, pile: Pile) -> None:
        super().__init__()
        self.camera = Camera(pile)
        self.before = self._latest = self.camera.picture()
        self.changes: list[Change] = []
        self.stack: list[_Running] = []
        self.runs: Counter[Place] = Counter()  # Lines of ours count for the one that called them.
        self.last_line: Place | None = None
        self.setters: dict[Pointer, Place] = {}  # the last line to change each pointer, and "count"

    def __call__(self, frame: FrameType, event: str, argument: object) -> Any:
        """Python calls this before each line, which is just after the one before it."""
        hook = super().__call__(frame, event, argument)
        if hook and is_shown(frame.f_code):
            if event == "call":
                self._look()
                self.stack.append(_Running(frame, frame.f_lineno))
            self._look(is_entry=event == "call")
            self.stack[-1].line = frame.f_lineno
            self.last_line = self._students_line() or self.last_line
            if event == "return":
                self.stack.pop()
        if event == "line" and (place := self._students_line()):
            self.runs[place] += 1
        return hook

    def _students_line(self) -> Place | None:
        places = ((it.frame.f_code, it.line) for it in reversed(self.stack))
        return next((it for it in places if is_students(it[0].co_filename)), None)

    def _look(self, is_entry: bool = False) -> None:
        if not self.stack or self.total > MOST_WATCHED:
            return
        running = self.stack[-1]
        picture = self.camera.picture(running.frame.f_locals)
        earlier = structs.replace(self._latest, variables=running.variables)
        was = earlier.pointers
        moved = tuple(it for it, aim in picture.pointers.items() if aim != was.get(it))
        if moved or (picture.cards, picture.count) != (earlier.cards, earlier.count):
            source = source_of(code := running.frame.f_code, code.co_filename)
            line = min(source.lines, default=0) if is_entry else running.line
            self.changes.append(Change(source, line, picture, moved, is_entry))
        if place := self._students_line():
            counted = ["count"] if picture.count != earlier.count else []
            self.setters.update(dict.fromkeys([*moved, *counted], place))
        self._latest, running.variables = picture, picture.variables


@contextmanager
def watching(piles: Sequence[Pile], tell: Callable[[int, list[Change]], None]) -> Iterator[None]:
    """Whenever a call has changed one of these piles, `tell` is given its number and how."""
    numbers = {id(pile): number for number, pile in enumerate(piles)}
    watched: list[tuple[int, Watcher]] = []

    def hook(frame: FrameType, event: str, argument: object) -> Any:
        if not watched and (number := numbers.get(id(_pile_at_work(frame)))) is not None:
            watched.append((number, Watcher(piles[number])))
        if not watched or not watched[0][1](frame, event, argument):
            return None
        if event == "return" and not watched[0][1].stack:
            number, watcher = watched.pop()
            if watcher.camera.picture() != watcher.before:
                tell(number, changes_shown(watcher.before, watcher.changes))
        return hook

    with tracing(hook):
        yield


def _pile_at_work(frame: FrameType) -> object:
    """A method's `self`, whatever it is called, or the pile of a hand."""
    code = frame.f_code
    if not (code.co_argcount and (code.co_name in COSTS or is_students(code.co_filename))):
        return None
    owner = frame.f_locals.get(code.co_varnames[0])
    return owner if isinstance(owner, Pile) else getattr(owner, "pile", None)
