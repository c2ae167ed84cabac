"""A simulation's running totals: whole numbers, whose count does not grow with the games."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from cardtui.classroom.simulation.config import GameSummary

WIN = 60  # points for a game, which any number of winners up to six can split exactly
Z_95 = 1.96


class Scoreboard:
    """Lists are by player. Lengths and wars leave out the games that would never end."""

    def __init__(self, players: int) -> None:
        self.games = 0
        self.deals = 0
        self.draws = 0
        self.endless = 0
        self.wins = [0] * players
        self.lengths: Counter[int] = Counter()
        self.interrupted = False
        self._wars = 0
        self._points = [0] * players
        self._started = 0
        self._starter_points = 0
        # Sums over deals, for the intervals.
        self._points_squared = [0] * players
        self._points_by_games = [0] * players
        self._games_squared = 0

    def add_deal(self, games: Sequence[GameSummary]) -> None:
        points = [0] * len(self.wins)
        for game in games:
            self._add_game(game)
            for player in game.winners:
                points[player] += WIN // len(game.winners)
        self.deals += 1
        self._games_squared += len(games) ** 2
        for player, gained in enumerate(points):
            self._points[player] += gained
            self._points_squared[player] += gained**2
            self._points_by_games[player] += gained * len(games)

    def _add_game(self, game: GameSummary) -> None:
        self.games += 1
        if len(game.winners) == 1:
            self.wins[game.winners[0]] += 1
        else:
            self.draws += 1
        if game.endless:
            self.endless += 1
        else:
            self.lengths[game.length] += 1
            self._wars += game.wars
        if game.starter is not None:
            self._started += 1
        if game.starter in game.winners:
            self._starter_points += WIN // len(game.winners)

    def score(self, player: int) -> float:
        return _mean(self._points[player], WIN * self.games) or 0.0

    def margin(self, player: int) -> float:
        """Half the width of the score's 95% interval.

        The games of one deal share its luck, so the samples are deals and not games.
        """
        if self.deals < 2:
            return 1.0
        score = self.score(player)
        spread = (  # the sum, over deals, of (games won - games expected) squared
            self._points_squared[player] / WIN**2
            - 2 * score * self._points_by_games[player] / WIN
            + score**2 * self._games_squared
        )
        # As if one more deal had been won and one lost: a few equal deals are no certainty.
        spread += (self.games / self.deals) ** 2 / 2
        return min(1.0, Z_95 * sqrt(spread * self.deals / (self.deals - 1)) / self.games)

    @property
    def starter_score(self) -> float | None:
        return _mean(self._starter_points, WIN * self._started)

    @property
    def mean_length(self) -> float | None:
        total = sum(length * games for length, games in self.lengths.items())
        return _mean(total, self.lengths.total())

    @property
    def mean_wars(self) -> float | None:
        return _mean(self._wars, self.lengths.total())


def _mean(total: int, count: int) -> float | None:
    return total / count if count else None
