"""Tracking of which moment of the game the x-ray (the view of piles as linked lists) shows."""

from typing import NamedTuple

from cardtui.classroom.xray.changes import PileChange
from cardtui.classroom.xray.game_trace import FrameTrace, Xray
from cardtui.classroom.xray.snapshot import PileSnapshot


class _Position(NamedTuple):
    """A moment that the linked-list x-ray can show: one step in updating a pile's pointers.

    It is given by the number of a game event, and the step's index within that event. An event that
    alters no pile still has one position, whose `change_index` is 0.
    """

    # The number of the game event, counted from 0, or -1 for the moment before the first event.
    frame_number: int
    change_index: int


class XrayCursor:
    """Tracks which moment of the game is shown by the x-ray, the view of piles as linked lists.

    The player can step back and forth through every update to the piles' pointers. `latest_frame`
    is the number of the last event that the game screen has shown, and stepping forward stops
    there.
    """

    def __init__(self, xray: Xray, latest_frame: int) -> None:
        self.xray = xray
        # Whether the player is stepping through the linked-list operations with the arrow keys.
        self.is_stepping = False
        self._latest_frame = latest_frame
        # The linked-list step being shown, or None to show the piles as they are now.
        self._position: _Position | None = None

    @property
    def frame_number(self) -> int:
        """The number of the game event being shown, or 0 before the first event."""
        if self._position is None:
            return max(self._latest_frame, 0)
        return max(self._position.frame_number, 0)

    @property
    def frame_trace(self) -> FrameTrace:
        """The record of the game event being shown: the piles, and each step that altered them."""
        return self.xray.trace_at(self.frame_number)

    @property
    def change(self) -> tuple[int, PileChange] | None:
        """The linked-list step being shown, or None if there is none.

        The result is a pair: the index of the pile that the step alters, and the step's details.
        """
        position = self._position
        if position is None or position.frame_number < 0 or not self.frame_trace.changes:
            return None
        return self.frame_trace.changes[position.change_index]

    @property
    def snapshots(self) -> list[PileSnapshot]:
        """A snapshot of every pile's linked list, at the moment of the game being shown."""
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
        """Show the piles as they are after the latest game event.

        `latest_frame`, if given, is stored as the number of that event.
        """
        if latest_frame is not None:
            self._latest_frame = latest_frame
        self._position = None

    def add_frame(self, frame_number: int) -> None:
        """Record that the game screen has shown a new event, whose number is `frame_number`.

        The linked-list x-ray moves to just before that event, ready to step through what the event
        did to the piles.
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
            # The first step back from the piles' latest state shows the operation that produced it.
            self._position = _Position(frame_number, change_index)
        elif change_index > 0:
            self._position = _Position(frame_number, change_index - 1)
        elif frame_number > 0:
            self._position = self._last_position_in(frame_number - 1)
        else:
            return False
        return True

    def _last_position_in(self, frame_number: int) -> _Position:
        """Return the position of the last linked-list step in the game event with this number."""
        if frame_number < 0:
            return _Position(frame_number, 0)
        change_count = len(self.xray.trace_at(frame_number).changes)
        return _Position(frame_number, max(change_count - 1, 0))
