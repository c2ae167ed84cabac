"""Who is at a table, and how many games each has won."""

from typing import Literal

from msgspec import Struct

from cardtui.core.contract import Result
from cardtui.core.words import Cast, counted, listed

# "free" is a seat kept for a guest, and "stand-in" an absent guest's, which a computer plays.
Presence = Literal["host", "computer", "here", "away", "stand-in", "free"]
ABSENCES = {"away": "away", "stand-in": "computer stands in"}
SET_DEAL = "The deal is set, so the host could know the cards."


class Tally(Struct, frozen=True):
    """The wins at a table, by seat. A shared win is a draw."""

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

    @property
    def absence(self) -> str:
        """A sentence about the guests who are away and have no stand-in, if there are any."""
        names = [self.entries[seat].name for seat in self.seats_that_are("away")]
        return f"{listed(names)} {'is' if len(names) == 1 else 'are'} away." if names else ""
