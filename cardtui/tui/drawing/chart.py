"""Drawing of a bar chart that shows how far a player was ahead or behind during a game."""

import math
from collections.abc import Mapping, Sequence

from textual.geometry import Region

from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas

# The number of columns taken by the scale at the left of the chart.
SCALE_WIDTH = 5
# The chart's scale reaches at least this value, so that a lead of one does not fill the chart.
MIN_SCALE_LIMIT = 2


def draw_lead_chart(
    canvas: Canvas, area: Region, leads: Sequence[int], columns: Mapping[int, Region]
) -> None:
    """Draw a bar chart of a player's lead: bars go up when ahead and down when behind.

    `leads` holds the lead at each point in the game, and sets the chart's scale. The bar for
    `leads[i]` is as wide as the region `columns[i]`, and is left out if `columns` has no key `i`.
    """
    half_height = area.height // 2
    if not leads or half_height < 1 or area.width <= SCALE_WIDTH:
        return

    limit = max(MIN_SCALE_LIMIT, *map(abs, leads))
    axis_y = area.y + half_height
    bottom = axis_y + half_height
    labels = {axis_y: "0", area.y: f"+{limit}", bottom - 1: f"-{limit}"}
    scale_area, plot_area = area.split_vertical(SCALE_WIDTH)
    for y in range(area.y, bottom):
        canvas.right_aligned_text(scale_area.right - 1, y, labels.get(y, ""), "dim")
        canvas.text(scale_area.right - 1, y, "│", "line")

    axis_character = "▔" if canvas.palette.has_colour_blocks else "─"
    canvas.text(plot_area.x, axis_y, axis_character * plot_area.width, "line")

    for index, column in columns.items():
        for x in column.column_range:
            _draw_bar(canvas, x, axis_y, fraction=leads[index] / limit, max_rows=half_height)


def _draw_bar(canvas: Canvas, x: int, axis_y: int, fraction: float, max_rows: int) -> None:
    """Draw a bar one column wide, whose length is `fraction` (from -1 to 1) of `max_rows`.

    The bar starts at the top edge of row `axis_y`, and goes up for a positive fraction and down
    for a negative fraction. Any fraction other than zero gives a visible bar.
    """
    if not fraction:
        return

    pixels_per_row = 2 if canvas.palette.has_colour_blocks else 1
    length = max(round(abs(fraction) * max_rows * pixels_per_row), 1)
    is_ahead = fraction > 0
    fg = "mine" if is_ahead else "theirs"
    top = axis_y - math.ceil(length / pixels_per_row) if is_ahead else axis_y

    if canvas.palette.has_colour_blocks:
        bar = [[fg]] * length
        if is_ahead and length % 2 == 1:
            # An upward bar with an odd number of pixels starts halfway down its top cell.
            bar.insert(0, [TRANSPARENT_COLOUR])
        canvas.pixels(x, top, bar)
    else:
        mark = "#" if is_ahead else "o"
        for y in range(top, top + length):
            canvas.text(x, y, mark, fg)
