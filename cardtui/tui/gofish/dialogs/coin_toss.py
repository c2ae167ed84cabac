"""The coin toss: call it, see it land, and choose who starts."""

import math
from dataclasses import replace
from typing import TypeVar

from textual.binding import ActiveBinding, Binding
from textual.geometry import Region

from cardtui.core.sentences import PlayerNames
from cardtui.games.gofish.model import Call, Choose, Side, Tossed
from cardtui.tui.animator import Animator, Pause, Script
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.screens.dialog import (
    PICK_KEYS,
    AnimatedDialog,
    AreaFunction,
    Choice,
    ChoiceDialog,
    choices_from_bindings,
)

T = TypeVar("T")
HALF_TURNS = 6
TALLEST = 14  # rows for the coin and its words
CALLS = [Binding("h", "call('heads')", "heads"), Binding("t", "call('tails')", "tails")]
TAKE = Binding("enter,space", "take_pick", "take the pick", tooltip="take what the arrows picked")


class TossDialog(ChoiceDialog[T]):
    """A coin over a line of words."""

    SHARED_ACTIONS = ("undo", "app.menu", "app.change_speed")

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
        canvas.centred_text(coin.bottom + spacing, self.words, "normal bold")
        self.paint_choices(canvas, inside, inside.bottom - rows)

    def _coin(self, canvas: Canvas, area: Region) -> None:
        squash, letter = abs(math.cos(self.angle)), self.face[0].upper()
        if not canvas.palette.has_colour_blocks or area.height < 5:
            gap = " " * round(3 * squash)
            rim = "-" * (2 * len(gap) + 1)
            rows = (f".{rim}.", f"({gap}{letter if gap else '|'}{gap})", f"'{rim}'")
            for y, row in enumerate(rows, start=area.y + (area.height - 3) // 2):
                canvas.centred_text(y, row, "gold bold")
            return
        across = 2 * area.height - 1
        mark = sprites.to_pixels(sprites.ALPHABET[letter], "hair", 2 if across > 16 else 1)
        picture = [[_metal(x, y, across, squash) for x in range(across)] for y in range(across)]
        if squash > 0.55:
            left, top = (across - len(mark[0]) + 1) // 2, (across - len(mark) + 1) // 2
            for y, dots in enumerate(mark, start=top):
                for x, dot in enumerate(dots, start=left):
                    picture[y][x] = dot or picture[y][x]
        canvas.pixels(area.x + (area.width - across) // 2, area.y, picture)


class CallDialog(TossDialog[Call]):
    BINDINGS = [*CALLS, TAKE, *PICK_KEYS]
    choices = choices_from_bindings(CALLS)

    def __init__(self, area_for: AreaFunction, player_names: PlayerNames) -> None:
        super().__init__(area_for)
        self.words = (
            "Heads or tails?"
            if player_names.viewer_seat == 0
            else f"{player_names.name(0)}: heads or tails?"
        )

    def action_call(self, side: Side) -> None:
        self.dismiss(Call(side))


class CoinDialog(TossDialog[None], AnimatedDialog[None]):
    """Everyone at the table sees the coin land."""

    def __init__(self, area_for: AreaFunction, player_names: PlayerNames) -> None:
        super().__init__(area_for)
        self._player_names = player_names

    def spin(self, tossed: Tossed, animator: Animator) -> Script:
        player_names = self._player_names
        self.words = f"{player_names.with_verb(0, 'call')} {tossed.call}…"
        sides: tuple[Side, Side] = (tossed.coin, "tails" if tossed.coin == "heads" else "heads")
        for progress, pause in animator.animation_steps(1.3):
            self.angle = math.pi * HALF_TURNS * (1 - (1 - progress) ** 2)
            self.face = sides[round(self.angle / math.pi) % 2]
            yield pause
        self.angle, self.face = 0.0, tossed.coin
        is_right = tossed.coin == tossed.call
        outcome = (
            f"{player_names.with_verb(0, 'win')} the toss"
            if is_right
            else player_names.with_verb(1, "start")
        )
        self.words = f"{tossed.coin.title()}. {outcome}."
        yield Pause(0.8 if is_right else 1.6)


class StartDialog(TossDialog[Choose]):
    """After a right call: who starts?"""

    BINDINGS = [
        Binding("y", "start(0)"),
        Binding("c", "start(1)"),
        *(Binding(str(seat), f"start({seat})") for seat in range(1, 6)),
        TAKE,
        *PICK_KEYS,
    ]

    def __init__(self, area_for: AreaFunction, player_names: PlayerNames, tossed: Tossed) -> None:
        super().__init__(area_for)
        self.face, self.words = tossed.coin, f"{tossed.coin.title()}! Who starts?"
        seats = range(len(player_names.by_seat))
        keys = "yc" if len(seats) == 2 else "y12345"
        self.choices = [
            Choice(keys[n], fit_text(player_names.name(n), 10), f"start({n})") for n in seats
        ]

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
    return (
        TRANSPARENT_COLOUR
        if distance > radius
        else "crown"
        if distance > radius - 1.3
        else "chosen"
    )
