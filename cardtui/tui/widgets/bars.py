"""The one-line widgets: the title bar and the status line."""

from collections.abc import Callable

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, text_width
from cardtui.tui.widgets.canvas_widget import CanvasWidget


class TitleBar(CanvasWidget):
    """The top row of a screen: a title and a detail on the left, and the score on the right.

    `get_texts` takes the bar's width, and returns the title, the detail and the score. The detail
    is left out if it does not fit.
    """

    BACKGROUND = "bar"

    def __init__(self, get_texts: Callable[[int], tuple[str, str, str]]) -> None:
        super().__init__()
        self._get_texts = get_texts
        # Whether the title bar shows the score.
        self.shows_score = True

    def paint(self, canvas: Canvas) -> None:
        title, detail, score = self._get_texts(canvas.width)
        if not self.shows_score:
            score = ""

        score_start = canvas.right_aligned_text(canvas.width - 1, 0, score, "normal bold")
        title_end = canvas.text(1, 0, fit_text(title, score_start - 2), "gold bold")
        detail_start = title_end + 2
        if detail_start + text_width(detail) < score_start:
            canvas.text(detail_start, 0, detail, "dim")


class StatusLine(CanvasWidget):
    """One line of text that tells the player what is happening or what to do.

    `get_text` takes the number of columns available, and returns the text to show.
    """

    def __init__(self, get_text: Callable[[int], str]) -> None:
        super().__init__()
        self._get_text = get_text

    def paint(self, canvas: Canvas) -> None:
        width = canvas.width - 2
        text = fit_text(self._get_text(width), width)
        canvas.text(1, canvas.height - 1, text, "gold bold")
