"""Help: the rules in force, and every key of the page beneath."""

from textual.geometry import Region, Size

from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import fit, wrap
from cardtui.ui.modals.base import Dialog
from cardtui.ui.page import Page, in_help_only
from cardtui.ui.widgets.bars import HELP, QUIT, Key

SUSPEND = in_help_only("ctrl+z", "^Z", "suspend; fg brings it back")
SCROLLS = {"up": -1, "down": 1, "wheel-up": -2, "wheel-down": 2, "pageup": -8, "pagedown": 8}
CAP = 7


class HelpDialog(Dialog[str]):
    """A click on a key closes help and presses that key."""

    def __init__(self, page: Page) -> None:
        super().__init__(self._pass_on)
        self.heading, self._paragraphs = page.guide()
        self._listed = [key for key in [*page.all_keys(), SUSPEND] if key != HELP]
        self._top = 0

    def all_keys(self) -> list[Key]:
        return [Key("enter", "Enter", "close"), Key("down", "↑↓", "scroll"), QUIT]

    def press(self, key: str) -> None:
        if key in SCROLLS:
            self._top = max(self._top + SCROLLS[key], 0)
        elif key.startswith("press:"):
            self.finish(key.removeprefix("press:"))
        else:
            self.finish("")  # any other key closes it

    def _pass_on(self, key: str) -> None:
        if key:
            self.host.press(key)

    def wanted_size(self, room: Size) -> Size:
        width = min(room.width, 88)
        height = len(self._story(width - 4)) + self._key_rows(width - 4) + 2
        return Size(width, height if height < room.height - 7 else room.height)

    def paint(self, canvas: Canvas, inside: Region) -> None:
        story, key_rows = self._story(inside.width), self._key_rows(inside.width)
        page = Canvas(inside.width, len(story) + key_rows, canvas.look)
        for y, row in enumerate(story):
            page.text(0, y, row)
        width = inside.width // self._columns(inside.width)
        for place, key in enumerate(self._listed):
            column, row_number = divmod(place, key_rows)
            x, y = column * width, len(story) + row_number
            page.text(x, y, key.cap, "gold bold")
            page.text(x + CAP, y, fit(key.help or key.label, width - CAP - 1), "dim")
            page.spot(Region(x, y, width, 1), f"press:{key.key}")
        self._top = canvas.window(inside, page, self._top)

    def _story(self, width: int) -> list[str]:
        return [row for paragraph in self._paragraphs for row in (*wrap(paragraph, width), "")]

    def _columns(self, width: int) -> int:
        return 2 if width >= 74 else 1

    def _key_rows(self, width: int) -> int:
        return -(-len(self._listed) // self._columns(width))
