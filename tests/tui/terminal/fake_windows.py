"""Runs cardtui on Unix with Textual's Windows driver, by imitating the Windows console's calls.

Run it as `python -m tests.tui.terminal.fake_windows ARGUMENTS` in a pseudo-terminal. Each
character that is read becomes one key record, as in a console that passes on escape sequences.
"""

import codecs
import ctypes
import os
import select
import sys
import termios
import tty
from types import SimpleNamespace
from unittest.mock import Mock, patch

import textual.app

from cardtui.cli import main
from cardtui.tui import terminal

KEY_EVENT = 0x0001
WINDOW_SIZE_EVENT = 0x0004
WAIT_TIMEOUT = 0x0102
ENABLE_VIRTUAL_TERMINAL_INPUT = 0x0200


class FakeConsole:
    """The functions of kernel32.dll that Textual calls, working on standard input."""

    def __init__(self):
        self._normal_mode = termios.tcgetattr(0)
        # A test can send half of a UTF-16 surrogate pair, which a real console can deliver too.
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogatepass")
        self._has_reported_size = False

    def set_mode(self, descriptor, mode):
        if descriptor != 0:
            return
        if mode == ENABLE_VIRTUAL_TERMINAL_INPUT:
            tty.setraw(0)
        else:
            termios.tcsetattr(0, termios.TCSANOW, self._normal_mode)

    def wait(self, count, handles, wait_for_all, milliseconds):
        if not self._has_reported_size:
            return 0
        readable, _, _ = select.select([0], [], [], milliseconds.value / 1000)
        return 0 if readable else WAIT_TIMEOUT

    def read(self, handle, records_pointer, max_count, count_pointer):
        records = records_pointer._obj
        if not self._has_reported_size:
            self._has_reported_size = True
            records[0].EventType = WINDOW_SIZE_EVENT
            size = records[0].Event.WindowBufferSizeEvent.dwSize
            size.X, size.Y = os.get_terminal_size(0)
            count_pointer._obj.value = 1
            return

        text = self._decoder.decode(os.read(0, max_count))
        for record, character in zip(records, text, strict=False):
            record.EventType = KEY_EVENT
            record.Event.KeyEvent.bKeyDown = True
            record.Event.KeyEvent.uChar.UnicodeChar = character
        count_pointer._obj.value = len(text)


class WindowsSys:
    """The `sys` module, except that it gives the platform as Windows."""

    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


def imitate_windows():
    """Make Textual and `cardtui.tui.terminal`, but no other module, act as they do on Windows."""
    console = FakeConsole()
    kernel32 = Mock(
        GetStdHandle=Mock(return_value=1),
        SetConsoleMode=console.set_mode,
        WaitForMultipleObjects=console.wait,
        ReadConsoleInputW=console.read,
    )
    sys.modules["msvcrt"] = SimpleNamespace(get_osfhandle=lambda descriptor: descriptor)
    with patch.object(ctypes, "WinDLL", Mock(return_value=kernel32), create=True):
        __import__("textual.drivers.win32")
    # Some libraries take the presence of this module to mean that they are on Windows.
    del sys.modules["msvcrt"]

    textual.app.WINDOWS = True
    terminal.sys = WindowsSys()


if __name__ == "__main__":
    imitate_windows()
    main()
