"""A match with people at it: it is saved, and it says what they should see or do next."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct, structs

from cardtui.core.contract import AnyFrame, Result
from cardtui.core.words import YOU, Cast, Line
from cardtui.games.catalog import GAMES
from cardtui.record.model import Record
from cardtui.storage.history import Slot
from cardtui.table.match import Match


class Show(Struct, frozen=True):
    """Tell this frame."""

    frame: AnyFrame


class Think(Struct, frozen=True):
    """Let the computer in this seat move."""

    seat: int


class HandOver(Struct, frozen=True):
    """Hide all cards until this person has the keyboard."""

    seat: int


class Decide(Struct, frozen=True):
    """Wait for the person at the keyboard."""

    view: Any


class Over(Struct, frozen=True):
    result: Result


Step = Show | Think | HandOver | Decide | Over


def cast_of(record: Record, you: int | None) -> Cast:
    """Who is who. A seat that has no better name than "You" is always spoken to as such."""
    names = tuple(seat.name for seat in record.seats)
    return Cast(names, names.index(YOU) if you is None and YOU in names else you)


class Session(ABC):
    """What Go Fish and War share. `finished` is called once, as soon as the game is decided."""

    match: Match
    cast: Cast

    def __init__(self, record: Record, slot: Slot, finished: Callable[[Record], None]) -> None:
        self.game = GAMES[record.game]
        self.rules = record.rules
        self.seed = record.seed
        self.seats = record.seats
        self.stacked = record.stacked
        self.assisted = record.assisted
        self._slot = slot
        self._finished = finished
        self._started = record.started or datetime.now(UTC)
        self._on_disk = bool(record.id)
        self._closed = False

    @property
    @abstractmethod
    def story(self) -> Sequence[AnyFrame]:
        """The frames that the person at the keyboard has been shown."""

    @abstractmethod
    def next_step(self) -> Step: ...

    def lines(self, frame: AnyFrame) -> list[Line]:
        return self.game.family.narrate(frame.event, frame.view, self.cast)

    def describe(self) -> list[str]:
        """The rules in force, a paragraph each."""
        stacked = ["This deal is stacked, so the hands are as its file gave them."]
        return self.game.family.describe(self.rules) + stacked * self.stacked

    def record(self) -> Record:
        return structs.replace(
            self.match.record(), id=self._slot.id, assisted=self.assisted, started=self._started
        )

    def keep(self) -> None:
        """Store the game even if no move has been made, so that a bot's fault can be met again."""
        self._on_disk = True
        self._save()

    def close(self) -> None:
        self._closed = True
        self._slot.release()

    def _save(self) -> None:
        """Called after each move and before it is shown, so that no instant can lose it."""
        if self._closed:  # a slow bot has answered after the person left
            return
        record = self.record()
        if record.moves or self._on_disk:
            self._on_disk = True
            self._slot.save(record)
        if record.result:
            self._finished(record)
