"""Standard streams that may be closed, full, or no longer read."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from cardtui.core.errors import OutputLost

NAMES = ("stdin", "stdout", "stderr")


class _Guarded:
    def __init__(self, stream: TextIO, matters: bool) -> None:
        self._stream, self._matters = stream, matters

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, output: Callable[[], object]) -> None:
        try:
            output()
        except OSError as error:
            with suppress(OSError):  # or Python would fail again as it flushes at exit
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if self._matters:
                raise OutputLost(error) from None


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Trouble with stdout raises `OutputLost`. Trouble with stderr cannot be reported."""
    closed = [name for name in NAMES if getattr(sys, name) is None]
    for name in closed:  # in order, so that each gets its own descriptor back
        setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a stray byte or a rare name is no cause to stop
    if "stdout" in closed:
        raise OutputLost(OSError(errno.EBADF, "It is closed"))
    out, err = _Guarded(sys.stdout, matters=True), _Guarded(sys.stderr, matters=False)
    with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, err)):
        yield
        out.flush()


def print_error(line: str) -> None:
    print(line, file=cast(TextIO, _Guarded(sys.stderr, matters=False)), flush=True)
