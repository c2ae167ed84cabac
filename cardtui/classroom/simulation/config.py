"""Which games a simulation plays, and playing them, a deal at a time."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, structs

from cardtui.classroom.student_pile.checked_pile import checked_pile_class
from cardtui.core.engine import Deal, Seat
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules
from cardtui.core.rng import derive_seed
from cardtui.core.shell import format_command, format_list_option
from cardtui.games.record.model import Record
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.loader import BotError, BotFactory, is_bot_file, load_bot
from cardtui.session.bot_loading.user_code import LoadError
from cardtui.session.lobby.game_config import COMPUTER, computer_seat, name_seats, new_record
from cardtui.session.runner.match import Match


class GameSummary(NamedTuple):
    """How one game went. Players are numbered as in `--bots`, wherever they sat."""

    winners: tuple[int, ...]
    starter: int | None = None
    length: int = 0
    wars: int = 0
    endless: bool = False
    record: str | None = None


def deal_seed(seed: int, deal: int) -> int:
    """A run's first deal is the one `play --seed` shows. Neighbouring seeds share no others."""
    return derive_seed(seed, f"deal {deal}") if deal else seed


def rule_options(game: str, rules: HouseRules, seats: int) -> list[str]:
    """The rules that differ from the preset, as the command line takes them."""
    changed = VARIANTS[game].rule_overrides(rules, seats)
    return [word for name, value in changed.items() for word in ("--rule", f"{name}={value}")]


class SimulationConfig(Struct, frozen=True, kw_only=True):
    """All that decides a simulation's result. It is plain data, so any process can play a part."""

    game: str
    rules: HouseRules
    bots: tuple[str, ...]  # none in War
    seed: int
    games: int
    seat_count: int = 2  # where there are no bots to count
    stacked: Deal | None = None
    deal_file: Path | None = None
    pile: str | None = None  # a student's file
    with_records: bool = False

    @property
    def seats(self) -> tuple[Seat, ...]:
        return name_seats([computer_seat(bot) for bot in self.bots or [COMPUTER] * self.seat_count])

    @property
    def rotations(self) -> int:
        """Games a deal. Each bot plays each hand once, so that the luck of the deal cancels."""
        return len(self.bots) if self.bots and self.stacked is None else 1

    @property
    def deals(self) -> int:
        return -(-self.games // self.rotations)

    def error_with_command(self, error: Exception, seed: int, rotation: int) -> InputError:
        """A bot's error, with a simulation whose last game is the one that it failed in."""
        words = ["simulate", self.game, *format_list_option("--bots", self.bots)]
        words += rule_options(self.game, self.rules, len(self.seats))
        if self.deal_file:
            words += ["--deal", str(self.deal_file)]
        words += ["--pile", self.pile] if self.pile else []
        words += ["--seed", str(seed), "--games", str(rotation + 1)]
        failure = InputError(f"{error}; to see it again: {format_command(*words)}")
        failure.__notes__ = error.__notes__
        return failure


class Simulator:
    """Plays a plan's deals in this process. Making one runs the bots' and the pile's files."""

    def __init__(self, plan: SimulationConfig) -> None:
        self._plan = plan
        self._seats = plan.seats
        self._has_bot_files = any(map(is_bot_file, plan.bots))
        if self._has_bot_files:
            random.seed(0)  # for a file that draws numbers as it loads
        try:
            loaded = {bot: load_bot(bot) for bot in dict.fromkeys(plan.bots)}
        except LoadError as error:
            raise plan.error_with_command(error, plan.seed, 0) from None
        self._pile = checked_pile_class(plan.pile)
        self._makers: list[BotFactory] = [loaded[bot] for bot in plan.bots]

    def play(self, deals: range) -> Iterator[list[GameSummary]]:
        """The games of each of these deals."""
        plan = self._plan
        for deal in deals:
            seed = deal_seed(plan.seed, deal)
            record = new_record(VARIANTS[plan.game], plan.rules, self._seats, seed, plan.stacked)
            games = min(plan.rotations, plan.games - deal * plan.rotations)
            yield [self._play_game(record, rotation) for rotation in range(games)]

    def _play_game(self, record: Record, rotation: int) -> GameSummary:
        players = [(seat + rotation) % len(self._seats) for seat in range(len(self._seats))]
        bots = {seat: self._makers[player] for seat, player in enumerate(players) if self._makers}
        if self._has_bot_files:
            # A bot that uses the `random` module instead of its `rng` is repeatable too.
            random.seed(derive_seed(record.seed, f"random {rotation}"))
        match = Match(record, bots, rotation=rotation, pile=self._pile)
        try:
            match.play_to_end()
        except BotError as error:
            raise self._plan.error_with_command(error, record.seed, rotation) from None
        return self._played(match, players)

    def _played(self, match: Match, players: list[int]) -> GameSummary:
        record = match.record()
        result, totals = record.result, record.totals
        assert result is not None
        assert totals is not None
        starter = None if match.starter is None else players[match.starter]
        text = None
        if self._plan.with_records:
            seats = tuple(self._seats[player] for player in players)
            text = structs.replace(record, seats=seats).to_json()
        winners = tuple([players[seat] for seat in result.winners])
        endless = result.reason == "endless"
        return GameSummary(winners, starter, result.length, totals.wars, endless, text)
