"""Stacked decks, as a teacher or a player with a bug to report would type them."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardtui.core.cards import RANK_BY_LABEL, Card, Rank, Suit
from cardtui.core.contract import Deal
from cardtui.core.errors import DealError
from cardtui.core.words import counted, printable, quoted

LARGEST_FILE = 64 * 1024
POND_LABEL = re.compile(r"(the )?(pond|stock)( pile| top.*)?")
NUMBERED_LABEL = re.compile(r"^(\s*[^\W\d]{3,} *)#(?=\d+ *:)")  # "Player #1:" is no comment
PROSE = ("as", "ad", "ah", "As", "Ad", "Ah")  # words, though they could be aces
RANKS = {**RANK_BY_LABEL, "T": Rank.TEN}
SUITS = {
    mark: suit
    for suit, marks in zip(Suit, ("C♣♧", "D♦♢", "H♥♡❤", "S♠♤"), strict=True)
    for mark in marks
}
QUOTES = "\"'`“”‘’„‚«»()[]{}<>"
WORD = re.compile(rf"[^\s,;{re.escape(QUOTES)}]+")
# Emoji-style suits, byte order marks and the like: nobody sees them, so nobody means them.
INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a"))


class _Listed(NamedTuple):
    """A card as typed. Its suit may be left for us to give."""

    line: int
    word: str
    rank: Rank
    suit: Suit | None


class _Row(NamedTuple):
    line: int
    label: str
    words: list[str]

    @property
    def is_pond(self) -> bool:
        return POND_LABEL.fullmatch(self.label) is not None


def read_deal(path: Path, seats: int, pond: bool) -> Deal:
    """Read a deal file for this many seats. `pond` says whether the game has one."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise DealError("it is over 64 KiB, far too large for a deal; check the path")
        return parse_deal(decode_text(data), seats, pond)
    except OSError as error:
        raise DealError(f"{printable(str(path))}: {error.strerror}; check the path") from None
    except DealError as error:
        raise DealError(f"{printable(str(path))}: {error}") from None


def decode_text(data: bytes) -> str:
    """The text of a file that a person saved, from whichever editor."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def parse_deal(text: str, seats: int, pond: bool) -> Deal:
    """The listed cards only; the game adds any others."""
    if "\0" in text:
        raise DealError("it is not plain text: save it as UTF-8")
    rows = list(_rows(text))
    titles = []
    while rows and _is_title(rows[0]):
        titles.append(rows.pop(0))
    if sum(not row.is_pond for row in rows) > seats:
        rows = _with_labels_joined(rows)
    hands = [row for row in rows if not row.is_pond]
    ponds = [row for row in rows if row.is_pond]
    if ponds and not pond:
        raise DealError(f"line {ponds[0].line}: War has no pond; remove that line")
    if titles and len(hands) < seats:
        _refuse_as_hand(titles[-1], len(hands), seats)
    cards = _give_suits([card for row in rows for card in _read_row(row)])
    if len(hands) != seats:
        extra = f"line {hands[seats].line}: " if len(hands) > seats else ""
        raise DealError(
            f"{extra}it has {counted(len(hands), 'hand')} for {seats} seats; give one line a seat"
        )
    if not pond and (empty := [row for row in hands if not row.words]):
        raise DealError(f"line {empty[0].line}: that hand is empty; give it at least one card")
    return Deal(
        tuple(tuple(cards.get(row.line, ())) for row in hands),
        tuple(card for row in ponds for card in cards.get(row.line, ())),
    )


def _rows(text: str) -> Iterator[_Row]:
    text = unicodedata.normalize("NFKC", text.translate(INVISIBLE))
    for number, line in enumerate(text.splitlines(), start=1):
        label, _, cards = NUMBERED_LABEL.sub(r"\1", line).partition("#")[0].rpartition(":")
        row = _Row(number, " ".join(WORD.findall(label)).lower(), WORD.findall(cards))
        if row.label or row.words:
            # Two hands on one line would otherwise lose the first one into the label.
            if ":" in label and row.words and all(map(_read_word, row.words)):
                raise DealError(f"line {number}: it has two colons; give each hand its own line")
            yield row


def _with_labels_joined(rows: list[_Row]) -> list[_Row]:
    """Read a label on a line of its own as belonging to the cards below it."""
    joined: list[_Row] = []
    for row in rows:
        if joined and not joined[-1].words and not row.label:
            row = row._replace(label=joined.pop().label)
        joined.append(row)
    return joined


def _refuse_as_hand(title: _Row, hands: int, seats: int) -> None:
    """A hand is missing, so what looked like a title may be a mistyped hand."""
    try:
        _read_row(title)
    except DealError as error:
        count = f"{counted(hands, 'hand')} for {seats} seats"
        raise DealError(f"{error} (without that line it has {count})") from None


def _is_title(row: _Row) -> bool:
    """A line of prose. "Lesson 2" and "A war" are prose, though 2 and A could be cards."""
    if row.is_pond or row.label == "you":
        return False
    cards = [(word, card[1]) for word in row.words if (card := _read_word(word))]
    if any(suit and word not in PROSE for word, suit in cards):
        return False
    return len(cards) <= len(row.words) / 2


def _read_word(word: str) -> tuple[Rank, Suit | None] | None:
    text = word.upper()
    for rank, suit in ((text, ""), (text[:-1], text[-1]), (text[1:], text[0])):
        if rank in RANKS and (not suit or suit in SUITS):
            return RANKS[rank], SUITS.get(suit)
    return None


def _read_row(row: _Row) -> list[_Listed]:
    listed = []
    for word in row.words:
        card = _read_word(word)
        if card is None:
            raise DealError(
                f"line {row.line}: {quoted(word)} is no card; write cards like 10H, QS or 7, "
                "and start a comment with #"
            )
        listed.append(_Listed(row.line, word, *card))
    return listed


def _give_suits(listed: list[_Listed]) -> dict[int, list[Card]]:
    """Each line's cards. Named suits are set aside first, so that a free one is really free."""
    named: dict[Card, int] = {}
    for line, word, rank, suit in listed:
        if suit is None:
            continue
        if (card := Card(suit, rank)) in named:
            raise DealError(
                f"line {line}: {quoted(word)} is listed twice (also on line {named[card]}); "
                "change or remove one"
            )
        named[card] = line
    free = {rank: [suit for suit in Suit if Card(suit, rank) not in named] for rank in Rank}
    seen = dict.fromkeys(Rank, 0)
    cards: dict[int, list[Card]] = {}
    for line, word, rank, suit in listed:
        seen[rank] += 1
        if seen[rank] > len(Suit) or not (suit or free[rank]):
            raise DealError(
                f"line {line}: {quoted(word)} makes a fifth {rank.word}; a deck has only four"
            )
        cards.setdefault(line, []).append(Card(suit or free[rank].pop(0), rank))
    return cards
