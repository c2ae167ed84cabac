"""The position of each part of the generic board, for any window size and number of seats."""

import math
from typing import NamedTuple

from textual.geometry import NULL_REGION, Region, Size

from cardtui.games.base.layout import Layout
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.cards import CardSize
from cardtui.tui.screens.game.board import (
    is_compact,
    log_width,
    split_into_columns,
    stack_into_rows,
)

# For each size of window, the fewest rows that it has, then the height of the seats' panels and
# of the hand's panel. The hand's is a card's height, and a row each for the title and the keys.
HEIGHTS_BY_WINDOW = ((54, 14, 17), (43, 12, 13), (35, 9, 11), (29, 7, 11), (0, 5, 10))
# A narrow window with at least this many rows shows pictures of cards, one panel above another.
MIN_ROWS_FOR_STACKED_PICTURES = 30
STACKED_MIDDLE_ROWS = 8
MIN_SEAT_WIDTH = 16
# The columns that a card takes as a text label, such as " 10♥".
CARD_LABEL_WIDTH = 4
SPREAD_LABEL_ROWS = 2  # A row for the backs of a spread pile, and a row for their keys.
# A middle with fewer rows than this shows its piles as one line of text.
MIN_PICTURE_ROWS = 5

# The columns beside a pile for its name, its number of cards and its button.
PILE_TEXT_WIDTH = 10
SUIT_TILE_MARGIN = 4
MIDDLE_GAP = 1


class BoardRegions(NamedTuple):
    """The region of each panel on the generic board. A panel with an empty region is hidden."""

    # Each seat's panel, clockwise from the viewer's seat. The seat whose hand is shown face up
    # needs no panel, so its region is empty.
    seats: list[Region]
    middle: Region
    log: Region
    status: Region
    hand: Region


class MiddleRegions(NamedTuple):
    """The regions of the screen for the things in the middle of the table."""

    piles: list[Region]  # Each pile's card, or all the cards of a spread pile.
    suit: Region  # The large suit. It is empty if the layout has no suit.


def board_regions(size: Size, layout: Layout, has_hand: bool) -> BoardRegions:
    """Return the regions of the board. `has_hand` is false for a spectator."""
    board = Region(0, 1, size.width, size.height - 2)
    if is_compact(size):
        return _narrow_regions(size, board, layout, has_hand)
    if has_hand:
        return _player_regions(size, board, len(layout.seats) - 1)
    return _spectator_regions(size, board, len(layout.seats))


def _panel_heights(size: Size) -> tuple[int, int]:
    """Return the heights of a seat's panel and of the hand's, in a window that is not compact."""
    return next((seat, hand) for rows, seat, hand in HEIGHTS_BY_WINDOW if size.height >= rows)


def _player_regions(size: Size, board: Region, opponent_count: int) -> BoardRegions:
    """Return a player's regions: opponents at the top, then the piles beside the log."""
    seat_height, hand_height = _panel_heights(size)
    above_hand, hand = board.split_horizontal(-hand_height)
    upper, status = above_hand.split_horizontal(-1)
    table_width = size.width - log_width(size)

    if opponent_count * MIN_SEAT_WIDTH * 3 // 2 <= table_width:
        # The opponents leave room for the log to have the whole height.
        table, log = upper.split_vertical(table_width)
        seat_row, middle = table.split_horizontal(seat_height)
    else:
        seat_row, below_seats = upper.split_horizontal(seat_height)
        middle, log = below_seats.split_vertical(table_width)

    seats = split_into_columns(seat_row, opponent_count)
    return BoardRegions([NULL_REGION, *seats], middle, log, status, hand)


