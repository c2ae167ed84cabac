"""`cardtui check`, which tests one student's linked list or a folder of submissions.

Every launch imports this module, so slow imports are made inside the functions.
"""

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

# The example linked list that students start from.
STARTER_FILE = "my_pile.py"
NOT_PASSED_EXIT_STATUS = 3


@click.command()
@click.argument("target", metavar="FILE|FOLDER", required=False, type=click.Path(readable=False))
@entry_option
@options.json_option
@csv_option
@options.display_options
def check(target: str | None, entry: str | None, as_json: bool, csv_file: str | None) -> None:
    """Check your own linked list, or a folder of a class's.

    FILE has one subclass of Pile; cardtui examples writes one to start from. The exit status is 3
    if a check fails, the file cannot be loaded or nothing is written yet. This is not a sandbox.
    """
    if not target:
        raise InputError(f"name a file, such as the {STARTER_FILE} that cardtui examples writes")

    # os.path.isdir is used because Path.is_dir raises an error when permission is denied.
    if os.path.isdir(expand_user_path(target)):  # noqa: PTH112
        _check_folder(target, entry, as_json, csv_file)
        return

    if entry is not None or csv_file is not None:
        raise InputError("--entry and --csv are for a folder of submissions, and that is no folder")
    has_passed = _check_file(target, as_json)
    if not has_passed:
        click.get_current_context().exit(NOT_PASSED_EXIT_STATUS)


def _check_file(file: str, as_json: bool) -> bool:
    """Check one file and print the report. Return whether some checks passed and none failed."""
    from cardtui.classroom.check.checker import check_file
    from cardtui.cli.reports.check import checks_as_json, print_report

    try:
        report = check_file(file)
    except KeyboardInterrupt:
        # Report a failure. Otherwise Ctrl-C would make cardtui exit with status 0, which would tell
        # a grading script that the file had passed.
        return False

    if as_json:
        output = {
            "checks": checks_as_json(report),
            "fault": report.fault or None,
            "note": "; ".join(report.notes) or None,
        }
        print(json.dumps(output))
    else:
        print_report(file, report)
        if supports_full_screen() and any(
            failure.changes for failure in report.checks_by_failure()
        ):
            with suppress(KeyboardInterrupt):
                _offer_xray(report)
    return report.counts["passed"] > 0 and report.counts["failed"] == 0


def _offer_xray(report: "CheckReport") -> None:
    """Offer to show a student's failed tests pointer by pointer, in the linked-list x-ray."""
    key = read_key("\nPress x to watch it happen in the x-ray, or any other key to finish.")
    if key.lower() != "x":
        return

    shared_options = options.shared_options()
    if shared_options.plain:
        from cardtui.plain.xray import failure_lines

        print(*failure_lines(report.checks_by_failure()), sep="\n")
    else:
        from cardtui.tui import show_failures

        ascii_only = shared_options.ascii_only or not supports_utf8()
        show_failures(create_app_state(), report, ascii_only)


def _check_folder(folder: str, entry: str | None, as_json: bool, csv_file: str | None) -> None:
    """Check every submission in a folder, write the CSV file if asked to, and print the results."""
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
    from cardtui.cli.reports.check import checks_as_json, print_submissions

    assignment = Assignment(PILE_PATTERN, assets_folder() / STARTER_FILE).with_entry(entry)
    # `find_entrants` also accepts the names of computer levels, such as "expert". The trailing
    # slash makes sure that a folder with such a name is read as a folder.
    entrants, ignored_files = find_entrants([f"{folder}/"], assignment)

    # The CSV file is written before the results are printed, and while Ctrl-C is still being
    # caught, so that neither Ctrl-C nor a closed pipe can lose the marks.
    with CtrlC() as ctrl_c:
        with reserve_sheet_space(csv_file, len(entrants)), progress_bar("Checking") as progress:
            reports = list(check_all(entrants, ctrl_c, progress))
        rows = list(map(sheet_row, entrants, reports))
        if csv_file is not None:
            write_sheet(csv_file, COLUMNS, (row.values() for row in rows))

    if as_json:
        submissions = [
            {**row, "checks": checks_as_json(report)}
            for row, report in zip(rows, reports, strict=True)
        ]
        output = {
            "submissions": submissions,
            "interrupted": INTERRUPTED_REPORT in reports,
            "not_entered": ignored_files,
        }
        print(json.dumps(output))
    else:
        print_submissions(rows, ignored_files)
