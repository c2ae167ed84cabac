"""A person's own page, worked out from their finished games."""

from collections import Counter, defaultdict
from contextlib import suppress
from datetime import date
from itertools import cycle, islice

from cardtui.app.daily import DailyDeal
from cardtui.app.reports import describe_skill
from cardtui.app.skill import Skill
from cardtui.app.state import AppState
from cardtui.app.stats import Outcome, counts_for_skill, outcome_for_seat
from cardtui.core.engine import Result, human_seats
from cardtui.core.pictures import load_pictures
from cardtui.core.text import join_words, pluralise
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.session.lobby.game_config import DAILY_ID, single_opponent_level
from cardtui.storage.game_store import StoredGame
from cardtui.storage.people import Person

Outcomes = Counter[Outcome]


class Profile:
    def __init__(self, app_state: AppState, person: Person) -> None:
        self.person, self._app_state = person, app_state
        self.game_count = 0
        self.skill = Skill(app_state.game_store, person.name)
        self.outcomes_by_level: dict[str, Outcomes] = defaultdict(
            Counter
        )  # one to one, without help
        self.outcomes_by_opponent: dict[str, Outcomes] = defaultdict(
            Counter
        )  # by name: who finished ahead
        self.daily_outcomes: dict[date, Outcome] = {}  # of the daily deal
        entries, self.problems = app_state.game_store.list_games()
        for entry in reversed(entries):
            result, seat = entry.header.result, app_state.people.seat_of(person, entry.header)
            if result and seat is not None:
                self._add(entry, result, seat)

    @property
    def aquarium(self) -> list[str]:
        """A creature for each finished game, oldest first. The kinds come in turn."""
        return list(islice(cycle(load_pictures().creatures), self.game_count))

    @property
    def streak(self) -> int:
        return DailyDeal(self._app_state.game_store, date.today(), self.person).streak

    def games_beaten_at(self, level: str) -> list[str]:
        return [game for game, levels in self.skill.beaten.items() if level in levels]

    def describe(self) -> list[str]:
        """All that the pictures show."""
        kinds = [f"{kind} {count:,}" for kind, count in Counter(self.aquarium).items()]
        recent = [
            f"{day} {self.daily_outcomes[day]}"
            for day in sorted(self.daily_outcomes, reverse=True)[:7]
        ]
        return [
            f"Aquarium: {pluralise(self.game_count, 'creature')}, one for each finished game."
            + (f" {join_words(kinds).capitalize()}." if kinds else ""),
            *map(self._rung_in_words, LEVELS),
            *(
                f"Against {name}: {describe_outcomes(went)}."
                for name, went in self.outcomes_by_opponent.items()
            ),
            f"Daily deals: {len(self.daily_outcomes)} played, streak {self.streak}."
            + (f" Latest: {', '.join(recent)}." if recent else ""),
            describe_skill(self.skill.score),
        ]

    def _rung_in_words(self, name: str) -> str:
        level, games = LEVELS[name], self.games_beaten_at(name)
        beaten = f"beaten at {join_words(games)}" if games else "not beaten yet"
        went = (
            f", {describe_outcomes(self.outcomes_by_level[name])}"
            if self.outcomes_by_level[name]
            else ""
        )
        return f"{level.name} the {level.animal} ({name}): {beaten}{went}."

    def _add(self, entry: StoredGame, result: Result, seat: int) -> None:
        game, went = entry.header, outcome_for_seat(result, seat)
        self.game_count += 1
        if counts_for_skill(game):
            self.skill.add(entry, seat)
            if level := single_opponent_level(game.seats):
                self.outcomes_by_level[level][went] += 1
        if daily := DAILY_ID.fullmatch(entry.id):
            with suppress(ValueError):
                self.daily_outcomes[date.fromisoformat(daily[1])] = went
        for other in human_seats(game.seats):
            if other != seat:
                self.outcomes_by_opponent[self._app_state.people.person_in_seat(game, other).name][
                    _versus(result, seat, other)
                ] += 1


def _versus(result: Result, seat: int, other: int) -> Outcome:
    """Between two seats, whoever else was at the table."""
    ours, theirs = ((it in result.winners, result.scores[it]) for it in (seat, other))
    is_draw = ours == theirs or (ours[0] and theirs[0])
    return "drawn" if is_draw else "won" if ours > theirs else "lost"


def describe_outcomes(went: Outcomes) -> str:
    drawn = f", drawn {went['drawn']}" if went["drawn"] else ""
    return f"won {went['won']}{drawn}, lost {went['lost']}"
