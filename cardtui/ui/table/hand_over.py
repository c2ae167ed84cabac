"""The screen with no cards on it, between two people at one keyboard."""

import time

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from cardtui.table import keyboard
from cardtui.ui.art import sprites
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import wrap
from cardtui.ui.kit.keys import MENU, KeyBar
from cardtui.ui.kit.painted import Sketch
from cardtui.ui.kit.screen import BaseScreen


class HandOverScreen(BaseScreen[bool]):
    """Only a press after a quiet moment counts: the last person may still be pressing keys.

    `recap` is how their turn ended, in words that name no card.
    """

    BINDINGS = [Binding("enter", "ready", "show my cards"), MENU]

    def __init__(self, name: str, recap: str, guide: tuple[str, list[str]]) -> None:
        super().__init__()
        self._next_person, self._recap, self._guide = name, recap, guide
        self._shown_at = time.monotonic()

    def compose(self) -> ComposeResult:
        yield Sketch(self._paint)
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(0.1, self.redraw)  # the invitation comes once all is quiet

    def guide(self) -> tuple[str, list[str]]:
        return self._guide

    def action_ready(self) -> None:
        if self._was_quiet(*self.host.input_times):
            self.dismiss(True)
        else:
            self.host.remark = "Let go, swap seats, then press once."

    def spare_key(self, event: events.Key) -> None:
        self.host.remark = "Only Enter shows the cards."

    def _was_quiet(self, since: float, until: float) -> bool:
        return until - max(since, self._shown_at) >= keyboard.QUIET_MOMENT

    def _paint(self, canvas: Canvas) -> None:
        middle = canvas.height // 2 + 1
        for y, row in enumerate(wrap(self._recap, canvas.width - 2)[:2]):
            canvas.centre(y + max(middle - 12, 0), row, "dim")
        if canvas.look.solid:
            scale = 2 if canvas.height >= 23 else 1
            fish = sprites.painted(sprites.FISH, "fish", scale)
            canvas.pixels((canvas.width - len(fish[0])) // 2, middle - 3 - 3 * scale, fish)
        else:
            canvas.centre(middle - 4, "><(((*>", "fish bold")
        canvas.centre(middle - 2, "Pass the keyboard to")
        canvas.centre(middle, f"  {self._next_person}  ", "on-select bold", "select")
        canvas.centre(middle + 2, "No peeking, everyone else!", "dim")
        if self._was_quiet(self.host.input_times[1], time.monotonic()):
            canvas.centre(middle + 4, "[ Press Enter to see your cards ]", "ink bold")
        canvas.centre(middle + 6, self.host.remark, "gold bold")
        canvas.spot(Region(0, middle + 4, canvas.width, 1), "ready")
