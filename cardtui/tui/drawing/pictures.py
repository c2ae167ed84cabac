"""Drawing of the creatures, faces and signs in pictures.toml, each as large as its area allows."""

import math
from collections.abc import Sequence
from functools import lru_cache
from textwrap import dedent

from textual.geometry import Region, Size

from cardtui.core.pictures import get_picture
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.drawing.palette import Palette

# The one-letter colour of the eyes and smiles in pictures: black.
EYE_COLOUR = "k"
# The sizes in cells at which a creature can be drawn in pixels, largest first.
PIXEL_CREATURE_SIZES = (Size(26, 12), Size(13, 6), Size(7, 3))
# The sizes in cells at which a creature can be drawn in text characters, largest first.
TEXT_CREATURE_SIZES = (Size(11, 5), Size(8, 2), Size(8, 1))
# The greatest number of columns left empty between two creatures in a row.
MAX_CREATURE_GAP = 3


def draw_picture(
    canvas: Canvas, area: Region, name: str, is_smiling: bool = False, silhouette: str = ""
) -> Region:
    """Draw the named picture in the middle of an area, and return the region that it covers.

    If `silhouette` is a colour name, the whole picture is drawn in that one colour.
    """
    picture = fit_picture(name, area.size, canvas.palette, is_smiling, silhouette)
    x = area.x + (area.width - picture.width) // 2
    y = area.y + (area.height - picture.height) // 2
    canvas.paste(x, y, picture)
    return Region(x, y, picture.width, picture.height)


@lru_cache(256)
def fit_picture(
    name: str, area: Size, palette: Palette, is_smiling: bool = False, silhouette: str = ""
) -> Canvas:
    """Return the largest version of the named picture that fits an area, or else the smallest.

    The picture is made of pixels if the palette has colour blocks, and of text characters if not.
    If `silhouette` is a colour name, the whole picture is drawn in that one colour.
    """
    picture = get_picture(name)
    if palette.has_colour_blocks:
        for scale in (3, 2, 1):
            if _sprite_fits(picture.large, scale, area):
                return _render_sprite(picture.large, scale, palette, is_smiling, silhouette)
        return _render_sprite(picture.small, 1, palette, is_smiling, silhouette)

    fg = silhouette or f"{picture.paint or 'normal'} bold"
    full_version = _render_text_art(picture.lines, palette, is_smiling, fg)
    if area.region.contains_region(full_version.region):
        return full_version
    return _render_text_art(picture.line, palette, is_smiling, fg)


def _sprite_fits(sprite: str, scale: int, area: Size) -> bool:
    """Return whether a sprite, enlarged `scale` times, fits an area at two pixels to each row."""
    rows = sprite.split()
    return len(rows[0]) * scale <= area.width and len(rows) * scale <= 2 * area.height


def _render_sprite(
    sprite: str, scale: int, palette: Palette, is_smiling: bool, silhouette: str
) -> Canvas:
    """Return a canvas that shows a sprite from pictures.toml, enlarged `scale` times."""
    letter_colours = {letter: _pixel_colour(letter, is_smiling, silhouette) for letter in sprite}
    pixels = sprites.to_pixels(sprite, TRANSPARENT_COLOUR, scale, letter_colours)
    canvas = Canvas(len(pixels[0]), (len(pixels) + 1) // 2, palette)
    canvas.pixels(0, 0, pixels)
    return canvas


def _pixel_colour(letter: str, is_smiling: bool, silhouette: str) -> str:
    """Return the colour name for one letter of a sprite from pictures.toml.

    A capital letter is a pixel of the picture's smile: dark if `is_smiling`, and otherwise the
    colour of the lower-case letter. In a silhouette, the eyes are left transparent.
    """
    if silhouette:
        return TRANSPARENT_COLOUR if letter == EYE_COLOUR else silhouette
    if is_smiling and letter.isupper():
        return EYE_COLOUR
    return letter.lower()


def _render_text_art(text: str, palette: Palette, is_smiling: bool, fg: str) -> Canvas:
    """Return a canvas that shows a picture made of text. Smiling turns each eye from "o" to "^"."""
    if is_smiling:
        text = text.replace("o", "^")
    rows = dedent(text).splitlines()

    canvas = Canvas(max(map(len, rows)), len(rows), palette)
    for y, row in enumerate(rows):
        canvas.text(0, y, row, fg)
    return canvas


def draw_creatures(
    canvas: Canvas, area: Region, creatures: Sequence[str], space_for: int = 0
) -> None:
    """Draw the named creatures in rows, at the largest size at which they all fit the area.

    The size is chosen to leave space for at least `space_for` creatures. If there are too many
    creatures even at the smallest size, they overlap.
    """
    size = _creature_size(area, max(len(creatures), space_for), canvas.palette)
    columns, rows = _grid_shape(area, size)
    rows = max(rows, 1)
    columns = max(columns, math.ceil(len(creatures) / rows), 1)

    spare_width = area.width - size.width
    column_step = min(spare_width / max(columns - 1, 1), size.width + MAX_CREATURE_GAP)
    left = area.x + (spare_width - column_step * (columns - 1)) / 2

    for index, name in enumerate(creatures):
        row, column = divmod(index, columns)
        x = round(left + column * column_step)
        y = area.y + row * area.height // rows
        draw_picture(canvas, Region(x, y, size.width, size.height), name)


def creature_sizes(palette: Palette) -> tuple[Size, ...]:
    """Return the sizes at which a sea creature can be drawn with a palette, largest first."""
    return PIXEL_CREATURE_SIZES if palette.has_colour_blocks else TEXT_CREATURE_SIZES


def _creature_size(area: Region, count: int, palette: Palette) -> Size:
    """Return the largest picture size at which `count` sea creatures fit in an area.

    If they fit at no size, return the smallest size.
    """
    sizes = creature_sizes(palette)
    for size in sizes:
        columns, rows = _grid_shape(area, size)
        if columns * rows >= count:
            return size
    return sizes[-1]


def _grid_shape(area: Region, size: Size) -> tuple[int, int]:
    """Return how many pictures of a size fit across an area (with gaps) and how many fit down."""
    return (area.width + 1) // (size.width + 1), area.height // size.height
