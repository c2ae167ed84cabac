"""Pictures of playing cards at every size, face up and face down.

The pictures are cached and shared, so callers must not draw on them.
"""

from functools import lru_cache

from textual.geometry import Region, Size

from cardtui.core.cards import Card, Rank, Suit
from cardtui.core.sentences import card_symbol
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.palette import Palette

# The mark on a card that has just arrived in a hand.
NEW_MARK = "★"

# A card's width and height in cells. The height includes the top and bottom edge rows, except
# for the one-row size LINE, which has no edges.
CardSize = Size

LINE = CardSize(3, 1)
NARROW = CardSize(4, 5)
CORNER = CardSize(5, 5)
MEDIUM = CardSize(7, 7)
# The sizes SLIM and SHORT are for windows with few rows. Such cards omit the rank in the bottom
# corner, to leave enough rows for the pips (suit symbols).
SLIM = CardSize(7, 8)
SHORT = CardSize(9, 8)
LARGE = CardSize(9, 9)
WIDE = CardSize(11, 9)
EXTRA_LARGE = CardSize(13, 11)
GIANT = CardSize(19, 15)
MIN_RANK_CARD_SIZE = CardSize(7, 6)  # The smallest card that has room for a large numeral.
# The card sizes that `largest_size_within` chooses from, largest first.
SIZES = (GIANT, EXTRA_LARGE, WIDE, LARGE, MEDIUM, CORNER, LINE)
# The sizes at which the cards of a hand can be drawn, largest first.
HAND_SIZES = (GIANT, EXTRA_LARGE, WIDE, LARGE, SHORT, SLIM, MEDIUM, CORNER, NARROW)

MIN_BACK_ROWS = 3  # The fewest rows in which the back of a card can be drawn.
MAX_FAN_STEP = 3  # The most columns from one face-down card to the next in a fan.

# The number of rows that a card's pips (suit symbols) or court figure need.
PIP_ROWS = 5
# Where each number card's pips (suit symbols) go, as two lists of rows, with row 0 at the top. Rows
# in the first list have a pip on each side; rows in the second have one in the centre.
PIP_LAYOUTS: dict[int, tuple[list[int], list[int]]] = {
    2: ([], [0, 4]),
    3: ([], [0, 2, 4]),
    4: ([0, 4], []),
    5: ([0, 4], [2]),
    6: ([0, 2, 4], []),
    7: ([0, 2, 4], [1]),
    8: ([0, 2, 4], [1, 3]),
    9: ([0, 1, 3, 4], [2]),
    10: ([0, 1, 3, 4], [1, 3]),
}


def largest_size_within(width: int, height: int) -> CardSize:
    """Return the largest card size that fits in the given cells, or LINE if no size fits."""
    for size in SIZES:
        if size.width <= width and size.height <= height:
            return size
    return LINE


def card_picture(
    card: Card | None, size: CardSize, palette: Palette, chosen: bool = False
) -> Canvas:
    """Return a picture of one card, highlighted if `chosen`. A card of None is drawn face down."""
    if card is None:
        return back_picture(size, palette)
    return stack_picture((card,), size, palette, chosen)


@lru_cache(128)
def stack_picture(
    cards: tuple[Card, ...],
    size: CardSize,
    palette: Palette,
    chosen: bool = False,
    new: frozenset[Card] = frozenset(),
    is_shaded: bool = False,
    is_dimmed: bool = False,
) -> Canvas:
    """Return a picture of overlapping cards: the last card whole, and one row of each other card.

    `chosen` highlights the whole stack, and the cards in `new` are marked with a star. The cards
    alternate between a lighter and a darker shade; `is_shaded` gives the front card the darker
    shade. `is_dimmed` makes the cards grey.

    A stack too small for pips shows its number of cards instead. If `size` is LINE (one row of
    text), only the last card is drawn.
    """
    canvas = Canvas(size.width, size.height + len(cards) - 1, palette)
    front_card = cards[-1]
    if size == LINE:
        bg = "chosen" if chosen else "label"
        canvas.text(0, 0, card_symbol(front_card).rjust(3), _bold_fg(front_card, palette), bg)
        return canvas

    bg_colours = _stack_colours(len(cards), chosen, is_shaded, is_dimmed)
    draw_blank_card(canvas, top=bg_colours[0], bg=bg_colours[-1], chosen=chosen)
    if is_dimmed and not palette.has_colour_blocks:
        # The terminal may have no grey to show, so a dimmed card also gets dotted edges.
        for edge_row in (0, canvas.height - 1):
            canvas.text(0, edge_row, "." * canvas.width, "black")
    for row, (card, bg) in enumerate(zip(cards, bg_colours, strict=True), start=1):
        if palette.has_colour_blocks:
            canvas.fill(Region(0, row, size.width, 1), bg)
        _draw_corner(canvas, row, card, is_new=card in new)

    body = Region(0, len(cards), size.width, size.height - 2)
    has_room_for_pips = body.height > PIP_ROWS
    if len(cards) > 1 and not has_room_for_pips:
        # A small face's suit would look like one more row of the stack.
        canvas.centred_text(body.bottom - 1, f"×{len(cards)}", "blue bold")
    else:
        _draw_face(canvas, body, front_card)
    return canvas


