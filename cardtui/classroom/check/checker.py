"""Checking one file: its pile runs in a process of its own, and is given each sequence in turn."""

from contextlib import closing
from pathlib import Path
from typing import Literal, get_args

from msgspec import Struct, structs

from cardtui.classroom.check import child_main
from cardtui.classroom.check.blame import Evidence, why_missing
from cardtui.classroom.check.checks import CHECKS, Check
from cardtui.classroom.check.child_main import Ready, Reply, Trial, Tried
from cardtui.classroom.check.sequences import SHORT, Calls, sequences, sizes_along
from cardtui.classroom.processes.child_process import ChildLost, ChildProcess
from cardtui.classroom.processes.child_startup import FailureReply
from cardtui.classroom.student_pile.calls import OPERATIONS, format_calls
from cardtui.classroom.student_pile.compare import PileFault
from cardtui.classroom.student_pile.loading import parse_pile_argument
from cardtui.classroom.submissions import normalised_code
from cardtui.classroom.xray.changes import PileChange
from cardtui.core.errors import InputError
from cardtui.core.text import capitalise_first
from cardtui.session.bot_loading.user_code import display_path

Status = Literal["passed", "failed", "missing"]
LOAD_TIME, CALL_TIME = 5.0, 2.0  # seconds; only for a hang that counting lines cannot see
SHARED = (
    "In a fresh run these calls do otherwise. Is something kept from one pile to the "
    "next, in a default argument, a global or a class variable?"
)
BORROWED = "(The pile was filled by cardtui's own add_bottom, as yours is not ready.)"


class CheckFailure(Struct, frozen=True, eq=False):
    steps: list[str]
    message: str
    changes: list[PileChange]  # for the x-ray; none if the process was lost


class CheckReport(Struct):
    """With a `fault`, the file could not be loaded, and nothing was checked."""

    name: str = ""  # of the class
    fault: str = ""
    trace: list[str] = []  # of the fault
    missing: list[str] = []
    failures: dict[Check, CheckFailure] = {}
    notes: list[str] = []

    def status(self, check: Check) -> Status:
        if check.operation in self.missing:
            return "missing"
        return "failed" if check in self.failures else "passed"

    @property
    def checks(self) -> tuple[Check, ...]:
        return () if self.fault else CHECKS

    def status_of(self, operation: str) -> Status | None:
        """A method passes only if all of its checks do."""
        found = [self.status(it) for it in self.checks if it.operation == operation]
        return "failed" if "failed" in found else next(iter(found), None)

    def by_failure(self) -> dict[CheckFailure, list[Check]]:
        """One fault often fails several checks."""
        grouped: dict[CheckFailure, list[Check]] = {}
        for check, failure in self.failures.items():
            if check.operation not in self.missing:
                grouped.setdefault(failure, []).append(check)
        return grouped

    @property
    def counts(self) -> dict[Status, int]:
        statuses = [self.status(it) for it in self.checks]
        return {status: statuses.count(status) for status in get_args(Status)}


def check_file(typed: str) -> CheckReport:
    """`typed` is `file.py` or `file.py:Class`."""
    try:
        with closing(_Checker(*parse_pile_argument(typed))) as checker:
            return checker.run()
    except InputError as error:
        return CheckReport(fault=str(error), trace=getattr(error, "__notes__", []))


