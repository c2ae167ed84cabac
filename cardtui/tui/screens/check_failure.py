"""The x-ray of a failed check: the student's last call, a line at a time."""

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.classroom.check.checker import CheckReport
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.screens.base import CanvasScreen
from cardtui.tui.widgets.bars import StatusLine, TitleBar
from cardtui.tui.widgets.canvas_widget import CallbackWidget, Regions
from cardtui.tui.widgets.xray.explanation import explanation_area_in, paint_change
from cardtui.tui.widgets.xray.piles import paint_piles

STEP, FAILURE = Binding.Group("step"), Binding.Group("failure")
GUIDE = (
    "This is the last call of a sequence that failed, on your own lines. It opens at the end, "
    "with the wrong pointer marked. Step back to see each line that led there."
)


class FailureScreen(CanvasScreen[None]):
    BINDINGS = [
        Binding("left", "step(-1)", "a change back", key_display="←", group=STEP),
        Binding("right", "step(1)", "a change on", key_display="→", group=STEP),
        Binding("up", "turn(-1)", "the failure before", key_display="↑", group=FAILURE),
        Binding("down", "turn(1)", "the next failure", key_display="↓", group=FAILURE),
        Binding("q,escape,enter", "app.quit", "close", tooltip="back to the list (Esc too)"),
    ]

    def __init__(self, report: CheckReport) -> None:
        super().__init__(
            [TitleBar(self._title), CallbackWidget(self._paint), StatusLine(self._status)]
        )
        self._failures = [it for it in report.by_failure().items() if it[0].changes]
        self._number = self._step = 0
        self._open(0)

    def help_text(self) -> tuple[str, list[str]]:
        return "X-ray", [GUIDE, self._failure.message.partition("\n")[0]]

    def regions(self, size: Size) -> Regions:
        whole = Region(0, 0, size.width, size.height - 1)
        title, rest = whole.split_horizontal(1)
        return dict(zip(self.widgets, [title, *rest.split_horizontal(-1)], strict=True))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "turn" or len(self._failures) > 1

    def action_step(self, steps: int) -> None:
        self._step = (self._step + steps) % len(self._failure.changes)

    def action_turn(self, steps: int) -> None:
        self._open((self._number + steps) % len(self._failures))

    def _open(self, number: int) -> None:
        self._number, (self._failure, self._checks) = number, self._failures[number]
        self._step = len(self._failure.changes) - 1

    def _title(self, width: int) -> tuple[str, str, str]:
        return (
            f"Failed: {self._checks[0].name}",
            "",
            f"{self._number + 1} of {len(self._failures)}",
        )

    def _status(self, width: int) -> str:
        last = len(self._failure.changes) - 1
        if self._step < last:
            return self.app.status_message or f"Change {self._step + 1} of {last}."
        offer = " Right arrow: see it happen." if last else ""
        return self.app.status_message or f"As the call left it.{offer}"

    def _paint(self, canvas: Canvas) -> None:
        steps, change = self._failure.steps, self._failure.changes[self._step]
        lesson = explanation_area_in(canvas)
        before = ", ".join(steps[:-1]) or "making an empty pile"
        canvas.text(1, 0, fit_text(f"After {before}", canvas.width - 2), "dim")
        area = Region(1, 2, canvas.width - 2, lesson.y - 2)
        most = len(self._failure.changes[-1].snapshot.cards)
        paint_piles(canvas, area, ["Your pile"], [change.snapshot], (0, change), most)
        canvas.fill(lesson, "panel")
        paint_change(canvas, lesson.shrink((0, 1, 0, 1)), steps[-1], change)
