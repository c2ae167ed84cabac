"""The ways in which a terminal can break a Textual app, and what is done about each.

Every private name of Textual's that the program uses is in this file.
"""

import asyncio
import codecs
import math
import os
import re
import signal
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import IO, Any

from rich.cells import cell_len
from rich.segment import Segment
from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.app import App, SuspendNotSupported
from textual.color import Color
from textual.driver import Driver
from textual.filter import LineFilter
from textual.keys import Keys
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

from cardtui.core.errors import InputError
from cardtui.core.text import split_graphemes, to_ascii
from cardtui.tui.drawing.text import FILLER, UNCERTAIN_WIDTH_WORD

IN_ASCII = {
    ord(fancy): plain
    for plain, alike in {
        "C": "♣",
        "D": "♦",
        "H": "♥",
        "S": "♠",
        "+": "╭╮╰╯┏┓┗┛",
        "-": "─–·▒",
        "=": "━",
        "|": "│┃▌",
        "#": "█░",
        "*": "★•",
        "O": "◆",
        ">": "▶→",
        "<": "◀←",
        "^": "▲↑",
        "v": "▼↓",
        "Y": "✓",
        "x": "×",
        "~": "…",
        " ": f"▁▂▃▄▅▆▇{FILLER}",
    }.items()
    for fancy in alike
}
SAME_KEY = {"ctrl+h": "backspace", "ctrl+j": "enter"}
PASTE_END = "\x1b[201~"
LONGEST_PAUSE_IN_PASTE = 1.0  # seconds
# A whole control sequence that is not a report of the mouse or of a mode.
CONTROL_SEQUENCE = re.compile(r"\x1b\[(?!M|<.*[Mm]|.*\$y)[0-?]*[ -/]*[@-Z\\-~]")
# Textual takes these a letter at a time, as keys: a terminal's answers, and overlong sequences.
NO_KEYS = re.compile(r"\x1b[]P_^][^\x07\x1b]*(\x07|\x1b\\)|\x1b\[[0-?]{29,}[ -/]*[@-~]")
# Ctrl-C and Ctrl-Q, on Latin and Cyrillic layouts, if kitty's codes come unasked.
QUIT_CODES = re.compile(r"\x1b\[(99|113|1089|1081);5u")

# Kitty's protocol names a key by its letter in the layout, so Ctrl-C is dead on a Cyrillic one.
# Smooth scrolling has the terminal report its size in pixels, which may be zero.
vars(constants).update(DISABLE_KITTY_KEY=True, SMOOTH_SCROLL=False)


def key_name(event: events.Key) -> str:
    """The key as bindings name it, whatever its letter case or width."""
    if len(event.key) == 1:
        return unicodedata.normalize("NFKC", event.key).lower()
    return SAME_KEY.get(event.key, event.key)


class _Parser(XTermParser):
    """Textual's reader of the keyboard, made to ignore what it does not understand."""

    _heard_at = math.inf

    def feed(self, data: str) -> Iterator[Message]:
        self._heard_at = time.monotonic()
        if data:
            kept = QUIT_CODES.sub("\x03", NO_KEYS.sub("", data))
            # A quit key must get through even a paste that never ends.
            data = re.sub("(?=[\x03\x11])", PASTE_END, kept) or PASTE_END
        for message in super().feed(data):
            self.mouse_pixels = False
            if not isinstance(message, events.Resize):  # the system tells us the true size
                yield message

    def tick(self) -> Iterator[Message]:
        yield from super().tick()
        if time.monotonic() > self._heard_at + LONGEST_PAUSE_IN_PASTE:
            self._heard_at = math.inf
            yield from super().feed(PASTE_END)

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        keys = list(super()._sequence_to_key_events(sequence, alt))
        if not keys and CONTROL_SEQUENCE.fullmatch(sequence):  # or its digits would be asks
            return [events.Key(Keys.Ignore, None)]
        return keys


class AsciiOnly(LineFilter):
    """The last step before the terminal, so no widget, name or dialog can slip past it."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_plain(text), style) for text, style, _ in segments]


def _plain(text: str) -> str:
    text = text.translate(IN_ASCII)
    if text.isascii():
        return text
    return "".join(
        to_ascii(letter).ljust(cell_len(letter), "?")[: cell_len(letter)]
        for letter in split_graphemes(text)
    )


def screen_strips(screen: Screen[Any]) -> list[Strip]:
    """All that a screen shows, as it would be sent to the terminal."""
    return screen._compositor.render_strips()


def ignore_size_variables() -> None:
    """COLUMNS and LINES, if a shell exports them, would override the window's real size."""
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)


