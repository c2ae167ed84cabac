"""The referee's end of a bot's own process."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from math import inf
from random import Random
from typing import Self, TypeVar

from cardtui.arena.bot_side import Chose, Failed, Found, Ready, Reply, Turn
from cardtui.bots.folder import is_own_code
from cardtui.core.errors import InputError
from cardtui.core.words import printable
from cardtui.games.gofish.model import Ask, Ended, Event, View
from cardtui.table import wire

T = TypeVar("T")
LOAD_TIME = 10.0  # seconds
LONGEST_REPLY = 64 * 1024
GLANCE = 0.02  # seconds between looks at the clock
START = "import sys, cardtui.arena.bot_side as it; it.main(*sys.argv[1:])"
TRACE_LINE = re.compile(r'File "(.+)", line (\d+)')

read_reply = wire.reader(Reply)
_running: set["_Process"] = set()


class Forfeit(Exception):
    """A bot's fault. After one that `is_strike`, its process is gone."""

    def __init__(self, words: str, is_strike: bool = False) -> None:
        super().__init__(printable(words)[:1000])
        self.is_strike = is_strike


def stop_all() -> None:
    for process in list(_running):
        process.kill()


def find_bots(file: str, is_heard: bool) -> list[str]:
    """The bot classes in a file, which is run in a process of its own; or `Forfeit`."""
    process = _Process([file], is_heard)
    try:
        return process.exchange(b"", Found, LOAD_TIME, "the bot", printable(file)).classes
    finally:
        process.close()


class BotProcess:
    """Stands in a seat for a bot, and starts a new process whenever the last has been lost."""

    def __init__(self, player: str, move_time: float, is_heard: bool) -> None:
        self._file, _, self._name = player.rpartition(":")
        self._move_time, self._is_heard = move_time, is_heard
        self._process: _Process | None = None
        self._start = printable(self._file)
        self._luck: int | None = None
        self._events: list[Event] = []

    def new_game(self, luck: int) -> Self:
        self._luck, self._events = luck, []
        return self

    def observe(self, event: Event) -> None:
        self._events.append(event)
        if isinstance(event, Ended):
            self._tell(None)

    def choose(self, view: View, rng: Random) -> Ask:
        if (index := self._tell(view)) not in range(len(view.legal)):
            raise Forfeit(f"{self._name} failed at {self._start}: it chose no legal ask")
        return view.legal[index]

    def _tell(self, view: View | None) -> int:
        """Send all that has happened. With no view, that is the end of the game."""
        turn = wire.encode(Turn(self._luck, self._events, view)) + b"\n"
        self._luck, self._events = None, []
        try:
            if self._process is None:
                self._process = _Process([self._file, self._name], self._is_heard)
                self._start = self._exchange(b"", Ready, LOAD_TIME).start
            return self._exchange(turn, Chose, self._move_time).index
        except Forfeit as forfeit:
            if forfeit.is_strike:
                self.close()
            raise

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def _exchange(self, message: bytes, kind: type[T], seconds: float) -> T:
        assert self._process
        return self._process.exchange(message, kind, seconds, self._name, self._start)


class _Process:
    def __init__(self, arguments: list[str], is_heard: bool) -> None:
        # It finds the modules that we do, and orders its sets alike in every run.
        settings = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"}
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", START, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if is_heard else subprocess.DEVNULL,
            env=os.environ | settings,
            start_new_session=True,  # so that whatever it starts can be stopped with it
        )
        _running.add(self)
        self._deadline, self._closed = inf, threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def exchange(self, message: bytes, kind: type[T], seconds: float, who: str, where: str) -> T:
        """Send a message, and return a reply of this kind within so many seconds."""
        assert self._popen.stdin
        assert self._popen.stdout
        self._deadline = deadline = time.monotonic() + seconds
        with suppress(OSError):  # It has died, as the reply will show.
            self._popen.stdin.write(message)
            self._popen.stdin.flush()
        line = self._popen.stdout.readline(LONGEST_REPLY)
        is_late = time.monotonic() > deadline
        with suppress(InputError):
            reply = read_reply(line)
            if not is_late:
                self._deadline = inf
                if isinstance(reply, Failed):
                    raise Forfeit(reply.words, is_strike=kind is Ready)
                if isinstance(reply, kind):
                    return reply
        self._deadline = min(deadline, time.monotonic())
        last_words = (line + self._popen.stdout.read(LONGEST_REPLY)).decode(errors="replace")
        lines = (it for it in TRACE_LINE.findall(last_words) if is_own_code(it[0]))
        where = next((f"{file}, line {number}" for file, number in lines), where)
        what = f"it took over {seconds:g} s" if is_late else "its process died"
        raise Forfeit(f"{who} failed at {where}: {what}", is_strike=True)

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._popen.kill()
            else:
                os.killpg(self._popen.pid, signal.SIGKILL)

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()
        self.kill()
        _running.discard(self)
        with suppress(OSError), self._popen:
            pass  # which closes the pipes, and waits for its end

    def _watch(self) -> None:
        """Stop a late bot: first in the way that makes it say where it is, and then for certain."""
        while not self._closed.wait(GLANCE):
            if time.monotonic() > self._deadline:
                self._popen.terminate()
                self._closed.wait(10 * GLANCE)
                self.kill()
                return
