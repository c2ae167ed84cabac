"""Finding a deal file's layout: which text lists each hand, and which text lists the pond."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardtui.games.deal_file import labels
from cardtui.games.deal_file.card_parser import WORD, LineError, are_cards, read_code
from cardtui.games.deal_file.lines import Line, normalise_label

# Matches a column heading that names a position in a hand, such as "card 1", and not a player.
POSITION_HEADING = re.compile(r".*\b(cards?|round|top|bottom|first|1st)\b.*|(c|card) ?\d+")
# Matches one cell of a table whose columns are separated by spaces. "Player 1" is a single cell.
SPACE_SEPARATED_CELL = re.compile(r"(?i)(?:player|seat|hand) \d+:?|\S+")
# Matches the end of a line that has text after a colon, such as "You: 8H".
TEXT_AFTER_COLON = re.compile(r":\s*[^:]+$")
# The characters that can separate a table's columns, in order of preference.
COLUMN_DELIMITERS = "\t;|,"

# A function that takes two neighbouring lines, and returns whether the second continues the first.
ContinuationRule = Callable[[Line, Line], bool]


class Block(NamedTuple):
    """The part of a deal file that lists one hand, or the pond."""

    label: str
    line_number: int  # The line on which the block starts.
    pieces: list[tuple[int, str]]  # The text of the block's cards, as (line number, text) pairs.
    is_pond: bool = False

    @property
    def has_words(self) -> bool:
        """Whether the block has any words apart from its label."""
        return any(WORD.search(text) for _, text in self.pieces)


def hands_in(blocks: list[Block]) -> list[Block]:
    """Return the blocks that are hands, leaving out the pond."""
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
        """Return the file's hands and pond, in the first layout that gives each seat one hand.

        If no layout does, return the likeliest blocks, so that the caller can report what is
        wrong with them. Raise `LineError` if two layouts fit equally well.
        """
        title_count = self._count_possible_titles(lines)

        # A line that looks like a title may be the row of names above a table's columns.
        for index in range(title_count):
            if blocks := self._try_columns(header=lines[index], rows=lines[index + 1 :]):
                return blocks

        if blocks := self._try_codes_below_titles(lines, title_count):
            return blocks

        # A possible title that reads as cards, such as "Ace of spades", may be a hand. Start below
        # the last title that cannot be cards, and then also try skipping labels such as "Hands:".
        prose_end = _end_of_prose(lines[:title_count])
        for start in range(prose_end, title_count + 1):
            if blocks := self._try_rows(lines[start:]):
                return blocks
            if start == len(lines) or not lines[start].is_bare_label:
                break

        # No layout fits. If hands are missing, then lines taken for titles may be mistyped hands,
        # so include those lines, and their mistakes will be reported.
        hand_count = len(hands_in(self._group_by_line(lines[prose_end:])))
        missing_count = max(self._seat_count - hand_count, 0)
        start = max(prose_end - missing_count, 0)
        return self._group_by_line(lines[start:])

    def _count_possible_titles(self, lines: list[Line]) -> int:
        """Return how many lines at the top of the file could be titles rather than hands."""
        count = 0
        while count < len(lines) and self._could_be_title(lines[count]):
            count += 1
        return count

    def _could_be_title(self, line: Line) -> bool:
        """Return whether a line reads as a title, and is not clearly a labelled hand or pond."""
        if labels.POND.fullmatch(line.label) or labels.YOU.fullmatch(line.label):
            return False
        if not line.could_be_title:
            return False
        if line.is_bare_label:
            return True
        has_known_label = labels.names_a_seat(line.label, self._names) or labels.is_pond(line.label)
        return not (has_known_label and are_cards(line.cards_text))

    def _fits(self, blocks: list[Block]) -> bool:
        """Return whether the blocks include exactly one hand for each seat."""
        return len(hands_in(blocks)) == self._seat_count

    def _try_codes_below_titles(self, lines: list[Line], title_count: int) -> list[Block] | None:
        """Return the blocks if each line below the titles is a hand of card codes, or else None.

        Above hands written in codes such as "10H", even "Ace of spades" is taken to be a title.
        """
        body = lines[title_count:]
        # A label on a line of its own, just above the first hand, is that hand's and not a title.
        if title_count and body and lines[title_count - 1].is_bare_label and not body[0].label:
            body = lines[title_count - 1 :]

        is_all_codes = all(line.is_bare_label or line.has_only_codes for line in body)
        if not is_all_codes or _has_labelled_paragraphs(body):
            return None
        blocks = self._group_by_line(body)
        return blocks if self._fits(blocks) else None

    def _try_rows(self, lines: list[Line]) -> list[Block] | None:
        """Return the blocks if each hand is a line or a run of lines, or None if that cannot fit.

        The hands may be told apart by labels, by line ends, by blank lines or by wrapping.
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
        """Return a block for each line, joining lines only while there are more hands than seats.

        First, a label on a line of its own is joined to the line below. If that is not enough,
        the pond is also allowed to run over several lines.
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
        """Return a block for each distinct label, with all the lines under each use of it."""
        block_by_label: dict[str, Block] = {}
        for block in self._group(lines, lambda above, line: True):
            if block.label in block_by_label:
                block_by_label[block.label].pieces.extend(block.pieces)
            else:
                block_by_label[block.label] = block
        return self._mark_pond(list(block_by_label.values()))

    def _group(self, lines: list[Line], continues: ContinuationRule) -> list[Block]:
        """Group lines into blocks, starting a block at each label and where `continues` fails."""
        blocks: list[Block] = []
        for index, line in enumerate(lines):
            if line.label or index == 0 or not continues(lines[index - 1], line):
                blocks.append(Block(line.label, line.number, pieces=[]))
            blocks[-1].pieces.append((line.number, line.cards_text))
        return self._mark_pond(blocks)

    def _mark_pond(self, blocks: list[Block]) -> list[Block]:
        """Return the blocks, with `is_pond` set on each block whose label means the pond."""
        if self._has_pond:
            ponds = [block for block in blocks if labels.is_pond(block.label)]
        else:
            # In a game that has no pond, a label such as "Deck" can mean a hand.
            ponds = [block for block in blocks if labels.POND.fullmatch(block.label)]

        if not ponds and len(blocks) > self._seat_count:
            candidates = [
                block for block in blocks if labels.could_be_pond(block.label) and block.has_words
            ]
            if len(candidates) == 1:
                ponds = candidates
        return [block._replace(is_pond=block in ponds) for block in blocks]

    def _try_columns(self, header: Line, rows: list[Line]) -> list[Block] | None:
        """Return the blocks if the lines are a table with a name over each hand, or else None.

        Raise `LineError` if the cards do not line up, or if the rows could be the hands instead.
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
        """Return whether the headings over a table's columns clearly name players.

        At least two headings must name a player. If only spaces separate the columns, all must.
        """
        named_hands = [hand for hand in hands if labels.names_a_seat(hand.label, self._names)]
        if len(named_hands) < 2:
            return False
        return bool(delimiter) or len(named_hands) == len(hands)

    def _could_be_player_names(self, header: Line, headings: list[str], rows: list[Line]) -> bool:
        """Return whether unknown column headings could be names, and not positions or a title."""
        if any(POSITION_HEADING.fullmatch(normalise_label(heading)) for heading in headings[-2:]):
            return False
        if len(rows) != self._seat_count:
            return True

        # There is a row for each seat, so the header could be a title above hands in rows. A title
        # such as "Easy, short" has a space after its comma. A row of names may have that space
        # only if each name is one capitalised word, and the first row of cards has the space too.
        if ", " not in header.text:
            return True
        are_capitalised_words = all(heading.istitle() and heading.isalpha() for heading in headings)
        return are_capitalised_words and ", " in rows[0].text


