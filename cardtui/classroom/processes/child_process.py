"""A process of its own for someone's code, which may hang, die, or print without end.

This is the parent's end. `child_side.py` is the other.
"""

import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from cardtui.core.errors import InputError
from cardtui.session import encoding
from cardtui.session.bot_loading.module_folder import is_user_code
from cardtui.session.bot_loading.user_code import display_path

LONGEST_REPLY = 4 * 1024 * 1024
GLANCE = 0.02  # seconds between looks at the clock
START = "import sys, cardtui.classroom.processes.child_startup as it; it.start(*sys.argv[1:])"
TRACE_LINE = re.compile(r'File "(.+)", line (\d+)')
ESCAPE = re.compile(r"\\x[0-9a-f]{2}|\\u[0-9a-f]{4}")

_running: set["ChildProcess"] = set()


class ChildLost(Exception):
    """It was late, or it died. `where` is the line of its own code that it was on, if known."""

    def __init__(self, words: str, is_late: bool, where: str) -> None:
        super().__init__(words)
        self.is_late, self.where = is_late, where


@dataclass
class _Allowance:
    seconds: float
    since: float = field(default_factory=monotonic)


def stop_all() -> None:
    for child in list(_running):
        child.kill()


class ChildProcess:
    """Runs `main(parent, *arguments)`, which sends messages of the type `replies`.

    What it prints goes to stderr if it `is_heard`, and is otherwise dropped.
    """

    def __init__(
        self, main: Callable[..., None], arguments: Sequence[str], replies: Any, is_heard: bool
    ) -> None:
        # It finds the modules that we do, and orders its sets alike in every run.
        settings = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"}
        lifeline, self._lifeline = os.pipe()  # It is cut even if we are killed outright.
        target = f"{main.__module__}:{main.__name__}"
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", START, str(lifeline), target, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if is_heard else subprocess.DEVNULL,
            env=os.environ | settings,
            pass_fds=() if sys.platform == "win32" else (lifeline,),
            start_new_session=True,  # so that whatever it starts can be stopped with it
        )
        os.close(lifeline)
        _running.add(self)
        self._read = encoding.make_decoder(replies)
        self._allowance, self._is_stopped = _Allowance(inf), False
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def ask(self, message: object, seconds: float) -> Any:
        """Send a message, unless it is None, and give the next reply; or raise `ChildLost`."""
        assert self._popen.stdin
        assert self._popen.stdout
        self._allowance = _Allowance(seconds)
        if message is not None:
            with suppress(OSError):  # It has died, as the reply will show.
                self._popen.stdin.write(encoding.encode(message) + b"\n")
                self._popen.stdin.flush()
        line = self._popen.stdout.readline(LONGEST_REPLY)
        self._allowance = _Allowance(inf)
        if not (is_late := self._is_stopped):
            with suppress(InputError):
                return self._read(line)
        self._allowance = _Allowance(0)
        where = _last_own_line(line + self._popen.stdout.read(LONGEST_REPLY))
        words = f"it took over {seconds:g} s" if is_late else "its process died"
        raise ChildLost(words, is_late, where)

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._popen.kill()
            else:
                os.killpg(self._popen.pid, signal.SIGKILL)

    def close(self) -> None:
        if self._closed.is_set():
            return
        self._closed.set()
        self._watcher.join()
        self.kill()
        _running.discard(self)
        with suppress(OSError), self._popen:  # which closes the pipes, and waits for its end
            os.close(self._lifeline)

    def _watch(self) -> None:
        """Stop it when late: first in the way that makes it say where it is, then for certain.

        It is not charged for waiting for a core, nor for a gap in which we were suspended.
        """
        queued = 0.0
        while not self._closed.wait(GLANCE):
            allowance, before, queued = self._allowance, queued, _time_queued(self._popen.pid)
            now = monotonic()
            allowance.seconds -= min(now - allowance.since, 2 * GLANCE) - max(queued - before, 0)
            allowance.since = now
            if allowance.seconds < 0 and allowance is self._allowance:
                self._is_stopped = True
                self._popen.terminate()
                self._closed.wait(25 * GLANCE)
                self.kill()
                return


def _time_queued(pid: int) -> float:
    """Seconds for which a process has been ready to run, but had no core. Only Linux tells."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/schedstat").read_bytes().split()[1]) / 1e9
    return 0.0


def _last_own_line(last_words: bytes) -> str:
    """From what `faulthandler` wrote, which has the innermost call first, and is all ASCII."""
    for escaped, number in TRACE_LINE.findall(last_words.decode("ascii", "replace")):
        file = ESCAPE.sub(lambda it: it[0].encode().decode("unicode_escape"), escaped)
        if is_user_code(file):
            return f"{display_path(file)}, line {number}"
    return ""
