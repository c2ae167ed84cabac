"""What covers every screen while the window is too small for it."""

from textual.app import ComposeResult
from textual.geometry import Region, Size

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.keys import QUIT
from cardtui.tui.screens.base import BaseScreen
from cardtui.tui.widgets.canvas_widget import Sketch

SMALLEST = Size(40, 16)


def too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


class TooSmallScreen(BaseScreen[None]):
    HIDES_THE_TABLE = True

    def compose(self) -> ComposeResult:
        yield Sketch(self._paint)

    def _paint(self, canvas: Canvas) -> None:
        lines = (
            "Window too small",
            f"Needs {SMALLEST.width}x{SMALLEST.height}",
            f"Now {canvas.width}x{canvas.height}",
            "Ctrl-C quits",
        )
        shown = lines if canvas.height > 1 else lines[1:]
        for y, text in enumerate(shown, start=max((canvas.height - len(lines)) // 2, 0)):
            canvas.centre(y, text, "gold bold" if text is lines[0] else "ink")
            if text is lines[-1]:
                canvas.spot(Region(0, y, canvas.width, 1), QUIT.action)
