"""Stacked decks, as a teacher or a player with a bug to report would type them.

`lines` and `layout` find which words are whose, `spelling` reads them as cards, and `labels` says
which seat gets them. Where a file could mean two things it is refused, and both are named.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardtui.core.cards import Card, Rank, Suit
from cardtui.core.engine import Deal
from cardtui.core.errors import DealError
from cardtui.core.text import pluralise, printable, quoted
from cardtui.core.text_files import decode_text, read_at_most
from cardtui.games.deal_file import labels
from cardtui.games.deal_file.card_parser import LineError, Listed, read_cards
from cardtui.games.deal_file.layout import Block, Layouts, check_not_numbered, hands_in
from cardtui.games.deal_file.lines import split_lines, tidy

LARGEST_FILE = 64 * 1024
MOST_LINES = 500  # with words on them; a deck has 52 cards


class DealFile:
    """A file that is read once, as it may be a pipe, and dealt when the seats are known."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._naming_it():
            data = read_at_most(path, LARGEST_FILE, allow_pipe=True)
            if len(data) > LARGEST_FILE:
                raise DealError("it is over 64 KiB, far too large for a deal; check the path")
            self._text = decode_text(data)

    def deal(self, seats: int, pond: bool, names: Sequence[str] = ()) -> Deal:
        with self._naming_it():
            return parse_deal(self._text, seats, pond, names)

    @contextmanager
    def _naming_it(self) -> Iterator[None]:
        name = printable(str(self._path))
        try:
            yield
        except OSError as error:
            raise DealError(f"{name}: {error.strerror}; check the path") from None
        except (DealError, UnicodeError) as error:
            raise DealError(f"{name}: {error}") from None


def read_deal(path: Path, seats: int, pond: bool, names: Sequence[str] = ()) -> Deal:
    return DealFile(path).deal(seats, pond, names)


def parse_deal(text: str, seats: int, pond: bool, names: Sequence[str] = ()) -> Deal:
    """The listed cards only. `pond` says whether the game has one, and `names` who sits where."""
    if "\0" in text:
        raise DealError("it is not plain text: save it as UTF-8")
    known = [tidy(name) for name in names] or [""] * seats
    lines = split_lines(text, known)
    if len(lines) > MOST_LINES:
        raise DealError(f"it has over {MOST_LINES} lines, far too many for a deal; check the path")
    blocks = Layouts(known, pond).find(lines)
    hands = hands_in(blocks)
    faults: list[LineError] = []
    listed = [_read_block(block, faults) for block in blocks]
    faults += _impossible_cards([card for cards in listed for card in cards])
    faults += _misfits(blocks, listed, seats, pond)
    if faults:
        raise min(faults, key=lambda fault: fault.line)
    if len(hands) < seats:
        how = "give one line a seat" + ", or seat fewer with --vs or --seats" * (len(hands) > 1)
        raise DealError(f"it has {pluralise(len(hands), 'hand')} for {seats} seats; {how}")
    check_not_numbered(hands)
    piles = list(zip(blocks, _give_suits(listed), strict=True))
    cards = [pile for block, pile in piles if not block.is_pond]
    return Deal(
        tuple(cards[index] for index in _seat_order(hands, known)),
        tuple(card for block, pile in piles if block.is_pond for card in pile),
    )


def _read_block(block: Block, faults: list[LineError]) -> list[Listed]:
    cards = []
    for line, text in block.pieces:
        try:
            cards += read_cards(line, text)
        except LineError as fault:
            faults.append(fault)
    return cards


def _impossible_cards(cards: list[Listed]) -> Iterator[LineError]:
    first_seen: dict[tuple[Rank, Suit], int] = {}
    of_rank: Counter[Rank] = Counter()
    for line, words, rank, suit in sorted(cards, key=lambda card: card.line):
        of_rank[rank] += 1
        if suit and (rank, suit) in first_seen:
            also = f"also on line {first_seen[rank, suit]}"
            yield LineError(line, f"{quoted(words)} is listed twice ({also}); change or remove one")
        elif of_rank[rank] > len(Suit):
            yield LineError(
                line, f"{quoted(words)} makes a fifth {rank.word}; a deck has only four"
            )
        elif suit:
            first_seen[rank, suit] = line


def _misfits(
    blocks: list[Block], listed: list[list[Listed]], seats: int, pond: bool
) -> Iterator[LineError]:
    hands = hands_in(blocks)
    if len(hands) > seats:
        how = (
            "remove some, or seat more with --vs or --seats; "
            "or give one line a seat, label each hand, or put names over columns"
        )
        yield LineError(hands[seats].line, f"it has {len(hands)} hands for {seats} seats; {how}")
    for block, cards in zip(blocks, listed, strict=True):
        if len(blocks) == 1 and labels.DRAW_PILE.fullmatch(block.label):
            both = "a card each in turn, or a hand at a time"
            yield LineError(block.line, f"a deck could be dealt {both}; list each hand")
        elif block.is_pond and not pond:
            yield LineError(block.line, "War has no pond; remove that line")
        elif not cards and not pond and len(hands) == seats:
            yield LineError(block.line, "that hand is empty; give it at least one card")


def _give_suits(listed: list[list[Listed]]) -> list[tuple[Card, ...]]:
    """Named suits are set aside first, so that a free one is really free."""
    named = {(card.rank, card.suit) for cards in listed for card in cards}
    free = {rank: [suit for suit in Suit if (rank, suit) not in named] for rank in Rank}
    return [
        tuple(Card(card.suit or free[card.rank].pop(0), card.rank) for card in cards)
        for cards in listed
    ]


def _seat_order(hands: list[Block], names: Sequence[str]) -> list[int]:
    """For each seat, which hand is its."""
    seats = labels.named_seats([hand.label for hand in hands], names)
    for index, seat in enumerate(seats):
        if seat is not None and (first := seats.index(seat)) < index:
            both = f"{quoted(hands[index].label)} and {quoted(hands[first].label)}"
            raise LineError(hands[index].line, f"{both} are the same seat; change one")
    rest = [index for index, seat in enumerate(seats) if seat is None]
    if all(labels.number_of(hands[index].label) is not None for index in rest):
        rest.sort(key=lambda index: labels.number_of(hands[index].label) or 0)
    if 0 not in seats:  # The first seat is yours, so it is not for the computer's hand.
        people = [n for n in rest if not labels.is_computers(hands[n].label)]
        rest.sort(key=lambda index: index not in people[:1])
    return [seats.index(seat) if seat in seats else rest.pop(0) for seat in range(len(hands))]
