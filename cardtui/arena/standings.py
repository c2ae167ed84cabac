"""A tournament's results so far, and the ranking that follows from them."""

from itertools import combinations, zip_longest
from typing import NamedTuple

from cardtui.arena.bout import STRIKES, Bout, GameResult, Terms
from cardtui.arena.entrants import Entrant
from cardtui.arena.plan import Played, rule_options, seed_of
from cardtui.arena.scoreboard import Scoreboard
from cardtui.system.shell import command_line

Pair = tuple[int, int]
# A game in a byte: its half points for the first of the pair, and whether the loser forfeited.
LOST, DRAWN, WON, FORFEITED = 0, 1, 2, 4
FROM_OTHER_SIDE = bytes.maketrans(
    bytes([WON, LOST, WON | FORFEITED, LOST | FORFEITED]),
    bytes([LOST, WON, LOST | FORFEITED, WON | FORFEITED]),
)
MOST_UNPLAYED = 100_000  # games a pairing that are counted, if no two bots could play at all
WINNERS = {WON: (0,), DRAWN: (0, 1), LOST: (1,)}


class Standing(NamedTuple):
    """The columns of `--json` and `--csv`."""

    name: str
    score: float
    score_ci95: float
    games: int
    forfeits: int
    fault: str | None


class Standings:
    def __init__(self, terms: Terms, entrants: list[Entrant], passed_over: list[str]) -> None:
        self.terms, self.entrants, self.passed_over = terms, entrants, passed_over
        self.interrupted = False
        self._strikes = [STRIKES if it.fault else 0 for it in entrants]
        self._faults = {
            n: self._with_command(it.fault, [it.player, "random"], 0)
            for n, it in enumerate(entrants)
            if it.fault
        }
        self._games = {
            pair: (bytearray(), bytearray())  # by rotation, and then by deal
            for pair in combinations(range(len(entrants)), 2)
        }

    def is_on(self, pair: Pair) -> bool:
        return not any(map(self.is_out, pair))

    def is_out(self, entrant: int) -> bool:
        return self._strikes[entrant] >= STRIKES

    @property
    def progress(self) -> tuple[int, int]:
        """Games played, and games in all, in the pairings that are still on."""
        done = [sum(map(len, games)) for pair, games in self._games.items() if self.is_on(pair)]
        return sum(done), self.terms.games * len(done)

    def add(self, bout: Bout, outcomes: list[GameResult]) -> None:
        for deal, (winners, fault, _) in zip(bout.deals, outcomes, strict=False):
            points = DRAWN if len(winners) > 1 else WON if winners[0] == bout.rotation else LOST
            self._games[bout.pair][bout.rotation].append(points | (FORFEITED if fault else 0))
            if fault:
                entrant, players = (
                    bout.entrant_in(fault.seat),
                    [self.entrants[n].player for n in bout.pair],
                )
                self._strikes[entrant] += fault.is_strike
                if entrant not in self._faults:
                    self._faults[entrant] = self._with_command(fault.words, players, deal)

    def ranking(self) -> list[tuple[int, Standing]]:
        """Each entrant's number and standing, best first."""
        standings = [(number, self._standing(number)) for number in range(len(self.entrants))]
        return sorted(standings, key=lambda it: (-it[1].score, it[1].forfeits))

    def head_to_head(self, entrant: int, other: int) -> tuple[float | None, int]:
        """One's score against the other, and how many games that is from."""
        games = [game for deal in self._deals(entrant, other) for game in deal]
        return sum(it & ~FORFEITED for it in games) / 2 / len(games) if games else None, len(games)

    def _standing(self, entrant: int) -> Standing:
        """A deal is one sample, whoever it was played against, as its luck is the same."""
        board, forfeits = Scoreboard(2), 0
        others = (other for other in range(len(self.entrants)) if other != entrant)
        for deal in zip_longest(*(self._deals(entrant, other) for other in others), fillvalue=b""):
            games = b"".join(deal)
            forfeits += games.count(LOST | FORFEITED)
            board.add_deal([Played(WINNERS[game & ~FORFEITED]) for game in games])
        name, fault = self.entrants[entrant].name, self._faults.get(entrant)
        return Standing(name, board.score(0), board.margin(0), board.games, forfeits, fault)

    def _deals(self, entrant: int, other: int) -> list[bytes]:
        """The games of each deal, from the entrant's side."""
        if not self.is_on((entrant, other)):
            game = bytes([(LOST if self.is_out(entrant) else WON) | FORFEITED])
            return [game * min(2, left) for left in range(self._games_each, 0, -2)]
        first, second = self._games[min(entrant, other), max(entrant, other)]
        deals = [bytes(first[n : n + 1] + second[n : n + 1]) for n in range(len(first))]
        if self.interrupted:  # A deal that has been played from one seat only would be unfair.
            deals = deals[: len(second)]
        return deals if entrant < other else [deal.translate(FROM_OTHER_SIDE) for deal in deals]

    @property
    def _games_each(self) -> int:
        """A forfeited pairing counts for as many games as the longest that was played."""
        played = [games for pair, games in self._games.items() if self.is_on(pair)]
        if self.interrupted:
            return max(2 * len(second) for _, second in played)
        return self.terms.games if played else min(self.terms.games, MOST_UNPLAYED)

    def _with_command(self, fault: str, players: list[str], deal: int) -> str:
        terms = self.terms
        words = ["tournament", terms.game, *players, *rule_options(terms.game, terms.rules, 2)]
        words += ["--move-time", f"{terms.move_time:g}"] if terms.move_time != 1 else []
        words += ["--seed", str(seed_of(terms.seed, deal)), "--games", "2"]
        return f"{fault}; to see it again: {command_line(*words)}" if all(players) else fault
