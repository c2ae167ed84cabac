"""Drawing of the aquarium, a tank of water that shows the sea creatures a player has collected."""

from collections.abc import Sequence

from textual.geometry import Region

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture
from cardtui.tui.drawing.swimming import draw_swimming_creatures

# A strand of seaweed, one string for each row of pixels: "g" is green and "." is transparent.
SEAWEED = (".g.", "g..", ".g.", "..g", ".g.", ".g.")
# The number of columns from one strand of seaweed to the next.
SEAWEED_SPACING = 13
# The number of columns from one ripple to the next.
RIPPLE_SPACING = 9
# The most columns of the aquarium set aside for the sea creature that a player has just won.
MAX_NEW_CREATURE_WIDTH = 32


def draw_water(canvas: Canvas, area: Region) -> None:
    """Fill an area with rippled water, pale enough for every creature to show against it.

    With a palette that has no colour blocks, draw a box with a wavy top edge instead.
    """
    canvas.fill(area, "pale-water")
    if not canvas.palette.has_colour_blocks:
        canvas.box(area, "b")
        canvas.text(area.x + 1, area.y, "~" * (area.width - 2), "b")
        return

    for y in area.line_range[1::2]:
        # Each row of ripples starts at a different column, so that the ripples do not line up.
        indent = 1 + y * 5 % RIPPLE_SPACING
        for x in area.column_range[indent:-1:RIPPLE_SPACING]:
            canvas.text(x, y, "~", "c")


def draw_aquarium(
    canvas: Canvas, area: Region, creatures: Sequence[str], is_new: bool, seconds: float = 0
) -> None:
    """Draw a tank with as many of the newest creatures as fit.

    `creatures` holds picture names, oldest first. If `is_new` is true, the last creature is drawn
    apart from the others, on the right and surrounded by stars. `seconds` is how long the
    creatures have been swimming: to animate the tank, draw it again with a larger value.
    """
    draw_water(canvas, area)
    if canvas.palette.has_colour_blocks:
        _draw_sea_bed(canvas, area)
        water = area.shrink((0, 1, 0, 1))
    else:
        water = area.shrink((1, 1, 1, 1))

    if is_new and creatures:
        new_creature_width = min(water.width // 2, MAX_NEW_CREATURE_WIDTH)
        water, new_creature_area = water.split_vertical(-new_creature_width)
        _draw_new_creature(canvas, new_creature_area, creatures[-1])
        creatures = creatures[:-1]

    draw_swimming_creatures(canvas, water, creatures, seconds)


def _draw_sea_bed(canvas: Canvas, area: Region) -> None:
    """Draw seaweed and a row of sand along the bottom of the tank."""
    seaweed = [[pixel.strip(".") for pixel in row] for row in SEAWEED]
    for x in range(area.x + 2, area.right - 3, SEAWEED_SPACING):
        canvas.pixels(x, area.bottom - 4, seaweed)
    canvas.fill(Region(area.x, area.bottom - 1, area.width, 1), "s")


def _draw_new_creature(canvas: Canvas, area: Region, name: str) -> None:
    """Draw a newly won sea creature as large as fits the area, with a star at each corner."""
    picture_region = draw_picture(canvas, area, name)
    for x in (picture_region.x - 2, picture_region.right + 1):
        for y in (picture_region.y, picture_region.bottom - 1):
            canvas.text(x, y, "★", "o bold")
