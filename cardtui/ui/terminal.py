"""The ways in which a terminal can break a Textual app, and what is done about each.

Every private name of Textual's that the program uses is in this file.
"""

import asyncio
import codecs
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import IO, Any

from rich.cells import get_character_cell_size
from rich.segment import Segment
from textual import events
from textual.app import App
from textual.color import Color
from textual.driver import Driver
from textual.filter import LineFilter

from cardtui.core.words import in_ascii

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
        " ": "▁▂▃▄▅▆▇",  # the ends of a scrollbar
    }.items()
    for fancy in alike
}
SAME_KEY = {"ctrl+h": "backspace", "ctrl+j": "enter"}
# Some terminals report a modifier as a key of its own, on the way to "?" or Ctrl-C.
MODIFIERS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")


def key_name(event: events.Key) -> str:
    """The key as bindings name it, whatever its letter case; empty for a key that is no key."""
    name = event.key.lower() if len(event.key) == 1 else event.key
    return "" if name.endswith(MODIFIERS) else SAME_KEY.get(name, name)


class AsciiOnly(LineFilter):
    """The last step before the terminal, so no widget, name or dialog can slip past it."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_plain(text), style) for text, style, _ in segments]


def _plain(text: str) -> str:
    text = text.translate(IN_ASCII)
    if text.isascii():
        return text
    widths = map(get_character_cell_size, text)
    return "".join(
        in_ascii(c).ljust(width, "?")[:width] for c, width in zip(text, widths, strict=True)
    )


def forget_exported_size() -> None:
    """COLUMNS and LINES, if a shell exports them, would override the window's real size."""
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)


def colours_of(app: App[Any]) -> int:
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


def discard_output_if_abandoned() -> None:
    """Python flushes at exit, and would turn a dead terminal into a failure."""
    for descriptor in (1, 2):
        if not os.isatty(descriptor):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


class SturdyApp(App[str]):
    """It exits with a complaint for the command line to print, or with None."""

    ENABLE_COMMAND_PALETTE = False  # it would open over dialogs

    def __init__(self, ascii_only: bool) -> None:
        # ansi_color: our colours are sent as they are, and the 16 named ones stay named.
        super().__init__(driver_class=_sturdy_driver(), ansi_color=True)
        self.fault: Exception | None = None
        self._ascii = [AsciiOnly()] if ascii_only else []

    def on_mount(self) -> None:
        _exit_when_told_or_abandoned(self)
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._ascii  # NO_COLOR needs no filter: the look has no colours to take out

    def _fatal_error(self) -> None:
        """Leave the fault for Python to report. Textual would print locals, hands among them."""
        self.fault = self._exception
        self.panic()


class _Unbreakable:
    """Output that ignores a dead terminal. Textual's writer would die, and then block the exit."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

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

    class SturdyDriver(linux_driver.LinuxDriver):
        def start_application_mode(self) -> None:
            self._file: Any = _Unbreakable(sys.__stderr__ or sys.stderr)
            super().start_application_mode()  # type: ignore[no-untyped-call]

        def run_input_thread(self) -> None:
            try:
                super().run_input_thread()
            except OSError:
                self._app.call_later(self._app.exit)

    return SturdyDriver
