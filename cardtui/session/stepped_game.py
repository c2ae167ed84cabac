"""A game that Python code plays a move at a time, with the same engine as any other."""

from typing import Any

from cardtui.core.engine import Result
from cardtui.games.record.model import Record, new_engine, play_through, so_far
from cardtui.games.record.moves import Recorded, as_played, as_recorded
from cardtui.games.registry import GAMES


class SteppedGame:
    """What `new_game` returns. Whoever holds it is the dealer, and may look from any seat."""

    def __init__(self, record: Record) -> None:
        self._start = record
        self._engine = new_engine(record)
        self._events: list[Any] = []
        for _ in play_through(record, self._engine, self._events.append):
            pass

    @property
    def to_move(self) -> int | None:
        return self._engine.to_move

    @property
    def result(self) -> Result | None:
        return self._engine.result

    @property
    def legal(self) -> tuple[Recorded, ...]:
        """Every move of the seat whose turn it is. In War that is one round."""
        if self.to_move is None:
            return ()
        family = GAMES[self._start.game].family
        moves = family.legal_moves(self.view(self.to_move))
        return tuple(map(as_recorded, moves[:1] if family.is_simultaneous else moves))

    def apply(self, move: Recorded) -> None:
        """Make a move for the seat whose turn it is, or raise `IllegalMove` and change nothing."""
        self._engine.apply(self.to_move or 0, as_played(move))

    def view(self, seat: int) -> Any:
        return self._engine.view(self._checked(seat))

    def events(self, seat: int) -> list[Any]:
        """All that this seat has been told."""
        self._checked(seat)
        return [self._engine.seen_by(seat, event) for event in self._events]

    def record(self) -> Record:
        return so_far(self._start, self._engine)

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
