"""Checking one student's file, by sending sequences of calls to a child process that runs it."""

from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from msgspec import Struct, structs

from cardtui.classroom.check import child_main
from cardtui.classroom.check.blame import Evidence, missing_method_hint
from cardtui.classroom.check.checks import CHECKS, Check
from cardtui.classroom.check.child_main import PileLoaded, Reply, Trial, TrialResult
from cardtui.classroom.check.sequences import (
    MAX_SHORT_PILE_SIZE,
    CallSequence,
    all_sequences,
    pile_sizes,
)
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

# Time limits for loading a student's file and for one sequence of calls. They only catch a hang
# that counting lines cannot detect, such as an endless call into C.
LOAD_SECONDS = 5.0
CALL_SECONDS = 2.0
# A method's line count on piles of up to this many cards is the baseline for judging it O(1).
MAX_BASELINE_PILE_SIZE = 2

SHARED_STATE_HINT = (
    "In a fresh run these calls do otherwise. Is something kept from one pile to the "
    "next, in a default argument, a global or a class variable?"
)
REFERENCE_FILL_NOTE = "(The pile was filled by cardtui's own add_bottom, as yours is not ready.)"


class CheckFailure(Struct, frozen=True, eq=False):
    """The explanation of one fault in a student's pile. Several checks may share one failure."""

    steps: list[str]  # The calls that show the fault on a new pile, such as "add_bottom(7H)".
    message: str
    # The failed call drawn line by line, for the linked-list x-ray. Empty if the child process that
    # ran the student's code died or timed out.
    changes: list[PileChange]


class CheckReport(Struct):
    """The result of checking one student's file."""

    class_name: str = ""  # The name of the student's pile class.
    # Why the student's file could not be loaded, in which case no check was run. Otherwise empty.
    fault: str = ""
    trace: list[str] = []  # The lines of the traceback that goes with `fault`.
    missing: list[str] = []  # The names of the pile methods that the student has not written yet.
    failures: dict[Check, CheckFailure] = {}
    notes: list[str] = []  # Remarks for the student, such as that a method's name is misspelt.

    def status(self, check: Check) -> Status:
        """Return whether a check passed or failed, or "missing" if its method is not written."""
        if check.operation in self.missing:
            return "missing"
        return "failed" if check in self.failures else "passed"

    @property
    def checks(self) -> tuple[Check, ...]:
        """The checks that this report covers: all of them, or none if the file did not load."""
        return () if self.fault else CHECKS

    def method_status(self, operation: str) -> Status | None:
        """Return a method's status, which is "failed" if any of the method's checks failed.

        Return None if the file could not be loaded.
        """
        statuses = [self.status(check) for check in self.checks if check.operation == operation]
        if not statuses:
            return None
        return "failed" if "failed" in statuses else statuses[0]

    def checks_by_failure(self) -> dict[CheckFailure, list[Check]]:
        """Return the failed checks grouped by failure, as one fault often fails several checks."""
        grouped: dict[CheckFailure, list[Check]] = {}
        for check, failure in self.failures.items():
            if check.operation not in self.missing:
                grouped.setdefault(failure, []).append(check)
        return grouped

    @property
    def counts(self) -> dict[Status, int]:
        """The number of checks with each status, in the order passed, failed, missing."""
        statuses = [self.status(check) for check in self.checks]
        return {status: statuses.count(status) for status in get_args(Status)}


def check_file(pile_argument: str) -> CheckReport:
    """Run every check on the pile in `file.py` or `file.py:Class`, and return the report."""
    try:
        path, class_name = parse_pile_argument(pile_argument)
        with closing(_Checker(path, class_name)) as checker:
            return checker.run()
    except InputError as error:
        return CheckReport(fault=str(error), trace=getattr(error, "__notes__", []))


class _PileState(NamedTuple):
    """A correct pile that a sequence of calls has built, on which further calls can be tried."""

    size: int
    # Whether the pile is filled by cardtui's own `add_bottom`, because the student's is missing or
    # faulty.
    uses_reference_add: bool


