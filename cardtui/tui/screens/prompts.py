"""Two small dialogs: one asks a yes-or-no question, and the other asks for a line of text."""

from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from cardtui.core.text import (
    JOINERS,
    MAX_NAME_LENGTH,
    clean_name,
    printable,
    split_graphemes,
    truncate,
)
from cardtui.tui.drawing.text import safe_text
from cardtui.tui.screens.dialog import Dialog
from cardtui.tui.widgets.key_bar import KeyBar

# The path is absolute because Textual looks for a relative one beside each subclass.
STYLE_SHEET = Path(__file__).with_suffix(".tcss")


def _question_box(question: str, *widgets: Widget) -> Horizontal:
    """Return a bordered box that holds the widgets and has the question as its title."""
    box = Horizontal(*widgets, id="question")
    box.border_title = Content(question)
    return box


class ConfirmDialog(Dialog[bool]):
    """A yes-or-no question, dismissed with True for yes. The No button has the focus at first."""

    CSS_PATH = STYLE_SHEET
    AUTO_FOCUS = "#no"
    BINDINGS = [
        Binding("y", "dismiss(True)", "yes"),
        Binding("n,escape,backspace", "dismiss(False)", "no"),
        Binding("left,right,up,down,tab,shift+tab", "app.focus_next"),
        Binding("enter,space", "press_focused_button", priority=True),
    ]

    def __init__(self, question: str, explanation: str = "") -> None:
        """Build the dialog. An `explanation` of what yes will do goes above the buttons."""
        super().__init__()
        self._yes_button = Button("y Yes", id="yes", compact=True)
        no_button = Button("n No", id="no", compact=True)
        if explanation:
            text = Static(Content(safe_text(explanation)), id="explanation")
            self._box = _question_box(question, text, Horizontal(self._yes_button, no_button))
            self._box.add_class("-explained")
        else:
            self._box = _question_box(question, self._yes_button, no_button)

    def compose(self) -> ComposeResult:
        yield self._box
        yield KeyBar()

    def action_press_focused_button(self) -> None:
        """Dismiss the dialog with True if the Yes button has the focus, and False otherwise."""
        self.dismiss(self.focused is self._yes_button)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        """Dismiss the dialog with True if the Yes button was clicked, and False otherwise."""
        self.dismiss(event.button is self._yes_button)


class TextDialog(Dialog[str]):
    """A question with a one-line text field, dismissed with the text that the player enters.

    The initial text starts out selected, so that typing replaces it.
    """

    CSS_PATH = STYLE_SHEET
    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("enter", "submit", "OK", priority=True),
        Binding("escape", "dismiss", "cancel", key_display="Esc"),
        Binding("f1", "app.help"),
    ]

    def __init__(self, question: str, text: str, max_length: int = MAX_NAME_LENGTH) -> None:
        super().__init__()
        self._max_length = max_length
        self._field = Input(text, select_on_focus=False, compact=True)
        self._field.cursor_blink = False
        self._field.select_all()
        self._box = _question_box(question, self._field)

    def compose(self) -> ComposeResult:
        yield self._box
        yield KeyBar()

    def action_submit(self) -> None:
        """Dismiss the dialog with the text in the field, cleaned up as a player's name would be."""
        self.dismiss(clean_name(self._field.value, self._max_length))

    def handle_unbound_key(self, event: events.Key) -> None:
        """Insert a typed character straight into the text field.

        If the character went through the field's message queue, Enter could be handled first.
        """
        if event.character and (event.is_printable or event.character in JOINERS):
            self._insert_text(event.character)

    def paste(self, text: str) -> None:
        """Insert pasted text into the text field, made safe to print."""
        self._insert_text(printable(text))

    def _insert_text(self, text: str) -> None:
        """Replace the field's selection with as much of `text` as fits, and say if any was cut."""
        start, end = sorted(self._field.selection)
        before = self._field.value[:start]
        after = self._field.value[end:]

        length_available = self._max_length - len(split_graphemes(after))
        inserted = truncate(before + text, length_available)[start:]
        self._field.replace(inserted, start, end)

        if inserted == text:
            self._box.border_subtitle = ""
        else:
            self._box.border_subtitle = f"{self._max_length} characters at most"
