"""The base classes of dialogs, which are modal screens that are dismissed with an answer."""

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
# A function that takes the window's size and returns the area in which to put a dialog.
AreaFunction = Callable[[Size], Region]
# The keys that move the selection from one button of a `ChoiceDialog` to another.
PICK_KEYS = [
    Binding("right,down,tab", "move_selection(1)"),
    Binding("left,up,shift+tab", "move_selection(-1)"),
]


def whole_window(size: Size) -> Region:
    """Return all of a window of this size except the last row, which holds the key bar."""
    return Region(0, 0, size.width, size.height - 1)


class Dialog(BaseScreen[T], ModalScreen[T]):
    """A modal screen that disables the keys of the screen below, except for `SHARED_ACTIONS`."""

    # The keys of the screen below that still work while this dialog is open. Each entry is the
    # start of an action's name, such as "scroll_log".
    SHARED_ACTIONS: tuple[str, ...] = ()

    def __init__(self) -> None:
        super().__init__()
        self.screen_below: BaseScreen[Any] = self.app.screen  # type: ignore[assignment]

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The dialog's own key bindings, plus those of the screen below in `SHARED_ACTIONS`."""
        bindings = dict(super().active_bindings)
        for key, active in self.screen_below.active_bindings.items():
            if key not in bindings and active.binding.action.startswith(self.SHARED_ACTIONS):
                bindings[key] = active
        return bindings

    def help_text(self) -> tuple[str, list[str]]:
        """Return the help text of the screen below the dialog."""
        return self.screen_below.help_text()


class CanvasDialog(CanvasScreen[T], Dialog[T]):
    """A dialog that is painted on a single canvas, as a box with a heading.

    A dialog built from three of Textual's `Button` widgets takes several times as long to open.
    The box stays inside the area that `area_for` returns if it fits, and always inside the window.
    """

    heading = ""

    def __init__(self, area_for: AreaFunction = whole_window) -> None:
        super().__init__([CallbackWidget(self.paint_box)])
        self.area_for = area_for

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the rows of the screen below, unchanged, as the background of the dialog.

        Textual's default is to tint the screen below piece by piece, which is slow.
        """
        rows = terminal.screen_strips(self.screen_below)
        is_laid_out = len(rows) >= max(crop.bottom, 1) and rows[0].cell_length >= crop.right
        if not is_laid_out:
            return super().render_lines(crop)
        return [row.crop(crop.x, crop.right) for row in rows[crop.y : crop.bottom]]

    def preferred_size(self, area: Size) -> Size:
        """Return the preferred size of the dialog's box. By default, the box fills its area."""
        return area

    def paint(self, canvas: Canvas, inside: Region) -> None:
        """Draw the dialog's contents in `inside`, the region within the border and the padding."""
        raise NotImplementedError

    def box_region(self, size: Size) -> Region:
        """Return the region of the dialog's box: centred in its area, and inside the window."""
        area = self.area_for(size)
        window = whole_window(size)
        wanted = self.preferred_size(area.size)

        width = min(wanted.width, window.width)
        height = min(wanted.height, window.height)
        x = area.x + (area.width - width) // 2
        y = area.y + (area.height - height) // 2
        return Region(x, y, width, height).translate_inside(window)

    def regions(self, size: Size) -> Regions:
        """Return the region of the dialog's only canvas widget, which is the box."""
        return {self.widgets[0]: self.box_region(size)}

    def paint_box(self, canvas: Canvas) -> None:
        """Draw the whole dialog: its border, heading and contents, and any status message."""
        canvas.fill(canvas.region, "panel")
        canvas.box(canvas.region, "gold")
        canvas.centred_text(0, f" {fit_text(self.heading, canvas.width - 6)} ", "gold bold")
        self.paint(canvas, canvas.region.shrink((1, 2, 1, 2)))

        if message := self.app.status_message:
            if text_width(message) >= canvas.width - 3:
                # A status message that is too wide for the box is cut to its first sentence.
                message = message.split(". ")[0]
            canvas.centred_text(canvas.height - 1, f" {message} ", "on-select bold", "select")


class AnimatedDialog(CanvasDialog[T]):
    """A dialog, such as War's battle, whose animation is run by the game screen below it.

    Keys and clicks that the dialog does not use go to the game screen, which skips the animation.
    """

    def handle_unbound_key(self, event: events.Key) -> None:
        """Pass a key that the dialog does not use to the game screen below."""
        self.screen_below.handle_unbound_key(event)

    def handle_unbound_click(self) -> None:
        """Pass a click that the dialog does not use to the game screen below."""
        self.screen_below.handle_unbound_click()


