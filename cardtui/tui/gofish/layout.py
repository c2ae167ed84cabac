"""The position of each panel on the Go Fish board, for any window size and number of seats.

A player's board has three arrangements: full for a large window, stacked for a narrow but tall
window, and compact for any other small window. A spectator's board has an arrangement of its own.
"""

from typing import NamedTuple

from textual.geometry import NULL_REGION, Region, Size

from cardtui.tui.drawing.cards import CORNER, EXTRA_LARGE, GIANT, LARGE, MEDIUM, SHORT, CardSize
from cardtui.tui.screens.game.board import (
    is_compact,
    log_width,
    split_into_columns,
    stack_into_rows,
)

MIN_SEAT_WIDTH = 16
MIN_SETS_WIDTH = 7
# The panel of won sets is not made narrower than this just to give the hand larger cards.
COMFORTABLE_SETS_WIDTH = 15
# The height of the shortest hand panel that shows card pictures.
MIN_ROWS_FOR_CARDS = 10
# The rows that the "Play again?" dialog needs, between the seats and the won sets.
RESULT_ROWS = 8
RESULT_ROWS_FOR_MANY_PLAYERS = 10
# The width of a hand panel that shows six cards with their pips.
SIX_CARD_HAND_WIDTH = 6 * (SHORT.width + 1) + 3
# The height of a hand panel that shows one-line card labels in place of card pictures.
LABEL_HAND_HEIGHT = 4
# The rows that the coach's notes need besides one for each opponent: a title and a margin.
NOTES_EXTRA_ROWS = 2


class Layout(NamedTuple):
    """The region of each panel on the Go Fish board. A panel with an empty region is hidden."""

    # Each seat's panel, clockwise from the seat from which the game is viewed. If that seat's hand
    # is shown face up, the seat needs no panel, and the first region is empty.
    seats: list[Region]
    pond: Region
    sets: Region
    log: Region
    notes: Region
    status: Region
    hand: Region


def is_narrow_and_tall(size: Size) -> bool:
    """Return whether a narrow window is tall enough for card pictures in stacked panels."""
    return is_compact(size) and size.height >= 36


def lay_out(size: Size, opponent_count: int, ranks_in_hand: int = 0) -> Layout:
    """Return the layout of the board for a player, whose hand is at the bottom.

    In a large window, a hand with many ranks takes width from the panel of won sets beside it.
    """
    board = _board_area(size)
    above_hand, hand = board.split_horizontal(board.height - _hand_height(size))
    status_height = 2 if size.height >= 29 else 1
    upper, status = above_hand.split_horizontal(above_hand.height - status_height)

    if is_narrow_and_tall(size):
        return _lay_out_stacked(size, opponent_count, upper, status, hand)
    if is_compact(size):
        return _lay_out_compact(size, opponent_count, upper, status, hand)

    hand, sets = hand.split_vertical(size.width - _sets_width(size, ranks_in_hand))
    return _lay_out_full(size, opponent_count, upper, status, hand, sets)


def lay_out_for_result(size: Size, opponent_count: int) -> Layout:
    """Return the layout of a large window for a player whose game is over.

    The hand is no longer needed, so the sets that the player won take its place, with the log
    beside them. The "Play again?" dialog goes where the pond is, across the whole window.
    """
    playing = lay_out(size, opponent_count)
    seat_row, below_seats = _board_area(size).split_horizontal(playing.seats[1].height)
    dialog_rows = RESULT_ROWS if opponent_count <= 2 else RESULT_ROWS_FOR_MANY_PLAYERS
    middle_rows = max(playing.hand.y - below_seats.y, dialog_rows)
    middle, bottom = below_seats.split_horizontal(middle_rows)
    sets, log = bottom.split_vertical(size.width - log_width(size))

    seats = [NULL_REGION, *split_into_columns(seat_row, opponent_count)]
    return Layout(seats, middle, sets, log, notes=NULL_REGION, status=NULL_REGION, hand=NULL_REGION)


