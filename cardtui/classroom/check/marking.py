"""Checking the piles that a whole class handed in, and making a row of marks for each student."""

import os
import re
from collections.abc import Iterator
from contextlib import closing

from cardtui.classroom.check.checker import CheckReport, check_file
from cardtui.classroom.processes.child_process import kill_all_children
from cardtui.classroom.processes.ctrl_c import CtrlC
from cardtui.classroom.processes.pool import map_in_processes
from cardtui.classroom.simulation.run import ProgressCallback
from cardtui.classroom.student_pile.calls import OPERATIONS
from cardtui.classroom.tournament.entrants import Entrant
from cardtui.core.text import printable

# Matches code that seems to define a subclass of `Pile`.
PILE_PATTERN = re.compile(r"^class \w+\(.*Pile", re.MULTILINE)
# The columns of `--csv`, which are also the keys of each submission in `--json`.
COLUMNS = ("name", *OPERATIONS, "passed", "failed", "missing", "fault", "entry", "note")
INTERRUPTED_REPORT = CheckReport(fault="not checked: the run was cut short (interrupted)")


def check_all(
    entrants: list[Entrant], ctrl_c: CtrlC, progress: ProgressCallback
) -> Iterator[CheckReport]:
    """Check the entrants' files in parallel, and yield a report for each entrant, in order.

    After Ctrl-C, yield `INTERRUPTED_REPORT` for each entrant that has no report yet.
    """
    jobs = os.cpu_count() or 1
    done = 0
    with closing(map_in_processes(_check_entrant, entrants, jobs, kill_all_children)) as reports:
        for done, report in enumerate(ctrl_c.until_pressed(reports), start=1):
            progress(done, len(entrants))
            yield report

    for _ in entrants[done:]:
        yield INTERRUPTED_REPORT


def sheet_row(entrant: Entrant, report: CheckReport) -> dict[str, object]:
    """Return one student's row of marks, keyed by `COLUMNS`, with None for an empty cell."""
    entry = f"{entrant.file}:{report.class_name}" if report.class_name else entrant.player
    notes = "; ".join([*entrant.notes, *report.notes])
    cells = [
        entrant.name,
        *map(report.method_status, OPERATIONS),
        *report.counts.values(),
        report.fault or None,
        printable(entry) or None,
        notes or None,
    ]
    return dict(zip(COLUMNS, cells, strict=True))


def _check_entrant(entrant: Entrant) -> CheckReport:
    if not entrant.player:
        return CheckReport(fault=entrant.fault)
    return check_file(entrant.player)