def colour_count(app: App[Any]) -> int:
    # NO_COLOR counts only when it is not empty; Textual would take an empty one too.
    if os.environ.get("NO_COLOR") or (app.console.color_system is None and app.console.is_terminal):
        return 0
    return 16 if app.console.color_system in ("standard", "windows") else 256


def _exit_when_told_or_abandoned(app: App[Any]) -> None:
    """Leave in good order on a signal, and do not spin when the terminal goes without one."""
    if sys.platform == "win32" or app.is_headless:
        return
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, app.exit)
    app.set_interval(1, lambda: None if os.isatty(0) else app.exit())


def discard_output_if_terminal_closed() -> None:
    """Python flushes at exit, and would turn a dead terminal into a failure."""
    for descriptor in (1, 2):
        if not os.isatty(descriptor):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


class TerminalApp(App[str]):
    """It exits with a complaint for the command line to print, or with None."""

    ENABLE_COMMAND_PALETTE = False  # it would open over dialogs

    def __init__(self, ascii_only: bool) -> None:
        # ansi_color: our colours are sent as they are, and the 16 named ones stay named.
        super().__init__(driver_class=_sturdy_driver(), ansi_color=True)
        self._disable_tooltips = True  # there are none, and every screen would mount one
        self.crash: Exception | None = None
        self._ascii = [AsciiOnly()] if ascii_only else []

    def on_mount(self) -> None:
        _exit_when_told_or_abandoned(self)
        self.app_resume_signal.subscribe(self, lambda _: self.action_repaint())

    @property
    def is_exiting(self) -> bool:
        """Keys, answers and timers still arrive while Textual is taking the screens away."""
        return self.return_code is not None or not self.is_running

    def action_suspend_process(self) -> None:
        """Textual stops only this process, so a `make` above it would keep the shell waiting."""
        if sys.platform == "win32":
            raise InputError("Windows cannot suspend a program.")
        with suppress(SuspendNotSupported), self.suspend():
            os.killpg(0, signal.SIGSTOP)

    def action_repaint(self) -> None:
        self.screen.refresh(layout=True)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._ascii  # NO_COLOR needs no filter: the look has no colours to take out

    def _fatal_error(self) -> None:
        """Leave the fault for Python to report. Textual would print locals, hands among them."""
        self.crash = self._exception
        self.panic()


def _pinned(found: re.Match[str]) -> str:
    """Terminals disagree on how wide joined emoji and Indian scripts are.

    So each is drawn in the cells kept for it, and the cursor is then put after them.
    """

    def pin(text: str) -> str:
        width = cell_len(text)
        if len(text) == 1 or not width:
            return text
        return f"{' ' * width}\x1b[{width}D\x1b7{text.rstrip(FILLER)}\x1b8\x1b[{width}C"

    return pin(found[0]) if FILLER in found[0] else "".join(map(pin, split_graphemes(found[0])))


class _Unbreakable:
    """Output that ignores a dead terminal. Textual's writer would die, and then block the exit."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(UNCERTAIN_WIDTH_WORD.sub(_pinned, text))

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()


def _sturdy_driver() -> type[Driver] | None:
    """Textual's own driver, made to survive stray bytes and a terminal that vanishes."""
    if sys.platform == "win32":
        return None
    from textual.drivers import linux_driver

    # Its decoder is strict and is made inside a long method, so this is the only way in.
    lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: lenient
    vars(linux_driver)["XTermParser"] = _Parser

    class SturdyDriver(linux_driver.LinuxDriver):
        def start_application_mode(self) -> None:
            self._file: Any = _Unbreakable(sys.__stderr__ or sys.stderr)
            super().start_application_mode()  # type: ignore[no-untyped-call]

        def _sigcont_application(self, *given: object) -> None:
            """SIGCONT can come late, or with a hang-up, so the loop decides what it means."""
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._resume_if_suspended)

        def _resume_if_suspended(self) -> None:
            """Textual would start a second reader of keys, which can spin for ever after exit."""
            is_reading = self._key_thread is not None and self._key_thread.is_alive()
            if self._app.is_running and not is_reading:
                self._must_signal_resume = True  # so that the screen is painted again
                self.resume_application_mode()

        def run_input_thread(self) -> None:
            try:
                super().run_input_thread()
            except OSError:
                self._app.call_later(self._app.exit)
            except Exception as error:  # Textual would print it, and exit as if all were well
                self._app.call_later(self._app._handle_exception, error)

    return SturdyDriver
