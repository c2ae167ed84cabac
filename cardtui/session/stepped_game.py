"""A game that Python code plays one move at a time, through `cardtui.new_game`."""

from typing import Any

from cardtui.core.engine import Result
from cardtui.games.record.model import (
    Record,
    game_type_of,
    new_engine,
    record_from_engine,
    replay_moves,
)


class SteppedGame:
    """A game in which the caller makes every seat's moves and may look at any seat's view.

    `cardtui.new_game` returns a `SteppedGame`. The class uses the same engines as every other game,
    but no game runner, thread or lock: every method runs on the caller's thread.
    """

    def __init__(self, record: Record) -> None:
        self._initial_record = record
        self._game_type = game_type_of(record)
        self._engine = new_engine(record)
        self._events: list[Any] = []
        for _ in replay_moves(record, self._engine, self._events.append):
            pass

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is, or None once the game is over."""
        return self._engine.to_move

    @property
    def result(self) -> Result | None:
        """The game's result, or None until the game is over."""
        return self._engine.result

    @property
    def legal(self) -> tuple[Any, ...]:
        """The legal moves of the seat whose turn it is. In War the only move is one round."""
        if self.to_move is None:
            return ()

        return self._game_type.api_moves(self.view(self.to_move))

    def apply(self, move: Any) -> None:
        """Make a move for the seat whose turn it is, or raise `IllegalMove` and change nothing."""
        self._engine.apply(self.to_move or 0, self._game_type.from_api_move(move))

    def view(self, seat: int) -> Any:
        """Return what a seat can see of the table now."""
        self._check_seat(seat)
        return self._engine.view(seat)

    def events(self, seat: int) -> list[Any]:
        """Return every event so far, without the cards that the given seat may not see."""
        self._check_seat(seat)
        return [self._engine.seen_by(seat, event) for event in self._events]

    def record(self) -> Record:
        """Return a record of the game so far."""
        return record_from_engine(self._initial_record, self._engine)

    def copy(self) -> "SteppedGame":
        """Return an independent copy of the game, made by replaying the moves on a new engine."""
        return SteppedGame(self.record())

    def __reduce__(self) -> tuple[Any, ...]:
        """Make the `copy` and `pickle` modules rebuild the game by replaying its record."""
        return SteppedGame, (self.record(),)

    def _check_seat(self, seat: int) -> None:
        if seat not in range(len(self._initial_record.seats)):
            raise ValueError(f"this game has no seat {seat}")
