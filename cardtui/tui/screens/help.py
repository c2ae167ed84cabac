"""The help dialog, which shows the current screen's help text and lists its keys."""

import math

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, wrap_text
from cardtui.tui.keys import HELP_KEY, key_label, listed_keys
from cardtui.tui.screens.dialog import BOX_FRAME_SIZE, CanvasDialog

MAX_BOX_WIDTH = 88
# The help dialog takes the window's full height unless it would leave this many rows uncovered.
MIN_UNCOVERED_ROWS = 8
KEY_LABEL_WIDTH = 7  # Columns for the name of a key, before the key's description.
MIN_WIDTH_FOR_TWO_COLUMNS = 74
ROWS_PER_PAGE = 8  # Rows that the help scrolls by on Page Up or Page Down.
ROWS_PER_WHEEL_STEP = 2


class HelpDialog(CanvasDialog[str | None]):
    """A scrolling box with the help text of the screen below, and a list of that screen's keys.

    Clicking a listed key dismisses the dialog with the key's name, and the app then presses the
    key. Any key that the dialog does not use closes the dialog.
    """

    BINDINGS = [
        Binding("enter", "dismiss", "close"),
        Binding(HELP_KEY.key, "dismiss"),
        Binding("down", "scroll_rows(1)", "scroll", key_display="↑↓"),
        Binding("up", "scroll_rows(-1)"),
        Binding("pagedown", f"scroll_rows({ROWS_PER_PAGE})"),
        Binding("pageup", f"scroll_rows({-ROWS_PER_PAGE})"),
    ]
    COVERS_GAME = True

    def __init__(self) -> None:
        super().__init__()
        self.heading, self._paragraphs = self.screen_below.help_text()
        keys_below = listed_keys(self.screen_below, self.screen_below.active_bindings)
        self._keys = [key for key in keys_below if key.action != HELP_KEY.action]
        self._rows_scrolled = 0
        self.screen_below.has_shown_help = True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable the keys that scroll only if the help is too long for its box."""
        if action == "scroll_rows":
            inside = self.box_region(self.app.size).shrink((1, 2, 1, 2))
            return self._content_height(inside.width) > inside.height
        return True

    def action_scroll_rows(self, rows: int) -> None:
        """Scroll the help down by a number of rows, or up if the number is negative."""
        self._rows_scrolled = max(self._rows_scrolled + rows, 0)

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll_rows(-ROWS_PER_WHEEL_STEP)
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll_rows(ROWS_PER_WHEEL_STEP)
        self.redraw()

    def handle_unbound_key(self, event: events.Key) -> None:
        """Close the help on any key that has no other use."""
        self.dismiss()

    def handle_unbound_click(self) -> None:
        """Close the help dialog after a click on anything but a listed key or a scroll arrow."""
        self.dismiss()

    def preferred_size(self, area: Size) -> Size:
        """Return a size that fits the help, or that has the full height if the help is long."""
        width = min(area.width, MAX_BOX_WIDTH)
        height = self._content_height(width - BOX_FRAME_SIZE.width) + BOX_FRAME_SIZE.height
        if area.height - height < MIN_UNCOVERED_ROWS:
            height = area.height
        return Size(width, height)

    def paint(self, canvas: Canvas, inside: Region) -> None:
        """Draw the visible part of the help text and the key list, and any scroll arrows."""
        text_rows = self._text_rows(inside.width)
        max_rows_scrolled = max(self._content_height(inside.width) - inside.height, 0)
        self._rows_scrolled = min(self._rows_scrolled, max_rows_scrolled)

        top = inside.y - self._rows_scrolled
        for y, row in enumerate(text_rows, start=top):
            if y in inside.line_range:
                canvas.text(inside.x, y, row)
        self._paint_keys(canvas, inside, top + len(text_rows))

        if self._rows_scrolled > 0:
            self._paint_scroll_arrow(canvas, inside.y, "▲", -ROWS_PER_PAGE)
        if self._rows_scrolled < max_rows_scrolled:
            self._paint_scroll_arrow(canvas, inside.bottom - 1, "▼", ROWS_PER_PAGE)

    def _paint_keys(self, canvas: Canvas, inside: Region, top: int) -> None:
        """Draw the list of keys in columns from row `top`, omitting the rows outside `inside`."""
        column_height = self._keys_height(inside.width)
        column_width = inside.width // self._column_count(inside.width)
        description_width = column_width - KEY_LABEL_WIDTH - 1

        for index, key in enumerate(self._keys):
            column, row = divmod(index, column_height)
            x = inside.x + column * column_width
            y = top + row
            if y in inside.line_range:
                description = fit_text(key.tooltip or key.description, description_width)
                canvas.text(x, y, key_label(key), "gold bold")
                canvas.text(x + KEY_LABEL_WIDTH, y, description, "dim")
                canvas.add_click_region(Region(x, y, column_width, 1), f"dismiss({key.key!r})")

    def _paint_scroll_arrow(self, canvas: Canvas, y: int, arrow: str, rows: int) -> None:
        """Draw an arrow on the box's right border that scrolls the help by `rows` when clicked."""
        canvas.text(canvas.width - 1, y, arrow, "gold bold")
        canvas.add_click_region(Region(canvas.width - 2, y, 2, 1), f"scroll_rows({rows})")

    def _text_rows(self, width: int) -> list[str]:
        """Return the help paragraphs wrapped to `width`, with a blank row after each paragraph."""
        rows: list[str] = []
        for paragraph in self._paragraphs:
            rows.extend(wrap_text(paragraph, width))
            rows.append("")
        return rows

    def _content_height(self, width: int) -> int:
        """Return how many rows the help text and the list of keys take at this width."""
        return len(self._text_rows(width)) + self._keys_height(width)

    def _column_count(self, width: int) -> int:
        """Return how many columns the list of keys has at this width."""
        return 2 if width >= MIN_WIDTH_FOR_TWO_COLUMNS else 1

    def _keys_height(self, width: int) -> int:
        """Return how many rows the list of keys takes at this width."""
        return math.ceil(len(self._keys) / self._column_count(width))
