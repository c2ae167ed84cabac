"""The settings of a simulation, and the `Simulator` that plays its games one deal at a time."""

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
from cardtui.session.bot_loading.user_code import LoadError, seed_global_generators
from cardtui.session.lobby.game_config import new_record
from cardtui.session.lobby.seats import COMPUTER, complete_seats, computer_seat
from cardtui.session.runner.match import Match


class GameSummary(NamedTuple):
    """The outcome of one simulated game.

    Players are numbered by their order in `--bots`, whichever seats they had in this game.
    """

    winners: tuple[int, ...]
    starter: int | None = None  # The player who moved first; None if the game has no first player.
    length: int = 0  # The game's length, in asks, rounds or turns.
    wars: int = 0
    is_endless: bool = False  # Whether the game was stopped because it would never end.
    record_json: str | None = None  # The game's record, if records are being saved.


def deal_seed(run_seed: int, deal_number: int) -> int:
    """Return the seed for one deal of a simulation or tournament.

    Deal 0 uses the run's own seed, and so is the deal that `play --seed` shows. Later seeds are
    derived by hashing, so that runs with neighbouring seeds share no deals.
    """
    if deal_number == 0:
        return run_seed
    return derive_seed(run_seed, f"deal {deal_number}")


def rule_options(variant_name: str, rules: HouseRules, seat_count: int) -> list[str]:
    """Return the `--rule name=value` arguments for each rule that differs from the preset."""
    arguments = []
    for name, value in VARIANTS[variant_name].rule_overrides(rules, seat_count).items():
        arguments += ["--rule", f"{name}={value}"]
    return arguments


class SimulationConfig(Struct, frozen=True, kw_only=True):
    """All the settings that decide a simulation's result.

    The settings are plain data, so that they can be sent to worker processes.
    """

    game: str  # The name of the variant, such as "books".
    rules: HouseRules
    # What plays for each player: a built-in difficulty level or a bot's file. Empty for War.
    bots: tuple[str, ...]
    seed: int
    games: int  # The number of games to play in all.
    seat_count: int = 2  # The number of players, used only when `bots` is empty.
    # The deal read from `deal_file`, used in place of a shuffled deal.
    stacked_deal: Deal | None = None
    deal_file: Path | None = None
    pile: str | None = None  # A student's pile class to play on, as `file.py` or `file.py:Class`.
    with_records: bool = False  # Whether each game's record is kept, for `--records`.

    @property
    def seats(self) -> tuple[Seat, ...]:
        """A named computer seat for each player, in the order of `--bots`."""
        players = self.bots or [COMPUTER] * self.seat_count
        return complete_seats([computer_seat(player) for player in players])

    @property
    def games_per_deal(self) -> int:
        """How many times each deal is played.

        A deal is played once for each bot, with the seats rotated, so that no bot gains from a
        lucky hand. A deal of War, or a deal read from a file, is played only once.
        """
        if self.bots and self.stacked_deal is None:
            return len(self.bots)
        return 1

    @property
    def deal_count(self) -> int:
        """The number of deals needed for all the games, rounded up."""
        return (self.games + self.games_per_deal - 1) // self.games_per_deal

    def error_with_command(self, error: Exception, seed: int, rotation: int) -> InputError:
        """Return a bot's error as an `InputError`, with a command that reproduces the error.

        The command runs a simulation whose last game is the game in which the bot failed.
        """
        arguments = ["simulate", self.game, *format_list_option("--bots", self.bots)]
        arguments += rule_options(self.game, self.rules, len(self.seats))
        if self.deal_file:
            arguments += ["--deal", str(self.deal_file)]
        if self.pile:
            arguments += ["--pile", self.pile]
        arguments += ["--seed", str(seed), "--games", str(rotation + 1)]

        failure = InputError(f"{error}; to see it again: {format_command(*arguments)}")
        failure.__notes__ = error.__notes__
        return failure


class Simulator:
    """Plays a simulation's deals in the current process.

    Creating a simulator runs the files of any user's bots and of any student's pile.
    """

    def __init__(self, config: SimulationConfig) -> None:
        self._config = config
        self._seats = config.seats
        self._has_bot_files = any(map(is_bot_file, config.bots))
        if self._has_bot_files:
            # A bot's file may use `random` as it loads. A fixed seed makes every load the same.
            random.seed(0)

        levels = VARIANTS[config.game].game_type.levels
        try:
            factory_by_bot = {bot: load_bot(bot, levels) for bot in dict.fromkeys(config.bots)}
        except LoadError as error:
            raise config.error_with_command(error, config.seed, rotation=0) from None
        self._pile_class = checked_pile_class(config.pile)
        self._bot_factories: list[BotFactory] = [factory_by_bot[bot] for bot in config.bots]

    def play(self, deal_numbers: range) -> Iterator[list[GameSummary]]:
        """Play the deals with these numbers, and yield the summaries of each deal's games."""
        config = self._config
        variant = VARIANTS[config.game]
        for deal_number in deal_numbers:
            seed = deal_seed(config.seed, deal_number)
            record = new_record(variant, config.rules, self._seats, seed, config.stacked_deal)
            games_left = config.games - deal_number * config.games_per_deal
            rotations = range(min(config.games_per_deal, games_left))
            yield [self._play_game(record, rotation) for rotation in rotations]

    def _play_game(self, record: Record, rotation: int) -> GameSummary:
        """Play one game with the deal in `record`, moving each player `rotation` seats along."""
        seat_count = len(self._seats)
        player_by_seat = [(seat + rotation) % seat_count for seat in range(seat_count)]
        factory_by_seat = {}
        if self._bot_factories:
            for seat, player in enumerate(player_by_seat):
                factory_by_seat[seat] = self._bot_factories[player]

        if self._has_bot_files:
            seed_global_generators(derive_seed(record.seed, f"random {rotation}"))
        match = Match(record, factory_by_seat, rotation=rotation, pile_class=self._pile_class)
        try:
            match.play_to_end()
        except BotError as error:
            raise self._config.error_with_command(error, record.seed, rotation) from None
        return self._summarise(match, player_by_seat)

    def _summarise(self, match: Match, player_by_seat: list[int]) -> GameSummary:
        """Return the summary of a finished match, with seat numbers turned into player numbers."""
        record = match.record()
        result = record.result
        assert result is not None
        assert record.totals is not None

        record_json = None
        if self._config.with_records:
            rotated_seats = tuple(self._seats[player] for player in player_by_seat)
            record_json = structs.replace(record, seats=rotated_seats).to_json()

        return GameSummary(
            winners=tuple([player_by_seat[seat] for seat in result.winners]),
            starter=None if match.first_bot_seat is None else player_by_seat[match.first_bot_seat],
            length=result.length,
            wars=record.totals.wars,
            is_endless=result.reason == "endless",
            record_json=record_json,
        )
