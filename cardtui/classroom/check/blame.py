"""Which of a student's lines is to blame for a fault, and the x-ray of the call that shows it."""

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

MOST_CHANGES = 60  # that are shown of one call


class Evidence(Struct):
    """The last of the changes is the verdict: the blamed line, and the pile as it was left."""

    where: str
    changes: list[PileChange]


def why_missing(operation: str, code: str, is_inherited: bool) -> str:
    """A hint, if the student seems to have written the method all the same."""
    names = re.findall(r"\bdef (\w+)", code)
    if is_inherited and operation in names:
        return f"def {operation} is not a method of the class: check its indentation"
    if names.count(operation) > 1:
        return f"def {operation} is there twice, and only the last counts"
    near = get_close_matches(operation, set(names) - set(OPERATIONS), n=1, cutoff=0.8)
    return f"there is no {operation}, but there is {quoted(*near)}" if is_inherited and near else ""


def evidence_of(outcome: CallOutcome, watcher: PileTracer) -> list[Evidence]:
    if watcher.last_line is None:  # None of their lines ran.
        return []
    return [_evidence(fault, outcome, watcher, watcher.last_line) for fault in outcome.faults]


def _evidence(
    fault: PileFault, outcome: CallOutcome, watcher: PileTracer, last: CodeLine
) -> Evidence:
    place, how = _blamed(fault, outcome, watcher, last)
    code, line = place
    verdict = PileChange(
        function_source(code, code.co_filename), line, watcher.inspector.snapshot()
    )
    *changes, verdict = describe_changes(watcher.before, watcher.changes[:MOST_CHANGES], verdict)
    picture = verdict.snapshot
    if fault.kind == "lost":
        lost = {it: "lost" for it, note in picture.notes.items() if note == "out"}
        picture = structs.replace(picture, notes=picture.notes | lost)
    words = make_sentence(capitalise_first(str(fault)), f". Line {line} {how}.")
    verdict = structs.replace(
        verdict, snapshot=picture, description=words, wrong_pointer=fault.wrong
    )
    where = f"{display_path(code.co_filename)}, line {line}, {how}:\n    {verdict.line_text}"
    return Evidence(where, [*changes, verdict])


def _blamed(
    fault: PileFault, outcome: CallOutcome, watcher: PileTracer, last: CodeLine
) -> tuple[CodeLine, str]:
    """The line, and what it has to do with the fault."""
    if outcome.error and not isinstance(outcome.error, EndlessLoop):
        frames = [(frame.f_code, line) for frame, line in walk_tb(outcome.error.__traceback__)]
        own = [it for it in frames if is_student_file(it[0].co_filename) and is_shown(it[0])]
        return own[-1] if own else last, "raises it"
    if fault.kind == "slow" or outcome.error:
        return watcher.line_run_counts.most_common(1)[0][0], "runs most often"
    if fault.kind == "list":
        holder = fault.found.split()[0].removeprefix("self.")
        uses = (it for it in watcher.line_run_counts if holder in getline(it[0].co_filename, it[1]))
        if use := next(uses, None):
            return use, "uses it"
    if fault.wrong is None:
        return last, "runs last"
    name = "".join(map(str, pointer_name(fault.wrong, watcher.inspector.snapshot())))
    if fault.wrong in watcher.last_setters:
        return watcher.last_setters[fault.wrong], f"is the last to change {name}"
    return last, f"runs last, and no line has changed {name}"
