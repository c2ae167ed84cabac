"""Text helpers: English plurals and lists, and making a user's text safe to show."""

import re
import unicodedata
from collections.abc import Callable, Sequence

YOU = "You"
MAX_NAME_LENGTH = 20
MAX_QUOTED_LENGTH = 40  # The most characters of a user's input that an error message repeats.
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# When text is shortened, it may keep at most this many Unicode code points per visible character,
# on average. This stops a name from carrying thousands of accents. Even a complex emoji, such as a
# family, needs only seven code points.
MAX_CODE_POINTS_PER_GRAPHEME = 10
# The invisible characters to keep when text is cleaned for display. Some emoji and flags, and words
# in Persian and Indian scripts, are drawn wrongly without them.
JOINERS = "\u200c\u200d" + "".join(map(chr, range(0xE0020, 0xE0080)))
# Matches a terminal escape sequence, such as a change of colour or of the window's title.
ESCAPE_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\))")


def pluralise(number: int, noun: str) -> str:
    """Return a number and a noun that agrees with it, such as "1 card" or "1,000 cards"."""
    suffix = "" if number == 1 else "s"
    return f"{number:,} {noun}{suffix}"


def join_words(items: Sequence[str], conjunction: str = "and") -> str:
    """Join the items into an English list, such as "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def printable(text: str) -> str:
    """Return untrusted text on one line, with no terminal escape codes or control characters."""
    one_line = " ".join(ESCAPE_CODE.sub("", text).split())
    if one_line.isprintable():
        return one_line
    kept = [char for char in one_line if char.isprintable() or char in JOINERS]
    return "".join(kept).strip(JOINERS)


def split_graphemes(text: str) -> list[str]:
    """Split text into visible characters, such as a letter with its accents, or a whole emoji."""
    if text.isascii():
        return list(text)

    # `regex` is imported here because it is slow to load, and most names are plain ASCII.
    import regex

    return regex.findall(r"\X", text)


def truncate(text: str, max_length: int) -> str:
    """Shorten text to at most `max_length` visible characters.

    The number of code points is limited too, so text with a great many accents is cut shorter.
    """
    max_code_points = max_length * MAX_CODE_POINTS_PER_GRAPHEME
    graphemes = split_graphemes(text[: 2 * max_code_points])[:max_length]
    while sum(map(len, graphemes)) > max_code_points:
        graphemes.pop()
    return "".join(graphemes)


def quoted(value: object) -> str:
    """Return a user's input in quotes, made safe and short enough for an error message."""
    text = printable(str(value))
    if len(text) > MAX_QUOTED_LENGTH:
        text = text[: MAX_QUOTED_LENGTH - len("...")] + "..."
    return f"'{text}'"


def clean_name(text: str, max_length: int = MAX_NAME_LENGTH) -> str:
    """Return a player's name, shortened and made safe to show. The result may be empty."""
    name = unicodedata.normalize("NFC", printable(text)).strip()
    return truncate(name, max_length).strip()


def with_number_if_taken(name: str, is_taken: Callable[[str], bool]) -> str:
    """Return a name or, if it is taken, the first free one of "name 2", "name 3" and so on."""
    candidate = name
    number = 1
    while is_taken(candidate):
        number += 1
        candidate = f"{name} {number}"
    return candidate


def to_ascii(text: str) -> str:
    """Return text in ASCII: accents are dropped, and other non-ASCII characters become "?"."""
    decomposed = unicodedata.normalize("NFKD", text)
    unaccented = "".join(char for char in decomposed if not unicodedata.combining(char))
    return unaccented.encode("ascii", "replace").decode()


def capitalise_first(error: Exception | str) -> str:
    """Return an error's message with a capital first letter, to show as a sentence on its own.

    Error messages are written in lower case, because the command line puts "cardtui:" first.
    """
    message = str(error)
    return message[:1].upper() + message[1:]
