"""Records to and from JSON. Nothing that a record names is ever imported or run."""

import codecs
from collections import Counter
from datetime import UTC, datetime
from typing import TypeVar
from zlib import crc32

import msgspec
from msgspec import structs

from cardtui.core.cards import CARD_BY_LABEL, RANK_BY_LABEL, Card
from cardtui.core.chance import SEEDS
from cardtui.core.contract import Deal
from cardtui.core.errors import InputError, RecordError
from cardtui.core.words import clean_name, printable, quoted
from cardtui.games.catalog import GAMES, find_game
from cardtui.games.gofish.model import Ask, Call, Choose, Move
from cardtui.games.war.model import Rounds
from cardtui.record.model import Record, new_engine, play_through
from cardtui.record.schema import (
    FORMAT,
    LARGEST_FILE,
    AskMove,
    CallMove,
    ChooseMove,
    Heading,
    RoundsMove,
    Seat,
    Stored,
    StoredDeal,
    StoredMove,
    Version,
)

T = TypeVar("T")

CHECKSUM_KEY = b',\n"checksum":"'
PLAIN_FIELDS = ("seed", "result", "totals", "id", "started", "updated", "assisted", "stacked")


def encode(record: Record) -> bytes:
    """A key a line, so that a person can read it, closed by a checksum of all before it."""
    stored = Stored(
        format=FORMAT,
        game=record.game,
        seats=record.seats,
        rules=record.rules.as_dict(),
        deal=StoredDeal(
            [[str(card) for card in hand] for hand in record.deal.hands],
            [str(card) for card in record.deal.pond],
        ),
        moves=[_stored_move(seat, move) for seat, move in record.moves],
        **{name: getattr(record, name) for name in PLAIN_FIELDS},
    )
    lines = [
        b'"%s":%s' % (key.encode(), msgspec.json.encode(value))
        for key, value in structs.asdict(stored).items()
    ]
    return _sealed(b"{\n" + b",\n".join(lines))


def decode(data: bytes) -> Record:
    """Read a record and replay it to be sure of it."""
    if len(data) > LARGEST_FILE:
        raise RecordError("it is over 8 MiB, far too large for a record")
    data = _as_utf8(data)
    version = _parse(data, Version).format
    if version > FORMAT:
        raise RecordError(f"it is in format {quoted(version)}: update cardtui to open it")
    if version != FORMAT:
        raise RecordError(f"there is no format {quoted(version)}")
    try:
        return _verified(_record(_parse(data, Stored)))
    except InputError as error:
        raise RecordError(str(error)) from None


def decode_heading(data: bytes) -> Heading:
    """A record's heading. A file that is just as cardtui wrote it is not replayed."""
    if len(data) <= LARGEST_FILE and data == _sealed(data.rpartition(CHECKSUM_KEY)[0]):
        version = _parse(data, Version).format
        if version == FORMAT and _is_sound(heading := _parse(data, Heading)):
            return heading
    record = decode(data)
    fields = {name: getattr(record, name) for name in PLAIN_FIELDS}
    return Heading(format=FORMAT, game=record.game, seats=record.seats, **fields)


def _sealed(body: bytes) -> bytes:
    return b'%s%s%08x"\n}\n' % (body, CHECKSUM_KEY, crc32(body))


def _is_sound(heading: Heading) -> bool:
    """Whether a heading can be shown as it is; a record made in Python may hold anything."""
    seats, result, totals = heading.seats, heading.result, heading.totals
    if heading.game not in GAMES or len(seats) not in GAMES[heading.game].family.seats:
        return False
    if seats != _clean_seats(seats) or heading.seed not in SEEDS or not heading.id.isprintable():
        return False
    if any(moment != _moment(moment) for moment in (heading.started, heading.updated)):
        return False
    if result is None or totals is None:
        return result is None and totals is None
    by_seat = 0 if GAMES[heading.game].is_war else len(seats)
    return (
        len(result.scores) == len(seats)
        and len(totals.asks) == len(totals.hits) == by_seat
        and set() < set(result.winners) <= set(range(len(seats)))
        and result.reason.isprintable()
    )


def _as_utf8(data: bytes) -> bytes:
    """Undo what a Windows editor or shell does to a file that passes through it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _parse(data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise RecordError(f"it is not a game record: {printable(str(error))[:120]}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise RecordError(f"it is cut short or damaged: {printable(str(error))}") from None
    except RecursionError:
        raise RecordError("it is nested too deeply to be a record") from None


def _record(stored: Stored) -> Record:
    game = find_game(stored.game)
    game.check_seats(len(stored.seats))
    if stored.seed not in SEEDS:
        raise RecordError("its seed is too large")
    deal = _deal(stored.deal, len(stored.seats))
    game.family.check_deal(deal)
    return Record(
        game=game.name,
        rules=game.preset(len(stored.seats)).changed(stored.rules),
        seed=stored.seed,
        seats=_clean_seats(stored.seats),
        deal=deal,
        moves=tuple(_move(number, move) for number, move in enumerate(stored.moves, start=1)),
        result=stored.result,
        id=printable(stored.id),
        started=_moment(stored.started),
        updated=_moment(stored.updated),
        assisted=stored.assisted,
        stacked=stored.stacked,
    )


def _verified(record: Record) -> Record:
    engine = new_engine(record)
    for _ in play_through(record, engine, lambda event: None):
        pass
    result, claim = engine.result, record.result
    # The reason is left out: other programs that write records have their own words for it.
    if claim and (not result or structs.replace(claim, reason=result.reason) != result):
        raise RecordError("its result is not what its moves lead to")
    return structs.replace(record, result=result, totals=engine.totals() if result else None)


def _clean_seats(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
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


def _move(number: int, stored: StoredMove) -> tuple[int, Move | Rounds]:
    match stored:
        case AskMove(seat, target, rank):
            if rank not in RANK_BY_LABEL:
                raise RecordError(f"move {number} is illegal: {quoted(rank)} is no rank")
            return seat, Ask(target, RANK_BY_LABEL[rank])
        case CallMove(seat, side):
            return seat, Call(side)
        case ChooseMove(seat, starter):
            return seat, Choose(starter)
        case RoundsMove(count):
            return 0, Rounds(count)


def _stored_move(seat: int, move: Move | Rounds) -> StoredMove:
    match move:
        case Ask(target, rank):
            return AskMove(seat, target, rank.label)
        case Call(side):
            return CallMove(seat, side)
        case Choose(starter):
            return ChooseMove(seat, starter)
        case Rounds(count):
            return RoundsMove(count)
