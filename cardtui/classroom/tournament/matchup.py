"""A tournament's settings, and the playing of a matchup: two entrants over a range of deals."""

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
from cardtui.games.record.model import Record, game_type_of
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.loader import BotError, BotFactory
from cardtui.session.lobby.game_config import new_record
from cardtui.session.runner.match import Match, bot_seed

# A bot gets a strike each time its process dies or is late. With this many, it forfeits every game.
MAX_STRIKES = 3
GAMES_PER_DEAL = 2  # A pair of entrants plays each deal twice, swapping seats for the second game.
DEFAULT_MOVE_SECONDS = 1  # The default of `--move-time`, which a printed command can leave out.


class TournamentConfig(Struct, frozen=True, kw_only=True):
    """The settings that apply to every pairing in a tournament."""

    game: str  # The name of the variant, such as "books".
    rules: HouseRules
    seed: int
    games: int  # The number of games that each pairing plays.
    move_time: float  # Seconds that a bot may take over one move.
    # The opponents that every entrant plays. If there are none, the entrants play each other.
    against: tuple[str, ...] = ()
    with_records: bool = False  # Whether each game's record is kept, for `--records`.

    @property
    def shows_bot_output(self) -> bool:
        """Whether to show what bots print: only when a single deal is played, to debug a bot."""
        return self.games <= GAMES_PER_DEAL

    def format_command_line(self, players: list[str], seed: int, games: int) -> str:
        """Return the command that runs a tournament between `players` under the same rules.

        Control characters are removed, so that a file's name cannot send commands to the terminal.
        """
        arguments = ["tournament", self.game, *players]
        arguments += rule_options(self.game, self.rules, seat_count=2)
        if self.move_time != DEFAULT_MOVE_SECONDS:
            arguments += ["--move-time", f"{self.move_time:g}"]
        arguments += ["--seed", str(seed), "--games", str(games)]

        # `printable` removes control characters, but would also collapse a run of spaces in a
        # file's name. So apply it only to the text between the spaces.
        parts = format_command(*arguments).split(" ")
        return " ".join(map(printable, parts))


class Matchup(NamedTuple):
    """One task for a worker process: two entrants, in fixed seats, playing a range of deals.

    Each matchup starts new bot processes, so that no bot can remember a deal from the other seat.
    """

    pair: tuple[int, int]  # The two entrants, as indexes into the tournament's list of players.
    # The seating order: 0 if `pair[0]` sits in seat 0, or 1 if the two entrants have swapped seats.
    rotation: int
    deal_numbers: range
    entrants_by_seat: tuple[Entrant, Entrant]

    def entrant_in(self, seat: int) -> int:
        """Return the index, in the tournament's list of players, of the entrant in a seat."""
        return self.pair[(seat + self.rotation) % 2]


class BotFault(NamedTuple):
    """A bot's failure, such as a crash or an illegal move, for which its seat forfeits a game."""

    seat: int
    message: str
    is_strike: bool  # Whether the bot's process died, was late, or could not load the bot.
    trace: tuple[str, ...]  # The lines of the fault's traceback, if there is one to show.


class GameResult(NamedTuple):
    """The outcome of one tournament game."""

    winners: tuple[int, ...]  # The winning seat, or both seats for a draw.
    fault: BotFault | None  # The loser's fault, if the game was forfeited.
    record_json: str | None  # The game's record, if records are being saved.


def play_matchup(config: TournamentConfig, matchup: Matchup) -> tuple[Matchup, list[GameResult]]:
    """Play a matchup's deals, and return both the matchup and a list of the games' results.

    Stop early once either bot's process has died or run out of time `MAX_STRIKES` times.
    """
    entrants = matchup.entrants_by_seat
    seats = tuple(Seat(entrant.name, printable(entrant.player)) for entrant in entrants)
    results: list[GameResult] = []
    with ExitStack() as stack:
        process_by_seat = {}
        for seat, entrant in enumerate(entrants):
            if entrant.program:
                process = BotProcess(entrant.program, config.move_time, config.shows_bot_output)
                process_by_seat[seat] = stack.enter_context(closing(process))

        strikes_by_seat = [0, 0]
        for deal_number in matchup.deal_numbers:
            seed = deal_seed(config.seed, deal_number)
            record = new_record(VARIANTS[config.game], config.rules, seats, seed, None)
            match, fault = _play_game(record, matchup.rotation, process_by_seat)
            record_json = match.record().to_json() if config.with_records else None
            results.append(GameResult(_winning_seats(match, fault), fault, record_json))

            if fault and fault.is_strike:
                strikes_by_seat[fault.seat] += 1
            if MAX_STRIKES in strikes_by_seat:
                break
    return matchup, results


def _play_game(
    record: Record, rotation: int, process_by_seat: dict[int, BotProcess]
) -> tuple[Match, BotFault | None]:
    """Play one game, and return the match with the bot's fault that ended it early, if any."""
    factory_by_seat: dict[int, BotFactory] = {}
    for seat, occupant in enumerate(record.seats):
        if seat in process_by_seat:
            seed = bot_seed(record, seat, rotation)
            factory_by_seat[seat] = partial(process_by_seat[seat].new_game, seed)
        else:
            factory_by_seat[seat] = game_type_of(record).levels[occupant.player].bot

    match = Match(record, factory_by_seat, rotation=rotation)
    try:
        match.play_to_end()
    except BotError as error:
        cause = error.__cause__
        if isinstance(cause, Forfeit):
            return match, BotFault(error.seat, str(cause), cause.is_strike, cause.trace)
        raise
    return match, None


def _winning_seats(match: Match, fault: BotFault | None) -> tuple[int, ...]:
    """Return the seats that won a game. After a fault, the seat that made no fault wins."""
    if fault:
        return (1 - fault.seat,)
    return match.result.winners if match.result else ()
