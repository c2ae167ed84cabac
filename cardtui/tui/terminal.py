"""Workarounds for the ways in which a terminal can break a Textual app.

The workarounds cover unexpected input, signals, a terminal that closes, and terminals with only
ASCII or few colours. All of the program's uses of Textual's private names are in this file.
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

# Each ASCII character, with the drawing characters that it replaces in ASCII mode.
ASCII_SUBSTITUTES = {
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
}
# A table for `str.translate` that turns drawing characters into ASCII.
ASCII_TRANSLATION = {
    ord(character): substitute
    for substitute, characters in ASCII_SUBSTITUTES.items()
    for character in characters
}

# The control keys that some terminals send for Backspace and Enter.
KEY_ALIASES = {"ctrl+h": "backspace", "ctrl+j": "enter"}
# The escape code with which a terminal marks the end of pasted text.
PASTE_END = "\x1b[201~"
# Seconds without input after which an unfinished paste is taken to have ended.
MAX_PASTE_PAUSE_SECONDS = 1.0
CTRL_C = "\x03"
# Matches the position just before a Ctrl-C or a Ctrl-Q.
BEFORE_QUIT_KEY = re.compile("(?=[\x03\x11])")
# Matches a complete control sequence, other than a mouse report or a report of a terminal mode.
CONTROL_SEQUENCE = re.compile(r"\x1b\[(?!M|<.*[Mm]|.*\$y)[0-?]*[ -/]*[@-Z\\-~]")
# Matches a terminal's reply to a query, or an overlong control sequence. Textual would read each
# character of such a sequence as a key press.
NON_KEY_SEQUENCE = re.compile(r"\x1b[]P_^][^\x07\x1b]*(\x07|\x1b\\)|\x1b\[[0-?]{29,}[ -/]*[@-~]")
# Matches Ctrl-C and Ctrl-Q, on Latin and Cyrillic layouts, as the kitty keyboard protocol sends
# them. A terminal may use that protocol even though the app does not ask for it.
KITTY_QUIT_KEY = re.compile(r"\x1b\[(99|113|1089|1081);5u")

# Turn off two features of Textual. The kitty keyboard protocol names a key by its letter in the
# current layout, so Ctrl-C would not work on a Cyrillic layout. Smooth scrolling makes the
# terminal report its size in pixels, and that size may be zero.
vars(constants).update(DISABLE_KITTY_KEY=True, SMOOTH_SCROLL=False)


def key_name(event: events.Key) -> str:
    """Return the name that bindings use for a key. A capital or full-width "A" counts as "a"."""
    if len(event.key) == 1:
        return unicodedata.normalize("NFKC", event.key).lower()
    return KEY_ALIASES.get(event.key, event.key)


class _TolerantParser(XTermParser):
    """Textual's parser of terminal input, changed to ignore unknown codes and end stuck pastes."""

    # The `time.monotonic()` value of the latest input, used to time out a paste that never ends. It
    # is infinity before the first input, and from each time-out until the next input.
    _last_input_time = math.inf

    def feed(self, data: str) -> Iterator[Message]:
        """Parse input from the terminal, and yield the key, mouse and paste events in it."""
        self._last_input_time = time.monotonic()
        if data:
            data = _clean_input(data)

        for message in super().feed(data):
            # If the terminal reports its size, Textual assumes that mouse positions are in pixels.
            # They are still in character cells, so undo that assumption.
            self.mouse_pixels = False
            # Ignore the terminal's reports of its size. The operating system gives the true size.
            if not isinstance(message, events.Resize):
                yield message

    def tick(self) -> Iterator[Message]:
        """Yield any events from Textual's input time-outs, and end a paste that has stalled."""
        yield from super().tick()
        if time.monotonic() > self._last_input_time + MAX_PASTE_PAUSE_SECONDS:
            self._last_input_time = math.inf
            yield from super().feed(PASTE_END)

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        """Return the key events for an escape sequence, ignoring an unknown control sequence.

        Textual would treat each character of an unknown sequence as a key press, and in Go Fish a
        digit key asks for a card.
        """
        keys = list(super()._sequence_to_key_events(sequence, alt))
        if not keys and CONTROL_SEQUENCE.fullmatch(sequence):
            return [events.Key(Keys.Ignore, None)]
        return keys


