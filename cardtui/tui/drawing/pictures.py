"""Creatures, faces and signs, each drawn as large as its room allows."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import dedent

from textual.geometry import Region, Size

from cardtui.core.pictures import get_picture
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.drawing.palette import Palette

DARK = "k"  # the paint of eyes and smiles
CREATURES = (Size(26, 12), Size(13, 6), Size(7, 3))  # the room that one takes, at each size


def draw_picture(
    canvas: Canvas, area: Region, name: str, is_smiling: bool = False, silhouette: str = ""
) -> Region:
    """Draw in the middle of the room, and return where. `silhouette` is one colour for it."""
    drawn = fit_picture(name, area.size, canvas.palette, is_smiling, silhouette)
    x, y = area.x + (area.width - drawn.width) // 2, area.y + (area.height - drawn.height) // 2
    canvas.paste(x, y, drawn)
    return Region(x, y, drawn.width, drawn.height)


@lru_cache(256)
def fit_picture(
    name: str, area: Size, palette: Palette, is_smiling: bool = False, silhouette: str = ""
) -> Canvas:
    found = get_picture(name)
    if palette.has_colour_blocks:
        sizes = (*((found.large, scale) for scale in (3, 2, 1)), (found.small, 1))
        sprite, scale = next((it for it in sizes if _fits(*it, area)), sizes[-1])
        return _in_pixels(sprite, scale, palette, is_smiling, silhouette)
    fg = silhouette or f"{found.paint or 'normal'} bold"
    drawn = _in_lines(found.lines, palette, is_smiling, fg)
    is_whole = area.region.contains_region(drawn.region)
    return drawn if is_whole else _in_lines(found.line, palette, is_smiling, fg)


def _fits(sprite: str, scale: int, area: Size) -> bool:
    rows = sprite.split()
    return len(rows[0]) * scale <= area.width and len(rows) * scale <= 2 * area.height


def _in_pixels(sprite: str, scale: int, palette: Palette, is_glad: bool, shadow: str) -> Canvas:
    paints = {dot: DARK if is_glad and dot.isupper() else dot.lower() for dot in sprite}
    if shadow:
        paints = {dot: TRANSPARENT_COLOUR if dot == DARK else shadow for dot in paints}
    dots = sprites.to_pixels(sprite, TRANSPARENT_COLOUR, scale, paints)
    canvas = Canvas(len(dots[0]), (len(dots) + 1) // 2, palette)
    canvas.pixels(0, 0, dots)
    return canvas


def _in_lines(text: str, palette: Palette, is_glad: bool, fg: str) -> Canvas:
    rows = dedent(text.replace("o", "^") if is_glad else text).splitlines()
    canvas = Canvas(max(map(len, rows)), len(rows), palette)
    for y, row in enumerate(rows):
        canvas.text(0, y, row, fg)
    return canvas


def draw_creatures(
    canvas: Canvas, area: Region, creatures: Sequence[str], space_for: int = 0
) -> None:
    """Row by row, at a size that leaves `space_for` so many. Too many for the room overlap."""

    def grid(size: Size) -> tuple[int, int]:
        return (area.width + 1) // (size.width + 1), area.height // size.height

    wanted = max(len(creatures), space_for)
    sizes = CREATURES if canvas.palette.has_colour_blocks else (Size(11, 5), Size(8, 2), Size(8, 1))
    size = next((it for it in sizes if grid(it)[0] * grid(it)[1] >= wanted), sizes[-1])
    rows = max(grid(size)[1], 1)
    columns = max(grid(size)[0], -(-len(creatures) // rows), 1)
    pitch = min((area.width - size.width) / max(columns - 1, 1), size.width + 3)
    left = area.x + (area.width - size.width - pitch * (columns - 1)) / 2
    for index, name in enumerate(creatures):
        row, column = divmod(index, columns)
        y = area.y + row * area.height // rows
        draw_picture(canvas, Region(round(left + column * pitch), y, *size), name)