def _end_of_prose(titles: list[Line]) -> int:
    """Return the index just after the last title that cannot be read as cards, or else 0."""
    end = 0
    for index, title in enumerate(titles):
        if not are_cards(title.cards_text):
            end = index + 1
    return end


def _has_labelled_paragraphs(lines: list[Line]) -> bool:
    """Return whether the lines use labels as headings, with a hand running over several lines.

    Two or more labels must be on lines of their own, and one must have two unlabelled lines below.
    """
    bare_label_count = sum(1 for line in lines if line.is_bare_label)
    if bare_label_count < 2:
        return False
    return any(
        first.is_bare_label and not second.label and not third.label
        for first, second, third in zip(lines, lines[1:], lines[2:], strict=False)
    )


def _check_no_unlabelled_paragraph(lines: list[Line]) -> None:
    """Raise `LineError` if, among labelled hands, unlabelled cards follow a blank line."""
    for above, line in pairwise(lines):
        if line.follows_gap and not line.label and not above.is_bare_label:
            readings = f"go on from line {above.number} or be a pile of its own"
            raise LineError(line.number, f"it could {readings}; label it, or close the gap")


def _continues_pond(lines: list[Line], line: Line) -> bool:
    """Return whether a line continues the pond: it follows the pond's label, and not a gap."""
    if line.follows_gap:
        return False
    for above in reversed(lines[: lines.index(line)]):
        if above.label:
            return labels.is_pond(above.label)
    return False


def _is_wrapped(above: Line, line: Line) -> bool:
    """Return whether a line continues a hand: it is indented, or follows a comma or lone label."""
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

    # A row of a Markdown table starts with "|", which does not mark an empty first cell.
    row = text.strip(" ").removeprefix("|")
    cells = [cell.strip() for cell in next(csv.reader([row], delimiter=delimiter))]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _could_be_table(header: Line, rows: list[Line], delimiter: str) -> bool:
    """Return whether the lines have a table's shape: headings above unlabelled rows of cards."""
    if not rows or are_cards(header.text) or TEXT_AFTER_COLON.search(header.text):
        return False
    if any(row.label for row in rows) or not are_cards(rows[0].text):
        return False
    return not delimiter or any(delimiter in row.text for row in rows)


def _column_blocks(
    header_line_number: int, headings: list[str], cells_by_line: dict[int, list[str]]
) -> list[Block]:
    """Return a block for each column of a table that has a heading and is not just row numbers."""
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
    """Return whether a column counts 1, 2, 3 and so on, and is not headed like "Player 1"."""
    if labels.number_in(column.label) is not None:
        return False
    return _counts_from_one([text for _, text in column.pieces])


def _counts_from_one(texts: list[str]) -> bool:
    """Return whether the strings are "1", "2", "3" and so on, in order."""
    return all(text == str(number) for number, text in enumerate(texts, start=1))


def _check_cells_line_up(
    cells_by_line: dict[int, list[str]], column_count: int, delimiter: str
) -> None:
    """Raise `LineError` if a table's row has too many cells, or too few to match to the headings.

    A short row is allowed if the table has a delimiter, which shows the column of each cell.
    """
    for line_number, cells in cells_by_line.items():
        if len(cells) > column_count or (not delimiter and len(cells) < column_count):
            problem = f"its cards do not line up with the {column_count} names above"
            raise LineError(line_number, problem)


def check_not_numbered(hands: list[Block]) -> None:
    """Raise `LineError` if the unlabelled hands start with 1, 2, 3, which may just number them.

    The error is raised only if every other card has a suit, so that the bare numbers stand out.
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
    code = read_code(word)
    if code is None:
        return False
    _, suit = code
    return suit is not None
