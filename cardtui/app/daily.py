"""The daily deal: a game of Go Fish with the same cards for everyone on a given date.

A person's first try is stored as an ordinary game whose id holds the date and identifies the
person. Results and streaks are worked out from those games, so nothing else is stored.
"""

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

DAILY_CONFIG = GameConfig("books", ("expert",))


class DailyDeal:
    """One person's daily deal for one date."""

    def __init__(self, game_store: GameStore, day: date, person: Person) -> None:
        self.day = day
        self._game_store = game_store
        self._person = person

    @staticmethod
    def from_record(game_store: GameStore, record: Record) -> "DailyDeal | None":
        """Return the daily deal that a game record belongs to, or None for an ordinary game.

        Only a person's first try at a daily deal is scored, so later tries also give None.
        """
        id_match = DAILY_ID.fullmatch(record.id)
        if not id_match:
            return None
        try:
            day = date.fromisoformat(id_match[1])
        except ValueError:
            return None
        return DailyDeal(game_store, day, game_store.people.person_in_seat(record, 0))

    @cached_property
    def id(self) -> str:
        """The id under which the person's first try at this daily deal is stored.

        The id is "daily-DATE-KEY", where KEY identifies the person, except that one person on each
        date uses plain "daily-DATE". That is the person who already has a game stored under the
        short id. If nobody has, it is the first person who was added on this computer.
        """
        short_id = f"daily-{self.day}"
        keyed_id = f"{short_id}-{self._person.key}"

        if header := self._game_store.read_header(short_id):
            owns_short_id = self._game_store.belongs_to(self._person, header)
        else:
            owns_short_id = self._person.is_first

        if owns_short_id and not self._game_store.path(keyed_id).exists():
            return short_id
        return keyed_id

    def new_record(self) -> Record:
        """Return the record of a new game whose cards depend only on the date."""
        return DAILY_CONFIG.new_record(self._person.name, seed=derive_seed(0, f"daily-{self.day}"))

    @property
    def first_try(self) -> RecordHeader | None:
        """The stored summary (record header) of the person's first try at this daily deal.

        None means that the game has not been started, or that its file cannot be read.
        """
        return self._game_store.read_header(self.id)

    @property
    def is_done(self) -> bool:
        """Whether the person has played their first try at this daily deal to the end."""
        first_try = self.first_try
        return first_try is not None and first_try.result is not None

    @property
    def streak(self) -> int:
        """The number of days in a row, up to this date, whose daily deal the person finished.

        If this date's deal is not finished yet, the count runs up to the day before.
        """
        days = 1 if self.is_done else 0
        for ordinal in range(self.day.toordinal() - 1, 0, -1):
            earlier_deal = DailyDeal(self._game_store, date.fromordinal(ordinal), self._person)
            if not earlier_deal.is_done:
                break
            days += 1
        return days

    @property
    def description(self) -> str:
        """The menu's text for the daily deal, such as "You won 7-6. Streak: 3 days."."""
        first_try = self.first_try
        streak = self.streak
        streak_text = f" Streak: {pluralise(streak, 'day')}." if streak else ""

        if first_try and first_try.result:
            return f"You {_describe_result(first_try)}.{streak_text}"
        if first_try:
            return f"Unfinished.{streak_text}"
        if streak:
            return f"New today.{streak_text}"
        return "Everyone gets the same cards."

    def share_line(self, header: RecordHeader) -> str:
        """Return a finished daily game's result as one line to send to friends.

        The line names no card, so it does not spoil the deal for anyone who has yet to play.
        """
        assert header.totals
        result = _describe_result(header)
        if header.assisted:
            result += " with help"
        hits = f"{header.totals.hits[0]}/{header.totals.asks[0]} hits"
        return f"cardtui {self.day}: {result}, {hits}, streak {self.streak or 1}"


def _describe_result(header: RecordHeader) -> str:
    """Return the first seat's outcome and the score of a finished game, such as "won 7-6"."""
    assert header.result
    outcome = outcome_for_seat(header.result, 0)
    verb = "drew" if outcome == "drawn" else outcome
    return f"{verb} {header.result.scores[0]}-{header.result.scores[1]}"
