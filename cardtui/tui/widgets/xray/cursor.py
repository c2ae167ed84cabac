"""The x-ray's cursor, which chooses the moment of the game that the x-ray shows."""

from typing import NamedTuple

from cardtui.classroom.xray.changes import PileChange
from cardtui.classroom.xray.game_trace import FrameTrace, Xray
from cardtui.classroom.xray.snapshot import PileSnapshot


class _Position(NamedTuple):
    """One change to a pile, given by its frame and its place among that frame's changes.

    A frame with no changes still has one position, whose `change_index` is 0.
    """

    # The number of the frame, counted from 0. -1 is the moment before the first frame.
    frame_number: int
    change_index: int


class XrayCursor:
    """The moment that the x-ray shows: the latest state of the piles, or any earlier change.

    `latest_frame` is the number of the last frame that the game screen has shown. The cursor never
    moves beyond that frame.
    """

    def __init__(self, xray: Xray, latest_frame: int) -> None:
        self.xray = xray
        # Whether the player is stepping through changes with the arrow keys.
        self.is_stepping = False
        self._latest_frame = latest_frame
        # The change being shown, or None to show the piles as they are after the latest frame.
        self._position: _Position | None = None

    @property
    def frame_number(self) -> int:
        """The number of the frame that the cursor is in, which is never less than 0."""
        if self._position is None:
            return max(self._latest_frame, 0)
        return max(self._position.frame_number, 0)

    @property
    def frame_trace(self) -> FrameTrace:
        """The piles and their changes for the frame that the cursor is in."""
        return self.xray.trace_at(self.frame_number)

    @property
    def change(self) -> tuple[int, PileChange] | None:
        """The index of the changing pile and the change being shown, or None if none is shown."""
        position = self._position
        if position is None or position.frame_number < 0 or not self.frame_trace.changes:
            return None
        return self.frame_trace.changes[position.change_index]

    @property
    def snapshots(self) -> list[PileSnapshot]:
        """A snapshot of every pile at the cursor's moment."""
        if self._position is not None and self.change:
            return self.frame_trace.snapshots_at(self._position.change_index)
        return list(self.frame_trace.after)

    @property
    def is_behind(self) -> bool:
        """Whether there are later changes that the cursor can step forward to."""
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
        """Move to the state of the piles after the latest frame.

        `latest_frame`, if given, becomes the number of the latest frame.
        """
        if latest_frame is not None:
            self._latest_frame = latest_frame
        self._position = None

    def add_frame(self, frame_number: int) -> None:
        """Record that a new frame has been shown, and move to just before that frame's changes."""
        self._position = self._last_position_in(frame_number - 1)
        self._latest_frame = frame_number

    def forward(self) -> None:
        """Move to the next change, if there is one."""
        if self._position is None or not self.is_behind:
            return

        frame_number, change_index = self._position
        if self._position == self._last_position_in(frame_number):
            self._position = _Position(frame_number + 1, 0)
        else:
            self._position = _Position(frame_number, change_index + 1)

    def back(self) -> bool:
        """Move to the previous change. Return False if the cursor is already at the beginning."""
        frame_number, change_index = self._position or self._last_position_in(self._latest_frame)
        is_at_end = self._position is None

        if is_at_end and self.xray.trace_at(max(frame_number, 0)).changes:
            # The first step back from the final state shows the change that led to that state.
            self._position = _Position(frame_number, change_index)
        elif change_index > 0:
            self._position = _Position(frame_number, change_index - 1)
        elif frame_number > 0:
            self._position = self._last_position_in(frame_number - 1)
        else:
            return False
        return True

    def _last_position_in(self, frame_number: int) -> _Position:
        """Return the position of a frame's last change."""
        if frame_number < 0:
            return _Position(frame_number, 0)
        change_count = len(self.xray.trace_at(frame_number).changes)
        return _Position(frame_number, max(change_count - 1, 0))
