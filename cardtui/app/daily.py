"""The daily deal. A first try is stored under its date and person, so nothing else need be kept."""

from datetime import date
from functools import cached_property

from cardtui.app.stats import outcome_for_seat
from cardtui.core.rng import derive_seed
from cardtui.core.text import pluralise
from cardtui.games.record.model import Record
from cardtui.games.record.schema import RecordHeader
from cardtui.session.lobby.game_config import DAILY_ID, GameConfig
from cardtui.storage.game_store import GameStore
from cardtui.storage.people import Person

LINEUP = GameConfig("books", ("expert",))


class DailyDeal:
    """One person's, on one day."""

    def __init__(self, history: GameStore, day: date, person: Person) -> None:
        self._history, self.day, self._person = history, day, person

    @staticmethod
    def from_record(history: GameStore, record: Record) -> "DailyDeal | None":
        """The day whose first try this record is, if it is one."""
        try:
            found, person = DAILY_ID.fullmatch(record.id), history.people.person_in_seat(record, 0)
            return DailyDeal(history, date.fromisoformat(found[1]), person) if found else None
        except ValueError:
            return None

    @cached_property
    def id(self) -> str:
        """The bare date is the first person's, unless its file is already someone else's."""
        history, bare = self._history, f"daily-{self.day}"
        keyed, tried = f"{bare}-{self._person.key}", history.read_header(bare)
        is_theirs = history.belongs_to(self._person, tried) if tried else self._person.is_first
        return bare if is_theirs and not history.path(keyed).exists() else keyed

    def new_record(self) -> Record:
        return LINEUP.new_record(self._person.name, seed=derive_seed(0, f"daily-{self.day}"))

    @property
    def first_try(self) -> RecordHeader | None:
        return self._history.read_header(self.id)

    @property
    def is_done(self) -> bool:
        return (tried := self.first_try) is not None and tried.result is not None

    @property
    def streak(self) -> int:
        """Days in a row that were played to the end. This day breaks nothing until it is past."""
        days = int(self.is_done)
        for number in range(self.day.toordinal() - 1, 0, -1):
            if not DailyDeal(self._history, date.fromordinal(number), self._person).is_done:
                break
            days += 1
        return days

    @property
    def description(self) -> str:
        tried, streak = self.first_try, self.streak
        run = f" Streak: {pluralise(streak, 'day')}." if streak else ""
        if tried and tried.result:
            return f"You {_went(tried)}.{run}"
        if tried:
            return f"Carry on.{run}"
        return f"New today.{run}" if run else "Books, the same deal for all."

    def share_line(self, game: RecordHeader) -> str:
        """A result to pass on. It names no card, so it spoils nothing."""
        assert game.totals
        hits = f"{game.totals.hits[0]}/{game.totals.asks[0]} hits"
        helped = " with help" if game.assisted else ""
        return f"cardtui {self.day}: {_went(game)}{helped}, {hits}, streak {self.streak or 1}"


def _went(game: RecordHeader) -> str:
    assert game.result
    verb = outcome_for_seat(game.result, 0).replace("drawn", "drew")
    return f"{verb} {game.result.scores[0]}-{game.result.scores[1]}"
