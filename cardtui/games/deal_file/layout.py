"""Finding a deal file's layout: which text lists each hand, and which text lists the pond."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardtui.games.deal_file import labels
from cardtui.games.deal_file.card_parser import WORD, LineError, are_cards, read_short_card
from cardtui.games.deal_file.lines import Line, normalise_label

# Matches a column heading that names a position in a hand, such as "card 1", and not a player.
POSITION_HEADING = re.compile(r".*\b(cards?|round|top|bottom|first|1st)\b.*|(c|card) ?\d+")
# Matches one cell of a table whose columns are separated by spaces. "Player 1" is a single cell.
SPACE_SEPARATED_CELL = re.compile(r"(?i)(?:player|seat|hand) \d+:?|\S+")
# Matches a colon with text after it, as in "You: 8H". Such a line is not a table's row of headings.
TEXT_AFTER_COLON = re.compile(r":\s*[^:]+$")
# The characters that can separate a table's columns, in order of preference.
COLUMN_DELIMITERS = "\t;|,"

# A function that takes two neighbouring lines of a deal file, and returns whether the second line
# lists more cards of the same hand or pond.
ContinuationRule = Callable[[Line, Line], bool]


class Block(NamedTuple):
    """The part of a deal file that lists one hand, or the pond."""

    label: str
    line_number: int  # The deal file's line on which this hand or pond starts.
    # The text that lists the cards of this hand or pond, as (line number, text) pairs.
    pieces: list[tuple[int, str]]
    is_pond: bool = False

    @property
    def has_words(self) -> bool:
        """Whether the deal file has any words for this hand or pond, apart from its label."""
        return any(WORD.search(text) for _, text in self.pieces)


def hands_in(blocks: list[Block]) -> list[Block]:
    """Return the hands among a deal file's `Block`s, leaving out the pond."""
    return [block for block in blocks if not block.is_pond]


