"""Each seat's frames, numbered from the deal. Whoever reads them keeps only a number."""

from typing import NamedTuple

from cardtui.core.contract import AnyFrame
from cardtui.games.catalog import Family
from cardtui.table.chair import Prompt


class News(NamedTuple):
    """Frames from number `first` on. `prompt` is what follows them, unless more frames do."""

    first: int
    frames: list[AnyFrame]
    prompt: Prompt | None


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

    def add(self, frames: list[AnyFrame]) -> None:
        if kept := self._family.story_length:
            old = self.frames[:-kept]
            del self.frames[:-kept]
            self.first += len(old)
            self.earlier_leads += self._family.leads(old)
        self.before_last_move = self.end
        self.frames += frames

    def read(self, number: int, most: int, prompt: Prompt) -> News:
        """A reader who has fallen behind the oldest frame that is kept skips ahead to it."""
        first = max(number, self.first)
        frames = self.frames[first - self.first : first - self.first + most]
        return News(first, frames, prompt if first + len(frames) == self.end else None)
