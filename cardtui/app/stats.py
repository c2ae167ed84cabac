"""Statistics, worked out from the records each time so that there is no second store to drift."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from cardtui.core.engine import Result, Totals
from cardtui.games.record.schema import RecordHeader
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import describe_opponents

Outcome = Literal["won", "drawn", "lost"]
GameCategory = Literal["regular", "assisted", "stacked"]
RECENT = 40


class StatsRow(Struct):
    """One person's finished games of one kind, against one set of opponents."""

    name: str
    game: str
    opponent: str
    kind: GameCategory
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    streak: int = 0  # wins in a row, up to now
    best_streak: int = 0
    asks: int = 0
    hits: int = 0
    longest: int = 0  # asks or rounds
    biggest_pot: int = 0
    form: list[Outcome] = []  # the most recent games, oldest first

    def add(self, seat: int, result: Result, totals: Totals) -> None:
        went = outcome_for_seat(result, seat)
        self.played += 1
        setattr(self, went, getattr(self, went) + 1)
        self.streak = self.streak + 1 if went == "won" else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.longest = max(self.longest, result.length)
        self.biggest_pot = max(self.biggest_pot, totals.biggest_pot)
        if seat < min(len(totals.asks), len(totals.hits)):
            self.asks += totals.asks[seat]
            self.hits += totals.hits[seat]
        self.form.append(went)
        del self.form[:-RECENT]

    @property
    def hit_share(self) -> float | None:
        return self.hits / self.asks if self.asks else None


class Stats(Struct):
    games: int
    rows: list[StatsRow]


def outcome_for_seat(result: Result, seat: int) -> Outcome:
    """A shared win counts as a draw."""
    if seat not in result.winners:
        return "lost"
    return "won" if len(result.winners) == 1 else "drawn"


def game_category(heading: RecordHeader) -> GameCategory:
    return "stacked" if heading.stacked else "assisted" if heading.assisted else "regular"


def counts_for_skill(heading: RecordHeader) -> bool:
    """Whether it is a finished game, with choices, that was played without help."""
    has_choices = VARIANTS[heading.game].game_type.coach is not None
    return heading.result is not None and has_choices and game_category(heading) == "regular"


def compute_stats(oldest_first: Iterable[RecordHeader]) -> Stats:
    games = 0
    rows: dict[tuple[str, str, str, GameCategory], StatsRow] = {}
    for heading in oldest_first:
        if heading.result is None:
            continue
        games += 1
        for seat, player in enumerate(heading.seats):
            if player.is_human:
                key = (
                    player.name,
                    heading.game,
                    describe_opponents(heading.seats, seat),
                    game_category(heading),
                )
                row = rows.get(key) or rows.setdefault(key, StatsRow(*key))
                row.add(seat, heading.result, heading.totals or Totals())
    in_order = sorted(rows, key=lambda key: (key[0], key[3] != "regular", key[3], *key[1:3]))
    return Stats(games, [rows[key] for key in in_order])
