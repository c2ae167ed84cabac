"""Text measured in terminal cells, where some characters take two and some none."""

import textwrap
from functools import lru_cache

from rich.cells import get_character_cell_size

SECOND_HALF = "\0"
# Nearly all that is drawn is ASCII, lines, blocks and suits, which need no measuring.
ONE_CELL = frozenset(map(chr, [*range(0x20, 0x7F), *range(0x2500, 0x25FD)])) | set("♣♦♥♠★·\xa0")


def cells(text: str) -> list[str]:
    """An item a cell. The second cell of a wide character is an empty string.

    Control characters are dropped here, so no text from any source can steer the terminal.
    """
    if ONE_CELL.issuperset(text):
        return list(text)
    found: list[str] = []
    for character in text.replace("\ufe0f", ""):  # terminals disagree on this one's width
        if not (character.isprintable() or character in ONE_CELL):
            continue
        width = get_character_cell_size(character)
        if width:
            found += [character, ""][:width]
        elif found:
            found[-1 if found[-1] else -2] += character  # an accent joins its letter
    return found


def width_of(text: str) -> int:
    return len(cells(text))


def fit(text: str, width: int) -> str:
    """The text, cut short with an ellipsis if it is too wide."""
    if width_of(text) <= width:
        return text
    row = cells(text)
    end = max(width - 1, 0)
    return "".join(row[: end if row[end] else end - 1]) + ("…" if width > 0 else "")


def first_that_fits(width: int, *wordings: str) -> str:
    return next((text for text in wordings if width_of(text) <= width), fit(wordings[-1], width))


@lru_cache(256)
def wrap(text: str, width: int) -> tuple[str, ...]:
    # textwrap counts characters, so pad each wide one to the two cells that it takes.
    padded = "".join(cell or SECOND_HALF for cell in cells(text))
    return tuple(row.replace(SECOND_HALF, "") for row in textwrap.wrap(padded, max(width, 2)))
