"""The one-line widgets: the title and the status line."""

from collections.abc import Callable

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit, width_of
from cardtui.tui.widgets.canvas_widget import Painted


class TitleBar(Painted):
    """`words` gives the title, a detail that is dropped if there is no room, and the score."""

    PAPER = "bar"

    def __init__(self, words: Callable[[int], tuple[str, str, str]]) -> None:
        super().__init__()
        self._words = words
        self.has_score = True

    def paint(self, canvas: Canvas) -> None:
        title, detail, score = self._words(canvas.width)
        end = canvas.right(canvas.width - 1, 0, score if self.has_score else "", "ink bold")
        start = canvas.text(1, 0, fit(title, end - 2), "gold bold")
        if start + width_of(detail) + 3 <= end:
            canvas.text(start + 2, 0, detail, "dim")


class StatusLine(Painted):
    def __init__(self, words: Callable[[int], str]) -> None:
        super().__init__()
        self._words = words

    def paint(self, canvas: Canvas) -> None:
        width = canvas.width - 2
        canvas.text(1, canvas.height - 1, fit(self._words(width), width), "gold bold")