class _Checker:
    """Tries each sequence of calls on a student's pile, and builds the report.

    The student's code runs in a child process, which is started again if it dies or hangs.
    """

    def __init__(self, file: Path, class_name: str) -> None:
        self._file = str(file)
        self._class_name = class_name
        self._child: ChildProcess | None = None
        self._report = CheckReport()
        # The methods that are not tried again, because of a fatal fault such as an endless loop.
        self._abandoned_operations: set[str] = set()
        # For each method, the most lines of code that one call has run on a pile of up to
        # `MAX_BASELINE_PILE_SIZE` cards. The O(1) check compares calls on long piles with this.
        self._baseline_lines = dict.fromkeys(OPERATIONS, 0)
        # A description of the pile left by each sequence of method calls that has worked so far.
        # Only these sequences are extended, so a broken pile is never used to test another call.
        self._state_by_sequence: dict[CallSequence, _PileState] = {
            (): _PileState(size=0, uses_reference_add=False)
        }

    def run(self) -> CheckReport:
        """Try the sequences, shortest first. Raise `InputError` if the file cannot be loaded."""
        loaded = self._start_child()
        self._report = CheckReport(loaded.class_name, missing=list(loaded.inherited))

        for calls in all_sequences():
            state = self._state_by_sequence.get(calls[:-1])
            if state is None:
                continue
            is_correct = self._try_sequence(calls, state)
            # If the student's `add_bottom` fails, the reference method fills the pile instead, so
            # that the other methods can still be checked.
            if is_correct or calls[-1].operation == "add_bottom":
                self._state_by_sequence[calls] = _PileState(
                    size=pile_sizes(calls)[-1],
                    uses_reference_add=state.uses_reference_add or not is_correct,
                )

        self._report.notes = self._missing_method_hints(loaded.inherited) + self._report.notes
        return self._report

    def close(self) -> None:
        """Stop the child process, if one is running."""
        if self._child:
            self._child.close()
        self._child = None

    def _start_child(self) -> PileLoaded:
        """Start a child process and wait for it to load the pile, or raise `InputError`."""
        arguments = [self._file, self._class_name]
        self._child = ChildProcess(child_main.main, arguments, Reply, shows_output=False)
        try:
            reply = self._child.request(None, LOAD_SECONDS)
        except ChildLost as lost:
            location = lost.location or display_path(self._file)
            raise InputError(f"the pile failed to load at {location}: {lost}") from None

        if isinstance(reply, FailureReply):
            error = InputError(reply.message)
            error.__notes__ = list(reply.trace)
            raise error
        assert isinstance(reply, PileLoaded)
        return reply

    def _try_sequence(self, calls: CallSequence, state: _PileState) -> bool:
        """Run a sequence of calls on the student's pile, and report any faults in the last call.

        `state` describes the pile just before that call. Return whether the call left a correct
        pile and gave the right answer, even if it was too slow or used a Python list.
        """
        operation = calls[-1].operation
        missing = self._report.missing
        if operation in missing or operation in self._abandoned_operations:
            return False

        must_be_constant_time = calls[-1].most in (None, 1)
        is_speed_checked = must_be_constant_time and state.size > MAX_SHORT_PILE_SIZE
        baseline = self._baseline_lines[operation]
        trial = Trial(
            calls=calls,
            missing=missing,
            uses_reference_add=state.uses_reference_add,
            baseline_lines=baseline if is_speed_checked else None,
        )
        result = self._run_trial(trial)

        if result.unwritten_method and result.unwritten_method not in missing:
            # The student has not written this method. Listing it as missing makes cardtui's own
            # version stand in for it, so the same sequence of calls can now be tried again.
            missing.append(result.unwritten_method)
            if result.unwritten_method == operation and result.line_count > 1:
                self._report.notes.append(f"{operation} is begun, but raises NotImplementedError")
            return self._try_sequence(calls, state)

        if must_be_constant_time and state.size <= MAX_BASELINE_PILE_SIZE:
            self._baseline_lines[operation] = max(baseline, result.line_count)
        self._note_reference_methods(operation, result.reference_methods_run)

        if result.faults:
            failed_trial = trial
            if result.stopped_after is not None:
                failed_trial = structs.replace(trial, calls=calls[: result.stopped_after])
            self._record_failures(failed_trial, result)
        return all(fault.kind in ("slow", "list") for fault in result.faults)

    def _run_trial(self, trial: Trial) -> TrialResult:
        """Run one sequence of calls on the student's pile, in the child process.

        If the child dies or hangs, the result is marked fatal, so the method is not tried again.
        """
        if self._child is None:
            self._start_child()
        assert self._child
        try:
            result: TrialResult = self._child.request(trial, CALL_SECONDS)
        except ChildLost as lost:
            self.close()
            found = f"{lost} at {lost.location}" if lost.location else str(lost)
            return TrialResult([PileFault("crash", "it to finish", found)], is_fatal=True)
        return result

    def _note_reference_methods(self, operation: str, reference_methods: list[str]) -> None:
        """Add a note to the report if a student's method left its work to cardtui's own `Pile`.

        Using cardtui's `is_empty` or `peek` merely as a helper in another method gets no note.
        """
        for method in reference_methods:
            note = f"{operation} leaves its work to cardtui's own {method}"
            does_the_work = method == operation or method not in ("is_empty", "peek")
            if does_the_work and note not in self._report.notes:
                self._report.notes.append(note)

    def _record_failures(self, trial: Trial, result: TrialResult) -> None:
        """Add to the student's report each check that fails for the first time on these calls."""
        fault_by_check = self._newly_failed_checks(trial, result)
        if result.is_fatal:
            self._abandoned_operations.add(trial.calls[-1].operation)

        # Run the failed trial again with tracing, to find the student's lines to blame. Skip this
        # if the trial killed or hung the child process.
        if fault_by_check and self._child:
            traced_result = self._run_trial(structs.replace(trial, is_traced=True))
        else:
            traced_result = result
        failure_by_fault = {
            fault: _make_failure(trial, fault, traced_result) for fault in fault_by_check.values()
        }

        # One fault in a student's pile may fail several checks, but the report prints the fault
        # only once, under the first check's name. So put the most relevant checks first: those
        # whose main kind of fault is the kind that was found.
        def is_about_another_kind(check: Check) -> bool:
            return check.fault_kinds[0] != fault_by_check[check].kind

        for check in sorted(fault_by_check, key=is_about_another_kind):
            self._report.failures[check] = failure_by_fault[fault_by_check[check]]

    def _newly_failed_checks(self, trial: Trial, result: TrialResult) -> dict[Check, PileFault]:
        """Return the checks that fail for the first time on these calls, each with its fault."""
        operation = trial.calls[-1].operation
        size = self._state_by_sequence[trial.calls[:-1]].size

        fault_by_check = {}
        for check in CHECKS:
            if check.operation != operation or check in self._report.failures:
                continue
            # After a fatal fault, such as an endless loop, the student's method is never called
            # again. So also fail the checks that need a longer pile: left untried, they would count
            # as passed.
            is_never_tried = result.is_fatal and size < check.pile_sizes.stop
            if size not in check.pile_sizes and not is_never_tried:
                continue
            for fault in result.faults:
                if fault.kind == "crash" or fault.kind in check.fault_kinds:
                    fault_by_check[check] = fault
                    break
        return fault_by_check

    def _missing_method_hints(self, inherited: list[str]) -> list[str]:
        """Return hints about methods that the student seems to have written but the class lacks."""
        code = normalised_code(Path(self._file))
        hints = []
        for operation in self._report.missing:
            if hint := missing_method_hint(operation, code, is_inherited=operation in inherited):
                hints.append(hint)
        return hints


def _make_failure(trial: Trial, fault: PileFault, traced_result: TrialResult) -> CheckFailure:
    """Return the explanation that a student is shown for one fault in their pile.

    `traced_result` comes from repeating the same calls with line-by-line tracing. It supplies the
    line to blame.
    """
    traced_kinds = [traced_fault.kind for traced_fault in traced_result.faults]
    evidence_by_kind = dict(zip(traced_kinds, traced_result.evidence, strict=False))
    evidence = evidence_by_kind.get(fault.kind, Evidence(blame_text="", changes=[]))

    lines = [f"{capitalise_first(str(fault))}."]
    if evidence.blame_text:
        lines.append(evidence.blame_text)
    if trial.uses_reference_add:
        lines.append(REFERENCE_FILL_NOTE)
    # The failing calls were repeated on a freshly loaded copy of the student's file. If the fault
    # then vanished, it came from state shared between piles, such as a class variable, so say so.
    if fault not in traced_result.faults and not traced_result.is_fatal:
        lines.append(SHARED_STATE_HINT)
    return CheckFailure(format_calls(trial.calls), "\n".join(lines), evidence.changes)
