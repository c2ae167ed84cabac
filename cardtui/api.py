"""The public Python API: `play` runs a whole game, and `new_game` runs one a move at a time."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from cardtui.core.engine import Deal, Seat
from cardtui.core.errors import DealError, InputError
from cardtui.core.house_rules import HouseRules
from cardtui.core.text import clean_name, join_words, quoted
from cardtui.games.base.game_type import Variant
from cardtui.games.base.levels import Bot, IgnoresEvents, RandomBot
from cardtui.games.record.model import Record
from cardtui.games.registry import find_variant
from cardtui.session.bot_loading.loader import BotError, BotFactory, load_bot
from cardtui.session.lobby.game_config import new_record
from cardtui.session.lobby.seats import COMPUTER, complete_seats, computer_seat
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

    `bots` has a level's name or a bot class for each seat. Without `bots`, `seats`
    says how many play. `rules` changes house rules by name, and `deal` is a deal file's text or
    `Path`. A bad argument raises `ValueError`, an illegal move raises `IllegalMove`, and any
    exception that a bot raises is passed on.

    >>> play("war", deal="AH 2H\\nKS 3S\\n", rules={"rounds": 1}).result.winners
    (0,)
    """
    variant = find_variant(game)
    levels = variant.game_type.levels
    takes_bots = bool(levels)
    if bots and not takes_bots:
        raise InputError(f"{variant.title} has no choices to make, so it takes no bots, only seats")
    if isinstance(bots, str) or not isinstance(bots, Iterable | None):
        raise InputError('give the bots as a list, as in ["expert", "random"]')
    if seats is not None:
        _check_seats_argument(variant, seats)

    seat_count = 2 if seats is None else seats
    players: list[str | BotFactory] = []
    if takes_bots:
        players = ["random"] * seat_count if bots is None else list(bots)
        seat_list = [_seat_for_bot(player) for player in players]
    else:
        seat_list = [Seat("", COMPUTER)] * seat_count
    if seats is not None and seats != len(seat_list):
        raise InputError(f"{len(seat_list)} bots cannot fill {seats} seats: give one for each")
    variant.check_seat_count(len(seat_list))

    record = _starting_record(variant, complete_seats(seat_list), seed, rules, deal)
    factories = [
        load_bot(player, levels) if isinstance(player, str) else player for player in players
    ]
    match = Match(record, dict(enumerate(factories)))
    try:
        match.play_to_end()
    except BotError as error:
        bot_exception = error.__cause__ or error
    else:
        return match.record()
    # A bot's exception reaches this function wrapped in a `BotError`. Raise the original outside
    # the `except` block, or Python would chain it to the wrapper and spoil the bot's traceback.
    raise bot_exception


def new_game(
    game: str,
    seats: int = 2,
    *,
    seed: int | None = None,
    rules: Mapping[str, int | str] | HouseRules | None = None,
    deal: str | os.PathLike[str] | None = None,
) -> SteppedGame:
    """Deal a game as `play` would, and return it for the caller to play one move at a time.

    >>> game = new_game("books", deal="7C 9C\\n7H 2H")
    >>> game.apply(game.legal[0])
    >>> [str(card) for card in game.view(0).hand]
    ['7C', '7H', '9C']
    """
    variant = find_variant(game)
    _check_seats_argument(variant, seats)
    player = "bot" if variant.game_type.levels else COMPUTER
    named_seats = complete_seats([Seat("", player)] * seats)
    return SteppedGame(_starting_record(variant, named_seats, seed, rules, deal))


def level(name: str, game: str = "books") -> type[Bot]:
    """Return the bot class of a game's built-in level, to play against, subclass or wrap."""
    variant = find_variant(game)
    levels = variant.game_type.levels
    if not levels:
        raise InputError(f"{variant.title} has no choices to make, so it has no levels")

    built_in = levels.get(str(name).strip().lower())
    if built_in is None:
        raise InputError(f"there is no level {quoted(name)}: use {join_words([*levels], 'or')}")
    return Guesser if built_in.bot is RandomBot else built_in.bot


class Guesser(IgnoresEvents, RandomBot):
    """The public API's form of `RandomBot`, which accepts events as every other level does.

    `RandomBot` has no `observe`, so that a simulation spends no time on preparing its events.
    """


def _check_seats_argument(variant: Variant, seats: int) -> None:
    """Raise `InputError` unless `seats` is a number of players that the variant allows."""
    if not isinstance(seats, int):
        raise InputError("give the number of seats, as in seats=2")
    variant.check_seat_count(seats)


def _starting_record(
    variant: Variant, seats: tuple[Seat, ...], seed: int | None, rules: object, deal: object
) -> Record:
    """Deal a new game as a caller of `play` or `new_game` asked, and return its game record."""
    house_rules = _read_rules_argument(variant, len(seats), rules)
    stacked_deal = _read_deal_argument(variant, seats, deal)
    return new_record(variant, house_rules, seats, seed, stacked_deal)


def _read_rules_argument(variant: Variant, seat_count: int, rules: object) -> HouseRules:
    """Convert the `rules` argument of `play` or `new_game` to a full set of house rules.

    The argument is None, a dict of changes to the variant's preset rules, or a `Rules` object. A
    `Rules` object replaces the whole preset, even with fields that the caller never set. Warn if
    such a field differs from the preset, since that is probably an accident.
    """
    preset = variant.preset(seat_count)
    if not isinstance(rules, HouseRules):
        if rules and not isinstance(rules, Mapping):
            raise InputError('give the rules as a dict, as in {"hand-size": 5}')
        return preset.with_overrides(rules if isinstance(rules, Mapping) else {})

    house_rules = preset.with_overrides(rules.as_dict())
    class_defaults = type(rules)().as_dict()
    overrides = variant.rule_overrides(house_rules, seat_count)
    accidental = [
        f"{name}={value}" for name, value in overrides.items() if value == class_defaults[name]
    ]
    if accidental:
        warnings.warn(
            f"a Rules is a whole set of rules, so this {variant.name} has "
            f"{join_words(accidental)}; "
            'to change only some, give a dict such as {"hand-size": 5}',
            # Make Python report the warning at the user's own call of `play` or `new_game`.
            stacklevel=4,
        )
    return house_rules


def _read_deal_argument(variant: Variant, seats: Sequence[Seat], deal: object) -> Deal | None:
    """Return the cards listed by a deal file's path or text, or None if `deal` is None."""
    if deal is None:
        return None

    # Every launch imports this module, and few need the deal file reader, which is slow to import.
    from cardtui.games.deal_file import parse_deal, read_deal

    has_pond = variant.game_type.has_pond
    names = [seat.name for seat in seats]
    if isinstance(deal, os.PathLike):
        return read_deal(Path(os.fsdecode(deal)), len(seats), has_pond, names)
    if isinstance(deal, str):
        try:
            return parse_deal(deal, len(seats), has_pond, names)
        except DealError as error:
            hint = "" if "\n" in deal else ". If that is a file's name, give it as a Path"
            raise DealError(f"{error}{hint}") from None
    raise InputError('give the deal as a Path, or as text such as "8H 3S\\n9S 2H"')


def _seat_for_bot(bot: str | BotFactory) -> Seat:
    """Return a `Seat` (a display name and a kind of player) for a bot's name or class."""
    if isinstance(bot, str):
        return computer_seat(bot)
    if not callable(bot):
        raise InputError("give a bot's class, not an instance: each game makes its own")
    return Seat(clean_name(getattr(bot, "__name__", "")), "bot")