class LayoutFinder:
    """A search for the layout that groups a deal file's lines into one hand for each seat.

    `names` has a normalised name for each seat, or "" for a seat whose name is not known.
    """

    def __init__(self, names: Sequence[str], has_pond: bool) -> None:
        self._names = names
        self._seat_count = len(names)
        self._has_pond = has_pond

    def find_blocks(self, lines: list[Line]) -> list[Block]:
        """Group a deal file's lines into one `Block` for each seat's hand, and one for any pond.

        A file may have a hand in each column, or a hand on each line or group of lines. Use the
        first such layout that gives each seat one hand. If none does, return the likeliest
        grouping, so that the caller can report what is wrong with it. Raise `LineError` if the file
        is ambiguous.
        """
        title_count = self._count_possible_titles(lines)

        # First try the deal file as a table with a hand in each column. Any opening line that is
        # not clearly cards could be the table's row of players' names.
        for index in range(title_count):
            if blocks := self._try_columns(header=lines[index], rows=lines[index + 1 :]):
                return blocks

        if blocks := self._try_codes_below_titles(lines, title_count):
            return blocks

        # Next try the deal file with its hands in rows, below any title lines. A line such as "Ace
        # of spades" could be a title or a hand, so skip only as far as the last title that cannot
        # be read as cards. If that fails, also skip headings such as "Hands:".
        prose_end = _end_of_prose(lines[:title_count])
        for start in range(prose_end, title_count + 1):
            if blocks := self._try_rows(lines[start:]):
                return blocks
            if start == len(lines) or not lines[start].is_bare_label:
                break

        # The deal file does not give each seat one hand. If it has too few, an opening line that
        # was skipped as a title may really be a mistyped hand. Put back one such line for each
        # missing hand, so that the user is told about the typo.
        hand_count = len(hands_in(self._group_by_line(lines[prose_end:])))
        missing_count = max(self._seat_count - hand_count, 0)
        start = max(prose_end - missing_count, 0)
        return self._group_by_line(lines[start:])

    def _count_possible_titles(self, lines: list[Line]) -> int:
        """Return how many of a deal file's opening lines could be titles, such as "Lesson 2"."""
        count = 0
        while count < len(lines) and self._could_be_title(lines[count]):
            count += 1
        return count

    def _could_be_title(self, line: Line) -> bool:
        """Return whether a deal file's line could be a title, such as "Lesson 2".

        A line that gives the cards of a known player or the pond, such as "You: ace", is no title.
        """
        if labels.POND.fullmatch(line.label) or labels.YOU.fullmatch(line.label):
            return False
        if not line.could_be_title:
            return False
        if line.is_bare_label:
            return True
        has_known_label = labels.names_a_seat(line.label, self._names) or labels.is_pond(line.label)
        return not (has_known_label and are_cards(line.cards_text))

    def _fits(self, blocks: list[Block]) -> bool:
        """Return whether a grouping of a deal file's lines gives exactly one hand for each seat."""
        return len(hands_in(blocks)) == self._seat_count

    def _try_codes_below_titles(self, lines: list[Line], title_count: int) -> list[Block] | None:
        """Try reading a deal file as title lines, then one hand per line in a form like "10H 3S".

        Return the hands and any pond, or None if the file does not have this layout. As the hands
        use short card codes, an opening line in words, even "Ace of spades", is taken as a title.
        """
        body = lines[title_count:]
        # A line such as "Ana:" directly above unlabelled cards was counted as one of the file's
        # titles, but it really names the first hand. Keep it with the hands.
        if title_count and body and lines[title_count - 1].is_bare_label and not body[0].label:
            body = lines[title_count - 1 :]

        is_all_codes = all(line.is_bare_label or line.has_only_codes for line in body)
        if not is_all_codes or _has_labelled_paragraphs(body):
            return None
        blocks = self._group_by_line(body)
        return blocks if self._fits(blocks) else None

    def _try_rows(self, lines: list[Line]) -> list[Block] | None:
        """Try reading a deal file with each hand on one line, or on several consecutive lines.

        Return the hands and any pond, or None if there is not one hand for each seat. These ways of
        splitting the lines into hands are tried in turn: at labels such as "Ana:", at every line,
        at blank lines, and at lines that do not look like a continuation (see `_is_wrapped`).
        """
        if lines and lines[0].label:
            by_label = self._group_by_label(lines)
            if self._fits(by_label):
                _check_no_unlabelled_paragraph(lines)
                return by_label

        by_line = self._group_by_line(lines)
        if self._fits(by_line) and not _has_labelled_paragraphs(lines):
            return by_line

        by_gap = self._group(lines, lambda above, line: not line.follows_gap)
        by_wrap = self._group(lines, _is_wrapped)
        if self._fits(by_gap) and self._fits(by_wrap) and by_gap != by_wrap:
            readings = "at the blank lines or at the lines that are not wrapped"
            raise LineError(lines[0].number, f"the hands could part {readings}; label each one")
        if self._fits(by_gap):
            return by_gap
        if self._fits(by_wrap):
            return by_wrap
        return None

    def _group_by_line(self, lines: list[Line]) -> list[Block]:
        """Treat each line of a deal file as one hand or the pond, and return a `Block` for each.

        If that gives more hands than seats, join each line like "Ana:" to the cards on the line
        below. If there are still too many hands, also let the pond run over several lines.
        """
        rules: list[ContinuationRule] = [
            lambda above, line: False,
            lambda above, line: above.is_bare_label,
            lambda above, line: above.is_bare_label or _continues_pond(lines, line),
        ]
        for continues in rules:
            blocks = self._group(lines, continues)
            if len(hands_in(blocks)) <= self._seat_count:
                break
        return blocks

    def _group_by_label(self, lines: list[Line]) -> list[Block]:
        """Group a deal file's lines into hands, starting a new hand at each label such as "Ana:".

        If a label appears more than once, all the cards under it go into the same hand.
        """
        block_by_label: dict[str, Block] = {}
        for block in self._group(lines, lambda above, line: True):
            if block.label in block_by_label:
                block_by_label[block.label].pieces.extend(block.pieces)
            else:
                block_by_label[block.label] = block
        return self._mark_pond(list(block_by_label.values()))

    def _group(self, lines: list[Line], continues: ContinuationRule) -> list[Block]:
        """Group a deal file's lines into `Block`s, one for each hand or pond.

        A new `Block` starts at each label, and wherever `continues(line_above, line)` is false.
        """
        blocks: list[Block] = []
        for index, line in enumerate(lines):
            if line.label or index == 0 or not continues(lines[index - 1], line):
                blocks.append(Block(line.label, line.number, pieces=[]))
            blocks[-1].pieces.append((line.number, line.cards_text))
        return self._mark_pond(blocks)

    def _mark_pond(self, blocks: list[Block]) -> list[Block]:
        """Return a deal file's groups of cards, with `is_pond` set on any labelled as the pond."""
        if self._has_pond:
            ponds = [block for block in blocks if labels.is_pond(block.label)]
        else:
            # War has no pond, so there a deal file's label such as "Deck" can mean a player's hand.
            ponds = [block for block in blocks if labels.POND.fullmatch(block.label)]

        if not ponds and len(blocks) > self._seat_count:
            candidates = [
                block for block in blocks if labels.could_be_pond(block.label) and block.has_words
            ]
            if len(candidates) == 1:
                ponds = candidates
        return [block._replace(is_pond=block in ponds) for block in blocks]

    def _try_columns(self, header: Line, rows: list[Line]) -> list[Block] | None:
        """Try reading a deal file as a table, with one hand in each column under a player's name.

        Return the hands and any pond, or None if the file is not such a table. Raise `LineError` if
        the cards do not line up, or if the file could just as well have one hand in each row.
        """
        delimiter = _find_delimiter(header)
        headings = _split_cells(header.text, delimiter)
        cells_by_line = {row.number: _split_cells(row.text, delimiter) for row in rows}
        if len(headings) < 2 or not _could_be_table(header, rows, delimiter):
            return None

        blocks = self._mark_pond(_column_blocks(header.number, headings, cells_by_line))
        headings_name_seats = self._headings_name_seats(hands_in(blocks), delimiter)
        if not headings_name_seats:
            if not delimiter or not self._fits(blocks):
                return None
            if not self._could_be_player_names(header, headings, rows):
                return None

        _check_cells_line_up(cells_by_line, len(headings), delimiter)
        if not headings_name_seats and len(rows) == self._seat_count:
            raise LineError(
                header.number,
                "the hands could go by columns or, under a title, by rows; "
                "name them Player 1, Player 2",
            )
        return blocks

    def _headings_name_seats(self, hands: list[Block], delimiter: str) -> bool:
        """Return whether the column headings of a table in a deal file clearly name players.

        At least two headings must be known names, such as "You" or "Player 2". If only spaces
        separate the columns (`delimiter` is ""), the heading of every hand must be one.
        """
        named_hands = [hand for hand in hands if labels.names_a_seat(hand.label, self._names)]
        if len(named_hands) < 2:
            return False
        return bool(delimiter) or len(named_hands) == len(hands)

    def _could_be_player_names(self, header: Line, headings: list[str], rows: list[Line]) -> bool:
        """Return whether unfamiliar column headings in a deal file could be players' names.

        Headings such as "card 1" are not names. Nor is a line that reads as the file's title.
        """
        if any(POSITION_HEADING.fullmatch(normalise_label(heading)) for heading in headings[-2:]):
            return False
        if len(rows) != self._seat_count:
            return True

        # The deal file has as many rows of cards as players, so it is ambiguous. A first line such
        # as "Ana, Ben" could name the columns, but "Easy, short" is a title above one hand per row.
        # Take a line with ", " as names only if each heading is one capitalised word and the cards
        # below are also separated by ", ".
        if ", " not in header.text:
            return True
        are_capitalised_words = all(heading.istitle() and heading.isalpha() for heading in headings)
        return are_capitalised_words and ", " in rows[0].text


