"""Checking a class's submissions: a row for each."""

import os
import re
from collections.abc import Iterator
from contextlib import closing

from cardtui.classroom.check.checker import CheckReport, check_file
from cardtui.classroom.processes.child_process import stop_all
from cardtui.classroom.processes.ctrl_c import CtrlC
from cardtui.classroom.processes.pool import map_in_processes
from cardtui.classroom.simulation.run import Progress
from cardtui.classroom.student_pile.calls import OPERATIONS
from cardtui.classroom.tournament.entrants import Entrant
from cardtui.core.text import printable

PILE_PATTERN = re.compile(r"^class \w+\(.*Pile", re.MULTILINE)
COLUMNS = ("name", *OPERATIONS, "passed", "failed", "missing", "fault", "entry", "note")
INTERRUPTED_REPORT = CheckReport(fault="not checked: the run was cut short (interrupted)")


def check_all(entrants: list[Entrant], ctrl_c: CtrlC, progress: Progress) -> Iterator[CheckReport]:
    """A report for each, in their order, even after Ctrl-C."""
    done = 0
    with closing(map_in_processes(_check, entrants, os.cpu_count() or 1, stop_all)) as reports:
        for done, report in enumerate(ctrl_c.until_pressed(reports), start=1):
            progress(done, len(entrants))
            yield report
    yield from [INTERRUPTED_REPORT] * (len(entrants) - done)


def sheet_row(entrant: Entrant, report: CheckReport) -> dict[str, object]:
    counts = report.counts.values()
    entry = f"{entrant.file}:{report.name}" if report.name else entrant.player
    words = report.fault, printable(entry), "; ".join([*entrant.notes, *report.notes])
    cells = entrant.name, *map(report.status_of, OPERATIONS), *counts, *(it or None for it in words)
    return dict(zip(COLUMNS, cells, strict=True))


def _check(entrant: Entrant) -> CheckReport:
    return check_file(entrant.player) if entrant.player else CheckReport(fault=entrant.fault)
