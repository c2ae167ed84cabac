"""The reports that `cardtui check` prints, for one file or for a folder of submissions."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import fill

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from cardtui.classroom.check.checker import CheckFailure, CheckReport
from cardtui.classroom.check.checks import Check
from cardtui.classroom.student_pile.calls import OPERATIONS, QUEUE_OPERATIONS
from cardtui.cli.reports.simulate import encodable_text, plain_console
from cardtui.core.shell import format_command
from cardtui.core.text import join_words, pluralise, printable

# The label and rich style printed for each outcome of a test of a student's linked list.
STATUS_LABELS = {
    "passed": ("passed", "green"),
    "failed": ("FAILED", "bold red"),
    "missing": ("-", "dim"),
}
NOT_CHECKED_LABEL = ("?", "bold red")
# A failing sequence of more calls than this is printed as its first two and last two calls.
MAX_CALLS_PRINTED = 12


def checks_as_json(report: CheckReport) -> list[dict[str, object]]:
    """Return the result of each check in a report, in the form that `--json` prints."""
    results: list[dict[str, object]] = []
    for check in report.checks:
        status = report.status(check)
        result: dict[str, object] = {
            "name": check.name,
            "operation": check.operation,
            "status": status,
        }
        if status == "failed":
            failure = report.failures[check]
            result["message"] = failure.message
            result["steps"] = failure.steps
        results.append(result)
    return results


def print_report(file: str, report: CheckReport) -> None:
    """Print the results of checking one file: each check, the failures, and what to do next."""
    console = plain_console()
    if report.fault:
        print(*report.trace, f"Nothing was checked: {report.fault}", sep="\n")
        return

    console.print(encodable_text(console, f"{report.class_name}, in {file}"), style="bold")
    for operation, checks in groupby(report.checks, lambda check: check.operation):
        if operation in report.missing:
            console.print(f"  {'-':6}  {operation} is not written yet", style="dim")
            continue
        for check in checks:
            label = STATUS_LABELS[report.status(check)]
            console.print(Text.assemble("  ", label, "  ", check.name))

    for note in report.notes:
        print(f"Note: {note}.")
    _print_failures(report, console)

    counts = report.counts
    console.print(
        f"\n{counts['passed']} passed, {counts['failed']} failed, "
        f"{counts['missing']} not written yet.",
        style="bold",
    )
    if advice := _advise_next_step(file, report):
        print(advice)


def _print_failures(report: CheckReport, console: Console) -> None:
    """Print the main failures of a student's linked list, and the method calls that cause each."""
    for failure, check in _main_failures(report):
        console.print(Text.assemble("\n", STATUS_LABELS["failed"], "  ", (check.name, "bold")))
        calls = failure.steps
        if len(calls) > MAX_CALLS_PRINTED:
            calls = [*calls[:2], f"... {len(calls) - 4} more ...", *calls[-2:]]
        for line in [f"On a new pile: {', '.join(calls)}", *failure.message.split("\n")]:
            print(fill(line, console.width, initial_indent="  ", subsequent_indent="  "))


def _main_failures(report: CheckReport) -> list[tuple[CheckFailure, Check]]:
    """Return the first failure of each of a student's methods, with the test that found it.

    Failures with the same message are returned once. A method's later failures are left out,
    because one fix often cures them too.
    """
    by_operation: dict[str, tuple[CheckFailure, Check]] = {}
    for failure, checks in report.checks_by_failure().items():
        by_operation.setdefault(checks[0].operation, (failure, checks[0]))

    by_message = {failure.message: (failure, check) for failure, check in by_operation.values()}
    return list(by_message.values())


def _advise_next_step(file: str, report: CheckReport) -> str:
    """Return advice for a student whose linked list failed no check, or "" if it failed any.

    The advice names the methods to write next, or gives the command to play a game with the list.
    """
    if report.counts["failed"]:
        return ""

    unwritten = [operation for operation in QUEUE_OPERATIONS if operation in report.missing]
    if unwritten:
        return f"The queue still needs {join_words(unwritten)}."

    # Suggest a game that the student's linked list can already run. War needs only the queue
    # methods, but Go Fish ("books") needs every method.
    variant_name = "war" if report.missing else "books"
    verdict = "The queue is right" if report.missing else "All is right"
    command = format_command("play", variant_name, "--pile", file, "--xray")
    return f"{verdict}. Play on it: {printable(command)}"


def print_submissions(rows: Sequence[dict[str, object]], ignored_files: Sequence[str]) -> None:
    """Print the results of checking a folder, given the spreadsheet row for each submission."""
    console = plain_console()
    console.print(pluralise(len(rows), "submission"), style="bold")
    if rows:
        console.print(_submissions_table(rows, console))
        print("A dash is not written yet, and ? could not be checked.")
        console.print("\nWhat was marked", style="bold")

    for row in rows:
        print(f"  {row['name']}: {row['entry'] or 'nothing'}")
        if row["fault"]:
            print(f"    Fault: {row['fault']}")
        if row["note"]:
            print(f"    Note: {row['note']}")

    if ignored_files:
        print("\nNot checked, as they have no subclass of Pile:", *ignored_files, sep="\n  ")


def _submissions_table(rows: Sequence[dict[str, object]], console: Console) -> Table:
    """Return a table with a row for each student, showing which linked-list methods passed."""
    table = Table(Column("Name", overflow="fold"), box=box.ROUNDED, border_style="dim")
    for operation in OPERATIONS:
        table.add_column(operation.replace("_", "\n"), no_wrap=True)

    for row in rows:
        cells = []
        for operation in OPERATIONS:
            text, style = STATUS_LABELS.get(str(row[operation]), NOT_CHECKED_LABEL)
            cells.append(Text(text, style))
        table.add_row(encodable_text(console, str(row["name"])), *cells)
    return table
