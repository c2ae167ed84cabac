"""`cardtui check`, which tests one student's linked list or marks a class's.

Every launch imports this module, so slow imports are made inside the functions.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardtui.cli import options
from cardtui.cli.batch import csv_option, entry_option, progress_bar, save_sheet
from cardtui.cli.commands.examples import assets_folder
from cardtui.cli.commands.play import create_app_state
from cardtui.cli.environment import supports_full_screen, supports_utf8
from cardtui.core.errors import InputError
from cardtui.core.shell import read_key
from cardtui.core.text import quoted
from cardtui.core.text_files import expand_user_path

if TYPE_CHECKING:
    from cardtui.classroom.check.feedback import FeedbackFolder
    from cardtui.classroom.check.report import CheckReport
    from cardtui.classroom.submissions.model import Submission

# The example linked list that students start from.
STARTER_FILE = "my_pile.py"
NOT_PASSED_EXIT_STATUS = 3


@click.command()
@click.argument(
    "target", metavar="FILE|FOLDER|ZIP", required=False, type=click.Path(readable=False)
)
@entry_option
@options.json_option
@csv_option
@click.option("--feedback", metavar="DIR", help="Also write each student's report in this folder.")
@options.display_options
def check(
    target: str | None, entry: str | None, as_json: bool, csv_file: str | None, feedback: str | None
) -> None:
    """Check your linked list, or mark students' lists.

    FILE has a subclass of Pile; cardtui examples writes one to start from. The exit status is 3 if
    a check fails, the file cannot be loaded or nothing is written yet.

    A FOLDER or ZIP holds a class's work, such as an export from Canvas, Moodle, Gradescope or
    GitHub Classroom. Each student's code runs in a throwaway copy of their files.
    """
    from cardtui.classroom.submissions.finder import is_folder_or_zip

    if not target:
        raise InputError(f"name a file, such as the {STARTER_FILE} that cardtui examples writes")

    if is_folder_or_zip(expand_user_path(target)):
        _check_class(expand_user_path(target), entry, as_json, csv_file, feedback)
        return

    if (entry, csv_file, feedback) != (None, None, None):
        raise InputError(
            "--entry, --csv and --feedback are for a folder or a zip of submissions, and "
            f"{quoted(target)} is neither"
        )
    has_passed = _check_file(target, as_json)
    if not has_passed:
        click.get_current_context().exit(NOT_PASSED_EXIT_STATUS)


def _check_file(file: str, as_json: bool) -> bool:
    """Check one file and print the report. Return whether every method that is written passed."""
    from cardtui.classroom.check.marking import check_file
    from cardtui.classroom.processes.protection import describe_protection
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
            "mark": report.mark,
            "protection": describe_protection(),
        }
        print(json.dumps(output))
    else:
        print_report(file, report)
        if supports_full_screen() and any(
            failure.changes for failure in report.checks_by_failure()
        ):
            with suppress(KeyboardInterrupt):
                _offer_xray(report)

    counts = report.counts
    return counts["passed"] > 0 and counts["failed"] == counts["skipped"] == 0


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


def _check_class(
    export: Path, entry: str | None, as_json: bool, csv_file: str | None, feedback: str | None
) -> None:
    """Check each submission in a folder or a zip, write the files asked for, and print the rows."""
    from cardtui.classroom.check.feedback import FeedbackFolder
    from cardtui.classroom.check.marking import COLUMNS, check_all, pile_assignment, sheet_row
    from cardtui.classroom.processes.ctrl_c import CtrlC
    from cardtui.classroom.processes.workspace import temporary_space
    from cardtui.classroom.spreadsheet import reserve_sheet_space
    from cardtui.classroom.submissions.copying import with_copying_notes
    from cardtui.classroom.submissions.finder import SubmissionFinder
    from cardtui.cli.reports.marks import marks_as_json, print_marks

    assignment = pile_assignment(assets_folder() / STARTER_FILE).with_entry(entry)
    feedback_path = None if feedback is None else expand_user_path(feedback)

    with temporary_space() as temporary_folder:
        output_folders = [feedback_path] if feedback_path else []
        finder = SubmissionFinder(assignment, temporary_folder, output_folders)
        submissions, ignored_files = finder.find_class_work(export)
        submissions = with_copying_notes(submissions, assignment)
        feedback_folder = FeedbackFolder(feedback_path) if feedback_path else None

        # The files are written before the rows are printed, and while Ctrl-C is still being caught,
        # so that neither Ctrl-C nor a closed pipe can lose the marks.
        with CtrlC() as ctrl_c:
            with reserve_sheet_space(csv_file, len(submissions)), progress_bar("Checking") as bar:
                reports = list(check_all(submissions, ctrl_c, bar))
            rows = list(map(sheet_row, submissions, reports))
            sheet_error = save_sheet(csv_file, COLUMNS, (row.values() for row in rows))
            feedback_error = None
            if feedback_folder:
                feedback_error = _save_feedback(feedback_folder, submissions, reports)

    if as_json:
        print(marks_as_json(rows, reports, ignored_files))
    else:
        print_marks(rows, ignored_files)
    if error := sheet_error or feedback_error:
        raise error


def _save_feedback(
    folder: "FeedbackFolder", submissions: list["Submission"], reports: list["CheckReport"]
) -> InputError | None:
    """Write the report of each student who has a mark. Return any error, to be raised later."""
    from cardtui.cli.reports.check import feedback_text

    try:
        for submission, report in zip(submissions, reports, strict=True):
            if report.is_markable:
                folder.write(submission.name, feedback_text(submission, report))
    except InputError as error:
        return error
    return None