def _draw_corner(canvas: Canvas, row: int, card: Card, is_new: bool) -> None:
    """Draw a card's rank and suit at the left of a row, and a star at the right if it is new."""
    symbol = card_symbol(card)
    left = 1
    if is_new:
        star_column = min(max(canvas.width - 2, CORNER.width - 1), canvas.width - 1)
        canvas.text(star_column, row, NEW_MARK, "blue bold")
        left = min(left, star_column - len(symbol))
    canvas.text(left, row, symbol, _bold_fg(card, canvas.palette))


def _stack_colours(card_count: int, chosen: bool, is_shaded: bool, is_dimmed: bool) -> list[str]:
    """Return the background colour of each card in a stack, from the back card to the front."""
    if chosen:
        shades = ("chosen", "chosen-shade")
    elif is_dimmed:
        shades = ("card-dimmed", "card-dimmed")
    elif is_shaded:
        shades = ("card-shade", "card")
    else:
        shades = ("card", "card-shade")
    return [shades[depth % 2] for depth in reversed(range(card_count))]


@lru_cache(64)
def back_picture(size: CardSize, palette: Palette, chosen: bool = False) -> Canvas:
    """Return a picture of a face-down card, highlighted if `chosen`."""
    canvas = Canvas(size.width, size.height, palette)
    if size == LINE:
        canvas.text(0, 0, "░" * size.width, "back-pattern", "back")
        return canvas
    if not palette.has_colour_blocks:
        canvas.fill(canvas.region, "back")
        canvas.box(canvas.region, "back-pattern", heavy=chosen)
        for y in range(1, size.height - 1):
            canvas.text(1, y, "░" * (size.width - 2), "back-pattern")
        return canvas

    # A card's back is a lattice of diamonds inside a cream margin, half a cell wide at the sides.
    margin = "chosen" if chosen else "card"
    lattice_fg, lattice_bg = ("back", "chosen-shade") if chosen else ("back-pattern", "back")
    draw_blank_card(canvas, top=margin, bg=margin)
    pattern = "◆·" * size.width
    for y in range(1, size.height - 1):
        shift = y % 2
        lattice = pattern[shift:][: size.width - 2]
        canvas.text(0, y, "▌", margin, lattice_bg)
        canvas.text(1, y, lattice, lattice_fg, lattice_bg)
        canvas.text(size.width - 1, y, "▐", margin, lattice_bg)
    return canvas


