"""The screen that steps through a failed check of a student's pile class, a line at a time."""

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.classroom.check.report import CheckReport
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.screens.base import PanelScreen
from cardtui.tui.widgets.bars import StatusLine, TitleBar
from cardtui.tui.widgets.canvas_widget import CallbackWidget, Regions
from cardtui.tui.widgets.xray.explanation import explanation_area_in, paint_change
from cardtui.tui.widgets.xray.piles import paint_piles

STEP_GROUP = Binding.Group("step")
FAILURE_GROUP = Binding.Group("failure")
HELP_TEXT = (
    "This is the last call of a sequence that failed, on your own lines. It opens at the end, "
    "with the wrong pointer marked. Step back to see each line that led there."
)


class FailureScreen(PanelScreen[None]):
    """An x-ray that shows how a student's pile class failed the checks of `cardtui check`.

    Each failure ends in a call of one of the pile's methods. The screen shows the pile's nodes
    during that call, and the line of the student's code that changed them.
    """

    BINDINGS = [
        Binding("left", "step(-1)", "previous step", key_display="←", group=STEP_GROUP),
        Binding("right", "step(1)", "next step", key_display="→", group=STEP_GROUP),
        Binding(
            "up", "cycle_failure(-1)", "previous failure", key_display="↑", group=FAILURE_GROUP
        ),
        Binding("down", "cycle_failure(1)", "next failure", key_display="↓", group=FAILURE_GROUP),
        Binding("q,escape,enter", "app.quit", "close", tooltip="back to the list (Esc too)"),
    ]

    def __init__(self, report: CheckReport) -> None:
        super().__init__(
            [
                TitleBar(self._title_texts),
                CallbackWidget(self._paint_xray),
                StatusLine(self._status_text),
            ]
        )
        # Each failure of the student's pile class, paired with the checks that it broke. A failure
        # with no recorded changes to the pile is left out, as the x-ray would have nothing to show.
        self._failures = [
            (failure, checks)
            for failure, checks in report.checks_by_failure().items()
            if failure.changes
        ]
        self._failure_index = 0
        self._change_index = 0
        self._show_failure(0)

    def help_text(self) -> tuple[str, list[str]]:
        """Return help on stepping through a failed check, and the failure message's first line."""
        first_line = self._failure.message.partition("\n")[0]
        return "X-ray", [HELP_TEXT, first_line]

    def regions(self, size: Size) -> Regions:
        """Put the title bar on top, the status line at the bottom, and the pile diagram between."""
        above_key_bar = Region(0, 0, size.width, size.height - 1)
        title, below_title = above_key_bar.split_horizontal(1)
        xray, status = below_title.split_horizontal(-1)
        return dict(zip(self.widgets, [title, xray, status], strict=True))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable the keys that switch between failures only if there are several failures."""
        if action == "cycle_failure":
            return len(self._failures) > 1
        return True

    def action_step(self, step: int) -> None:
        """Show the next (1) or previous (-1) pointer change in the student's pile, in a loop."""
        self._change_index = (self._change_index + step) % len(self._failure.changes)

    def action_cycle_failure(self, step: int) -> None:
        """Show the next (1) or previous (-1) failure, wrapping round at the ends."""
        self._show_failure((self._failure_index + step) % len(self._failures))

    def _show_failure(self, index: int) -> None:
        """Show failure number `index` of the student's pile class, as the failing call left it."""
        self._failure, self._failed_checks = self._failures[index]
        self._failure_index = index
        self._change_index = len(self._failure.changes) - 1

    def _title_texts(self, width: int) -> tuple[str, str, str]:
        """Return the title bar's texts: the failed check's name, "", and a count like "1 of 3"."""
        title = f"Failed: {self._failed_checks[0].name}"
        return title, "", f"{self._failure_index + 1} of {len(self._failures)}"

    def _status_text(self, width: int) -> str:
        """Return any status message, or else which step of the student's failing call is shown."""
        if self.app.status_message:
            return self.app.status_message

        last_index = len(self._failure.changes) - 1
        if self._change_index < last_index:
            return f"Change {self._change_index + 1} of {last_index}."
        if last_index > 0:
            return "This is how the call left the pile. Press → to see each step."
        return "This is how the call left the pile."

    def _paint_xray(self, canvas: Canvas) -> None:
        """Draw the student's pile, the line of code that changed it, and the earlier calls.

        The earlier calls are those made on the pile's methods before the call that failed.
        """
        *earlier_calls, failing_call = self._failure.steps
        change = self._failure.changes[self._change_index]
        explanation_area = explanation_area_in(canvas)

        history = ", ".join(earlier_calls) or "making an empty pile"
        canvas.text(1, 0, fit_text(f"After {history}", canvas.width - 2), "dim")

        pile_area = Region(1, 2, canvas.width - 2, explanation_area.y - 2)
        max_cards = len(self._failure.changes[-1].snapshot.cards)
        paint_piles(canvas, pile_area, ["Your pile"], [change.snapshot], (0, change), max_cards)

        canvas.fill(explanation_area, "panel")
        paint_change(canvas, explanation_area.shrink((0, 1, 0, 1)), failing_call, change)
