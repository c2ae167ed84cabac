"""What covers every screen while the window is too small for it."""

from textual.app import ComposeResult
from textual.geometry import Region, Size

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.keys import QUIT_KEY
from cardtui.tui.screens.base import BaseScreen
from cardtui.tui.widgets.canvas_widget import CallbackWidget

MIN_WINDOW_SIZE = Size(40, 16)


def is_too_small(size: Size) -> bool:
    return size.width < MIN_WINDOW_SIZE.width or size.height < MIN_WINDOW_SIZE.height


class TooSmallScreen(BaseScreen[None]):
    COVERS_GAME = True

    def compose(self) -> ComposeResult:
        yield CallbackWidget(self._paint)

    def _paint(self, canvas: Canvas) -> None:
        lines = (
            "Window too small",
            f"Needs {MIN_WINDOW_SIZE.width}x{MIN_WINDOW_SIZE.height}",
            f"Now {canvas.width}x{canvas.height}",
            "Ctrl-C quits",
        )
        shown = lines if canvas.height > 1 else lines[1:]
        for y, text in enumerate(shown, start=max((canvas.height - len(lines)) // 2, 0)):
            canvas.centred_text(y, text, "gold bold" if text is lines[0] else "normal")
            if text is lines[-1]:
                canvas.add_click_region(Region(0, y, canvas.width, 1), QUIT_KEY.action)
