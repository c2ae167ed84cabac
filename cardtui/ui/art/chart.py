"""A graph of a lead over time: above the line one side is ahead, and below it the other."""

from collections.abc import Sequence

from textual.geometry import Region

from cardtui.ui.art.canvas import CLEAR, Canvas


def draw_lead(
    canvas: Canvas, room: Region, leads: Sequence[float], reach: float, widest: int = 3
) -> list[int]:
    """`reach` is the lead that touches the edge. Returns which item each column stands for."""
    half = room.height // 2
    if not leads or half < 1 or room.width < 1:
        return []
    columns = min(room.width, len(leads) * widest)
    picks = [max(((x + 1) * len(leads) - 1) // columns, 0) for x in range(columns)]
    axis = room.y + half
    dots = 2 if canvas.look.solid else 1  # a half block makes two dots of a row
    heights = [_height(leads[pick] / (reach or 1), half * dots) for pick in picks]
    canvas.text(room.x, axis, "▔" * room.width if dots == 2 else "─" * room.width, "line")
    if dots == 2:
        levels = [*range(half * 2, 0, -1), *range(-1, -half * 2 - 1, -1)]
        canvas.pixels(room.x, room.y, [[_dot(h, level) for h in heights] for level in levels])
        return picks
    for x, height in enumerate(heights, start=room.x):
        for step in range(abs(height)):
            y, mark, ink = (
                (axis - 1 - step, "#", "mine") if height > 0 else (axis + step, "o", "theirs")
            )
            canvas.text(x, y, mark, ink)
    return picks


def _height(share: float, most: int) -> int:
    """Any lead at all shows as at least one dot."""
    dots = min(max(round(abs(share) * most), 1), most)
    return 0 if not share else dots if share > 0 else -dots


def _dot(height: int, level: int) -> str:
    if 0 < level <= height:
        return "mine"
    return "theirs" if height <= level < 0 else CLEAR
