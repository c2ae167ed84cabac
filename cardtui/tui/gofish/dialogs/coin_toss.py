"""The dialogs of the coin toss: calling the coin, watching it land, and choosing who starts."""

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

SPIN_SECONDS = 1.3
HALF_TURNS_PER_SPIN = 6
MAX_CONTENT_ROWS = 14  # The most rows that the coin, its caption and the choices take together.
MIN_PIXEL_COIN_ROWS = 5
RIM_PIXELS = 1.3  # The thickness of the darker ring at the edge of the coin.
# A spinning coin is never drawn narrower than this fraction of its full width.
MIN_WIDTH_RATIO = 0.12
# A spinning coin shows its letter only while the coin is wider than this fraction of full width.
LETTER_WIDTH_RATIO = 0.55

CALL_KEYS = [Binding("h", "call('heads')", "heads"), Binding("t", "call('tails')", "tails")]
TAKE_PICK_KEY = Binding(
    "enter,space", "choose_selected", "take the pick", tooltip="take what the arrows picked"
)


class TossDialog(ChoiceDialog[T]):
    """The base of the coin toss dialogs, which shows a coin above a caption and any choices."""

    SHARED_ACTIONS = ("undo", "app.menu", "app.change_speed")

    heading = "Coin toss"
    caption = ""
    visible_side: Side = "heads"
    angle = 0.0  # The coin's rotation in radians. At 0, the coin faces the viewer.

    def paint(self, canvas: Canvas, inside: Region) -> None:
        """Draw the coin, the caption and the choices, centred in the dialog."""
        margin = max(inside.height - MAX_CONTENT_ROWS, 0) // 2
        content = inside.shrink((margin, 0, margin, 0))
        choice_row_count = len(self.choice_rows(content.width))
        spacing = 1 if content.height >= 10 else 0
        caption_rows = 1 + 2 * spacing
        coin_area, _ = content.split_horizontal(content.height - choice_row_count - caption_rows)

        top_margin = 1 if coin_area.height > 7 else 0
        self._draw_coin(canvas, coin_area.shrink((top_margin, 0, 0, 0)))
        canvas.centred_text(coin_area.bottom + spacing, self.caption, "normal bold")
        self.paint_choices(canvas, content, content.bottom - choice_row_count)

    def _draw_coin(self, canvas: Canvas, area: Region) -> None:
        """Draw the coin at its current angle, in pixels if possible and otherwise in ASCII."""
        width_ratio = abs(math.cos(self.angle))
        letter = self.visible_side[0].upper()
        if canvas.palette.has_colour_blocks and area.height >= MIN_PIXEL_COIN_ROWS:
            _draw_pixel_coin(canvas, area, letter, width_ratio)
        else:
            _draw_ascii_coin(canvas, area, letter, width_ratio)


class CallDialog(TossDialog[Call]):
    """The dialog in which the player in seat 0 calls heads or tails."""

    BINDINGS = [*CALL_KEYS, TAKE_PICK_KEY, *PICK_KEYS]
    choices = choices_from_bindings(CALL_KEYS)

    def __init__(self, area_for: AreaFunction, player_names: PlayerNames) -> None:
        super().__init__(area_for)
        if player_names.viewer_seat == 0:
            self.caption = "Heads or tails?"
        else:
            self.caption = f"{player_names.name(0)}: heads or tails?"

    def action_call(self, side: Side) -> None:
        """Close the dialog with a call of heads or tails as its result."""
        self.dismiss(Call(side))


class CoinDialog(TossDialog[None], AnimatedDialog[None]):
    """The dialog in which every player watches the coin spin and land."""

    def __init__(self, area_for: AreaFunction, player_names: PlayerNames) -> None:
        super().__init__(area_for)
        self._player_names = player_names

    def spin(self, tossed: Tossed, animator: Animator) -> Script:
        """Animate the coin until it lands, and then say who won the toss or who starts."""
        player_names = self._player_names
        self.caption = f"{player_names.with_verb(0, 'call')} {tossed.call}…"

        other_side: Side = "tails" if tossed.coin == "heads" else "heads"
        for progress, pause in animator.animation_steps(SPIN_SECONDS):
            eased_progress = 1 - (1 - progress) ** 2  # The spin slows down towards the end.
            self.angle = math.pi * HALF_TURNS_PER_SPIN * eased_progress
            half_turns = round(self.angle / math.pi)
            self.visible_side = other_side if half_turns % 2 else tossed.coin
            yield pause
        self.angle = 0.0
        self.visible_side = tossed.coin

        is_call_right = tossed.coin == tossed.call
        if is_call_right:
            outcome = f"{player_names.with_verb(0, 'win')} the toss"
        else:
            outcome = player_names.with_verb(1, "start")
        self.caption = f"{tossed.coin.title()}. {outcome}."
        yield Pause(0.8 if is_call_right else 1.6)


