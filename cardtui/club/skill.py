"""How well each person plays, apart from how the cards fell."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from cardtui.club.stats import kind
from cardtui.core.contract import people
from cardtui.core.errors import RecordError
from cardtui.games.catalog import GAMES
from cardtui.games.gofish.thinking.levels import LEVELS
from cardtui.games.gofish.thinking.review import review_of
from cardtui.storage.history import Entry, History
from cardtui.table.lineup import lone_level
from cardtui.table.match import replay
from cardtui.table.seating import seating_of

RECENT = 12  # games; each has to be reviewed, so more would make the statistics slow to open


class Skill:
    """One person's, from the games with choices that they finished without help."""

    def __init__(self, history: History, name: str) -> None:
        self.name = name
        self._history = history
        self._games: list[tuple[str, int]] = []  # an id, and their seat
        self._beaten: dict[str, set[str]] = {}

    def add(self, entry: Entry, seat: int) -> None:
        heading = entry.heading
        self._games.append((entry.id, seat))
        level = lone_level(heading.seats)
        if level and heading.result and heading.result.winners == (seat,):
            self._beaten.setdefault(heading.game, set()).add(level)

    @property
    def beaten(self) -> dict[str, list[str]]:
        """By game, the levels that they have beaten one to one, weakest first."""
        return {game: [it for it in LEVELS if it in won] for game, won in self._beaten.items()}

    @cached_property
    def good_asks(self) -> list[float]:
        """For each recent game, oldest first, the share of asks that a review would not mark."""
        shares = []
        for game_id, seat in self._games[-RECENT:]:
            with suppress(RecordError):  # The history names it.
                record = self._history.load(game_id)
                review = review_of(replay(record, seat), seating_of(record, seat).cast(seat))
                if review.good_share is not None:
                    shares.append(review.good_share)
        return shares


def skills_of(history: History, oldest_first: Iterable[Entry]) -> dict[str, Skill]:
    skills: dict[str, Skill] = {}
    for entry in oldest_first:
        heading = entry.heading
        if heading.result and kind(heading) == "regular" and GAMES[heading.game].family.coach:
            for seat in people(heading.seats):
                name = heading.seats[seat].name
                skill = skills.get(name) or skills.setdefault(name, Skill(history, name))
                skill.add(entry, seat)
    return skills
