"""The base classes of every screen and dialog in the full-screen app."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.errors import NoWidget
from textual.geometry import NULL_REGION, Region, Size
from textual.screen import Screen
from textual.widget import Widget

from cardtui.tui.base_app import BaseApp
from cardtui.tui.keys import HELP_KEY, QUIT_KEY, REPAINT_KEY, SUSPEND_KEY
from cardtui.tui.widgets.canvas_widget import CanvasWidget, Regions
from cardtui.tui.widgets.card import CardWidget
from cardtui.tui.widgets.key_bar import KeyBar

T = TypeVar("T")


class BaseScreen(Screen[T], inherit_bindings=False):
    """A Textual screen with the app's global keys, and the hooks that the app calls on a screen.

    `T` is the type of the result that the screen is dismissed with.
    """

    AUTO_FOCUS = ""
    BINDINGS = [HELP_KEY, QUIT_KEY, SUSPEND_KEY, REPAINT_KEY]
    # Whether this screen hides the game. A game's animation waits while the game is hidden.
    COVERS_GAME = False
    # Whether this screen asks for a choice in a game. It is closed if the game no longer needs one.
    IS_PROMPT = False

    # Whether the help dialog has been opened over this screen.
    has_shown_help = False
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self._has_left = False
        # The results of `dismiss` calls that were put off because another screen was on top. This
        # screen closes with the first result once it is on top again.
        self._deferred_results: list[T | None] = []

    def before_show(self) -> None:
        """Prepare the screen to be shown.

        The app calls this hook on opening the screen, before mounting and before any key press.
        """

    def after_close(self) -> None:
        """Clean up after the screen. Called once, when the screen closes or the program ends."""

    def handle_session_change(self) -> None:
        """React to a possible change in a network session, such as a guest arriving.

        The app calls this hook only on the screen at the bottom of the screen stack.
        """

    def help_text(self) -> tuple[str, list[str]]:
        """Return the title and the paragraphs that the help dialog shows above its list of keys."""
        return "Help", []

    def is_in_key_bar(self, binding: Binding) -> bool:
        """Return whether the key bar may show a binding. The help dialog lists it either way."""
        return True

    def redraw(self) -> None:
        """Repaint every canvas widget on the screen, so callers need not say what has changed."""
        for widget in self.walk_children(CanvasWidget):
            widget.repaint()

    def handle_unbound_key(self, event: events.Key) -> None:
        """Respond to a key that has no enabled binding, by saying that the key does nothing."""
        if event.character == " ":
            key_name = "Space"
        elif event.is_printable:
            key_name = f"'{event.character}'"
        else:
            key_name = event.key.replace("_", " ").title()
        self.app.status_message = f"{key_name} does nothing here. Press ? for help."

    def handle_unbound_click(self) -> None:
        """Respond to a click that runs no action. By default, the click is ignored."""

    def paste(self, text: str) -> None:
        """Receive pasted text. Screens without a text field ignore the text."""

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Close the screen with a result, at most once, and not until the screen is on top.

        Textual's own `dismiss` pops whichever screen is on top, every time that it is called.
        """
        if self._has_left:
            return AwaitComplete()
        if not self.is_active:
            self._deferred_results.append(result)
            return AwaitComplete()

        self.mark_closed()
        return super().dismiss(result)

    def mark_closed(self) -> None:
        """Mark the screen as closed and call `after_close`, unless that has already been done."""
        if not self._has_left:
            self._has_left = True
            self.after_close()

    def card_action(self, card_widget: CardWidget) -> str:
        """Return the action that a click on a card widget runs, or "" if there is none."""
        return ""

    def click_action_at(self, x: int, y: int) -> str:
        """Return the action that a click at this screen position runs, or "" if there is none."""
        with suppress(NoWidget):
            widget, region = self.get_widget_at(x, y)
            if isinstance(widget, CardWidget):
                return self.card_action(widget)
            if isinstance(widget, CanvasWidget):
                return widget.click_action_at(x - region.x, y - region.y)
        return ""

    def on_card_widget_clicked(self, message: CardWidget.Clicked) -> None:
        """Run the action for a click on a card."""
        self.app.run_click_action(self, self.card_action(message.card_widget))

    def on_click(self, event: events.Click) -> None:
        """Run the action for a click on anything but a card, a button, a list or a text field.

        Those widgets handle their own clicks.
        """
        if event.widget is not None and not event.widget.can_focus:
            action = self.click_action_at(event.screen_x, event.screen_y)
            self.app.run_click_action(self, action)

    def on_screen_resume(self) -> None:
        """Close the screen now, if `dismiss` was called while another screen was on top."""
        if self._deferred_results:
            self.dismiss(self._deferred_results[0])

    def on_unmount(self) -> None:
        """Make sure that `after_close` runs even if the screen is never dismissed."""
        self.mark_closed()


class PanelScreen(BaseScreen[T]):
    """A screen whose widgets are placed by its `regions` method, above a key bar.

    A game's panels move and overlap with the state of the game and the size of the window, which
    a style sheet could not express.
    """

    def __init__(self, widgets: Sequence[Widget]) -> None:
        super().__init__()
        self.widgets = list(widgets)
        self._is_composed = False
        # The region in which each widget was last placed.
        self._placed_regions: Regions = {}

    def regions(self, size: Size) -> Regions:
        """Return the region of each widget in a window of this size. A widget left out is hidden.

        The window's last row is reserved for the key bar.
        """
        raise NotImplementedError

    def add_widget(self, widget: Widget) -> None:
        """Add another widget for `regions` to place, before or after the screen is composed."""
        self.widgets.append(widget)
        if self._is_composed:
            self.mount(widget)

    def update_widgets(self) -> None:
        """Copy the current state into the widgets' reactive attributes, before each redraw."""

    def compose(self) -> ComposeResult:
        """Yield the screen's widgets and then its key bar."""
        # Place the widgets now, or they would be missing when the screen is first drawn.
        self.update_widgets()
        self._place_widgets()
        self._is_composed = True
        yield from self.widgets
        yield KeyBar(self.is_in_key_bar)

    def redraw(self) -> None:
        """Bring every widget up to date, and move it to its current region."""
        self.update_widgets()
        self._place_widgets()
        super().redraw()

    def _place_widgets(self) -> None:
        """Move each widget whose region has changed."""
        regions = self.regions(self.app.size)
        for widget in self.widgets:
            region = regions.get(widget, NULL_REGION)
            if region != self._placed_regions.get(widget):
                self._placed_regions[widget] = region
                _place(widget, region)

    def on_screen_resume(self, event: events.ScreenResume) -> None:  # type: ignore[override]
        """Stop Textual from applying the CSS again when this screen returns to the top.

        That is slow, and nothing that the styles depend on changes while a dialog is open.
        """
        event.refresh_styles = False


def _place(widget: Widget, region: Region) -> None:
    """Move and resize a widget to a region of the screen. An empty region hides the widget."""
    widget.display = region.width > 0 and region.height > 0
    if widget.display:
        widget.styles.position = "absolute"
        widget.styles.offset = region.offset
        widget.styles.width = region.width
        widget.styles.height = region.height
