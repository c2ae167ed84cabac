"""Comparing players' names, finding the player whom a typed name means, and numbering namesakes."""

import unicodedata
from collections.abc import Iterable, Sequence

from cardtui.core.text import MAX_NAME_LENGTH, clean_name, truncate

# The invisible marks that turn a symbol or a digit into an emoji. Phones differ in adding them.
EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"
# The Unicode categories of letters, of the marks that go on letters, and of numbers.
SPELLING_CATEGORIES = ("L", "M", "N")


def name_key(name: str) -> str:
    """Return the form in which names are compared: only letters and digits, in lower case.

    So "Leo 🦖", "leo" and "LEO." are one name. Accents are kept, because they tell many names
    apart. A name that has no letter or digit is compared by its symbols.
    """
    folded = unicodedata.normalize("NFKC", clean_name(name)).casefold()
    characters = [character for character in folded if character not in EMOJI_MARKS]
    spelling = [
        character
        for character in characters
        if unicodedata.category(character).startswith(SPELLING_CATEGORIES)
    ]
    return "".join(spelling or characters)


def is_same_name(name: str, other_name: str) -> bool:
    """Return whether two names are the same, apart from capitals, spaces, punctuation and emoji."""
    return name_key(name) == name_key(other_name)


def match_name(typed_name: str, names: Sequence[str]) -> list[int]:
    """Return the indexes of the names that a typed name means.

    The names that are spelt exactly as typed are preferred, then those that `is_same_name` accepts,
    and then those that differ only in their accents.
    """
    for simplify in (_folded, name_key, _key_without_accents):
        wanted = simplify(typed_name)
        indexes = [index for index, name in enumerate(names) if simplify(name) == wanted]
        if wanted and indexes:
            return indexes
    return []


def unique_name(name: str, taken_names: Iterable[str]) -> str:
    """Return a name, with a number added, as in "Ana 2", if it is one of `taken_names`."""
    taken_keys = {name_key(taken_name) for taken_name in taken_names}
    candidate = name
    number = 1
    while name_key(candidate) in taken_keys:
        number += 1
        suffix = f" {number}"
        candidate = truncate(name, MAX_NAME_LENGTH - len(suffix)) + suffix
    return candidate


def _folded(name: str) -> str:
    return clean_name(name).casefold()


def _key_without_accents(name: str) -> str:
    decomposed = unicodedata.normalize("NFD", name_key(name))
    return "".join(character for character in decomposed if not unicodedata.combining(character))
