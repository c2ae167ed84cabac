"""Format 1 as it lies in a file. docs/records.md describes each key.

Released formats must open for good: add optional keys here, and change nothing.
"""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from cardtui.core.engine import Result, Seat, Totals

FORMAT = 1
MAX_FILE_BYTES = 8 * 1024 * 1024


class AskMove(Struct, tag="ask"):
    seat: int
    target: int
    rank: str


class CallMove(Struct, tag="call"):
    seat: int
    side: Literal["heads", "tails"]


class ChooseMove(Struct, tag="choose"):
    seat: int
    starter: int


class RoundsMove(Struct, tag="rounds"):
    count: Annotated[int, Meta(ge=1)]


StoredMove = AskMove | CallMove | ChooseMove | RoundsMove


class StoredDeal(Struct):
    hands: list[list[str]]
    pond: list[str] = []


class Version(Struct):
    """Read before the rest, because a newer format may have changed everything else."""

    format: int


class RecordHeader(Struct, frozen=True, kw_only=True):
    """All of a record but its cards and moves: enough for the history and the statistics."""

    game: str
    seed: int
    seats: tuple[Seat, ...]
    result: Result | None = None
    totals: Totals | None = None
    id: str = ""
    started: datetime | None = None
    updated: datetime | None = None
    assisted: bool = False
    stacked: bool = False
    own_seat: int = 0  # of the guest whose copy this is
    hosted: bool = False
    sort_time: datetime | None = None  # its place among finished games, if the clock was put back


class StoredRecord(RecordHeader, frozen=True, kw_only=True):
    rules: dict[str, int | str]
    deal: StoredDeal
    moves: list[StoredMove]
