"""A tank of sea creatures."""

from collections.abc import Sequence
from itertools import product

from textual.geometry import Region

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture, draw_shoal

WEED = (".g.", "g..", ".g.", "..g", ".g.", ".g.")


def draw_water(canvas: Canvas, room: Region) -> None:
    """Pale, so that every creature shows. With only outlines, it is a box with a wavy top."""
    canvas.fill(room, "shallows")
    if not canvas.look.solid:
        canvas.box(room, "b")
        canvas.text(room.x + 1, room.y, "~" * (room.width - 2), "b")
        return
    for y in room.line_range[1::2]:
        for x in room.column_range[1 + y * 5 % 9 : -1 : 9]:
            canvas.text(x, y, "~", "c")


def draw_aquarium(canvas: Canvas, room: Region, creatures: Sequence[str], is_new: bool) -> None:
    """The newest that there is room for. The last may be shown off as `is_new`."""
    draw_water(canvas, room)
    if canvas.look.solid:
        for x in range(room.x + 2, room.right - 3, 13):
            canvas.pixels(x, room.bottom - 4, [[dot.strip(".") for dot in row] for row in WEED])
        canvas.fill(Region(room.x, room.bottom - 1, room.width, 1), "s")
    edge = int(not canvas.look.solid)
    water = room.shrink((edge, 1, edge, 1))
    if is_new and creatures:
        water, stage = water.split_vertical(-min(water.width // 2, 32))
        shown = draw_picture(canvas, stage, creatures[-1])
        for x, y in product((shown.x - 2, shown.right + 1), (shown.y, shown.bottom - 1)):
            canvas.text(x, y, "★", "o bold")
        creatures = creatures[:-1]
    most = max((water.width + 1) // 8 * (water.height // (3 if canvas.look.solid else 1)), 1)
    draw_shoal(canvas, water, creatures[-most:])