def _end_of_prose(titles: list[Line]) -> int:
    """Return how many of a deal file's opening lines are certainly titles, and can be skipped.

    `titles` holds the lines that might be titles. The count runs to the last of them that cannot be
    read as cards. A line after that, such as "Ace of spades", may still be a hand.
    """
    end = 0
    for index, title in enumerate(titles):
        if not are_cards(title.cards_text):
            end = index + 1
    return end


def _has_labelled_paragraphs(lines: list[Line]) -> bool:
    """Return whether a deal file has hands of several lines, under headings such as "Ana:".

    It does if there are at least two such headings, each alone on its line, and one of them is
    followed by two unlabelled lines.
    """
    bare_label_count = sum(1 for line in lines if line.is_bare_label)
    if bare_label_count < 2:
        return False
    return any(
        first.is_bare_label and not second.label and not third.label
        for first, second, third in zip(lines, lines[1:], lines[2:], strict=False)
    )


def _check_no_unlabelled_paragraph(lines: list[Line]) -> None:
    """Raise `LineError` if a deal file with labelled hands has unlabelled cards after a blank line.

    Those cards could either continue the hand above or be a new pile.
    """
    for above, line in pairwise(lines):
        if line.follows_gap and not line.label and not above.is_bare_label:
            readings = f"go on from line {above.number} or be a pile of its own"
            raise LineError(line.number, f"it could {readings}; label it, or close the gap")


