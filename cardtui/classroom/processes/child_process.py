"""Running user code in a child process, because that code may hang, crash or print without end.

This module is the parent's side of the connection. `child_startup.py` is the child's side.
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

MAX_REPLY_BYTES = 4 * 1024 * 1024
POLL_SECONDS = 0.02  # Seconds between checks of whether a child process has run out of time.
# Seconds that a late child process is given to write its traceback before it is killed.
KILL_DELAY_SECONDS = 0.5
NANOSECONDS_PER_SECOND = 1e9
# The Python source that a child process runs first. It calls `start` in `child_startup.py`.
STARTUP_CODE = (
    "import sys, cardtui.classroom.processes.child_startup as startup; startup.start(*sys.argv[1:])"
)
TRACEBACK_LINE = re.compile(r'File "(.+)", line (\d+)')
ESCAPED_CHARACTER = re.compile(r"\\x[0-9a-f]{2}|\\u[0-9a-f]{4}")

_running_children: set["ChildProcess"] = set()


class ChildLost(Exception):
    """A child process ran out of time or died before it replied.

    `location` is the file and line of user code that the child was running, or "" if unknown.
    """

    def __init__(self, message: str, is_late: bool, location: str) -> None:
        super().__init__(message)
        self.is_late = is_late
        self.location = location


@dataclass
class _TimeLimit:
    """The time that a child process has left for its current reply."""

    seconds_left: float
    updated_at: float = field(default_factory=monotonic)


def kill_all_children() -> None:
    """Kill every `ChildProcess` that this process has started and not yet closed."""
    for child in list(_running_children):
        child.kill()


class ChildProcess:
    """A Python process that answers messages from its parent, each within a time limit.

    The child runs `main(parent_pipe, *arguments)`, and sends replies of the type `reply_type`.
    Whatever the child prints goes to stderr if `shows_output` is true, and is otherwise dropped.
    """

    def __init__(
        self,
        main: Callable[..., None],
        arguments: Sequence[str],
        reply_type: Any,
        shows_output: bool,
    ) -> None:
        # The child imports from the same path as the parent. The fixed hash seed makes the order
        # of the child's sets the same in every run.
        environment = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"}
        # The child exits when this pipe closes, which happens even if the parent is killed.
        exit_pipe_reader, self._exit_pipe_writer = os.pipe()
        main_name = f"{main.__module__}:{main.__name__}"
        startup_arguments = [str(exit_pipe_reader), main_name, *arguments]
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", STARTUP_CODE, *startup_arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if shows_output else subprocess.DEVNULL,
            env=os.environ | environment,
            pass_fds=() if sys.platform == "win32" else (exit_pipe_reader,),
            # A process group of its own lets the child be killed with every process it starts.
            start_new_session=True,
        )
        os.close(exit_pipe_reader)
        _running_children.add(self)

        self._decode_reply = encoding.make_decoder(reply_type)
        self._time_limit = _TimeLimit(inf)
        self._has_timed_out = False
        self._closed = threading.Event()
        self._timer_thread = threading.Thread(target=self._enforce_time_limit, daemon=True)
        self._timer_thread.start()

    def request(self, message: object, seconds: float) -> Any:
        """Send a message to the child, unless the message is None, and return the next reply.

        Raise `ChildLost` if the child dies, or takes more than `seconds` to reply.
        """
        assert self._popen.stdin
        assert self._popen.stdout
        self._time_limit = _TimeLimit(seconds)
        if message is not None:
            # A write fails if the child has died. Reading the reply then reports the death.
            with suppress(OSError):
                self._popen.stdin.write(encoding.encode(message) + b"\n")
                self._popen.stdin.flush()
        line = self._popen.stdout.readline(MAX_REPLY_BYTES)
        self._time_limit = _TimeLimit(inf)

        is_late = self._has_timed_out
        if not is_late:
            with suppress(InputError):
                return self._decode_reply(line)

        # The child timed out or sent no valid reply, and may still be running. Set its time limit
        # to 0 so that the timer thread stops it. The read below then gets the child's traceback and
        # does not block for ever.
        self._time_limit = _TimeLimit(0)
        location = _innermost_user_line(line + self._popen.stdout.read(MAX_REPLY_BYTES))
        reason = f"it took over {seconds:g} s" if is_late else "its process died"
        raise ChildLost(reason, is_late, location)

    def kill(self) -> None:
        """Kill the child and, except on Windows, every process that the child has started."""
        with suppress(OSError):
            if sys.platform == "win32":
                self._popen.kill()
            else:
                os.killpg(self._popen.pid, signal.SIGKILL)

    def close(self) -> None:
        """Kill the child, wait for it to end and close its pipes. A second call does nothing."""
        if self._closed.is_set():
            return
        self._closed.set()
        self._timer_thread.join()
        self.kill()
        _running_children.discard(self)
        # Leaving a `Popen`'s `with` block closes the child's pipes and waits for the child to end.
        with suppress(OSError), self._popen:
            os.close(self._exit_pipe_writer)

    def _enforce_time_limit(self) -> None:
        """Count down the child's time limit, on the timer thread, and stop a child that is late.

        A late child is first sent SIGTERM, which makes it write a traceback, and is then killed.
        Time spent waiting for a CPU core does not count, nor does time while cardtui is suspended.
        """
        total_core_wait = 0.0
        while not self._closed.wait(POLL_SECONDS):
            limit = self._time_limit
            previous_core_wait = total_core_wait
            total_core_wait = _seconds_waiting_for_core(self._popen.pid)
            now = monotonic()

            # A long gap since the last poll means that cardtui was suspended, as by Ctrl-Z. Cap the
            # gap, so that the pause does not use up the child's time.
            elapsed = min(now - limit.updated_at, 2 * POLL_SECONDS)
            core_wait = max(total_core_wait - previous_core_wait, 0)
            limit.seconds_left -= elapsed - core_wait
            limit.updated_at = now

            # Stop the child only if `limit` is still the current time limit. If the child replied
            # during this pass of the loop, `request` has already replaced the limit.
            if limit.seconds_left < 0 and limit is self._time_limit:
                self._has_timed_out = True
                self._popen.terminate()
                self._closed.wait(KILL_DELAY_SECONDS)
                self.kill()
                return


def _seconds_waiting_for_core(pid: int) -> float:
    """Return the total seconds for which a process was ready to run but had no CPU core.

    Only Linux reports this figure. On other systems the result is 0.
    """
    with suppress(OSError, IndexError):
        fields = Path(f"/proc/{pid}/schedstat").read_bytes().split()
        return int(fields[1]) / NANOSECONDS_PER_SECOND
    return 0.0


def _innermost_user_line(traceback: bytes) -> str:
    """Return "file, line N" for the innermost user code in a `faulthandler` traceback, or "".

    `faulthandler` lists the innermost call first, and escapes every character that is not ASCII.
    """
    for escaped_file, line_number in TRACEBACK_LINE.findall(traceback.decode("ascii", "replace")):
        file = ESCAPED_CHARACTER.sub(_unescape, escaped_file)
        if is_user_code(file):
            return f"{display_path(file)}, line {line_number}"
    return ""


def _unescape(escape: re.Match[str]) -> str:
    return escape[0].encode().decode("unicode_escape")
