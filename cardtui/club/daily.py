"""The daily deal. A day's first try is stored under its date, so nothing else need be kept."""

from datetime import date

from cardtui.club.stats import outcome
from cardtui.core.chance import derive
from cardtui.core.words import counted
from cardtui.record.model import Record
from cardtui.record.schema import Heading
from cardtui.storage.history import History
from cardtui.table.lineup import DAILY_ID, Lineup

LINEUP = Lineup("books", ("expert",))


class Daily:
    def __init__(self, history: History, day: date) -> None:
        self.day, self.id = day, f"daily-{day}"
        self._history = history

    @staticmethod
    def of(history: History, record: Record) -> "Daily | None":
        """The day whose first try this record is, if it is one."""
        try:
            found = DAILY_ID.fullmatch(record.id)
            return Daily(history, date.fromisoformat(found[1])) if found else None
        except ValueError:
            return None

    def deal(self, name: str) -> Record:
        return LINEUP.start(name, seed=derive(0, self.id))

    @property
    def first_try(self) -> Heading | None:
        return self._history.heading(self.id)

    @property
    def is_done(self) -> bool:
        return (tried := self.first_try) is not None and tried.result is not None

    @property
    def streak(self) -> int:
        """Days in a row that were played to the end. This day breaks nothing until it is past."""
        days = int(self.is_done)
        for number in range(self.day.toordinal() - 1, 0, -1):
            if not Daily(self._history, date.fromordinal(number)).is_done:
                break
            days += 1
        return days

    @property
    def blurb(self) -> str:
        tried, streak = self.first_try, self.streak
        run = f" Streak: {counted(streak, 'day')}." if streak else ""
        if tried and tried.result:
            return f"Today you {_went(tried)}.{run}"
        if tried:
            return f"Carry on today's game.{run}"
        return f"Today's game is waiting.{run}" if run else "Books, the same for everyone today."

    def share_line(self, game: Record | Heading) -> str:
        """A result to pass on. It names no card, so it spoils nothing."""
        assert game.totals
        hits = f"{game.totals.hits[0]}/{game.totals.asks[0]} hits"
        helped = " with help" if game.assisted else ""
        return f"cardtui {self.day}: {_went(game)}{helped}, {hits}, streak {self.streak or 1}"


def _went(game: Record | Heading) -> str:
    assert game.result
    verb = outcome(game.result, 0).replace("drawn", "drew")
    return f"{verb} {game.result.scores[0]}-{game.result.scores[1]}"
