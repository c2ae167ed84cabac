"""Two small questions: yes or no, and a line of text."""

from collections.abc import Callable

from textual import events
from textual.geometry import Region, Size
from textual.widgets import Input

from cardtui.core.words import LONGEST_NAME, clean_name
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.modals.base import Button, Buttons, Dialog
from cardtui.ui.page import Places
from cardtui.ui.widgets.bars import QUIT, Key


class ConfirmDialog(Dialog[bool]):
    def __init__(self, question: str, action: Callable[[], None]) -> None:
        super().__init__(lambda yes: action() if yes else None)
        self.heading = question
        self._buttons = Buttons([Button("y", "Yes"), Button("n", "No")], picked=1)

    def keys(self) -> list[Key]:
        return [Key("y", "y", "yes"), Key("n", "n", "no")]

    def press(self, key: str) -> None:
        pressed = self._buttons.press(key)
        if pressed in ("y", "n", "escape", "backspace"):
            self.finish(pressed == "y")
        elif pressed:
            super().press(pressed)

    def wanted_size(self, room: Size) -> Size:
        return Size(44, 5)

    def paint(self, canvas: Canvas, inside: Region) -> None:
        self._buttons.paint(canvas, inside, inside.y + 1)


class TextDialog(Dialog[str]):
    """The old text starts out selected, so that typing replaces it."""

    def __init__(self, question: str, text: str, then: Callable[[str], None]) -> None:
        super().__init__(then)
        self.heading = question
        self._input = Input(text, max_length=LONGEST_NAME)
        self._input.cursor_blink = False
        self._input.select_all()
        self.parts.append(self._input)

    def all_keys(self) -> list[Key]:
        return [Key("enter", "Enter", "done"), Key("escape", "Esc", "cancel"), QUIT]

    def takes_as_text(self, event: events.Key, key: str) -> bool:
        """Edit at once, not by way of the field's queue, so that Enter cannot overtake a letter."""
        field = self._input
        edits: dict[str, Callable[[], None]] = {
            "backspace": field.action_delete_left,
            "delete": field.action_delete_right,
            "left": field.action_cursor_left,
            "right": field.action_cursor_right,
            "home": field.action_home,
            "end": field.action_end,
            "ctrl+u": field.action_delete_left_all,
        }
        if event.is_printable and event.character:
            full = len(field.value) >= LONGEST_NAME and field.selection.is_empty
            self.remark = f"{LONGEST_NAME} characters at most" * full
            if not full:
                field.replace(event.character, *field.selection)
        elif key in edits:
            edits[key]()
        return event.is_printable or key in edits

    def on_input_changed(self) -> None:
        if not self._input.value.isprintable():  # a paste may hold anything
            self._input.value = clean_name(self._input.value)

    def press(self, key: str) -> None:
        if key == "enter":
            self.finish(clean_name(self._input.value))
        elif key == "escape":
            self.host.close(self)

    def wanted_size(self, room: Size) -> Size:
        return Size(48, 5)

    def places(self, size: Size) -> Places:
        field = self.box_region(size).shrink((2, 2, 2, 2))
        return {**super().places(size), self._input: field}

    def paint(self, canvas: Canvas, inside: Region) -> None:
        """The field is a widget of its own."""
