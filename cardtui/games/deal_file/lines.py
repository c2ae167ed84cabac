"""A deal file as lines, each with any label split from its cards."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cardtui.games.deal_file import labels
from cardtui.games.deal_file.card_parser import WORD, LineError, are_cards, read_cards, read_code

# Emoji-style suits, byte order marks and the like: nobody sees them, so nobody means them.
INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a"))
# Neither "Player #1:" nor a first column headed "#" is a comment.
NUMBER_SIGN = re.compile(r"^(\s*[^\W\d]{3,} *(?=#\d+ *:)|(?=#[,;][^\W\d]))#")
BULLET = re.compile(r"^\s*(\d{1,2}[.)]|[-*•])\s+(?=\S)")
RULED = re.compile(r"[-=_*~+|:\s]*")
LABEL_ENDS = (":", "=", "->", "→", " - ", " – ")
PROSE = ("as", "ad", "ah", "As", "Ad", "Ah")  # words, though they could be aces


class Line(NamedTuple):
    number: int
    label: str
    cards: str
    text: str  # all of it, but for a comment
    after_gap: bool

    @property
    def is_bare_label(self) -> bool:
        return bool(self.label) and not WORD.search(self.cards)

    @property
    def could_be_title(self) -> bool:
        """Prose, such as "Lesson 2" or "A war", has few short card codes, and none with a suit."""
        words = WORD.findall(self.text.rpartition(":")[2])
        codes = [(word, code[1]) for word in words if (code := read_code(word))]
        if any(suit and word not in PROSE for word, suit in codes):
            return False
        return len(codes) <= len(words) / 2

    @property
    def is_in_codes(self) -> bool:
        return all(map(read_code, WORD.findall(self.text.rpartition(":")[2])))


def tidy(label: str) -> str:
    return " ".join(WORD.findall(unicodedata.normalize("NFKC", label).replace("_", " "))).casefold()


def split_lines(text: str, names: Sequence[str]) -> list[Line]:
    lines: list[Line] = []
    after_gap = False
    text = unicodedata.normalize("NFKC", text.translate(INVISIBLE))
    for number, whole in enumerate(text.splitlines(), start=1):
        line = NUMBER_SIGN.sub(r"\1", whole.replace("**", "")).partition("#")[0].rstrip()
        if WORD.search(line) and not RULED.fullmatch(line):
            lines.append(Line(number, *_split_label(number, BULLET.sub("", line)), line, after_gap))
            after_gap = False
        elif "#" not in whole:
            after_gap = True
    return _with_names_as_labels(lines, names)


def _split_label(number: int, line: str) -> tuple[str, str]:
    end = next((end for end in LABEL_ENDS if end in line), ":")
    label, _, cards = line.rpartition(end)
    if end not in ":=" and are_cards(label):  # a dash between two cards
        return "", line
    # Cards that stand before the label would otherwise be lost in it.
    if WORD.search(cards) and are_cards(cards):
        before = label.rpartition(",")[0] or label.rpartition(" ")[0]
        if any(map(read_code, WORD.findall(label.partition(end)[2]))):
            raise LineError(number, "it has two labels; give each hand its own line")
        if are_cards(before) and any(card.suit for card in read_cards(0, before)):
            raise LineError(number, "it has cards before its label; put the label first")
    return tidy(label), cards


def _with_names_as_labels(lines: list[Line], names: Sequence[str]) -> list[Line]:
    """Read `You,8H,3S` as `You: 8H,3S`.

    An unknown first word may as well be a mistyped card, unless every hand begins with one.
    """
    split = {line: found for line in lines if not line.label and (found := _split_name(line))}
    hands = [line for line in lines if line in split or not line.could_be_title]
    all_named = all(line.label or line in split for line in hands)
    relabelled = []
    for line in lines:
        label, cards = split.get(line, ("", ""))
        is_known = labels.names_a_seat(label, names) or labels.is_pond(label)
        if is_known or (label and WORD.search(cards) and all_named and len(split) > 1):
            line = line._replace(label=label, cards=cards)
        relabelled.append(line)
    return relabelled


def _split_name(line: Line) -> tuple[str, str] | None:
    """The name that a line begins with, and the cards that are all the rest of it."""
    words = list(WORD.finditer(line.cards))
    if not words or are_cards(words[0][0]) or not re.match(r"[^\W\d]{2}|[Pp]\d", words[0][0]):
        return None
    for last, word in enumerate(words[:3]):
        name, rest = tidy(line.cards[: word.end()]), line.cards[word.end() :]
        runs_on = last + 1 < len(words) and labels.NUMBERED.fullmatch(
            tidy(line.cards[: words[last + 1].end()])
        )
        if re.match(r" \d+[,;\t]", rest) and not runs_on:  # "Round 1,8H": whose is the 1?
            return None
        if are_cards(rest) and not (runs_on and rest[0] == " "):
            return name, rest
    return None
