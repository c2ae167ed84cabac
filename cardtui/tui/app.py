"""The Textual app: the stack of screens, and keys taken strictly in turn."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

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
from cardtui.tui.screens.help import HelpDialog
from cardtui.tui.screens.too_small import TooSmallScreen, is_too_small

T = TypeVar("T")
TIME_TO_READ = 2.0  # seconds before a key may sweep a warning away
WOBBLE = 2  # cells that the mouse may move in a double click


def _table_of(game_type: str) -> type[GameScreen]:
    """Nothing else outside a game's own folder names it. Only the one in use slows the launch."""
    if game_type == "war":
        from cardtui.tui.war.screen import WarScreen

        return WarScreen
    from cardtui.tui.gofish.screen import GoFishScreen

    return GoFishScreen


def _table_for(client: GameClient) -> GameScreen:
    if client.game_info.has_pictures:
        from cardtui.tui.junior.screen import JuniorScreen

        return JuniorScreen(client)
    return _table_of(client.game_info.variant.game_type.name)(client)


def _waiting_room(table: Session) -> BaseScreen[Any]:
    if not table.is_host:
        from cardtui.tui.screens.menus.waiting import WaitingScreen

        return WaitingScreen(table)
    from cardtui.tui.screens.menus.lobby import LobbyScreen  # which loads aiohttp

    return LobbyScreen(table)


def _cost_of_leaving(table: Session) -> str:
    roster = table.roster
    if not table.is_host:
        return "That leaves the table." if roster.entries and not table.end_reason else ""
    if roster.is_playing and not roster.is_over:
        return "That puts the game away for all."
    return "That closes the table for all." if roster.seats_with_presence("here") else ""


