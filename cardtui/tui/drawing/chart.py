"""A chart of who is ahead, with its scale at the left."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas

SCALE_WIDTH = 5
LEAST_REACH = 2  # of a lead's scale, so that a lead of one does not fill the chart


def draw_lead(
    canvas: Canvas, area: Region, leads: Sequence[int], columns: Mapping[int, Region]
) -> None:
    """Above the line one side is ahead, and below it the other. `columns` are by item."""
    half, reach = area.height // 2, max([LEAST_REACH, *map(abs, leads)])
    if not leads or half < 1 or area.width <= SCALE_WIDTH:
        return
    axis = area.y + half
    labels = {axis: "0", area.y: f"+{reach}", axis + half - 1: f"-{reach}"}
    scale, plot = area.split_vertical(SCALE_WIDTH)
    for y in range(area.y, axis + half):
        canvas.right_aligned_text(scale.right - 1, y, labels.get(y, ""), "dim")
        canvas.text(scale.right - 1, y, "│", "line")
    canvas.text(
        plot.x, axis, ("▔" if canvas.palette.has_colour_blocks else "─") * plot.width, "line"
    )
    for item, column in columns.items():
        for x in column.column_range:
            _draw_bar(canvas, x, axis, leads[item] / reach, half)


def _draw_bar(canvas: Canvas, x: int, axis: int, share: float, rows: int) -> None:
    """Up from the top of row `axis` or, for a share below zero, down. Any share at all shows."""
    dots = 2 if canvas.palette.has_colour_blocks else 1  # a half block makes two dots of a row
    length = max(round(abs(share) * rows * dots), 1) if share else 0
    fg, mark = ("mine", "#") if share > 0 else ("theirs", "o")
    top = axis - (length + dots - 1) // dots if share > 0 else axis
    if dots == 2:
        headroom = [[TRANSPARENT_COLOUR]] if share > 0 and length % 2 else []
        canvas.pixels(x, top, headroom + [[fg]] * length)
    else:
        for y in range(top, top + length):
            canvas.text(x, y, mark, fg)
