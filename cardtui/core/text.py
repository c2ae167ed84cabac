"""Plain English: lists, counts, names, and sentences with cards in them."""

import itertools
import re
import unicodedata
from collections.abc import Container, Sequence

YOU = "You"
MAX_NAME_LENGTH = 20
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
MOST_MARKS = 10  # code points a letter, on average; a family emoji has seven
# Unseen, but part of how emoji, flags, and Persian and Indian words are spelt.
JOINERS = "\u200c\u200d" + "".join(map(chr, range(0xE0020, 0xE0080)))
ESCAPE_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\))")


def pluralise(number: int, thing: str) -> str:
    return f"{number:,} {thing}" + ("" if number == 1 else "s")


def join_words(items: Sequence[str], last: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def printable(text: str) -> str:
    """Text from a person or a file, on one line, with nothing that could steer the terminal."""
    spaced = " ".join(ESCAPE_CODE.sub("", text).split())
    if spaced.isprintable():
        return spaced
    return "".join(c for c in spaced if c.isprintable() or c in JOINERS).strip(JOINERS)


def split_graphemes(text: str) -> list[str]:
    """Characters as people count them: a letter with its marks, or a whole joined emoji."""
    if text.isascii():
        return list(text)
    import regex  # slow to import, and most names do not need it

    return regex.findall(r"\X", text)


def truncate(text: str, most: int) -> str:
    """At most so many letters. One that is heaped with marks counts for more."""
    kept = split_graphemes(text[: 2 * most * MOST_MARKS])[:most]
    while sum(map(len, kept)) > most * MOST_MARKS:
        kept.pop()
    return "".join(kept)


def quoted(value: object) -> str:
    """Something that was typed, made safe and short enough to repeat in an error."""
    text = printable(str(value))
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def clean_name(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    """A player's name, safe to show and short enough for a seat. It may come out empty."""
    return truncate(unicodedata.normalize("NFC", printable(text)).strip(), longest).strip()


def unique_name(name: str, taken: Container[str], first_number: int = 2) -> str:
    """The name or, if it is taken, the name and a number. Those in `taken` are casefolded."""
    stem = truncate(name, MAX_NAME_LENGTH - 2)
    numbered = (f"{stem} {number}" for number in itertools.count(first_number))
    return next(it for it in itertools.chain([name], numbered) if it.casefold() not in taken)


def to_ascii(text: str) -> str:
    """Text for a terminal that has only ASCII: accents are dropped and the rest becomes "?"."""
    bare = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "".join(bare).encode("ascii", "replace").decode()


def capitalise_first(error: Exception | str) -> str:
    """An error's message, as it reads on a screen and not after "cardtui:"."""
    message = str(error)
    return message[:1].upper() + message[1:]
