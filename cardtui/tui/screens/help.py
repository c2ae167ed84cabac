"""Help: the rules in force, and every key of the screen beneath."""

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, wrap_text
from cardtui.tui.keys import HELP_KEY, key_label, listed_keys
from cardtui.tui.screens.dialog import CanvasDialog

CAP = 7  # columns for what is printed on a key


class HelpDialog(CanvasDialog[str | None]):
    """A click on a key dismisses it with that key, for the app to press. Any key closes it."""

    BINDINGS = [
        Binding("enter", "dismiss", "close"),
        Binding(HELP_KEY.key, "dismiss"),
        Binding("down", "read_on(1)", "scroll", key_display="↑↓"),
        Binding("up", "read_on(-1)"),
        Binding("pagedown", "read_on(8)"),
        Binding("pageup", "read_on(-8)"),
    ]
    COVERS_GAME = True

    def __init__(self) -> None:
        super().__init__()
        self.heading, self._paragraphs = self.screen_below.help_text()
        self._keys = [
            key for key in listed_keys(self.screen_below) if key.action != HELP_KEY.action
        ]
        self._top, self.screen_below.has_shown_help = 0, True

    def action_read_on(self, rows: int) -> None:
        self._top = max(self._top + rows, 0)

    def on_mouse_scroll_up(self) -> None:
        self.app.run_click_action(self, "read_on(-2)")

    def on_mouse_scroll_down(self) -> None:
        self.app.run_click_action(self, "read_on(2)")

    def handle_unbound_key(self, event: events.Key) -> None:
        self.dismiss()

    def handle_unbound_click(self) -> None:
        self.dismiss()

    def wanted_size(self, area: Size) -> Size:
        width = min(area.width, 88)
        height = len(self._story(width - 4)) + self._key_rows(width - 4) + 2
        return Size(width, height if height < area.height - 7 else area.height)

    def paint(self, canvas: Canvas, inside: Region) -> None:
        story, key_rows = self._story(inside.width), self._key_rows(inside.width)
        furthest = max(len(story) + key_rows - inside.height, 0)
        self._top = min(self._top, furthest)
        rows, top = range(inside.y, inside.bottom), inside.y - self._top
        for y, row in enumerate(story, start=top):
            canvas.text(inside.x, y, row if y in rows else "")
        width = inside.width // self._columns(inside.width)
        for index, key in enumerate(self._keys):
            column, row_number = divmod(index, key_rows)
            x, y = inside.x + column * width, top + len(story) + row_number
            if y in rows:
                canvas.text(x, y, key_label(key), "gold bold")
                canvas.text(
                    x + CAP, y, fit_text(key.tooltip or key.description, width - CAP - 1), "dim"
                )
                canvas.add_click_region(Region(x, y, width, 1), f"dismiss({key.key!r})")
        for y, arrow, step in ((rows[0], "▲", -8), (rows[-1], "▼", 8)):
            if self._top != (0 if step < 0 else furthest):
                canvas.text(canvas.width - 1, y, arrow, "gold bold")
                canvas.add_click_region(Region(canvas.width - 2, y, 2, 1), f"read_on({step})")

    def _story(self, width: int) -> list[str]:
        return [row for paragraph in self._paragraphs for row in (*wrap_text(paragraph, width), "")]

    def _columns(self, width: int) -> int:
        return 2 if width >= 74 else 1

    def _key_rows(self, width: int) -> int:
        return -(-len(self._keys) // self._columns(width))
