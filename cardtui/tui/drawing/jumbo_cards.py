"""Jumbo cards, whose rank fills the face so that it can be read across a room."""

from functools import lru_cache

from textual.geometry import Region

from cardtui.core.cards import Card
from cardtui.core.sentences import in_symbols
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import CardSize
from cardtui.tui.drawing.palette import Look

LOWEST, TALLEST = 6, 30  # rows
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


def largest_within(width: int, height: int) -> CardSize:
    """In the shape of a real card. With too little room, it is one of the ordinary sizes."""
    rows = min(height, width * 7 // 10 + 1, TALLEST)
    if rows < LOWEST:
        return cards.largest_within(width, height)
    return CardSize(min(width, round((rows - 1) * 10 / 7)), rows)


@lru_cache(64)
def picture(card: Card | None, size: CardSize, look: Look, chosen: bool = False) -> Canvas:
    """None is a card face down."""
    if card is None or size.height < LOWEST:
        return cards.card_picture(card, size, look, chosen)
    canvas, ink = Canvas(size.width, size.height, look), look.suit_ink(card.suit)
    paper = "chosen" if chosen else "card"
    cards.draw_blank(canvas, paper, paper, chosen)
    canvas.text(1, 1, in_symbols(card), f"{ink} bold")
    canvas.right(size.width - 1, size.height - 2, card.suit.symbol, f"{ink} bold")
    body = canvas.region.shrink((2, 1, 1, 1))
    if look.solid and (scale := body.height // 13):
        body, foot = body.split_horizontal(body.height - 5 * scale - 1)
        emblem = sprites.COURT.get(card.rank) or sprites.BIG_PIPS[card.suit]
        canvas.centre_pixels(foot, sprites.painted(emblem, ink, scale))
    _draw_rank(canvas, body, card.rank.label, ink)
    return canvas


def _draw_rank(canvas: Canvas, room: Region, label: str, ink: str) -> None:
    """Every rank is scaled as the widest is. A small card takes the banners' smaller letters."""
    small = sprites.lettering(label)
    if canvas.look.solid:
        dots = min(room.width - room.width // 12, 2 * room.height)
        sprite, scale = RANKS[label], dots // 7
        if scale < min(dots // 5, 2):
            sprite, scale = small, dots // 5
        canvas.centre_pixels(room, sprites.painted(sprite, ink, scale))
    elif scale := min(room.width // 10, room.height // 5):
        rows = sprites.painted(small, ink, scale)
        for y, row in enumerate(rows, start=room.y + (room.height - len(rows)) // 2):
            canvas.centre(y, "".join("██" if dot else "  " for dot in row), ink)
    else:
        canvas.centre(room.y + (room.height - 1) // 2, label, f"{ink} bold")
