"""The history: stored games, and what can be done with each."""

from typing import NamedTuple

import msgspec
from msgspec import structs

from cardtui.app.state import Club
from cardtui.app.stats import kind
from cardtui.core.engine import people
from cardtui.core.text import printable
from cardtui.games.record.schema import FORMAT, Heading
from cardtui.session.interface import Chair
from cardtui.session.lobby.game_config import (
    DAILY_ID,
    deal_name,
    holds_secrets,
    opponents,
    same_deal,
)
from cardtui.session.playback import Playback

COLUMNS = ("Id", "When", "Game", "Against", "Result")


class PastGame(NamedTuple):
    club: Club
    id: str
    heading: Heading
    seat: int | None  # of whoever is playing

    @property
    def is_own(self) -> bool:
        """Whether it is in their history, as are all that were hosted or had no people."""
        return self.seat is not None or self.heading.hosted or not people(self.heading.seats)

    @property
    def is_open(self) -> bool:
        return self.heading.result is None

    @property
    def row(self) -> tuple[str, ...]:
        heading = self.heading
        when = f"{heading.updated.astimezone():%Y-%m-%d %H:%M}" if heading.updated else "unknown"
        result = "unfinished"
        if heading.result:
            winner, *sharers = heading.result.winners
            others = list(heading.result.scores)
            score = f"{others.pop(winner)}-{max(others)}"
            result = f"drawn {score}" if sharers else f"{heading.seats[winner].name} won {score}"
        note = "" if kind(heading) == "regular" else f", {kind(heading)}"
        note += ", daily" if DAILY_ID.fullmatch(heading.id) else ""
        against = opponents(heading.seats, heading.own_seat if self.seat is None else self.seat)
        return printable(self.id), when, heading.game, against, result + note

    @property
    def caption(self) -> str:
        names = ", ".join(seat.name for seat in self.heading.seats)
        return f"{names}. {deal_name(self.heading).capitalize()}, id {printable(self.id)}."

    @property
    def summary(self) -> dict[str, object]:
        """For scripts. The seed of a game that still has secrets would give them all away."""
        seed = None if holds_secrets(self.heading) else self.heading.seed
        fields = {
            "format": FORMAT,
            **msgspec.to_builtins(self.heading),
            "id": self.id,
            "seed": seed,
        }
        return {key: value for key, value in fields.items() if key != "sort_time"}

    def resume(self) -> Chair:
        return self.club.resume(self.id)

    def playback(self) -> Playback:
        return self.club.playback(self.club.history.load(self.id))

    def same_deal(self) -> Chair:
        record = same_deal(self.club.history.load(self.id))
        self.club.mark_assisted(self.id)
        return self.club.deal(record)

    def delete(self) -> None:
        self.club.history.delete(self.id)


def past_games(club: Club) -> tuple[list[PastGame], list[str]]:
    """The games, newest first, and a sentence for each file that could not be read."""
    entries, problems = club.history.listing()
    person, games = club.person, []
    for game_id, heading in entries:
        renamed = structs.replace(heading, seats=club.people.present_seats(heading))
        games.append(PastGame(club, game_id, renamed, club.people.seat_of(person, heading)))
    return games, problems
