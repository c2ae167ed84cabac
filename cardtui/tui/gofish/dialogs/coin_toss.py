"""The coin toss: call it, see it land, and choose who starts."""

import math
from dataclasses import replace
from typing import TypeVar

from textual.binding import ActiveBinding, Binding
from textual.geometry import Region

from cardtui.core.sentences import Cast
from cardtui.games.gofish.model import Call, Choose, Side, Tossed
from cardtui.tui.animator import Director, Pause, Script
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import CLEAR, Canvas
from cardtui.tui.drawing.text import fit
from cardtui.tui.screens.dialog import (
    PICKS,
    Choice,
    ChoiceDialog,
    MovingDialog,
    RoomFor,
    choices_from,
)

T = TypeVar("T")
HALF_TURNS = 6
TALLEST = 14  # rows for the coin and its words
CALLS = [Binding("h", "call('heads')", "heads"), Binding("t", "call('tails')", "tails")]
TAKE = Binding("enter,space", "take_pick", "take the pick", tooltip="take what the arrows picked")


class TossDialog(ChoiceDialog[T]):
    """A coin over a line of words."""

    SHARES = ("undo", "app.menu", "app.change_speed")

    heading = "Coin toss"
    words = ""
    face: Side = "heads"
    angle = 0.0

    def paint(self, canvas: Canvas, inside: Region) -> None:
        margin = max(inside.height - TALLEST, 0) // 2
        inside = inside.shrink((margin, 0, margin, 0))
        rows = len(self.choice_rows(inside.width))
        spacing = int(inside.height >= 10)
        coin, _ = inside.split_horizontal(inside.height - rows - 1 - 2 * spacing)
        self._coin(canvas, coin.shrink((int(coin.height > 7), 0, 0, 0)))
        canvas.centre(coin.bottom + spacing, self.words, "ink bold")
        self.paint_choices(canvas, inside, inside.bottom - rows)

    def _coin(self, canvas: Canvas, room: Region) -> None:
        squash, letter = abs(math.cos(self.angle)), self.face[0].upper()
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


class CallDialog(TossDialog[Call]):
    BINDINGS = [*CALLS, TAKE, *PICKS]
    choices = choices_from(CALLS)

    def __init__(self, room: RoomFor, cast: Cast) -> None:
        super().__init__(room)
        self.words = "Heads or tails?" if cast.you == 0 else f"{cast.name(0)}: heads or tails?"

    def action_call(self, side: Side) -> None:
        self.dismiss(Call(side))


class CoinDialog(TossDialog[None], MovingDialog[None]):
    """Everyone at the table sees the coin land."""

    def __init__(self, room: RoomFor, cast: Cast) -> None:
        super().__init__(room)
        self._cast = cast

    def spin(self, tossed: Tossed, director: Director) -> Script:
        cast = self._cast
        self.words = f"{cast.does(0, 'call')} {tossed.call}…"
        sides: tuple[Side, Side] = (tossed.coin, "tails" if tossed.coin == "heads" else "heads")
        for progress, pause in director.motion(1.3):
            self.angle = math.pi * HALF_TURNS * (1 - (1 - progress) ** 2)
            self.face = sides[round(self.angle / math.pi) % 2]
            yield pause
        self.angle, self.face = 0.0, tossed.coin
        is_right = tossed.coin == tossed.call
        outcome = f"{cast.does(0, 'win')} the toss" if is_right else cast.does(1, "start")
        self.words = f"{tossed.coin.title()}. {outcome}."
        yield Pause(0.8 if is_right else 1.6)


class StartDialog(TossDialog[Choose]):
    """After a right call: who starts?"""

    BINDINGS = [
        Binding("y", "start(0)"),
        Binding("c", "start(1)"),
        *(Binding(str(seat), f"start({seat})") for seat in range(1, 6)),
        TAKE,
        *PICKS,
    ]

    def __init__(self, room: RoomFor, cast: Cast, tossed: Tossed) -> None:
        super().__init__(room)
        self.face, self.words = tossed.coin, f"{tossed.coin.title()}! Who starts?"
        seats = range(len(cast.names))
        keys = "yc" if len(seats) == 2 else "y12345"
        self.choices = [Choice(keys[n], fit(cast.name(n), 10), f"start({n})") for n in seats]

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Each seat's key is listed under its name."""
        active = super().active_bindings
        for key, name, _ in self.choices:
            named = replace(active[key].binding, description=name, show=True)
            active[key] = active[key]._replace(binding=named)
        return active

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "start" or parameters[0] in range(len(self.choices))

    def action_start(self, seat: int) -> None:
        self.dismiss(Choose(seat))


def _metal(x: int, y: int, across: int, squash: float) -> str:
    """The colour of one pixel of a coin that is `squash` times as wide as it is tall."""
    radius = across / 2
    distance = math.hypot((x + 0.5 - radius) / max(squash, 0.12), y + 0.5 - radius)
    return CLEAR if distance > radius else "crown" if distance > radius - 1.3 else "chosen"