def _clean_input(data: str) -> str:
    """Remove the terminal's replies to queries from its input, and make the quit keys reliable."""
    data = NON_KEY_SEQUENCE.sub("", data)
    data = KITTY_QUIT_KEY.sub(CTRL_C, data)

    # Insert an end-of-paste code before each Ctrl-C or Ctrl-Q. Otherwise, in a paste that never
    # ends, the key would be read as pasted text and could not quit.
    data = BEFORE_QUIT_KEY.sub(PASTE_END, data)

    # Never return an empty string, which Textual's parser would take as the end of the input.
    # Return a harmless end-of-paste code instead.
    return data or PASTE_END


class AsciiFilter(LineFilter):
    """A filter that turns all output into ASCII.

    The filter is the last step before the terminal, so no widget, name or dialog can bypass it.
    """

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_to_same_width_ascii(text), style) for text, style, _ in segments]


def _to_same_width_ascii(text: str) -> str:
    """Convert text to ASCII of the same width on screen, with "?" for what has no ASCII form."""
    text = text.translate(ASCII_TRANSLATION)
    if text.isascii():
        return text

    pieces = []
    for grapheme in split_graphemes(text):
        width = cell_len(grapheme)
        pieces.append(to_ascii(grapheme).ljust(width, "?")[:width])
    return "".join(pieces)


def screen_strips(screen: Screen[Any]) -> list[Strip]:
    """Return every row that a screen shows, as the row would be sent to the terminal."""
    return screen._compositor.render_strips()


def ignore_size_variables() -> None:
    """Remove COLUMNS and LINES from the environment, as they would override the window's size."""
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)


def colour_count(app: App[Any]) -> int:
    """Return the number of colours to draw with: 0, 16, or 256 for 256 and more."""
    # An empty NO_COLOR must not turn colour off, although Textual's own check would let it.
    if os.environ.get("NO_COLOR"):
        return 0
    if app.console.color_system is None and app.console.is_terminal:
        return 0
    if app.console.color_system in ("standard", "windows"):
        return 16
    return 256


def _exit_on_signal_or_closed_terminal(app: App[Any]) -> None:
    """Make the app exit cleanly on SIGTERM, SIGHUP or SIGINT, or when its terminal closes.

    By default, a signal would leave the terminal in raw mode, and a terminal that closed without a
    signal would leave the app running at 100% CPU.
    """
    if sys.platform == "win32" or app.is_headless:
        return

    def exit_if_terminal_closed() -> None:
        if not os.isatty(0):
            app.exit()

    for signal_number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(signal_number, app.exit)
    app.set_interval(1, exit_if_terminal_closed)


def discard_output_if_terminal_closed() -> None:
    """Redirect stdout and stderr to the null device if they are no longer a terminal.

    Python flushes both streams at exit, and would report a failure if the terminal had closed.
    """
    for descriptor in (1, 2):
        if not os.isatty(descriptor):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


