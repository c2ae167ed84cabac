"""The base of every widget here: it paints a canvas, and only the rows that changed are sent."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from textual.color import TRANSPARENT
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.look import Look

if TYPE_CHECKING:
    from cardtui.ui.app import CardApp


class Painted(Widget):
    PAPER = "felt"

    def __init__(self) -> None:
        super().__init__()
        self._canvas: Canvas | None = None
        self._strips: dict[int, Strip] = {}
        self._in_view = True

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def picture(self, size: Size, look: Look) -> Canvas:
        """The widget as it would look now, at this size."""
        canvas = Canvas(size.width, size.height, look, self.PAPER)
        if size.width > 0 and size.height > 0:
            self.paint(canvas)
        return canvas

    def repaint(self) -> None:
        if not self._in_view:
            self._in_view = True
            self._forget()
        if (old := self._canvas) is None:
            return
        new = self._canvas = self.picture(old.region.size, self._look)
        changed = [
            y for y, row in enumerate(new.rows) if row != old.rows[y] or new.look != old.look
        ]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(Region(0, changed[0], new.width, changed[-1] - changed[0] + 1))

    def wipe(self) -> None:
        """Go blank. Textual may draw a widget once more before it takes it off the screen."""
        if self._in_view:
            self._in_view = False
            self._forget()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Whole rows, straight from the canvas: there are no CSS borders or padding to add."""
        size = self.outer_size
        if self._canvas is None or self._canvas.region.size != size:
            look = self._look
            self._canvas = (
                self.picture(size, look) if self._in_view else Canvas(*size, look, "felt")
            )
            self._strips.clear()
        return [self._strip(self._canvas, y).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip(self, canvas: Canvas, y: int) -> Strip:
        if y not in self._strips:
            strip = canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)
            for line_filter in self.get_line_filters():
                strip = strip.apply_filter(line_filter, TRANSPARENT)
            self._strips[y] = strip
        return self._strips[y]

    def _forget(self) -> None:
        self._canvas = None
        self.refresh()

    @property
    def _look(self) -> Look:
        return cast("CardApp", self.app).look


class Sketch(Painted):
    """A widget that a page paints with a method of its own."""

    def __init__(self, draw: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._draw = draw

    def paint(self, canvas: Canvas) -> None:
        self._draw(canvas)
