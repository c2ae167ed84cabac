"""Text measured in terminal cells, where some characters take two and some none."""

import re
import textwrap
import unicodedata
from functools import lru_cache

from rich.cells import cell_len

from cardtui.core.text import JOINERS, split_graphemes

SECOND_HALF = "\0"
# Nearly all that is drawn is ASCII, lines, blocks and suits, which need no measuring.
ONE_CELL = frozenset(map(chr, [*range(0x20, 0x7F), *range(0x2500, 0x25FD)])) | set(
    "♣♦♥♠★·\xa0…–←↑→↓"
)
FILLER = "\u2800"  # a blank cell, to make up a width
FOREIGN_WORD = re.compile(f"[^\\x00-\\x1f{re.escape(''.join(ONE_CELL))}]+")


def split_cells(text: str) -> list[str]:
    """An item a cell: a whole letter, and then an empty string for each further cell it takes.

    Control characters are dropped here, so no text from any source can steer the terminal.
    """
    if ONE_CELL.issuperset(text):
        return list(text)
    safe = "".join(c for c in text if c.isprintable() or c in ONE_CELL or c in JOINERS)
    return [
        cell for letter in split_graphemes(safe) for cell in [letter, *[""] * 9][: _width(letter)]
    ]


def pad_wide_words(text: str) -> str:
    """The text with fillers wherever Textual would measure a word as narrower than it is here."""

    def pad(word: re.Match[str]) -> str:
        return word[0] + FILLER * (text_width(word[0]) - cell_len(word[0]))

    return text if text.isascii() else FOREIGN_WORD.sub(pad, text)


def _width(letter: str) -> int:
    """Rich gives no room to a vowel sign that stands beside its letter, but most terminals do."""
    signs = [c for c in letter if unicodedata.category(c) == "Mc" and not cell_len(c)]
    return cell_len(letter) + len(signs)


def text_width(text: str) -> int:
    return len(split_cells(text))


def fit_text(text: str, width: int) -> str:
    """The text, cut short with an ellipsis if it is too wide."""
    if text_width(text) <= width:
        return text
    row = split_cells(text)
    end = max(width - 1, 0)
    while end and not row[end]:
        end -= 1
    return "".join(row[:end]) + ("…" if width > 0 else "")


def first_that_fits(width: int, *wordings: str) -> str:
    return next(
        (text for text in wordings if text_width(text) <= width), fit_text(wordings[-1], width)
    )


@lru_cache(256)
def wrap_text(text: str, width: int) -> tuple[str, ...]:
    # textwrap counts code points, so it is given one for each cell, and the cells are put back.
    row = split_cells(text)
    rows = textwrap.wrap("".join(cell[:1] or SECOND_HALF for cell in row), max(width, 2))
    shown = (cell for cell in row if cell != " ")
    return tuple("".join(c if c == " " else next(shown) for c in wrapped) for wrapped in rows)
