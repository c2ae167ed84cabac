"""Handling standard streams that are closed, on a full disk, or no longer being read."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from cardtui.core.errors import OutputLost

STREAM_NAMES = ("stdin", "stdout", "stderr")


class _GuardedStream:
    """A wrapper for an output stream that catches errors in writing and flushing.

    After an error, further output is discarded. If `raises_on_error` is true, the error is raised
    as `OutputLost`. Otherwise the error is ignored.
    """

    def __init__(self, stream: TextIO, raises_on_error: bool) -> None:
        self._stream = stream
        self._raises_on_error = raises_on_error

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._guard(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._guard(self._stream.flush)

    def _guard(self, operation: Callable[[], object]) -> None:
        """Run a write or a flush on the wrapped stream, and handle any `OSError` from it."""
        try:
            operation()
        except OSError as error:
            # Point the stream at the null device, or Python would fail again when it flushes the
            # stream at exit.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if self._raises_on_error:
                raise OutputLost(error) from None


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Make a failure to write to stdout raise `OutputLost` during the block.

    A failure to write to stderr is ignored, because there is nowhere left to report it.
    """
    # Open the null device in place of each closed standard stream. Doing so in the order stdin,
    # stdout, stderr gives each stream its usual file descriptor.
    closed_names = [name for name in STREAM_NAMES if getattr(sys, name) is None]
    for name in closed_names:
        setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115

    # An undecodable byte of input, or a name that cannot be encoded, must not stop the program.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")

    if "stdout" in closed_names:
        raise OutputLost(OSError(errno.EBADF, "It is closed"))

    stdout = _GuardedStream(sys.stdout, raises_on_error=True)
    stderr = _GuardedStream(sys.stderr, raises_on_error=False)
    with redirect_stdout(cast(TextIO, stdout)), redirect_stderr(cast(TextIO, stderr)):
        yield
        stdout.flush()


def print_error(line: str) -> None:
    """Print a line on stderr, ignoring any failure to write it."""
    stderr = _GuardedStream(sys.stderr, raises_on_error=False)
    print(line, file=cast(TextIO, stderr), flush=True)
