"""The coin toss: call it, see it land, and choose who starts."""

import math
from collections.abc import Callable

from textual.geometry import Region, Size

from cardtui.core.words import Cast
from cardtui.games.gofish.model import Call, Choose, Side, Tossed
from cardtui.ui.art import sprites
from cardtui.ui.art.canvas import CLEAR, Canvas
from cardtui.ui.art.text import fit
from cardtui.ui.director import Director, Pause, Script
from cardtui.ui.modals.base import Button, Buttons, Dialog, Room
from cardtui.ui.widgets.bars import MENU, Key

HALF_TURNS = 6
CALLS: dict[str, Call | Choose] = {"h": Call("heads"), "t": Call("tails")}


class TossDialog(Dialog[Call | Choose]):
    """It stays open from the call to the choice; the table closes it."""

    heading = "Coin toss"

    def __init__(self, then: Callable[[Call | Choose], None], room: Room, cast: Cast) -> None:
        super().__init__(then, room)
        self._cast = cast
        self._face: Side = "heads"
        self._angle = 0.0
        self._words = ""
        self._moves: dict[str, Call | Choose] = {}
        self._buttons = Buttons([])

    def ask_for_call(self) -> None:
        self._words, self._moves = "Heads or tails?", CALLS
        self._buttons = Buttons([Button("h", "Heads"), Button("t", "Tails")])

    def ask_for_starter(self, tossed: Tossed) -> None:
        self._face, self._words = tossed.coin, f"{tossed.coin.title()}! Who starts?"
        names = self._cast.names
        keys = ["y", "c"] if len(names) == 2 else ["y", *map(str, range(1, len(names)))]
        self._moves = {"c": Choose(1), **{key: Choose(seat) for seat, key in enumerate(keys)}}
        labels = [fit(self._cast.name(seat), 10) for seat in range(len(names))]
        self._buttons = Buttons([Button(*pair) for pair in zip(keys, labels, strict=True)])

    def spin(self, tossed: Tossed, director: Director) -> Script:
        self._moves, self._words = {}, f"You call {tossed.call}…"
        sides: tuple[Side, Side] = (tossed.coin, "tails" if tossed.coin == "heads" else "heads")
        for progress, pause in director.motion(1.3):
            self._angle = math.pi * HALF_TURNS * (1 - (1 - progress) ** 2)
            self._face = sides[round(self._angle / math.pi) % 2]
            yield pause
        self._angle, self._face = 0.0, tossed.coin
        if tossed.coin != tossed.call:
            self._words = f"{tossed.coin.title()}. {self._cast.does(1, 'start')}."
            yield Pause(1.6)

    def keys(self) -> list[Key]:
        buttons = self._buttons.buttons if self._moves else []
        pick = [Key("enter", "Enter", "take the pick", "take what the arrows picked")]
        return [*(Key(key, key, label) for key, label in buttons[:2]), *pick[: len(buttons)], MENU]

    def press(self, key: str) -> None:
        if not self._moves or key in ("m", "escape", "u", "+", "-"):
            self.beneath.press(key)
            self.remark = self.beneath.remark if not self.closed else ""
        elif (pressed := self._buttons.press(key)) in self._moves:
            move, self._moves = self._moves[pressed], {}
            self.then(move)
        elif pressed:
            super().press(pressed)

    def wanted_size(self, room: Size) -> Size:
        return Size(min(room.width, 52), min(room.height, 16))

    def paint(self, canvas: Canvas, inside: Region) -> None:
        rows = len(self._buttons.rows(inside.width))
        spacing = int(inside.height >= 10)
        coin, _ = inside.split_horizontal(inside.height - rows - 1 - 2 * spacing)
        self._coin(canvas, coin.shrink((int(coin.height > 7), 0, 0, 0)))
        canvas.centre(coin.bottom + spacing, self._words, "ink bold")
        if self._moves:
            self._buttons.paint(canvas, inside, inside.bottom - rows)

    def _coin(self, canvas: Canvas, room: Region) -> None:
        squash, letter = abs(math.cos(self._angle)), self._face[0].upper()
        if not canvas.look.solid or room.height < 5:
            gap = " " * round(3 * squash)
            rim = "-" * (2 * len(gap) + 1)
            rows = (f".{rim}.", f"({gap}{letter if gap else '|'}{gap})", f"'{rim}'")
            for y, row in enumerate(rows, start=room.y + (room.height - 3) // 2):
                canvas.centre(y, row, "gold bold")
            return
        across = 2 * room.height - 1
        mark = sprites.painted(sprites.ALPHABET[letter], "hair", 2 if across > 16 else 1)
        picture = [[_metal(x, y, across, squash) for x in range(across)] for y in range(across)]
        if squash > 0.55:
            left, top = (across - len(mark[0]) + 1) // 2, (across - len(mark) + 1) // 2
            for y, dots in enumerate(mark, start=top):
                for x, dot in enumerate(dots, start=left):
                    picture[y][x] = dot or picture[y][x]
        canvas.pixels(room.x + (room.width - across) // 2, room.y, picture)


def _metal(x: int, y: int, across: int, squash: float) -> str:
    """The colour of one pixel of a coin that is `squash` times as wide as it is tall."""
    radius = across / 2
    distance = math.hypot((x + 0.5 - radius) / max(squash, 0.12), y + 0.5 - radius)
    return CLEAR if distance > radius else "crown" if distance > radius - 1.3 else "chosen"
