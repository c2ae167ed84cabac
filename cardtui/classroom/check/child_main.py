"""The program of the child process that runs a student's pile, and the messages that it uses."""

import random
from collections import Counter
from contextlib import suppress

from msgspec import Struct

from cardtui.classroom.check.blame import Evidence, collect_evidence
from cardtui.classroom.check.hidden_lists import count_cards_in_collections
from cardtui.classroom.processes.child_startup import FailureReply, ParentPipe
from cardtui.classroom.student_pile.calls import OPERATIONS, PileCall, perform_call
from cardtui.classroom.student_pile.compare import CallOutcome, PileFault, compare_call, piles_match
from cardtui.classroom.student_pile.loading import load_pile
from cardtui.classroom.xray.line_tracing import LineCounter, PileTracer
from cardtui.core.errors import InputError
from cardtui.core.pile import Pile
from cardtui.core.text import printable
from cardtui.core.text_files import expand_user_path
from cardtui.session.bot_loading.module_folder import module_folder_for
from cardtui.session.bot_loading.user_code import change_to_folder_of, user_frames

# When a card is added to a pile of this size, the checker looks for a Python list in which the
# student keeps the cards. Only linked nodes are allowed to hold them.
LIST_SEARCH_PILE_SIZE = 3
# A student's method fails its O(1) check if, on a long pile, it runs more than this many lines
# beyond the most that it ran on a short pile.
MAX_EXTRA_LINES = 10
REFERENCE_METHOD_BY_CODE = {getattr(Pile, name).__code__: name for name in OPERATIONS}


class Trial(Struct):
    """A message that asks the child process to call a sequence of methods on a student's pile.

    The pile starts empty. Only the last call is judged: the calls before it just set up the pile,
    and earlier trials have already judged them.
    """

    calls: tuple[PileCall, ...]
    # The methods that the student has not written. cardtui's own `Pile` methods stand in for them.
    missing: list[str]
    # Whether to set up the pile with cardtui's own `add_bottom`, because the student's is missing
    # or faulty.
    uses_reference_add: bool
    # The most lines of code that the student's method has run on a short pile. If it runs many more
    # on this long pile, it is not O(1). None if speed is not being checked.
    baseline_lines: int | None
    # Whether to record the x-ray steps of the last of `calls`, to show the student any fault.
    is_traced: bool = False


class PileLoaded(Struct, tag=True):
    """The child process's first reply, sent once the student's file has run without error."""

    class_name: str
    inherited: list[str]  # The methods that the student's class inherits unchanged from `Pile`.


class TrialResult(Struct, tag=True):
    """The child process's verdict on the last of a sequence of calls on a student's pile."""

    faults: list[PileFault]
    line_count: int = 0  # The number of lines of code that the trial's last call ran.
    # The names of cardtui's own `Pile` methods that ran during the last call, as through `super()`.
    reference_methods_run: list[str] = []
    # The name of the student's method that raised NotImplementedError, or "" if none did. Such a
    # method counts as not yet written.
    unwritten_method: str = ""
    # Whether the student's method failed so badly, as by looping endlessly, that it should not be
    # called again.
    is_fatal: bool = False
    # For each of `faults`, the student's line to blame and line-by-line drawings of the pile. Empty
    # unless the request asked for tracing (`Trial.is_traced`).
    evidence: list[Evidence] = []
    # Normally None, as only the last of `Trial.calls` is expected to fail. If an earlier call
    # failed instead, the sequence stopped there, and this is that call's position, from 1.
    stopped_after: int | None = None


Reply = PileLoaded | TrialResult | FailureReply


def main(parent: ParentPipe, file: str, class_name: str) -> None:
    """Load a student's pile class, then run each trial that the parent process sends."""
    random.seed(0)
    path = change_to_folder_of(expand_user_path(file))
    try:
        student_class = load_pile(path, class_name)
    except InputError as error:
        parent.send(FailureReply.from_error(error))
        return

    inherited = [name for name in OPERATIONS if getattr(student_class, name) is getattr(Pile, name)]
    parent.send(PileLoaded(printable(student_class.__name__), inherited))

    for trial in parent.messages(Trial):
        if trial.is_traced:
            # Reload the student's file, so that globals and class variables changed by earlier
            # trials cannot affect the traced run.
            student_class = load_pile(path, class_name)
        for operation in trial.missing:
            setattr(student_class, operation, getattr(Pile, operation))
        with module_folder_for(path):
            parent.send(_run_trial(student_class(), trial))


