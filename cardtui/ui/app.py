"""The Textual app: the stack of pages, and the one door by which keys and clicks come in."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from textual import events
from textual.app import App
from textual.filter import LineFilter

from cardtui.core.errors import InputError
from cardtui.core.words import as_sentence
from cardtui.session.base import Session
from cardtui.session.opening import Opening
from cardtui.session.sitting import Sitting
from cardtui.storage.settings import SPEEDS
from cardtui.ui import routes, terminal
from cardtui.ui.art.look import Look
from cardtui.ui.modals.base import Dialog
from cardtui.ui.modals.help import HelpDialog
from cardtui.ui.page import Page, too_small

TIME_TO_READ = 2.0  # seconds before a key may sweep a warning away
STYLED_PARTS = ("ink", "card", "black", "gold", "panel")


class CardApp(App[str]):
    """It exits with a complaint for the command line to print, or with None."""

    TITLE = "cardtui"
    CSS_PATH = "cardtui.tcss"
    ENABLE_COMMAND_PALETTE = False  # it would open over dialogs
    ALLOW_SELECT = False
    NOTIFICATION_TIMEOUT = 15

    def __init__(self, sitting: Sitting, opening: Opening = None, ascii_only: bool = False) -> None:
        self.look = Look()
        # ansi_color: our colours are sent as they are, and the 16 named ones stay named.
        super().__init__(driver_class=terminal.sturdy_driver(), ansi_color=True)
        self._disable_tooltips = True  # there are none, and every page would mount one
        self.sitting = sitting
        self.settings = sitting.settings.values
        self.fault: Exception | None = None
        self.last_key = ("", 0.0)  # and when it was pressed
        self.printed: deque[str] = deque(maxlen=2000)  # by a bot, to be shown on the way out
        self._warned_at = 0.0
        self._opening = opening
        self._ascii = [terminal.AsciiOnly()] if ascii_only else []
        self.look = self._look()
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        terminal.exit_when_told_or_abandoned(self)
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        self.begin_capture_print(self)
        opening, self._opening = self._opening, None
        self.go(routes.page_for(opening))

    def on_print(self, event: events.Print) -> None:
        self.printed.append(event.text)

    def on_resize(self) -> None:
        self.call_later(self.redraw)  # by then the app knows its new size

    # Pages

    @property
    def pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    @property
    def table_is_hidden(self) -> bool:
        """Whether the game should wait, as nobody can watch it."""
        return too_small(self.size) or any(isinstance(page, HelpDialog) for page in self.pages)

    def go(self, page: Page) -> None:
        """Leave every page, dialogs included, for this one."""
        for old in self.pages:
            old.closed = True
        self._pop_closed()
        self.open(page)

    def go_to_menu(self) -> None:
        self.go(routes.page_for(None))

    def open(self, page: Page) -> None:
        self.push_screen(page)
        page.enter()
        self.redraw()

    def close(self, page: Page) -> None:
        """Take a page away: once, however often asked, and only when nothing else covers it."""
        page.closed = True
        self._pop_closed()
        if not self.pages:
            self.go_to_menu()

    def sit_down(self, session: Session) -> None:
        self.go(routes.page_for(session))

    def _pop_closed(self) -> None:
        while (pages := self.pages) and pages[-1].closed:
            pages[-1].leave()
            self.pop_screen()

    def redraw(self) -> None:
        for page in self.pages[-1:]:
            page.redraw()
        if warnings := self.sitting.home.take_warnings():
            self.clear_notifications()
            more = [f"And {len(warnings) - 2} more like these."] * (len(warnings) > 2)
            self.notify("\n".join(warnings[:2] + more), severity="warning", markup=False)
            self._warned_at = time.monotonic()

    # Keys and clicks

    async def on_event(self, event: events.Event) -> None:
        """Give each key to the page on top, and finish with it before taking the next.

        Textual's bindings pass a key through several queues, so of two quick keys the second
        could reach a dialog that the first had closed.
        """
        if isinstance(event, events.Key) and not event.is_forwarded:
            key = terminal.key_name(event)
            top = self.pages[-1] if self.pages else None
            if isinstance(top, Dialog) and top.takes_as_text(event, key):
                self.redraw()
            elif key:
                self.press(key)
        else:
            await super().on_event(event)

    def point(self, page: Page, keys: Callable[[], str]) -> None:
        """Take a click or the wheel, unless a key has taken its page away in the meantime."""
        if page in self.pages[-1:]:
            for key in keys().split():
                self.press(key)

    def press(self, key: str) -> None:
        self.last_key = (key, time.monotonic())
        if self._warned_at and time.monotonic() > self._warned_at + TIME_TO_READ:
            self._warned_at = 0.0
            self.clear_notifications()
        if key == "ctrl+c":
            self.exit()
        elif key == "ctrl+z":
            self.action_suspend_process()
        elif self.pages and not too_small(self.size):
            top = self.pages[-1]
            top.remark = ""
            if key in ("?", "f1") and not isinstance(top, HelpDialog):
                self.open(HelpDialog(top))
            else:
                self._pass_to(top, key)
            self.redraw()

    def _pass_to(self, page: Page, key: str) -> None:
        try:
            page.press(key)
        except InputError as error:  # such as a game that is open in another window
            self.pages[-1].remark = as_sentence(error)

    def change_speed(self, key: str) -> str:
        """Answer + or - for this sitting, and say what the speed now is."""
        place = SPEEDS.index(self.settings.speed) + (1 if key == "+" else -1)
        if place not in range(len(SPEEDS)):
            return f"The speed is already {self.settings.speed}."
        self.settings.speed = SPEEDS[place]
        return f"Speed: {self.settings.speed}."

    # Looks

    def restyle(self) -> None:
        """Follow a change of theme or deck."""
        self.look = self._look()
        self.refresh_css(animate=False)
        self.screen.refresh()

    def _look(self) -> Look:
        four_colour = self.settings.deck == "four-colour"
        return Look(self.settings.theme, four_colour, terminal.colours_of(self), bool(self._ascii))

    def get_css_variables(self) -> dict[str, str]:
        colours = {part: self.look.colour(part) for part in STYLED_PARTS}
        ours = {f"table-{p}": c if c.startswith("#") else f"ansi_{c}" for p, c in colours.items()}
        return {**super().get_css_variables(), **ours}

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._ascii  # NO_COLOR needs no filter: the look has no colours to take out

    def _fatal_error(self) -> None:
        """Keep the fault for Python to report. Textual would print locals, hands among them."""
        self.fault = self._exception
        self._close_messages_no_wait()
