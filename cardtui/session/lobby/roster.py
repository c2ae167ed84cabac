"""Who is at a table, and how many games each has won."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from cardtui.core.engine import Result, Seat
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import join_words, pluralise

# "free" is a seat kept for a guest, and "stand-in" an absent guest's, which a computer plays.
Presence = Literal["host", "computer", "here", "away", "stand-in", "free"]
ABSENCE_LABELS = {"away": "away", "stand-in": "computer stands in"}
SET_DEAL_MESSAGE = "The deal is set, so the host could know the cards."
UNTIL_THE_DEAL = "Waiting for the host to deal."


class Tally(Struct, frozen=True):
    """The wins at a table, by seat. A shared win is a draw."""

    wins: dict[int, int] = {}
    draws: int = 0

    def with_result(self, result: Result | None) -> "Tally":
        if result is None:
            return self
        winner, *sharers = result.winners
        if sharers:
            return Tally(self.wins, self.draws + 1)
        return Tally(self.wins | {winner: self.wins.get(winner, 0) + 1}, self.draws)

    def reseated(self, old: Sequence[Seat], new: Sequence[Seat]) -> "Tally":
        """Those who stay keep their wins, wherever they now sit."""
        if old == new:
            return self
        wins = {new.index(old[seat]): won for seat, won in self.wins.items() if old[seat] in new}
        return Tally(wins, self.draws)

    def describe(self, player_names: PlayerNames) -> str:
        each = [
            f"{player_names.name(seat)} {self.wins.get(seat, 0)}"
            for seat in range(len(player_names.by_seat))
        ]
        draws = pluralise(self.draws, "shared win" if len(each) > 2 else "draw")
        return ", ".join([*each, draws] if self.draws else each)


class RosterEntry(Struct, frozen=True, omit_defaults=True):
    name: str
    presence: Presence
    wants_again: bool = False
    has_left: bool = False  # and will not be dealt in again
    face: str = ""  # at a shared table: an animal of pictures.toml
    character: str = ""  # the name that a computer has beside its face


class Roster(Struct, frozen=True, tag=True):
    """`entries` are in the order of their seats, and `you` is the seat of whoever is told."""

    title: str = ""  # of the game
    entries: tuple[RosterEntry, ...] = ()
    you: int | None = None
    is_playing: bool = False
    deal_is_set: bool = False  # so the host could know the cards
    is_over: bool = False
    latecomers: tuple[RosterEntry, ...] = ()  # who wait for a seat
    claims: tuple[str, ...] = ()  # the seats that someone on another device is asking for
    outlook: str = UNTIL_THE_DEAL  # what whoever is told is waiting for, between games
    halt: str = ""  # why the host has stopped the game
    rules: tuple[str, ...] = ()  # at a shared table: those of the next game, a paragraph each

    def seats_with_presence(self, presence: Presence) -> list[int]:
        return [seat for seat, entry in enumerate(self.entries) if entry.presence == presence]

    def presence_of(self, name: str) -> Presence | None:
        """By name, as the roster may be ahead of the game on a screen."""
        return next((entry.presence for entry in self.entries if entry.name == name), None)

    @property
    def absence_summary(self) -> str:
        """A sentence about the guests who are away and have no stand-in, if there are any."""
        return _about([it.name for it in self.entries if it.presence == "away"], "is", "away")

    @property
    def summary(self) -> str:
        names = [
            f"{entry.name} (you)" if seat == self.you else entry.name or "a free seat"
            for seat, entry in enumerate(self.entries)
        ]
        return f"{self.title}. At the table: {join_words(names) or 'nobody yet'}."

    @property
    def next_game_summary(self) -> str:
        """Who wants another game, and who will or will not be in it."""
        others = [it for seat, it in enumerate(self.entries) if seat != self.you]
        away = [
            it
            for it in (*others, *self.latecomers)
            if it.presence in ABSENCE_LABELS and not it.has_left
        ]
        late = [it.name for it in self.latecomers if it.presence == "here"]
        said = (
            _about([it.name for it in others if it.wants_again], "wants", "another game"),
            _about(late, "is", "waiting to play"),
            _about([it.name for it in others if it.has_left], "has", "left"),
            _about([it.name for it in away if it.name not in late], "is", "away"),
        )
        return " ".join(filter(None, said))

    def describe_changes_since(self, before: "Roster") -> list[str]:
        """A sentence for each person who has come, gone or asked for something."""
        was = {entry.name: entry for entry in before.entries}
        said = [
            self._news_of(entry, was.get(entry.name, RosterEntry("", "here")))
            for seat, entry in enumerate(self.entries)
            if seat != self.you
        ]
        waited = {entry.name for entry in before.latecomers}
        late = [entry.name for entry in self.latecomers if entry.name not in waited]
        said.append(_about(late, "is", "waiting for a seat"))
        return list(filter(None, said))

    def describe_arrivals_and_departures(self, before: "Roster") -> list[str]:
        """A sentence about who has taken a seat, and one about who has given theirs up."""
        was, now = ([e.character or e.name for e in it.entries if e.name] for it in (before, self))
        came, went = [it for it in now if it not in was], [it for it in was if it not in now]
        return [*filter(None, [_about(came, "has", "sat down"), _about(went, "has", "left")])]

    def _news_of(self, entry: RosterEntry, was: RosterEntry) -> str:
        if entry.wants_again and not was.wants_again:
            return f"{entry.name} wants another game."
        if entry.presence == was.presence:
            return ""
        return {
            "away": f"{entry.name} {'has left' if entry.has_left and self.is_over else 'is away'}.",
            "stand-in": f"A computer plays for {entry.name}.",
            "here": f"{entry.name} is back." if was.presence in ABSENCE_LABELS else "",
        }.get(entry.presence, "")


def _about(names: Sequence[str], verb: str, rest: str) -> str:
    plural = {"is": "are", "has": "have", "wants": "want"}
    return (
        f"{join_words(names)} {verb if len(names) == 1 else plural[verb]} {rest}." if names else ""
    )
