"""The screen with no cards on it, between two people at one keyboard."""

import time

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from cardtui.ui.art import sprites
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import wrap
from cardtui.ui.kit.keys import MENU, KeyBar
from cardtui.ui.kit.painted import Sketch
from cardtui.ui.kit.screen import BaseScreen

KEY_REPEAT = 0.8  # seconds within which a held key begins to repeat
TIME_TO_NOTICE = 1.5  # for someone who is tapping Enter to see this screen and stop
LET_GO = 0.15  # a longer gap than this between two Enters means that the key is not held


class HandOverScreen(BaseScreen[bool]):
    """An Enter that the last person is still holding or tapping does not count.

    `recap` is how their turn ended, in words that name no card.
    """

    BINDINGS = [Binding("enter", "ready", "show my cards"), MENU]

    def __init__(self, name: str, recap: str, guide: tuple[str, list[str]]) -> None:
        super().__init__()
        self._next_person, self._recap, self._guide = name, recap, guide
        self._deaf_until = 0.0

    def compose(self) -> ComposeResult:
        yield Sketch(self._paint)
        yield KeyBar()

    def begin(self) -> None:
        key, when = self.host.last_key
        if key == "enter" and time.monotonic() - when < KEY_REPEAT:
            self._deaf_until = time.monotonic() + TIME_TO_NOTICE

    def guide(self) -> tuple[str, list[str]]:
        return self._guide

    def action_ready(self) -> None:
        if time.monotonic() < self._deaf_until:
            self._deaf_until = max(self._deaf_until, time.monotonic() + LET_GO)
            self.host.remark = "Wait! Let go of Enter, and swap seats."
        else:
            self.dismiss(True)

    def spare_key(self, event: events.Key) -> None:
        self._deaf_until = 0.0
        self.host.remark = "Press Enter when you are ready."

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
        canvas.centre(middle + 4, "[ Press Enter to see your cards ]", "ink bold")
        canvas.centre(middle + 6, self.host.remark, "gold bold")
        canvas.spot(Region(0, middle + 4, canvas.width, 1), "dismiss(True)")
