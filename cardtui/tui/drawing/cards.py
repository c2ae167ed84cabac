"""Cards at every size, face up and face down. Each picture is drawn once and then kept."""

from functools import lru_cache

from textual.geometry import Region, Size

from cardtui.core.cards import Card, Rank
from cardtui.core.sentences import card_symbol
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.palette import Palette

NEW_MARK = "★"


CardSize = Size  # The height counts the two edge rows, which a one-line card does not have.

LINE = CardSize(3, 1)
CORNER = CardSize(5, 5)
MEDIUM = CardSize(7, 7)
SLIM = CardSize(7, 8)  # These two give up the lower index, to fit their pips into a short window.
SHORT = CardSize(9, 8)
LARGE = CardSize(9, 9)
WIDE = CardSize(11, 9)
EXTRA_LARGE = CardSize(13, 11)
GIANT = CardSize(19, 15)
SIZES = (GIANT, EXTRA_LARGE, WIDE, LARGE, MEDIUM, CORNER, LINE)

# Where the pips go: rows 0 to 4 that have a pip at each side, and rows that have one in the middle.
PIPS = {
    2: ("", "04"),
    3: ("", "024"),
    4: ("04", ""),
    5: ("04", "2"),
    6: ("024", ""),
    7: ("024", "1"),
    8: ("024", "13"),
    9: ("0134", "2"),
    10: ("0134", "13"),
}


def largest_size_within(width: int, height: int) -> CardSize:
    return next((size for size in SIZES if size.width <= width and size.height <= height), LINE)


def card_picture(
    card: Card | None, size: CardSize, palette: Palette, chosen: bool = False
) -> Canvas:
    """One card; None is a card face down."""
    return (
        back_picture(size, palette)
        if card is None
        else stack_picture((card,), size, palette, chosen)
    )


@lru_cache(128)
def stack_picture(
    cards: tuple[Card, ...],
    size: CardSize,
    palette: Palette,
    chosen: bool = False,
    new: frozenset[Card] = frozenset(),
    is_shaded: bool = False,
) -> Canvas:
    """The last card whole, and above it the index of each card behind it."""
    canvas = Canvas(size.width, size.height + len(cards) - 1, palette)
    front, behind = ("card-shade", "card") if is_shaded else ("card", "card-shade")
    front, behind = ("chosen", "chosen") if chosen else (front, behind)
    if size == LINE:
        bg = "chosen" if chosen else "label"
        canvas.text(0, 0, card_symbol(cards[-1]).rjust(3), _fg(cards[-1], palette), bg)
        return canvas
    bg_colours = [front if (len(cards) - n) % 2 else behind for n in range(len(cards))]
    draw_blank(canvas, bg_colours[0], front, chosen)
    for row, (card, bg) in enumerate(zip(cards, bg_colours, strict=True), start=1):
        if palette.has_colour_blocks:
            canvas.fill(Region(0, row, size.width, 1), bg)
        canvas.text(1, row, card_symbol(card), _fg(card, palette))
        if card in new:
            canvas.text(max(size.width - 2, CORNER.width - 1), row, NEW_MARK, "blue bold")
    _face(canvas, Region(0, len(cards), size.width, size.height - 2), cards[-1])
    return canvas


@lru_cache(64)
def back_picture(size: CardSize, palette: Palette) -> Canvas:
    canvas = Canvas(size.width, size.height, palette)
    if size == LINE:
        canvas.text(0, 0, "░" * size.width, "back-pattern", "back")
        return canvas
    if not palette.has_colour_blocks:
        canvas.fill(canvas.region, "back")
        canvas.box(canvas.region, "back-pattern")
        for y in range(1, size.height - 1):
            canvas.text(1, y, "░" * (size.width - 2), "back-pattern")
        return canvas
    # A cream margin all round, half a cell wide at the sides, and a lattice of diamonds within.
    draw_blank(canvas)
    for y in range(1, size.height - 1):
        lattice = ("◆·" * size.width)[y % 2 :][: size.width - 2]
        canvas.text(0, y, "▌", "card", "back")
        canvas.text(1, y, lattice, "back-pattern", "back")
        canvas.text(size.width - 1, y, "▐", "card", "back")
    return canvas


