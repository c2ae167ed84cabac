"""Totals of wins, draws, losses and hits for each person.

The totals are worked out from the game records each time, so they cannot get out of step with
the records.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from cardtui.core.engine import Result, Totals
from cardtui.games.record.schema import RecordHeader
from cardtui.session.lobby.game_config import describe_opponent_levels, describe_opponents
from cardtui.storage.people.people import People
from cardtui.storage.people.person import Person

Outcome = Literal["won", "drawn", "lost"]
GameCategory = Literal["regular", "assisted", "stacked"]
MAX_RECENT_OUTCOMES = 40


class StatsRow(Struct):
    """One person's totals for one variant, one set of opponents and one category of game.

    The field names are keys in the output of `cardtui stats --json`, so they must not change.
    """

    # The name of the person whose games are counted.
    name: str
    # The name of the variant that was played, such as "books".
    game: str
    # The opponents as one string, with computers by level, such as "Ben, expert".
    opponent: str
    # Whether the games were regular, assisted (played with hints, for example) or stacked (dealt in
    # an order set by a file).
    kind: GameCategory
    # The opponents as the screen names them, such as "Ben, Hoot". The JSON leaves this field out.
    opponent_names: str = ""
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    # The number of wins in a row, up to the latest game.
    streak: int = 0
    best_streak: int = 0
    asks: int = 0
    hits: int = 0
    # The length of the longest game, in the game's own unit: asks, rounds or turns.
    longest: int = 0
    # The number of cards in the biggest pot of any game of War.
    biggest_pot: int = 0
    # The outcomes of the most recent games, oldest first.
    form: list[Outcome] = []

    def add_game(self, seat: int, result: Result, totals: Totals) -> None:
        """Count a finished game in which the person sat in `seat`. Add games oldest first."""
        outcome = outcome_for_seat(result, seat)
        self.played += 1
        if outcome == "won":
            self.won += 1
        elif outcome == "drawn":
            self.drawn += 1
        else:
            self.lost += 1

        self.streak = self.streak + 1 if outcome == "won" else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.longest = max(self.longest, result.length)
        self.biggest_pot = max(self.biggest_pot, totals.biggest_pot)
        if seat < min(len(totals.asks), len(totals.hits)):
            self.asks += totals.asks[seat]
            self.hits += totals.hits[seat]

        self.form.append(outcome)
        del self.form[:-MAX_RECENT_OUTCOMES]

    @property
    def hit_share(self) -> float | None:
        """The fraction of the person's asks that won cards, or None if there were no asks."""
        return self.hits / self.asks if self.asks else None


class Stats(Struct):
    """The number of finished games, and the rows of totals for the people who played them."""

    games: int
    rows: list[StatsRow]


def outcome_for_seat(result: Result, seat: int) -> Outcome:
    """Return whether a seat won, drew or lost a game. A shared win counts as a draw."""
    if seat not in result.winners:
        return "lost"
    return "won" if len(result.winners) == 1 else "drawn"


def game_category(header: RecordHeader) -> GameCategory:
    """Return the category under which the statistics count a game.

    A game is "stacked" if a file set the order of its cards, "assisted" if a player had help such
    as hints, and otherwise "regular".
    """
    if header.stacked:
        return "stacked"
    if header.assisted:
        return "assisted"
    return "regular"


def compute_stats(headers: Iterable[RecordHeader], people: People, only: Person | None) -> Stats:
    """Return the statistics of the finished games among record headers given oldest first.

    Only the seats of this computer's people are counted or, if `only` is given, that person's.
    """
    game_count = 0
    rows: dict[tuple[str, str, str, GameCategory], StatsRow] = {}
    for header in headers:
        owners = people.owners(header)
        if only:
            owners = [(person, seat) for person, seat in owners if only.id in person.all_ids]
        if header.result is None or (only and not owners):
            continue
        game_count += 1

        seats = people.current_seats(header)
        for person, seat in owners:
            opponents = describe_opponent_levels(seats, seat)
            category = game_category(header)
            key = (person.id, header.game, opponents, category)
            if key not in rows:
                names = describe_opponents(seats, seat)
                rows[key] = StatsRow(person.name, header.game, opponents, category, names)
            rows[key].add_game(seat, header.result, header.totals or Totals())

    return Stats(game_count, sorted(rows.values(), key=_row_sort_key))


def _row_sort_key(row: StatsRow) -> tuple[str, bool, str, str, str]:
    """Order statistics rows by person, category (regular games first), variant and opponents."""
    return row.name, row.kind != "regular", row.kind, row.game, row.opponent