def draw_backs(canvas: Canvas, area: Region, count: int) -> None:
    """Draw a fan of `count` face-down cards, or as many as the area has columns for.

    In an area too small for one whole card, each card is drawn as a thin edge.
    """
    if area.height < MIN_BACK_ROWS or area.width < CORNER.width:
        edge = "▎" if canvas.palette.has_colour_blocks else "▌"
        for y in area.line_range:
            canvas.text(area.x, y, edge * min(count, area.width), "card", "back")
        return

    card_size = max(largest_size_within(area.width - count + 1, area.height), CORNER)
    back = back_picture(card_size, canvas.palette)
    if area.height < card_size.height:
        back = _shorten_back(back)

    spare_width = area.width - card_size.width
    step = max(min(spare_width // max(count - 1, 1), MAX_FAN_STEP), 1)
    top = area.y + (area.height - back.height) // 2
    for index in range(min(count, spare_width + 1)):
        canvas.paste(area.x + index * step, top, back)


def _shorten_back(back: Canvas) -> Canvas:
    """Return a five-row card back cut down to three rows.

    A coloured back loses its top and bottom edges. An outlined back loses two middle rows.
    """
    short = Canvas(back.width, MIN_BACK_ROWS, back.palette)
    if back.palette.has_colour_blocks:
        short.rows = back.rows[1:-1]
    else:
        short.rows = [*back.rows[:2], back.rows[-1]]
    return short


@lru_cache(32)
def rank_picture(rank: Rank, size: CardSize, palette: Palette, suit: Suit | None = None) -> Canvas:
    """Return a picture of a card whose rank fills its face. With no suit, the card is blue."""
    canvas = Canvas(size.width, size.height, palette)
    draw_blank_card(canvas)
    colour = palette.suit_colour(suit) if suit else "blue"
    canvas.text(1, 1, rank.label + (suit.symbol if suit else ""), f"{colour} bold")
    middle = Region(1, 2, size.width - 2, size.height - 3)
    if not palette.has_colour_blocks:
        canvas.centred_text(middle.y + middle.height // 2, "?", f"{colour} bold")
        return canvas

    if rank in sprites.COURT and middle.height >= PIP_ROWS:
        sprite = sprites.COURT[rank]
    else:
        sprite = sprites.text_sprite(rank.label)
    pixel_rows = sprite.split()
    scale_across = middle.width // len(pixel_rows[0])
    scale_down = 2 * middle.height // len(pixel_rows)
    scale = max(min(scale_across, scale_down), 1)
    canvas.centred_pixels(middle, sprites.to_pixels(sprite, colour, scale))
    return canvas


def _bold_fg(card: Card, palette: Palette) -> str:
    """Return the foreground for text on a card: the colour of the card's suit, in bold."""
    return f"{palette.suit_colour(card.suit)} bold"


def draw_blank_card(
    canvas: Canvas, top: str = "card", bg: str = "card", chosen: bool = False
) -> None:
    """Draw an empty card that fills the canvas.

    With colour blocks, the top and bottom edges are half a row thick, and `top` is the colour of
    the top edge. Without colour blocks, the card gets an outline, which is heavy if `chosen`.
    """
    if canvas.palette.has_colour_blocks:
        canvas.text(0, 0, "▄" * canvas.width, top)
        canvas.fill(Region(0, 1, canvas.width, canvas.height - 2), bg)
        canvas.text(0, canvas.height - 1, "▀" * canvas.width, bg)
    else:
        canvas.fill(canvas.region, bg)
        canvas.box(canvas.region, "black", heavy=chosen)


def _draw_face(canvas: Canvas, body: Region, card: Card) -> None:
    """Draw a card's pips or figure, and the rank in its bottom corner, as far as space allows.

    `body` is the card without its top and bottom edge rows.
    """
    fg = _bold_fg(card, canvas.palette)
    middle = body.shrink((1, 1, 0, 1))

    # Repeat the rank in the bottom corner only if there is a row to spare below the pips (suit
    # symbols). On a smaller card it could be mistaken for a stack's number of cards.
    if middle.height > PIP_ROWS:
        canvas.right_aligned_text(body.right - 1, body.bottom - 1, card.rank.label, fg)
        middle = middle.shrink((0, 0, 1, 0))

    if middle.height < 1:
        return
    if middle.height < PIP_ROWS:
        canvas.centred_text(middle.y + middle.height // 2, card.suit.symbol, fg)
    elif card.rank in PIP_LAYOUTS:
        _draw_pips(canvas, middle, card)
    else:
        _draw_figure(canvas, middle, card)


def _draw_pips(canvas: Canvas, area: Region, card: Card) -> None:
    """Draw a number card's suit symbols, arranged as on a real card."""
    side_rows, centre_rows = PIP_LAYOUTS[card.rank]
    centre = canvas.width // 2
    side_offset = max(2, (area.width - 1) // 4)
    row_step = 2 if area.height >= 2 * PIP_ROWS - 1 else 1
    top = area.y + (area.height - (PIP_ROWS - 1) * row_step) // 2
    fg = _bold_fg(card, canvas.palette)

    for row in side_rows:
        y = top + row * row_step
        canvas.text(centre - side_offset, y, card.suit.symbol, fg)
        canvas.text(centre + side_offset, y, card.suit.symbol, fg)
    for row in centre_rows:
        canvas.text(centre, top + row * row_step, card.suit.symbol, fg)


def _draw_figure(canvas: Canvas, area: Region, card: Card) -> None:
    """Draw the figure on a jack, queen or king, or the single large suit symbol on an ace."""
    fg = canvas.palette.suit_colour(card.suit)
    if not canvas.palette.has_colour_blocks:
        rows = sprites.COURT_ASCII.get(card.rank, sprites.ACE_ASCII)
        top = area.y + (area.height - PIP_ROWS) // 2
        for y, row in enumerate(rows, start=top):
            canvas.centred_text(y, row.format(card.suit.symbol), fg)
        return

    sprite = sprites.BIG_PIPS[card.suit] if card.rank is Rank.ACE else sprites.COURT[card.rank]
    scale = 2 if area.height >= 2 * PIP_ROWS else 1
    picture = sprites.to_pixels(sprite, fg, scale)
    left = (canvas.width - len(picture[0])) // 2
    top = area.y + (area.height - len(picture) // 2) // 2
    canvas.pixels(left, top, picture)
