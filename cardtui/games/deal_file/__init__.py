"""Reading a deal file, in which a user lists each seat's cards. docs/deals.md gives the format.

A file is read in four steps, each with its own module:

1. `lines` splits the text into lines, and separates each line's label from its cards.
2. `layout` groups the lines into hands and a pond.
3. `card_parser` reads the words in each group as cards.
4. `labels` works out which seat each hand belongs to.

A file that could be read in two ways is refused, with a message that gives both readings.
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
from cardtui.games.deal_file.card_parser import LineError, ListedCard, read_cards
from cardtui.games.deal_file.layout import Block, LayoutFinder, check_not_numbered, hands_in
from cardtui.games.deal_file.lines import normalise_label, split_lines

MAX_FILE_BYTES = 64 * 1024
MAX_LINES = 500  # The most lines that a deal file may have, not counting blanks and comments.


class DealFile:
    """The text of a deal file, which can be parsed later, once the players are known.

    The file is read only once, because it may be a pipe.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._errors_naming_the_file():
            data = read_at_most(path, MAX_FILE_BYTES, allow_pipe=True)
            if len(data) > MAX_FILE_BYTES:
                raise DealError("it is over 64 KiB, far too large for a deal; check the path")
            self._text = decode_text(data)

    def deal(
        self,
        seat_count: int,
        has_pond: bool,
        names: Sequence[str] = (),
        computer: int | None = None,
    ) -> Deal:
        """Return the hands and pond that the deal file lists. See `parse_deal` for the details."""
        with self._errors_naming_the_file():
            return parse_deal(self._text, seat_count, has_pond, names, computer)

    @contextmanager
    def _errors_naming_the_file(self) -> Iterator[None]:
        """Turn any error from reading or parsing into a `DealError` that starts with the path."""
        name = printable(str(self._path))
        try:
            yield
        except OSError as error:
            raise DealError(f"{name}: {error.strerror}; check the path") from None
        except (DealError, UnicodeError) as error:
            raise DealError(f"{name}: {error}") from None


def read_deal(
    path: Path,
    seat_count: int,
    has_pond: bool,
    names: Sequence[str] = (),
    computer: int | None = None,
) -> Deal:
    """Read a deal file and return the cards that it lists, or raise `DealError`."""
    return DealFile(path).deal(seat_count, has_pond, names, computer)


def parse_deal(
    text: str,
    seat_count: int,
    has_pond: bool,
    names: Sequence[str] = (),
    computer: int | None = None,
) -> Deal:
    """Return the hands and the pond that a deal file's text lists, or raise `DealError`.

    Cards that the text does not list are not added. `has_pond` says whether the game has a pond,
    and `names` has the players' names in seat order, so that a hand can be labelled with a name.
    `computer` is the seat that the label "Computer" means, if the game has just one computer.
    """
    if "\0" in text:
        raise DealError("it is not plain text: save it as UTF-8")
    seat_names = [normalise_label(name) for name in names] or [""] * seat_count
    lines = split_lines(text, seat_names)
    if len(lines) > MAX_LINES:
        raise DealError(f"it has over {MAX_LINES} lines, far too many for a deal; check the path")

    blocks = LayoutFinder(seat_names, has_pond).find_blocks(lines)
    hands = hands_in(blocks)

    # Collect the errors from every line, in order to report the error nearest the top of the file.
    errors: list[LineError] = []
    cards_by_block = [_read_block(block, errors) for block in blocks]
    errors += _duplicate_card_errors([card for cards in cards_by_block for card in cards])
    errors += _layout_errors(blocks, cards_by_block, seat_count, has_pond)
    if errors:
        raise min(errors, key=lambda error: error.line_number)
    _check_enough_hands(len(hands), seat_count)
    check_not_numbered(hands)

    hand_cards: list[tuple[Card, ...]] = []
    pond_cards: list[Card] = []
    for block, cards in zip(blocks, _assign_suits(cards_by_block), strict=True):
        if block.is_pond:
            pond_cards += cards
        else:
            hand_cards.append(cards)
    # The only computer answers to "Computer" as well as to its character's name.
    has_computer_label = any(labels.owner_of(hand.label) == "computer" for hand in hands)
    if computer is not None and has_computer_label and "computer" not in seat_names:
        seat_names[computer] = "computer"
    hands_by_seat = tuple(hand_cards[index] for index in _hand_index_by_seat(hands, seat_names))
    return Deal(hands_by_seat, tuple(pond_cards))


def _read_block(block: Block, errors: list[LineError]) -> list[ListedCard]:
    """Return the cards in a hand or the pond. Add an error to `errors` for each unreadable line."""
    cards = []
    for line_number, text in block.pieces:
        try:
            cards += read_cards(line_number, text)
        except LineError as error:
            errors.append(error)
    return cards


