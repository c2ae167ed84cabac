"""The app, as its screens know it. app.py fills in the rest, so no screen need import that."""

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
    def __init__(self, app_state: AppState, ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self.app_state = app_state
        self.settings = app_state.settings.values
        self.status_message = ""  # the answer to the last key, such as why it could not be used
        self.previous_status_message = ""  # the answer to the key before
        self.input_times = (0.0, 0.0)  # of the last two keys or clicks
        self._ascii_only = ascii_only
        # Assigning the first theme would have Textual read the style sheets twice at launch.
        self.set_reactive(App.theme, self._take_look())
        self.stylesheet.set_variables(self.get_css_variables())

    def apply_theme(self) -> None:
        self.theme = self._take_look()

    def _take_look(self) -> str:
        """Follow the settings for the theme and the deck, and return the theme's name."""
        four_colour, colours = self.settings.deck == "four-colour", terminal.colour_count(self)
        self.palette = Palette(self.settings.theme, four_colour, colours, self._ascii_only)
        self.register_theme(theme := build_theme(self.palette))
        return theme.name

    def action_change_speed(self, step: int) -> None:
        """Only until the program is quit: the Settings screen changes it for good."""
        index = SPEEDS.index(self.settings.speed) + step
        if index in range(len(SPEEDS)):
            self.settings.speed = SPEEDS[index]
            self.status_message = f"Speed: {self.settings.speed}."
        else:
            self.status_message = f"The speed is already {self.settings.speed}."

    def confirm_by_repeat(self, warning: str) -> bool:
        """Give a warning, and return True only if it has just been given."""
        if self.previous_status_message != warning:
            self.status_message = warning
        return self.previous_status_message == warning

    @property
    def is_game_covered(self) -> bool:
        """Whether the game should wait, as nobody can watch it."""
        raise NotImplementedError

    def switch_to(self, opening: StartTarget) -> None:
        """Leave every screen, dialogs included, for a table, a replay or the menu."""
        raise NotImplementedError

    def open_screen(self, screen: Screen[T], then: Callable[[T], object] | None = None) -> None:
        """Put a screen on top. `then` is given what it is dismissed with, unless that is None."""
        raise NotImplementedError

    def handle_session_change(self) -> None:
        """Take in whatever has changed at a shared table."""
        raise NotImplementedError

    def replay_screen(self, playback: Playback) -> Screen[bool]:
        raise NotImplementedError

    def review_screen(self, playback: Playback) -> Screen[bool]:
        raise NotImplementedError

    def run_click_action(self, screen: Screen[Any], action: str) -> None:
        """Run the action that a click stands for, between one key and the next."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Bring all that can be seen up to date."""
        raise NotImplementedError
