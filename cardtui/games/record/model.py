"""A game as its set-up and its moves. Everything else is found by playing them again."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from msgspec import structs

from cardtui.core.cards import CARD_BY_LABEL, Card
from cardtui.core.engine import Deal, Engine, Seat, is_valid_result
from cardtui.core.errors import IllegalMove, InputError, RecordError
from cardtui.core.house_rules import HouseRules
from cardtui.core.pile import Pile
from cardtui.core.rng import SEED_RANGE
from cardtui.core.text import clean_name, printable, quoted
from cardtui.games.record import codec
from cardtui.games.record.default_rules import default_rules
from cardtui.games.record.moves import RecordedMove, expand_move, read_move, step_count, stored_move
from cardtui.games.record.schema import RecordHeader, StoredDeal, StoredRecord
from cardtui.games.registry import VARIANTS, find_variant


class Record(RecordHeader, frozen=True, kw_only=True):
    """One game, finished or not. `moves` pairs each move with the seat that made it."""

    rules: HouseRules
    deal: Deal
    moves: tuple[tuple[int, RecordedMove], ...] = ()

    def to_json(self) -> str:
        stored = StoredRecord(
            **_heading_fields(self),
            rules=self.rules.as_dict(),
            deal=StoredDeal(
                [[str(card) for card in hand] for hand in self.deal.hands],
                [str(card) for card in self.deal.pond],
            ),
            moves=[stored_move(seat, move) for seat, move in self.moves],
        )
        return codec.encode(stored).decode()

    @staticmethod
    def from_json(text: str | bytes) -> "Record":
        """Read a record and check every move in it, or raise `RecordError`."""
        return verify_record(read_unchecked(text))


def read_unchecked(text: str | bytes) -> Record:
    """A record whose moves have not been played through."""
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError("give the text of a record, as in from_json(path.read_bytes())")
    try:
        return _record(codec.decode(text))
    except InputError as error:
        raise RecordError(str(error)) from None


def is_stored(record: Record) -> bool:
    """A game is put on disk with its first move, or sooner if that is asked for."""
    return bool(record.updated or record.moves)


def move_count(record: Record) -> int:
    return sum(step_count(move) for _, move in record.moves)


def is_quick_to_replay(record: Record) -> bool:
    """Whether playing it through takes no time that anyone would notice."""
    return move_count(record) <= 2_000


def read_header(data: bytes) -> RecordHeader:
    """A record's heading. A file that is just as cardtui wrote it is not replayed."""
    with suppress(InputError):
        if (heading := codec.read_header_if_unedited(data)) and _is_sound(heading):
            return heading
    return RecordHeader(**_heading_fields(Record.from_json(data)))


def new_engine(record: Record, pile: type[Pile] = Pile) -> Engine:
    return VARIANTS[record.game].game_type.engine(record.rules, record.deal, record.seed, pile)


def record_from_engine(start: Record, engine: Engine) -> Record:
    """The record of a game that began as `start`, as its engine now has it."""
    totals = engine.totals() if engine.result else None
    return structs.replace(start, moves=tuple(engine.moves), result=engine.result, totals=totals)


def replay_moves(record: Record, engine: Engine, emit: Callable[[Any], None]) -> Iterator[None]:
    """Deal and apply the recorded moves strictly, pausing after each step. No bot is asked."""
    engine.start(emit)
    yield
    for number, (seat, move) in enumerate(record.moves, start=1):
        for step in expand_move(move):
            try:
                engine.apply(seat, step)
            except IllegalMove as error:
                raise RecordError(f"move {number} is illegal: {error}") from None
            yield


def _heading_fields(game: RecordHeader) -> dict[str, Any]:
    return {name: getattr(game, name) for name in RecordHeader.__struct_fields__}


def _tidied(heading: RecordHeader) -> RecordHeader:
    """With whatever could not be shown mended or left out; or an `InputError`."""
    game, seats = find_variant(heading.game), heading.seats
    game.check_seat_count(len(seats))
    if heading.seed not in SEED_RANGE:
        raise RecordError("its seed is too large")
    return structs.replace(
        heading,
        game=game.name,
        seats=clean_seats(seats),
        id=printable(heading.id),
        started=_moment(heading.started),
        updated=_moment(heading.updated),
        sort_time=_moment(heading.sort_time),
        own_seat=heading.own_seat if heading.own_seat in range(len(seats)) else 0,
    )


def _is_sound(heading: RecordHeader) -> bool:
    """Whether a heading can be shown as it is; a record made in Python may hold anything."""
    seats, result, totals = heading.seats, heading.result, heading.totals
    if heading != _tidied(heading):
        return False
    if result is None or totals is None:
        return result is None and totals is None
    by_seat = len(seats) if VARIANTS[heading.game].game_type.has_asks else 0
    return (
        is_valid_result(result, len(seats))
        and len(totals.asks) == len(totals.hits) == by_seat
        and result.reason.isprintable()
    )


def _record(stored: StoredRecord) -> Record:
    heading = _tidied(stored)
    game = VARIANTS[heading.game]
    seat_count = len(stored.seats)
    deal = _deal(stored.deal, seat_count)
    rules = game.preset(seat_count).with_overrides(
        default_rules(game.name, seat_count) | stored.rules
    )
    game.game_type.check_deal(rules, deal)
    moves = tuple(read_move(number, move) for number, move in enumerate(stored.moves, start=1))
    return Record(**_heading_fields(heading), rules=rules, deal=deal, moves=moves)


def verify_record(record: Record) -> Record:
    engine = new_engine(record)
    for _ in replay_moves(record, engine, lambda event: None):
        pass
    result, claim = engine.result, record.result
    # The reason is left out: other programs that write records have their own words for it.
    if claim and (not result or structs.replace(claim, reason=result.reason) != result):
        raise RecordError("its result is not what its moves lead to")
    return structs.replace(record, result=result, totals=engine.totals() if result else None)


def clean_seats(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return tuple(
        Seat(clean_name(seat.name) or f"Player {number}", printable(seat.player)[:500])
        for number, seat in enumerate(seats, start=1)
    )


def _moment(moment: datetime | None) -> datetime | None:
    """A time that can be compared with others and shown in any time zone, or None."""
    if moment is None or not 1971 <= moment.year <= 2999:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _deal(stored: StoredDeal, seats: int) -> Deal:
    if len(stored.hands) != seats:
        raise RecordError(f"it has {seats} seats but {len(stored.hands)} hands")
    deal = Deal(tuple(_cards(hand) for hand in stored.hands), _cards(stored.pond))
    for card, times in Counter(deal.cards).items():
        if times > 1:
            raise RecordError(f"its deal holds {card} twice")
    return deal


def _cards(labels: list[str]) -> tuple[Card, ...]:
    try:
        return tuple(CARD_BY_LABEL[label] for label in labels)
    except KeyError as error:
        raise RecordError(f"its deal holds {quoted(error.args[0])}, which is no card") from None
