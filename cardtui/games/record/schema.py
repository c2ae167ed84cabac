"""The JSON schema of a game record file, in format 1. docs/records.md describes each key.

Files saved by any release must always open, so only add optional keys, and never change a key.
"""

from datetime import datetime

from msgspec import Struct

from cardtui.core.engine import Result, Seat, Totals
from cardtui.games.base.stored_moves import StoredMove

FORMAT = 1  # The version number of the record format that this release writes.
MAX_FILE_BYTES = 8 * 1024 * 1024


class StoredDeal(Struct):
    """The dealt hands and pond in a record file, with each card as a label such as "10H"."""

    hands: list[list[str]]
    pond: list[str] = []


class FormatVersion(Struct):
    """A record file's format number alone.

    The number is read before the other keys, because a newer format may have changed them all.
    """

    format: int


class RecordHeader(Struct, frozen=True, kw_only=True):
    """A game record without its rules, deal and moves: enough for the history and statistics."""

    game: str  # The name of the variant, such as "pairs".
    seed: int
    seats: tuple[Seat, ...]
    result: Result | None = None  # The game's outcome, or None while the game is unfinished.
    # The game's counts, such as asks or wars, for the player's statistics. None until the game
    # ends.
    totals: Totals | None = None
    id: str = ""
    started: datetime | None = None
    updated: datetime | None = None  # When the game was last saved.
    # True if the player had help, such as a hint or the x-ray view, which shows the hidden cards.
    assisted: bool = False
    stacked: bool = False  # True if the cards came from a deal file.
    own_seat: int = 0  # In a guest's copy of a network game, the seat that the guest had.
    hosted: bool = False  # True if the game was dealt in a session hosted over the network.
    # The time to sort this finished game by, in place of its save time. It is set only if the
    # computer's clock was put back, which would make this game seem older than the previous one.
    sort_time: datetime | None = None


class StoredRecord(RecordHeader, frozen=True, kw_only=True):
    """A whole game record as its file holds it, before the rules, cards and moves are checked."""

    rules: dict[str, int | str]
    deal: StoredDeal
    moves: list[StoredMove]
