"""The key bar: the bottom row of a screen, which lists the keys that work there."""

from collections.abc import Callable
from itertools import groupby

from textual.binding import Binding
from textual.geometry import Region

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.keys import GLOBAL_ACTIONS, key_label, listed_keys
from cardtui.tui.widgets.canvas_widget import CanvasWidget


class KeyBar(CanvasWidget):
    """Textual's `Footer` would add 50 ms to each screen that is opened.

    When the bar is too narrow, keys give way from the right, but never help or quit.
    """

    BACKGROUND = "bar"

    def __init__(self, is_wanted: Callable[[Binding], bool] = lambda binding: True) -> None:
        super().__init__()
        self._is_wanted = is_wanted

    def paint(self, canvas: Canvas) -> None:
        shown = [key for key in listed_keys(self.screen) if key.show and self._is_wanted(key)]
        entries = [list(keys) for _, keys in groupby(shown, lambda key: key.group or key)]
        kept = sum(binding.action in GLOBAL_ACTIONS for binding in shown)
        while len(entries) > kept and sum(map(_width, entries)) - 1 > canvas.width:
            del entries[-kept - 1]
        spare = canvas.width + 1 - sum(map(_width, entries))
        x, gap = 1, 2 + min(spare // max(len(entries), 1), 2)
        for entry in entries:
            end = x + _width(entry) - 2
            for binding in entry:
                canvas.add_click_region(
                    Region(x, 0, end - x, 1), f"app.simulate_key({binding.key!r})"
                )
                x = canvas.text(x, 0, key_label(binding), "gold bold")
            x = canvas.text(x + 1, 0, _label(entry)) + gap


def _label(entry: list[Binding]) -> str:
    return entry[0].group.description if entry[0].group else entry[0].description


def _width(entry: list[Binding]) -> int:
    return sum(len(key_label(binding)) for binding in entry) + len(_label(entry)) + 3
