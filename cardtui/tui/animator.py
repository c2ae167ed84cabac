"""The frame loop: it runs a table's script, and keeps time for it.

A script is a generator that changes the table and then yields what it is waiting for. Hurrying
is the same script with the pauses left out, so a hurried game cannot differ from a slow one.
Only a cue makes it wait, never the clock, so a busy machine cannot change what a key means.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from operator import methodcaller
from typing import Any, NamedTuple, TypeVar

from cardtui.tui.base_app import BaseApp

DELAY_FACTORS = {"slow": 1.7, "normal": 1.0, "fast": 0.4, "instant": 0.0}
FRAME_SECONDS = 1 / 30


class Pause(NamedTuple):
    """Seconds at normal speed. `at_least` is in real seconds, and holds at instant speed too."""

    seconds: float
    at_least: float = 0.0


class RunInThread(NamedTuple):
    """Work of unknown length, such as someone's bot, to be done off the screen's thread."""

    work: Callable[[], None]


class WaitForInput(NamedTuple):
    """Wait for the person. What they answer is sent back into the script."""


T = TypeVar("T")
WaitRequest = Pause | RunInThread | WaitForInput
ScriptReturning = Generator[WaitRequest, Any, T]
Script = ScriptReturning[None]
Resume = Callable[[Script], WaitRequest]
YIELD_TO_EVENT_LOOP = Pause(0, at_least=0.001)  # in a long hurry, to paint and to hear keys


class Animator:
    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self._script: Script | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._resume: Resume = next  # what the timer will do to the script
        self._due = 0.0
        self._hurried = False
        self.is_waiting_for_input = False

    @property
    def delay_factor(self) -> float:
        return 0.0 if self._hurried else DELAY_FACTORS[self._app.settings.speed]

    def animation_steps(self, seconds: float) -> Iterator[tuple[float, Pause]]:
        """The steps of a movement: how far along each is, from 0 to 1, and the pause after it."""
        steps = max(round(seconds * self.delay_factor / FRAME_SECONDS), 1)
        for step in range(1, steps + 1):
            if self.delay_factor:
                yield step / steps, Pause(seconds / steps)

    def start(self, script: Script) -> None:
        self.stop()
        self._script = script
        self.send_input(None)

    def stop(self) -> None:
        self._cancel()
        self._script, self.is_waiting_for_input = None, False

    def send_input(self, value: object) -> None:
        self.is_waiting_for_input = self._hurried = False
        self._due = time.monotonic()
        self._run(methodcaller("send", value))

    def skip(self) -> None:
        """Skip every pause until the person is next needed."""
        self._hurried = True
        if self._timer is not None:
            self._cancel()
            self._run(self._resume)

    def stop_skipping(self) -> None:
        """End a hurry without waiting for an answer, as between two rounds of autoplay."""
        self._hurried = False
        self._due = max(self._due, time.monotonic() - FRAME_SECONDS)

    def _run(self, resume: Resume) -> None:
        while (script := self._script) is not None:
            try:
                cue, resume = resume(script), next
            except StopIteration:
                break
            if script is not self._script or self._wait_for(cue):
                break
        self._app.redraw()

    def _wait_for(self, cue: WaitRequest) -> bool:
        """Begin to wait, or return False if this cue needs no waiting."""
        now = time.monotonic()
        if isinstance(cue, WaitForInput):
            self.is_waiting_for_input = True
        elif isinstance(cue, RunInThread):
            loop = asyncio.get_running_loop()
            # A daemon thread, so that a bot that never answers cannot keep the program open.
            threading.Thread(target=self._work, args=(cue, loop), daemon=True).start()
        elif delay := max(cue.seconds * self.delay_factor, cue.at_least):
            # Time runs from when the last pause was due, so painting does not slow the pace.
            self._due = max(self._due, now - 2 * FRAME_SECONDS) + delay
            self._later(max(self._due - now, 0.001))
        else:
            return False
        return True

    def _work(self, aside: RunInThread, loop: asyncio.AbstractEventLoop) -> None:
        resume: Resume = next
        try:
            aside.work()
        except Exception as error:
            resume = methodcaller("throw", error)
        with suppress(RuntimeError):  # the program has quit meanwhile
            loop.call_soon_threadsafe(self._later, 0, resume)

    def _later(self, delay: float, resume: Resume = next) -> None:
        def wake() -> None:
            self._app.call_later(self._tick, timer)  # on the app's queue, in order with the keys

        self._resume = resume
        timer = self._timer = asyncio.get_running_loop().call_later(delay, wake)

    def _tick(self, timer: asyncio.TimerHandle) -> None:
        if timer is not self._timer or self._app.is_exiting:
            return
        self._timer = None
        if self._app.is_game_covered:
            self._later(0.2, self._resume)
        else:
            self._run(self._resume)

    def _cancel(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
