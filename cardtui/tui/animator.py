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
TICK_SECONDS = 1 / 30
# The shortest time for which the animator waits, if it waits at all.
MIN_DELAY_SECONDS = 0.001
# Seconds between checks on whether a screen that covers the game, such as help, has been closed.
COVERED_RETRY_SECONDS = 0.2


class Pause(NamedTuple):
    """An animation script's request to wait for a length of time."""

    # The length of the pause at normal speed. The speed setting makes the pause longer or shorter.
    seconds: float
    # The minimum length of the pause in real seconds, even at instant speed or while skipping.
    at_least: float = 0.0


class RunInThread(NamedTuple):
    """An animation script's request to run slow work, such as a user's bot, in another thread.

    The script resumes when the work ends. An exception from the work is raised inside the script.
    """

    work: Callable[[], None]


class WaitForInput(NamedTuple):
    """An animation script's request to wait for the player, whose answer the `yield` returns."""


T = TypeVar("T")
WaitRequest = Pause | RunInThread | WaitForInput
# The type of an animation script that has a result, which its caller gets from `yield from`.
ScriptReturning = Generator[WaitRequest, Any, T]
Script = ScriptReturning[None]
# A function that resumes an animation script (a generator) with `next`, `send` or `throw`, and
# returns the script's next request to wait.
Resume = Callable[[Script], WaitRequest]

# A very short pause that lets the app paint and read keys while many animations are being skipped.
YIELD_TO_EVENT_LOOP = Pause(0, at_least=MIN_DELAY_SECONDS)


class Animator:
    """The runner of a screen's animation scripts, which are generators that yield requests to wait.

    One script runs at a time, and the screen is redrawn whenever the script waits.
    """

    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self._script: Script | None = None
        self._timer: asyncio.TimerHandle | None = None
        # The function that will resume the animation script when the timer fires.
        self._pending_resume: Resume = next
        # The `time.monotonic()` value at which the latest pause is, or was, due to end.
        self._pause_ends_at = 0.0
        self._is_skipping = False
        self.is_waiting_for_input = False

    @property
    def delay_factor(self) -> float:
        """The current multiplier for a pause's length: 0 at instant speed or when skipping."""
        if self._is_skipping:
            return 0.0
        return DELAY_FACTORS[self._app.settings.speed]

    def animation_steps(self, seconds: float) -> Iterator[tuple[float, Pause]]:
        """Yield (progress, pause) for each step of an animation, with progress rising to 1.

        The caller draws the step and then waits for the pause. `seconds` is the animation's length
        at normal speed. No steps are yielded at instant speed, or once the player has chosen to
        skip.
        """
        step_count = max(round(seconds * self.delay_factor / TICK_SECONDS), 1)
        for step in range(1, step_count + 1):
            if self.delay_factor:
                yield step / step_count, Pause(seconds / step_count)

    def start(self, script: Script) -> None:
        """Abandon any running animation script, and run a new one until it first has to wait."""
        self.stop()
        self._script = script
        self.send_input(None)

    def stop(self) -> None:
        """Abandon the running animation script, if there is one."""
        self._cancel_timer()
        self._script = None
        self.is_waiting_for_input = False

    def send_input(self, value: object) -> None:
        """Resume the animation script with the player's answer, and stop skipping its pauses."""
        self.is_waiting_for_input = False
        self._is_skipping = False
        self._pause_ends_at = time.monotonic()
        self._run_script(methodcaller("send", value))

    def skip(self) -> None:
        """Skip the animation's current and later pauses, until the player's input is needed."""
        self._is_skipping = True
        if self._timer is not None:
            self._cancel_timer()
            self._run_script(self._pending_resume)

    def stop_skipping(self) -> None:
        """Stop skipping the animation's pauses now, rather than at the player's next input.

        War's autoplay, for example, needs this because it asks for no input between rounds.
        """
        self._is_skipping = False
        self._pause_ends_at = max(self._pause_ends_at, time.monotonic() - TICK_SECONDS)

    def _run_script(self, resume: Resume) -> None:
        """Resume the animation script, run it until it waits or ends, and redraw the screen."""
        while self._script is not None:
            script = self._script
            try:
                request = resume(script)
            except StopIteration:
                break
            resume = next

            # The animation script may have stopped or replaced itself, for example by leaving the
            # screen. If so, ignore its request to wait.
            if script is not self._script:
                break
            if self._begin_waiting(request):
                break
        self._app.redraw()

    def _begin_waiting(self, request: WaitRequest) -> bool:
        """Start the wait that the animation script asked for. Return False if none is needed."""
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
        # painting does not slow an animation. An animation that has fallen behind catches up by at
        # most twice `TICK_SECONDS`.
        starts_at = max(self._pause_ends_at, now - 2 * TICK_SECONDS)
        self._pause_ends_at = starts_at + delay
        self._resume_after(max(self._pause_ends_at - now, MIN_DELAY_SECONDS))
        return True

    def _do_work(self, request: RunInThread, loop: asyncio.AbstractEventLoop) -> None:
        """Run an animation script's slow work, such as a bot's move, and then resume the script.

        This method runs in a background thread, but the script resumes on the event loop's thread.
        """
        resume: Resume = next
        try:
            request.work()
        except Exception as error:
            resume = methodcaller("throw", error)

        # The event loop raises RuntimeError if the program quit while the work was running.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self._resume_after, 0, resume)

    def _resume_after(self, seconds: float, resume: Resume = next) -> None:
        """Set a timer that resumes the animation script after a delay."""

        def queue_resume() -> None:
            # Use the app's message queue, to keep the animation in order with key presses.
            self._app.call_later(self._handle_timer, timer)

        self._pending_resume = resume
        timer = asyncio.get_running_loop().call_later(seconds, queue_resume)
        self._timer = timer

    def _handle_timer(self, timer: asyncio.TimerHandle) -> None:
        """Resume the animation script when a timer fires, or retry later if the game is hidden.

        The game is hidden while a screen such as help covers it. A timer that was cancelled or
        replaced after it fired is ignored.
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
