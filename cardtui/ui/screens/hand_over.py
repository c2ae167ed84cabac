"""The screen with no cards on it, between two people at one keyboard."""

import time
from collections.abc import Callable

from textual.geometry import Region, Size

from cardtui.ui.art import sprites
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import wrap
from cardtui.ui.page import Page, Places
from cardtui.ui.widgets.bars import MENU, Key
from cardtui.ui.widgets.painted import Sketch

KEY_REPEAT = 0.8  # seconds within which a held key begins to repeat
TIME_TO_NOTICE = 1.5  # for someone who is tapping Enter to see this screen and stop
LET_GO = 0.15  # a longer gap than this between two Enters means that the key is not held


class HandOverScreen(Page):
    """An Enter that the last person is still holding or tapping does not count.

    `recap` is how their turn ended, in words that name no card.
    """

    def __init__(self, name: str, recap: str, then: Callable[[None], None]) -> None:
        super().__init__()
        self._next_person = name
        self._recap = recap
        self._then = then
        self._sign = Sketch(self._paint)
        self.parts = [self._sign]
        self._deaf_until = 0.0

    def enter(self) -> None:
        key, when = self.host.last_key
        if key == "enter" and time.monotonic() - when < KEY_REPEAT:
            self._deaf_until = time.monotonic() + TIME_TO_NOTICE

    def places(self, size: Size) -> Places:
        return {self._sign: Region(0, 0, size.width, size.height - 1)}

    def keys(self) -> list[Key]:
        return [Key("ready", "Enter", "show my cards"), MENU]

    def guide(self) -> tuple[str, list[str]]:
        return self.host.pages[0].guide()

    def press(self, key: str) -> None:
        if key in ("m", "escape"):
            self.host.go_to_menu()
        elif key == "enter" and time.monotonic() < self._deaf_until:
            self._deaf_until = max(self._deaf_until, time.monotonic() + LET_GO)
            self.remark = "Wait! Let go of Enter, and swap seats."
        elif key in ("enter", "ready"):
            self.host.close(self)
            self._then(None)
        else:
            self._deaf_until = 0.0
            self.remark = "Press Enter when you are ready."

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
        canvas.centre(middle + 6, self.remark, "gold bold")
        canvas.spot(Region(0, middle + 4, canvas.width, 1), "ready")
