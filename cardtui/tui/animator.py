"""The animator, which runs a game screen's script and does the waiting for it.

A script is a generator. It changes what is on the screen, and then yields a request to wait: for
a pause, for work in another thread, or for the player's input.

Skipping runs the same script with the pauses left out, so a skipped game cannot differ from a slow
one. A script stops only where it yields a request, never because time has run out, so a busy
machine cannot change what a key press means.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from operator import methodcaller
from typing import Any, NamedTuple, TypeVar

from cardtui.tui.base_app import BaseApp

# For each speed setting, the number by which the length of every pause is multiplied.
DELAY_FACTORS = {"slow": 1.7, "normal": 1.0, "fast": 0.4, "instant": 0.0}
# Seconds between two pictures of an animation.
FRAME_SECONDS = 1 / 30
# The shortest delay of a pause that is not left out altogether.
MIN_DELAY_SECONDS = 0.001
# Seconds between checks on whether a screen that covers the game, such as help, has been closed.
COVERED_RETRY_SECONDS = 0.2


class Pause(NamedTuple):
    """A script's request to wait for a length of time."""

    # The length of the pause at normal speed. The speed setting makes the pause longer or shorter.
    seconds: float
    # The minimum length of the pause in real seconds, even at instant speed or while skipping.
    at_least: float = 0.0


class RunInThread(NamedTuple):
    """A script's request to run slow work, such as a user's bot, in a background thread.

    The script resumes when the work ends. An exception from the work is raised inside the script.
    """

    work: Callable[[], None]


class WaitForInput(NamedTuple):
    """A script's request to wait for the player. The `yield` returns the player's answer."""


T = TypeVar("T")
WaitRequest = Pause | RunInThread | WaitForInput
# A script that returns a value to the script that runs it with `yield from`.
ScriptReturning = Generator[WaitRequest, Any, T]
Script = ScriptReturning[None]
# A function that resumes a script, by `next`, `send` or `throw`, and returns its next request.
Resume = Callable[[Script], WaitRequest]

# A very short pause that lets the app paint and read keys during a long stretch of skipping.
YIELD_TO_EVENT_LOOP = Pause(0, at_least=MIN_DELAY_SECONDS)


class Animator:
    """The runner of one script at a time, which redraws the screen whenever the script waits."""

    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self._script: Script | None = None
        self._timer: asyncio.TimerHandle | None = None
        # The function that will resume the script when the timer fires.
        self._pending_resume: Resume = next
        # The `time.monotonic()` value at which the latest pause is, or was, due to end.
        self._pause_ends_at = 0.0
        self._is_skipping = False
        self.is_waiting_for_input = False

    @property
    def delay_factor(self) -> float:
        """The number by which pauses are multiplied now: 0 at instant speed or while skipping."""
        if self._is_skipping:
            return 0.0
        return DELAY_FACTORS[self._app.settings.speed]

    def animation_steps(self, seconds: float) -> Iterator[tuple[float, Pause]]:
        """Yield the progress (up to 1) of each step of an animation, and the pause after the step.

        `seconds` is the animation's length at normal speed. No steps are yielded at instant speed,
        or once the player has chosen to skip.
        """
        step_count = max(round(seconds * self.delay_factor / FRAME_SECONDS), 1)
        for step in range(1, step_count + 1):
            if self.delay_factor:
                yield step / step_count, Pause(seconds / step_count)

    def start(self, script: Script) -> None:
        """Abandon any running script, and run a new script until it first has to wait."""
        self.stop()
        self._script = script
        self.send_input(None)

    def stop(self) -> None:
        """Abandon the running script, if there is one."""
        self._cancel_timer()
        self._script = None
        self.is_waiting_for_input = False

    def send_input(self, value: object) -> None:
        """Resume the script with the player's answer, and stop skipping."""
        self.is_waiting_for_input = False
        self._is_skipping = False
        self._pause_ends_at = time.monotonic()
        self._run_script(methodcaller("send", value))

    def skip(self) -> None:
        """Skip the current pause and all later pauses, until the player's input is next needed."""
        self._is_skipping = True
        if self._timer is not None:
            self._cancel_timer()
            self._run_script(self._pending_resume)

    def stop_skipping(self) -> None:
        """Go back to normal pauses without waiting for input, as between rounds of autoplay."""
        self._is_skipping = False
        self._pause_ends_at = max(self._pause_ends_at, time.monotonic() - FRAME_SECONDS)

    def _run_script(self, resume: Resume) -> None:
        """Resume the script, run it until it has to wait or ends, and then redraw the screen."""
        while self._script is not None:
            script = self._script
            try:
                request = resume(script)
            except StopIteration:
                break
            resume = next

            # A script can stop or replace itself while it runs, for example by leaving the screen.
            if script is not self._script:
                break
            if self._begin_waiting(request):
                break
        self._app.redraw()

    def _begin_waiting(self, request: WaitRequest) -> bool:
        """Start the wait that a script has requested. Return False if no waiting is needed."""
        now = time.monotonic()
        if isinstance(request, WaitForInput):
            self.is_waiting_for_input = True
            return True

        if isinstance(request, RunInThread):
            loop = asyncio.get_running_loop()
            # The thread is a daemon, so that a bot that never answers cannot keep the program open.
            threading.Thread(target=self._do_work, args=(request, loop), daemon=True).start()
            return True

        delay = max(request.seconds * self.delay_factor, request.at_least)
        if not delay:
            return False

        # A pause is timed from when the previous pause was due to end, so that the time spent on
        # painting does not slow an animation. At most two pictures' worth of time is made up.
        starts_at = max(self._pause_ends_at, now - 2 * FRAME_SECONDS)
        self._pause_ends_at = starts_at + delay
        self._resume_after(max(self._pause_ends_at - now, MIN_DELAY_SECONDS))
        return True

    def _do_work(self, request: RunInThread, loop: asyncio.AbstractEventLoop) -> None:
        """Do a script's work in a background thread, then have the event loop resume the script."""
        resume: Resume = next
        try:
            request.work()
        except Exception as error:
            resume = methodcaller("throw", error)

        # The event loop raises RuntimeError if the program quit while the work was running.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self._resume_after, 0, resume)

    def _resume_after(self, seconds: float, resume: Resume = next) -> None:
        """Set a timer that resumes the script after a delay."""

        def queue_resume() -> None:
            # Using the app's message queue keeps the script's steps in order with key presses.
            self._app.call_later(self._handle_timer, timer)

        self._pending_resume = resume
        timer = asyncio.get_running_loop().call_later(seconds, queue_resume)
        self._timer = timer

    def _handle_timer(self, timer: asyncio.TimerHandle) -> None:
        """Resume the script when a timer fires, or try again later if the game is covered.

        A timer that was cancelled or replaced after it fired is ignored.
        """
        if timer is not self._timer or self._app.is_exiting:
            return

        self._timer = None
        if self._app.is_game_covered:
            self._resume_after(COVERED_RETRY_SECONDS, self._pending_resume)
        else:
            self._run_script(self._pending_resume)

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