def _spectator_regions(size: Size, board: Region, seat_count: int) -> BoardRegions:
    """Return a spectator's regions, with the seats above and below the piles and the log."""
    seat_height, _ = _panel_heights(size)
    table, status = board.split_horizontal(-2)
    top_row, below_top_row = table.split_horizontal(seat_height)
    between_rows, bottom_row = below_top_row.split_horizontal(-seat_height)
    middle, log = between_rows.split_vertical(size.width - log_width(size))

    # The seats go clockwise round the middle, starting at the bottom left.
    bottom_left, *other_bottom_seats = split_into_columns(bottom_row, seat_count // 2)
    top_seats = split_into_columns(top_row, seat_count - seat_count // 2)
    seats = [bottom_left, *top_seats, *reversed(other_bottom_seats)]
    return BoardRegions(seats, middle, log, status, hand=NULL_REGION)


def _narrow_regions(size: Size, board: Region, layout: Layout, has_hand: bool) -> BoardRegions:
    """Return the regions of a small window, in which each panel is below the last."""
    has_pictures = size.height >= MIN_ROWS_FOR_STACKED_PICTURES
    if has_hand:
        above_hand, hand = board.split_horizontal(-_narrow_hand_height(size, layout))
        upper, status = above_hand.split_horizontal(-1)
    else:
        hand = NULL_REGION
        upper, status = board.split_horizontal(-2)

    panel_count = len(layout.seats) - 1 if has_hand else len(layout.seats)
    if has_pictures and panel_count * MIN_SEAT_WIDTH <= size.width:
        seat_row, below_seats = upper.split_horizontal(5)
        seats = split_into_columns(seat_row, panel_count)
    else:
        seats, below_seats = stack_into_rows(upper, panel_count, rows_each=1)

    if has_pictures or below_seats.height >= STACKED_MIDDLE_ROWS + 2:
        middle_height = STACKED_MIDDLE_ROWS
    elif any(pile.is_spread for pile in layout.piles):
        middle_height = 1 + SPREAD_LABEL_ROWS
    else:
        middle_height = 1
    middle, log = below_seats.split_horizontal(min(middle_height, below_seats.height))
    return BoardRegions([NULL_REGION, *seats] if has_hand else seats, middle, log, status, hand)


def _narrow_hand_height(size: Size, layout: Layout) -> int:
    """Return the height of the hand's panel in a small window, with the row for its title."""
    if size.height >= MIN_ROWS_FOR_STACKED_PICTURES:
        return 10
    labels_per_row = (size.width - 2) // CARD_LABEL_WIDTH
    label_rows = math.ceil(len(layout.hand) / labels_per_row)
    return 1 + max(label_rows, 3)


def middle_regions(middle: Region, layout: Layout) -> MiddleRegions:
    """Return where the piles and the suit go, in a centred row. Spread piles share the spare width.

    A middle that is too short for pictures has a line of text, and any spread pile below that.
    """
    if middle.height < MIN_PICTURE_ROWS:
        line, below_line = middle.split_horizontal(1)
        piles = [below_line if pile.is_spread else line for pile in layout.piles]
        return MiddleRegions(piles, suit=NULL_REGION)

    spread_count = sum(pile.is_spread for pile in layout.piles)
    card_size = _pile_card_size(middle, layout)
    spare_width = middle.width - _stacked_width(layout, card_size)
    x = middle.x + (MIDDLE_GAP if spread_count else spare_width // 2)
    y = middle.y + (middle.height - card_size.height) // 2

    piles = []
    for pile in layout.piles:
        if pile.is_spread:
            width = (spare_width - MIDDLE_GAP) // spread_count - MIDDLE_GAP
            piles.append(Region(x, middle.y, width, middle.height))
            x += width + MIDDLE_GAP
        else:
            piles.append(Region(x, y, *card_size))
            x += card_size.width + PILE_TEXT_WIDTH

    suit = Region(x, y, card_size.width + SUIT_TILE_MARGIN, card_size.height)
    return MiddleRegions(piles, suit if layout.suit else NULL_REGION)


def _pile_card_size(middle: Region, layout: Layout) -> CardSize:
    """Return the largest size of card at which the piles and the suit fit side by side."""
    has_spread_pile = any(pile.is_spread for pile in layout.piles)
    max_width = middle.width // 3 if has_spread_pile else middle.width
    sizes = (
        cards.GIANT,
        cards.EXTRA_LARGE,
        cards.LARGE,
        cards.SHORT,
        cards.SLIM,
        cards.MIN_RANK_CARD_SIZE,
    )
    for size in sizes:
        if size.height <= middle.height and _stacked_width(layout, size) <= max_width:
            return size
    return CardSize(cards.CORNER.width, min(middle.height, 6))


def _stacked_width(layout: Layout, card_size: CardSize) -> int:
    """Return the columns for the suit and the unspread piles, with cards of this size."""
    stacked_count = sum(not pile.is_spread for pile in layout.piles)
    width = stacked_count * (card_size.width + PILE_TEXT_WIDTH)
    if layout.suit:
        width += card_size.width + SUIT_TILE_MARGIN
    return width
