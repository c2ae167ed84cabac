"""The `Record` of a game, and functions that read, check and replay records.

A record holds the players, rules, deal and moves. Any position is found by replaying the moves.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from msgspec import structs

from cardtui.core.cards import CARD_BY_LABEL, Card
from cardtui.core.engine import Deal, Engine, Result, Seat, is_valid_result
from cardtui.core.errors import IllegalMove, InputError, RecordError
from cardtui.core.house_rules import HouseRules
from cardtui.core.pile import Pile
from cardtui.core.rng import SEED_RANGE
from cardtui.core.text import clean_name, printable, quoted
from cardtui.games.base.game_type import AnyGameType
from cardtui.games.base.stored_moves import StoredMove
from cardtui.games.record import codec
from cardtui.games.record.default_rules import default_rules
from cardtui.games.record.schema import RecordHeader, StoredDeal, StoredRecord
from cardtui.games.registry import VARIANTS, find_variant

MAX_QUICK_REPLAY_MOVES = 2_000
# The most characters to keep of a game record's `Seat.player`, which says who plays a seat. The
# limit is generous, because that field may hold the path of a bot's file.
MAX_PLAYER_FIELD_LENGTH = 500
# The years in which a record's time is accepted. Any such time can be shown in every time zone.
VALID_YEARS = range(1971, 3000)


class Record(RecordHeader, frozen=True, kw_only=True):
    """The complete record of one game, finished or not, from which the game can be replayed."""

    rules: HouseRules
    deal: Deal
    moves: tuple[tuple[int, Any], ...] = ()  # The moves in order, as (seat, move) pairs.

    def to_json(self) -> str:
        """Return the record as the text of a record file, which docs/records.md describes."""
        game_type = game_type_of(self)
        stored = StoredRecord(
            **_header_fields(self),
            rules=self.rules.as_dict(),
            deal=StoredDeal(
                hands=[[str(card) for card in hand] for hand in self.deal.hands],
                pond=[str(card) for card in self.deal.pond],
            ),
            moves=[game_type.store_move(seat, move) for seat, move in self.moves],
        )
        return codec.encode(stored).decode()

    @staticmethod
    def from_json(text: str | bytes) -> "Record":
        """Read a record from JSON and check every move in it, or raise `RecordError`."""
        return verify_record(read_unchecked(text))


def game_type_of(header: RecordHeader) -> AnyGameType:
    """Return the kind of game that a record, or just its header, is of."""
    return VARIANTS[header.game].game_type


def read_unchecked(text: str | bytes) -> Record:
    """Read a record from JSON without replaying its moves, or raise `RecordError`."""
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError("give the text of a record, as in from_json(path.read_bytes())")
    try:
        return _record_from_stored(codec.decode(text))
    except InputError as error:
        raise RecordError(str(error)) from None


def is_stored(record: Record) -> bool:
    """Return whether a game has been saved to disk, judging only by its record.

    It has if the record holds a save time or any move, since making a move saves the game.
    """
    return bool(record.updated or record.moves)


def move_count(record: Record) -> int:
    """Return the number of moves in a record, counting each round of War as one move."""
    game_type = game_type_of(record)
    return sum(game_type.count_steps(move) for _, move in record.moves)


def is_quick_to_replay(record: Record) -> bool:
    """Return whether a record has few enough moves to replay with no noticeable delay."""
    return move_count(record) <= MAX_QUICK_REPLAY_MOVES


def read_header(data: bytes) -> RecordHeader:
    """Return a game record file's summary fields (its `RecordHeader`), or raise `RecordError`.

    For speed, the summary is trusted if it is valid and the file is unedited. Otherwise the moves
    are replayed to check it.
    """
    with suppress(InputError):
        header = codec.read_header_if_unedited(data)
        if header is not None and _is_valid_header(header):
            return header
    return RecordHeader(**_header_fields(Record.from_json(data)))


def new_engine(record: Record, pile_class: type[Pile] = Pile) -> Engine:
    """Return an unstarted engine with a record's rules, deal and seed, and none of its moves."""
    return game_type_of(record).engine(record.rules, record.deal, record.seed, pile_class)


def record_from_engine(start: Record, engine: Engine) -> Record:
    """Return a copy of the game record `start`, brought up to date with the game in `engine`."""
    totals = engine.totals() if engine.result else None
    return structs.replace(start, moves=tuple(engine.moves), result=engine.result, totals=totals)


def replay_moves(record: Record, engine: Engine, emit: Callable[[Any], None]) -> Iterator[None]:
    """Start an engine and apply a record's moves, yielding after the deal and after each move.

    No bot is run. Raise `RecordError` if a recorded move is illegal.
    """
    game_type = game_type_of(record)
    engine.start(emit)
    yield
    for number, (seat, move) in enumerate(record.moves, start=1):
        for step in game_type.expand_move(move):
            try:
                engine.apply(seat, step)
            except IllegalMove as error:
                raise RecordError(f"move {number} is illegal: {error}") from None
            yield


