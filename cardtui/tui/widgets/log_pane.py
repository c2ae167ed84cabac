"""The log pane, which lists what has happened in the game, with the newest line at the bottom."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from textual.geometry import Region

from cardtui.core.sentences import Sentence, card_symbol
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import wrap_text
from cardtui.tui.widgets.canvas_widget import CanvasWidget

# The most sentences that the log keeps. The oldest are dropped first.
MAX_LINES = 1000
# The text colour for each kind of sentence in the log: ordinary, good news, or a heading.
FG_BY_TONE = {"plain": "normal", "good": "gold", "heading": "dim"}
HIGHLIGHT_FG = "theirs bold underline"
# The number of rows that one step of the mouse wheel scrolls.
WHEEL_ROWS = 2
# A log pane with fewer rows than this has no border.
MIN_ROWS_FOR_BORDER = 9
# A log with fewer rows of text than this leaves out its headings, to save space.
MIN_ROWS_FOR_HEADINGS = 5


class LogPane(CanvasWidget):
    """A scrolling log of the sentences that describe a game.

    Sentences are stored unwrapped, and only the rows needed are wrapped at each paint, so the log
    adapts to any change of size.
    """

    BACKGROUND = "panel"

    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[Sentence] = deque(maxlen=MAX_LINES)
        # The number of rows by which the log is scrolled up from its newest row.
        self._rows_scrolled_back = 0
        self._rows_per_page = 1
        self._highlighted_line: Sentence | None = None
        # Whether the log should scroll to the highlighted sentence when it is next drawn.
        self._must_scroll_to_highlight = False

    def write(self, lines: Iterable[Sentence]) -> None:
        """Add sentences to the end of the log. Adding any sentence scrolls the log to the end."""
        for line in lines:
            self.lines.append(line)
            self._rows_scrolled_back = 0

    def clear(self) -> None:
        """Remove every sentence from the log."""
        self.lines.clear()
        self._rows_scrolled_back = 0

    def highlight(self, line: Sentence | None) -> None:
        """Highlight one of the log's sentences and scroll to it. None removes the highlight."""
        self._highlighted_line = line
        self._must_scroll_to_highlight = line is not None

    def scroll_pages(self, pages_back: int) -> None:
        """Scroll the log up by a number of pages, or down for a negative number."""
        self._scroll_back(pages_back * self._rows_per_page)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_back(WHEEL_ROWS)
        self.repaint()

    def on_mouse_scroll_down(self) -> None:
        self._scroll_back(-WHEEL_ROWS)
        self.repaint()

    def _scroll_back(self, rows: int) -> None:
        """Scroll the log up by a number of rows, or down for a negative number."""
        self._rows_scrolled_back = max(self._rows_scrolled_back + rows, 0)

    def paint(self, canvas: Canvas) -> None:
        if canvas.height >= MIN_ROWS_FOR_BORDER:
            canvas.box(canvas.region)
            canvas.text(2, 0, " Log ", "dim")
            area = canvas.region.shrink((1, 2, 1, 2))
        else:
            area = canvas.region.shrink((0, 1, 0, 1))

        self._rows_per_page = max(area.height - 1, 1)
        if self._must_scroll_to_highlight:
            self._scroll_to_highlight(area)

        # Fetch one row more than the log can show, to find out whether it can scroll further up.
        rows_needed = self._rows_scrolled_back + area.height + 1
        rows = list(islice(self._rows_newest_first(area), rows_needed))
        max_scroll = max(len(rows) - area.height, 0)
        self._rows_scrolled_back = min(self._rows_scrolled_back, max_scroll)

        visible_rows = rows[self._rows_scrolled_back :][: area.height]
        for y, (text, line) in enumerate(reversed(visible_rows), start=area.y):
            fg = HIGHLIGHT_FG if line is self._highlighted_line else FG_BY_TONE[line.tone]
            canvas.text_with_cards(area.x, y, text, fg)

        if len(rows) > self._rows_scrolled_back + area.height:
            self._draw_scroll_arrow(canvas, area.y, "▲", "scroll_log(1)")
        if self._rows_scrolled_back:
            self._draw_scroll_arrow(canvas, area.bottom - 1, "▼", "scroll_log(-1)")

    def _scroll_to_highlight(self, area: Region) -> None:
        """Scroll back just far enough to show the highlighted sentence and one row above it."""
        rows_from_end = 0
        for index, (_, line) in enumerate(self._rows_newest_first(area)):
            if line is self._highlighted_line:
                rows_from_end = index
        self._rows_scrolled_back = max(rows_from_end + 2 - area.height, 0)
        self._must_scroll_to_highlight = False

    def _draw_scroll_arrow(self, canvas: Canvas, y: int, arrow: str, action: str) -> None:
        """Draw an arrow at the right edge of the log, which runs `action` when clicked."""
        canvas.text(canvas.width - 1, y, arrow, "dim")
        canvas.add_click_region(Region(canvas.width - 2, y, 2, 1), action)

    def _rows_newest_first(self, area: Region) -> Iterator[tuple[str, Sentence]]:
        """Yield each wrapped row of the log from the bottom up, with the sentence it belongs to."""
        for line in reversed(self.lines):
            text = line.to_text(card_symbol)
            if line.tone == "heading":
                if area.height < MIN_ROWS_FOR_HEADINGS:
                    continue
                text = f"── {text.rstrip('.')}"
            for row in reversed(wrap_text(text, area.width)):
                yield row, line
