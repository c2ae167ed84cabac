"""The history: stored games, and what can be done with each."""

from typing import NamedTuple

import msgspec
from msgspec import structs

from cardtui.app.state import AppState
from cardtui.app.stats import game_category
from cardtui.core.engine import human_seats
from cardtui.core.text import printable
from cardtui.games.record.schema import FORMAT, RecordHeader
from cardtui.session.interface import GameClient
from cardtui.session.lobby.game_config import (
    DAILY_ID,
    deal_name,
    describe_opponents,
    must_hide_hands,
    record_with_same_deal,
)
from cardtui.session.playback import Playback

COLUMNS = ("Id", "When", "Game", "Against", "Result")


class PastGame(NamedTuple):
    app_state: AppState
    id: str
    header: RecordHeader
    seat: int | None  # of whoever is playing

    @property
    def is_own(self) -> bool:
        """Whether it is in their history, as are all that were hosted or had no people."""
        return self.seat is not None or self.header.hosted or not human_seats(self.header.seats)

    @property
    def is_unfinished(self) -> bool:
        return self.header.result is None

    @property
    def row(self) -> tuple[str, ...]:
        heading = self.header
        when = f"{heading.updated.astimezone():%Y-%m-%d %H:%M}" if heading.updated else "unknown"
        result = "unfinished"
        if heading.result:
            winner, *sharers = heading.result.winners
            others = list(heading.result.scores)
            score = f"{others.pop(winner)}-{max(others)}"
            result = f"drawn {score}" if sharers else f"{heading.seats[winner].name} won {score}"
        note = "" if game_category(heading) == "regular" else f", {game_category(heading)}"
        note += ", daily" if DAILY_ID.fullmatch(heading.id) else ""
        against = describe_opponents(
            heading.seats, heading.own_seat if self.seat is None else self.seat
        )
        return printable(self.id), when, heading.game, against, result + note

    @property
    def caption(self) -> str:
        names = ", ".join(seat.name for seat in self.header.seats)
        return f"{names}. {deal_name(self.header).capitalize()}, id {printable(self.id)}."

    @property
    def summary(self) -> dict[str, object]:
        """For scripts. The seed of a game that still has secrets would give them all away."""
        seed = None if must_hide_hands(self.header) else self.header.seed
        fields = {
            "format": FORMAT,
            **msgspec.to_builtins(self.header),
            "id": self.id,
            "seed": seed,
        }
        return {key: value for key, value in fields.items() if key != "sort_time"}

    def resume(self) -> GameClient:
        return self.app_state.resume(self.id)

    def playback(self) -> Playback:
        return self.app_state.playback(self.app_state.game_store.load(self.id))

    def play_same_deal(self) -> GameClient:
        record = record_with_same_deal(self.app_state.game_store.load(self.id))
        self.app_state.mark_assisted(self.id)
        return self.app_state.start_from_record(record)

    def delete(self) -> None:
        self.app_state.game_store.delete(self.id)


def list_past_games(app_state: AppState) -> tuple[list[PastGame], list[str]]:
    """The games, newest first, and a sentence for each file that could not be read."""
    entries, problems = app_state.game_store.list_games()
    person, games = app_state.current_person, []
    for game_id, heading in entries:
        renamed = structs.replace(heading, seats=app_state.people.seats_with_current_names(heading))
        games.append(
            PastGame(app_state, game_id, renamed, app_state.people.seat_of(person, heading))
        )
    return games, problems
