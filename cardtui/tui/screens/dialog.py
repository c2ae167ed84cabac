"""Dialogs: modal screens that are dismissed with an answer."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from textual import events
from textual.binding import ActiveBinding, Binding
from textual.geometry import Region, Size
from textual.screen import ModalScreen
from textual.strip import Strip

from cardtui.core.text import capitalise_first
from cardtui.tui import terminal
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, text_width
from cardtui.tui.screens.base import BaseScreen, CanvasScreen
from cardtui.tui.widgets.canvas_widget import CallbackWidget, Regions

T = TypeVar("T")
AreaFunction = Callable[[Size], Region]
PICK_KEYS = [Binding("right,down,tab", "pick(1)"), Binding("left,up,shift+tab", "pick(-1)")]


def whole_window(size: Size) -> Region:
    return Region(0, 0, size.width, size.height - 1)


class Dialog(BaseScreen[T], ModalScreen[T]):
    """The keys of the screen beneath are dead, but for those in `SHARED_ACTIONS`."""

    SHARED_ACTIONS: tuple[str, ...] = ()

    def __init__(self) -> None:
        super().__init__()
        self.screen_below: BaseScreen[Any] = self.app.screen  # type: ignore[assignment]

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        own, below = super().active_bindings, self.screen_below.active_bindings.items()
        shared = {key: it for key, it in below if it.binding.action.startswith(self.SHARED_ACTIONS)}
        return own | {key: it for key, it in shared.items() if key not in own}

    def help_text(self) -> tuple[str, list[str]]:
        return self.screen_below.help_text()


class CanvasDialog(CanvasScreen[T], Dialog[T]):
    """One with three stock `Button`s takes several times as long to open.

    The box stays inside `area_for` if it can, and on screen always.
    """

    heading = ""

    def __init__(self, area_for: AreaFunction = whole_window) -> None:
        super().__init__([CallbackWidget(self.paint_box)])
        self.area_for = area_for

    def render_lines(self, crop: Region) -> list[Strip]:
        """What shows through. Textual would take it apart to tint it, which is slow."""
        rows = terminal.screen_strips(self.screen_below)
        if len(rows) < max(crop.bottom, 1) or rows[0].cell_length < crop.right:  # not yet laid out
            return super().render_lines(crop)
        return [row.crop(crop.x, crop.right) for row in rows[crop.y : crop.bottom]]

    def wanted_size(self, area: Size) -> Size:
        return area

    def paint(self, canvas: Canvas, inside: Region) -> None:
        raise NotImplementedError

    def box_region(self, size: Size) -> Region:
        area, window = self.area_for(size), whole_window(size)
        wanted = self.wanted_size(area.size)
        width, height = min(wanted.width, window.width), min(wanted.height, window.height)
        y = area.y + (area.height - height) // 2
        return Region(area.x + (area.width - width) // 2, y, width, height).translate_inside(window)

    def regions(self, size: Size) -> Regions:
        return {self.widgets[0]: self.box_region(size)}

    def paint_box(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        canvas.box(canvas.region, "gold")
        canvas.centred_text(0, f" {fit_text(self.heading, canvas.width - 6)} ", "gold bold")
        self.paint(canvas, canvas.region.shrink((1, 2, 1, 2)))
        if status_message := self.app.status_message:
            words = (
                status_message
                if text_width(status_message) < canvas.width - 3
                else status_message.split(". ")[0]
            )
            canvas.centred_text(canvas.height - 1, f" {words} ", "on-select bold", "select")


class AnimatedDialog(CanvasDialog[T]):
    """One that the table's script is moving, so that a spare key hurries the table."""

    def handle_unbound_key(self, event: events.Key) -> None:
        self.screen_below.handle_unbound_key(event)

    def handle_unbound_click(self) -> None:
        self.screen_below.handle_unbound_click()


class Choice(NamedTuple):
    """A painted button. With no key, it looks like a scrap of card."""

    key: str
    label: str
    action: str


class ChoiceDialog(CanvasDialog[T]):
    """Each of its `choices` has a key of its own, and `PICK_KEYS` pick one for Enter to take."""

    choices: Sequence[Choice] = ()
    picked: int | None = 0

    def action_pick(self, step: int) -> None:
        if self.picked is None:
            self.picked = -1 if step > 0 else 0
        self.picked = (self.picked + step) % len(self.choices)

    async def action_take_pick(self) -> None:
        if self.picked is not None:
            await self.run_action(self.choices[self.picked].action)

    def choice_rows(self, width: int) -> list[list[int]]:
        rows: list[list[int]] = [[]]
        for index in range(len(self.choices)):
            if rows[-1] and self._row_width([*rows[-1], index]) > width:
                rows.append([])
            rows[-1].append(index)
        return rows

    def paint_choices(self, canvas: Canvas, inside: Region, top: int) -> None:
        for y, row in enumerate(self.choice_rows(inside.width), start=top):
            x = inside.x + (inside.width - self._row_width(row)) // 2
            for index in row:
                if index == self.picked:
                    end = canvas.text(x, y, self._wording(index), "on-select bold", "select")
                elif not self.choices[index].key:
                    end = canvas.text(x, y, self._wording(index), "black bold", "label")
                else:
                    end = canvas.text(x, y, self._wording(index), "normal", "felt")
                    canvas.text(x + 1, y, self.choices[index].key, "gold bold")
                canvas.add_click_region(Region(x, y, end - x, 1), self.choices[index].action)
                x = end + 1

    def _wording(self, index: int) -> str:
        key, label, _ = self.choices[index]
        words, ends = (f"{key} {label}", "[]") if key else (label, "  ")
        return words.join("▶◀" if index == self.picked else ends)

    def _row_width(self, row: list[int]) -> int:
        return sum(text_width(self._wording(index)) + 1 for index in row) - 1


class BarDialog(ChoiceDialog[T]):
    """A question over a row of choices, with no box, so that it hides next to nothing."""

    def box_region(self, size: Size) -> Region:
        area = self.area_for(size)
        return Region(area.x, area.y, area.width, 1 + len(self.choice_rows(area.width - 1)))

    def paint_box(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "bar")
        if self.app.status_message:
            canvas.centred_text(0, f" {self.app.status_message} ", "on-select bold", "select")
        else:
            canvas.text(0, 0, "━" * canvas.width, "gold")
            canvas.centred_text(0, f" {self.heading} ", "gold bold")
        self.paint_choices(canvas, canvas.region.shrink((0, 0, 0, 1)), 1)

    def click_action_at(self, x: int, y: int) -> str:
        """What is on the table can be clicked too."""
        return super().click_action_at(x, y) or self.screen_below.click_action_at(x, y)


def choices_from_bindings(bindings: Sequence[Binding]) -> list[Choice]:
    return [Choice(it.key[0], capitalise_first(it.description), it.action) for it in bindings]
