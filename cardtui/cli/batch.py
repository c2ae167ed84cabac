"""Options and helpers shared by the batch commands: `simulate`, `tournament` and `check`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from cardtui.core.errors import InputError
from cardtui.core.shell import is_terminal
from cardtui.core.text import quoted

MAX_COUNT_DIGITS = 15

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


def parse_count(option: str, text: str) -> int:
    """Return an option's value as a whole number of at least 1, or raise `InputError`.

    Commas and underscores are allowed, as in "10,000". `option` is the flag to name in the error.
    """
    digits = text.strip().replace(",", "").replace("_", "")
    if not digits.isdecimal() or len(digits) > MAX_COUNT_DIGITS or int(digits) == 0:
        raise InputError(f"{option} cannot be {quoted(text)}: use a whole number, 1 or more")
    return int(digits)


@contextmanager
def progress_bar(label: str = "Playing") -> Iterator[Callable[[int, int], None]]:
    """Show a progress bar on stderr during the block, if stderr is a terminal.

    Yield a function that updates the bar, given the number of items done and the total.
    """
    if not is_terminal(sys.stderr):
        yield lambda done, total: None
        return

    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(label, *columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
