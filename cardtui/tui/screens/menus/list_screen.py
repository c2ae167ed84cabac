"""The base class of the menu screens, each of which shows a list of rows to select from."""

from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.widget import Widget
from textual.widgets import Static

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import pad_wide_words
from cardtui.tui.screens.base import BaseScreen
from cardtui.tui.widgets.bars import TitleBar
from cardtui.tui.widgets.canvas_widget import CallbackWidget
from cardtui.tui.widgets.key_bar import KeyBar

# In a window narrower than this many columns, a list screen drops its margins and a form its notes.
NORMAL_WINDOW_WIDTH = 52
# In a window at least this many columns wide, a form shows each row's help text beside the row.
WIDE_WINDOW_WIDTH = 134
# In a window with fewer rows than this, most list screens have no gap under the title bar.
MEDIUM_WINDOW_HEIGHT = 23
# In a window with at least this many rows, the main menu shows the cardtui logo above its list.
TALL_WINDOW_HEIGHT = 30
# In a window with at least this many rows, the main menu makes more room for the cardtui logo.
VERY_TALL_WINDOW_HEIGHT = 42


class ListScreen(BaseScreen[bool]):
    """A screen with a title bar, a picture, a list of rows, and a caption for the selected row."""

    CSS_PATH = "menus.tcss"
    # The CSS classes that Textual gives the screen at each window size, for use in menus.tcss.
    HORIZONTAL_BREAKPOINTS = [
        (0, "-narrow"),
        (NORMAL_WINDOW_WIDTH, "-normal"),
        (WIDE_WINDOW_WIDTH, "-wide"),
    ]
    VERTICAL_BREAKPOINTS = [
        (0, "-short"),
        (MEDIUM_WINDOW_HEIGHT, "-medium"),
        (TALL_WINDOW_HEIGHT, "-tall"),
        (VERY_TALL_WINDOW_HEIGHT, "-very-tall"),
    ]

    heading = ""  # The text at the left of the title bar.
    rows: Widget  # The widget that shows the list of rows. Each subclass creates its own.

    def __init__(self) -> None:
        super().__init__()
        self.caption_widget = Static(id="caption", markup=False)

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda width: (self.heading, "", self.corner_text()))
        yield CallbackWidget(self.paint_picture, id="picture")
        yield self.build_body()
        yield KeyBar(self.is_in_key_bar)

    def build_body(self) -> Widget:
        """Return the container below the picture, which holds the list of rows and the caption."""
        return Center(Vertical(self.rows, self.caption_widget, id="content"))

    def on_mount(self) -> None:
        """Give the list of rows the focus, and fill the list for the first time."""
        self.set_focus(self.rows)
        self.redraw()

    def update_rows(self) -> None:
        """Refill the list of rows from the current data. Called on every redraw of the screen."""
        raise NotImplementedError

    def caption(self) -> str:
        """Return the text to show below the list, which usually describes the selected row."""
        raise NotImplementedError

    def corner_text(self) -> str:
        """Return the text for the right-hand end of the title bar."""
        return ""

    def paint_picture(self, canvas: Canvas) -> None:
        """Draw the picture above the list of rows. By default, there is no picture."""

    def redraw(self) -> None:
        """Update the rows and the caption, and repaint. A status message replaces the caption."""
        # Fill the list only once the screen is mounted. Until then, no widget has the focus.
        if self.focused:
            self.update_rows()
            text = pad_wide_words(self.app.status_message or self.caption())
            if text != self.caption_widget.content:
                self.caption_widget.update(text)
            self.caption_widget.set_class(bool(self.app.status_message), "-status-message")
        super().redraw()
