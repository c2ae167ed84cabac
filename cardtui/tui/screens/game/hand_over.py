"""The pause before a hand is shown, where several people share a keyboard."""

import time

from textual import events
from textual.binding import Binding

from cardtui.session.clients import hot_seat
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.screens.dialog import AreaFunction, CanvasDialog


class HandOverDialog(CanvasDialog[bool]):
    """Only a press after a quiet moment counts: the last person may still be pressing keys."""

    BINDINGS = [Binding("enter", "ready", "show my cards")]
    SHARED_ACTIONS = ("app.menu", "scroll_log", "app.change_speed")

    def __init__(self, area_for: AreaFunction, name: str, again: bool) -> None:
        super().__init__(area_for)
        self.heading = f"{name} again" if again else f"Pass the keyboard to {name}"
        self._shown_at = time.monotonic()

    def on_mount(self) -> None:
        self.set_interval(0.1, self.redraw)  # the invitation comes once all is quiet

    def action_ready(self) -> None:
        if self._was_quiet(*self.app.input_times):
            self.dismiss(True)
        else:
            self.app.status_message = "Let go, then press once."

    def handle_unbound_key(self, event: events.Key) -> None:
        self.app.status_message = "Only Enter shows the cards."

    @property
    def accepts_input(self) -> bool:
        return self._was_quiet(self.app.input_times[1], time.monotonic())

    def _was_quiet(self, since: float, until: float) -> bool:
        return until - max(since, self._shown_at) >= hot_seat.HAND_OVER_QUIET_SECONDS

    def paint_box(self, canvas: Canvas) -> None:
        """A band and no box, so that it hides nothing of the table."""
        canvas.fill(canvas.region, "select")
        canvas.centred_text(0, self.heading, "on-select bold")
        words = self.app.status_message or "No peeking, everyone else!"
        if self.accepts_input:
            invitation = "Press Enter to see your cards."
            words = first_that_fits(
                canvas.width, f"{invitation} No peeking, everyone else!", invitation
            )
        canvas.centred_text(1, words, "on-select")
        canvas.add_click_region(canvas.region, "ready")
