"""Small charts, each with its scale at the left."""

from collections.abc import Sequence

from textual.geometry import Region

from cardtui.ui.art.canvas import CLEAR, Canvas

SCALE_WIDTH = 5
LEAST_REACH = 2  # of a lead's scale, so that a lead of one does not fill the chart


def draw_lead(
    canvas: Canvas, room: Region, leads: Sequence[int], widest: int, is_spaced: bool = False
) -> dict[int, int]:
    """Above the line one side is ahead, and below it the other. Returns the item in each column."""
    half, reach = room.height // 2, max([LEAST_REACH, *map(abs, leads)])
    if not leads or half < 1 or room.width <= SCALE_WIDTH:
        return {}
    axis = room.y + half
    labels = {axis: "0", room.y: f"+{reach}", axis + half - 1: f"-{reach}"}
    plot = _draw_scale(canvas, Region(room.x, room.y, room.width, 2 * half), labels)
    canvas.text(plot.x, axis, ("▔" if canvas.look.solid else "─") * plot.width, "line")
    picks = _picks(plot, len(leads), widest, is_spaced)
    for x, pick in picks.items():
        _draw_bar(canvas, x, axis, leads[pick] / reach, half)
    return picks


def draw_shares(
    canvas: Canvas, room: Region, shares: Sequence[float], widest: int
) -> dict[int, int]:
    """A bar for each share, from 0 to 100%. Returns the item in each column."""
    plot = _draw_scale(canvas, room, {room.bottom - 1: "0%", room.y: "100%"})
    picks = _picks(plot, len(shares), widest, is_spaced=True)
    for x, pick in picks.items():
        _draw_bar(canvas, x, room.bottom, shares[pick], room.height)
    return picks


def _draw_scale(canvas: Canvas, room: Region, labels: dict[int, str]) -> Region:
    """Label these rows, and return the room that is left."""
    scale, plot = room.split_vertical(SCALE_WIDTH)
    for y in room.line_range:
        canvas.right(scale.right - 1, y, labels.get(y, ""), "dim")
        canvas.text(scale.right - 1, y, "│", "line")
    return plot


def _picks(plot: Region, items: int, widest: int, is_spaced: bool) -> dict[int, int]:
    """Which item each column stands for. Spaced bars are all of one width, with a gap before."""
    if is_spaced and items and (pitch := min(plot.width // items, widest)) > 1:
        return {plot.x + x: x // pitch for x in range(items * pitch) if x % pitch}
    columns = min(plot.width, items * widest)
    return {plot.x + x: ((x + 1) * items - 1) // columns for x in range(columns)}


def _draw_bar(canvas: Canvas, x: int, axis: int, share: float, rows: int) -> None:
    """Up from the top of row `axis` or, for a share below zero, down. Any share at all shows."""
    dots = 2 if canvas.look.solid else 1  # a half block makes two dots of a row
    length = max(round(abs(share) * rows * dots), 1) if share else 0
    ink, mark = ("mine", "#") if share > 0 else ("theirs", "o")
    top = axis - (length + dots - 1) // dots if share > 0 else axis
    if dots == 2:
        headroom = [[CLEAR]] if share > 0 and length % 2 else []
        canvas.pixels(x, top, headroom + [[ink]] * length)
    else:
        for y in range(top, top + length):
            canvas.text(x, y, mark, ink)
