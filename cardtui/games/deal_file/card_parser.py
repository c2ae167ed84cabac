"""Reading cards from words: `10H`, `h10`, `10 ♥`, `ten of hearts`, or a bare rank such as `13`."""

import re
from typing import NamedTuple

from cardtui.core.cards import RANK_BY_LABEL, Rank, Suit
from cardtui.core.errors import DealError
from cardtui.core.text import pluralise, quoted

QUOTES = "\"'`“”‘’„‚«»()[]{}<>"
WORD = re.compile(rf"[^\s,;|{re.escape(QUOTES)}]+")
CODES = {**RANK_BY_LABEL, "T": Rank.TEN}
NUMBERS = {"1": Rank.ACE, **{str(rank.value): rank for rank in Rank}}
RANK_NAMES = {rank.name: rank for rank in Rank} | {"DEUCE": Rank.TWO}
MARKS = {
    mark: suit
    for suit, marks in zip(Suit, ("C♣♧", "D♦♢", "H♥♡❤", "S♠♤"), strict=True)
    for mark in marks
}
SUITS = MARKS | {name: suit for suit in Suit for name in (suit.name, suit.name[:-1])}
JOINERS = ("", "AND", "&", "THE", "AN")
# "(3)" or "3 cards" beside a hand, but not the last of "(7) (8) (3)".
COUNT = re.compile(
    r"^([^(\[]*?)([(\[]\s*(\d{1,2})\s*[)\]]|\(?\b(\d{1,2}) cards?\b\)?)([^(\[]*)$", re.I
)
SEVERAL = re.compile(r"\b(?i:two|three|four) \d+s\b")  # "two 7s": the 7 of spades, or sevens?
# In "a 7, a 9" and "a 7 of hearts" the "a" is no ace, as it is in "a 7 9".
ARTICLE = re.compile(r"((?:^|,|\band)\s*)a (?=\w+(?: of | and |\s*(?:,|\.?$)))")


class LineError(DealError):
    """What is wrong with one line. Of several, the first in the file is reported."""

    def __init__(self, line: int, why: str) -> None:
        super().__init__(f"line {line}: {why}")
        self.line = line


class Listed(NamedTuple):
    """A card as typed. Its suit may be left for us to give."""

    line: int
    words: str
    rank: Rank
    suit: Suit | None


def read_code(word: str, ranks: dict[str, Rank] = CODES) -> tuple[Rank, Suit | None] | None:
    """A rank with its suit on either side, or with none."""
    text = word.upper()
    for rank, suit in ((text, ""), (text[:-1], text[-1:]), (text[1:], text[:1])):
        if rank in ranks and (not suit or suit in MARKS):
            return ranks[rank], MARKS.get(suit)
    return None


def read_cards(line: int, text: str) -> list[Listed]:
    if several := SEVERAL.search(text):
        raise LineError(line, f"{quoted(several[0])} could be two cards or a count; list each card")
    if re.search(",| and | of ", text):
        text = ARTICLE.sub(r"\1", text)
    count = COUNT.match(text)
    if count is None or not (count[4] or WORD.search(count[1] + count[5])):
        return _read_words(line, WORD.findall(text))
    cards = _read_words(line, WORD.findall(f"{count[1]} {count[5]}"))
    if len(cards) != int(count[3] or count[4]):
        there = f"there are {pluralise(len(cards), 'card')} beside it"
        raise LineError(
            line, f"{quoted(count[2])} could be a card or a count, but {there}; remove it"
        )
    return cards


def are_cards(text: str) -> bool:
    try:
        read_cards(0, text)
    except LineError:
        return False
    return True


def _read_words(line: int, typed: list[str]) -> list[Listed]:
    cards = []
    words = [word.upper().removesuffix(".0").rstrip(".") for word in typed] + ["", ""]
    index = 0
    while index < len(typed):
        start, word = index, words[index]
        index += 1
        if word in JOINERS or _is_article(line, typed[start], words[index]):
            continue
        card = (RANK_NAMES[word], None) if word in RANK_NAMES else read_code(word, CODES | NUMBERS)
        if card is None:
            how = "write cards like 10H, QS, 7 or ace of spades, and start a comment with #"
            raise LineError(line, f"{quoted(typed[start])} is no card; {how}")
        rank, suit = card
        suit_at = index + 1 if words[index] == "OF" else index
        if suit is None and words[suit_at] in SUITS:
            suit, index = SUITS[words[suit_at]], suit_at + 1
        elif suit is None and suit_at > index:
            raise LineError(
                line, f"{quoted(' '.join(typed[start : suit_at + 1]))} has no suit of ours"
            )
        cards.append(Listed(line, " ".join(typed[start:index]), rank, suit))
    return cards


def _is_article(line: int, word: str, following: str) -> bool:
    if word == "A" and following in RANK_NAMES:
        both = f"one card, or an ace and {following.lower()}"
        raise LineError(line, f"'A {following.lower()}' could be {both}; drop the A, or write ace")
    return word == "a" and following in RANK_NAMES
