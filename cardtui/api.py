"""Games from Python: `play` runs a whole one, and `new_game` a move at a time."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from cardtui.core.engine import Deal, Seat
from cardtui.core.errors import DealError, InputError
from cardtui.core.house_rules import HouseRules
from cardtui.core.text import clean_name, join_words, quoted
from cardtui.games.deal_file import parse_deal, read_deal
from cardtui.games.gofish.bots.levels import LEVELS, RandomBot
from cardtui.games.gofish.model import Bot
from cardtui.games.record.model import Record
from cardtui.games.registry import Variant, find_variant
from cardtui.session.bot_loading.loader import BotError, BotFactory, load_bot
from cardtui.session.lobby.game_config import COMPUTER, computer_seat, name_seats, new_record
from cardtui.session.runner.match import Match
from cardtui.session.stepped_game import SteppedGame


def play(
    game: str,
    bots: Sequence[str | BotFactory] | None = None,
    *,
    seats: int | None = None,
    seed: int | None = None,
    rules: Mapping[str, int | str] | HouseRules | None = None,
    deal: str | os.PathLike[str] | None = None,
) -> Record:
    """Play one game, computer against computer, and return its record.

    `bots` has a level's name or a bot class for each seat of Go Fish; with none, `seats` says how
    many play. `rules` changes house rules by name, and `deal` is a deal file's text or `Path`.
    A bad argument raises `ValueError`, an illegal ask raises `IllegalMove`, and whatever a bot
    raises is passed on.

    >>> play("war", deal="AH 2H\\nKS 3S\\n", rules={"rounds": 1}).result.winners
    (0,)
    """
    kind = find_variant(game)
    game_type = kind.game_type
    if bots and not game_type.levels:
        raise InputError(f"{kind.title} has no choices to make, so it takes no bots, only seats")
    if isinstance(bots, str) or not isinstance(bots, Iterable | None):
        raise InputError('give the bots as a list, as in ["expert", "random"]')
    count = 2 if seats is None else _checked_seats(kind, seats)
    players: list[str | BotFactory] = []
    table = [Seat("", COMPUTER)] * count
    if game_type.levels:
        players = ["random"] * count if bots is None else list(bots)
        table = [_seat(player) for player in players]
    if seats not in (None, len(table)):
        raise InputError(f"{len(table)} bots cannot fill {seats} seats: give one for each")
    kind.check_seat_count(len(table))
    record = _dealt(kind, name_seats(table), seed, rules, deal)
    makers = [load_bot(player) if isinstance(player, str) else player for player in players]
    match = Match(record, dict(enumerate(makers)))
    try:
        match.play_to_end()
    except BotError as error:
        failure = error.__cause__ or error
    else:
        return match.record()
    raise failure  # outside the handler, so that it keeps its own cause and context


def new_game(
    game: str,
    seats: int = 2,
    *,
    seed: int | None = None,
    rules: Mapping[str, int | str] | HouseRules | None = None,
    deal: str | os.PathLike[str] | None = None,
) -> SteppedGame:
    """Deal as `play` would, and leave every move to the caller.

    >>> game = new_game("books", deal="7C 9C\\n7H 2H")
    >>> game.apply(game.legal[0])
    >>> [str(card) for card in game.view(0).hand]
    ['7C', '7H', '9C']
    """
    kind = find_variant(game)
    _checked_seats(kind, seats)
    player = "bot" if kind.game_type.levels else COMPUTER
    table = tuple(Seat(f"Player {number}", player) for number in range(1, seats + 1))
    return SteppedGame(_dealt(kind, table, seed, rules, deal))


def level(name: str) -> type[Bot]:
    """A built-in level's class, to play against, subclass or wrap."""
    if (found := LEVELS.get(str(name).strip().lower())) is None:
        raise InputError(f"there is no level {quoted(name)}: use {join_words([*LEVELS], 'or')}")
    return Guesser if found.bot is RandomBot else found.bot


class Guesser(RandomBot):
    def observe(self, event: object) -> None:
        """It takes no notice, but with this every level can be wrapped in the same way."""


def _checked_seats(game: Variant, seats: int) -> int:
    if not isinstance(seats, int):
        raise InputError("give the number of seats, as in seats=2")
    game.check_seat_count(seats)
    return seats


def _dealt(
    game: Variant, seats: tuple[Seat, ...], seed: int | None, rules: object, deal: object
) -> Record:
    return new_record(game, _rules(game, len(seats), rules), seats, seed, _deal(game, seats, deal))


def _rules(game: Variant, seats: int, rules: object) -> HouseRules:
    preset = game.preset(seats)
    if not isinstance(rules, HouseRules):
        if rules and not isinstance(rules, Mapping):
            raise InputError('give the rules as a dict, as in {"hand-size": 5}')
        return preset.with_overrides(rules if isinstance(rules, Mapping) else {})
    in_force, defaults = preset.with_overrides(rules.as_dict()), type(rules)().as_dict()
    unmeant = [
        f"{n}={v}" for n, v in game.rule_overrides(in_force, seats).items() if v == defaults[n]
    ]
    if unmeant:
        warnings.warn(
            f"a Rules is a whole set of rules, so this {game.name} has {join_words(unmeant)}; "
            'to change only some, give a dict such as {"hand-size": 5}',
            stacklevel=4,
        )
    return in_force


def _deal(game: Variant, seats: Sequence[Seat], deal: object) -> Deal | None:
    table = len(seats), game.game_type.has_pond, [seat.name for seat in seats]
    if isinstance(deal, os.PathLike):
        return read_deal(Path(os.fsdecode(deal)), *table)
    if isinstance(deal, str):
        try:
            return parse_deal(deal, *table)
        except DealError as error:
            hint = "" if "\n" in deal else ". If that is a file's name, give it as a Path"
            raise DealError(f"{error}{hint}") from None
    if deal is not None:
        raise InputError('give the deal as a Path, or as text such as "8H 3S\\n9S 2H"')
    return None


def _seat(player: str | BotFactory) -> Seat:
    if isinstance(player, str):
        return computer_seat(player)
    if not callable(player):
        raise InputError("give a bot's class, not an instance: each game makes its own")
    return Seat(clean_name(getattr(player, "__name__", "")), "bot")
