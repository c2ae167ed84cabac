"""What the screens away from the table share."""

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

WIDE = 134  # from this width a form's rows have their help beside them
TALL, VAST = 30, 42  # from these heights the menu has the name above its rows, and has it large


class ListScreen(BaseScreen[bool]):
    """A title, a picture, `rows` to pick from, and a caption about the picked one."""

    CSS_PATH = "menus.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (52, "-usual"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (23, "-mid"), (TALL, "-tall"), (VAST, "-vast")]

    heading = ""
    rows: Widget

    def __init__(self) -> None:
        super().__init__()
        self.caption_line = Static(id="caption", markup=False)

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda width: (self.heading, "", self.corner_text()))
        yield CallbackWidget(self.paint_picture, id="picture")
        yield self.body()
        yield KeyBar()

    def body(self) -> Widget:
        return Center(Vertical(self.rows, self.caption_line, id="page"))

    def on_mount(self) -> None:
        self.set_focus(self.rows)
        self.redraw()

    def update_rows(self) -> None:
        """Bring the rows up to date."""
        raise NotImplementedError

    def caption(self) -> str:
        raise NotImplementedError

    def corner_text(self) -> str:
        return ""

    def paint_picture(self, canvas: Canvas) -> None:
        """What goes above the rows, if anything does."""

    def redraw(self) -> None:
        if self.focused:  # which it has been given once its widgets are there
            self.update_rows()
            words = pad_wide_words(self.app.status_message or self.caption())
            if words != self.caption_line.content:
                self.caption_line.update(words)
            self.caption_line.set_class(bool(self.app.status_message), "-remark")
        super().redraw()