class CardApp(BaseApp):
    TITLE = "cardtui"
    CSS_PATH = "cardtui.tcss"
    ALLOW_SELECT = False
    NOTIFICATION_TIMEOUT = 15

    def __init__(
        self,
        app_state: AppState,
        opening: StartTarget | BaseScreen[Any] = None,
        ascii_only: bool = False,
    ) -> None:
        super().__init__(app_state, ascii_only)
        self.printed: deque[str] = deque(maxlen=2000)  # by a bot, to be shown on the way out
        self._warned_at = 0.0
        self._is_answering = self._is_rung = False
        self._last_click: tuple[Screen[Any] | None, Offset, float] = (None, Offset(), 0.0)
        self._opening = opening

    def on_mount(self) -> None:
        self.begin_capture_print(self)
        if isinstance(self._opening, BaseScreen):
            self.open_screen(self._opening)
        else:
            self.switch_to(self._opening)
        self._opening = None

    def on_print(self, event: events.Print) -> None:
        self.printed.append(event.text)

    def on_resize(self) -> None:
        self.call_later(self.redraw)  # by then the app knows its new size

    # Screens

    @property
    def screens(self) -> list[BaseScreen[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]

    @property
    def is_game_covered(self) -> bool:
        return any(screen.COVERS_GAME for screen in self.screens)

    def switch_to(self, opening: StartTarget) -> None:
        for screen in reversed(self.screens):
            screen.leave()
            self.pop_screen()
        if opening is None:
            self.app_state.wants_xray = False
            if farewell := self.app_state.leave_network_session():
                self.app_state.data_dir.warn_once(farewell)
        elif self.app_state.network_session:
            self.app_state.network_session.on_change = self._ring
        if isinstance(opening, GameClient):
            self.open_screen(_table_for(opening))
            if opening.session.has_new_link:
                opening.session.has_new_link = False
                self.status_message = NEW_LINK_MESSAGE
                self.action_guests()
        elif isinstance(opening, Session):
            self.open_screen(_waiting_room(opening))
        elif opening:
            self.open_screen(self.replay_screen(opening), lambda _: self.switch_to(None))
        else:
            from cardtui.tui.screens.menus.main_menu import (
                MenuScreen,  # its widgets would slow a table's launch
            )

            self.open_screen(MenuScreen())

    def open_screen(self, screen: Screen[T], then: Callable[[T], object] | None = None) -> None:
        def take_result(result: T | None) -> None:
            with self._answering():
                if then and result is not None and not self.is_exiting:
                    then(result)

        assert isinstance(screen, BaseScreen)
        self.push_screen(screen, take_result)
        screen.before_show()
        self.redraw()

    def handle_session_change(self) -> None:
        self._is_rung = False
        if self.screens and not self.is_exiting:
            self.screens[0].handle_session_change()
        self.redraw()

    def _ring(self) -> None:
        """From any thread: have a change at a shared table noticed, once for a whole burst."""
        if not self._is_rung:
            self._is_rung = True
            self.call_later(self.handle_session_change)

    def replay_screen(self, playback: Playback) -> Screen[bool]:
        from cardtui.tui.screens.game.replay import ReplayScreen

        return ReplayScreen(playback, _table_of(playback.game_info.variant.game_type.name).BOARD)

    def review_screen(self, playback: Playback) -> Screen[bool]:
        from cardtui.tui.gofish.review import ReviewScreen

        return ReviewScreen(playback)

    def action_menu(self) -> None:
        table = self.app_state.network_session
        warning = _cost_of_leaving(table) if table else ""
        if not warning or self.confirm_by_repeat(f"{warning} Press it again."):
            self.switch_to(None)

    def action_guests(self) -> None:
        from cardtui.tui.screens.menus.guests import GuestsScreen  # which loads aiohttp

        assert self.app_state.network_session
        self.open_screen(GuestsScreen(self.app_state.network_session))

    def action_help(self) -> None:
        if not is_too_small(self.size):
            self.open_screen(HelpDialog(), lambda key: self.simulate_key(key or ""))

    def redraw(self) -> None:
        if self._is_answering or self.is_exiting:  # After an answer it is done once.
            return
        if is_too_small(self.size) and not isinstance(self.screen, TooSmallScreen):
            self.push_screen(TooSmallScreen())
        elif not is_too_small(self.size) and isinstance(self.screen, TooSmallScreen):
            self.screen.dismiss()
        for screen in reversed(self.screens):
            screen.redraw()
            if not screen.is_modal:  # nothing shows through it
                break
        if warnings := self.app_state.data_dir.take_messages():
            if len(warnings) > 2:
                warnings[2:] = [f"And {len(warnings) - 2} more like these."]
            self.clear_notifications()
            self.notify("\n".join(warnings), severity="warning", markup=False)
            self._warned_at = time.monotonic()

    # Keys and clicks

    async def on_event(self, event: events.Event) -> None:
        """Finish with each key before taking the next.

        Left to itself, Textual sends a key through each widget's queue to find its binding. Of two
        quick keys the second could then overtake the first, or reach a dialog that it had closed.
        """
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if top := await self._top_screen():
                with self._answering():
                    await self._take(top, event)
        elif not self._is_stray_click(event):
            await super().on_event(event)

    def _is_stray_click(self, event: events.Event) -> bool:
        """The second half of a double click is not meant for a screen that the first brought up."""
        if not isinstance(event, events.MouseDown | events.MouseUp) or event.is_forwarded:
            return False
        screen, place, when = self._last_click
        is_soon = event.time - when <= self.CLICK_CHAIN_TIME_THRESHOLD
        is_near = place.get_distance_to(event.screen_offset) <= WOBBLE
        if is_soon and is_near and screen is not self.screen:
            return True
        if isinstance(event, events.MouseUp):
            self._last_click = (self.screen, event.screen_offset, event.time)
        return False

    def run_click_action(self, screen: Screen[Any], action: str) -> None:
        self.call_later(self._click, screen, action)

    async def _top_screen(self) -> BaseScreen[Any] | None:
        """The screen on top, once it has its widgets."""
        while not self.is_exiting:
            if self.screen.is_mounted:
                return self.screen if isinstance(self.screen, BaseScreen) else None
            await asyncio.sleep(0)
        return None

    async def _take(self, top: BaseScreen[Any], event: events.Key | events.Paste) -> None:
        self.app_focus = True
        if isinstance(event, events.Paste):
            top.paste(event.text)
        else:
            self._note_input()
            active = top.active_bindings.get(terminal.key_name(event))
            if active and active.enabled:
                await self.run_action(active.binding.action, active.node)
            else:
                top.handle_unbound_key(event)

    async def _click(self, screen: BaseScreen[Any], action: str) -> None:
        if screen is await self._top_screen():  # A key may have taken it away meanwhile.
            with self._answering():
                self._note_input()
                if not (action and await self.run_action(action, screen)):
                    screen.handle_unbound_click()

    def _note_input(self) -> None:
        self.previous_status_message, self.status_message, now = (
            self.status_message,
            "",
            time.monotonic(),
        )
        self.input_times = (self.input_times[1], now)
        if self._warned_at and now > self._warned_at + TIME_TO_READ:
            self._warned_at = 0.0
            self.clear_notifications()

    @contextmanager
    def _answering(self) -> Iterator[None]:
        """Do what a person asked, or say why it cannot be done; and then show it."""
        self._is_answering = True
        try:
            yield
        except InputError as error:
            self.status_message = capitalise_first(error)
        finally:
            self._is_answering = False
        self.redraw()
