"""Who is at a table that several devices share, and how many games each has won."""

from typing import Literal

from msgspec import Struct

from cardtui.core.contract import Result
from cardtui.core.words import Cast, counted

# "free" is a seat kept for a guest, and "stand-in" an absent guest's, which a computer plays.
Presence = Literal["host", "computer", "here", "away", "stand-in", "free"]
ABSENCES = {"away": "away", "stand-in": "computer stands in"}


class Tally(Struct, frozen=True):
    """The wins of a sitting, by seat. A shared win is a draw."""

    wins: dict[int, int] = {}
    draws: int = 0

    def after(self, result: Result | None) -> "Tally":
        if result is None:
            return self
        winner, *sharers = result.winners
        if sharers:
            return Tally(self.wins, self.draws + 1)
        return Tally(self.wins | {winner: self.wins.get(winner, 0) + 1}, self.draws)

    def in_words(self, cast: Cast) -> str:
        each = [f"{cast.name(seat)} {self.wins.get(seat, 0)}" for seat in range(len(cast.names))]
        return ", ".join([*each, counted(self.draws, "draw")] if self.draws else each)


class RosterEntry(Struct, frozen=True):
    name: str
    presence: Presence


class Roster(Struct, frozen=True, tag="Company", rename={"title": "game", "entries": "sitters"}):
    """`entries` are in the order of their seats, and `you` is the seat of whoever is told."""

    title: str = ""  # of the game
    entries: tuple[RosterEntry, ...] = ()
    you: int | None = None
    is_playing: bool = False
    deal_is_set: bool = False  # so the host could know the cards

    def seats_that_are(self, presence: Presence) -> list[int]:
        return [seat for seat, entry in enumerate(self.entries) if entry.presence == presence]