def verify_record(record: Record) -> Record:
    """Replay a record, and return it with the result and totals that its moves lead to.

    Raise `RecordError` if a move is illegal, or if the record claims a different result.
    """
    engine = new_engine(record)
    for _ in replay_moves(record, engine, lambda event: None):
        pass

    result = engine.result
    if record.result and not _is_same_outcome(record.result, result):
        raise RecordError("its result is not what its moves lead to")
    return structs.replace(record, result=result, totals=engine.totals() if result else None)


@lru_cache(1024)
def clean_seats(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Return seats with their text made safe to show. An empty name becomes "Seat N".

    The result is cached, because the same players are in many of the stored games.
    """
    cleaned = []
    for number, seat in enumerate(seats, start=1):
        name = clean_name(seat.name) or f"Seat {number}"
        player = printable(seat.player)[:MAX_PLAYER_FIELD_LENGTH]
        player_id = printable(seat.id)[:MAX_PLAYER_FIELD_LENGTH]
        cleaned.append(Seat(name, player, player_id, face=clean_name(seat.face)))
    return tuple(cleaned)


def _is_same_outcome(claimed: Result, actual: Result | None) -> bool:
    """Return whether a record's claimed result matches the result of replaying the record.

    The reasons are not compared, because other programs that write records word them differently.
    """
    return actual is not None and structs.replace(claimed, reason=actual.reason) == actual


def _header_fields(header: RecordHeader) -> dict[str, Any]:
    """Return the fields that a game record inherits from `RecordHeader`, as a dict by name."""
    return {name: getattr(header, name) for name in RecordHeader.__struct_fields__}


def _clean_header(header: RecordHeader) -> RecordHeader:
    """Return a copy of a game record's header that is safe to use, even if the file was edited.

    Text loses its control characters, implausible times become None, and an `own_seat` that does
    not exist becomes 0. Raise `InputError` for a bad variant, number of seats or seed.
    """
    variant = find_variant(header.game)
    seat_count = len(header.seats)
    variant.check_seat_count(seat_count)
    if header.seed not in SEED_RANGE:
        raise RecordError("its seed is too large")

    return structs.replace(
        header,
        game=variant.name,
        seats=clean_seats(header.seats),
        id=printable(header.id),
        started=_clean_time(header.started),
        updated=_clean_time(header.updated),
        sort_time=_clean_time(header.sort_time),
        own_seat=header.own_seat if header.own_seat in range(seat_count) else 0,
    )


def _clean_time(time: datetime | None) -> datetime | None:
    """Return a time with a time zone (UTC by default), or None if its year is implausible.

    Every time needs a zone, because times with and without a zone cannot be compared.
    """
    if time is None or time.year not in VALID_YEARS:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _is_valid_header(header: RecordHeader) -> bool:
    """Return whether a game record's header has consistent values, and text that is safe to show.

    This check is needed even when the file's checksum is right, because `Record.to_json` writes a
    correct checksum for any record, including one that holds bad values.
    """
    if header != _clean_header(header):
        return False

    result = header.result
    totals = header.totals
    if result is None or totals is None:
        return result is None and totals is None

    seat_count = len(header.seats)
    totals_length = seat_count if game_type_of(header).has_asks else 0
    return (
        is_valid_result(result, seat_count)
        and len(totals.asks) == len(totals.hits) == totals_length
        and result.reason.isprintable()
    )


def _record_from_stored(stored: StoredRecord) -> Record:
    """Convert a record from its file form, or raise `InputError`. The moves are not replayed."""
    header = _clean_header(stored)
    variant = VARIANTS[header.game]
    seat_count = len(stored.seats)
    deal = _deal_from_stored(stored.deal, seat_count)

    rule_values = default_rules(variant.name, seat_count) | stored.rules
    rules = variant.preset(seat_count).with_overrides(rule_values)
    variant.game_type.check_deal(rules, deal)

    moves = _moves_from_stored(stored.moves, variant.game_type)
    return Record(**_header_fields(header), rules=rules, deal=deal, moves=moves)


def _moves_from_stored(
    stored_moves: list[StoredMove], game_type: AnyGameType
) -> tuple[tuple[int, Any], ...]:
    """Convert a record file's moves to (seat, move) pairs, or raise `RecordError`."""
    moves = []
    for number, stored in enumerate(stored_moves, start=1):
        try:
            moves.append(game_type.load_move(stored))
        except ValueError as error:
            raise RecordError(f"move {number} is illegal: {error}") from None
    return tuple(moves)


def _deal_from_stored(stored: StoredDeal, seat_count: int) -> Deal:
    """Convert a deal from its form in a record file to a `Deal`.

    Raise `RecordError` for a wrong number of hands, an unknown card or a repeated card.
    """
    if len(stored.hands) != seat_count:
        raise RecordError(f"it has {seat_count} seats but {len(stored.hands)} hands")

    hands = tuple(_cards_from_labels(hand) for hand in stored.hands)
    deal = Deal(hands, _cards_from_labels(stored.pond))
    for card, count in Counter(deal.cards).items():
        if count > 1:
            raise RecordError(f"its deal holds {card} twice")
    return deal


def _cards_from_labels(labels: list[str]) -> tuple[Card, ...]:
    try:
        return tuple(CARD_BY_LABEL[label] for label in labels)
    except KeyError as error:
        raise RecordError(f"its deal holds {quoted(error.args[0])}, which is no card") from None
