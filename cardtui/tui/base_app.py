"""The base class of the app, which declares all that screens and widgets may ask the app to do.

app.py imports the screens, so the screens import this module instead, to avoid an import cycle.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from textual.app import App
from textual.screen import Screen

from cardtui.app.state import AppState, StartTarget
from cardtui.session.playback import Playback
from cardtui.storage.settings import SPEEDS
from cardtui.tui import terminal
from cardtui.tui.drawing.palette import Palette
from cardtui.tui.drawing.theme import build_theme

T = TypeVar("T")


class BaseApp(terminal.TerminalApp):
    """The app as screens and widgets see it: settings, palette, status message and navigation.

    The subclass `CardApp` implements the methods that raise NotImplementedError here.
    """

    def __init__(self, app_state: AppState, ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self.app_state = app_state
        self.settings = app_state.settings.values
        # The message in reply to the latest key or click, such as why the key could not be used.
        self.status_message = ""
        # The status message that was showing just before the latest key or click. It is kept to
        # tell whether a key press confirms a "press again" warning.
        self.previous_status_message = ""
        # When the last two keys or clicks arrived, by `terminal.event_clock`, the older one first.
        # A key that was typed ahead arrives some time before it is handled.
        self.input_times = (0.0, 0.0)
        # Whether the latest input was a key that came so soon after the same key that it may be
        # held down.
        self.is_key_repeating = False
        self._ascii_only = ascii_only

        # Set the theme with `set_reactive`, because assigning to `self.theme` would make Textual
        # read the style sheets twice.
        self.set_reactive(App.theme, self._load_palette_and_theme())
        self.stylesheet.set_variables(self.get_css_variables())

    def apply_theme(self) -> None:
        """Recolour the app to match the current theme and deck settings."""
        self.theme = self._load_palette_and_theme()

    def _load_palette_and_theme(self) -> str:
        """Set `palette` from the settings, register its theme, and return the theme's name."""
        self.palette = Palette(
            theme=self.settings.theme,
            four_colour=self.settings.deck == "four-colour",
            colour_count=terminal.colour_count(self),
            ascii_only=self._ascii_only,
        )
        theme = build_theme(self.palette)
        self.register_theme(theme)
        return theme.name

    def action_change_speed(self, step: int) -> None:
        """Make animations one setting faster (1) or slower (-1), and save the setting."""
        index = SPEEDS.index(self.settings.speed) + step
        if 0 <= index < len(SPEEDS):
            self.app_state.settings.change("speed", SPEEDS[index])
            self.status_message = f"Speed: {self.settings.speed}."
        else:
            self.status_message = f"The speed is already {self.settings.speed}."

    def confirm_by_repeat(self, warning: str) -> bool:
        """Return whether the player has confirmed a risky action by pressing its key again.

        The first press shows `warning` as the status message, and returns False. A press made while
        that warning is showing returns True.
        """
        if self.previous_status_message == warning:
            return True
        self.status_message = warning
        return False

    @property
    def is_game_covered(self) -> bool:
        """Whether a screen such as help is hiding the game, so that animations should wait."""
        raise NotImplementedError

    def switch_to(self, target: StartTarget) -> None:
        """Close every screen and dialog, and show a game, a replay, a session or the menu."""
        raise NotImplementedError

    def open_screen(self, screen: Screen[T], then: Callable[[T], object] | None = None) -> None:
        """Open a screen on top of the others.

        If the screen is dismissed with a result other than None, `then` is called with the result.
        """
        raise NotImplementedError

    def handle_session_change(self) -> None:
        """Tell the main screen that the network session may have changed, and redraw.

        The main screen is the one at the bottom of the stack, under any dialogs.
        """
        raise NotImplementedError

    def replay_screen(self, playback: Playback) -> Screen[bool]:
        """Return a new screen that replays a game."""
        raise NotImplementedError

    def review_screen(self, playback: Playback) -> Screen[bool]:
        """Return a new screen that reviews the asks made in a game of Go Fish."""
        raise NotImplementedError

    def run_click_action(self, screen: Screen[Any], action: str) -> None:
        """Queue the action for a click on a screen, so that the action runs in order with keys."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Update every visible screen to show the current state."""
        raise NotImplementedError
