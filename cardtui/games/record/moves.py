"""Each game's moves, as its engine takes them and as a record stores them."""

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
    return move.count if isinstance(move, Rounds) else 1


def expand_move(move: RecordedMove) -> Iterator[Move | TurnCards]:
    """The moves that one entry in a record stands for."""
    return (
        repeat(TurnCards(), min(move.count, sys.maxsize))
        if isinstance(move, Rounds)
        else iter([move])
    )


def to_recorded_move(move: Move | TurnCards) -> RecordedMove:
    return Rounds(move.rounds) if isinstance(move, TurnCards) else move


def to_engine_move(move: object) -> object:
    """What the engine takes for a recorded move. It is the one to refuse anything else."""
    if isinstance(move, Rounds) and isinstance(move.count, int) and move.count > 0:
        return TurnCards(move.count)
    return move


def is_toss(move: object) -> bool:
    return isinstance(move, Call | Choose)


def read_move(number: int, stored: StoredMove) -> tuple[int, RecordedMove]:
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


@lru_cache(1024)  # Every move of a game is stored again with each new one.
def stored_move(seat: int, move: RecordedMove) -> StoredMove:
    match move:
        case Ask(target, rank):
            return AskMove(seat, target, rank.label)
        case Call(side):
            return CallMove(seat, side)
        case Choose(starter):
            return ChooseMove(seat, starter)
        case Rounds(count):
            return RoundsMove(count)
