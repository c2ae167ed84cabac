"""The key bar: the bottom row of a screen, which lists the keys that work there."""

from collections.abc import Callable
from itertools import groupby

from textual.binding import ActiveBinding, Binding
from textual.geometry import Region

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.keys import GLOBAL_ACTIONS, key_label, listed_keys
from cardtui.tui.widgets.canvas_widget import CanvasWidget

# The smallest and the largest number of columns between two entries in the key bar.
MIN_GAP = 2
MAX_GAP = 4

# One item in the key bar: a single binding, or the bindings of a group that share one label.
Entry = list[Binding]


class KeyBar(CanvasWidget):
    """A row that lists the screen's active keys. Clicking on a key presses that key.

    `is_wanted` chooses which bindings are listed. When the bar is too narrow, keys are dropped from
    the right, except for help and quit. Textual's `Footer` is not used because it would add 50 ms
    to the opening of every screen.
    """

    BACKGROUND = "bar"

    def __init__(self, is_wanted: Callable[[Binding], bool] = lambda binding: True) -> None:
        super().__init__()
        self._is_wanted = is_wanted

    def paint(self, canvas: Canvas) -> None:
        """Draw the keys. One that cannot be used just now, as during an animation, is faint."""
        active_bindings = self.screen.active_bindings
        entries = self._entries_that_fit(active_bindings, canvas.width)
        spare_columns = canvas.width - _bar_width(entries)
        gap = min(MIN_GAP + spare_columns // max(len(entries), 1), MAX_GAP)

        x = 1
        for entry in entries:
            is_enabled = active_bindings[entry[0].key].enabled
            entry_end = x + _entry_width(entry)
            for binding in entry:
                click_region = Region(x, 0, entry_end - x, 1)
                canvas.add_click_region(click_region, f"app.simulate_key({binding.key!r})")
                x = canvas.text(x, 0, key_label(binding), "gold bold" if is_enabled else "line")
            x = canvas.text(x + 1, 0, _entry_label(entry), "normal" if is_enabled else "line") + gap

    def _entries_that_fit(
        self, active_bindings: dict[str, ActiveBinding], width: int
    ) -> list[Entry]:
        """Return the entries to show in a key bar of the given width, from left to right."""
        bindings = [
            binding
            for binding in listed_keys(self.screen, active_bindings)
            if binding.show and self._is_wanted(binding)
        ]
        groups = groupby(bindings, key=lambda binding: binding.group or binding)
        entries = [list(group) for _, group in groups]

        # The global keys, such as help and quit, come last in the key bar and are never dropped.
        global_count = sum(binding.action in GLOBAL_ACTIONS for binding in bindings)
        while len(entries) > global_count and _bar_width(entries) > width:
            del entries[-global_count - 1]
        return entries


def _entry_label(entry: Entry) -> str:
    """Return the text that follows an entry's keys: the group's or the binding's description."""
    binding = entry[0]
    return binding.group.description if binding.group else binding.description


def _entry_width(entry: Entry) -> int:
    """Return the number of columns taken by an entry's keys, a space and the entry's label."""
    keys_width = sum(len(key_label(binding)) for binding in entry)
    return keys_width + 1 + len(_entry_label(entry))


def _bar_width(entries: list[Entry]) -> int:
    """Return the columns that a key bar needs, with the smallest gaps and a left margin of one."""
    gaps = MIN_GAP * (len(entries) - 1)
    return 1 + sum(map(_entry_width, entries)) + gaps
