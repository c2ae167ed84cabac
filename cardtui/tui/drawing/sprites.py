"""Sprites: small pixel pictures of the court cards, the suits, a fish and capital letters.

A sprite is a string with one character for each pixel, and whitespace between rows of pixels.
"." is a transparent pixel, "#" has the colour that the caller chooses, and a letter is looked up
in a table of colours.
"""

from collections.abc import Mapping

from textual.geometry import Region

from cardtui.core.cards import Rank, Suit
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas, Pixels
from cardtui.tui.drawing.text import first_that_fits

MAX_BANNER_SCALE = 2

# The palette colour that each letter stands for in the sprites of this module.
LETTER_COLOURS = {
    "c": "crown",
    "s": "skin",
    "h": "hair",
    "k": "black",
    "w": "card-shade",
    "l": "red",
}

# The figures on the jack, queen and king. The "#" pixels take the colour of the card's suit.
COURT = {
    Rank.JACK: ".....c. .####c. ####### .hsssh. .sksks. .sssss. ..sss.. .#www#. ###c### ###c###",
    Rank.QUEEN: "..c.c.. .ccccc. hsssssh hsksksh hsssssh hsslssh h.sss.h .#ccc#. ###c### #######",
    Rank.KING: "c.c.c.c ccc#ccc .sssss. .sksks. .sssss. .hhshh. #hhhhh# ##hhh## ###c### ###c###",
}
# The jack, queen and king as rows of text, for palettes with no colour blocks. "{}" marks the place
# for the suit symbol.
COURT_ASCII = {
    Rank.JACK: (" __/ ", "(___)", "(o.o)", " \\-/ ", "/_{}_\\"),
    Rank.QUEEN: (" .^. ", "/^^^\\", "(o.o)", ")\\-/(", "/_{}_\\"),
    Rank.KING: ("\\^^^/", "|===|", "(o.o)", " \\V/ ", "/_{}_\\"),
}
# The middle of an ace as rows of text. "{}" marks the place for the suit symbol.
ACE_ASCII = ("", ".-.", "( {} )", "'-'", "")
# A large symbol for each suit, as on an ace.
BIG_PIPS = {
    Suit.CLUBS: "..###.. ..###.. ##.#.## ####### ##.#.## ...#... ..###..",
    Suit.DIAMONDS: "...#... ..###.. .#####. ####### .#####. ..###.. ...#...",
    Suit.HEARTS: ".##.##. ####### ####### ####### .#####. ..###.. ...#...",
    Suit.SPADES: "...#... ..###.. .#####. ####### ####### ...#... ..###..",
}
FISH = "#...####... ##.####k##. .########## ##.#######. #...####..."
# The number 10, drawn narrow enough to fit on a small card.
NARROW_TEN = "#.### #.#.# #.#.# #.#.# #.###"
# A font five pixels high, for ranks and banners. The letters L, V, X and Z are not included.
ALPHABET = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#.# #.# ##. #.# #.#",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "### #.# ### #.. #..",
    "Q": ".###. #...# #...# #..#. .##.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "Y": "#.# #.# .#. .#. .#.",
    "!": "# # # . #",
    "?": "### ..# .## ... .#.",
    " ": ". . . . .",
}


def to_pixels(
    sprite: str,
    main_colour: str,
    scale: int = 1,
    letter_colours: Mapping[str, str] = LETTER_COLOURS,
) -> Pixels:
    """Convert a sprite to rows of colour names, enlarged `scale` times in each direction.

    "#" pixels get `main_colour`, and letters get their colour from `letter_colours`.
    """
    colours = {**letter_colours, "#": main_colour, ".": TRANSPARENT_COLOUR}
    rows: list[list[str]] = []
    for sprite_row in sprite.split():
        row = [colours[pixel] for pixel in sprite_row for _ in range(scale)]
        rows += [row] * scale
    return rows


def text_sprite(text: str) -> str:
    """Return a sprite that spells out the text, whose characters must all be in ALPHABET."""
    if text == "10":
        return NARROW_TEN
    letters = [ALPHABET[letter].split() for letter in text]
    rows = [".".join(letter_rows) for letter_rows in zip(*letters, strict=True)]
    return " ".join(rows)


def draw_banner(canvas: Canvas, area: Region, text: str, fg: str = "gold") -> None:
    """Draw text in the middle of an area in large pixel letters, or else as a line of bold text."""
    sprite = text_sprite(text)
    pixel_rows = sprite.split()
    scale_across = area.width // len(pixel_rows[0])
    scale_down = 2 * area.height // len(pixel_rows)
    scale = min(scale_across, scale_down, MAX_BANNER_SCALE)

    if scale and canvas.palette.has_colour_blocks:
        canvas.centred_pixels(area, to_pixels(sprite, fg, scale))
    else:
        line = first_that_fits(area.width, f"* {' '.join(text)} *", text)
        canvas.centred_text(area.y + (area.height - 1) // 2, line, f"{fg} bold", within=area)
