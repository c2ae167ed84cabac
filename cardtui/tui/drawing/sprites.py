"""Little pictures, a character a pixel: the court, the big pips, a fish and an alphabet."""

from collections.abc import Mapping

from textual.geometry import Region

from cardtui.core.cards import Rank, Suit
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas, Pixels
from cardtui.tui.drawing.text import first_that_fits

PAINTS = {"c": "crown", "s": "skin", "h": "hair", "k": "black", "w": "card-shade", "l": "red"}

# "#" is the suit's own colour.
COURT = {
    Rank.JACK: ".....c. .####c. ####### .hsssh. .sksks. .sssss. ..sss.. .#www#. ###c### ###c###",
    Rank.QUEEN: "..c.c.. .ccccc. hsssssh hsksksh hsssssh hsslssh h.sss.h .#ccc#. ###c### #######",
    Rank.KING: "c.c.c.c ccc#ccc .sssss. .sksks. .sssss. .hhshh. #hhhhh# ##hhh## ###c### ###c###",
}
COURT_ASCII = {
    Rank.JACK: (" __/ ", "(___)", "(o.o)", " \\-/ ", "/_{}_\\"),
    Rank.QUEEN: (" .^. ", "/^^^\\", "(o.o)", ")\\-/(", "/_{}_\\"),
    Rank.KING: ("\\^^^/", "|===|", "(o.o)", " \\V/ ", "/_{}_\\"),
}
BIG_PIPS = {
    Suit.CLUBS: "..###.. ..###.. ##.#.## ####### ##.#.## ...#... ..###..",
    Suit.DIAMONDS: "...#... ..###.. .#####. ####### .#####. ..###.. ...#...",
    Suit.HEARTS: ".##.##. ####### ####### ####### .#####. ..###.. ...#...",
    Suit.SPADES: "...#... ..###.. .#####. ####### ####### ...#... ..###..",
}
FISH = "#...####... ##.####k##. .########## ##.#######. #...####..."
NARROW_TEN = "#.### #.#.# #.#.# #.#.# #.###"  # to fit on a small card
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


def to_pixels(sprite: str, main: str, scale: int = 1, paints: Mapping[str, str] = PAINTS) -> Pixels:
    colours = {**paints, "#": main, ".": TRANSPARENT_COLOUR}
    rows = [[colours[dot] for dot in row for _ in range(scale)] for row in sprite.split()]
    return [row for row in rows for _ in range(scale)]


def text_sprite(words: str) -> str:
    """Words as one sprite."""
    if words == "10":
        return NARROW_TEN
    letters = [ALPHABET[letter].split() for letter in words]
    return " ".join(".".join(rows) for rows in zip(*letters, strict=True))


def draw_banner(canvas: Canvas, area: Region, words: str, fg: str = "gold") -> None:
    """Words in the middle of the room, in the biggest letters that fit."""
    sprite = text_sprite(words)
    scale = min(area.width // len(sprite.split()[0]), area.height * 2 // 5, 2)
    if scale and canvas.palette.has_colour_blocks:
        canvas.centred_pixels(area, to_pixels(sprite, fg, scale))
    else:
        spaced = first_that_fits(area.width, f"* {' '.join(words)} *", words)
        canvas.centred_text(area.y + (area.height - 1) // 2, spaced, f"{fg} bold", within=area)
