"""The base of every dialog: a box over the page, and a row of buttons to go in it."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import ModalScreen

from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import fit, width_of
from cardtui.ui.page import Page, Places
from cardtui.ui.widgets.painted import Sketch

T = TypeVar("T")
Room = Callable[[Size], Region]


def whole_window(size: Size) -> Region:
    return Region(0, 0, size.width, size.height - 1)


class Dialog(Page, ModalScreen[None], Generic[T]):
    """`then` is given the answer. The box stays inside `room` if it can, and on screen always."""

    heading = ""

    def __init__(self, then: Callable[[T], None], room: Room = whole_window) -> None:
        super().__init__()
        self.then = then
        self.room = room
        self._box = Sketch(self._paint_box)
        self._sheet = Sketch(self.paint_onto)
        self.parts = [self._sheet]

    def wanted_size(self, room: Size) -> Size:
        raise NotImplementedError

    def paint(self, canvas: Canvas, inside: Region) -> None:
        raise NotImplementedError

    def finish(self, answer: T) -> None:
        if not self.closed:
            self.host.close(self)
            self.then(answer)

    def takes_as_text(self, event: events.Key, key: str) -> bool:
        """Whether this key is typing, and has been dealt with."""
        return False

    def guide(self) -> tuple[str, list[str]]:
        return self.beneath.guide()

    @property
    def beneath(self) -> Page:
        pages = self.host.pages
        return pages[pages.index(self) - 1]

    def box_region(self, size: Size) -> Region:
        room, window = self.room(size), whole_window(size)
        wanted = self.wanted_size(room.size)
        width, height = min(wanted.width, window.width), min(wanted.height, window.height)
        y = room.y + (room.height - height) // 2
        return Region(room.x + (room.width - width) // 2, y, width, height).translate_inside(window)

    def places(self, size: Size) -> Places:
        return {self._box: self.box_region(size)}

    def compose(self) -> ComposeResult:
        """One sheet holds the page beneath, the box and the footer.

        A see-through screen with a widget for each is much slower to open.
        """
        yield from self.parts

    def mounted_places(self, size: Size) -> Places:
        places = self.all_places(size)
        return {self._sheet: size.region} | {p: places[p] for p in self.parts if p in places}

    def paint_onto(self, canvas: Canvas) -> None:
        if self in self.host.pages:
            self.beneath.paint_onto(canvas)
            super().paint_onto(canvas)

    def _paint_box(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        canvas.box(canvas.region, "gold")
        canvas.centre(0, f" {fit(self.heading, canvas.width - 6)} ", "gold bold")
        self.paint(canvas, canvas.region.shrink((1, 2, 1, 2)))
        if self.remark:
            remark = (
                self.remark
                if width_of(self.remark) < canvas.width - 3
                else self.remark.split(". ")[0]
            )
            canvas.centre(canvas.height - 1, f" {remark} ", "on-select bold", "select")


class Button(NamedTuple):
    key: str
    label: str


class Buttons:
    """A row of buttons. Each has its own key; arrows and Tab pick one for Enter to press."""

    def __init__(self, buttons: Sequence[Button], picked: int | None = 0) -> None:
        self.buttons = buttons
        self.picked = picked

    def press(self, key: str) -> str | None:
        """The key that counts: a button's own for Enter, or None if it only moved the pick."""
        step = {"right": 1, "down": 1, "tab": 1, "left": -1, "up": -1, "shift+tab": -1}.get(key)
        if step:
            start = self.picked if self.picked is not None else -1 if step > 0 else 0
            self.picked = (start + step) % len(self.buttons)
            return None
        if key in ("enter", "space") and self.picked is not None:
            return self.buttons[self.picked].key
        return key

    def rows(self, width: int) -> list[list[int]]:
        rows: list[list[int]] = [[]]
        for place in range(len(self.buttons)):
            if rows[-1] and self._width([*rows[-1], place]) > width:
                rows.append([])
            rows[-1].append(place)
        return rows

    def paint(self, canvas: Canvas, inside: Region, top: int) -> None:
        for y, row in enumerate(self.rows(inside.width), start=top):
            x = inside.x + (inside.width - self._width(row)) // 2
            for place in row:
                ink, paper = (
                    ("on-select bold", "select") if place == self.picked else ("ink", "felt")
                )
                end = canvas.text(x, y, self._text(place), ink, paper)
                if place != self.picked:
                    canvas.text(x + 1, y, self.buttons[place].key, "gold bold")
                canvas.spot(Region(x, y, end - x, 1), self.buttons[place].key)
                x = end + 1

    def _text(self, place: int) -> str:
        key, label = self.buttons[place]
        return f"▶{key} {label}◀" if place == self.picked else f"[{key} {label}]"

    def _width(self, row: list[int]) -> int:
        return sum(width_of(self._text(place)) + 1 for place in row) - 1
