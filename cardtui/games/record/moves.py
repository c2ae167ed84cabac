"""Converting a move between its three forms: for an engine, in a `Record`, and in a file.

A Go Fish move is the same for the engine and in a `Record`. War's engine takes `TurnCards`, but
a `Record` holds `Rounds`. In a file, every move is a `StoredMove`.
"""

import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat

from cardtui.core.cards import RANK_BY_LABEL
from cardtui.core.errors import RecordError
from cardtui.core.text import quoted
from cardtui.games.gofish.model import Ask, Call, Choose, Move
from cardtui.games.record.schema import AskMove, CallMove, ChooseMove, RoundsMove, StoredMove
from cardtui.games.war.model import Rounds, TurnCards

RecordedMove = Move | Rounds


def step_count(move: RecordedMove) -> int:
    """Return how many moves one entry in a game record stands for: its rounds in War, or else 1."""
    return move.count if isinstance(move, Rounds) else 1


def expand_move(move: RecordedMove) -> Iterator[Move | TurnCards]:
    """Return the moves to give the engine in order to replay one entry of a game record.

    A War entry counts many rounds, and gives one move for each. A Go Fish entry is a single move.
    """
    if isinstance(move, Rounds):
        # Cap the number of rounds, because a hand-edited record may give one so large that
        # `itertools.repeat` would raise `OverflowError`.
        return repeat(TurnCards(), min(move.count, sys.maxsize))
    return iter([move])


def to_recorded_move(move: Move | TurnCards) -> RecordedMove:
    """Convert an engine's move to the form that a `Record` holds."""
    return Rounds(move.rounds) if isinstance(move, TurnCards) else move


def to_engine_move(move: object) -> object:
    """Convert a War move from a game record's form, `Rounds`, to the engine's form, `TurnCards`.

    Return anything else unchanged, even an invalid `Rounds`, for the engine to accept or refuse.
    """
    if isinstance(move, Rounds) and isinstance(move.count, int) and move.count > 0:
        return TurnCards(move.count)
    return move


def is_toss(move: object) -> bool:
    """Return whether a move is part of Go Fish's coin toss: the call, or choosing who starts."""
    return isinstance(move, Call | Choose)


def from_stored_move(number: int, stored: StoredMove) -> tuple[int, RecordedMove]:
    """Convert a move from a record file to a (seat, move) pair.

    Raise `RecordError`, giving the move's `number`, if the move names an unknown rank.
    """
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


@lru_cache(1024)
def to_stored_move(seat: int, move: RecordedMove) -> StoredMove:
    """Convert a seat's move to the form that a record file holds.

    The result is cached, because each save of a game writes all of the game's moves again.
    """
    match move:
        case Ask(target, rank):
            return AskMove(seat, target, rank.label)
        case Call(side):
            return CallMove(seat, side)
        case Choose(starter):
            return ChooseMove(seat, starter)
        case Rounds(count):
            return RoundsMove(count)