class TerminalApp(App[str]):
    """A Textual app with this module's terminal workarounds applied.

    `run` returns an error message for the command line to print, or None.
    """

    # Textual's command palette (Ctrl-P) is turned off because it would open over dialogs.
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, ascii_only: bool) -> None:
        # `ansi_color=True` stops Textual from converting the terminal's 16 named colours to RGB.
        super().__init__(driver_class=_tolerant_driver_class(), ansi_color=True)
        # The app shows no pop-up tooltips, but Textual would mount a tooltip widget on each screen.
        self._disable_tooltips = True
        # The unhandled exception that ended the app, for the caller of `run` to raise again.
        self.crash: Exception | None = None
        self._ascii_filters = [AsciiFilter()] if ascii_only else []

    def on_mount(self) -> None:
        """Arrange to exit cleanly on a signal, and to repaint on returning from Ctrl-Z."""
        _exit_on_signal_or_closed_terminal(self)
        self.app_resume_signal.subscribe(self, lambda _: self.action_repaint())

    @property
    def is_exiting(self) -> bool:
        """Whether the app has been told to exit, or is no longer running.

        Keys, dialog results and timers still arrive while Textual is removing the screens.
        """
        return self.return_code is not None or not self.is_running

    def action_suspend_process(self) -> None:
        """Suspend the whole process group and return to the shell, for Ctrl-Z.

        Textual would stop only this process, and a parent such as `make` would block the shell.
        """
        if sys.platform == "win32":
            raise InputError("Windows cannot suspend a program.")
        with suppress(SuspendNotSupported), self.suspend():
            os.killpg(0, signal.SIGSTOP)

    def action_repaint(self) -> None:
        """Send the whole screen to the terminal again, in case something has written over it."""
        self.screen.refresh(layout=True)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Return the ASCII filter in ASCII mode, and none of Textual's own output filters.

        NO_COLOR needs no filter, because the palette then has no colours to remove.
        """
        return self._ascii_filters

    def _fatal_error(self) -> None:
        """Store an unhandled exception in `crash`, and exit without printing a traceback.

        Textual's own traceback would print local variables, which include the players' hands.
        """
        self.crash = self._exception
        self.panic()


def _pin_word_width(match: re.Match[str]) -> str:
    """Return a matched word, with escape codes that force it to the width that the app expects.

    Terminals disagree about the width of joined emoji and Indian writing systems, so such a word
    could push the rest of its row out of line. Normally each grapheme's width is forced separately.
    A word that has been padded with FILLER characters is treated as one unit.
    """
    word = match[0]
    if FILLER in word:
        return _pin_width(word)
    return "".join(_pin_width(grapheme) for grapheme in split_graphemes(word))


def _pin_width(text: str) -> str:
    """Wrap text in escape codes that advance the cursor by exactly the text's expected width.

    A single code point, or text of no width, is returned unchanged.
    """
    width = cell_len(text)
    if len(text) == 1 or not width:
        return text

    blanks = " " * width
    move_left = f"\x1b[{width}D"
    save_cursor = "\x1b7"
    restore_cursor = "\x1b8"
    move_right = f"\x1b[{width}C"
    return blanks + move_left + save_cursor + text.rstrip(FILLER) + restore_cursor + move_right


class _TolerantOutput:
    """An output stream that survives a closed terminal, and stops emoji from misaligning rows.

    An error from a closed terminal would kill Textual's writer thread, and the app would then be
    unable to exit.
    """

    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(UNCERTAIN_WIDTH_WORD.sub(_pin_word_width, text))

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()


def _tolerant_driver_class() -> type[Driver] | None:
    """Return a Textual driver class that survives stray bytes and a terminal that closes.

    On Windows, return None, which makes Textual use its default driver.
    """
    if sys.platform == "win32":
        return None
    from textual.drivers import linux_driver

    # Textual's input decoder fails on bytes that are not UTF-8. The decoder and the parser are
    # created inside one long method, so the only way to replace them is to patch their module.
    lenient_decoder = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: lenient_decoder
    vars(linux_driver)["XTermParser"] = _TolerantParser

    class TolerantDriver(linux_driver.LinuxDriver):
        """Textual's Unix driver, changed to cope with a closed terminal and unexpected SIGCONTs."""

        def start_application_mode(self) -> None:
            """Take over the terminal, writing through a stream that ignores a closed terminal."""
            self._file: Any = _TolerantOutput(sys.__stderr__ or sys.stderr)
            super().start_application_mode()  # type: ignore[no-untyped-call]

        def _sigcont_application(self, *signal_args: object) -> None:
            """On SIGCONT, have the event loop resume the app if it is suspended, as after Ctrl-Z.

            The app may not be suspended, because SIGCONT can also arrive late or with SIGHUP.
            """
            # The event loop raises RuntimeError if it has already closed.
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._resume_if_suspended)

        def _resume_if_suspended(self) -> None:
            """Take over the terminal again, but only if the app is running and was suspended.

            Resuming needlessly would start a second input thread, which might never stop at exit.
            """
            is_reading_keys = self._key_thread is not None and self._key_thread.is_alive()
            if self._app.is_running and not is_reading_keys:
                # This flag makes Textual publish `app_resume_signal`, which triggers a repaint.
                self._must_signal_resume = True
                self.resume_application_mode()

        def run_input_thread(self) -> None:
            """Read the terminal's input, and make the app exit if the terminal has closed."""
            try:
                super().run_input_thread()
            except OSError:
                self._app.call_later(self._app.exit)
            except Exception as error:
                # Report the error as a crash. Textual would only print it and exit with status 0.
                self._app.call_later(self._app._handle_exception, error)

    return TolerantDriver
