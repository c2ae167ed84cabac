"""Each seat's frames, numbered from the deal. Whoever reads them keeps only a number."""

from collections.abc import Iterable
from typing import NamedTuple

from cardtui.core.engine import AnyFrame
from cardtui.games.registry import GameType
from cardtui.session.steps import Prompt, Waiting


class LogUpdate(NamedTuple):
    """Frames from number `first` on. `prompt` is what follows them, unless more frames do."""

    first: int
    frames: list[AnyFrame]
    prompt: Prompt | None
    waiting: Waiting


class FrameLog:
    def __init__(self, game_type: GameType) -> None:
        self.frames: list[AnyFrame] = []
        self.first = 0  # the number of `frames[0]`
        self.dropped_card_counts = bytearray()
        self.last_move_start = 0  # the number of the latest move's first frame
        self._game_type = game_type

    @property
    def end(self) -> int:
        return self.first + len(self.frames)

    def begin_move(self) -> None:
        """The frames that are added next are a new move's."""
        if kept := self._game_type.max_frames_kept:
            old = self.frames[:-kept]
            del self.frames[:-kept]
            self.first += len(old)
            self.dropped_card_counts += self._game_type.encode_card_counts(old)
        self.last_move_start = self.end

    def read(self, number: int, most: int, prompt: Prompt, waiting: Waiting) -> LogUpdate:
        """A reader who has fallen behind the oldest frame that is kept skips ahead to it."""
        first = max(number, self.first)
        frames = self.frames[first - self.first : first - self.first + most]
        if first + len(frames) < self.end:
            return LogUpdate(first, frames, None, Waiting())
        return LogUpdate(first, frames, prompt, waiting)


class FrameLogs:
    """A log for each seat that sees something of its own, and one for an onlooker."""

    def __init__(self, game_type: GameType, persons: Iterable[int]) -> None:
        self.viewers = [None, *persons] if game_type.has_hidden_cards else [None]
        self._logs = {seat: FrameLog(game_type) for seat in self.viewers}

    def for_seat(self, seat: int | None) -> FrameLog:
        return self._logs[seat if seat in self._logs else None]

    def begin_move(self) -> None:
        for log in self._logs.values():
            log.begin_move()

    def take_frames(
        self, unshown: dict[int | None, list[AnyFrame]], count: int | None = None
    ) -> None:
        """Move so many frames, or all, from each seat's list to its log."""
        for seat, frames in unshown.items():
            self._logs[seat].frames += frames[:count]
            del frames[:count]
