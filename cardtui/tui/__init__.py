"""The full-screen game. This is the only package that imports Textual."""

import sys
from typing import TYPE_CHECKING, Any

from cardtui.app.state import AppState, StartTarget
from cardtui.core.errors import InputError
from cardtui.tui import terminal
from cardtui.tui.app import CardApp
from cardtui.tui.screens.base import BaseScreen

if TYPE_CHECKING:
    from cardtui.classroom.check.checker import CheckReport


def run_full_screen(app_state: AppState, opening: StartTarget, ascii_only: bool) -> int:
    """Play until the person quits, and return the exit status."""
    return _run(app_state, opening, ascii_only)


def show_failures(app_state: AppState, report: "CheckReport", ascii_only: bool) -> None:
    """The x-ray of what `cardtui check` found."""
    from cardtui.tui.screens.check_failure import FailureScreen

    _run(app_state, FailureScreen(report), ascii_only)


def _run(app_state: AppState, opening: StartTarget | BaseScreen[Any], ascii_only: bool) -> int:
    terminal.ignore_size_variables()
    app = CardApp(app_state, opening, ascii_only)
    complaint = app.run()
    terminal.discard_output_if_terminal_closed()
    sys.stderr.writelines(app.printed)
    for line in filter(
        None, [*dict.fromkeys(app_state.share_lines), app_state.leave_network_session()]
    ):
        print(line)
    if app.crash is not None:
        raise app.crash
    if complaint:
        raise InputError(complaint)
    return app.return_code or 0
