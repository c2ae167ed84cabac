"""The history list: how each stored game is described, and what a user can do with it."""

from typing import NamedTuple

import msgspec
from msgspec import structs

from cardtui.app.state import AppState
from cardtui.app.stats import game_category
from cardtui.core.engine import human_seats
from cardtui.core.text import printable
from cardtui.games.record.model import game_type_of
from cardtui.games.record.schema import FORMAT, RecordHeader
from cardtui.session.interface import GameClient
from cardtui.session.lobby.game_config import (
    DAILY_ID,
    deal_name,
    describe_opponents,
    must_hide_hands,
    record_with_same_deal,
)
from cardtui.session.lobby.seats import complete_seats
from cardtui.session.playback import Playback

COLUMNS = ("Id", "When", "Game", "Against", "Result")


class PastGame(NamedTuple):
    """A stored game, finished or not, as the history list shows it to the current person."""

    app_state: AppState
    id: str
    header: RecordHeader
    # The current person's seat in the game, or None if the current person did not play.
    seat: int | None

    @property
    def is_in_own_history(self) -> bool:
        """Whether the game is in the current person's own history.

        Hosted games, and games with no human player, are in everyone's history.
        """
        return self.seat is not None or self.header.hosted or not human_seats(self.header.seats)

    @property
    def is_unfinished(self) -> bool:
        return self.header.result is None

    @property
    def can_be_reviewed(self) -> bool:
        """Whether the game is finished, and is of a kind that has a review."""
        return not self.is_unfinished and game_type_of(self.header).has_review

    @property
    def can_be_dealt_again(self) -> bool:
        """Whether playing the same deal is allowed, as it would show nobody's hidden cards."""
        is_hosted_game_under_way = self.is_unfinished and self.header.hosted
        return not is_hosted_game_under_way and not must_hide_hands(self.header)

    @property
    def row(self) -> tuple[str, ...]:
        """The game's cells in the history table, in the order of `COLUMNS`."""
        header = self.header
        when = f"{header.updated.astimezone():%Y-%m-%d %H:%M}" if header.updated else "unknown"
        seat = header.own_seat if self.seat is None else self.seat
        opponents = describe_opponents(header.seats, seat)

        result = _describe_result(header)
        category = game_category(header)
        if category != "regular":
            result += f", {category}"
        if DAILY_ID.fullmatch(header.id):
            result += ", daily"
        return printable(self.id), when, header.game, opponents, result

    @property
    def caption(self) -> str:
        """A line that names the game's players, its deal and its id."""
        names = ", ".join(seat.name for seat in self.header.seats)
        return f"{names}. {deal_name(self.header).capitalize()}, id {printable(self.id)}."

    @property
    def json_summary(self) -> dict[str, object]:
        """The game's entry in the output of `cardtui history --json`.

        The seed is None while players must hide their hands, because a seed reveals every card.
        """
        seed = None if must_hide_hands(self.header) else self.header.seed
        fields = {
            "format": FORMAT,
            **msgspec.to_builtins(self.header),
            "id": self.id,
            "seed": seed,
        }
        return {key: value for key, value in fields.items() if key != "sort_time"}

    def resume(self) -> GameClient:
        """Continue the stored game, and return its client."""
        return self.app_state.resume(self.id)

    def playback(self) -> Playback:
        """Load the stored game for a replay or a review."""
        return self.app_state.playback(self.app_state.game_store.load(self.id))

    def play_same_deal(self) -> GameClient:
        """Start a new game with the stored game's cards, and return the new game's client.

        If the stored game is unfinished, it is marked as assisted, since its cards will be seen.
        If the game is someone else's, the current person plays in that person's place.
        """
        record = record_with_same_deal(self.app_state.game_store.load(self.id))
        seats = list(record.seats)
        if self.seat is None and seats[self.header.own_seat].is_human:
            person = self.app_state.local_people.store_current_person()
            seats[self.header.own_seat] = person.seat
        record = structs.replace(record, seats=complete_seats(seats))
        self.app_state.mark_assisted(self.id)
        return self.app_state.start_from_record(record)

    def delete(self) -> None:
        """Delete the stored game's file, and any copies of that file."""
        self.app_state.game_store.delete(self.id)


def list_past_games(app_state: AppState) -> tuple[list[PastGame], list[str]]:
    """Return all stored games, newest first, and a message for each file that could not be read."""
    stored_games, problems = app_state.game_store.list_games()
    person = app_state.current_person

    games = []
    for game_id, header in stored_games:
        seats = app_state.people.current_seats(header)
        seat = app_state.people.seat_of(person, header)
        games.append(PastGame(app_state, game_id, structs.replace(header, seats=seats), seat))
    return games, problems


def _describe_result(header: RecordHeader) -> str:
    """Return "unfinished", or a result such as "Ana won 7-6".

    The two numbers are the winner's score and the best score among the other players. They are
    left out if the lowest score is best, as "won 0-23" would read as a loss.
    """
    if not header.result:
        return "unfinished"

    winner, *other_winners = header.result.winners
    outcome = "drawn" if other_winners else f"{header.seats[winner].name} won"
    if game_type_of(header).is_lowest_score_best:
        return outcome

    other_scores = list(header.result.scores)
    winning_score = other_scores.pop(winner)
    return f"{outcome} {winning_score}-{max(other_scores)}"
