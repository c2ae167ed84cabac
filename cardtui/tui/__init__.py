"""The full-screen game. This is the only package that imports Textual."""

import sys
from typing import TYPE_CHECKING, Any

from cardtui.app.state import Club, Opening
from cardtui.core.errors import InputError
from cardtui.tui import terminal
from cardtui.tui.app import CardApp
from cardtui.tui.screens.base import BaseScreen

if TYPE_CHECKING:
    from cardtui.classroom.check.checker import Report


def run_full_screen(club: Club, opening: Opening, ascii_only: bool) -> int:
    """Play until the person quits, and return the exit status."""
    return _run(club, opening, ascii_only)


def show_failures(club: Club, report: "Report", ascii_only: bool) -> None:
    """The x-ray of what `cardtui check` found."""
    from cardtui.tui.screens.check_failure import FailureScreen

    _run(club, FailureScreen(report), ascii_only)


def _run(club: Club, opening: Opening | BaseScreen[Any], ascii_only: bool) -> int:
    terminal.forget_exported_size()
    app = CardApp(club, opening, ascii_only)
    complaint = app.run()
    terminal.discard_output_if_abandoned()
    sys.stderr.writelines(app.printed)
    for line in filter(None, [*dict.fromkeys(club.to_share), club.leave_table()]):
        print(line)
    if app.fault is not None:
        raise app.fault
    if complaint:
        raise InputError(complaint)
    return app.return_code or 0
