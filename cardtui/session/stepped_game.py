"""A game that Python code plays a move at a time, with the same engine as any other."""

from typing import Any

from cardtui.core.engine import Result
from cardtui.games.record.model import Record, new_engine, record_from_engine, replay_moves
from cardtui.games.record.moves import RecordedMove, to_engine_move, to_recorded_move
from cardtui.games.registry import VARIANTS


class SteppedGame:
    """What `new_game` returns. Whoever holds it is the dealer, and may look from any seat."""

    def __init__(self, record: Record) -> None:
        self._start = record
        self._engine = new_engine(record)
        self._events: list[Any] = []
        for _ in replay_moves(record, self._engine, self._events.append):
            pass

    @property
    def to_move(self) -> int | None:
        return self._engine.to_move

    @property
    def result(self) -> Result | None:
        return self._engine.result

    @property
    def legal(self) -> tuple[RecordedMove, ...]:
        """Every move of the seat whose turn it is. In War that is one round."""
        if self.to_move is None:
            return ()
        game_type = VARIANTS[self._start.game].game_type
        moves = game_type.legal_moves(self.view(self.to_move))
        return tuple(map(to_recorded_move, moves[:1] if game_type.is_simultaneous else moves))

    def apply(self, move: RecordedMove) -> None:
        """Make a move for the seat whose turn it is, or raise `IllegalMove` and change nothing."""
        self._engine.apply(self.to_move or 0, to_engine_move(move))

    def view(self, seat: int) -> Any:
        return self._engine.view(self._checked(seat))

    def events(self, seat: int) -> list[Any]:
        """All that this seat has been told."""
        self._checked(seat)
        return [self._engine.seen_by(seat, event) for event in self._events]

    def record(self) -> Record:
        return record_from_engine(self._start, self._engine)

    def copy(self) -> "SteppedGame":
        """The same moves on a new engine, so that nothing is shared."""
        return SteppedGame(self.record())

    def __reduce__(self) -> tuple[Any, ...]:
        """`copy` and `pickle` take the same way."""
        return SteppedGame, (self.record(),)

    def _checked(self, seat: int) -> int:
        if seat not in range(len(self._start.seats)):
            raise ValueError(f"this game has no seat {seat}")
        return seat
