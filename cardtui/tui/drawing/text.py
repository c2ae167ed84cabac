"""Measuring, shortening and wrapping of text in terminal cells.

Most characters take one cell, but some take two cells and some take none.
"""

import re
import textwrap
import unicodedata
from functools import lru_cache

from rich.cells import cell_len

from cardtui.core.text import JOINERS, split_graphemes

# A placeholder for the second cell of a wide character, used while text is being wrapped.
SECOND_CELL_PLACEHOLDER = "\0"
# The most cells that one character, with all its combining marks, is allowed to take.
MAX_CHARACTER_CELLS = 10

PRINTABLE_ASCII = frozenset(map(chr, range(0x20, 0x7F)))
LINES_BLOCKS_AND_SHAPES = frozenset(map(chr, range(0x2500, 0x25FD)))
# Characters known to be one cell wide. Nearly all drawn text has only these characters, and such
# text needs no measuring.
ONE_CELL_CHARACTERS = PRINTABLE_ASCII | LINES_BLOCKS_AND_SHAPES | set("♣♦♥♠★·×\xa0…–←↑→↓")

# A character that looks blank and is one cell wide. It is added after a word that Textual measures
# as narrower than terminals draw it, such as some Hindi words.
FILLER = "\u2800"
# Matches a run of characters whose width has to be measured, such as Chinese, Hindi or emoji.
UNCERTAIN_WIDTH_WORD = re.compile(f"[^\\x00-\\x1f{re.escape(''.join(ONE_CELL_CHARACTERS))}]+")


def split_cells(text: str) -> list[str]:
    """Split text into a list with one item for each terminal cell.

    A wide character is followed by an empty string for each extra cell that it takes. Control
    characters are dropped, so that no text from any source can send commands to the terminal.
    """
    if ONE_CELL_CHARACTERS.issuperset(text):
        return list(text)

    printable_text = "".join(
        character
        for character in text
        if character.isprintable() or character in ONE_CELL_CHARACTERS or character in JOINERS
    )
    cells = []
    for grapheme in split_graphemes(printable_text):
        width = min(_grapheme_width(grapheme), MAX_CHARACTER_CELLS)
        if width:
            cells.append(grapheme)
            cells += [""] * (width - 1)
    return cells


def pad_wide_words(text: str) -> str:
    """Pad each word that Textual measures as narrower than terminals draw it, as in Hindi.

    FILLER characters are added after the word until Textual's measure agrees with `text_width`.
    """

    def pad(match: re.Match[str]) -> str:
        word = match[0]
        return word + FILLER * (text_width(word) - cell_len(word))

    if text.isascii():
        return text
    return UNCERTAIN_WIDTH_WORD.sub(pad, text)


def safe_text(text: str) -> str:
    """Return text for a Textual widget to show: without control characters, and rightly padded."""
    return pad_wide_words("".join(split_cells(text)))


def _grapheme_width(grapheme: str) -> int:
    """Return the number of cells taken by one character together with its combining marks.

    Rich gives no width to a vowel sign that stands beside its letter, as in Hindi, but most
    terminals give such a sign one cell.
    """
    vowel_signs = [
        character
        for character in grapheme
        if unicodedata.category(character) == "Mc" and not cell_len(character)
    ]
    return cell_len(grapheme) + len(vowel_signs)


def text_width(text: str) -> int:
    """Return the number of terminal cells that the text takes."""
    return len(split_cells(text))


def fit_text(text: str, width: int) -> str:
    """Return the text, cut short with an ellipsis if it is wider than `width` cells."""
    if text_width(text) <= width:
        return text
    if width <= 0:
        return ""

    cells = split_cells(text)
    end = width - 1
    # Move the cut to the left if it would fall in the middle of a wide character.
    while end and not cells[end]:
        end -= 1
    return "".join(cells[:end]) + "…"


def first_that_fits(width: int, *wordings: str) -> str:
    """Return the first wording that fits in `width` cells, or else the last wording cut short."""
    for wording in wordings:
        if text_width(wording) <= width:
            return wording
    return fit_text(wordings[-1], width)


@lru_cache(256)
def wrap_text(text: str, width: int) -> tuple[str, ...]:
    """Wrap text into rows that are at most `width` cells wide. A width below 2 counts as 2."""
    # textwrap counts code points, but a terminal cell may hold several and a wide character takes
    # two cells. So wrap a stand-in text that has exactly one code point for each cell.
    cells = split_cells(text)
    placeholder_text = "".join(cell[:1] or SECOND_CELL_PLACEHOLDER for cell in cells)
    placeholder_rows = textwrap.wrap(placeholder_text, max(width, 2))

    # Replace the stand-in characters in the wrapped rows with the original text. Wrapping drops
    # only spaces, so every other character is still in its original order.
    visible_cells = (cell for cell in cells if cell != " ")
    rows = []
    for placeholder_row in placeholder_rows:
        row = [" " if character == " " else next(visible_cells) for character in placeholder_row]
        rows.append("".join(row))
    return tuple(rows)
