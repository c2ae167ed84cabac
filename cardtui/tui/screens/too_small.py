"""The notice that covers every other screen while the terminal window is too small."""

from textual.app import ComposeResult
from textual.geometry import Region, Size

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.keys import QUIT_KEY
from cardtui.tui.screens.base import BaseScreen
from cardtui.tui.widgets.canvas_widget import CallbackWidget

MIN_WINDOW_SIZE = Size(40, 16)


def is_too_small(size: Size) -> bool:
    """Return whether a window is narrower or shorter than the full-screen app needs."""
    return size.width < MIN_WINDOW_SIZE.width or size.height < MIN_WINDOW_SIZE.height


class TooSmallScreen(BaseScreen[None]):
    """A screen that gives the window size that the app needs, and the window's current size."""

    COVERS_GAME = True

    def compose(self) -> ComposeResult:
        yield CallbackWidget(self._paint_notice)

    def _paint_notice(self, canvas: Canvas) -> None:
        title = "Window too small"
        quit_hint = "Ctrl-C quits"
        lines = [
            title,
            f"Needs {MIN_WINDOW_SIZE.width}x{MIN_WINDOW_SIZE.height}",
            f"Now {canvas.width}x{canvas.height}",
            quit_hint,
        ]
        top = max((canvas.height - len(lines)) // 2, 0)
        if canvas.height <= 1:
            # A window with only one row shows the size that is needed, in place of the title.
            lines.remove(title)

        for y, line in enumerate(lines, start=top):
            canvas.centred_text(y, line, "gold bold" if line == title else "normal")
            if line == quit_hint:
                canvas.add_click_region(Region(0, y, canvas.width, 1), QUIT_KEY.action)
