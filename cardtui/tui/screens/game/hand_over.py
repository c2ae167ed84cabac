"""The pause before a hand is shown, where several people share a keyboard."""

import time

from textual import events
from textual.binding import Binding

from cardtui.session.clients import hot_seat
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.screens.dialog import PaintedDialog, RoomFor


class HandOverDialog(PaintedDialog[bool]):
    """Only a press after a quiet moment counts: the last person may still be pressing keys."""

    BINDINGS = [Binding("enter", "ready", "show my cards")]
    SHARES = ("app.menu", "scroll_log", "app.change_speed")

    def __init__(self, room: RoomFor, name: str, again: bool) -> None:
        super().__init__(room)
        self.heading = f"{name} again" if again else f"Pass the keyboard to {name}"
        self._shown_at = time.monotonic()

    def on_mount(self) -> None:
        self.set_interval(0.1, self.redraw)  # the invitation comes once all is quiet

    def action_ready(self) -> None:
        if self._was_quiet(*self.app.input_times):
            self.dismiss(True)
        else:
            self.app.remark = "Let go, then press once."

    def spare_key(self, event: events.Key) -> None:
        self.app.remark = "Only Enter shows the cards."

    @property
    def is_inviting(self) -> bool:
        return self._was_quiet(self.app.input_times[1], time.monotonic())

    def _was_quiet(self, since: float, until: float) -> bool:
        return until - max(since, self._shown_at) >= hot_seat.QUIET_MOMENT

    def paint_box(self, canvas: Canvas) -> None:
        """A band and no box, so that it hides nothing of the table."""
        canvas.fill(canvas.region, "select")
        canvas.centre(0, self.heading, "on-select bold")
        words = self.app.remark or "No peeking, everyone else!"
        if self.is_inviting:
            invitation = "Press Enter to see your cards."
            words = first_that_fits(
                canvas.width, f"{invitation} No peeking, everyone else!", invitation
            )
        canvas.centre(1, words, "on-select")
        canvas.spot(canvas.region, "ready")
