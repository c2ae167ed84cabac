"""Workarounds for the ways in which a terminal can break a Textual app.

The workarounds cover unexpected input, signals, a terminal that closes, and terminals with only
ASCII or few colours. All of the program's uses of Textual's private names are in this file.
"""

import asyncio
import codecs
import os
import re
import signal
import sys
import time
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import IO, Any

from rich.cells import cell_len
from rich.segment import Segment
from textual import constants, events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import SPECIAL_SEQUENCES, XTermParser
from textual.app import App, SuspendNotSupported
from textual.color import Color
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message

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
ESCAPE = "\x1b"
# The characters that Ctrl-C and Ctrl-Q send.
QUIT_KEYS = ("\x03", "\x11")
# The escape codes with which a terminal marks the start and the end of pasted text.
PASTE_START = "\x1b[200~"
PASTE_END = "\x1b[201~"
# Seconds without input after which an unfinished paste or escape sequence is taken to have ended.
MAX_PAUSE_SECONDS = 1.0

# Matches a control string, such as a terminal's reply to a query about its colours.
NON_KEY_SEQUENCE = re.compile(
    r"""
    \x1b[]PX^_] [^\x00-\x1f]*
    (?: \x07 | \x1b\\ | (?=[\x00-\x1f]) (?!\x1b\Z) )  # its terminator, or a key that cuts it short
    """,
    re.VERBOSE,
)
# Matches an escape sequence at the end of the input, if the rest of the sequence is yet to arrive.
UNFINISHED_SEQUENCE = re.compile(
    r"""
    \x1b (?!\[\d+\$\Z)  # a key in rxvt, which is complete although it ends with "$"
    (?: \[\[ | \[M[^\x00-\x1f]{0,2} | \[[0-?]*[ -/]* | O[\d;]* | []PX^_][^\x00-\x1f]*\x1b? )? \Z
    """,
    re.VERBOSE,
)
# Matches one unit of input: an escape sequence, even if it is cut short, or else one character.
INPUT_UNIT = re.compile(
    r"""
      \x1b\[\[[@-~]?               # a function key in the Linux console
    | \x1b\[\d+\$                  # a key with Shift in rxvt
    | \x1b\[M[^\x00-\x1f]{0,3}     # an old-style mouse report
    | \x1b\[[0-?]*[ -/]*[@-~]?     # any other control sequence
    | \x1bO[\d;]*[ -~]?            # a function key or a keypad key
    | \x1b[^\x00-\x08\x0a-\x1f]    # a key with Alt
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
# Matches the reports that the app needs: of the mouse, and of whether the terminal has a mode.
WANTED_REPORT = re.compile(r"\x1b\[(<\d{1,5};\d{1,5};\d{1,5}[Mm]|\?\d{1,5};\d\$y)")

# The escape code with which Textual's Windows driver turns on the kitty keyboard protocol.
KITTY_PROTOCOL_ON = "\x1b[>1u"
# Matches a key as the kitty keyboard protocol sends it. A terminal may use that protocol even
# though the app does not ask for it.
KITTY_KEY = re.compile(r"\x1b\[(?P<number>\d{1,6})(;(?P<modifiers>\d{1,3}))?(?P<end>[u~A-DFH])")
# The bits of the protocol's modifiers.
KITTY_SHIFT = 1
KITTY_CTRL = 4
KITTY_CAPS_LOCK_AND_NUM_LOCK = 64 | 128
# What a terminal ordinarily sends for a key, by the key's number in the protocol.
KITTY_PLAIN_KEYS = {
    9: "\t",
    13: "\r",
    27: ESCAPE,
    127: "\x7f",
    # The keypad's characters.
    **dict(enumerate("0123456789./*-+\r=,", start=57399)),
    # The keypad's left, right, up, down, Page Up, Page Down, Home, End, Insert and Delete.
    **{
        number: f"\x1b[{code}"
        for number, code in enumerate(
            ["D", "C", "A", "B", "5~", "6~", "H", "F", "2~", "3~"], start=57417
        )
    },
}
# What a terminal ordinarily sends for Ctrl with a letter, by the letter's number in the protocol.
# Each key that the app uses is listed under its Latin letter and its Cyrillic letter.
KITTY_CTRL_KEYS = {
    ord(letter): control_character
    for letters, control_character in {
        "c\N{CYRILLIC SMALL LETTER ES}": "\x03",
        "h\N{CYRILLIC SMALL LETTER ER}": "\x08",
        "j\N{CYRILLIC SMALL LETTER O}": "\n",
        "l\N{CYRILLIC SMALL LETTER DE}": "\x0c",
        "q\N{CYRILLIC SMALL LETTER SHORT I}": "\x11",
        "z\N{CYRILLIC SMALL LETTER YA}": "\x1a",
    }.items()
    for letter in letters
}
SHIFT_TAB = "\x1b[Z"

# Turn off two features of Textual. The kitty keyboard protocol names a key by its letter in the
# current layout, so Ctrl-C would not work on a Cyrillic layout. Smooth scrolling makes the
# terminal report its size in pixels, and that size may be zero.
vars(constants).update(DISABLE_KITTY_KEY=True, SMOOTH_SCROLL=False)


def key_name(event: events.Key) -> str:
    """Return the name that bindings use for a key. A capital or full-width "A" counts as "a"."""
    if len(event.key) == 1:
        return unicodedata.normalize("NFKC", event.key).lower()
    return KEY_ALIASES.get(event.key, event.key)


def event_clock() -> float:
    """Return the current time in seconds, on the clock that gives a key event its `time`.

    On Windows that clock is not `time.monotonic()`, so the two cannot be compared.
    """
    return Message().time


class _TolerantParser(XTermParser):
    """Textual's parser of terminal input, changed to ignore unknown codes and end stuck pastes.

    Textual would treat each character of an unknown escape sequence as a key press, and in Go Fish
    a digit key asks for a card. So Textual is given only whole sequences that it knows.
    """

    # The start of an escape sequence, kept until the rest of the sequence arrives.
    _unfinished_sequence = ""
    _is_pasting = False
    # The `time.monotonic()` value of the latest input.
    _last_input_time = 0.0

    def feed(self, data: str) -> Iterator[Message]:
        """Parse input from the terminal, and yield the key, mouse and paste events in it.

        An empty string means that the input has ended.
        """
        if not data:
            yield from super().feed(data)
            return
        self._last_input_time = time.monotonic()

        # A Windows console may send a null character for a key that types nothing, such as Shift.
        data = self._unfinished_sequence + data.replace("\x00", "")
        data = NON_KEY_SEQUENCE.sub("", data)

        self._unfinished_sequence = ""
        if unfinished := UNFINISHED_SEQUENCE.search(data):
            self._unfinished_sequence = unfinished[0]
            data = data[: unfinished.start()]

        for unit in INPUT_UNIT.findall(data):
            yield from self._parse_unit(_from_kitty_protocol(unit))

    def tick(self) -> Iterator[Message]:
        """Act on a pause in the input: yield a lone Esc, or give up on a sequence or a paste."""
        pause_seconds = time.monotonic() - self._last_input_time
        if self._unfinished_sequence == ESCAPE and pause_seconds >= constants.ESCAPE_DELAY:
            self._unfinished_sequence = ""
            yield from self._parse_unit(ESCAPE)

        if pause_seconds >= MAX_PAUSE_SECONDS:
            self._unfinished_sequence = ""
            if self._is_pasting:
                yield from self._parse_unit(PASTE_END)

    def _parse_unit(self, unit: str) -> Iterator[Message]:
        """Yield the events for one character or escape sequence, or none if it is unknown."""
        if self._is_pasting and unit in QUIT_KEYS:
            # End the paste, or the key would be read as pasted text and could not quit.
            yield from self._parse_unit(PASTE_END)

        is_code_in_paste = self._is_pasting and unit.startswith(ESCAPE) and unit != PASTE_END
        if is_code_in_paste or not _is_known_input(unit):
            return
        if unit in (PASTE_START, PASTE_END):
            self._is_pasting = unit == PASTE_START

        yield from super().feed(unit)
        # After Esc, or a key with Alt, Textual waits for more characters. The unit is complete, so
        # end the wait now.
        if self._timeout_time is not None:
            self._timeout_time = 0.0
            yield from super().tick()


def _is_known_input(unit: str) -> bool:
    """Return whether a character or an escape sequence is one that Textual should be given."""
    if unit in ANSI_SEQUENCES_KEYS or unit in SPECIAL_SEQUENCES or WANTED_REPORT.fullmatch(unit):
        return True
    # Of the rest, keep characters and keys with Alt. Drop sequences and stray string terminators.
    return not unit.startswith(("\x1b[", "\x1bO", "\x1b\\"))


def _from_kitty_protocol(unit: str) -> str:
    """Convert a key from the kitty keyboard protocol to what a terminal ordinarily sends for it.

    Any other input, and any key that the app has no use for, is returned unchanged.
    """
    match = KITTY_KEY.fullmatch(unit)
    if match is None or unit in ANSI_SEQUENCES_KEYS:
        return unit
    number = int(match["number"])
    end = match["end"]
    # The protocol sends the modifier bits plus one.
    modifiers = (int(match["modifiers"] or 1) - 1) & ~KITTY_CAPS_LOCK_AND_NUM_LOCK

    if end != "u":
        # A key such as an arrow or Delete has its ordinary code, apart from the two lock bits.
        if modifiers:
            return f"\x1b[{number};{modifiers + 1}{end}"
        return f"\x1b[{end}" if number == 1 and end != "~" else f"\x1b[{number}{end}"

    if modifiers == KITTY_SHIFT and number == ord("\t"):
        return SHIFT_TAB
    if modifiers in (0, KITTY_SHIFT):
        return KITTY_PLAIN_KEYS.get(number, unit)
    if modifiers == KITTY_CTRL:
        return KITTY_CTRL_KEYS.get(number, unit)
    return unit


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


def _tolerant_driver_class() -> type[Driver]:
    """Return Textual's driver class for this operating system, with the workarounds applied."""
    if sys.platform == "win32":
        return _tolerant_windows_driver_class()
    return _tolerant_unix_driver_class()


def _tolerant_windows_driver_class() -> type[Driver]:
    """Return a Textual driver class for Windows that ignores unknown codes in the input."""
    from textual.drivers import win32, windows_driver

    class TolerantInputThread(win32.EventMonitor):
        """Textual's thread that reads a Windows console, changed to end the app if it fails."""

        def run(self) -> None:
            """Read the console's input until told to stop. If reading fails, make the app exit.

            Textual would only log the failure, and then no key would work, not even Ctrl-C.
            """
            super().run()
            if not self.exit_event.is_set():
                message = "cannot read the keyboard: run cardtui resume to carry on"
                self.app.call_later(self.app.exit, message)

    # The thread and the parser are created inside long methods, so the only way to replace them is
    # to patch their module.
    vars(win32).update(EventMonitor=TolerantInputThread, XTermParser=_TolerantParser)

    class TolerantDriver(windows_driver.WindowsDriver):
        """Textual's Windows driver, changed to leave the kitty keyboard protocol off."""

        def start_application_mode(self) -> None:
            """Take over the console, writing through a stream that ignores a closed console."""
            self._file: Any = _TolerantOutput(sys.__stdout__ or sys.stdout)
            super().start_application_mode()

        def write(self, data: str) -> None:
            """Send output to the console, except for the request to use the kitty protocol.

            Textual's Windows driver makes that request even if `DISABLE_KITTY_KEY` is set.
            """
            if data != KITTY_PROTOCOL_ON:
                super().write(data)

    return TolerantDriver


def _tolerant_unix_driver_class() -> type[Driver]:
    """Return a Textual driver class that survives stray bytes and a terminal that closes."""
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
