"""What `simulate`, `tournament` and `check` share on the command line."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from cardtui.core.errors import InputError
from cardtui.core.shell import is_terminal
from cardtui.core.text import quoted

jobs_option = click.option(
    "--jobs", metavar="N", default="1", show_default=True, help="How many games at a time."
)
records_option = click.option(
    "--records", metavar="DIR", help="Also write each game's record in this folder."
)
entry_option = click.option(
    "--entry", metavar="FILE[:CLASS]", help="The file to mark in each submission, at any depth."
)
csv_option = click.option(
    "--csv", "csv_file", metavar="FILE", help="Also write the rows for a spreadsheet."
)


def parse_count(option: str, typed: str) -> int:
    digits = typed.strip().replace(",", "").replace("_", "")
    if not digits.isdecimal() or len(digits) > 15 or not int(digits):
        raise InputError(f"{option} cannot be {quoted(typed)}: use a whole number, 1 or more")
    return int(digits)


@contextmanager
def progress_bar(doing: str = "Playing") -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the games so far, and how many there will be."""
    if not is_terminal(sys.stderr):
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(doing, *columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
