"""A person's profile, worked out from their finished games."""

from collections import Counter, defaultdict
from contextlib import suppress
from datetime import date

from cardtui.app.daily import DailyDeal
from cardtui.app.reports import describe_skill
from cardtui.app.skill import Skill
from cardtui.app.state import AppState
from cardtui.app.stats import Outcome, outcome_for_seat
from cardtui.core.engine import Result, human_seats
from cardtui.core.pictures import load_pictures
from cardtui.core.rng import derive_seed
from cardtui.core.text import join_words, pluralise
from cardtui.games.base.game_type import AnyGameType
from cardtui.games.base.levels import CHARACTERS
from cardtui.games.record.model import game_type_of
from cardtui.games.record.schema import RecordHeader
from cardtui.session.lobby.game_config import DAILY_ID, single_opponent_level
from cardtui.storage.game_store import StoredGame
from cardtui.storage.people.person import Person
from cardtui.storage.review_cache import ReviewCache, counts_for_stars

OutcomeCounts = Counter[Outcome]
OUTCOMES: tuple[Outcome, ...] = ("won", "drawn", "lost")
MAX_DAILY_DEALS_LISTED = 7


class Profile:
    """One person's achievements: games finished, levels beaten, daily deals played and skill."""

    def __init__(self, app_state: AppState, person: Person) -> None:
        self.person = person
        self._app_state = app_state
        self.game_count = 0
        # The names of the person's sea creatures, one for each finished game, earliest first.
        self.aquarium: list[str] = []
        self.skill = Skill(app_state.game_store, ReviewCache(app_state.data_dir), person.name)
        # Wins, draws and losses against each computer level, in unassisted two-player games.
        self.outcomes_by_level: dict[str, OutcomeCounts] = defaultdict(Counter)
        # Wins, draws and losses against each other human, by the name that they are shown under.
        # Finishing ahead is a win.
        self.outcomes_by_opponent: dict[str, OutcomeCounts] = defaultdict(Counter)
        # The outcome of each daily deal that the person finished, by date.
        self.daily_outcomes: dict[date, Outcome] = {}

        stored_games, self.problems = app_state.game_store.list_games()
        for game in reversed(stored_games):
            result = game.header.result
            seat = app_state.people.seat_of(person, game.header)
            if result and seat is not None:
                self._add_game(game, result, seat)

    @property
    def daily_streak(self) -> int:
        """The number of days in a row, up to now, on which the person finished the daily deal."""
        return DailyDeal(self._app_state.game_store, date.today(), self.person).streak

    def variants_beaten_at(self, level: str) -> list[str]:
        """Return the names of the variants in which the person has beaten a computer level."""
        return [variant for variant, levels in self.skill.beaten.items() if level in levels]

    def describe(self) -> list[str]:
        """Return the person's achievements, such as computer levels beaten, as lines of text."""
        lines = [self._describe_aquarium()]
        for level_name in CHARACTERS:
            lines.append(self._describe_level(level_name))
        for name, outcomes in self.outcomes_by_opponent.items():
            lines.append(f"Against {name}: {describe_outcomes(outcomes)}.")
        lines.append(self._describe_daily_deals())
        lines.append(describe_skill(self.skill.score))
        return lines

    def _describe_aquarium(self) -> str:
        text = f"Aquarium: {pluralise(self.game_count, 'creature')}, one for each finished game."
        counts = [f"{creature} {count:,}" for creature, count in Counter(self.aquarium).items()]
        if counts:
            text += f" {join_words(counts).capitalize()}."
        return text

    def _describe_level(self, level_name: str) -> str:
        """Return a sentence about the person's results against one computer level."""
        character = CHARACTERS[level_name]
        variants = self.variants_beaten_at(level_name)
        results = f"beaten at {join_words(variants)}" if variants else "not beaten yet"
        if outcomes := self.outcomes_by_level[level_name]:
            results += f". Your games: {describe_outcomes(outcomes)}"
        return f"{character.name} the {character.animal} ({level_name}): {results}."

    def _describe_daily_deals(self) -> str:
        text = f"Daily deals: {len(self.daily_outcomes)} played, streak {self.daily_streak}."
        latest_days = sorted(self.daily_outcomes, reverse=True)[:MAX_DAILY_DEALS_LISTED]
        if latest_days:
            latest = ", ".join(f"{day} {self.daily_outcomes[day]}" for day in latest_days)
            text += f" Latest: {latest}."
        return text

    def _add_game(self, game: StoredGame, result: Result, seat: int) -> None:
        """Add a finished game to the profile's totals. `seat` is where the person sat."""
        header = game.header
        outcome = outcome_for_seat(result, seat)
        self.game_count += 1
        self.aquarium.append(_creature_earned(header, result, seat))

        if counts_for_stars(header):
            self.skill.add_game(game, seat)
            if level := single_opponent_level(header.seats):
                self.outcomes_by_level[level][outcome] += 1

        if id_match := DAILY_ID.fullmatch(game.id):
            with suppress(ValueError):
                self.daily_outcomes.setdefault(date.fromisoformat(id_match[1]), outcome)

        people = self._app_state.people
        person = people.owner_of(header, seat)
        for other_seat in human_seats(header.seats):
            if people.owner_of(header, other_seat) != person:
                opponent = people.current_seats(header)[other_seat]
                head_to_head = _outcome_against(game_type_of(header), result, seat, other_seat)
                self.outcomes_by_opponent[opponent.name][head_to_head] += 1


def _creature_earned(header: RecordHeader, result: Result, seat: int) -> str:
    """Return the name of the sea creature that a seat earned by finishing a game.

    The choice depends only on the game's seed and length, and on the name stored in the game. These
    are never rewritten, so renaming a person or deleting another game leaves the creature as it is.
    """
    creatures = list(load_pictures().creatures)
    number = derive_seed(header.seed, f"creature/{result.length}/{header.seats[seat].name!a}")
    return creatures[number % len(creatures)]


def _outcome_against(game_type: AnyGameType, result: Result, seat: int, other_seat: int) -> Outcome:
    """Return one seat's outcome against one other seat, ignoring the rest of the players.

    Two winners draw, and a winner beats a loser. Between two losers, the score decides.
    """
    if seat in result.winners:
        return "drawn" if other_seat in result.winners else "won"
    if other_seat in result.winners:
        return "lost"

    places = game_type.places(result.scores)
    if places[seat] == places[other_seat]:
        return "drawn"
    return "won" if places[seat] < places[other_seat] else "lost"


def describe_outcomes(outcomes: OutcomeCounts) -> str:
    """Return text such as "won 3, drawn 0, lost 2"."""
    return ", ".join(f"{outcome} {outcomes[outcome]}" for outcome in OUTCOMES)
