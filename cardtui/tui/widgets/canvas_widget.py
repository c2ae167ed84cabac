"""Base classes for widgets that draw themselves on a `Canvas`."""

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
    """A widget that draws itself on a canvas. Subclasses implement `paint`.

    A repaint draws the whole widget afresh, but sends the terminal only the rows from the first
    changed row to the last.
    """

    # The colour name that fills the canvas before `paint` is called.
    BACKGROUND = "felt"
    app = getters.app(BaseApp)

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        # The most recently painted canvas, or None until Textual first renders the widget.
        self._canvas: Canvas | None = None
        # The canvas rows that have already been converted for Textual, by row number.
        self._strip_cache: dict[int, Strip] = {}

    def paint(self, canvas: Canvas) -> None:
        """Draw the widget's contents on a blank canvas of the widget's size."""
        raise NotImplementedError

    def repaint(self) -> None:
        """Paint the widget again, and refresh the rows that have changed.

        Nothing happens if the widget is hidden or has never been rendered.
        """
        old_canvas = self._canvas
        if old_canvas is None or not self.display:
            return

        new_canvas = self._paint_new_canvas(old_canvas.region.size)
        self._canvas = new_canvas
        has_new_palette = new_canvas.palette != old_canvas.palette
        changed_rows = [
            y
            for y, row in enumerate(new_canvas.rows)
            if has_new_palette or row != old_canvas.rows[y]
        ]
        if not changed_rows:
            return

        for y in changed_rows:
            self._strip_cache.pop(y, None)
        height = changed_rows[-1] - changed_rows[0] + 1
        self.refresh(Region(0, changed_rows[0], new_canvas.width, height))

    def click_action_at(self, x: int, y: int) -> str:
        """Return the action for a click at a position within the widget, or "" if there is none."""
        return self._canvas.click_action_at(x, y) if self._canvas else ""

    @property
    def name_regions(self) -> list[Region]:
        """The regions in which the widget shows players' names, in screen coordinates."""
        if not self._canvas or not self.display:
            return []
        return [region.translate(self.offset) for region in self._canvas.name_regions]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the rows of the canvas that Textual asks for, repainting if the size has changed.

        This bypasses Textual's usual rendering, which adds CSS borders and padding, as these
        widgets have neither.
        """
        if self._canvas is None or self._canvas.region.size != self.outer_size:
            self._canvas = self._paint_new_canvas(self.outer_size)
            self._strip_cache.clear()
        return [
            self._cached_strip(self._canvas, y).crop(crop.x, crop.right) for y in crop.line_range
        ]

    def _paint_new_canvas(self, size: Size) -> Canvas:
        """Return a new canvas of the given size with the widget painted on it."""
        canvas = Canvas(size.width, size.height, self.app.palette, self.BACKGROUND)
        if size.area:
            self.paint(canvas)
        return canvas

    def _cached_strip(self, canvas: Canvas, y: int) -> Strip:
        """Return one row of the canvas as a `Strip`, with the app's output filters applied."""
        if y not in self._strip_cache:
            strip = canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)
            for line_filter in self.get_line_filters():
                strip = strip.apply_filter(line_filter, TRANSPARENT)
            self._strip_cache[y] = strip
        return self._strip_cache[y]


class ScenePanel(CanvasWidget, Generic[SceneT]):
    """A widget that paints one part of a game's table, such as the pond.

    `scene` is the state to display, and is shared by all the widgets that make up the table.
    """

    def __init__(self, scene: SceneT) -> None:
        super().__init__()
        self.scene = scene


class CallbackWidget(CanvasWidget):
    """A widget that is painted by calling a given function, usually a method of its screen."""

    def __init__(self, draw: Callable[[Canvas], None], id: str | None = None) -> None:
        super().__init__(id)
        self._draw = draw

    def paint(self, canvas: Canvas) -> None:
        self._draw(canvas)


# A screen's layout: the region of the screen in which each widget goes.
Regions = dict[Widget, Region]
