"""`cardtui check`. Every launch imports this, so the heavy imports wait inside functions."""

import json
import os
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from cardtui.cli import options
from cardtui.cli.batch import csv_option, entry_option, progress_bar
from cardtui.cli.commands.examples import assets_folder
from cardtui.cli.commands.play import create_app_state
from cardtui.cli.environment import supports_full_screen, supports_utf8
from cardtui.core.errors import InputError
from cardtui.core.shell import read_key
from cardtui.core.text_files import expand_user_path

if TYPE_CHECKING:
    from cardtui.classroom.check.checker import CheckReport

STARTER = "my_pile.py"
NOT_PASSED = 3  # the exit status


@click.command()
@click.argument("typed", metavar="FILE|FOLDER", required=False, type=click.Path(readable=False))
@entry_option
@options.json_option
@csv_option
@options.display_options
def check(typed: str | None, entry: str | None, as_json: bool, csv_file: str | None) -> None:
    """Check your own linked list, or a folder of a class's.

    FILE has one subclass of Pile; cardtui examples writes one to start from. The exit status is 3
    if a check fails, the file cannot be loaded or nothing is written yet. This is not a sandbox.
    """
    if not typed:
        raise InputError(f"name a file, such as the {STARTER} that cardtui examples writes")
    if os.path.isdir(expand_user_path(typed)):  # noqa: PTH112 (Path's own raises if it may not look)
        _check_folder(typed, entry, as_json, csv_file)
    elif entry is not None or csv_file is not None:
        raise InputError("--entry and --csv are for a folder of submissions, and that is no folder")
    elif not _check_file(typed, as_json):
        click.get_current_context().exit(NOT_PASSED)


def _check_file(typed: str, as_json: bool) -> bool:
    from cardtui.classroom.check.checker import check_file
    from cardtui.cli.reports.check import checks_as_json, print_report

    try:
        report = check_file(typed)
    except KeyboardInterrupt:  # Status 0 would tell a script that it had passed.
        return False
    if as_json:
        words = {"fault": report.fault or None, "note": "; ".join(report.notes) or None}
        print(json.dumps({"checks": checks_as_json(report), **words}))
    else:
        print_report(typed, report)
        if supports_full_screen() and any(failure.changes for failure in report.by_failure()):
            with suppress(KeyboardInterrupt):
                _offer_xray(report)
    return report.counts["passed"] > 0 and report.counts["failed"] == 0


def _offer_xray(report: "CheckReport") -> None:
    key = read_key("\nPress x to watch it happen in the x-ray, or any other key to finish.")
    if key.lower() != "x":
        return
    display = click.get_current_context().ensure_object(options.SharedOptions)
    if display.plain:
        from cardtui.plain.xray import failure_lines

        print(*failure_lines(report.by_failure()), sep="\n")
    else:
        from cardtui.tui import show_failures

        show_failures(create_app_state(), report, display.ascii_only or not supports_utf8())


def _check_folder(typed: str, entry: str | None, as_json: bool, csv_file: str | None) -> None:
    from cardtui.classroom.check.marking import (
        COLUMNS,
        INTERRUPTED_REPORT,
        PILE_PATTERN,
        check_all,
        sheet_row,
    )
    from cardtui.classroom.processes.ctrl_c import CtrlC
    from cardtui.classroom.spreadsheet import reserve_sheet_space, write_sheet
    from cardtui.classroom.submissions import Assignment
    from cardtui.classroom.tournament.entrants import find_entrants
    from cardtui.cli.reports.check import checks_as_json, print_rows

    assignment = Assignment(PILE_PATTERN, assets_folder() / STARTER).with_entry(entry)
    entrants, passed_over = find_entrants([f"{typed}/"], assignment)  # It may be called expert.
    with CtrlC() as ctrl_c:  # The sheet comes first, and no Ctrl-C or closed pipe can lose it.
        with reserve_sheet_space(csv_file, len(entrants)), progress_bar("Checking") as progress:
            reports = list(check_all(entrants, ctrl_c, progress))
        rows = list(map(sheet_row, entrants, reports))
        if csv_file is not None:
            write_sheet(csv_file, COLUMNS, (row.values() for row in rows))
    if as_json:
        full = [
            {**row, "checks": checks_as_json(it)} for row, it in zip(rows, reports, strict=True)
        ]
        rest = {"interrupted": INTERRUPTED_REPORT in reports, "not_entered": passed_over}
        print(json.dumps({"submissions": full, **rest}))
    else:
        print_rows(rows, passed_over)
