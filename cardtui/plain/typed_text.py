"""Splitting a typed line into words, and matching what a user types to a player's seat."""

import re
import unicodedata

from cardtui.core.names import match_name
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import join_words

# Matches a punctuation mark, or the end of a contraction such as the "'ll" of "I'll".
PUNCTUATION_PATTERN = r"['’`´](s|t|d|m|ll|ve|re)\b|[?!.,;:'’\"“”]"
# Matches the gap in a creature's name that is typed as two words, such as "star fish".
GAP_IN_CREATURE_PATTERN = r"(?<=star)[ -](?=fish)|(?<=jelly)[ -](?=fish)|(?<=sea)[ -](?=horse)"


def numbered_names(seats: list[int], player_names: PlayerNames) -> str:
    """Return the names of some seats as numbered choices, such as "1 for Dizzy or 2 for Hoot"."""
    choices = [
        f"{number} for {player_names.object_name(seat)}"
        for number, seat in enumerate(seats, start=1)
    ]
    return join_words(choices, "or")


def match_seats(text: str, seats: list[int], player_names: PlayerNames) -> list[int]:
    """Return the seats, among `seats`, that some typed text could mean.

    The text is tried as a whole name, then as a position in `seats` counting from 1, and then as
    the start of a name. Empty text matches every seat.
    """
    if matches := match_name(text, [player_names.by_seat[seat] for seat in seats]):
        return [seats[index] for index in matches]

    text = _normalise_name(text)
    names = {seat: _normalise_name(player_names.by_seat[seat]) for seat in seats}

    by_name = [seat for seat in seats if text in (names[seat], player_names.object_name(seat))]
    if by_name:
        return by_name

    for number, seat in enumerate(seats, start=1):
        if text == str(number):
            return [seat]

    return [seat for seat in seats if names[seat].startswith(text)]


def _normalise_name(name: str) -> str:
    """Return a name in lower case without punctuation, or unchanged if it is all punctuation."""
    return " ".join(split_words(name)) or name


def split_words(text: str) -> list[str]:
    """Split text into lower-case words, dropping punctuation and the ends of contractions.

    A creature's name that is typed as two words, such as "sea horse", becomes one word.
    """
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(GAP_IN_CREATURE_PATTERN, "", text)
    return re.sub(PUNCTUATION_PATTERN, " ", text).split()
