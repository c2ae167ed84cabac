"""The base of every screen and dialog.

A page says where its widgets go, what its keys are, and what a key does. A click is turned into
the key that it stands for, so the mouse can do all that the keyboard can, by the same code.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.look import style_of
from cardtui.ui.widgets.bars import HELP, QUIT, Key, KeyBar
from cardtui.ui.widgets.painted import Painted, Sketch

if TYPE_CHECKING:
    from cardtui.ui.app import CardApp

HIDDEN = "hidden"  # the label of a key that only the help lists
SMALLEST = Size(40, 16)
Places = dict[Widget, Region]


def too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


def spoken_key(key: str) -> str:
    return f"'{key}'" if len(key) == 1 else key.replace("_", " ").title()


class ByHand(Layout):
    """Puts each widget where its page says, later ones on top, and leaves out the rest."""

    name = "by-hand"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, Page)
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, widget, order)
            for order, (widget, region) in enumerate(parent.mounted_places(size).items())
            if widget in children and region.width > 0 and region.height > 0
        ]


class Page(Screen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[Widget] = []
        self.remark = ""  # the answer to the last key, such as why it could not be used
        self.closed = False
        self._key_bar = KeyBar(lambda: [key for key in self.all_keys() if key.label != HIDDEN])
        self._notice = Sketch(self._paint_notice)
        self._placed: Places = {}

    @property
    def host(self) -> "CardApp":
        return cast("CardApp", self.app)

    @property
    def layout(self) -> Layout:
        return ByHand()

    def compose(self) -> ComposeResult:
        yield from (*self.parts, self._key_bar, self._notice)

    def places(self, size: Size) -> Places:
        """Where each widget goes in a window of this size. The last row is the footer's."""
        raise NotImplementedError

    def keys(self) -> list[Key]:
        """The keys, most useful first."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        """Act on a key. A page passes up the keys that it has no use for."""
        if not key.startswith(("wheel", "click", "seat-")):  # a stray click needs no answer
            self.remark = f"{spoken_key(key)} does nothing here. Press ? for help."

    def guide(self) -> tuple[str, list[str]]:
        """The title and paragraphs that help shows above the keys."""
        return "Help", []

    def enter(self) -> None:
        """Called when the page has been put on top."""

    def leave(self) -> None:
        """Called when the page is taken away or the program ends, perhaps for both."""

    def all_keys(self) -> list[Key]:
        return [*self.keys(), HELP, QUIT]

    def all_places(self, size: Size) -> Places:
        if too_small(size):
            return {self._notice: size.region}
        return {self._key_bar: Region(0, size.height - 1, size.width, 1), **self.places(size)}

    def mounted_places(self, size: Size) -> Places:
        """The places as Textual knows them."""
        return self.all_places(size)

    def redraw(self) -> None:
        """Bring the picture up to date. Nothing has to say what changed."""
        places = self.mounted_places(self.app.size)
        if places != self._placed:
            self._placed = places
            self._clear_arrangement_cache()
            self.refresh(layout=True, repaint=False)
        for part in (*self.parts, self._key_bar, self._notice):
            if isinstance(part, Painted):
                part.repaint() if part in places else part.wipe()

    def paint_onto(self, canvas: Canvas) -> None:
        """Draw the whole page on one canvas, as a dialog does with itself and all beneath it."""
        for widget, region in self.all_places(canvas.region.size).items():
            if isinstance(widget, Painted):
                canvas.paste(region.x, region.y, widget.picture(region.size, canvas.look))

    def keys_at(self, x: int, y: int) -> str:
        """The keys that a click here stands for, in the uppermost widget."""
        for widget, region in reversed(self.all_places(self.app.size).items()):
            if isinstance(widget, Painted) and region.contains(x, y):
                picture = widget.picture(region.size, self.host.look)
                return picture.keys_at(x - region.x, y - region.y)
        return ""

    def render_lines(self, crop: Region) -> list[Strip]:
        """Bare felt, wherever no widget lies."""
        return [Strip.blank(crop.width, style_of(self.host.look, "ink", "felt"))] * crop.height

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # our widgets take nothing from CSS, and applying it is slow

    def on_click(self, event: events.Click) -> None:
        self._point(lambda: self.keys_at(event.screen_x, event.screen_y) or "click")

    def on_mouse_scroll_up(self) -> None:
        self._point(lambda: "wheel-up")

    def on_mouse_scroll_down(self) -> None:
        self._point(lambda: "wheel-down")

    def on_unmount(self) -> None:
        self.leave()

    def _point(self, keys: Callable[[], str]) -> None:
        self.app.call_later(self.host.point, self, keys)  # in order with the keys

    def _paint_notice(self, canvas: Canvas) -> None:
        lines = (
            "Window too small",
            f"Needs {SMALLEST.width}x{SMALLEST.height}",
            f"Now {canvas.width}x{canvas.height}",
            "Ctrl-C quits",
        )
        shown = lines if canvas.height > 1 else lines[1:]
        for y, text in enumerate(shown, start=max((canvas.height - len(lines)) // 2, 0)):
            canvas.centre(y, text, "gold bold" if text is lines[0] else "ink")
            if text is lines[-1]:
                canvas.spot(Region(0, y, canvas.width, 1), QUIT.key)


def in_help_only(key: str, cap: str, help: str) -> Key:
    """A key that the footer has no room for."""
    return Key(key, cap, HIDDEN, help)
