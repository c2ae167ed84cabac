"""The base of every widget here: it paints a canvas, and only the rows that changed are sent."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from cardtui.ui.art.canvas import Canvas

if TYPE_CHECKING:
    from cardtui.ui.app import CardApp


class Painted(Widget):
    PAPER = "felt"

    def __init__(self) -> None:
        super().__init__()
        self._canvas: Canvas | None = None
        self._on_show = True

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        if not self._on_show:
            self._on_show, self._canvas = True, None
            self.refresh()
        old, self._canvas = self._canvas, None
        if old is None:
            return
        new = self._current()
        if (new.region, new.look) != (old.region, old.look):
            self.refresh()
            return
        changed = [y for y, row in enumerate(new.rows) if row != old.rows[y]]
        if changed:
            self.refresh(Region(0, changed[0], new.width, changed[-1] - changed[0] + 1))

    def wipe(self) -> None:
        """Go blank. Textual may draw a widget once more before it takes it off the screen."""
        if self._on_show:
            self._on_show, self._canvas = False, None
            self.refresh()

    def keys_at(self, x: int, y: int) -> str:
        return self._current().keys_at(x, y)

    def render_line(self, y: int) -> Strip:
        canvas = self._current()
        return canvas.strip(y) if y < canvas.height and canvas.width else Strip.blank(canvas.width)

    def _current(self) -> Canvas:
        width, height = self.size
        if self._canvas is None or (self._canvas.width, self._canvas.height) != (width, height):
            self._canvas = Canvas(width, height, cast("CardApp", self.app).look, self.PAPER)
            if width and height and self._on_show:
                self.paint(self._canvas)
        return self._canvas


class Sketch(Painted):
    """A widget that a page paints with a method of its own."""

    def __init__(self, draw: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._draw = draw

    def paint(self, canvas: Canvas) -> None:
        self._draw(canvas)
