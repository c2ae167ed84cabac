"""The base classes of dialogs, which are modal screens that are dismissed with an answer."""

from collections.abc import Callable
from typing import Any, TypeVar

from textual.binding import ActiveBinding
from textual.geometry import Region, Size
from textual.screen import ModalScreen
from textual.widget import Widget

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import first_that_fits, fit_text
from cardtui.tui.screens.base import BaseScreen, PanelScreen
from cardtui.tui.widgets.canvas_widget import CallbackWidget, Regions
from cardtui.tui.widgets.text_lines import set_border_labels

T = TypeVar("T")
# A function that takes the window's size and returns the area in which to put a dialog.
AreaFunction = Callable[[Size], Region]
# The columns and rows that a dialog's border and padding take from its box.
BOX_FRAME_SIZE = Size(4, 2)
# The columns of a box's top or bottom border that a title cannot use.
BORDER_LABEL_MARGIN = 6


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


class BoxDialog(PanelScreen[T], Dialog[T]):
    """A dialog that is one widget, its box, placed over a part of the screen below.

    The box stays inside the area that `area_for` returns if it fits, and always inside the window.
    """

    DEFAULT_CSS = """
    BoxDialog .box {
        padding: 0 1;
        background: $panel;
        border: round $gold;
        border-title-align: center;
        border-title-style: bold;
        border-subtitle-align: center;
        border-subtitle-color: $dim;

        &.-has-message {
            border-subtitle-color: $on-select;
            border-subtitle-background: $select;
            border-subtitle-style: $bold-picked-style;
        }
    }
    """

    def __init__(self, box: Widget, area_for: AreaFunction) -> None:
        super().__init__([box])
        self.box = box
        self.area_for = area_for

    def preferred_size(self, area: Size) -> Size:
        """Return the preferred size of the dialog's box. By default, the box fills its area."""
        return area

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
        """Return the region of the dialog's box."""
        return {self.box: self.box_region(size)}

    def status_message_within(self, width: int) -> str:
        """Return the app's status message, cut to its first sentence if it is too wide."""
        message = self.app.status_message
        first_sentence = message.split(". ")[0]
        return first_that_fits(width, message, first_sentence)

    def label_border(self, title: str, subtitle: str = "") -> None:
        """Write a title on the top of the box, and any status message or subtitle on the bottom."""
        width = self.box_region(self.app.size).width - BORDER_LABEL_MARGIN
        message = self.status_message_within(width)
        self.box.set_class(bool(message), "-has-message")
        set_border_labels(self.box, fit_text(title, width), message or fit_text(subtitle, width))


class CanvasDialog(BoxDialog[T]):
    """A dialog whose box is painted on a canvas, for contents that are mostly pictures."""

    heading = ""

    def __init__(self, area_for: AreaFunction = whole_window) -> None:
        super().__init__(CallbackWidget(self.paint_box), area_for)

    def paint(self, canvas: Canvas, inside: Region) -> None:
        """Draw the dialog's contents in `inside`, the region within the border and the padding."""
        raise NotImplementedError

    def paint_box(self, canvas: Canvas) -> None:
        """Draw the whole dialog: its border, heading and contents, and any status message."""
        canvas.fill(canvas.region, "panel")
        canvas.box(canvas.region, "gold")
        heading = fit_text(self.heading, canvas.width - BORDER_LABEL_MARGIN)
        canvas.centred_text(0, f" {heading} ", "gold bold")
        self.paint(canvas, canvas.region.shrink((1, 2, 1, 2)))

        if message := self.status_message_within(canvas.width - BOX_FRAME_SIZE.width):
            canvas.centred_text(canvas.height - 1, f" {message} ", "on-select bold", "select")
