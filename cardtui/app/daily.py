"""The daily deal: a game of Go Fish with the same cards for everyone on a given date.

A person's first try is stored as an ordinary game whose id holds the date and identifies the
person. Results and streaks are worked out from those games, so nothing else is stored.
"""

from datetime import date
from functools import cached_property

from msgspec import structs

from cardtui.app.stats import outcome_for_seat
from cardtui.core.rng import derive_seed
from cardtui.core.text import pluralise
from cardtui.games.record.model import Record
from cardtui.games.record.schema import RecordHeader
from cardtui.session.lobby.game_config import DAILY_ID, GameConfig
from cardtui.session.lobby.seats import complete_seats
from cardtui.storage.game_store import UNKNOWN_TIME, GameStore
from cardtui.storage.people.person import KEY_LENGTH, Person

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
        person = game_store.people.owner_of(record, 0)
        return DailyDeal(game_store, day, person) if person else None

    @cached_property
    def id(self) -> str:
        """The id under which the person's first try at this daily deal is stored.

        The id is "daily-DATE-KEY", where KEY is the end of the person's id. The first person at
        this computer uses plain "daily-DATE". Someone who was merged from two people may have two
        tries, of which a finished one counts before an unfinished one, and then the earlier.
        """
        short_id = f"daily-{self.day}"
        keyed_ids = [f"{short_id}-{person_id[-KEY_LENGTH:]}" for person_id in self._person.all_ids]

        tries = []
        for game_id in (short_id, *keyed_ids):
            header = self._game_store.read_header(game_id)
            if header and self._game_store.people.seat_of(self._person, header) == 0:
                tries.append((header.result is None, header.started or UNKNOWN_TIME, game_id))
        if tries:
            _, _, game_id = min(tries)
            return game_id

        # A damaged file keeps its id, so that playing the deal names the file and leaves it alone.
        is_short_id_free = self._game_store.read_header(short_id) is None
        return short_id if self._person.is_first and is_short_id_free else keyed_ids[0]

    def new_record(self) -> Record:
        """Return the record of a new game whose cards depend only on the date."""
        record = DAILY_CONFIG.new_record(seed=derive_seed(0, f"daily-{self.day}"))
        seats = complete_seats([self._person.seat, *record.seats[1:]])
        return structs.replace(record, seats=seats)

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