def _run_trial(student_pile: Pile, trial: Trial) -> TrialResult:
    """Make a sequence of calls on a student's empty pile, and judge only the last call."""
    reference = Pile()
    for calls_made, call in enumerate(trial.calls[:-1], start=1):
        uses_reference_add = trial.uses_reference_add and call.operation == "add_bottom"
        if _repeat_call(call, student_pile, reference, uses_reference_add):
            continue

        if uses_reference_add:
            return TrialResult([PileFault("crash", "a pile to try it on", "none could be filled")])
        fault = PileFault(
            "crash", "it to work as it did before", "this time it left the pile wrong"
        )
        return TrialResult([fault], stopped_after=calls_made)
    return _judge_last_call(student_pile, reference, trial)


def _repeat_call(
    call: PileCall, student_pile: Pile, reference: Pile, uses_reference_add: bool
) -> bool:
    """Make one set-up call on both the student's pile and a reference pile, without tracing it.

    Set-up calls build the pile for the call under test. Return whether the two piles still match.
    """
    perform_call(call, reference)
    with suppress(BaseException):
        if uses_reference_add:
            Pile.add_bottom(student_pile, *call.arguments(student_pile))
        else:
            perform_call(call, student_pile)
        return piles_match(student_pile, reference)
    return False


def _judge_last_call(student_pile: Pile, reference: Pile, trial: Trial) -> TrialResult:
    """Make the call under test on the student's pile, and return a result that lists any faults.

    Besides a wrong result, look for cards kept in a Python list, and for a method that is not O(1).
    """
    call = trial.calls[-1]
    size = reference.count
    card_counts_before = None
    if size == LIST_SEARCH_PILE_SIZE and call.card:
        card_counts_before = count_cards_in_collections(student_pile)

    hook = PileTracer(student_pile) if trial.is_traced else LineCounter()
    outcome = compare_call(call, student_pile, reference, hook)

    if card_counts_before is not None:
        outcome.faults += _hidden_list_faults(student_pile, card_counts_before)

    baseline = trial.baseline_lines
    if baseline is not None and not outcome.error and hook.line_count > baseline + MAX_EXTRA_LINES:
        expected = f"about {baseline} lines to run, as on a short pile"
        found = f"{hook.line_count} ran on a pile of {size}"
        outcome.faults.append(PileFault("slow", expected, found))

    reference_methods_run = sorted(
        name for code, name in REFERENCE_METHOD_BY_CODE.items() if code in hook.called_functions
    )
    return TrialResult(
        faults=outcome.faults,
        line_count=hook.line_count,
        reference_methods_run=reference_methods_run,
        unwritten_method=_unwritten_method(call, outcome),
        is_fatal=outcome.is_fatal,
        evidence=collect_evidence(outcome, hook) if isinstance(hook, PileTracer) else [],
    )


def _hidden_list_faults(student_pile: Pile, counts_before: Counter[str]) -> list[PileFault]:
    """Return a fault, in a list, if a student's pile also keeps its cards in a Python collection.

    Only linked nodes may hold the cards. A collection is caught if it grew when a card was added,
    and now has as many cards as the pile. Return [] if there is no such collection.
    """
    for variable, count in count_cards_in_collections(student_pile).items():
        if count > max(counts_before[variable], LIST_SEARCH_PILE_SIZE):
            expected = "only the nodes' links to hold the pile"
            return [PileFault("list", expected, f"{printable(variable)} holds it too")]
    return []


def _unwritten_method(call: PileCall, outcome: CallOutcome) -> str:
    """Return the name of the student's method that raised NotImplementedError in a call, or ""."""
    if not isinstance(outcome.error, NotImplementedError):
        return ""
    methods = [frame.name for frame in user_frames(outcome.error) if frame.name in OPERATIONS]
    return methods[-1] if methods else call.operation
