"""What `cardtui check` prints."""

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

MARKS = {"passed": ("passed", "green"), "failed": ("FAILED", "bold red"), "missing": ("-", "dim")}
MOST_STEPS = 12  # that are printed of one sequence


def checks_as_json(report: CheckReport) -> list[dict[str, object]]:
    """For `--json`."""
    found: list[dict[str, object]] = []
    for it in report.checks:
        found.append({"name": it.name, "operation": it.operation, "status": report.status(it)})
        if report.status(it) == "failed" and (failure := report.failures[it]):
            found[-1] |= {"message": failure.message, "steps": failure.steps}
    return found


def print_report(typed: str, report: CheckReport) -> None:
    console = plain_console()
    if report.fault:
        print(*report.trace, f"Nothing was checked: {report.fault}", sep="\n")
        return
    console.print(encodable_text(console, f"{report.name}, in {typed}"), style="bold")
    for operation, checks in groupby(report.checks, lambda it: it.operation):
        if operation in report.missing:
            console.print(f"  {'-':6}  {operation} is not written yet", style="dim")
            continue
        for check in checks:
            console.print(Text.assemble("  ", MARKS[report.status(check)], "  ", check.name))
    for note in report.notes:
        print(f"Note: {note}.")
    _print_failures(report, console)
    counts = report.counts.values()
    console.print("\n{} passed, {} failed, {} not written yet.".format(*counts), style="bold")
    if advice := _next_step(typed, report):
        print(advice)


def _print_failures(report: CheckReport, console: Console) -> None:
    """One for each method, as its others often go with the same mend. The x-ray has them all."""
    firsts: dict[str, tuple[CheckFailure, Check]] = {}
    for failure, checks in report.by_failure().items():
        firsts.setdefault(checks[0].operation, (failure, checks[0]))
    for failure, check in {it[0].message: it for it in firsts.values()}.values():
        console.print(Text.assemble("\n", MARKS["failed"], "  ", (check.name, "bold")))
        steps = failure.steps
        if len(steps) > MOST_STEPS:
            steps = [*steps[:2], f"... {len(steps) - 4} more ...", *steps[-2:]]
        for line in [f"On a new pile: {', '.join(steps)}", *failure.message.split("\n")]:
            print(fill(line, console.width, initial_indent="  ", subsequent_indent="  "))


def _next_step(typed: str, report: CheckReport) -> str:
    if report.counts["failed"]:
        return ""
    if due := [it for it in QUEUE_OPERATIONS if it in report.missing]:
        return f"The queue still needs {join_words(due)}."
    game, done = ("war", "The queue is right") if report.missing else ("books", "All is right")
    return (
        f"{done}. Play on it: {printable(format_command('play', game, '--pile', typed, '--xray'))}"
    )


def print_rows(rows: Sequence[dict[str, object]], passed_over: Sequence[str]) -> None:
    console = plain_console()
    console.print(pluralise(len(rows), "submission"), style="bold")
    methods = (Column(it.replace("_", "\n"), no_wrap=True) for it in OPERATIONS)
    table = Table(Column("Name", overflow="fold"), *methods, box=box.ROUNDED, border_style="dim")
    for row in rows:
        marks = (Text(*MARKS.get(str(row[it]), ("?", "bold red"))) for it in OPERATIONS)
        table.add_row(encodable_text(console, str(row["name"])), *marks)
    if rows:
        console.print(table)
        print("A dash is not written yet, and ? could not be checked.")
        console.print("\nWhat was marked", style="bold")
    for row in rows:
        print(f"  {row['name']}: {row['entry'] or 'nothing'}")
        for key in filter(row.get, ("fault", "note")):
            print(f"    {key.title()}: {row[key]}")
    if passed_over:
        print("\nNot checked, as they have no subclass of Pile:", *passed_over, sep="\n  ")
