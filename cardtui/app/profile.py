"""A person's own page, worked out from their finished games."""

from collections import Counter, defaultdict
from contextlib import suppress
from datetime import date
from itertools import cycle, islice

from cardtui.app.daily import Daily
from cardtui.app.reports import skill_in_words
from cardtui.app.skill import Skill
from cardtui.app.state import Club
from cardtui.app.stats import Outcome, counts_for_skill, outcome
from cardtui.core.engine import Result, people
from cardtui.core.pictures import pictures
from cardtui.core.text import counted, listed
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.session.lobby.game_config import DAILY_ID, lone_level
from cardtui.storage.game_store import Entry
from cardtui.storage.people import Person

Outcomes = Counter[Outcome]


class Page:
    def __init__(self, club: Club, person: Person) -> None:
        self.person, self._club = person, club
        self.games = 0
        self.skill = Skill(club.history, person.name)
        self.levels: dict[str, Outcomes] = defaultdict(Counter)  # one to one, without help
        self.rivals: dict[str, Outcomes] = defaultdict(Counter)  # by name: who finished ahead
        self.days: dict[date, Outcome] = {}  # of the daily deal
        entries, self.problems = club.history.listing()
        for entry in reversed(entries):
            result, seat = entry.heading.result, club.people.seat_of(person, entry.heading)
            if result and seat is not None:
                self._add(entry, result, seat)

    @property
    def aquarium(self) -> list[str]:
        """A creature for each finished game, oldest first. The kinds come in turn."""
        return list(islice(cycle(pictures().creatures), self.games))

    @property
    def streak(self) -> int:
        return Daily(self._club.history, date.today(), self.person).streak

    def beaten_at(self, level: str) -> list[str]:
        return [game for game, levels in self.skill.beaten.items() if level in levels]

    def in_words(self) -> list[str]:
        """All that the pictures show."""
        kinds = [f"{kind} {count:,}" for kind, count in Counter(self.aquarium).items()]
        recent = [f"{day} {self.days[day]}" for day in sorted(self.days, reverse=True)[:7]]
        return [
            f"Aquarium: {counted(self.games, 'creature')}, one for each finished game."
            + (f" {listed(kinds).capitalize()}." if kinds else ""),
            *map(self._rung_in_words, LEVELS),
            *(f"Against {name}: {in_words(went)}." for name, went in self.rivals.items()),
            f"Daily deals: {len(self.days)} played, streak {self.streak}."
            + (f" Latest: {', '.join(recent)}." if recent else ""),
            skill_in_words(self.skill.score),
        ]

    def _rung_in_words(self, name: str) -> str:
        level, games = LEVELS[name], self.beaten_at(name)
        beaten = f"beaten at {listed(games)}" if games else "not beaten yet"
        went = f", {in_words(self.levels[name])}" if self.levels[name] else ""
        return f"{level.name} the {level.animal} ({name}): {beaten}{went}."

    def _add(self, entry: Entry, result: Result, seat: int) -> None:
        game, went = entry.heading, outcome(result, seat)
        self.games += 1
        if counts_for_skill(game):
            self.skill.add(entry, seat)
            if level := lone_level(game.seats):
                self.levels[level][went] += 1
        if daily := DAILY_ID.fullmatch(entry.id):
            with suppress(ValueError):
                self.days[date.fromisoformat(daily[1])] = went
        for other in people(game.seats):
            if other != seat:
                self.rivals[self._club.people.in_seat(game, other).name][
                    _versus(result, seat, other)
                ] += 1


def _versus(result: Result, seat: int, other: int) -> Outcome:
    """Between two seats, whoever else was at the table."""
    ours, theirs = ((it in result.winners, result.scores[it]) for it in (seat, other))
    is_draw = ours == theirs or (ours[0] and theirs[0])
    return "drawn" if is_draw else "won" if ours > theirs else "lost"


def in_words(went: Outcomes) -> str:
    drawn = f", drawn {went['drawn']}" if went["drawn"] else ""
    return f"won {went['won']}{drawn}, lost {went['lost']}"