@lru_cache(32)
def rank_picture(rank: Rank, size: CardSize, palette: Palette) -> Canvas:
    """A card with no suit, which stands for an ask."""
    canvas = Canvas(size.width, size.height, palette)
    draw_blank(canvas)
    canvas.text(1, 1, rank.label, "blue bold")
    middle = Region(1, 2, size.width - 2, size.height - 3)
    if not palette.has_colour_blocks:
        canvas.centred_text(middle.y + middle.height // 2, "?", "blue bold")
        return canvas
    is_court = rank in sprites.COURT and middle.height >= 5
    sprite = sprites.COURT[rank] if is_court else sprites.text_sprite(rank.label)
    dots = sprite.split()
    scale = max(min(middle.width // len(dots[0]), 2 * middle.height // len(dots)), 1)
    canvas.centred_pixels(middle, sprites.to_pixels(sprite, "blue", scale))
    return canvas


def _fg(card: Card, palette: Palette) -> str:
    return f"{palette.suit_colour(card.suit)} bold"


def draw_blank(canvas: Canvas, top: str = "card", bg: str = "card", chosen: bool = False) -> None:
    """The card's own shape: half blocks above and below, or else an outline."""
    width, height = canvas.width, canvas.height
    if canvas.palette.has_colour_blocks:
        canvas.text(0, 0, "▄" * width, top)
        canvas.fill(Region(0, 1, width, height - 2), bg)
        canvas.text(0, height - 1, "▀" * width, bg)
    else:
        canvas.fill(canvas.region, bg)
        canvas.box(canvas.region, "black", heavy=chosen)


def _face(canvas: Canvas, body: Region, card: Card) -> None:
    fg = _fg(card, canvas.palette)
    middle = body.shrink((1, 1, 0, 1))
    if middle.height != 5:  # which the pips need all of
        canvas.right_aligned_text(body.right - 1, body.bottom - 1, card.rank.label, fg)
        middle = middle.shrink((0, 0, 1, 0))
    if middle.height < 1:
        return
    if middle.height < 5:
        canvas.centred_text(middle.y + middle.height // 2, card.suit.symbol, fg)
    elif card.rank in PIPS:
        _pips(canvas, middle, card)
    else:
        _figure(canvas, middle, card)


def _pips(canvas: Canvas, middle: Region, card: Card) -> None:
    sides, centres = PIPS[card.rank]
    centre, reach = canvas.width // 2, max(2, (middle.width - 1) // 4)
    gap = 2 if middle.height >= 9 else 1
    top = middle.y + (middle.height - 4 * gap) // 2
    spots = [(centre + side, row) for row in sides for side in (-reach, reach)]
    for x, row in [*spots, *((centre, row) for row in centres)]:
        canvas.text(x, top + int(row) * gap, card.suit.symbol, _fg(card, canvas.palette))


def _figure(canvas: Canvas, middle: Region, card: Card) -> None:
    """A court figure, or the ace's one big pip."""
    fg = canvas.palette.suit_colour(card.suit)
    if not canvas.palette.has_colour_blocks:
        rows = sprites.COURT_ASCII.get(card.rank, ("", ".-.", "( {} )", "'-'", ""))
        for y, row in enumerate(rows, start=middle.y + (middle.height - 5) // 2):
            canvas.centred_text(y, row.format(card.suit.symbol), fg)
        return
    sprite = sprites.BIG_PIPS[card.suit] if card.rank is Rank.ACE else sprites.COURT[card.rank]
    picture = sprites.to_pixels(sprite, fg, scale=2 if middle.height >= 10 else 1)
    top = middle.y + (middle.height - len(picture) // 2) // 2
    canvas.pixels((canvas.width - len(picture[0])) // 2, top, picture)
