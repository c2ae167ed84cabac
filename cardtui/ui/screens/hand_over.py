"""The screen with no cards on it, between two people at one keyboard."""

import time
from collections.abc import Callable

from textual.geometry import Region, Size

from cardtui.ui.art import sprites
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.page import Page, Places
from cardtui.ui.widgets.bars import MENU, Key
from cardtui.ui.widgets.painted import Sketch

KEY_REPEAT = 0.7  # seconds; a held key begins to repeat within this, and then far faster


class HandOverScreen(Page):
    """An Enter that is still held from the last person's move does not count."""

    def __init__(self, name: str, then: Callable[[None], None]) -> None:
        super().__init__()
        self._next_person = name
        self._then = then
        self._sign = Sketch(self._paint)
        self.parts = [self._sign]
        self._held_until = 0.0

    def enter(self) -> None:
        key, when = self.host.last_key
        if key == "enter":
            self._held_until = when + KEY_REPEAT

    def places(self, size: Size) -> Places:
        return {self._sign: Region(0, 0, size.width, size.height - 1)}

    def keys(self) -> list[Key]:
        return [Key("ready", "Enter", "show my cards"), MENU]

    def guide(self) -> tuple[str, list[str]]:
        return self.host.pages[0].guide()

    def press(self, key: str) -> None:
        if key in ("m", "escape"):
            self.host.go_to_menu()
        elif key == "enter" and time.monotonic() < self._held_until:
            self._held_until = time.monotonic() + KEY_REPEAT / 4
            self.remark = "Let go of Enter, then press it again."
        elif key in ("enter", "ready"):
            self.host.close(self)
            self._then(None)
        else:
            self._held_until = 0.0
            self.remark = "Press Enter when you are ready."

    def _paint(self, canvas: Canvas) -> None:
        middle = canvas.height // 2
        if canvas.look.solid:
            scale = 2 if canvas.height >= 22 else 1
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