class StartDialog(TossDialog[Choose]):
    """The dialog in which the winner of the coin toss chooses which seat starts."""

    BINDINGS = [
        Binding("y", "start(0)"),
        Binding("c", "start(1)"),
        *(Binding(str(seat), f"start({seat})") for seat in range(1, 6)),
        TAKE_PICK_KEY,
        *PICK_KEYS,
    ]

    def __init__(self, area_for: AreaFunction, player_names: PlayerNames, tossed: Tossed) -> None:
        super().__init__(area_for)
        self.visible_side = tossed.coin
        self.caption = f"{tossed.coin.title()}! Who starts?"

        seat_count = len(player_names.by_seat)
        # The keys that choose who starts: "y" picks you and "c" picks the computer. With several
        # opponents, each opponent has a digit instead of "c".
        keys = "yc" if seat_count == 2 else "y12345"
        self.choices = [
            Choice(keys[seat], fit_text(player_names.name(seat), 10), f"start({seat})")
            for seat in range(seat_count)
        ]

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The active key bindings, with each key that picks who starts named after its player."""
        bindings = super().active_bindings
        for key, name, _ in self.choices:
            labelled = replace(bindings[key].binding, description=name, show=True)
            bindings[key] = bindings[key]._replace(binding=labelled)
        return bindings

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether an action can run. A key that picks who starts needs its seat to exist."""
        if action == "start":
            return parameters[0] in range(len(self.choices))
        return True

    def action_start(self, seat: int) -> None:
        """Close the dialog with the choice of this seat to start as its result."""
        self.dismiss(Choose(seat))


def _draw_ascii_coin(canvas: Canvas, area: Region, letter: str, width_ratio: float) -> None:
    """Draw a three-row coin from punctuation, narrowed to `width_ratio` of its full width."""
    padding = " " * round(3 * width_ratio)
    rim = "-" * (2 * len(padding) + 1)
    centre = letter if padding else "|"
    lines = (f".{rim}.", f"({padding}{centre}{padding})", f"'{rim}'")
    for y, line in enumerate(lines, start=area.y + (area.height - len(lines)) // 2):
        canvas.centred_text(y, line, "gold bold")


def _draw_pixel_coin(canvas: Canvas, area: Region, letter: str, width_ratio: float) -> None:
    """Draw a round coin as tall as the area, narrowed to `width_ratio` of its full width."""
    diameter = 2 * area.height - 1
    pixels = [
        [_coin_pixel_colour(x, y, diameter, width_ratio) for x in range(diameter)]
        for y in range(diameter)
    ]

    if width_ratio > LETTER_WIDTH_RATIO:
        scale = 2 if diameter > 16 else 1
        letter_pixels = sprites.to_pixels(sprites.ALPHABET[letter], "hair", scale)
        left = (diameter - len(letter_pixels[0]) + 1) // 2
        top = (diameter - len(letter_pixels) + 1) // 2
        for y, row in enumerate(letter_pixels, start=top):
            for x, colour in enumerate(row, start=left):
                if colour != TRANSPARENT_COLOUR:
                    pixels[y][x] = colour

    canvas.pixels(area.x + (area.width - diameter) // 2, area.y, pixels)


def _coin_pixel_colour(x: int, y: int, diameter: int, width_ratio: float) -> str:
    """Return the colour of one pixel of a coin that is `width_ratio` times as wide as tall."""
    radius = diameter / 2
    x_from_centre = (x + 0.5 - radius) / max(width_ratio, MIN_WIDTH_RATIO)
    y_from_centre = y + 0.5 - radius
    distance = math.hypot(x_from_centre, y_from_centre)
    if distance > radius:
        return TRANSPARENT_COLOUR
    # The coin's rim is dark gold (the palette's "crown"), and its face is pale gold ("chosen").
    return "crown" if distance > radius - RIM_PIXELS else "chosen"