def _continues_pond(lines: list[Line], line: Line) -> bool:
    """Return whether a deal file's line lists more of the pond's cards.

    It does if it comes under a label such as "Pond:", unless a blank line comes just before it.
    """
    if line.follows_gap:
        return False
    for above in reversed(lines[: lines.index(line)]):
        if above.label:
            return labels.is_pond(above.label)
    return False


def _is_wrapped(above: Line, line: Line) -> bool:
    """Return whether a deal file's line continues the hand on the line above.

    It does if it is indented, or if the line above ends in a comma or holds only a label.
    """
    is_indented = line.text != line.text.lstrip()
    return is_indented or above.text.endswith(",") or above.is_bare_label


def _find_delimiter(header: Line) -> str:
    """Return the character that separates a table's headings, or "" if only spaces do."""
    for delimiter in COLUMN_DELIMITERS:
        if delimiter in header.text.strip():
            return delimiter
    return ""


def _split_cells(text: str, delimiter: str) -> list[str]:
    """Split a table's row into cells, dropping empty cells at the end of the row."""
    if not delimiter:
        return SPACE_SEPARATED_CELL.findall(text)

    # Drop the "|" that opens a row of a Markdown table, or it would give an empty first cell.
    row = text.strip(" ").removeprefix("|")
    cells = [cell.strip() for cell in next(csv.reader([row], delimiter=delimiter))]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _could_be_table(header: Line, rows: list[Line], delimiter: str) -> bool:
    """Return whether a deal file looks like a table: a row of headings, then rows of only cards."""
    if not rows or are_cards(header.text) or TEXT_AFTER_COLON.search(header.text):
        return False
    if any(row.label for row in rows) or not are_cards(rows[0].text):
        return False
    return not delimiter or any(delimiter in row.text for row in rows)


def _column_blocks(
    header_line_number: int, headings: list[str], cells_by_line: dict[int, list[str]]
) -> list[Block]:
    """Split a deal file's table into one `Block` (a hand or the pond) for each column.

    Skip any column that has no heading, and a first column that only numbers the rows.
    """
    blocks = []
    for index, heading in enumerate(headings):
        pieces = [
            (line_number, cells[index])
            for line_number, cells in cells_by_line.items()
            if index < len(cells)
        ]
        label = normalise_label(heading.rstrip(":"))
        blocks.append(Block(label, header_line_number, pieces))

    if len(blocks) > 2 and _holds_row_numbers(blocks[0]):
        del blocks[0]
    return [block for block in blocks if block.label]


def _holds_row_numbers(column: Block) -> bool:
    """Return whether a column of a deal file's table only numbers the rows: 1, 2, 3 and so on.

    A column with a heading such as "Player 1" is always a hand.
    """
    if labels.number_in(column.label) is not None:
        return False
    return _counts_from_one([text for _, text in column.pieces])


def _counts_from_one(texts: list[str]) -> bool:
    """Return whether the strings are "1", "2", "3" and so on, in order."""
    return all(text == str(number) for number, text in enumerate(texts, start=1))


def _check_cells_line_up(
    cells_by_line: dict[int, list[str]], column_count: int, delimiter: str
) -> None:
    """Raise `LineError` if a row of a deal file's table does not line up with the headings.

    Too many cells is always an error. Too few is an error only if spaces separate the columns,
    because then nothing shows which columns the cells belong to.
    """
    for line_number, cells in cells_by_line.items():
        if len(cells) > column_count or (not delimiter and len(cells) < column_count):
            problem = f"its cards do not line up with the {column_count} names above"
            raise LineError(line_number, problem)


def check_not_numbered(hands: list[Block]) -> None:
    """Raise `LineError` if a deal file's lines seem numbered, as in "1 8H", "2 KS" and so on.

    Each number could be a line number or a card, with 1 as an ace. The file is refused only if all
    its other cards have suits, which makes the bare numbers unlikely to be cards.
    """
    rows = []
    for hand in hands:
        if not hand.label:
            _, first_line_text = hand.pieces[0]
            rows.append(WORD.findall(first_line_text))
    if len(rows) < 2 or not all(rows) or not _counts_from_one([row[0] for row in rows]):
        return

    other_words = [word for row in rows for word in row[1:]]
    if other_words and all(_is_code_with_suit(word) for word in other_words):
        problem = "'1' could be an ace or number the hand"
        raise LineError(hands[0].line_number, f"{problem}; write AS, or 1:")


def _is_code_with_suit(word: str) -> bool:
    code = read_short_card(word)
    if code is None:
        return False
    _, suit = code
    return suit is not None