class _Checker:
    def __init__(self, file: Path, name: str) -> None:
        self._file, self._name = str(file), name
        self._child: ChildProcess | None = None
        self._report = CheckReport()
        self._hopeless: set[str] = set()  # methods that are not called again
        self._usual_lines = dict.fromkeys(OPERATIONS, 0)  # the most, on a short pile
        # The sequences that leave a sound pile: its size, and if it needs our `add_bottom`.
        self._sound: dict[Calls, tuple[int, bool]] = {(): (0, False)}

    def run(self) -> CheckReport:
        ready = self._start()
        self._report = CheckReport(ready.name, missing=[*ready.inherited])
        for calls in sequences():
            if calls[:-1] in self._sound:
                size, is_borrowed = self._sound[calls[:-1]]
                is_right = self._is_right(calls, size, is_borrowed)
                if is_right or calls[-1].operation == "add_bottom":
                    self._sound[calls] = sizes_along(calls)[-1], is_borrowed or not is_right
        code = normalised_code(Path(self._file))
        hints = (why_missing(it, code, it in ready.inherited) for it in self._report.missing)
        self._report.notes[:0] = filter(None, hints)
        return self._report

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = None

    def _start(self) -> Ready:
        self._child = ChildProcess(child_main.main, [self._file, self._name], Reply, is_heard=False)
        try:
            reply = self._child.ask(None, LOAD_TIME)
        except ChildLost as lost:
            where = lost.where or display_path(self._file)
            raise InputError(f"the pile failed to load at {where}: {lost}") from None
        if isinstance(reply, FailureReply):
            error = InputError(reply.words)
            error.__notes__ = [*reply.trace]
            raise error
        assert isinstance(reply, Ready)
        return reply

    def _is_right(self, calls: Calls, size: int, is_borrowed: bool) -> bool:
        operation, missing = calls[-1].operation, self._report.missing
        if operation in missing or operation in self._hopeless:
            return False
        usual, is_o1 = self._usual_lines[operation], calls[-1].most in (None, 1)
        trial = Trial(calls, missing, is_borrowed, usual if is_o1 and size > SHORT else None)
        tried = self._ask(trial)
        if tried.unwritten and tried.unwritten not in missing:
            missing.append(tried.unwritten)
            if tried.unwritten == operation and tried.lines > 1:
                self._report.notes.append(f"{operation} is begun, but raises NotImplementedError")
            return self._is_right(calls, size, is_borrowed)
        if is_o1 and size <= 2:
            self._usual_lines[operation] = max(usual, tried.lines)
        self._note_ours(operation, tried.ours)
        if tried.faults:
            self._fail(structs.replace(trial, calls=calls[: tried.stopped_after]), tried)
        return all(it.kind in ("slow", "list") for it in tried.faults)

    def _ask(self, trial: Trial) -> Tried:
        if self._child is None:
            self._start()
        assert self._child
        try:
            tried: Tried = self._child.ask(trial, CALL_TIME)
        except ChildLost as lost:
            self.close()
            found = f"{lost} at {lost.where}" if lost.where else str(lost)
            return Tried([PileFault("crash", "it to finish", found)], is_hopeless=True)
        return tried

    def _note_ours(self, operation: str, ours: list[str]) -> None:
        for name in ours:
            note = f"{operation} leaves its work to cardtui's own {name}"
            is_work = name == operation or name not in ("is_empty", "peek")
            if is_work and note not in self._report.notes:
                self._report.notes.append(note)

    def _fail(self, trial: Trial, tried: Tried) -> None:
        """Give each check that has not failed before the first of these faults that is its own."""
        operation, failures = trial.calls[-1].operation, self._report.failures
        size = self._sound[trial.calls[:-1]][0]
        due = {
            check: fault
            for check in CHECKS
            if check.operation == operation and check not in failures
            # After a hopeless call, the checks on longer piles will never be tried.
            if size in check.sizes or (tried.is_hopeless and size < check.sizes.stop)
            for fault in reversed(tried.faults)
            if fault.kind in ("crash", *check.kinds)
        }
        if tried.is_hopeless:
            self._hopeless.add(operation)
        if due and self._child:
            watched = self._ask(structs.replace(trial, is_watched=True))
        else:
            watched = tried
        made = {fault: _failure(trial, fault, watched) for fault in due.values()}
        # The check that is about that very fault comes first, to be its heading.
        for check in sorted(due, key=lambda it: it.kinds[0] != due[it].kind):
            failures[check] = made[due[check]]


def _failure(trial: Trial, fault: PileFault, watched: Tried) -> CheckFailure:
    kinds = [it.kind for it in watched.faults]
    evidence = dict(zip(kinds, watched.evidence, strict=False)).get(fault.kind, Evidence("", []))
    lines = [f"{capitalise_first(str(fault))}.", evidence.where, BORROWED * trial.is_borrowed]
    lines += [SHARED] * (fault not in watched.faults and not watched.is_hopeless)
    return CheckFailure(format_calls(trial.calls), "\n".join(filter(None, lines)), evidence.changes)