def _duplicate_card_errors(cards: list[ListedCard]) -> Iterator[LineError]:
    """Yield an error for each card that is listed twice, and for a fifth card of any rank."""
    first_line_by_card: dict[tuple[Rank, Suit], int] = {}
    count_by_rank: Counter[Rank] = Counter()
    for line_number, text, rank, suit in sorted(cards, key=lambda card: card.line_number):
        count_by_rank[rank] += 1
        if suit and (rank, suit) in first_line_by_card:
            first_line = first_line_by_card[rank, suit]
            problem = f"{quoted(text)} is listed twice (also on line {first_line})"
            yield LineError(line_number, f"{problem}; change or remove one")
        elif count_by_rank[rank] > len(Suit):
            problem = f"{quoted(text)} makes a fifth {rank.word}"
            yield LineError(line_number, f"{problem}; a deck has only four")
        elif suit:
            first_line_by_card[rank, suit] = line_number


def _layout_errors(
    blocks: list[Block], cards_by_block: list[list[ListedCard]], seat_count: int, has_pond: bool
) -> Iterator[LineError]:
    """Yield an error for each problem with the hands and pond that a deal file lists.

    The problems are: a line for a turned-up card; more hands than seats; one list labelled "deck"
    and no hands; and, in a game with no pond, a pond or an empty hand.
    """
    hands = hands_in(blocks)
    for hand in hands:
        is_extra_pile = len(hands) > seat_count and hand.label in ("pile", "top")
        if has_pond and (is_extra_pile or labels.TURNED_UP.fullmatch(hand.label)):
            advice = "put a card that is turned up first on the stock line"
            yield LineError(hand.line_number, f"{quoted(hand.label)} is not a hand; {advice}")

    if len(hands) > seat_count:
        yield LineError(
            hands[seat_count].line_number,
            f"it has {len(hands)} hands for {seat_count} seats; "
            "remove some, or seat more with --vs or --seats; "
            "or give one line a seat, label each hand, or put names over columns",
        )

    for block, cards in zip(blocks, cards_by_block, strict=True):
        if len(blocks) == 1 and labels.DRAW_PILE.fullmatch(block.label):
            readings = "a card each in turn, or a hand at a time"
            yield LineError(block.line_number, f"a deck could be dealt {readings}; list each hand")
        elif block.is_pond and not has_pond:
            yield LineError(block.line_number, "this game has no pond; remove that line")
        elif not cards and not has_pond and len(hands) == seat_count:
            yield LineError(block.line_number, "that hand is empty; give it at least one card")


def _check_enough_hands(hand_count: int, seat_count: int) -> None:
    if hand_count >= seat_count:
        return
    advice = "give one line a seat"
    if hand_count > 1:
        advice += ", or seat fewer with --vs or --seats"
    raise DealError(f"it has {pluralise(hand_count, 'hand')} for {seat_count} seats; {advice}")


def _assign_suits(cards_by_block: list[list[ListedCard]]) -> list[tuple[Card, ...]]:
    """Convert a deal file's cards to `Card` objects, filling in any missing suits.

    A card written without a suit, such as "7", gets a suit that no other card of its rank has.
    """
    named_cards = {(card.rank, card.suit) for cards in cards_by_block for card in cards}
    free_suits = {rank: [suit for suit in Suit if (rank, suit) not in named_cards] for rank in Rank}

    piles = []
    for listed_cards in cards_by_block:
        pile = []
        for listed in listed_cards:
            suit = listed.suit or free_suits[listed.rank].pop(0)
            pile.append(Card(suit, listed.rank))
        piles.append(tuple(pile))
    return piles


def _hand_index_by_seat(hands: list[Block], names: Sequence[str]) -> list[int]:
    """Decide which of a deal file's hands each seat gets, and return its index for each seat.

    A hand with a label such as "You" or "Player 2" goes to that seat. The rest fill the free seats.
    """
    seat_by_hand = labels.named_seats([hand.label for hand in hands], names)
    _check_seats_differ(hands, seat_by_hand)
    unseated = _order_unseated_hands(hands, seat_by_hand)

    indexes = []
    for seat in range(len(hands)):
        if seat in seat_by_hand:
            indexes.append(seat_by_hand.index(seat))
        else:
            indexes.append(unseated.pop(0))
    return indexes


def _check_seats_differ(hands: list[Block], seat_by_hand: list[int | None]) -> None:
    """Raise `LineError` if the labels of two hands name the same seat."""
    for index, seat in enumerate(seat_by_hand):
        if seat is None:
            continue
        first_index = seat_by_hand.index(seat)
        if first_index < index:
            both = f"{quoted(hands[index].label)} and {quoted(hands[first_index].label)}"
            raise LineError(hands[index].line_number, f"{both} are the same seat; change one")


def _order_unseated_hands(hands: list[Block], seat_by_hand: list[int | None]) -> list[int]:
    """Return the indexes of a deal file's hands that have no seat yet, in the order to seat them.

    They keep the file's order, unless all have numbered labels, such as "Hand 7", to sort by.
    """
    unseated = [index for index, seat in enumerate(seat_by_hand) if seat is None]
    if all(labels.number_in(hands[index].label) is not None for index in unseated):
        unseated.sort(key=lambda index: labels.number_in(hands[index].label) or 0)

    # The user sits in seat 0. If no hand in the deal file is labelled as the user's, give the user
    # the first unseated hand that does not have a label such as "Computer".
    if 0 not in seat_by_hand:
        human_hands = [index for index in unseated if not labels.names_computer(hands[index].label)]
        if human_hands:
            unseated.remove(human_hands[0])
            unseated.insert(0, human_hands[0])
    return unseated
