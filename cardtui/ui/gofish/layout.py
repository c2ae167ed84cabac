"""Where everything goes on the Go Fish table, for any window and any number of seats."""

from itertools import pairwise
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtui.ui.art.cards import CORNER, GRAND, LARGE, MEDIUM
from cardtui.ui.gofish.hand import HEADROOM
from cardtui.ui.table.board import is_compact, log_width

NARROWEST_SEAT = 16


class Layout(NamedTuple):
    seats: list[Region]
    pond: Region
    sets: Region
    log: Region
    notes: Region
    status: Region
    hand: Region


def lay_out(size: Size, others: int) -> Layout:
    table = Region(0, 1, size.width, size.height - 2)  # between the title and the footer
    above, hand = table.split_horizontal(table.height - _hand_height(size))
    above, status = above.split_horizontal(above.height - 1)
    arrange = _compact if is_compact(size) else _roomy
    return arrange(above, size, others, status, hand)


def _hand_height(size: Size) -> int:
    if is_compact(size):
        return CORNER.height + HEADROOM if size.height >= 28 and size.width >= 56 else 3
    steps = ((54, GRAND), (38, LARGE), (30, MEDIUM))
    # Narrow windows keep to cards of which eight, a common hand, lie side by side.
    fits = (
        card for rows, card in steps if size.height >= rows and 8 * (card.width + 1) < size.width
    )
    card = next(fits, CORNER)
    lift = 1 if size.height >= 27 else 0  # a row to lift the chosen card into
    return card.height + HEADROOM + lift


def _roomy(above: Region, size: Size, others: int, status: Region, hand: Region) -> Layout:
    left = size.width - log_width(size)
    seats_height = 5 if above.height < 17 else 7 if above.height < 24 else 9
    if others > 1 and above.height >= 27:
        seats_height = 12
    seats, middle = above.split_horizontal(seats_height)
    if others * NARROWEST_SEAT <= left and (others < 3 or above.height < 17):
        seats, log = Region(0, seats.y, left, seats.height), above.split_vertical(left)[1]
    else:
        log = middle.split_vertical(left)[1]
    middle = middle.split_vertical(left)[0]
    sets_height = 2 if middle.height < 13 else CORNER.height + 1
    pond, sets = middle.split_horizontal(middle.height - sets_height)
    edges = [seats.width * place // others for place in range(others + 1)]
    panels = [Region(x, seats.y, end - x, seats.height) for x, end in pairwise(edges)]
    notes = pond if pond.height >= others + 2 else middle
    return Layout(panels, pond, sets, log, notes, status, hand)


def _compact(above: Region, size: Size, others: int, status: Region, hand: Region) -> Layout:
    each = 2 if above.height >= 2 * others + 6 else 1
    panels = [Region(0, above.y + place * each, size.width, each) for place in range(others)]
    rest = above.split_horizontal(others * each)[1]
    pond, rest = rest.split_horizontal(1)
    sets, log = rest.split_horizontal(1)
    notes_height = max(others + 2, min(log.height - 2, 5))
    notes = Region(0, above.bottom - notes_height, size.width, notes_height)
    if log.height > notes_height:
        notes = Region(0, log.y, size.width, notes_height)
    return Layout(panels, pond, sets, log, notes, status, hand)
