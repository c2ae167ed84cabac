"""A list to pick from. It draws only the rows in view, so 10,000 cost no more than ten."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtui.ui.art.canvas import CLEAR, Canvas
from cardtui.ui.art.text import fit
from cardtui.ui.widgets.painted import Painted


class Cell(NamedTuple):
    """`width` 0 takes the rest of the row. A click presses `keys` once the row is picked."""

    text: str
    width: int = 0
    ink: str = "ink"
    keys: str = ""


class Rows(Painted):
    """`cells` is given a row's number and the width, and returns what the row says."""

    def __init__(
        self, count: Callable[[], int], cells: Callable[[int, int], Sequence[Cell]]
    ) -> None:
        super().__init__()
        self._count = count
        self._cells = cells
        self._picked = 0
        self._top = 0

    @property
    def picked(self) -> int:
        return max(min(self._picked, self._count() - 1), 0)

    def press(self, key: str) -> bool:
        """Move the pick, if the key is one that moves it. `@3` is a click on row 3."""
        count, page = max(self._count(), 1), max(self.size.height - 1, 1)
        steps = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
        jumps = {"pageup": -page, "pagedown": page, "home": -count, "end": count}
        jumps |= {"wheel-up": -1, "wheel-down": 1}
        if key in steps:
            self._picked = (self.picked + steps[key]) % count
        elif key in jumps:
            self._picked = max(self.picked + jumps[key], 0)
        elif key.startswith("@") and key[1:].isdecimal():
            self._picked = int(key[1:])
        else:
            return False
        return True

    def paint(self, canvas: Canvas) -> None:
        count = self._count()
        leading = 2 if 2 * count <= canvas.height else 1
        self._top = min(self._top, self.picked, max(count - canvas.height, 0))
        self._top = max(self._top, self.picked - canvas.height + 1)
        for row in range(self._top, min(count, self._top + canvas.height)):
            self._row(canvas, (row - self._top) * leading, row)
        hidden = (
            (0, "▲", self._top > 0),
            (canvas.height - 1, "▼", self._top + canvas.height < count),
        )
        for y, arrow, more in hidden:
            if more:
                canvas.text(canvas.width - 1, y, arrow, "gold", self.PAPER)
                canvas.spot(Region(canvas.width - 1, y, 1, 1), "pagedown" if y else "pageup")

    def _row(self, canvas: Canvas, y: int, row: int) -> None:
        picked = row == self.picked
        paper = "select" if picked else CLEAR
        canvas.text(0, y, ("▶" if picked else "").ljust(canvas.width), "on-select", paper)
        canvas.spot(Region(0, y, canvas.width, 1), f"@{row}")
        x = 2
        for cell in self._cells(row, canvas.width):
            width = min(cell.width or canvas.width, canvas.width - x)
            ink = "on-select" + " bold" * ("bold" in cell.ink) if picked else cell.ink
            canvas.text(x, y, fit(cell.text, max(width - 1, 0)), ink)
            canvas.spot(Region(x, y, max(width, 0), 1), f"@{row} {cell.keys}")
            x += width