def lay_out_for_spectator(size: Size, seat_count: int) -> Layout:
    """Return the layout of the board for a spectator: a panel for every seat, and no hand."""
    board = _board_area(size)
    table, status = board.split_horizontal(board.height - 2)

    if is_compact(size):
        rows_per_seat = 2 if table.height >= 2 * seat_count + 9 else 1
        seats, below_seats = stack_into_rows(table, seat_count, rows_per_seat)
        pond, log = below_seats.split_horizontal(10 if is_narrow_and_tall(size) else 1)
    else:
        seat_height = _spectator_seat_height(table.height)
        top_row, below_top_row = table.split_horizontal(seat_height)
        middle, bottom_row = below_top_row.split_horizontal(below_top_row.height - seat_height)
        pond, log = middle.split_vertical(size.width - log_width(size))

        # The seats go clockwise round the pond, starting at the bottom left.
        bottom_left, *other_bottom_seats = split_into_columns(bottom_row, seat_count // 2)
        top_seats = split_into_columns(top_row, seat_count - seat_count // 2)
        seats = [bottom_left, *top_seats, *reversed(other_bottom_seats)]

    return Layout(
        seats, pond, sets=NULL_REGION, log=log, notes=NULL_REGION, status=status, hand=NULL_REGION
    )


def _lay_out_full(
    size: Size, opponent_count: int, upper: Region, status: Region, hand: Region, sets: Region
) -> Layout:
    """Return the layout for a large window: opponents at the top, then the pond beside the log."""
    log_left = size.width - log_width(size)
    seat_row, middle = upper.split_horizontal(_opponent_seat_height(upper.height))
    pond, log = middle.split_vertical(log_left)
    if opponent_count == 1:
        # A single opponent's panel does not need the window's whole width, so the log extends
        # upwards beside that panel.
        seat_row = Region(0, seat_row.y, log_left, seat_row.height)
        _, log = upper.split_vertical(log_left)

    # The panel of the coach's notes covers the pond, and extends upwards if it needs more rows.
    missing_rows = max(opponent_count + NOTES_EXTRA_ROWS - pond.height, 0)
    notes = pond.grow((missing_rows, 0, 0, 0))

    seats = split_into_columns(seat_row, opponent_count)
    return Layout([NULL_REGION, *seats], pond, sets, log, notes, status, hand)


def _lay_out_stacked(
    size: Size, opponent_count: int, upper: Region, status: Region, hand: Region
) -> Layout:
    """Return the layout for a narrow, tall window: opponents above the pond, log and won sets."""
    if opponent_count * MIN_SEAT_WIDTH <= size.width:
        seat_row, below_seats = upper.split_horizontal(7 if upper.height >= 25 else 5)
        seats = split_into_columns(seat_row, opponent_count)
    else:
        rows_per_seat = 2 if upper.height >= 2 * opponent_count + 16 else 1
        seats, below_seats = stack_into_rows(upper, opponent_count, rows_per_seat)

    # The pond takes all but 11 of the rows below the seats, leaving those for the log and the won
    # sets. However, the pond's height is kept from 6 to 12 rows.
    pond_height = max(min(below_seats.height - 11, 12), 6)
    pond, below_pond = below_seats.split_horizontal(pond_height)
    sets_height = 6 if below_pond.height >= 11 else 4
    log, sets = below_pond.split_horizontal(below_pond.height - sets_height)

    notes = Region(0, pond.y, size.width, max(pond.height, opponent_count + NOTES_EXTRA_ROWS))
    return Layout([NULL_REGION, *seats], pond, sets, log, notes, status, hand)


def _lay_out_compact(
    size: Size, opponent_count: int, upper: Region, status: Region, hand: Region
) -> Layout:
    """Return the layout for a small window: a row or two for each panel, the rest for the log."""
    rows_per_seat = 2 if upper.height >= 2 * opponent_count + 6 else 1
    seats, below_seats = stack_into_rows(upper, opponent_count, rows_per_seat)
    pond, below_pond = below_seats.split_horizontal(1)
    sets, log = below_pond.split_horizontal(1)

    # The panel of the coach's notes covers the top of the game log. If the panel is taller than the
    # log, it extends upwards over the other panels.
    notes_height = max(opponent_count + NOTES_EXTRA_ROWS, min(log.height, 6))
    notes_top = log.y if log.height > notes_height else upper.bottom - notes_height
    notes = Region(0, notes_top, size.width, notes_height)
    return Layout([NULL_REGION, *seats], pond, sets, log, notes, status, hand)


def _board_area(size: Size) -> Region:
    """Return the part of the window between the title bar and the key bar."""
    return Region(0, 1, size.width, size.height - 2)


def _hand_height(size: Size) -> int:
    """Return the height of the hand panel, including its border, in a window of this size."""
    if size.height < 28:
        return LABEL_HAND_HEIGHT if is_compact(size) else MIN_ROWS_FOR_CARDS
    if is_compact(size) and not is_narrow_and_tall(size):
        return MIN_ROWS_FOR_CARDS

    title_and_key_rows = 2
    # The hand panel is taller than a card, so that cards of one rank can be stacked.
    spare_rows = 2 if size.height >= 34 else 1
    return _hand_card_size(size).height + title_and_key_rows + spare_rows


def _hand_card_size(size: Size) -> CardSize:
    """Return the size of the cards in the hand: the largest that suits the window's height.

    A size above `LARGE` is used only if six such cards fit side by side in the hand panel.
    """
    hand_width = size.width if is_compact(size) else size.width - log_width(size)
    for min_window_height, card_size in ((54, GIANT), (38, EXTRA_LARGE)):
        if size.height >= min_window_height and 6 * (card_size.width + 1) < hand_width:
            return card_size
    return LARGE


def _sets_width(size: Size, ranks_in_hand: int) -> int:
    """Return the width of the panel of won sets beside the hand, or 0 if there is no room."""
    spare_width = size.width - _hand_width(ranks_in_hand, MEDIUM)
    if spare_width < COMFORTABLE_SETS_WIDTH:
        spare_width = size.width - _hand_width(ranks_in_hand, CORNER)
    if spare_width < MIN_SETS_WIDTH:
        return 0
    return min(log_width(size), spare_width)


def _hand_width(ranks_in_hand: int, card_size: CardSize) -> int:
    """Return the width of a hand panel that has room for a stack of this size for each rank."""
    return max(SIX_CARD_HAND_WIDTH, ranks_in_hand * (card_size.width + 1) + 1)


def _opponent_seat_height(available_rows: int) -> int:
    """Return the height of an opponent's panel. Those panels and the pond share the rows given."""
    for min_rows, seat_height in ((32, 14), (25, 12), (19, 9), (14, 7)):
        if available_rows >= min_rows:
            return seat_height
    return 5


def _spectator_seat_height(available_rows: int) -> int:
    """Return the height of a seat panel when there are seats both above and below the pond."""
    if available_rows < 26:
        return 5
    if available_rows < 35:
        return 7
    return 12
