"""A tank of sea creatures."""

from collections.abc import Sequence
from itertools import product

from textual.geometry import Region

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_creatures, draw_picture

WEED = (".g.", "g..", ".g.", "..g", ".g.", ".g.")


def draw_water(canvas: Canvas, area: Region) -> None:
    """Pale, so that every creature shows. With only outlines, it is a box with a wavy top."""
    canvas.fill(area, "pale-water")
    if not canvas.palette.has_colour_blocks:
        canvas.box(area, "b")
        canvas.text(area.x + 1, area.y, "~" * (area.width - 2), "b")
        return
    for y in area.line_range[1::2]:
        for x in area.column_range[1 + y * 5 % 9 : -1 : 9]:
            canvas.text(x, y, "~", "c")


def draw_aquarium(canvas: Canvas, area: Region, creatures: Sequence[str], is_new: bool) -> None:
    """The newest that there is room for. The last may be shown off as `is_new`."""
    draw_water(canvas, area)
    if canvas.palette.has_colour_blocks:
        for x in range(area.x + 2, area.right - 3, 13):
            canvas.pixels(x, area.bottom - 4, [[dot.strip(".") for dot in row] for row in WEED])
        canvas.fill(Region(area.x, area.bottom - 1, area.width, 1), "s")
    edge = int(not canvas.palette.has_colour_blocks)
    water = area.shrink((edge, 1, edge, 1))
    if is_new and creatures:
        water, stage = water.split_vertical(-min(water.width // 2, 32))
        shown = draw_picture(canvas, stage, creatures[-1])
        for x, y in product((shown.x - 2, shown.right + 1), (shown.y, shown.bottom - 1)):
            canvas.text(x, y, "★", "o bold")
        creatures = creatures[:-1]
    most = max(
        (water.width + 1) // 8 * (water.height // (3 if canvas.palette.has_colour_blocks else 1)), 1
    )
    draw_creatures(canvas, water, creatures[-most:])
