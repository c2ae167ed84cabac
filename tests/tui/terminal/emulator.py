"""The real program in a real pseudo-terminal, read through a terminal emulator."""

import os
import re
import sys
import termios
import time

import pexpect
import pyte

PATIENCE = 30
COMMAND = [sys.executable, "-m", "cardtui"]
# Colours, which pyte is slow to follow, and a code that it would print.
NOT_TEXT = re.compile(rb"\x1b\[([\d;]*m|<u)")


class Terminal:
    def __init__(self, *arguments, command=COMMAND, size=(80, 24), **environment):
        env = {**os.environ, "LANG": "C.UTF-8", "LC_ALL": "", "LC_CTYPE": "", **environment}
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.child = pexpect.spawn(
            command[0], [*command[1:], *arguments], env=env, dimensions=size[::-1]
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._text = "\n".join(self.screen.display)
        return self._text

    def send(self, keys):
        self.child.send(keys)

    def read(self):
        """Take in what has been written. False once the program has let go of the terminal."""
        try:
            data = self.child.read_nonblocking(65536, timeout=0.02)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += data
        self._stream.feed(NOT_TEXT.sub(b"", data))
        return True

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"still waiting, at:\n{self.text}"
            assert self.read() or condition(), f"the program ended, at:\n{self.text}"

    def sees(self, words):
        self.until(lambda: words in self.text)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)

    def finish(self):
        """Wait for the program to end, and return its exit status."""
        self.until(lambda: not self.read())
        return self.child.wait()

    @property
    def is_as_it_was(self):
        """Whether echo and line editing are back, and every mode that was set is off again."""
        wanted = termios.ECHO | termios.ICANON | termios.ISIG
        if termios.tcgetattr(self.child.child_fd)[3] & wanted != wanted:
            return False

        def last(mode, ending):
            return self.output.rfind(b"\x1b[?%d%s" % (mode, ending))

        off = all(last(mode, b"l") > last(mode, b"h") for mode in (1049, 1000, 1003, 1006, 2004))
        return off and last(25, b"h") > last(25, b"l")
