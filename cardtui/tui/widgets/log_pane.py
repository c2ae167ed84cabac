"""The story of the game so far, newest at the bottom."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from textual.geometry import Region

from cardtui.core.sentences import Sentence, card_symbol
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import wrap_text
from cardtui.tui.widgets.canvas_widget import CanvasWidget

MOST_LINES = 1000
INKS = {"plain": "normal", "good": "gold", "heading": "dim"}


class LogPane(CanvasWidget):
    """It keeps sentences, not rows, and wraps only those in view, so it follows any resize."""

    BACKGROUND = "panel"

    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[Sentence] = deque(maxlen=MOST_LINES)
        self._back = 0  # how many rows it is scrolled up
        self._page = 1
        self._clue: Sentence | None = None
        self._seeks_clue = False

    def write(self, lines: Iterable[Sentence]) -> None:
        for line in lines:
            self.lines.append(line)
            self._back = 0

    def clear(self) -> None:
        self.lines.clear()
        self._back = 0

    def highlight(self, line: Sentence | None) -> None:
        """Mark one of the lines, and scroll back to it."""
        self._clue, self._seeks_clue = line, line is not None

    def scroll_pages(self, back: int) -> None:
        self._back = max(self._back + back * self._page, 0)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(2)

    def on_mouse_scroll_down(self) -> None:
        self._wheel(-2)

    def _wheel(self, rows: int) -> None:
        self._back = max(self._back + rows, 0)
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        area = canvas.region.shrink((0, 1, 0, 1))
        if canvas.height >= 9:
            canvas.box(canvas.region)
            canvas.text(2, 0, " Log ", "dim")
            area = canvas.region.shrink((1, 2, 1, 2))
        self._page = max(area.height - 1, 1)
        if self._seeks_clue:
            clue = [
                n for n, (_, it) in enumerate(self._rows_newest_first(area)) if it is self._clue
            ]
            self._back, self._seeks_clue = max(max(clue, default=0) + 2 - area.height, 0), False
        rows = list(islice(self._rows_newest_first(area), self._back + area.height + 1))
        self._back = max(min(self._back, len(rows) - area.height), 0)
        for y, (text, line) in enumerate(reversed(rows[self._back :][: area.height]), area.y):
            canvas.text_with_cards(
                area.x, y, text, "theirs bold underline" if line is self._clue else INKS[line.tone]
            )
        if len(rows) > self._back + area.height:
            self._arrow(canvas, area.y, "▲", "scroll_log(1)")
        if self._back:
            self._arrow(canvas, area.bottom - 1, "▼", "scroll_log(-1)")

    def _arrow(self, canvas: Canvas, y: int, arrow: str, action: str) -> None:
        canvas.text(canvas.width - 1, y, arrow, "dim")
        canvas.add_click_region(Region(canvas.width - 2, y, 2, 1), action)

    def _rows_newest_first(self, area: Region) -> Iterator[tuple[str, Sentence]]:
        for line in reversed(self.lines):
            text = line.to_text(card_symbol)
            if line.tone == "heading":
                if area.height < 5:
                    continue  # a log this short has no row to spare
                text = f"── {text.rstrip('.')}"
            for row in reversed(wrap_text(text, area.width)):
                yield row, line
