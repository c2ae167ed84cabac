"""A game as its set-up and its moves. Everything else is found by playing them again."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from msgspec import Struct

from cardtui.core.contract import Deal, Engine, Result, Totals
from cardtui.core.errors import IllegalMove, RecordError
from cardtui.core.house_rules import HouseRules
from cardtui.games.catalog import GAMES
from cardtui.games.gofish.model import Move
from cardtui.games.war.model import Rounds, TurnCards
from cardtui.record.schema import Seat


class Record(Struct, frozen=True, kw_only=True):
    """One game, finished or not. `moves` pairs each move with the seat that made it."""

    game: str
    rules: HouseRules
    seed: int
    seats: tuple[Seat, ...]
    deal: Deal
    moves: tuple[tuple[int, Move | Rounds], ...] = ()
    result: Result | None = None
    totals: Totals | None = None
    id: str = ""
    started: datetime | None = None
    updated: datetime | None = None
    assisted: bool = False
    stacked: bool = False

    def to_json(self) -> str:
        from cardtui.record.codec import encode  # here, as the codec needs this class

        return encode(self).decode()

    @staticmethod
    def from_json(text: str | bytes) -> "Record":
        """Read a record and check every move in it, or raise `RecordError`."""
        from cardtui.record.codec import decode

        return decode(text.encode(errors="replace") if isinstance(text, str) else text)


def people(record: Record) -> list[int]:
    """The seats that people sit in."""
    return [seat for seat, sitter in enumerate(record.seats) if sitter.is_person]


def new_engine(record: Record) -> Engine:
    return GAMES[record.game].family.engine(record.rules, record.deal, record.seed)


def play_through(record: Record, engine: Engine, tell: Callable[[Any], None]) -> Iterator[None]:
    """Deal and apply the recorded moves strictly, pausing after each step. No bot is asked."""
    engine.start(tell)
    yield
    for number, (seat, move) in enumerate(record.moves, start=1):
        step, times = (TurnCards(), move.count) if isinstance(move, Rounds) else (move, 1)
        for _ in range(times):
            try:
                engine.apply(seat, step)
            except IllegalMove as error:
                raise RecordError(f"move {number} is illegal: {error}") from None
            yield
