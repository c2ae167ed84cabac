"""The buttons of a dialog, in as many centred rows as they need."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Button

from cardtui.tui.drawing.flow import centred_rows, wrap_into_rows
from cardtui.tui.drawing.text import safe_text, text_width

GAP = 1  # The blank columns between two buttons.


class Choice(NamedTuple):
    """One answer that a dialog offers."""

    key: str  # The shortcut key, as printed on the button.
    label: str
    action: str  # The Textual action that gives the answer.

    @property
    def width(self) -> int:
        """The columns that the choice's button takes, as in "[y Yes]"."""
        return text_width(f"[{self.key} {self.label}]")


class ChoiceButton(Button, can_focus=False, inherit_css=False):
    """The button for a `Choice`. It reads "[y Yes]", or "▶y Yes◀" while it is selected.

    The button never has the focus. Textual moves the focus a moment after a key press, so a quick
    Enter could press the button that had the focus before.
    """

    DEFAULT_CSS = """
    ChoiceButton {
        background: $felt;
        text-wrap: nowrap;

        &.-selected {
            background: $select;
            color: $on-select;
            text-style: $bold-picked-style;
        }
    }
    """

    is_selected = reactive(False, toggle_class="-selected")

    def __init__(self, choice: Choice, is_selected: bool) -> None:
        super().__init__(choice.key, compact=True)
        self.active_effect_duration = 0
        self.choice = choice
        self.is_selected = is_selected

    def render(self) -> Content:
        key = self.choice.key
        label = safe_text(self.choice.label)
        if self.is_selected:
            return Content(f"▶{key} {label}◀")
        return Content.assemble("[", (key, "bold $gold"), f" {label}]")


class ButtonRow(Container):
    """A button for each of `choices`, of which one may be selected."""

    DEFAULT_CSS = "ButtonRow { height: auto; }"

    choices: reactive[tuple[Choice, ...]] = reactive((), recompose=True, init=False)
    # The index of the selected button, or None if no button is selected.
    selected_index: reactive[int | None] = reactive(0, repaint=False, init=False)

    class Chosen(Message):
        """Posted when the player clicks one of the buttons."""

        def __init__(self, choice: Choice) -> None:
            super().__init__()
            self.choice = choice

    def __init__(self, choices: tuple[Choice, ...] = ()) -> None:
        super().__init__()
        self.set_reactive(ButtonRow.choices, choices)

    @property
    def layout(self) -> Layout:
        """The layout that wraps the buttons into centred rows."""
        return ButtonLayout()

    def compose(self) -> ComposeResult:
        for index, choice in enumerate(self.choices):
            yield ChoiceButton(choice, is_selected=index == self.selected_index)

    def watch_selected_index(self, selected_index: int | None) -> None:
        for index, button in enumerate(self.query_children(ChoiceButton)):
            button.is_selected = index == selected_index

    def on_button_pressed(self, event: Button.Pressed) -> None:
        """Post `Chosen` for the button that was clicked."""
        assert isinstance(event.button, ChoiceButton)
        event.stop()
        self.post_message(self.Chosen(event.button.choice))

    def move_selection(self, step: int) -> None:
        """Select the next (1) or previous (-1) button, wrapping round at the ends.

        With no button selected, moving on selects the first, and moving back selects the last.
        """
        if self.selected_index is not None:
            self.selected_index = (self.selected_index + step) % len(self.choices)
        elif step > 0:
            self.selected_index = 0
        else:
            self.selected_index = len(self.choices) - 1

    def row_count(self, width: int) -> int:
        """Return how many rows the buttons take at this width."""
        return len(wrap_into_rows([choice.width for choice in self.choices], width, GAP))


class ButtonLayout(Layout):
    """The layout of a `ButtonRow`, which wraps its buttons as if they were words."""

    name = "buttons"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        """Return the place of each button in a row of this size."""
        buttons = [child for child in children if isinstance(child, ChoiceButton)]
        positions = centred_rows([button.choice.width for button in buttons], size.width, GAP)
        return [
            WidgetPlacement(Region(x, y, button.choice.width, 1), NULL_OFFSET, NULL_SPACING, button)
            for (x, y), button in zip(positions, buttons, strict=True)
        ]
