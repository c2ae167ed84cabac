"""Splitting a deal file into lines, and each line into its label and its cards."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cardtui.games.deal_file import labels
from cardtui.games.deal_file.card_parser import (
    WORD,
    LineError,
    are_cards,
    read_cards,
    read_short_card,
)

# A table for `str.translate` that deletes invisible characters, such as byte order marks and the
# marker after an emoji suit. The file's author cannot see these characters, so cannot mean them.
DELETE_INVISIBLE = dict.fromkeys(
    map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a")
)
# Matches a "#" in a deal file that means "number" rather than starting a comment, as in "Player
# #1:" or in the table heading "#,Ana,Ben".
NUMBER_SIGN = re.compile(r"^(\s*[^\W\d]{3,} *(?=#\d+ *:)|(?=#[,;][^\W\d]))#")
# Matches the bullet or number that starts an item in a list, such as "- " or "1. ".
BULLET = re.compile(r"^\s*(\d{1,2}[.)]|[-*•])\s+(?=\S)")
# Matches a line that is only decoration, such as "=====" or a Markdown table's "|---|---|".
DIVIDER = re.compile(r"[-=_*~+|:\s]*")
# Matches the start of a word that could be a player's name: two letters, or a form such as "P1".
NAME_START = re.compile(r"[^\W\d]{2}|[Pp]\d")
# The strings that can separate a label from its cards, in order of preference.
LABEL_SEPARATORS = (":", "=", "->", "→", " - ", " – ")
# The English words that can be mistaken for card codes. For example, "as" reads as "AS", the ace of
# spades.
WORDS_LIKE_ACES = ("as", "ad", "ah", "As", "Ad", "Ah")
MAX_WORDS_IN_NAME = 3


class Line(NamedTuple):
    """One line of a deal file, split into a label and the text that lists the cards."""

    number: int
    # The name before the line's cards, such as "ana" in "Ana: 8H", in lower case, or "" for none.
    label: str
    cards_text: str  # The part of the line that lists cards, such as " 8H" in "Ana: 8H".
    text: str  # The whole line of the deal file, without any "#" comment.
    follows_gap: bool  # True if a blank line or a divider comes just before this line.

    @property
    def is_bare_label(self) -> bool:
        """Whether the line is a label with no cards after it, such as "Player 1:"."""
        return bool(self.label) and not WORD.search(self.cards_text)

    @property
    def could_be_title(self) -> bool:
        """Whether a deal file's line reads as a title, such as "Lesson 2", rather than as cards.

        In a title, at most half of the words are card codes such as "2" or "A", and none of those
        codes has a suit.
        """
        line_words = self._words_after_colon()
        code_count = 0
        for word in line_words:
            code = read_short_card(word)
            if code is None:
                continue
            _, suit = code
            if suit and word not in WORDS_LIKE_ACES:
                return False
            code_count += 1
        return code_count <= len(line_words) / 2

    @property
    def has_only_codes(self) -> bool:
        """Whether the line writes all its cards as short codes, such as "10H", not in words."""
        return all(read_short_card(word) for word in self._words_after_colon())

    def _words_after_colon(self) -> list[str]:
        """Return the line's words, leaving out any label, such as "Ana:", up to the last colon."""
        _, _, after_colon = self.text.rpartition(":")
        return WORD.findall(after_colon)


def normalise_label(label: str) -> str:
    """Return a label or a name as lower-case words with single spaces, ready for comparing."""
    text = unicodedata.normalize("NFKC", label).replace("_", " ")
    return " ".join(WORD.findall(text)).casefold()


def split_lines(text: str, names: Sequence[str]) -> list[Line]:
    """Return the lines of a deal file, leaving out blank lines, comments and dividers."""
    text = unicodedata.normalize("NFKC", text.translate(DELETE_INVISIBLE))
    lines: list[Line] = []
    follows_gap = False
    for number, raw_line in enumerate(text.splitlines(), start=1):
        content = _strip_comment_and_bold(raw_line)
        if WORD.search(content) and not DIVIDER.fullmatch(content):
            label, cards_text = _split_label(number, BULLET.sub("", content))
            lines.append(Line(number, label, cards_text, content, follows_gap))
            follows_gap = False
        elif "#" not in raw_line:
            # Remember a blank line or a divider such as "----", as it may separate two hands. A
            # line that holds only a "#" comment does not separate hands.
            follows_gap = True
    return _with_names_as_labels(lines, names)


