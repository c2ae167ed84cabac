"""How well each person plays, apart from how the cards fell."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from cardtui.app.stats import counts_for_skill
from cardtui.core.engine import human_seats
from cardtui.core.errors import RecordError
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.gofish.bots.review import Review, review_game
from cardtui.session.game_info import game_info_for
from cardtui.session.lobby.game_config import single_opponent_level
from cardtui.session.runner.match import replay
from cardtui.storage.game_store import GameStore, StoredGame

RECENT = 12  # games; each has to be reviewed, so many more would make the statistics slow to open
FEWEST_GAMES, MOST_GAMES = 3, 40
# How many mistakes a guesser would have made. At the fewest, luck moves a score by some 15 points.
FEWEST_MISTAKES, ENOUGH_MISTAKES = 18, 60


class Skill:
    """One person's, from the games with choices that they finished without help."""

    def __init__(self, history: GameStore, name: str) -> None:
        self.name = name
        self._history = history
        self._games: list[tuple[str, int]] = []  # an id, and their seat
        self._beaten: dict[str, set[str]] = {}

    def add(self, entry: StoredGame, seat: int) -> None:
        heading = entry.header
        self._games.append((entry.id, seat))
        level = single_opponent_level(heading.seats)
        if level and heading.result and heading.result.winners == (seat,):
            self._beaten.setdefault(heading.game, set()).add(level)

    @property
    def beaten(self) -> dict[str, list[str]]:
        """By game, the levels that they have beaten one to one, weakest first."""
        return {game: [it for it in LEVELS if it in won] for game, won in self._beaten.items()}

    @property
    def good_asks(self) -> list[float]:
        """For each recent game, oldest first, the share of asks that a review would not mark."""
        return [it.good_share for it in self._reviews[-RECENT:] if it.good_share is not None]

    @property
    def score(self) -> int | None:
        """The share of a guesser's mistakes that they avoid, in %. The expert avoids them all."""
        expected = sum(review.expected_random_mistakes for review in self._reviews)
        if len(self._reviews) < FEWEST_GAMES or expected < FEWEST_MISTAKES:
            return None
        return round(100 * (1 - sum(review.poor_ask_count for review in self._reviews) / expected))

    @cached_property
    def _reviews(self) -> list[Review]:
        """Of the recent games and, if those had few real choices, of earlier ones too."""
        reviews: list[Review] = []
        for game_id, seat in reversed(self._games[-MOST_GAMES:]):
            expected = sum(review.expected_random_mistakes for review in reviews)
            if len(reviews) >= RECENT and expected >= ENOUGH_MISTAKES:
                break
            with suppress(RecordError):  # The history names it.
                record = self._history.load(game_id)
                reviews.append(
                    review_game(
                        replay(record, seat), game_info_for(record, seat).player_names(seat)
                    )
                )
        return reviews[::-1]


def compute_skills(history: GameStore, oldest_first: Iterable[StoredGame]) -> dict[str, Skill]:
    skills: dict[str, Skill] = {}
    for entry in oldest_first:
        heading = entry.header
        if counts_for_skill(heading):
            for seat in human_seats(heading.seats):
                name = heading.seats[seat].name
                skill = skills.get(name) or skills.setdefault(name, Skill(history, name))
                skill.add(entry, seat)
    return skills
