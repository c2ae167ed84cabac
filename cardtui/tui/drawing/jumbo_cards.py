"""Jumbo cards, whose rank fills the face so that it can be read across a room."""

from functools import lru_cache

from textual.geometry import Region

from cardtui.core.cards import Card
from cardtui.core.sentences import card_symbol
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import CardSize
from cardtui.tui.drawing.palette import Palette

MIN_ROWS, TALLEST = 6, 30  # rows
RANKS = {
    "2": ".###. #...# ....# ..##. .#... #.... #####",
    "3": ".###. #...# ....# ..##. ....# #...# .###.",
    "4": "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
    "5": "##### #.... ####. ....# ....# #...# .###.",
    "6": ".###. #.... #.... ####. #...# #...# .###.",
    "7": "##### ....# ...#. ..#.. ..#.. .#... .#...",
    "8": ".###. #...# #...# .###. #...# #...# .###.",
    "9": ".###. #...# #...# .#### ....# ....# .###.",
    "10": ".#..##. ##.#..# .#.#..# .#.#..# .#.#..# .#.#..# .#..##.",
    "J": "..### ...#. ...#. ...#. ...#. #..#. .##..",
    "Q": ".###. #...# #...# #...# #.#.# #..#. .##.#",
    "K": "#...# #..#. #.#.. ##... #.#.. #..#. #...#",
    "A": ".###. #...# #...# ##### #...# #...# #...#",
}


def largest_size_within(width: int, height: int) -> CardSize:
    """In the shape of a real card. With too little room, it is one of the ordinary sizes."""
    rows = min(height, width * 7 // 10 + 1, TALLEST)
    if rows < MIN_ROWS:
        return cards.largest_size_within(width, height)
    return CardSize(min(width, round((rows - 1) * 10 / 7)), rows)


@lru_cache(64)
def card_picture(
    card: Card | None, size: CardSize, palette: Palette, chosen: bool = False
) -> Canvas:
    """None is a card face down."""
    if card is None or size.height < MIN_ROWS:
        return cards.card_picture(card, size, palette, chosen)
    canvas, fg = Canvas(size.width, size.height, palette), palette.suit_colour(card.suit)
    bg = "chosen" if chosen else "card"
    cards.draw_blank(canvas, bg, bg, chosen)
    canvas.text(1, 1, card_symbol(card), f"{fg} bold")
    canvas.right_aligned_text(size.width - 1, size.height - 2, card.suit.symbol, f"{fg} bold")
    body = canvas.region.shrink((2, 1, 1, 1))
    if palette.has_colour_blocks and (scale := body.height // 13):
        body, foot = body.split_horizontal(body.height - 5 * scale - 1)
        emblem = sprites.COURT.get(card.rank) or sprites.BIG_PIPS[card.suit]
        canvas.centred_pixels(foot, sprites.to_pixels(emblem, fg, scale))
    _draw_rank(canvas, body, card.rank.label, fg)
    return canvas


def _draw_rank(canvas: Canvas, area: Region, label: str, fg: str) -> None:
    """Every rank is scaled as the widest is. A small card takes the banners' smaller letters."""
    small = sprites.text_sprite(label)
    if canvas.palette.has_colour_blocks:
        dots = min(area.width - area.width // 12, 2 * area.height)
        sprite, scale = RANKS[label], dots // 7
        if scale < min(dots // 5, 2):
            sprite, scale = small, dots // 5
        canvas.centred_pixels(area, sprites.to_pixels(sprite, fg, scale))
    elif scale := min(area.width // 10, area.height // 5):
        rows = sprites.to_pixels(small, fg, scale)
        for y, row in enumerate(rows, start=area.y + (area.height - len(rows)) // 2):
            canvas.centred_text(y, "".join("██" if dot else "  " for dot in row), fg)
    else:
        canvas.centred_text(area.y + (area.height - 1) // 2, label, f"{fg} bold")
