"""Where everything goes on the picture table: the pond, each seat's side of it, and the hand."""

from typing import NamedTuple

from textual.geometry import Region, Size

from cardtui.tui.drawing.palette import Palette

CARDS = ((29, 17), (27, 17), (15, 11), (19, 8), (15, 8), (13, 8), (11, 8), (9, 5))
WIDE_SIDE = 32  # from this width a face is beside its water, and not above it


class Side(NamedTuple):
    """One seat's: its face, and the water that its pairs swim in."""

    face: Region
    water: Region

    @property
    def is_wide(self) -> bool:
        return self.face.y == self.water.y


class Layout(NamedTuple):
    pond: Region
    sides: list[Side]
    middle: Region  # the pond's own cards
    hand: Region


def lay_out(size: Size, seats: int, has_hand: bool) -> Layout:
    table = Region(0, 1, size.width, size.height - 2)
    rows = 17 if size.height >= 42 else 11 if size.height >= 29 else 8 if size.height >= 22 else 5
    gap = 1 if rows == 5 else 2 if table.height - rows < 17 else 4  # for the arrow
    pond, rest = table.split_horizontal(table.height - (rows + gap) * has_hand)
    middle = 9 if size.width < 110 else 17
    width = (size.width - middle) // seats
    edges = [
        width * seat + (size.width - width * seats) * (seat >= seats // 2) for seat in range(seats)
    ]
    lanes = [Region(x, pond.y, width, pond.height) for x in edges]
    start, end = lanes[seats // 2 - 1].right, lanes[seats // 2].x
    sides = [_side(lane, lane.x < start) for lane in lanes]
    return Layout(
        pond, sides, Region(start, pond.y, end - start, pond.height), rest.shrink((gap, 0, 0, 0))
    )


def _side(lane: Region, is_left: bool) -> Side:
    if lane.width < WIDE_SIDE or lane.height < 9:
        return Side(*lane.split_horizontal(6 if lane.height >= 12 and lane.width > 11 else 4))
    width = 24 if lane.width >= 56 and lane.height >= 18 else 12
    if is_left:
        return Side(*lane.split_vertical(width))
    return Side(*reversed(lane.split_vertical(-width)))


def spread(count: int, area: Region, palette: Palette) -> list[Region]:
    """The largest cards that fit side by side. Only the smallest ever overlap."""
    sizes = (Size(*it) for it in CARDS)
    for size in (
        it
        for it in sizes
        if it.height <= area.height and (palette.has_colour_blocks or it.width < 20)
    ):
        pitch = min((area.width - 1 - size.width) // max(count - 1, 1), size.width + 2)
        if pitch >= size.width:
            break
    left = area.x + (area.width - size.width - pitch * (count - 1)) // 2
    return [Region(left + pitch * index, area.y, *size) for index in range(count)]
