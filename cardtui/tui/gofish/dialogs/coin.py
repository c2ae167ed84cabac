"""The picture of the coin in the coin toss."""

import math

from textual.geometry import Region

from cardtui.games.gofish.model import Side
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.widgets.canvas_widget import CanvasWidget

MIN_PIXEL_COIN_ROWS = 5
RIM_PIXELS = 1.3  # The thickness of the darker ring at the edge of the coin.
# A spinning coin is never drawn narrower than this fraction of its full width.
MIN_WIDTH_RATIO = 0.12
# A spinning coin shows its letter only while the coin is wider than this fraction of full width.
LETTER_WIDTH_RATIO = 0.55


class Coin(CanvasWidget):
    """A coin as tall as the widget, which shows H or T and can be turned."""

    BACKGROUND = "panel"

    visible_side: Side = "heads"
    angle = 0.0  # The coin's rotation in radians. At 0, the coin faces the viewer.

    def paint(self, canvas: Canvas) -> None:
        """Draw the coin at its current angle, in pixels if possible and otherwise in ASCII."""
        width_ratio = abs(math.cos(self.angle))
        letter = self.visible_side[0].upper()
        if canvas.palette.has_colour_blocks and canvas.height >= MIN_PIXEL_COIN_ROWS:
            _draw_pixel_coin(canvas, canvas.region, letter, width_ratio)
        else:
            _draw_ascii_coin(canvas, canvas.region, letter, width_ratio)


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
