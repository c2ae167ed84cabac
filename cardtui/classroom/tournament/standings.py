"""A tournament's results so far, and the ranking that follows from them."""

from itertools import combinations, product, zip_longest
from typing import NamedTuple

from cardtui.classroom.simulation.config import GameSummary, deal_seed
from cardtui.classroom.simulation.scoreboard import Scoreboard
from cardtui.classroom.tournament.entrants import Entrant
from cardtui.classroom.tournament.matchup import MAX_STRIKES, GameResult, Matchup, TournamentConfig
from cardtui.core.errors import InputError
from cardtui.core.text import printable

Pair = tuple[int, int]
# A game in a byte: its half points for the first of the pair, and whether the loser forfeited.
LOST, DRAWN, WON, FORFEITED = 0, 1, 2, 4
FROM_OTHER_SIDE = bytes.maketrans(
    bytes([WON, LOST, WON | FORFEITED, LOST | FORFEITED]),
    bytes([LOST, WON, LOST | FORFEITED, WON | FORFEITED]),
)
MOST_UNPLAYED = 100_000  # games a pairing that are counted, if no two bots could play at all
WINNERS = {WON: (0,), DRAWN: (0, 1), LOST: (1,)}
CUT_SHORT = "the run was cut short (interrupted): do not mark from this"


class Standing(NamedTuple):
    """The columns of `--json` and `--csv`."""

    name: str
    score: float
    score_ci95: float
    games: int
    forfeits: int
    fault: str | None
    entry: str | None
    note: str | None


class Standings:
    """`players` are the entrants, and after them the opponents that `--against` names."""

    def __init__(self, config: TournamentConfig, players: list[Entrant]) -> None:
        self.config, self.players = config, list(players)
        self.entrants = range(len(players) - len(config.against))
        self.opponents = range(len(self.entrants), len(players))
        self.interrupted = False
        self.failure: InputError | None = None  # what stopped the run, if not Ctrl-C
        self._strikes = [MAX_STRIKES if it.fault else 0 for it in players]
        for number, it in enumerate(players):
            if it.fault and it.player:
                self._blame(number, it.fault, it.trace, [it.player, "random"], 0)
        everyone = combinations(self.entrants, 2)
        self.pairs = list(product(self.entrants, self.opponents) if config.against else everyone)
        self._games = {pair: (bytearray(), bytearray()) for pair in self.pairs}  # rotation, deal

    def pairs_in_play_order(self) -> list[Pair]:
        """So that at Ctrl-C all have played alike: neighbours round a ring, then next but one."""
        if self.opponents:
            return sorted(self.pairs, key=lambda it: it[1])
        ring = len(self.entrants)
        return sorted(self.pairs, key=lambda it: min(it[1] - it[0], ring - it[1] + it[0]))

    def is_pair_active(self, pair: Pair) -> bool:
        return not any(map(self.is_disqualified, pair))

    def is_disqualified(self, entrant: int) -> bool:
        return self._strikes[entrant] >= MAX_STRIKES

    @property
    def progress(self) -> tuple[int, int]:
        """Games played, and games in all, in the pairings that are still on."""
        done = [
            sum(map(len, games)) for pair, games in self._games.items() if self.is_pair_active(pair)
        ]
        return sum(done), self.config.games * len(done)

    def add(self, bout: Matchup, outcomes: list[GameResult]) -> None:
        for deal, (winners, fault, _) in zip(bout.deals, outcomes, strict=False):
            if fault:
                number = bout.entrant_in(fault.seat)
                self._strikes[number] += fault.is_strike
                if not self.players[number].fault:
                    players = [self.players[n].player for n in bout.pair]
                    self._blame(number, fault.words, fault.trace, players, deal)
                if number in self.opponents:  # Its walkovers would be marks that nobody earned.
                    cause = self.players[number].fault
                    raise InputError(f"--against needs players that work: {cause}")
            points = DRAWN if len(winners) > 1 else WON if winners[0] == bout.rotation else LOST
            self._games[bout.pair][bout.rotation].append(points | (FORFEITED if fault else 0))

    def finish(self) -> None:
        """A bot that has failed, and has played no game to its end, is out like one that died."""
        played = {pair: games for pair, games in self._games.items() if self.is_pair_active(pair)}
        self.interrupted = self.progress[0] < self.progress[1]
        self._games_each = self.config.games if played else min(self.config.games, MOST_UNPLAYED)
        if self.interrupted:  # A forfeited pairing counts for as many as the longest played.
            self._games_each = max(2 * len(second) for _, second in played.values())
        finishers = {
            number
            for pair, (first, second) in self._games.items()
            if min(first + second, default=FORFEITED) < FORFEITED
            for number in pair
        }
        for number in set(self.entrants) - finishers:
            if self.players[number].fault:
                self._strikes[number] = MAX_STRIKES

    def ranking(self) -> list[tuple[int, Standing]]:
        """Each entrant's number and standing, best first."""
        standings = [(number, self._standing(number)) for number in self.entrants]
        return sorted(standings, key=lambda it: (-it[1].score, it[1].forfeits))

    def head_to_head(self, entrant: int, other: int) -> tuple[float | None, int]:
        """One's score against the other, and how many games that is from."""
        games = [game for deal in self._deals(entrant, other) for game in deal]
        return sum(it & ~FORFEITED for it in games) / 2 / len(games) if games else None, len(games)

    def _standing(self, entrant: int) -> Standing:
        """A deal is one sample, whoever it was played against, as its luck is the same."""
        board, forfeits = Scoreboard(2), 0
        others = [it for it in self.opponents or self.entrants if it != entrant]
        if not self.is_disqualified(entrant):  # A walkover says nothing of how well it plays.
            others = [it for it in others if not self.is_disqualified(it)]
        for deal in zip_longest(*(self._deals(entrant, other) for other in others), fillvalue=b""):
            games = b"".join(deal)
            forfeits += games.count(LOST | FORFEITED)
            board.add_deal([GameSummary(WINNERS[game & ~FORFEITED]) for game in games])
        it = self.players[entrant]
        notes = [CUT_SHORT] * self.interrupted + ["it had nobody to play"] * (not others)
        words = (it.fault, printable(it.player), "; ".join([*notes, *it.notes]))
        fault, entry, note = (each or None for each in words)
        figures = board.score(0), board.margin(0), board.games, forfeits
        return Standing(it.name, *figures, fault, entry, note)

    def _deals(self, entrant: int, other: int) -> list[bytes]:
        """The games of each deal, from the entrant's side."""
        if not self.is_pair_active((entrant, other)):
            game = bytes([(LOST if self.is_disqualified(entrant) else WON) | FORFEITED])
            return [game * min(2, left) for left in range(self._games_each, 0, -2)]
        first, second = self._games[min(entrant, other), max(entrant, other)]
        deals = [bytes(first[n : n + 1] + second[n : n + 1]) for n in range(len(first))]
        if self.interrupted:  # A deal that has been played from one seat only would be unfair.
            deals = deals[: len(second)]
        return deals if entrant < other else [deal.translate(FROM_OTHER_SIDE) for deal in deals]

    def _blame(
        self, number: int, words: str, trace: tuple[str, ...], players: list[str], deal: int
    ) -> None:
        command = self.config.format_command_line(
            players, deal_seed(self.config.seed, deal), games=2
        )
        fault = f"{words}; to see it again: {command}"
        self.players[number] = self.players[number]._replace(fault=fault, trace=trace)
