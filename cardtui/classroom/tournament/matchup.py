"""A bout: two entrants, in fixed seats, over a run of deals. It is one task for the pool."""

from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from cardtui.classroom.simulation.config import deal_seed, rule_options
from cardtui.classroom.tournament.bot_process import BotProcess, Forfeit
from cardtui.classroom.tournament.entrants import Entrant
from cardtui.core.engine import Seat
from cardtui.core.house_rules import HouseRules
from cardtui.core.shell import format_command
from cardtui.core.text import printable
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.record.model import Record
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.loader import BotError, BotFactory
from cardtui.session.lobby.game_config import new_record
from cardtui.session.runner.match import Match, bot_seed

MAX_STRIKES = 3  # deaths and lateness, after which a bot forfeits all


class TournamentConfig(Struct, frozen=True, kw_only=True):
    """What is the same for every pairing. `games` is how many each has."""

    game: str
    rules: HouseRules
    seed: int
    games: int
    move_time: float
    against: tuple[str, ...] = ()  # whom each entrant plays, in place of the other entrants
    with_records: bool = False

    @property
    def shows_bot_output(self) -> bool:
        """Whether what bots print is passed on, as it is when one deal is being looked into."""
        return self.games <= 2

    def format_command_line(self, players: list[str], seed: int, games: int) -> str:
        """Another tournament under these rules. No name in a path can steer the terminal."""
        words = ["tournament", self.game, *players, *rule_options(self.game, self.rules, 2)]
        words += ["--move-time", f"{self.move_time:g}"] if self.move_time != 1 else []
        line = format_command(*words, "--seed", str(seed), "--games", str(games))
        return " ".join(map(printable, line.split(" ")))


class Matchup(NamedTuple):
    """Each bout has new processes, so no bot can remember a deal from the other seat."""

    pair: tuple[int, int]  # of entrants, by their numbers
    rotation: int  # 1 if the second has the first seat
    deals: range
    seated: tuple[Entrant, Entrant]

    def entrant_in(self, seat: int) -> int:
        return self.pair[(seat + self.rotation) % 2]


class BotFault(NamedTuple):
    seat: int
    words: str
    is_strike: bool
    trace: tuple[str, ...]


class GameResult(NamedTuple):
    winners: tuple[int, ...]  # by seat
    fault: BotFault | None
    record: str | None


def play_matchup(terms: TournamentConfig, bout: Matchup) -> tuple[Matchup, list[GameResult]]:
    """It stops short once a bot has struck out."""
    outcomes: list[GameResult] = []
    seats = tuple(Seat(it.name, printable(it.player)) for it in bout.seated)
    with ExitStack() as stack:
        remote = {
            seat: stack.enter_context(
                closing(BotProcess(it.player, terms.move_time, terms.shows_bot_output))
            )
            for seat, it in enumerate(bout.seated)
            if it.player not in LEVELS
        }
        strikes = [0, 0]
        for deal in bout.deals:
            seed = deal_seed(terms.seed, deal)
            record = new_record(VARIANTS[terms.game], terms.rules, seats, seed, None)
            match, fault = _play_game(record, bout.rotation, remote)
            winners = match.result.winners if match.result and not fault else ()
            text = match.record().to_json() if terms.with_records else None
            outcomes.append(GameResult((1 - fault.seat,) if fault else winners, fault, text))
            if fault and fault.is_strike:
                strikes[fault.seat] += 1
            if MAX_STRIKES in strikes:
                break
    return bout, outcomes


def _play_game(
    record: Record, rotation: int, remote: dict[int, BotProcess]
) -> tuple[Match, BotFault | None]:
    makers: dict[int, BotFactory] = {}
    for seat, entrant in enumerate(record.seats):
        if seat in remote:
            makers[seat] = partial(remote[seat].new_game, bot_seed(record, seat, rotation))
        else:
            makers[seat] = LEVELS[entrant.player].bot
    match = Match(record, makers, rotation=rotation)
    try:
        match.play_to_end()
    except BotError as error:
        cause = error.__cause__
        if isinstance(cause, Forfeit):
            return match, BotFault(error.seat, str(cause), cause.is_strike, cause.trace)
        raise
    return match, None
