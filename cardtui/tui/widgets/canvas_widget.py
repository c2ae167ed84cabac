"""A widget that paints a canvas. Only the rows that changed go to the terminal."""

from collections.abc import Callable
from typing import Generic, TypeVar

from textual import getters
from textual.color import TRANSPARENT
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from cardtui.tui.base_app import BaseApp
from cardtui.tui.drawing.canvas import Canvas

SceneT = TypeVar("SceneT")


class CanvasWidget(Widget):
    BACKGROUND = "felt"
    app = getters.app(BaseApp)

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._canvas: Canvas | None = None
        self._strips: dict[int, Strip] = {}
        self._region_put: Region | None = None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def place(self, region: Region) -> None:
        """Lie here on the screen. A region with no area hides the widget."""
        if region != self._region_put:
            self._region_put = region
            self.display = region.width > 0 and region.height > 0
            if self.display:
                self.styles.position = "absolute"
                self.styles.offset = region.offset
                self.styles.width, self.styles.height = region.size

    def repaint(self) -> None:
        if (old := self._canvas) is None or not self.display:
            return
        new = self._canvas = self._picture(old.region.size)
        rows = enumerate(new.rows)
        changed = [y for y, row in rows if row != old.rows[y] or new.palette != old.palette]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(Region(0, changed[0], new.width, changed[-1] - changed[0] + 1))

    def click_action_at(self, x: int, y: int) -> str:
        return self._canvas.click_action_at(x, y) if self._canvas else ""

    @property
    def name_regions(self) -> list[Region]:
        """Where on the screen this shows someone's name."""
        if not (self._canvas and self._region_put):
            return []
        return [name.translate(self._region_put.offset) for name in self._canvas.name_regions]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Whole rows, straight from the canvas: there are no CSS borders or padding to add."""
        if self._canvas is None or self._canvas.region.size != self.outer_size:
            self._canvas = self._picture(self.outer_size)
            self._strips.clear()
        return [self._strip(self._canvas, y).crop(crop.x, crop.right) for y in crop.line_range]

    def _picture(self, size: Size) -> Canvas:
        canvas = Canvas(size.width, size.height, self.app.palette, self.BACKGROUND)
        if size.area:
            self.paint(canvas)
        return canvas

    def _strip(self, canvas: Canvas, y: int) -> Strip:
        if y not in self._strips:
            strip = canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)
            for line_filter in self.get_line_filters():
                strip = strip.apply_filter(line_filter, TRANSPARENT)
            self._strips[y] = strip
        return self._strips[y]


class ScenePanel(CanvasWidget, Generic[SceneT]):
    """A widget that paints part of a scene, which it shares with the others at its table."""

    def __init__(self, scene: SceneT) -> None:
        super().__init__()
        self.scene = scene


class CallbackWidget(CanvasWidget):
    """A widget that its screen paints with a method of its own."""

    def __init__(self, draw: Callable[[Canvas], None], id: str | None = None) -> None:
        super().__init__(id)
        self._draw = draw

    def paint(self, canvas: Canvas) -> None:
        self._draw(canvas)


Regions = dict[CanvasWidget, Region]
