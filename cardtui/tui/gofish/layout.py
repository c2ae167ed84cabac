"""Where everything goes on the Go Fish table, for any window and any number of seats."""

from itertools import pairwise
from typing import NamedTuple

from textual.geometry import NULL_REGION, Region, Size

from cardtui.tui.drawing.cards import CORNER, EXTRA_LARGE, GIANT, LARGE, SHORT
from cardtui.tui.gofish.panels.hand import MIN_ROWS_FOR_CARDS
from cardtui.tui.screens.game.board import is_compact, log_width

NARROWEST_SEAT = 16
SIX_CARDS = 6 * (SHORT.width + 1) + 3  # columns of a hand panel that shows them whole


class Layout(NamedTuple):
    """`seats` go round from the viewer's own, whose place is empty if there is a `hand`."""

    seats: list[Region]
    pond: Region
    sets: Region
    log: Region
    notes: Region
    status: Region
    hand: Region


def is_tall(size: Size) -> bool:
    """Whether a narrow window has the rows for real cards, if everything is stacked."""
    return is_compact(size) and size.height >= 36


def lay_out(size: Size, others: int, ranks: int = 0) -> Layout:
    """`ranks` is how many the hand holds. A great many take room from the sets beside them."""
    table = Region(0, 1, size.width, size.height - 2)  # between the title and the footer
    above, hand = table.split_horizontal(table.height - _hand_height(size))
    above, status = above.split_horizontal(above.height - (2 if size.height >= 29 else 1))
    if is_compact(size):
        return (_stacked if is_tall(size) else _compact)(above, size, others, status, hand)
    spare = size.width - max(SIX_CARDS, ranks * (CORNER.width + 1) + 1)
    hand, sets = hand.split_vertical(size.width - min(log_width(size), spare if spare > 6 else 0))
    return _roomy(above, size, others, status, hand, sets)


def lay_out_for_spectator(size: Size, seats: int) -> Layout:
    """The table that everyone can watch: no hand, and the seats all round the pond."""
    table, status = Region(0, 1, size.width, size.height - 2).split_horizontal(size.height - 4)
    if is_compact(size):
        panels, rest = _as_lines(table, seats, 2 if table.height >= 2 * seats + 9 else 1)
        pond, log = rest.split_horizontal(10 if is_tall(size) else 1)
    else:
        rows = 5 if table.height < 26 else 7 if table.height < 35 else 12
        far, rest = table.split_horizontal(rows)
        middle, near = rest.split_horizontal(rest.height - rows)
        pond, log = middle.split_vertical(size.width - log_width(size))
        first, *last = _side_by_side(near, seats // 2)
        panels = [first, *_side_by_side(far, seats - seats // 2), *reversed(last)]  # clockwise
    return Layout(panels, pond, NULL_REGION, log, NULL_REGION, status, NULL_REGION)


def _side_by_side(row: Region, count: int) -> list[Region]:
    edges = [row.width * index // count for index in range(count + 1)]
    return [Region(x, row.y, end - x, row.height) for x, end in pairwise(edges)]


def _hand_height(size: Size) -> int:
    if size.height < 28:
        return 3 if is_compact(size) else MIN_ROWS_FOR_CARDS
    if is_compact(size) and not is_tall(size):
        return MIN_ROWS_FOR_CARDS
    area = size.width - (0 if is_compact(size) else log_width(size))
    steps = ((54, GIANT), (38, EXTRA_LARGE))
    fits = (card for rows, card in steps if size.height >= rows and 6 * (card.width + 1) < area)
    headroom = 2 if size.height >= 34 else 1  # for a rank's other cards, or to lift the chosen one
    return next(fits, LARGE).height + 2 + headroom


def _roomy(
    above: Region, size: Size, others: int, status: Region, hand: Region, sets: Region
) -> Layout:
    left = size.width - log_width(size)
    steps = ((32, 14), (25, 12), (19, 9), (14, 7), (0, 5))
    seats, middle = above.split_horizontal(next(n for rows, n in steps if above.height >= rows))
    if others == 1:
        seats, log = Region(0, seats.y, left, seats.height), above.split_vertical(left)[1]
    else:
        log = middle.split_vertical(left)[1]
    pond = middle.split_vertical(left)[0]
    notes = pond.grow((max(others + 2 - pond.height, 0), 0, 0, 0))
    panels = _side_by_side(seats, others)
    return Layout([NULL_REGION, *panels], pond, sets, log, notes, status, hand)


def _stacked(above: Region, size: Size, others: int, status: Region, hand: Region) -> Layout:
    if others * NARROWEST_SEAT <= size.width:
        seats, rest = above.split_horizontal(7 if above.height >= 25 else 5)
        panels = _side_by_side(seats, others)
    else:
        panels, rest = _as_lines(above, others, 2 if above.height >= 2 * others + 16 else 1)
    pond, rest = rest.split_horizontal(max(min(rest.height - 11, 12), 6))
    log, sets = rest.split_horizontal(rest.height - (6 if rest.height >= 11 else 4))
    notes = Region(0, pond.y, size.width, max(pond.height, others + 2))
    return Layout([NULL_REGION, *panels], pond, sets, log, notes, status, hand)


def _as_lines(area: Region, seats: int, each: int) -> tuple[list[Region], Region]:
    """So many rows for each seat, and the room below them."""
    panels = [Region(0, area.y + index * each, area.width, each) for index in range(seats)]
    return panels, area.split_horizontal(seats * each)[1]


def _compact(above: Region, size: Size, others: int, status: Region, hand: Region) -> Layout:
    panels, rest = _as_lines(above, others, 2 if above.height >= 2 * others + 6 else 1)
    pond, rest = rest.split_horizontal(1)
    sets, log = rest.split_horizontal(1)
    notes_height = max(others + 2, min(log.height - 2, 5))
    notes = Region(0, above.bottom - notes_height, size.width, notes_height)
    if log.height > notes_height:
        notes = Region(0, log.y, size.width, notes_height)
    return Layout([NULL_REGION, *panels], pond, sets, log, notes, status, hand)
