"""Pictures of jumbo cards, whose rank fills the face so as to be readable across a room."""

from functools import lru_cache

from textual.geometry import Region

from cardtui.core.cards import Card
from cardtui.core.sentences import card_symbol
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import CardSize
from cardtui.tui.drawing.palette import Palette

# The heights of the smallest and the largest jumbo card.
MIN_ROWS = 6
MAX_ROWS = 30
# A jumbo (extra-large) card has a picture below its rank: a jack, queen, king or suit symbol. The
# picture's scale is the card's inner height divided by this number, rounded down. At scale 0 the
# picture is left out.
ROWS_PER_EMBLEM_SCALE = 13

# The heights in pixels of the two fonts for a card's rank: RANK_SPRITES and `sprites.ALPHABET`.
LARGE_FONT_HEIGHT = 7
SMALL_FONT_HEIGHT = 5
# A large sprite for each rank's label, in the format that sprites.py describes.
RANK_SPRITES = {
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
    """Return the largest jumbo card size that fits the given cells and is shaped like a real card.

    If the space is too small for a jumbo card, return an ordinary card size instead.
    """
    for rows in range(min(height, MAX_ROWS), MIN_ROWS - 1, -1):
        # A card looks the right shape with 10 columns for every 7 rows. Its top and bottom rows are
        # only half filled, so it looks one row shorter than it is.
        columns = round((rows - 1) * 10 / 7)
        if columns <= width:
            return CardSize(columns, rows)
    return cards.largest_size_within(width, height)


@lru_cache(64)
def card_picture(card: Card, size: CardSize, palette: Palette, chosen: bool = False) -> Canvas:
    """Return a picture of a jumbo card, highlighted if `chosen`.

    A size too small for a jumbo card gives an ordinary card.
    """
    if size.height < MIN_ROWS:
        return cards.card_picture(card, size, palette, chosen)

    canvas = Canvas(size.width, size.height, palette)
    fg = palette.suit_colour(card.suit)
    bg = "chosen" if chosen else "card"
    cards.draw_blank_card(canvas, top=bg, bg=bg, chosen=chosen)
    canvas.text(1, 1, card_symbol(card), f"{fg} bold")
    canvas.right_aligned_text(size.width - 1, size.height - 2, card.suit.symbol, f"{fg} bold")

    body = canvas.region.shrink((2, 1, 1, 1))
    emblem_scale = body.height // ROWS_PER_EMBLEM_SCALE
    if palette.has_colour_blocks and emblem_scale:
        emblem_rows = cards.PIP_ROWS * emblem_scale + 1
        body, emblem_area = body.split_horizontal(body.height - emblem_rows)
        emblem = sprites.COURT.get(card.rank) or sprites.BIG_PIPS[card.suit]
        canvas.centred_pixels(emblem_area, sprites.to_pixels(emblem, fg, emblem_scale))

    if palette.has_colour_blocks:
        _draw_rank_in_pixels(canvas, body, card.rank.label, fg)
    else:
        _draw_rank_in_characters(canvas, body, card.rank.label, fg)
    return canvas


def _draw_rank_in_pixels(canvas: Canvas, area: Region, label: str, fg: str) -> None:
    """Draw a rank's label in the middle of an area, at a scale at which even "10" would fit.

    A small card uses the small font instead, if that font can be enlarged more than the large one.
    """
    # The widest rank, "10", is as wide as it is high in both fonts, so the font's height can be
    # used to check the fit in both directions.
    margin = area.width // 12
    pixels_available = min(area.width - margin, 2 * area.height)
    large_scale = pixels_available // LARGE_FONT_HEIGHT
    small_scale = pixels_available // SMALL_FONT_HEIGHT

    if large_scale < 2 and large_scale < small_scale:
        picture = sprites.to_pixels(sprites.text_sprite(label), fg, small_scale)
    else:
        picture = sprites.to_pixels(RANK_SPRITES[label], fg, large_scale)
    canvas.centred_pixels(area, picture)


def _draw_rank_in_characters(canvas: Canvas, area: Region, label: str, fg: str) -> None:
    """Draw a rank's label with two full-block characters for each pixel, or else as plain text."""
    scale = min(area.width // (2 * SMALL_FONT_HEIGHT), area.height // SMALL_FONT_HEIGHT)
    if not scale:
        canvas.centred_text(area.y + (area.height - 1) // 2, label, f"{fg} bold")
        return

    rows = sprites.to_pixels(sprites.text_sprite(label), fg, scale)
    top = area.y + (area.height - len(rows)) // 2
    for y, row in enumerate(rows, start=top):
        blocks = "".join("██" if pixel else "  " for pixel in row)
        canvas.centred_text(y, blocks, fg)
