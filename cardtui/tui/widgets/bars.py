"""The one-line widgets: the title and the status line."""

from collections.abc import Callable

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, text_width
from cardtui.tui.widgets.canvas_widget import CanvasWidget


class TitleBar(CanvasWidget):
    """`words` gives the title, a detail that is dropped if there is no room, and the score."""

    BACKGROUND = "bar"

    def __init__(self, words: Callable[[int], tuple[str, str, str]]) -> None:
        super().__init__()
        self._words = words
        self.has_score = True

    def paint(self, canvas: Canvas) -> None:
        title, detail, score = self._words(canvas.width)
        end = canvas.right_aligned_text(
            canvas.width - 1, 0, score if self.has_score else "", "normal bold"
        )
        start = canvas.text(1, 0, fit_text(title, end - 2), "gold bold")
        if start + text_width(detail) + 3 <= end:
            canvas.text(start + 2, 0, detail, "dim")


class StatusLine(CanvasWidget):
    def __init__(self, words: Callable[[int], str]) -> None:
        super().__init__()
        self._words = words

    def paint(self, canvas: Canvas) -> None:
        width = canvas.width - 2
        canvas.text(1, canvas.height - 1, fit_text(self._words(width), width), "gold bold")
