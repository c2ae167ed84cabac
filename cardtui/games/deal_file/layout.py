"""Finding a deal file's layout: which of its words are each hand, and which the pond."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardtui.games.deal_file import labels
from cardtui.games.deal_file.card_parser import WORD, LineError, are_cards, read_code
from cardtui.games.deal_file.lines import Line, tidy

PLACE_IN_HAND = re.compile(r".*\b(cards?|round|top|bottom|first|1st)\b.*|(c|card) ?\d+")


class Block(NamedTuple):
    """The text of one hand, or of the pond, in pieces that each know their line."""

    label: str
    line: int
    pieces: list[tuple[int, str]]
    is_pond: bool = False

    @property
    def has_words(self) -> bool:
        return any(WORD.search(text) for _, text in self.pieces)


def hands_in(blocks: list[Block]) -> list[Block]:
    return [block for block in blocks if not block.is_pond]


class Layouts:
    """The ways to lay out a deal for these seats. `names` may be empty strings."""

    def __init__(self, names: Sequence[str], has_pond: bool) -> None:
        self._names, self._seats, self._has_pond = names, len(names), has_pond

    def find(self, lines: list[Line]) -> list[Block]:
        """The layout that has a hand for each seat or, failing that, the likeliest, to blame."""
        titles = 0
        while titles < len(lines) and self._could_be_title(lines[titles]):
            titles += 1
        prose = max((n + 1 for n in range(titles) if not are_cards(lines[n].cards)), default=0)
        for header in range(titles):
            if columns := self._columns(lines[header], lines[header + 1 :]):
                return columns
        # Above hands in short codes, even "Ace of spades" is a title. Otherwise it is a hand.
        rest = lines[titles:]
        if titles and rest and lines[titles - 1].is_bare_label and not rest[0].label:
            rest = lines[titles - 1 :]
        in_codes = all(it.is_bare_label or it.is_in_codes for it in rest) and self._is_simple(rest)
        if in_codes and self._fits(blocks := self._by_line(rest)):
            return blocks
        for first in range(prose, titles + 1):
            if rows := self._by_rows(lines[first:]):
                return rows
            if first == len(lines) or not lines[first].is_bare_label:
                break
        missing = self._seats - len(hands_in(self._by_line(lines[prose:])))
        return self._by_line(lines[max(prose - max(missing, 0), 0) :])  # a title may be a bad hand

    def _could_be_title(self, line: Line) -> bool:
        if labels.POND.fullmatch(line.label) or labels.YOU.fullmatch(line.label):
            return False
        is_known = labels.names_a_seat(line.label, self._names) or labels.is_pond(line.label)
        return line.could_be_title and (
            line.is_bare_label or not (is_known and are_cards(line.cards))
        )

    def _fits(self, blocks: list[Block]) -> bool:
        return len(hands_in(blocks)) == self._seats

    def _is_simple(self, lines: list[Line]) -> bool:
        """Whether no label stands over several lines, which would make them one hand."""
        runs = zip(lines, lines[1:], lines[2:], strict=False)
        over_several = any(a.is_bare_label and not (b.label or c.label) for a, b, c in runs)
        return not over_several or sum(line.is_bare_label for line in lines) < 2

    def _by_rows(self, lines: list[Line]) -> list[Block] | None:
        if lines and lines[0].label and self._fits(blocks := self._by_label(lines)):
            for above, line in pairwise(lines):
                if line.after_gap and not line.label and not above.is_bare_label:
                    both = f"go on from line {above.number} or be a pile of its own"
                    raise LineError(line.number, f"it could {both}; label it, or close the gap")
            return blocks
        if self._fits(blocks := self._by_line(lines)) and self._is_simple(lines):
            return blocks
        by_gap = self._group(lines, lambda above, line: not line.after_gap)
        by_wrap = self._group(lines, _wraps)
        if self._fits(by_gap) and self._fits(by_wrap) and by_gap != by_wrap:
            both = "at the blank lines or at the lines that are not wrapped"
            raise LineError(lines[0].number, f"the hands could part {both}; label each one")
        return next(filter(self._fits, (by_gap, by_wrap)), None)

    def _by_line(self, lines: list[Line]) -> list[Block]:
        """A line a hand. A label may stand on the line above, and the pond may run on."""
        for joins in (
            lambda above, line: False,
            lambda above, line: above.is_bare_label,
            lambda above, line: above.is_bare_label or self._in_pond(lines, line),
        ):
            blocks = self._group(lines, joins)
            if len(hands_in(blocks)) <= self._seats:
                break
        return blocks

    def _in_pond(self, lines: list[Line], line: Line) -> bool:
        above = (other.label for other in reversed(lines[: lines.index(line)]) if other.label)
        return not line.after_gap and labels.is_pond(next(above, ""))

    def _by_label(self, lines: list[Line]) -> list[Block]:
        """Everything under one label is one hand, even if the label comes again."""
        merged: dict[str, Block] = {}
        for block in self._group(lines, lambda above, line: True):
            merged.setdefault(block.label, block._replace(pieces=[])).pieces.extend(block.pieces)
        return self._with_pond(list(merged.values()))

    def _group(self, lines: list[Line], joins: Callable[[Line, Line], bool]) -> list[Block]:
        blocks: list[Block] = []
        for index, line in enumerate(lines):
            if line.label or not index or not joins(lines[index - 1], line):
                blocks.append(Block(line.label, line.number, []))
            blocks[-1].pieces.append((line.number, line.cards))
        return self._with_pond(blocks)

    def _with_pond(self, blocks: list[Block]) -> list[Block]:
        """In a game with no pond, "Deck" can be a hand too."""
        sure = labels.is_pond if self._has_pond else labels.POND.fullmatch
        ponds = [block for block in blocks if sure(block.label)]
        perhaps = [
            block for block in blocks if labels.could_be_pond(block.label) and block.has_words
        ]
        if not ponds and len(perhaps) == 1 and len(blocks) > self._seats:
            ponds = perhaps
        return [block._replace(is_pond=block in ponds) for block in blocks]

    def _columns(self, header: Line, rows: list[Line]) -> list[Block] | None:
        """A column for each hand under a row of names, as a spreadsheet has them."""
        mark = next((mark for mark in "\t;|," if mark in header.text.strip()), "")
        names = _cells(header.text, mark)
        table = [(row.number, _cells(row.text, mark)) for row in rows]
        if (
            len(names) < 2
            or not rows
            or are_cards(header.text)
            or re.search(r":\s*[^:]+$", header.text)
        ):
            return None
        if any(row.label for row in rows) or not are_cards(rows[0].text):
            return None
        if mark and not any(mark in row.text for row in rows):
            return None
        blocks = [
            Block(
                tidy(name.rstrip(":")),
                header.number,
                [(n, cells[index]) for n, cells in table if index < len(cells)],
            )
            for index, name in enumerate(names)
        ]
        blocks = [block for block in blocks if block.label and not _counts_rows(block, blocks)]
        blocks = self._with_pond(blocks)
        hands = hands_in(blocks)
        known = [hand for hand in hands if labels.names_a_seat(hand.label, self._names)]
        are_seats = len(known) > 1 and (bool(mark) or known == hands)
        if not are_seats and not (
            mark and self._fits(blocks) and self._are_names(header, names, rows)
        ):
            return None
        for number, cells in table:
            if len(cells) > len(names) or (not mark and len(cells) < len(names)):
                raise LineError(
                    number, f"its cards do not line up with the {len(names)} names above"
                )
        if not are_seats and len(rows) == self._seats:
            both = "by columns or, under a title, by rows"
            raise LineError(
                header.number, f"the hands could go {both}; name them Player 1, Player 2"
            )
        return blocks

    def _are_names(self, header: Line, names: list[str], rows: list[Line]) -> bool:
        """Whether a header could name people, and not cards or nothing at all."""
        if any(PLACE_IN_HAND.fullmatch(tidy(name)) for name in names[-2:]):
            return False
        # Where the rows would do as hands, a title is known by the space after its comma.
        is_prose = ", " in header.text and not all(
            name.istitle() and name.isalpha() for name in names
        )
        is_prose = is_prose or (", " in header.text and ", " not in rows[0].text)
        return len(rows) != self._seats or not is_prose


def _wraps(above: Line, line: Line) -> bool:
    indent = len(line.text) - len(line.text.lstrip())
    return indent > 0 or above.text.endswith(",") or above.is_bare_label


def _cells(text: str, mark: str) -> list[str]:
    if not mark:
        return re.findall(r"(?i)(?:player|seat|hand) \d+:?|\S+", text)
    cells = [
        cell.strip()
        for cell in next(csv.reader([text.strip(" ").removeprefix("|")], delimiter=mark))
    ]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _counts_rows(column: Block, columns: list[Block]) -> bool:
    """Whether this is a first column of 1, 2, 3 under a heading such as "Card"."""
    numbers = [str(number) for number in range(1, len(column.pieces) + 1)]
    is_first = column is columns[0] and labels.number_of(column.label) is None
    return is_first and len(columns) > 2 and [text for _, text in column.pieces] == numbers


def check_not_numbered(blocks: list[Block]) -> None:
    """Rows that begin 1, 2, 3, before cards that all have suits, may only be numbered."""
    rows = [WORD.findall(block.pieces[0][1]) for block in blocks if not block.label]
    if len(rows) < 2 or [row[:1] for row in rows] != [[str(n + 1)] for n in range(len(rows))]:
        return
    rest = [read_code(word) for row in rows for word in row[1:]]
    if rest and all(code and code[1] for code in rest):
        raise LineError(blocks[0].line, "'1' could be an ace or number the hand; write AS, or 1:")
