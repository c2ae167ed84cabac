"""Drawing of a bar chart that shows how far a player was ahead or behind during a game."""

import math
from collections.abc import Mapping, Sequence

from textual.geometry import Region

from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas

# The number of columns taken by the scale at the left of the chart.
SCALE_WIDTH = 5
# The most rows that a lead of one can take, so that a small lead does not fill the chart.
MAX_ROWS_PER_POINT = 2


def draw_lead_chart(
    canvas: Canvas, area: Region, leads: Sequence[int], columns: Mapping[int, Region]
) -> None:
    """Draw a bar chart of a player's lead: bars go up when ahead and down when behind.

    `leads` holds the lead at each point in the game. It sets the chart's scale, whose labels are
    the highest and the lowest lead. The bar for `leads[i]` is as wide as the region `columns[i]`,
    and is left out if `columns` has no key `i`.
    """
    if not leads or area.height < 2 or area.width <= SCALE_WIDTH:
        return

    most_ahead = max(*leads, 0)
    most_behind = -min(*leads, 0)
    rows_above = _rows_above_axis(area.height, most_ahead, most_behind)
    rows_per_point: float = MAX_ROWS_PER_POINT
    if most_ahead:
        rows_per_point = min(rows_per_point, rows_above / most_ahead)
    if most_behind:
        rows_per_point = min(rows_per_point, (area.height - rows_above) / most_behind)

    axis_y = area.y + rows_above
    labels = {axis_y: "0"}
    if most_ahead:
        labels[axis_y - _bar_rows(canvas, most_ahead * rows_per_point)] = f"+{most_ahead}"
    if most_behind:
        labels[axis_y + _bar_rows(canvas, most_behind * rows_per_point) - 1] = f"-{most_behind}"
    scale_area, plot_area = area.split_vertical(SCALE_WIDTH)
    for y in area.line_range:
        canvas.right_aligned_text(scale_area.right - 1, y, labels.get(y, ""), "dim")
        canvas.text(scale_area.right - 1, y, "│", "line")

    axis_character = "▔" if canvas.palette.has_colour_blocks else "─"
    canvas.text(plot_area.x, axis_y, axis_character * plot_area.width, "line")

    for index, column in columns.items():
        for x in column.column_range:
            _draw_bar(canvas, x, axis_y, rows=leads[index] * rows_per_point)


def _rows_above_axis(height: int, most_ahead: int, most_behind: int) -> int:
    """Return how many of the chart's rows go above its axis. Each side gets at least one row."""
    if not most_ahead and not most_behind:
        return height // 2
    rows = round(height * most_ahead / (most_ahead + most_behind))
    return max(min(rows, height - 1), 1)


def _pixels_per_row(canvas: Canvas) -> int:
    return 2 if canvas.palette.has_colour_blocks else 1


def _bar_pixels(canvas: Canvas, rows: float) -> int:
    """Return the length in pixels of a bar that is about `rows` long. It is at least one pixel."""
    return max(round(rows * _pixels_per_row(canvas)), 1)


def _bar_rows(canvas: Canvas, rows: float) -> int:
    """Return how many rows of cells are touched by a bar that is about `rows` long."""
    return math.ceil(_bar_pixels(canvas, rows) / _pixels_per_row(canvas))


def _draw_bar(canvas: Canvas, x: int, axis_y: int, rows: float) -> None:
    """Draw a bar one column wide, from the top edge of row `axis_y`.

    The bar goes up if `rows` is positive, and down if it is negative. Any length other than zero
    gives a visible bar.
    """
    if not rows:
        return

    length = _bar_pixels(canvas, abs(rows))
    is_ahead = rows > 0
    fg = "mine" if is_ahead else "theirs"
    top = axis_y - _bar_rows(canvas, rows) if is_ahead else axis_y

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
