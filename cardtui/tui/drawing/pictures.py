"""Creatures, faces and signs, each drawn as large as its room allows."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import dedent

from textual.geometry import Region, Size

from cardtui.core.pictures import picture
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import CLEAR, Canvas
from cardtui.tui.drawing.palette import Look

DARK = "k"  # the paint of eyes and smiles
CREATURES = (Size(26, 12), Size(13, 6), Size(7, 3))  # the room that one takes, at each size


def draw_picture(
    canvas: Canvas, room: Region, name: str, is_glad: bool = False, shadow: str = ""
) -> Region:
    """Draw in the middle of the room, and return where. `shadow` is one colour for all of it."""
    drawn = fitted(name, room.size, canvas.look, is_glad, shadow)
    x, y = room.x + (room.width - drawn.width) // 2, room.y + (room.height - drawn.height) // 2
    canvas.paste(x, y, drawn)
    return Region(x, y, drawn.width, drawn.height)


@lru_cache(256)
def fitted(name: str, room: Size, look: Look, is_glad: bool = False, shadow: str = "") -> Canvas:
    found = picture(name)
    if look.solid:
        sizes = (*((found.large, scale) for scale in (3, 2, 1)), (found.small, 1))
        sprite, scale = next((it for it in sizes if _fits(*it, room)), sizes[-1])
        return _in_pixels(sprite, scale, look, is_glad, shadow)
    ink = shadow or f"{found.paint or 'ink'} bold"
    drawn = _in_lines(found.lines, look, is_glad, ink)
    is_whole = room.region.contains_region(drawn.region)
    return drawn if is_whole else _in_lines(found.line, look, is_glad, ink)


def _fits(sprite: str, scale: int, room: Size) -> bool:
    rows = sprite.split()
    return len(rows[0]) * scale <= room.width and len(rows) * scale <= 2 * room.height


def _in_pixels(sprite: str, scale: int, look: Look, is_glad: bool, shadow: str) -> Canvas:
    paints = {dot: DARK if is_glad and dot.isupper() else dot.lower() for dot in sprite}
    if shadow:
        paints = {dot: CLEAR if dot == DARK else shadow for dot in paints}
    dots = sprites.painted(sprite, CLEAR, scale, paints)
    canvas = Canvas(len(dots[0]), (len(dots) + 1) // 2, look)
    canvas.pixels(0, 0, dots)
    return canvas


def _in_lines(text: str, look: Look, is_glad: bool, ink: str) -> Canvas:
    rows = dedent(text.replace("o", "^") if is_glad else text).splitlines()
    canvas = Canvas(max(map(len, rows)), len(rows), look)
    for y, row in enumerate(rows):
        canvas.text(0, y, row, ink)
    return canvas


def draw_shoal(canvas: Canvas, room: Region, creatures: Sequence[str], space_for: int = 0) -> None:
    """Row by row, at a size that leaves `space_for` so many. Too many for the room overlap."""

    def grid(size: Size) -> tuple[int, int]:
        return (room.width + 1) // (size.width + 1), room.height // size.height

    wanted = max(len(creatures), space_for)
    sizes = CREATURES if canvas.look.solid else (Size(11, 5), Size(8, 2), Size(8, 1))
    size = next((it for it in sizes if grid(it)[0] * grid(it)[1] >= wanted), sizes[-1])
    rows = max(grid(size)[1], 1)
    columns = max(grid(size)[0], -(-len(creatures) // rows), 1)
    pitch = min((room.width - size.width) / max(columns - 1, 1), size.width + 3)
    left = room.x + (room.width - size.width - pitch * (columns - 1)) / 2
    for index, name in enumerate(creatures):
        row, column = divmod(index, columns)
        y = room.y + row * room.height // rows
        draw_picture(canvas, Region(round(left + column * pitch), y, *size), name)
