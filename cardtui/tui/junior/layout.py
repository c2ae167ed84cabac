"""The position of each part of the Junior board: the pond, each seat's area in it, and the hand."""

from typing import NamedTuple

from textual.geometry import Region, Size

from cardtui.tui.drawing.palette import Palette

# The sizes at which a creature card can be drawn, in order of preference.
CARD_SIZES = (
    Size(29, 17),
    Size(27, 17),
    Size(15, 11),
    Size(19, 8),
    Size(15, 8),
    Size(13, 8),
    Size(11, 8),
    Size(9, 5),
    Size(7, 5),
    Size(5, 5),
)
# The greatest width of a Junior card on a terminal that cannot draw blocks of colour.
MAX_OUTLINE_CARD_WIDTH = 19
SMALL_HAND_ROWS = 5
# In a seat's area of at least this size, the player's face goes beside the water that holds their
# won pairs. In a smaller area, the face goes above the water.
MIN_SIDE_BY_SIDE_SIZE = Size(32, 9)


class SeatArea(NamedTuple):
    """One seat's part of the pond: the player's face, and the water in which their pairs swim."""

    face: Region
    water: Region

    @property
    def is_side_by_side(self) -> bool:
        """Whether the face is beside the water. If not, the face is above the water."""
        return self.face.y == self.water.y


class Layout(NamedTuple):
    """The region of each part of the Junior board."""

    pond: Region  # The top part of the board, which holds the seat areas and the draw pile.
    seats: list[SeatArea]
    draw_pile: Region  # The strip between the seat areas that holds the pond's face-down cards.
    hand: Region


def lay_out(size: Size, seat_count: int, has_hand: bool) -> Layout:
    """Return the layout of the Junior board for a window size.

    The seats are in a row across the pond, half on each side of the draw pile.
    """
    board = Region(0, 1, size.width, size.height - 2)
    hand_rows = _hand_rows(size.height)
    arrow_rows = _arrow_rows(board.height, hand_rows)
    pond_height = board.height - hand_rows - arrow_rows if has_hand else board.height
    pond, below_pond = board.split_horizontal(pond_height)
    hand = below_pond.shrink((arrow_rows, 0, 0, 0))

    min_pile_width = 9 if size.width < 110 else 17
    seat_width = (size.width - min_pile_width) // seat_count
    pile_width = size.width - seat_width * seat_count
    seats_on_left = seat_count // 2
    draw_pile = Region(seat_width * seats_on_left, pond.y, pile_width, pond.height)

    seats = []
    for seat in range(seat_count):
        is_on_left = seat < seats_on_left
        x = seat_width * seat if is_on_left else seat_width * seat + pile_width
        seats.append(_split_seat_area(Region(x, pond.y, seat_width, pond.height), is_on_left))
    return Layout(pond, seats, draw_pile, hand)


def _hand_rows(window_height: int) -> int:
    """Return the height of the cards in the hand, in a window of this height."""
    for min_window_height, rows in ((42, 17), (29, 11), (22, 8)):
        if window_height >= min_window_height:
            return rows
    return SMALL_HAND_ROWS


def _arrow_rows(board_height: int, hand_rows: int) -> int:
    """Return how many rows to leave between the pond and the hand for the guiding arrow."""
    if hand_rows == SMALL_HAND_ROWS:
        return 1
    return 2 if board_height - hand_rows < 17 else 4


def _split_seat_area(area: Region, is_on_left: bool) -> SeatArea:
    """Split a seat's area into a part for the player's face and a part for their water.

    If the two parts are side by side, the face is the one nearer to the edge of the window.
    """
    if area.width < MIN_SIDE_BY_SIDE_SIZE.width or area.height < MIN_SIDE_BY_SIDE_SIZE.height:
        face_height = 6 if area.height >= 12 and area.width > 11 else 4
        face, water = area.split_horizontal(face_height)
        return SeatArea(face, water)

    face_width = 24 if area.width >= 56 and area.height >= 18 else 12
    if is_on_left:
        face, water = area.split_vertical(face_width)
    else:
        water, face = area.split_vertical(-face_width)
    return SeatArea(face, water)


def card_sizes(palette: Palette) -> list[Size]:
    """Return the sizes at which a creature card can be drawn with a palette, best first."""
    if palette.has_colour_blocks:
        return list(CARD_SIZES)
    return [size for size in CARD_SIZES if size.width <= MAX_OUTLINE_CARD_WIDTH]
