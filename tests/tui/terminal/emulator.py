"""A test helper that runs the program in a pseudo-terminal and reads its screen by emulation."""

import os
import re
import sys
import termios
import time

import pexpect
import pyte

TIMEOUT_SECONDS = 30
COMMAND = [sys.executable, "-m", "cardtui"]
# Matches the escape codes that are kept from the emulator, pyte: colours, which pyte is slow to
# process, and the code that ends the kitty keyboard protocol, which pyte would print as text.
IGNORED_CODES = re.compile(rb"\x1b\[([\d;]*m|<u)")

# The terminal modes that the program turns on: the alternate screen, three kinds of mouse report,
# and bracketed paste.
APP_MODES = (1049, 1000, 1003, 1006, 2004)
CURSOR_VISIBLE_MODE = 25
# The position of the local mode flags in the list that `termios.tcgetattr` returns.
LOCAL_FLAGS_INDEX = 3


class Terminal:
    """A program running in a pseudo-terminal, with an emulated screen that shows its output.

    Keyword arguments other than `command` and `size` are set as environment variables.
    """

    def __init__(self, *arguments, command=COMMAND, size=(80, 24), **environment):
        env = {**os.environ, "LANG": "C.UTF-8", "LC_ALL": "", "LC_CTYPE": "", **environment}
        width, height = size
        self.screen = pyte.Screen(width, height)
        self._stream = pyte.ByteStream(self.screen)
        # Every byte that has been read from the program, including escape codes.
        self.output = b""
        self.child = pexpect.spawn(
            command[0], [*command[1:], *arguments], env=env, dimensions=(height, width)
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        """The text on the emulated screen, with one line for each row."""
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._text = "\n".join(self.screen.display)
        return self._text

    def send(self, keys):
        """Send characters or bytes to the program, as if they were typed."""
        self.child.send(keys)

    def read(self):
        """Put new output on the screen. Return False once the program has closed the terminal."""
        try:
            data = self.child.read_nonblocking(65536, timeout=0.02)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False

        self.output += data
        self._stream.feed(IGNORED_CODES.sub(b"", data))
        return True

    def wait_until(self, condition):
        """Read output until `condition()` is true. Fail on a timeout or if the program ends."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"still waiting, at:\n{self.text}"
            assert self.read() or condition(), f"the program ended, at:\n{self.text}"

    def wait_for_text(self, text):
        """Wait until the given text is on the screen."""
        self.wait_until(lambda: text in self.text)

    def resize(self, width, height):
        """Resize both the emulated screen and the program's pseudo-terminal."""
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)

    def wait_for_exit(self):
        """Wait for the program to end, and return its exit status."""
        self.wait_until(lambda: not self.read())
        return self.child.wait()

    @property
    def is_restored(self):
        """Whether echo, line editing and the cursor are back on, and the app's modes are off."""
        normal_flags = termios.ECHO | termios.ICANON | termios.ISIG
        local_flags = termios.tcgetattr(self.child.child_fd)[LOCAL_FLAGS_INDEX]
        if local_flags & normal_flags != normal_flags:
            return False

        def last_turned_on(mode):
            return self.output.rfind(b"\x1b[?%dh" % mode)

        def last_turned_off(mode):
            return self.output.rfind(b"\x1b[?%dl" % mode)

        are_modes_off = all(last_turned_off(mode) > last_turned_on(mode) for mode in APP_MODES)
        is_cursor_visible = last_turned_on(CURSOR_VISIBLE_MODE) > last_turned_off(
            CURSOR_VISIBLE_MODE
        )
        return are_modes_off and is_cursor_visible
