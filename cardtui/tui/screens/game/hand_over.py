"""The dialogs that keep a hand hidden in hot-seat play unless its owner has the keyboard."""

from textual import events
from textual.binding import Binding

from cardtui.session.clients import hot_seat
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.screens.dialog import AreaFunction, CanvasDialog
from cardtui.tui.terminal import event_clock

REDRAW_INTERVAL_SECONDS = 0.1


class HandOverDialog(CanvasDialog[bool]):
    """A banner that names the next player in hot-seat play, and waits for them to press Enter.

    Enter counts only after a moment with no key presses or clicks, because the previous player may
    still be pressing keys.
    """

    BINDINGS = [Binding("enter", "show_hand", "show my cards")]
    SHARED_ACTIONS = ("app.menu", "scroll_log", "app.change_speed")

    def __init__(self, area_for: AreaFunction, name: str, is_same_player: bool) -> None:
        super().__init__(area_for)
        self.heading = (
            f"It is {name}'s turn again" if is_same_player else f"Pass the keyboard to {name}"
        )
        self._shown_at = event_clock()

    def on_mount(self) -> None:
        """Redraw on a timer, so that "Press Enter" appears after a moment with no key presses."""
        self.set_interval(REDRAW_INTERVAL_SECONDS, self.redraw)

    def action_show_hand(self) -> None:
        """Close the dialog and reveal the next player's hand, unless a key may be held down."""
        previous_input_time, this_input_time = self.app.input_times
        if self._is_long_enough_gap(previous_input_time, this_input_time):
            self.dismiss(True)
        else:
            self.app.status_message = "Wait a second, then press once."

    def handle_unbound_key(self, event: events.Key) -> None:
        """Tell the player that only Enter shows the cards."""
        self.app.status_message = "Only Enter shows the cards."

    @property
    def accepts_input(self) -> bool:
        """Whether input has paused for long enough that Enter may show the next player's hand."""
        last_input_time = self.app.input_times[1]
        return self._is_long_enough_gap(last_input_time, event_clock())

    def _is_long_enough_gap(self, start: float, end: float) -> bool:
        """Return whether a gap between two inputs is long enough to rule out a held-down key.

        In hot-seat play, a key that the previous player is still pressing must not reveal the next
        player's hand. Any part of the gap that came before the dialog opened does not count.
        """
        quiet_seconds = end - max(start, self._shown_at)
        return quiet_seconds >= hot_seat.HAND_OVER_QUIET_SECONDS

    def paint_box(self, canvas: Canvas) -> None:
        """Draw the dialog as a two-line banner with no border, so as not to hide the table."""
        canvas.fill(canvas.region, "select")
        canvas.centred_text(0, self.heading, "on-select bold")

        warning = "No peeking, everyone else!"
        if self.accepts_input:
            prompt = "Press Enter to see your cards."
            message = first_that_fits(canvas.width, f"{prompt} {warning}", prompt)
        else:
            message = self.app.status_message or warning
        canvas.centred_text(1, message, "on-select")
        canvas.add_click_region(canvas.region, "show_hand")


class HideHandDialog(CanvasDialog[bool]):
    """A banner that lets a hot-seat player look at their cards, until they press Enter."""

    BINDINGS = [Binding("enter,space", "hide_hand", "hide my cards")]
    SHARED_ACTIONS = HandOverDialog.SHARED_ACTIONS

    def action_hide_hand(self) -> None:
        self.dismiss(True)

    def paint_box(self, canvas: Canvas) -> None:
        """Draw the dialog as a banner with no border, so as not to hide the table."""
        prompt = "Press Enter to hide your cards."
        message = first_that_fits(canvas.width, f"Only you can see what you got. {prompt}", prompt)
        canvas.fill(canvas.region, "select")
        canvas.centred_text(0, message, "on-select bold")
        canvas.add_click_region(canvas.region, "hide_hand")
