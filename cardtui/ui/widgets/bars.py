"""The one-line widgets: the title, the status line and the keys."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region

from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import fit, width_of
from cardtui.ui.widgets.painted import Painted


class Key(NamedTuple):
    """A key as the footer and the help show it. A click on either presses `key`."""

    key: str
    cap: str
    label: str
    help: str = ""


HELP = Key("?", "?", "help")
QUIT = Key("ctrl+c", "^C", "quit", "quit; nothing is lost")
MENU = Key("m", "m", "menu", "back to the menu (Esc too)")
BACK = Key("m", "m", "back", "go back (Esc too)")
SPEED = [Key("-", "-", "", "slower"), Key("+", "+", "speed", "faster")]


class TitleBar(Painted):
    """`words` gives the title, a detail that is dropped if there is no room, and the score."""

    PAPER = "bar"

    def __init__(self, words: Callable[[int], tuple[str, str, str]]) -> None:
        super().__init__()
        self._words = words

    def paint(self, canvas: Canvas) -> None:
        title, detail, score = self._words(canvas.width)
        end = canvas.right(canvas.width - 1, 0, score, "ink bold")
        start = canvas.text(1, 0, fit(title, end - 2), "gold bold")
        if start + width_of(detail) + 3 <= end:
            canvas.text(start + 2, 0, detail, "dim")


class StatusLine(Painted):
    def __init__(self, words: Callable[[int], str]) -> None:
        super().__init__()
        self._words = words

    def paint(self, canvas: Canvas) -> None:
        width = canvas.width - 2
        canvas.text(1, 0, fit(self._words(width), width), "gold bold")


class KeyBar(Painted):
    """The footer. When it is too narrow, keys give way from the right, but never help or quit."""

    PAPER = "bar"

    def __init__(self, keys: Callable[[], list[Key]]) -> None:
        super().__init__()
        self._keys = keys

    def paint(self, canvas: Canvas) -> None:
        keys = self._keys()
        kept = 2 if HELP in keys else 1
        while len(keys) > kept and sum(map(_width, keys)) - 1 > canvas.width:
            del keys[-kept - 1]
        keys = [key for key in keys if key != SPEED[0] or SPEED[1] in keys]
        spare = canvas.width + 1 - sum(map(_width, keys))
        x, extra = 1, min(spare // len(keys), 2)
        for key in keys:
            end = canvas.text(x, 0, key.cap, "gold bold")
            end = canvas.text(end + 1, 0, key.label) if key.label else end
            canvas.spot(Region(x, 0, end - x, 1), key.key)
            x += _width(key) + (extra if key.label else 0)


def _width(key: Key) -> int:
    return len(key.cap) + (len(key.label) + 3 if key.label else 0)
