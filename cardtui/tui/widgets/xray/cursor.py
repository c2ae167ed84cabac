"""Which moment the x-ray shows: the latest or, while stepping, any change up to then."""

from cardtui.classroom.xray.changes import PileChange
from cardtui.classroom.xray.game_trace import FrameTrace, Xray
from cardtui.classroom.xray.snapshot import PileSnapshot


class XrayCursor:
    """A place is a frame's number and one of its changes. A frame with none is one place too."""

    def __init__(self, xray: Xray, latest: int) -> None:
        self.xray = xray
        self.is_stepping = False
        self._latest = latest  # the last frame that the table has shown
        self._place: tuple[int, int] | None = None  # None at rest, after the latest frame

    @property
    def frame_number(self) -> int:
        return max(self._place[0] if self._place else self._latest, 0)

    @property
    def frame_trace(self) -> FrameTrace:
        return self.xray.trace_at(self.frame_number)

    @property
    def change(self) -> tuple[int, PileChange] | None:
        """The change on show, with the number of its pile."""
        if self._place and self._place[0] >= 0 and self.frame_trace.changes:
            return self.frame_trace.changes[self._place[1]]
        return None

    @property
    def snapshots(self) -> list[PileSnapshot]:
        if self._place and self.change:
            return self.frame_trace.snapshots_at(self._place[1])
        return list(self.frame_trace.after)

    @property
    def is_behind(self) -> bool:
        return self._place is not None and self._place != self._last_of(self._latest)

    @property
    def is_back_at_deal(self) -> bool:
        """Whether the piles, having changed, are as they were dealt."""
        if tuple(self.snapshots) != self.xray.dealt_snapshots:
            return False
        return any(self.xray.trace_at(number).changes for number in range(self.frame_number, 0, -1))

    def jump_to_end(self, latest: int | None = None) -> None:
        self._latest, self._place = self._latest if latest is None else latest, None

    def add_frame(self, number: int) -> None:
        """The table has shown one more frame, whose changes are now ahead."""
        self._latest, self._place = number, self._last_of(number - 1)

    def forward(self) -> None:
        if self._place and self.is_behind:
            number, step = self._place
            is_last = self._place == self._last_of(number)
            self._place = (number + 1, 0) if is_last else (number, step + 1)

    def back(self) -> bool:
        """False at the very beginning."""
        number, step = self._place or self._last_of(self._latest)
        if self._place is None and self.xray.trace_at(max(number, 0)).changes:
            self._place = number, step
        elif step or number > 0:
            self._place = (number, step - 1) if step else self._last_of(number - 1)
        else:
            return False
        return True

    def _last_of(self, number: int) -> tuple[int, int]:
        return number, max(len(self.xray.trace_at(number).changes) - 1, 0) if number >= 0 else 0
