"""The base classes of dialogs that have a row of buttons."""

from collections.abc import Sequence
from typing import TypeVar

from textual.binding import Binding
from textual.containers import Container
from textual.geometry import Region, Size
from textual.widget import Widget

from cardtui.core.text import capitalise_first
from cardtui.tui.screens.dialog import AreaFunction, BoxDialog
from cardtui.tui.widgets.button_row import ButtonRow, Choice
from cardtui.tui.widgets.text_lines import TextLines

T = TypeVar("T")

# The keys that move a dialog's selection.
SELECTION_KEYS = [
    Binding("right,down,tab", "move_selection(1)"),
    Binding("left,up,shift+tab", "move_selection(-1)"),
]


class ChoiceDialog(BoxDialog[T]):
    """A dialog with buttons, which the player chooses by shortcut key, click, or arrows and Enter.

    A subclass puts `buttons` in its box, and binds the keys, including `SELECTION_KEYS`.
    """

    IS_PROMPT = True

    def __init__(self, box: Widget, buttons: ButtonRow, area_for: AreaFunction) -> None:
        super().__init__(box, area_for)
        self.buttons = buttons

    def action_move_selection(self, step: int) -> None:
        """Select the next (1) or previous (-1) button."""
        self.buttons.move_selection(step)

    async def action_choose_selected(self) -> None:
        """Run the action of the selected button, if a button is selected."""
        if self.buttons.selected_index is not None:
            await self.run_action(self.buttons.choices[self.buttons.selected_index].action)

    def on_button_row_chosen(self, message: ButtonRow.Chosen) -> None:
        """Run the action of a button that was clicked."""
        self.app.run_click_action(self, message.choice.action)


class BarDialog(ChoiceDialog[T]):
    """A one-line question above any buttons, with no border, so as to hide little of the game.

    A click outside the bar, such as on a card, runs the action that it has on the screen below.
    """

    DEFAULT_CSS = """
    BarDialog {
        .bar { background: $bar; }
        #question-line { color: $gold; text-style: bold; }
        #question-line.-has-message {
            background: $select;
            color: $on-select;
            text-style: $bold-picked-style;
        }
    }
    """

    question = ""

    def __init__(self, area_for: AreaFunction, choices: tuple[Choice, ...] = ()) -> None:
        self._question_line = TextLines(id="question-line")
        buttons = ButtonRow(choices)
        super().__init__(Container(self._question_line, buttons, classes="bar"), buttons, area_for)

    def box_region(self, size: Size) -> Region:
        """Return the region of the question and its buttons, which ends where their area ends."""
        area = self.area_for(size)
        height = 1 + self.buttons.row_count(area.width)
        return Region(area.x, area.bottom - height, area.width, height)

    def update_widgets(self) -> None:
        """Show the question, or the status message in its place."""
        message = self.status_message_within(self.app.size.width)
        self._question_line.text = message or self.question
        self._question_line.set_class(bool(message), "-has-message")

    def click_action_at(self, x: int, y: int) -> str:
        """Return the action that a click has on the screen below, unless the bar is in the way."""
        if self.box.region.contains(x, y):
            return ""
        return self.screen_below.click_action_at(x, y)


def choices_from_bindings(bindings: Sequence[Binding]) -> tuple[Choice, ...]:
    """Return a button for each key binding, showing the binding's shortcut key and description.

    The first key that each binding lists must be a single character.
    """
    return tuple(
        Choice(binding.key[0], capitalise_first(binding.description), binding.action)
        for binding in bindings
    )