def _strip_comment_and_bold(raw_line: str) -> str:
    """Return a line without its "#" comment, trailing spaces or Markdown's "**" marks."""
    text = NUMBER_SIGN.sub(r"\1", raw_line.replace("**", ""))
    before_comment, _, _ = text.partition("#")
    return before_comment.rstrip()


def _split_label(line_number: int, text: str) -> tuple[str, str]:
    """Split a line at a separator such as ":", and return the normalised label and the rest.

    The label is "" if the line has no separator. Raise `LineError` if the label contains cards.
    """
    separator = next((candidate for candidate in LABEL_SEPARATORS if candidate in text), ":")
    label, _, cards_text = text.rpartition(separator)

    # In "Ana - 8H" the dash ends a label, but in "8H - 3S" it only separates two cards. The same
    # goes for an arrow.
    if separator not in (":", "=") and are_cards(label):
        return "", text

    if WORD.search(cards_text) and are_cards(cards_text):
        _check_no_cards_in_label(line_number, label, separator)
    return normalise_label(label), cards_text


def _check_no_cards_in_label(line_number: int, label: str, separator: str) -> None:
    """Raise `LineError` if a deal file's line has cards in the part that is read as its label.

    Everything before the last separator, such as ":", is read as the player's label. Without this
    check, "You: AH Computer: KS" would silently lose AH, and "8H You: KH" would lose 8H.
    """
    _, _, after_first_separator = label.partition(separator)
    if any(read_short_card(word) for word in WORD.findall(after_first_separator)):
        raise LineError(line_number, "it has two labels; give each hand its own line")

    before_name = label.rpartition(",")[0] or label.rpartition(" ")[0]
    if are_cards(before_name) and any(card.suit for card in read_cards(0, before_name)):
        raise LineError(line_number, "it has cards before its label; put the label first")


def _with_names_as_labels(lines: list[Line], names: Sequence[str]) -> list[Line]:
    """Treat a name that starts a deal file's line as a label, so `You,8H` reads as `You: 8H`.

    A known name, such as "You" or "Pond", always counts. An unknown word could be a mistyped card,
    so it counts only if at least two lines start with a name and no hand is left unnamed.
    """
    name_and_cards_by_line: dict[Line, tuple[str, str]] = {}
    for line in lines:
        if line.label:
            continue
        if name_and_cards := _split_name(line.cards_text):
            name_and_cards_by_line[line] = name_and_cards

    has_unnamed_hand = any(
        not (line.label or line in name_and_cards_by_line or line.could_be_title) for line in lines
    )
    accepts_unknown_names = len(name_and_cards_by_line) > 1 and not has_unnamed_hand

    relabelled = []
    for line in lines:
        if line in name_and_cards_by_line:
            name, cards_text = name_and_cards_by_line[line]
            is_known = labels.names_a_seat(name, names) or labels.is_pond(name)
            if is_known or (accepts_unknown_names and name and WORD.search(cards_text)):
                line = line._replace(label=name, cards_text=cards_text)
        relabelled.append(line)
    return relabelled


def _split_name(text: str) -> tuple[str, str] | None:
    """Split text such as "Ana 8H 3S" into a lower-case name and the cards, or return None."""
    word_matches = list(WORD.finditer(text))
    if not word_matches:
        return None
    first_word = word_matches[0].group()
    if are_cards(first_word) or not NAME_START.match(first_word):
        return None

    # A player's name may be several words. Try the first word, then the first two, and so on.
    for index, word_match in enumerate(word_matches[:MAX_WORDS_IN_NAME]):
        name = normalise_label(text[: word_match.end()])
        rest = text[word_match.end() :]

        # A number after a word such as "Player" is part of the name: in "Player 1 8H", 1 is no
        # card.
        is_seat_number_next = False
        if index + 1 < len(word_matches):
            longer_name = normalise_label(text[: word_matches[index + 1].end()])
            is_seat_number_next = bool(labels.NUMBERED_SEAT.fullmatch(longer_name))

        # In a line such as "Round 1,8H", the 1 could be an ace or the end of the name "Round 1".
        # Rather than guess, treat the line as having no name.
        if re.match(r" \d+[,;\t]", rest) and not is_seat_number_next:
            return None
        if are_cards(rest) and not (is_seat_number_next and rest.startswith(" ")):
            return name, rest
    return None
