"""The base of every screen and dialog."""

from contextlib import suppress
from typing import TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.errors import NoWidget
from textual.geometry import NULL_REGION, Size
from textual.screen import Screen

from cardtui.tui.base_app import BaseApp
from cardtui.tui.keys import HELP_KEY, QUIT_KEY, REPAINT_KEY, SUSPEND_KEY
from cardtui.tui.widgets.canvas_widget import CanvasWidget, Regions
from cardtui.tui.widgets.key_bar import KeyBar

T = TypeVar("T")


class BaseScreen(Screen[T], inherit_bindings=False):
    AUTO_FOCUS = ""
    BINDINGS = [HELP_KEY, QUIT_KEY, SUSPEND_KEY, REPAINT_KEY]
    COVERS_GAME = False
    has_shown_help = False
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self._has_left = False
        self._put_off: list[T | None] = []  # a dismissal that waits for this screen to be on top

    def before_show(self) -> None:
        """Called as the screen is put on top, before it is mounted and before any key."""

    def after_close(self) -> None:
        """Called once, as the screen is taken away or the program ends."""

    def handle_session_change(self) -> None:
        """Called on the lowest screen when something may have changed at a shared table."""

    def help_text(self) -> tuple[str, list[str]]:
        """The title and paragraphs that help shows above the keys."""
        return "Help", []

    def is_in_key_bar(self, binding: Binding) -> bool:
        """Help lists a key even if the bar does not."""
        return True

    def redraw(self) -> None:
        """Bring the picture up to date. Nothing has to say what changed."""
        for part in self.walk_children(CanvasWidget):
            part.repaint()

    def handle_unbound_key(self, event: events.Key) -> None:
        """Answer a key that no binding has a use for just now."""
        key = f"'{event.character}'" if event.is_printable else event.key.replace("_", " ").title()
        self.app.status_message = (
            f"{key.replace(repr(' '), 'Space')} does nothing here. Press ? for help."
        )

    def handle_unbound_click(self) -> None:
        """Answer a click that no action has a use for just now."""

    def paste(self, text: str) -> None:
        """Take pasted text. Only a screen with a field has a use for it."""

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Only once, and only on top: Textual's own pops whichever screen is there, every time."""
        if self._has_left:
            return AwaitComplete()
        if not self.is_active:
            self._put_off.append(result)
            return AwaitComplete()
        self.leave()
        return super().dismiss(result)

    def leave(self) -> None:
        if not self._has_left:
            self._has_left = True
            self.after_close()

    def click_action_at(self, x: int, y: int) -> str:
        """The action that a click here stands for, if any."""
        with suppress(NoWidget):
            widget, region = self.get_widget_at(x, y)
            if isinstance(widget, CanvasWidget):
                return widget.click_action_at(x - region.x, y - region.y)
        return ""

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, CanvasWidget | Screen):  # stock widgets answer for themselves
            self.app.run_click_action(self, self.click_action_at(event.screen_x, event.screen_y))

    def on_screen_resume(self) -> None:
        if self._put_off:
            self.dismiss(self._put_off[0])

    def on_unmount(self) -> None:
        self.leave()


class CanvasScreen(BaseScreen[T]):
    """Its `widgets` overlap and move as cards do, so `regions` lays them out and not CSS."""

    def __init__(self, widgets: list[CanvasWidget]) -> None:
        super().__init__()
        self.widgets = widgets

    def regions(self, size: Size) -> Regions:
        """Where each part goes in a window of this size. The last row is the key bar's."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._put_parts()  # or the first picture would have none of them in it
        yield from self.widgets
        yield KeyBar(self.is_in_key_bar)

    def redraw(self) -> None:
        self._put_parts()
        super().redraw()

    def _put_parts(self) -> None:
        regions = self.regions(self.app.size)
        for part in self.widgets:
            part.place(regions.get(part, NULL_REGION))

    def on_screen_resume(self, event: events.ScreenResume) -> None:  # type: ignore[override]
        event.refresh_styles = False  # painted parts take nothing from CSS, and applying it is slow
