"""Each seat's frames, numbered from the deal. Whoever reads them keeps only a number."""

from collections.abc import Iterable
from typing import NamedTuple

from cardtui.core.engine import AnyFrame
from cardtui.games.registry import Family
from cardtui.session.steps import Prompt, Waiting


class News(NamedTuple):
    """Frames from number `first` on. `prompt` is what follows them, unless more frames do."""

    first: int
    frames: list[AnyFrame]
    prompt: Prompt | None
    waiting: Waiting


class Log:
    def __init__(self, family: Family) -> None:
        self.frames: list[AnyFrame] = []
        self.first = 0  # the number of `frames[0]`
        self.earlier_leads = bytearray()
        self.before_last_move = 0  # the number of the latest move's first frame
        self._family = family

    @property
    def end(self) -> int:
        return self.first + len(self.frames)

    def begin_move(self) -> None:
        """The frames that are added next are a new move's."""
        if kept := self._family.story_length:
            old = self.frames[:-kept]
            del self.frames[:-kept]
            self.first += len(old)
            self.earlier_leads += self._family.leads(old)
        self.before_last_move = self.end

    def read(self, number: int, most: int, prompt: Prompt, waiting: Waiting) -> News:
        """A reader who has fallen behind the oldest frame that is kept skips ahead to it."""
        first = max(number, self.first)
        frames = self.frames[first - self.first : first - self.first + most]
        if first + len(frames) < self.end:
            return News(first, frames, None, Waiting())
        return News(first, frames, prompt, waiting)


class Logs:
    """A log for each seat that sees something of its own, and one for an onlooker."""

    def __init__(self, family: Family, persons: Iterable[int]) -> None:
        self.watchers = [None, *persons] if family.has_secrets else [None]
        self._logs = {seat: Log(family) for seat in self.watchers}

    def of(self, seat: int | None) -> Log:
        return self._logs[seat if seat in self._logs else None]

    def begin_move(self) -> None:
        for log in self._logs.values():
            log.begin_move()

    def take(self, unshown: dict[int | None, list[AnyFrame]], count: int | None = None) -> None:
        """Move so many frames, or all, from each seat's list to its log."""
        for seat, frames in unshown.items():
            self._logs[seat].frames += frames[:count]
            del frames[:count]
