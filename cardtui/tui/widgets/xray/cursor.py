"""The x-ray's cursor, which chooses the moment of the game that the x-ray shows."""

from typing import NamedTuple

from cardtui.classroom.xray.changes import PileChange
from cardtui.classroom.xray.game_trace import FrameTrace, Xray
from cardtui.classroom.xray.snapshot import PileSnapshot


class _Position(NamedTuple):
    """One change to a pile, given by its frame and its place among that frame's changes.

    A frame with no changes still has one position, whose `change_index` is 0.
    """

    # The number of the game's frame, counted from 0, or -1 for the moment before the first frame.
    frame_number: int
    change_index: int


class XrayCursor:
    """The moment that the x-ray shows: the latest state of the piles, or any earlier change.

    `latest_frame` is the number of the last frame that the game screen has shown. The cursor never
    moves beyond that frame.
    """

    def __init__(self, xray: Xray, latest_frame: int) -> None:
        self.xray = xray
        # Whether the player is using the arrow keys to step through the changes to the piles.
        self.is_stepping = False
        self._latest_frame = latest_frame
        # The change to a pile that the x-ray shows, or None to show the piles' latest state.
        self._position: _Position | None = None

    @property
    def frame_number(self) -> int:
        """The number of the frame that the x-ray shows, or 0 before the game's first frame."""
        if self._position is None:
            return max(self._latest_frame, 0)
        return max(self._position.frame_number, 0)

    @property
    def frame_trace(self) -> FrameTrace:
        """The piles, and each change made to them, in the frame that the x-ray shows."""
        return self.xray.trace_at(self.frame_number)

    @property
    def change(self) -> tuple[int, PileChange] | None:
        """The change that the x-ray shows, as (index of the pile, change), or else None."""
        position = self._position
        if position is None or position.frame_number < 0 or not self.frame_trace.changes:
            return None
        return self.frame_trace.changes[position.change_index]

    @property
    def snapshots(self) -> list[PileSnapshot]:
        """A snapshot of every pile at the moment of the game that the x-ray shows."""
        if self._position is not None and self.change:
            return self.frame_trace.snapshots_at(self._position.change_index)
        return list(self.frame_trace.after)

    @property
    def is_behind(self) -> bool:
        """Whether the x-ray can step forward to a later change to the piles."""
        if self._position is None:
            return False
        return self._position != self._last_position_in(self._latest_frame)

    @property
    def is_back_at_deal(self) -> bool:
        """Whether the piles have changed since the deal, and are now exactly as they were dealt."""
        if tuple(self.snapshots) != self.xray.dealt_snapshots:
            return False
        return any(self.xray.trace_at(number).changes for number in range(self.frame_number, 0, -1))

    def jump_to_end(self, latest_frame: int | None = None) -> None:
        """Make the x-ray show the piles as they are after the game's latest frame.

        Pass `latest_frame` to update the number of that frame first.
        """
        if latest_frame is not None:
            self._latest_frame = latest_frame
        self._position = None

    def add_frame(self, frame_number: int) -> None:
        """Record that the game screen has shown a new frame.

        The x-ray moves to just before that frame's changes to the piles, ready to step through
        them.
        """
        self._position = self._last_position_in(frame_number - 1)
        self._latest_frame = frame_number

    def forward(self) -> None:
        """Step the x-ray forward to the next change to a pile, if there is one."""
        if self._position is None or not self.is_behind:
            return

        frame_number, change_index = self._position
        if self._position == self._last_position_in(frame_number):
            self._position = _Position(frame_number + 1, 0)
        else:
            self._position = _Position(frame_number, change_index + 1)

    def back(self) -> bool:
        """Step the x-ray back to the previous change to a pile. Return False if there is none."""
        frame_number, change_index = self._position or self._last_position_in(self._latest_frame)
        is_at_end = self._position is None

        if is_at_end and self.xray.trace_at(max(frame_number, 0)).changes:
            # The x-ray was showing the piles' latest state, so show the change that produced it.
            self._position = _Position(frame_number, change_index)
        elif change_index > 0:
            self._position = _Position(frame_number, change_index - 1)
        elif frame_number > 0:
            self._position = self._last_position_in(frame_number - 1)
        else:
            return False
        return True

    def _last_position_in(self, frame_number: int) -> _Position:
        """Return the cursor position of the last change made to any pile during a frame."""
        if frame_number < 0:
            return _Position(frame_number, 0)
        change_count = len(self.xray.trace_at(frame_number).changes)
        return _Position(frame_number, max(change_count - 1, 0))