class Choice(NamedTuple):
    """A button in a `ChoiceDialog`. A button with an empty `key` is drawn as a small card label."""

    key: str  # The shortcut key, as printed on the button.
    label: str
    action: str  # The Textual action that the button runs.


class ChoiceDialog(CanvasDialog[T]):
    """A dialog with buttons, which the player chooses by shortcut key, click, or arrows and Enter.

    A subclass sets `choices` and binds the keys, including `PICK_KEYS` for the arrows.
    """

    choices: Sequence[Choice] = ()
    # The index of the selected button, or None if no button is selected.
    selected_index: int | None = 0

    def action_move_selection(self, step: int) -> None:
        """Select the next (1) or previous (-1) button, wrapping round at the ends."""
        if self.selected_index is None:
            # With no button selected, moving forwards selects the first button, and moving back
            # selects the last.
            self.selected_index = -1 if step > 0 else 0
        self.selected_index = (self.selected_index + step) % len(self.choices)

    async def action_choose_selected(self) -> None:
        """Run the action of the selected button, if a button is selected."""
        if self.selected_index is not None:
            await self.run_action(self.choices[self.selected_index].action)

    def choice_rows(self, width: int) -> list[list[int]]:
        """Wrap the buttons into rows that fit `width`, and return each row's button indexes."""
        rows: list[list[int]] = [[]]
        for index in range(len(self.choices)):
            if rows[-1] and self._row_width([*rows[-1], index]) > width:
                rows.append([])
            rows[-1].append(index)
        return rows

    def paint_choices(self, canvas: Canvas, inside: Region, top: int) -> None:
        """Draw the buttons in centred rows, starting at row `top`, and make them clickable."""
        for y, row in enumerate(self.choice_rows(inside.width), start=top):
            x = inside.x + (inside.width - self._row_width(row)) // 2
            for index in row:
                choice = self.choices[index]
                text = self._button_text(index)
                if index == self.selected_index:
                    end = canvas.text(x, y, text, "on-select bold", "select")
                elif not choice.key:
                    end = canvas.text(x, y, text, "black bold", "label")
                else:
                    end = canvas.text(x, y, text, "normal", "felt")
                    canvas.text(x + 1, y, choice.key, "gold bold")
                canvas.add_click_region(Region(x, y, end - x, 1), choice.action)
                x = end + 1

    def _button_text(self, index: int) -> str:
        """Return a button's text, such as "[y Yes]", or "▶y Yes◀" if the button is selected."""
        choice = self.choices[index]
        text = f"{choice.key} {choice.label}" if choice.key else choice.label
        if index == self.selected_index:
            return f"▶{text}◀"
        if choice.key:
            return f"[{text}]"
        return f" {text} "

    def _row_width(self, row: list[int]) -> int:
        """Return the width of a row of buttons, with one column between each pair of buttons."""
        return sum(text_width(self._button_text(index)) + 1 for index in row) - 1


class BarDialog(ChoiceDialog[T]):
    """A question above a row of buttons, drawn without a box so as to hide little of the game."""

    def box_region(self, size: Size) -> Region:
        """Return the region that the question and its buttons fill, at the top of their area."""
        area = self.area_for(size)
        button_row_count = len(self.choice_rows(area.width - 1))
        return Region(area.x, area.y, area.width, 1 + button_row_count)

    def paint_box(self, canvas: Canvas) -> None:
        """Draw the question, or the status message in its place, and the buttons underneath."""
        canvas.fill(canvas.region, "bar")
        if self.app.status_message:
            canvas.centred_text(0, f" {self.app.status_message} ", "on-select bold", "select")
        else:
            canvas.text(0, 0, "━" * canvas.width, "gold")
            canvas.centred_text(0, f" {self.heading} ", "gold bold")
        self.paint_choices(canvas, canvas.region.shrink((0, 0, 0, 1)), top=1)

    def click_action_at(self, x: int, y: int) -> str:
        """Return the action for a click, from the dialog's buttons or else the screen below."""
        return super().click_action_at(x, y) or self.screen_below.click_action_at(x, y)


def choices_from_bindings(bindings: Sequence[Binding]) -> list[Choice]:
    """Return a button for each key binding, showing the binding's shortcut key and description.

    The first key that each binding lists must be a single character.
    """
    return [
        Choice(binding.key[0], capitalise_first(binding.description), binding.action)
        for binding in bindings
    ]
