"""The Textual app, which manages the stack of screens and handles keys and clicks in order."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from textual import events
from textual.geometry import Offset
from textual.screen import Screen

from cardtui.app.state import AppState, StartTarget
from cardtui.core.errors import InputError
from cardtui.core.text import capitalise_first
from cardtui.session.interface import NEW_LINK_MESSAGE, GameClient, Session
from cardtui.session.playback import Playback
from cardtui.tui import terminal
from cardtui.tui.base_app import BaseApp
from cardtui.tui.screens.base import BaseScreen
from cardtui.tui.screens.game.game_screen import GameScreen
from cardtui.tui.screens.too_small import TooSmallScreen, is_too_small

T = TypeVar("T")

# Seconds for which a warning must have been shown before a key or click removes it.
WARNING_READ_SECONDS = 2.0
# The most warnings shown at once. Further warnings are only counted.
MAX_WARNINGS_SHOWN = 2
# How many cells the mouse may move between the two clicks of a double click.
MAX_DOUBLE_CLICK_DISTANCE = 2
# A key that follows the same key within this many seconds may be held down. Keyboards usually wait
# for up to two thirds of a second before they start to repeat.
KEY_REPEAT_SECONDS = 0.75
# The most pieces of printed text that are kept to show on exit. The oldest are dropped first.
MAX_CAPTURED_WRITES = 2000


class _Click(NamedTuple):
    """The screen, position and time of a mouse click."""

    screen: Screen[Any] | None
    position: Offset
    time: float


def _screen_class_for(game_type_name: str) -> type[GameScreen]:
    """Return the screen class for a game type: its own if it has one, or else the generic screen.

    The class is imported here so that start-up loads only the game being played. Shared screens
    and widgets get a game's screen through this function, and never name one themselves.
    """
    if game_type_name == "war":
        from cardtui.tui.war.screen import WarScreen

        return WarScreen

    if game_type_name == "gofish":
        from cardtui.tui.gofish.screen import GoFishScreen

        return GoFishScreen

    from cardtui.tui.generic.screen import GenericScreen

    return GenericScreen


def _create_game_screen(client: GameClient) -> GameScreen:
    """Return a new screen on which to play a client's game."""
    if client.game_info.has_pictures:
        from cardtui.tui.junior.screen import JuniorScreen

        return JuniorScreen(client)

    screen_class = _screen_class_for(client.game_info.variant.game_type.name)
    return screen_class(client)


def _create_waiting_screen(session: Session) -> BaseScreen[Any]:
    """Return the screen to show before a network game: the lobby, or a guest's waiting screen."""
    if not session.is_host:
        from cardtui.tui.screens.menus.waiting import WaitingScreen

        return WaitingScreen(session)

    # The lobby screen is imported late because it loads aiohttp, which would slow start-up.
    from cardtui.tui.screens.menus.lobby import LobbyScreen

    return LobbyScreen(session)


def _is_repeat(previous: events.Key | None, latest: events.Key | None) -> bool:
    """Return whether two key presses may come from one key that is held down."""
    if previous is None or latest is None or previous.key != latest.key:
        return False
    # A key's time is when the terminal sent it, so a delay in handling it makes no difference.
    return latest.time - previous.time < KEY_REPEAT_SECONDS


def _leaving_warning(session: Session) -> str:
    """Return the warning to give before leaving a network session, or "" if none is needed."""
    roster = session.roster
    if not session.is_host:
        if roster.entries and not session.end_reason:
            return "That leaves the game."
        return ""

    if roster.is_playing and not roster.is_over:
        return "That stops the game for everyone."
    if roster.seats_with_presence("here"):
        return "That disconnects all your guests."
    return ""


