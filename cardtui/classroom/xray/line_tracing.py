"""Following a pile's methods line by line, with `sys.settrace`, the hook that debuggers use.

A pile therefore needs no code for the x-ray, and the x-ray always shows what really ran.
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
    COST_BY_METHOD,
    function_source,
    is_counted,
    is_shown,
    is_student_file,
    jumps_to_itself,
)
from cardtui.core.pile import Pile

MAX_LINES = 100_000  # A call that runs more lines than this is stopped as an endless loop.
# Snapshots stop after this many lines of one call, as any more would only show an endless loop.
MAX_SNAPSHOT_LINES = 1_000

TraceHook = Callable[[FrameType, str, Any], Any]
CodeLine = tuple[CodeType, int]  # A function's code object, and the number of one of its lines.


class EndlessLoop(BaseException):
    """A traced call has run too many lines.

    This is a `BaseException`, so that `except Exception` in the traced code does not catch it.
    """


@contextmanager
def tracing(hook: TraceHook) -> Iterator[None]:
    """Install a trace hook for a block, then restore the previous hook, such as a debugger's."""
    previous_hook = sys.gettrace()
    sys.settrace(hook)
    try:
        yield
    finally:
        sys.settrace(previous_hook)


class LineCounter:
    """A trace hook that counts the lines that run, and raises `EndlessLoop` after `MAX_LINES`."""

    def __init__(self) -> None:
        self.line_count = 0
        self.called_functions: set[CodeType] = set()

    def __call__(self, frame: FrameType, event: str, argument: object) -> Any:
        """Handle a trace event. Return this hook, or None to leave a called function untraced."""
        if event == "call":
            if not is_counted(frame.f_code):
                return None
            self.called_functions.add(frame.f_code)
            # A loop that jumps to its own instruction reports no lines, so count its instructions.
            frame.f_trace_opcodes = jumps_to_itself(frame.f_code)
        elif event in ("line", "opcode"):
            self.line_count += 1
            if self.line_count > MAX_LINES:
                raise EndlessLoop
        return self


class _RunningFunction(Struct):
    """A traced function that has not yet returned, with its line and variables as last seen."""

    frame: FrameType
    line: int
    variables: dict[str, int | None] = {}


class PileTracer(LineCounter):
    """A trace hook for one call on a pile, which takes a snapshot after each line that changes it.

    The tracer also notes which of a student's lines ran, so that a fault can be blamed on a line.
    """

    def __init__(self, pile: Pile) -> None:
        super().__init__()
        self.inspector = PileInspector(pile)
        self.before = self.inspector.snapshot()  # The pile as it was before the call.
        self._latest_snapshot = self.before
        self.changes: list[PileChange] = []
        self.stack: list[_RunningFunction] = []

        # How often each of the student's lines ran. A line of cardtui's own code is counted
        # towards the student's line that called it.
        self.line_run_counts: Counter[CodeLine] = Counter()
        self.last_student_line: CodeLine | None = None
        # For each pointer, and for "count", the last of the student's lines that changed it.
        self.last_setters: dict[Pointer, CodeLine] = {}

    def __call__(self, frame: FrameType, event: str, argument: object) -> Any:
        """Handle a trace event, recording any change that the previous line made to the pile.

        Python reports a line before running it, so a line's effect is seen at the next event.
        """
        hook = super().__call__(frame, event, argument)
        if hook and is_shown(frame.f_code):
            if event == "call":
                self._record_change()  # Record what the calling line has done so far.
                self.stack.append(_RunningFunction(frame, frame.f_lineno))
            self._record_change(is_entry=event == "call")
            self.stack[-1].line = frame.f_lineno
            self.last_student_line = self._current_student_line() or self.last_student_line
            if event == "return":
                self.stack.pop()

        if event == "line":
            student_line = self._current_student_line()
            if student_line:
                self.line_run_counts[student_line] += 1
        return hook

    def _current_student_line(self) -> CodeLine | None:
        """Return the innermost running line that is in a student's file, or None."""
        for function in reversed(self.stack):
            code = function.frame.f_code
            if is_student_file(code.co_filename):
                return code, function.line
        return None

    def _record_change(self, is_entry: bool = False) -> None:
        """Take a snapshot, and add a step to `changes` if any pointer, card or count has changed.

        `is_entry` means that the innermost function has just been called, and has run no line yet.
        """
        if not self.stack or self.line_count > MAX_SNAPSHOT_LINES:
            return

        function = self.stack[-1]
        snapshot = self.inspector.snapshot(function.frame.f_locals)
        # Compare with this function's variables: the latest snapshot may have another function's.
        previous = structs.replace(self._latest_snapshot, variables=function.variables)
        previous_targets = previous.pointers
        moved_pointers = tuple(
            pointer
            for pointer, target in snapshot.pointers.items()
            if target != previous_targets.get(pointer)
        )
        has_count_changed = snapshot.count != previous.count

        if moved_pointers or snapshot.cards != previous.cards or has_count_changed:
            code = function.frame.f_code
            source = function_source(code, code.co_filename)
            line = min(source.lines, default=0) if is_entry else function.line
            self.changes.append(PileChange(source, line, snapshot, moved_pointers, is_entry))

        if student_line := self._current_student_line():
            for pointer in moved_pointers:
                self.last_setters[pointer] = student_line
            if has_count_changed:
                self.last_setters["count"] = student_line

        self._latest_snapshot = snapshot
        function.variables = snapshot.variables


@contextmanager
def trace_piles(
    piles: Sequence[Pile], on_changes: Callable[[int, list[PileChange]], None]
) -> Iterator[None]:
    """Trace every call that is made on any of these piles during the block.

    After each call that changes a pile, `on_changes` gets the pile's index and the call's steps.
    """
    index_by_id = {id(pile): index for index, pile in enumerate(piles)}
    tracer: PileTracer | None = None  # The tracer for the call in progress, if there is one.
    pile_index = 0

    def hook(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal tracer, pile_index
        if tracer is None:
            pile_id = id(_pile_of_method(frame))
            if pile_id not in index_by_id:
                return None
            pile_index = index_by_id[pile_id]
            tracer = PileTracer(piles[pile_index])

        if not tracer(frame, event, argument):
            return None

        if event == "return" and not tracer.stack:
            finished = tracer
            tracer = None
            if finished.inspector.snapshot() != finished.before:
                on_changes(pile_index, describe_changes(finished.before, finished.changes))
        return hook

    with tracing(hook):
        yield


def _pile_of_method(frame: FrameType) -> object:
    """Return the pile on which a stack frame's method was called, or None for any other function.

    The pile is the first argument, whatever its name. For a Go Fish hand it is the hand's `pile`.
    """
    code = frame.f_code
    if not code.co_argcount:
        return None
    if code.co_name not in COST_BY_METHOD and not is_student_file(code.co_filename):
        return None

    first_argument = frame.f_locals.get(code.co_varnames[0])
    if isinstance(first_argument, Pile):
        return first_argument
    return getattr(first_argument, "pile", None)
