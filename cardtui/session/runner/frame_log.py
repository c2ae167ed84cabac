"""The logs that hold each seat's frames, numbered from the deal.

A frame is an event with one seat's view just after the event. A reader of a log needs to remember
only the number of the next frame to read.
"""

from collections.abc import Iterable
from typing import NamedTuple

from cardtui.core.engine import AnyFrame
from cardtui.games.base.game_type import AnyGameType
from cardtui.session.steps import Prompt, Waiting


class LogUpdate(NamedTuple):
    """The result of reading a seat's log: frames (game events) to show, and what to do next.

    The frames are in a new list, so the reading thread can use them without a lock.
    """

    # The number of the first frame in `frames`.
    first_number: int
    frames: list[AnyFrame]
    # What the seat should do after showing the frames, such as decide on a move or wait. None if
    # the log has more frames to be read first.
    prompt: Prompt | None
    # The seats that the game is waiting on. Empty if the log has more frames to be read first.
    waiting: Waiting


class FrameLog:
    """The frames that one seat may be shown, numbered from 0 at the deal.

    A game type that can run very long, such as War, keeps only its most recent frames.

    Threads: once the game has started, only the worker thread changes a log. The front-end thread
    and the server thread call `read` through `GameRunner.read_log`, which holds the runner's lock.
    """

    def __init__(self, game_type: AnyGameType) -> None:
        self.frames: list[AnyFrame] = []
        # The number of the oldest frame that is still kept, which is `frames[0]`.
        self.first_number = 0
        # The players' card counts from the old frames that this log has dropped. War's chart of
        # card counts needs them to show the whole game.
        self.dropped_card_counts = bytearray()
        # The number of the first frame of the latest move.
        self.last_move_start = 0
        self._game_type = game_type

    @property
    def end(self) -> int:
        """The number that the next frame will have, which is the count of frames since the deal."""
        return self.first_number + len(self.frames)

    def begin_move(self) -> None:
        """Note that a new move starts at the end of the log, and drop old events to save memory."""
        if max_frames := self._game_type.max_frames_kept:
            dropped = self.frames[:-max_frames]
            del self.frames[:-max_frames]
            self.first_number += len(dropped)
            self.dropped_card_counts += self._game_type.encode_card_counts(dropped)
        self.last_move_start = self.end

    def read(self, start: int, max_frames: int, prompt: Prompt, waiting: Waiting) -> LogUpdate:
        """Return up to `max_frames` frames (game events), beginning with frame number `start`.

        If that frame has been dropped to save memory, begin with the oldest frame that is kept.
        `prompt` (what the seat should do next) and `waiting` (whom the game is waiting for) are
        included only if the returned frames reach the end of the log.
        """
        first_number = max(start, self.first_number)
        index = first_number - self.first_number
        frames = self.frames[index : index + max_frames]

        if first_number + len(frames) < self.end:
            return LogUpdate(first_number, frames, prompt=None, waiting=Waiting())
        return LogUpdate(first_number, frames, prompt, waiting)


class FrameLogs:
    """A game's frame logs: one for spectators, and one for each human seat if cards are hidden.

    In a game with no hidden cards, every seat reads the spectators' log.

    Threads: once the game has started, only the worker thread calls `begin_move` and
    `take_frames`. Any thread may call `for_seat`.
    """

    def __init__(self, game_type: AnyGameType, human_seats: Iterable[int]) -> None:
        # The seats that have a log of their own. None stands for the spectators.
        self.viewers = [None, *human_seats] if game_type.has_hidden_cards else [None]
        self._logs = {seat: FrameLog(game_type) for seat in self.viewers}

    def for_seat(self, seat: int | None) -> FrameLog:
        """Return a seat's own log, or the spectators' log if the seat has none."""
        return self._logs[seat if seat in self._logs else None]

    def begin_move(self) -> None:
        """Mark the next frame in every log as the start of a move."""
        for log in self._logs.values():
            log.begin_move()

    def take_frames(
        self, pending_frames: dict[int | None, list[AnyFrame]], count: int | None = None
    ) -> None:
        """Move each seat's new frames (game events) into that seat's log, where clients read them.

        Move only the first `count` of each seat's frames, or all of them if `count` is None.
        """
        for seat, frames in pending_frames.items():
            self._logs[seat].frames += frames[:count]
            del frames[:count]
