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

from cardtui.classroom.xray.changes import PileChange, describe_changes
from cardtui.classroom.xray.snapshot import PileInspector, Pointer
from cardtui.classroom.xray.source_code import (
    COSTS,
    function_source,
    is_counted,
    is_shown,
    is_student_file,
    jumps_to_itself,
)
from cardtui.core.pile import Pile

MAX_LINES = 100_000  # in one call
MOST_WATCHED = 1_000  # lines; pictures of any more would only be of an endless loop

Hook = Callable[[FrameType, str, Any], Any]
CodeLine = tuple[CodeType, int]  # a function, and a line of it


class EndlessLoop(BaseException):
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
            if self.total > MAX_LINES:
                raise EndlessLoop
        return self


class _Running(Struct):
    """A function that has not yet returned, with its variables as they were last seen."""

    frame: FrameType
    line: int
    variables: dict[str, int | None] = {}


class PileTracer(LineCounter):
    """A hook for one call, which takes a picture after each line that changes anything."""

    def __init__(self, pile: Pile) -> None:
        super().__init__()
        self.inspector = PileInspector(pile)
        self.before = self._latest = self.inspector.snapshot()
        self.changes: list[PileChange] = []
        self.stack: list[_Running] = []
        self.line_run_counts: Counter[CodeLine] = (
            Counter()
        )  # Lines of ours count for the one that called them.
        self.last_line: CodeLine | None = None
        self.last_setters: dict[
            Pointer, CodeLine
        ] = {}  # the last line to change each pointer, and "count"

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
            self.line_run_counts[place] += 1
        return hook

    def _students_line(self) -> CodeLine | None:
        places = ((it.frame.f_code, it.line) for it in reversed(self.stack))
        return next((it for it in places if is_student_file(it[0].co_filename)), None)

    def _look(self, is_entry: bool = False) -> None:
        if not self.stack or self.total > MOST_WATCHED:
            return
        running = self.stack[-1]
        picture = self.inspector.snapshot(running.frame.f_locals)
        earlier = structs.replace(self._latest, variables=running.variables)
        was = earlier.pointers
        moved = tuple(it for it, aim in picture.pointers.items() if aim != was.get(it))
        if moved or (picture.cards, picture.count) != (earlier.cards, earlier.count):
            source = function_source(code := running.frame.f_code, code.co_filename)
            line = min(source.lines, default=0) if is_entry else running.line
            self.changes.append(PileChange(source, line, picture, moved, is_entry))
        if place := self._students_line():
            counted = ["count"] if picture.count != earlier.count else []
            self.last_setters.update(dict.fromkeys([*moved, *counted], place))
        self._latest, running.variables = picture, picture.variables


@contextmanager
def trace_piles(
    piles: Sequence[Pile], tell: Callable[[int, list[PileChange]], None]
) -> Iterator[None]:
    """Whenever a call has changed one of these piles, `tell` is given its number and how."""
    numbers = {id(pile): number for number, pile in enumerate(piles)}
    watched: list[tuple[int, PileTracer]] = []

    def hook(frame: FrameType, event: str, argument: object) -> Any:
        if not watched and (number := numbers.get(id(_pile_at_work(frame)))) is not None:
            watched.append((number, PileTracer(piles[number])))
        if not watched or not watched[0][1](frame, event, argument):
            return None
        if event == "return" and not watched[0][1].stack:
            number, watcher = watched.pop()
            if watcher.inspector.snapshot() != watcher.before:
                tell(number, describe_changes(watcher.before, watcher.changes))
        return hook

    with tracing(hook):
        yield


def _pile_at_work(frame: FrameType) -> object:
    """A method's `self`, whatever it is called, or the pile of a hand."""
    code = frame.f_code
    if not (code.co_argcount and (code.co_name in COSTS or is_student_file(code.co_filename))):
        return None
    owner = frame.f_locals.get(code.co_varnames[0])
    return owner if isinstance(owner, Pile) else getattr(owner, "pile", None)
