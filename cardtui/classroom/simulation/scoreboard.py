"""A simulation's running totals, and the scores and confidence intervals computed from them."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from cardtui.classroom.simulation.config import GameSummary

# Each game is worth this many points, split equally among its winners. 60 divides by any number of
# winners up to six, so the totals stay integers.
POINTS_PER_GAME = 60
Z_95 = 1.96  # A 95% confidence interval extends this many standard errors on each side.


class Scoreboard:
    """The totals of the games played so far. Each list has an item for each player.

    Only integer sums are kept, so memory use does not grow with the number of games. The figures
    for lengths and wars leave out games that would never end.
    """

    def __init__(self, player_count: int) -> None:
        self.games = 0
        self.deals = 0
        self.draws = 0
        self.endless = 0  # The number of games that were stopped because they would never end.
        self.wins = [0] * player_count  # Each player's outright wins. A shared win is a draw.
        self.lengths: Counter[int] = Counter()  # The number of games of each length.
        self.interrupted = False
        self._wars = 0
        self._points = [0] * player_count
        self._games_with_starter = 0
        self._starter_points = 0

        # Running sums from which `margin` computes confidence intervals. After each deal, they grow
        # by points * points, points * games and games * games, where "points" is what a player
        # scored on that deal and "games" is how many times the deal was played.
        self._sum_points_squared = [0] * player_count
        self._sum_points_times_games = [0] * player_count
        self._sum_games_squared = 0

    def add_deal(self, games: Sequence[GameSummary]) -> None:
        """Add to the totals all the games that were played with one deal."""
        points_by_player = [0] * len(self.wins)
        for game in games:
            self._add_game(game)
            for player in game.winners:
                points_by_player[player] += POINTS_PER_GAME // len(game.winners)

        self.deals += 1
        self._sum_games_squared += len(games) ** 2
        for player, points in enumerate(points_by_player):
            self._points[player] += points
            self._sum_points_squared[player] += points**2
            self._sum_points_times_games[player] += points * len(games)

    def _add_game(self, game: GameSummary) -> None:
        self.games += 1
        if len(game.winners) == 1:
            self.wins[game.winners[0]] += 1
        else:
            self.draws += 1

        if game.is_endless:
            self.endless += 1
        else:
            self.lengths[game.length] += 1
            self._wars += game.wars

        if game.starter is not None:
            self._games_with_starter += 1
        if game.starter in game.winners:
            self._starter_points += POINTS_PER_GAME // len(game.winners)

    def score(self, player: int) -> float:
        """Return the share of games that a player won, from 0 to 1. Joint winners split a game."""
        return _mean(self._points[player], POINTS_PER_GAME * self.games) or 0.0

    def margin(self, player: int) -> float:
        """Return half the width of the 95% confidence interval of a player's score.

        Games with the same deal are not independent, so each deal counts as one sample.
        """
        if self.deals < 2:
            return 1.0

        # `squared_error` is the sum, over all deals, of (games won - score * games played) squared.
        # The square is multiplied out here, so that only running sums are needed.
        score = self.score(player)
        squared_error = (
            self._sum_points_squared[player] / POINTS_PER_GAME**2
            - 2 * score * self._sum_points_times_games[player] / POINTS_PER_GAME
            + score**2 * self._sum_games_squared
        )
        # Widen the confidence interval as if there had been two more deals, one won and one lost.
        # Otherwise a short run in which every deal ended alike would claim a margin of error of 0.
        squared_error += (self.games / self.deals) ** 2 / 2
        return min(1.0, Z_95 * sqrt(squared_error * self.deals / (self.deals - 1)) / self.games)

    @property
    def starter_score(self) -> float | None:
        """The share of games won by whoever moved first, or None if no game had a first player."""
        return _mean(self._starter_points, POINTS_PER_GAME * self._games_with_starter)

    @property
    def mean_length(self) -> float | None:
        """The mean number of asks or rounds in a game, or None if no game has ended."""
        total = sum(length * games for length, games in self.lengths.items())
        return _mean(total, self.lengths.total())

    @property
    def mean_wars(self) -> float | None:
        """The mean number of wars in a game, or None if no game has ended."""
        return _mean(self._wars, self.lengths.total())


def _mean(total: int, count: int) -> float | None:
    return total / count if count else None
