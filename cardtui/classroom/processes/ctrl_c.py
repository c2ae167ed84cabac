"""Ending a long run at Ctrl-C, with all that was finished counted once."""

import signal
from collections.abc import Iterator
from typing import Self, TypeVar

T = TypeVar("T")


class CtrlC:
    """Lets Ctrl-C break into a game, however slow its bots, but never into counting one."""

    def __enter__(self) -> Self:
        self.is_pressed = self._may_break = False
        self._before = signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, *error: object) -> None:
        signal.signal(signal.SIGINT, self._before)

    def until_pressed(self, results: Iterator[T]) -> Iterator[T]:
        while True:
            try:
                self._may_break = True
                result = None if self.is_pressed else next(results, None)
                self._may_break = False
            except KeyboardInterrupt:
                return
            if result is None or self.is_pressed:  # A bot's bare `except` may have swallowed it.
                return
            yield result

    def _press(self, *_: object) -> None:
        self.is_pressed = True
        if self._may_break:
            self._may_break = False
            raise KeyboardInterrupt
