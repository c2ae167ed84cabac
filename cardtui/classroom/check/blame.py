"""Finding the line of a student's code that caused a fault, and the x-ray steps that show it."""

import re
from difflib import get_close_matches
from linecache import getline
from traceback import walk_tb

from msgspec import Struct, structs

from cardtui.classroom.student_pile.calls import OPERATIONS
from cardtui.classroom.student_pile.compare import CallOutcome, PileFault
from cardtui.classroom.xray.changes import PileChange, describe_changes, pointer_name
from cardtui.classroom.xray.line_tracing import CodeLine, EndlessLoop, PileTracer
from cardtui.classroom.xray.source_code import function_source, is_shown, is_student_file
from cardtui.core.sentences import make_sentence
from cardtui.core.text import capitalise_first, quoted
from cardtui.session.bot_loading.user_code import display_path

MAX_CHANGES_SHOWN = 60  # The x-ray of a failed call shows at most this many of the call's changes.
# How alike, from 0 to 1, a function's name must be to a method's name to count as a misspelling.
MISSPELLING_SIMILARITY = 0.8


class Evidence(Struct):
    """Evidence of a fault in a student's pile: the line to blame, and step-by-step drawings."""

    # Text that shows the student the line that caused the fault: the line's file and number, the
    # reason for blaming the line, and the line's code.
    blame_text: str
    # The steps of the failed call. The last step shows the blamed line and the pile's final state.
    changes: list[PileChange]


def missing_method_hint(operation: str, code: str, is_inherited: bool) -> str:
    """Return a hint at why a pile method that a student seems to have written was not found.

    The method may be wrongly indented, defined twice or misspelt. Return "" if it is none of these.
    """
    defined_names = re.findall(r"\bdef (\w+)", code)
    if is_inherited and operation in defined_names:
        return f"def {operation} is not a method of the class: check its indentation"
    if defined_names.count(operation) > 1:
        return f"def {operation} is there twice, and only the last counts"

    other_names = set(defined_names) - set(OPERATIONS)
    misspellings = get_close_matches(operation, other_names, n=1, cutoff=MISSPELLING_SIMILARITY)
    if is_inherited and misspellings:
        return f"there is no {operation}, but there is {quoted(misspellings[0])}"
    return ""


def collect_evidence(outcome: CallOutcome, tracer: PileTracer) -> list[Evidence]:
    """Return a line to blame and the x-ray steps for each fault in one call on a student's pile.

    Return [] if none of the student's code ran.
    """
    last_line = tracer.last_student_line
    if last_line is None:
        return []
    return [_evidence_for(fault, outcome, tracer, last_line) for fault in outcome.faults]


def _evidence_for(
    fault: PileFault, outcome: CallOutcome, tracer: PileTracer, last_line: CodeLine
) -> Evidence:
    """Return the student's line that caused a fault, and the x-ray steps that illustrate the fault.

    Each step draws the pile after one line of the faulty call. The last step shows the blamed line.
    """
    (code, line_number), reason = _blame_line(fault, outcome, tracer, last_line)
    source = function_source(code, code.co_filename)
    final_step = PileChange(source, line_number, tracer.inspector.snapshot())
    *steps, final_step = describe_changes(
        tracer.before, tracer.changes[:MAX_CHANGES_SHOWN], final_step
    )

    snapshot = final_step.snapshot
    if fault.kind == "lost":
        lost_notes = {node: "lost" for node, note in snapshot.notes.items() if note == "out"}
        snapshot = structs.replace(snapshot, notes=snapshot.notes | lost_notes)
    description = make_sentence(capitalise_first(str(fault)), f". Line {line_number} {reason}.")
    final_step = structs.replace(
        final_step, snapshot=snapshot, description=description, wrong_pointer=fault.wrong_pointer
    )

    location = f"{display_path(code.co_filename)}, line {line_number}"
    return Evidence(f"{location}, {reason}:\n    {final_step.line_text}", [*steps, final_step])


def _blame_line(
    fault: PileFault, outcome: CallOutcome, tracer: PileTracer, last_line: CodeLine
) -> tuple[CodeLine, str]:
    """Return the student's line to blame for a fault, and a reason such as "runs most often".

    If no particular line stands out, blame `last_line`, the last of the student's lines that ran.
    """
    if outcome.error and not isinstance(outcome.error, EndlessLoop):
        return _line_that_raised(outcome.error) or last_line, "raises it"

    if fault.kind == "slow" or outcome.error:
        busiest_line, _ = tracer.line_run_counts.most_common(1)[0]
        return busiest_line, "runs most often"

    if fault.kind == "list":
        # The student broke the rules by keeping the cards in a Python list, so blame a line that
        # uses the list. The fault's text, `fault.found`, starts with the list's variable name.
        variable = fault.found.split()[0].removeprefix("self.")
        for code, line_number in tracer.line_run_counts:
            if variable in getline(code.co_filename, line_number):
                return (code, line_number), "uses it"

    if fault.wrong_pointer is None:
        return last_line, "runs last"

    name = "".join(map(str, pointer_name(fault.wrong_pointer, tracer.inspector.snapshot())))
    if fault.wrong_pointer in tracer.last_setters:
        return tracer.last_setters[fault.wrong_pointer], f"is the last to change {name}"
    return last_line, f"runs last, and no line has changed {name}"


def _line_that_raised(error: BaseException) -> CodeLine | None:
    """Return the innermost line of a student's code in an error's traceback, or None."""
    innermost = None
    for frame, line_number in walk_tb(error.__traceback__):
        if is_student_file(frame.f_code.co_filename) and is_shown(frame.f_code):
            innermost = (frame.f_code, line_number)
    return innermost
