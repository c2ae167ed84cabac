"""Two small questions: yes or no, and a line of text."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input

from cardtui.core.text import (
    JOINERS,
    MAX_NAME_LENGTH,
    clean_name,
    printable,
    split_graphemes,
    truncate,
)
from cardtui.tui.screens.dialog import Dialog
from cardtui.tui.widgets.key_bar import KeyBar


def _box(question: str, *widgets: Widget) -> Horizontal:
    box = Horizontal(*widgets, id="question")
    box.border_title = Content(question)
    return box


class ConfirmDialog(Dialog[bool]):
    AUTO_FOCUS = "#no"
    BINDINGS = [
        Binding("y", "dismiss(True)", "yes"),
        Binding("n,escape,backspace", "dismiss(False)", "no"),
        Binding("left,right,up,down,tab,shift+tab", "app.focus_next"),
        Binding("enter,space", "take_pick", priority=True),
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._yes = Button("y Yes", id="yes", compact=True)
        self._box = _box(question, self._yes, Button("n No", id="no", compact=True))

    def compose(self) -> ComposeResult:
        yield self._box
        yield KeyBar()

    def action_take_pick(self) -> None:
        self.dismiss(self.focused is self._yes)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button is self._yes)


class TextDialog(Dialog[str]):
    """The old text starts out selected, so that typing replaces it."""

    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("enter", "done", "done", priority=True),
        Binding("escape", "dismiss", "cancel", key_display="Esc"),
        Binding("f1", "app.help"),
    ]

    def __init__(self, question: str, text: str, longest: int = MAX_NAME_LENGTH) -> None:
        super().__init__()
        self._longest = longest
        self._field = Input(text, select_on_focus=False, compact=True)
        self._field.cursor_blink = False
        self._field.select_all()
        self._box = _box(question, self._field)

    def compose(self) -> ComposeResult:
        yield self._box
        yield KeyBar()

    def action_done(self) -> None:
        self.dismiss(clean_name(self._field.value, self._longest))

    def handle_unbound_key(self, event: events.Key) -> None:
        """Type at once, not by way of the field's queue, so that Enter cannot overtake a letter."""
        if event.character and (event.is_printable or event.character in JOINERS):
            self._type(event.character)

    def paste(self, text: str) -> None:
        self._type(printable(text))

    def _type(self, text: str) -> None:
        field = self._field
        start, end = sorted(field.selection)
        before, after = field.value[:start], field.value[end:]
        kept = truncate(before + text, self._longest - len(split_graphemes(after)))[start:]
        field.replace(kept, start, end)
        self._box.border_subtitle = "" if kept == text else f"{self._longest} characters at most"