class CardApp(BaseApp):
    """The full-screen app. It implements the methods that `BaseApp` declares for screens to call.

    `target` is what to show first: a game, a replay, a session, a ready-made screen, or None for
    the main menu.
    """

    TITLE = "cardtui"
    CSS_PATH = "cardtui.tcss"
    ALLOW_SELECT = False
    NOTIFICATION_TIMEOUT = 15

    def __init__(
        self,
        app_state: AppState,
        target: StartTarget | BaseScreen[Any] = None,
        ascii_only: bool = False,
    ) -> None:
        super().__init__(app_state, ascii_only)
        # Text printed while the app runs, for example by a bot. The text is shown after exit.
        self.captured_output: deque[str] = deque(maxlen=MAX_CAPTURED_WRITES)
        # The `time.monotonic()` value at which the current warning appeared, or 0 if there is none.
        self._warning_shown_at = 0.0
        self._is_handling_input = False
        self._is_session_change_queued = False
        self._last_click = _Click(screen=None, position=Offset(), time=0.0)
        # The latest key press, or None if a click came after it.
        self._last_key: events.Key | None = None
        self._start_target = target

    def on_mount(self) -> None:
        """Start capturing printed text, and show the first screen."""
        self.begin_capture_print(self)
        if isinstance(self._start_target, BaseScreen):
            self.open_screen(self._start_target)
        else:
            self.switch_to(self._start_target)
        self._start_target = None

    def on_print(self, event: events.Print) -> None:
        """Keep printed text, to be shown after the app exits."""
        self.captured_output.append(event.text)

    def on_resize(self) -> None:
        """Queue a redraw, rather than redrawing now, because `self.size` is not yet updated."""
        self.call_later(self.redraw)

    # Opening, closing and redrawing screens

    @property
    def screens(self) -> list[BaseScreen[Any]]:
        """The open screens and dialogs from bottom to top, without Textual's default screen."""
        return [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]

    @property
    def is_game_covered(self) -> bool:
        return any(screen.COVERS_GAME for screen in self.screens)

    def switch_to(self, target: StartTarget) -> None:
        """Close every screen and dialog, and show a game, a replay, a session or the main menu.

        Going to the main menu, with None, also turns off the x-ray and leaves any network session.
        """
        for screen in reversed(self.screens):
            screen.mark_closed()
            self.pop_screen()

        if target is None:
            self.app_state.wants_xray = False
            if leaving_message := self.app_state.leave_network_session():
                self.app_state.data_dir.warn_once(leaving_message)
        elif self.app_state.network_session:
            self.app_state.network_session.on_change = self._queue_session_change

        self._open_target(target)

    def _open_target(self, target: StartTarget) -> None:
        """Open the screen for a game, a session or a replay, or the main menu for None."""
        if isinstance(target, GameClient):
            self.open_screen(_create_game_screen(target))
            if target.session.has_new_link:
                target.session.has_new_link = False
                self.status_message = NEW_LINK_MESSAGE
                self.action_show_guests()
        elif isinstance(target, Session):
            self.open_screen(_create_waiting_screen(target))
        elif target:
            self.open_screen(self.replay_screen(target), lambda _: self.switch_to(None))
        else:
            # The menu is imported late because its widgets would slow a launch into a game.
            from cardtui.tui.screens.menus.main_menu import MenuScreen

            self.open_screen(MenuScreen())

    def open_screen(self, screen: Screen[T], then: Callable[[T], object] | None = None) -> None:
        def handle_result(result: T | None) -> None:
            with self._handling_input():
                if then and result is not None and not self.is_exiting:
                    then(result)

        assert isinstance(screen, BaseScreen)
        self.push_screen(screen, handle_result)
        screen.before_show()
        self.redraw()

    def handle_session_change(self) -> None:
        self._is_session_change_queued = False
        if self.screens and not self.is_exiting:
            self.screens[0].handle_session_change()
        self.redraw()

    def _queue_session_change(self) -> None:
        """Have the app react to a change in the network session, such as a guest arriving.

        Several changes in quick succession queue only one call of `handle_session_change`. This
        method may be called from any thread.
        """
        if not self._is_session_change_queued:
            self._is_session_change_queued = True
            self.call_later(self.handle_session_change)

    def replay_screen(self, playback: Playback) -> Screen[bool]:
        from cardtui.tui.screens.game.replay import ReplayScreen

        screen_class = _screen_class_for(playback.game_info.variant.game_type.name)
        return ReplayScreen(playback, screen_class.BOARD)

    def review_screen(self, playback: Playback) -> Screen[bool]:
        from cardtui.tui.gofish.review import ReviewScreen

        return ReviewScreen(playback)

    def action_menu(self) -> None:
        """Go to the main menu. If that would leave a live network session, ask for confirmation."""
        session = self.app_state.network_session
        warning = _leaving_warning(session) if session else ""
        if not warning or self.confirm_by_repeat(f"{warning} Press it again."):
            self.switch_to(None)

    def action_show_guests(self) -> None:
        """Open the host's screen that shows the link for joining and the list of guests."""
        # The guests screen is imported late because it loads aiohttp, which would slow start-up.
        from cardtui.tui.screens.menus.guests import GuestsScreen

        assert self.app_state.network_session
        self.open_screen(GuestsScreen(self.app_state.network_session))

    def action_help(self) -> None:
        """Open the help dialog. Clicking a key in the dialog closes help and presses that key."""
        # Help is imported late to keep start-up fast.
        from cardtui.tui.screens.help import HelpDialog

        if not is_too_small(self.size):
            self.open_screen(HelpDialog(), lambda key: self.simulate_key(key or ""))

    def redraw(self) -> None:
        """Update every visible screen, and show any new warnings.

        While a key or click is being handled this does nothing, as one redraw follows at the end.
        """
        if self._is_handling_input or self.is_exiting:
            return

        self._update_too_small_screen()
        for screen in reversed(self.screens):
            screen.redraw()
            # Screens below this one need no redraw, because any screen but a dialog fills the
            # window.
            if not screen.is_modal:
                break
        self._show_new_warnings()

    def _update_too_small_screen(self) -> None:
        """Open or close the "window too small" screen, to suit the size of the window."""
        is_needed = is_too_small(self.size)
        is_open = isinstance(self.screen, TooSmallScreen)
        if is_needed and not is_open:
            self.push_screen(TooSmallScreen())
        elif is_open and not is_needed:
            self.screen.dismiss()

    def _show_new_warnings(self) -> None:
        """Show any new warnings, such as of a damaged file, in a pop-up that replaces the last."""
        warnings = self.app_state.data_dir.take_messages()
        if not warnings:
            return

        hidden_count = len(warnings) - MAX_WARNINGS_SHOWN
        if hidden_count > 0:
            warnings[MAX_WARNINGS_SHOWN:] = [f"And {hidden_count} more like these."]
        self.clear_notifications()
        self.notify("\n".join(warnings), severity="warning", markup=False)
        self._warning_shown_at = time.monotonic()

    # Handling keys and clicks

    async def on_event(self, event: events.Event) -> None:
        """Handle each key or paste completely before the next, and pass other events to Textual.

        By default, Textual sends a key through each widget's queue to find its binding. The second
        of two quick keys could then overtake the first, or reach a dialog that the first closed.
        """
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if screen := await self._wait_for_top_screen():
                with self._handling_input():
                    await self._handle_key_or_paste(screen, event)
        elif not self._is_stray_click(event):
            await super().on_event(event)

    def _is_stray_click(self, event: events.Event) -> bool:
        """Return whether an event is a double click's second click, landing on a new screen.

        Such a click should be ignored, because the player aimed it at the screen that the first
        click replaced. Any other click is remembered, to compare with the next click.
        """
        if not isinstance(event, events.MouseDown | events.MouseUp) or event.is_forwarded:
            return False

        previous = self._last_click
        is_soon = event.time - previous.time <= self.CLICK_CHAIN_TIME_THRESHOLD
        distance = previous.position.get_distance_to(event.screen_offset)
        is_near = distance <= MAX_DOUBLE_CLICK_DISTANCE
        if is_soon and is_near and previous.screen is not self.screen:
            return True

        if isinstance(event, events.MouseUp):
            self._last_click = _Click(self.screen, event.screen_offset, event.time)
        return False

    def run_click_action(self, screen: Screen[Any], action: str) -> None:
        self.call_later(self._handle_click, screen, action)

    async def _wait_for_top_screen(self) -> BaseScreen[Any] | None:
        """Return the top screen as soon as its widgets are mounted.

        Return None if the app is exiting, or if the top screen is Textual's default screen.
        """
        while not self.is_exiting:
            if self.screen.is_mounted:
                return self.screen if isinstance(self.screen, BaseScreen) else None
            await asyncio.sleep(0)
        return None

    async def _handle_key_or_paste(
        self, screen: BaseScreen[Any], event: events.Key | events.Paste
    ) -> None:
        """Run the action bound to a key, or pass an unbound key or pasted text to the screen."""
        self.app_focus = True
        if isinstance(event, events.Paste):
            screen.paste(event.text)
            return

        self._record_input(event)
        active_binding = screen.active_bindings.get(terminal.key_name(event))
        if active_binding and active_binding.enabled:
            await self.run_action(active_binding.binding.action, active_binding.node)
        else:
            screen.handle_unbound_key(event)

    async def _handle_click(self, screen: BaseScreen[Any], action: str) -> None:
        """Run a click's action, or tell the screen that the click had no action that could run."""
        # A key may have closed or covered the screen since the click was queued.
        if screen is not await self._wait_for_top_screen():
            return

        with self._handling_input():
            # A click on the key bar presses a key, and only that press should count as the input.
            if not action.startswith("app.simulate_key"):
                self._record_input(key=None)
            was_handled = False
            if action:
                was_handled = await self.run_action(action, screen)
            if not was_handled:
                screen.handle_unbound_click()

    def _record_input(self, key: events.Key | None) -> None:
        """Record a key press, or a click for None. Clear the status message and any old pop-up."""
        self.is_key_repeating = _is_repeat(self._last_key, key)
        self._last_key = key

        self.previous_status_message = self.status_message
        self.status_message = ""

        arrival_time = key.time if key else terminal.event_clock()
        self.input_times = (self.input_times[1], arrival_time)

        now = time.monotonic()
        if self._warning_shown_at and now > self._warning_shown_at + WARNING_READ_SECONDS:
            self._warning_shown_at = 0.0
            self.clear_notifications()

    @contextmanager
    def _handling_input(self) -> Iterator[None]:
        """Hold back redraws while a key, a click or a dialog's result is handled, then redraw once.

        An InputError raised during the handling is shown as the status message.
        """
        self._is_handling_input = True
        try:
            yield
        except InputError as error:
            self.status_message = capitalise_first(error)
        finally:
            self._is_handling_input = False
        self.redraw()
