"""Stopping a long run at Ctrl-C, without losing or half-counting a result."""

import signal
from collections.abc import Iterator
from typing import Self, TypeVar

T = TypeVar("T")


class CtrlC:
    """A context manager that lets Ctrl-C interrupt the wait for a result, and nothing else.

    A game with slow bots stops at once, but the counting of a finished game is never cut short.
    """

    def __enter__(self) -> Self:
        self.is_pressed = False
        self._may_interrupt = False
        self._previous_handler = signal.signal(signal.SIGINT, self._handle_signal)
        return self

    def __exit__(self, *error: object) -> None:
        signal.signal(signal.SIGINT, self._previous_handler)

    def until_pressed(self, results: Iterator[T]) -> Iterator[T]:
        """Yield results until there are no more or Ctrl-C is pressed. No result may be None."""
        while True:
            try:
                self._may_interrupt = True
                result = None if self.is_pressed else next(results, None)
                self._may_interrupt = False
            except KeyboardInterrupt:
                return
            # Check for Ctrl-C again: a bot's bare `except` may have caught the KeyboardInterrupt.
            if result is None or self.is_pressed:
                return
            yield result

    def _handle_signal(self, *_: object) -> None:
        self.is_pressed = True
        if self._may_interrupt:
            self._may_interrupt = False
            raise KeyboardInterrupt
