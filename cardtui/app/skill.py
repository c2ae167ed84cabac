"""A measure of how well each person chooses their asks in Go Fish, whatever cards they get."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from cardtui.core.errors import RecordError
from cardtui.games.base.levels import CHARACTERS
from cardtui.session.lobby.game_config import single_opponent_level
from cardtui.storage.game_store import GameStore, StoredGame
from cardtui.storage.review_cache import (
    ReviewCache,
    ReviewFigures,
    counts_for_skill,
    counts_for_stars,
)

# The number of recent games that a skill score is normally based on. Each game has to be reviewed,
# so many more would make the statistics slow to open.
RECENT_GAMES = 12
# A person gets no skill score until they have finished this many games.
MIN_GAMES = 3
# A skill score never looks further back than this many games.
MAX_GAMES = 40
# The least evidence needed for a Go Fish skill score. A person gets no score until they have played
# enough that choosing cards at random would have made this many mistakes. Even then, chance moves a
# score by about 15 points.
MIN_EXPECTED_MISTAKES = 18
# The evidence wanted for a reliable Go Fish skill score. Older games are added to a person's recent
# ones until choosing cards at random would have made this many mistakes in them.
ENOUGH_EXPECTED_MISTAKES = 60


class Skill:
    """The levels that one person has beaten, and their skill at Go Fish, without any help."""

    def __init__(self, game_store: GameStore, review_cache: ReviewCache, name: str) -> None:
        self.name = name
        self._review_cache = review_cache
        self._game_store = game_store
        # Each of the person's games that can be reviewed, and their seat in it, oldest first.
        self._games: list[tuple[StoredGame, int]] = []
        self._beaten_levels_by_variant: dict[str, set[str]] = {}

    def add_game(self, game: StoredGame, seat: int) -> None:
        """Count a game in which the person sat in `seat`. Games must be added oldest first."""
        header = game.header
        if counts_for_skill(header):
            self._games.append((game, seat))

        level = single_opponent_level(header.seats)
        if level and header.result and header.result.winners == (seat,):
            self._beaten_levels_by_variant.setdefault(header.game, set()).add(level)

    @property
    def beaten(self) -> dict[str, list[str]]:
        """For each variant, the computer levels beaten in two-player games, weakest first."""
        return {
            variant_name: [level for level in CHARACTERS if level in beaten_levels]
            for variant_name, beaten_levels in self._beaten_levels_by_variant.items()
        }

    @property
    def needs_reviews(self) -> bool:
        """Whether any recent game has yet to be reviewed, which makes the score slow to get."""
        return any(
            self._review_cache.find(game.id, game.header, seat) is None
            for game, seat in self._games[-RECENT_GAMES:]
        )

    @property
    def good_ask_shares(self) -> list[float]:
        """For each recent game, oldest first, the fraction of asks that the review judged fine."""
        recent_reviews = self._reviews[-RECENT_GAMES:]
        return [review.good_share for review in recent_reviews if review.good_share is not None]

    @property
    def score(self) -> int | None:
        """The person's skill score, or None if they have played too little to be judged.

        The score is how many fewer poor asks the person made than random play would have made, as a
        percentage. Random play scores about 0, and the expert bot scores 100.
        """
        expected_mistakes = _expected_random_mistakes(self._reviews)
        if len(self._reviews) < MIN_GAMES or expected_mistakes < MIN_EXPECTED_MISTAKES:
            return None
        mistakes = sum(review.poor_ask_count for review in self._reviews)
        return round(100 * (1 - mistakes / expected_mistakes))

    @cached_property
    def _reviews(self) -> list[ReviewFigures]:
        """The move-by-move reviews of the games that the skill score is based on, oldest first.

        These are the person's recent games, plus older games if the recent ones offered too few
        chances to make a mistake for the score to be reliable.
        """
        reviews: list[ReviewFigures] = []
        for game, seat in reversed(self._games[-MAX_GAMES:]):
            expected_mistakes = _expected_random_mistakes(reviews)
            if len(reviews) >= RECENT_GAMES and expected_mistakes >= ENOUGH_EXPECTED_MISTAKES:
                break

            # Skip a damaged record silently, because the history list already reports it.
            with suppress(RecordError):
                figures = self._review_cache.find(game.id, game.header, seat)
                if figures is None:
                    figures = self._review_cache.add(self._game_store.load(game.id), seat)
                reviews.append(figures)
        return reviews[::-1]


def _expected_random_mistakes(reviews: list[ReviewFigures]) -> float:
    """Return how many mistakes a player who asked for random cards would make in these games."""
    return sum(review.expected_random_mistakes for review in reviews)


def compute_skills(game_store: GameStore, games: Iterable[StoredGame]) -> dict[str, Skill]:
    """Return each person's skill, by their id, from stored games that are given oldest first."""
    people = game_store.people
    review_cache = ReviewCache(game_store.data_dir)
    skills: dict[str, Skill] = {}
    for game in games:
        if not counts_for_stars(game.header):
            continue
        for person, seat in people.owners(game.header):
            if person.id not in skills:
                skills[person.id] = Skill(game_store, review_cache, person.name)
            skills[person.id].add_game(game, seat)
    return skills
