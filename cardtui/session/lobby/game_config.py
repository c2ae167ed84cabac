"""A line-up: which game, against whom, and under which house rules. Players call it a set-up."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePath

from msgspec import Struct

from cardtui.core.engine import HUMAN, Deal, Seat, human_seats
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, RuleValue
from cardtui.core.rng import SEED_RANGE, new_secret_seed, new_short_seed
from cardtui.core.text import YOU, clean_name, join_words, pluralise, printable, quoted, unique_name
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.record.model import Record
from cardtui.games.record.schema import RecordHeader
from cardtui.games.registry import VARIANTS, Variant, find_variant
from cardtui.session.bot_loading.loader import is_bot_file, split_file_and_class

COMPUTER = "computer"  # War's opponent, which has no level because it has no choices
POND_LIFE = ("Otter", "Heron", "Frog", "Newt", "Duck")  # names for several computers
DAILY_DEAL = "daily deal"
DAILY_ID = re.compile(r"daily-(\d{4}-\d\d-\d\d)(-[0-9a-f]{8})?")  # with a person's key


class GameConfig(Struct, frozen=True):
    """A game as the command line would give it: `vs` is `--vs` and `changes` is each `--rule`.

    Only the changed rules are kept, so the others follow the preset when seats are added.
    """

    game: str
    vs: tuple[str, ...]
    changes: dict[str, RuleValue] = {}

    @staticmethod
    def default(game: str) -> "GameConfig":
        return GameConfig(game, (find_variant(game).default_opponent,))

    @property
    def rules(self) -> HouseRules:
        return find_variant(self.game).preset(len(self.vs) + 1).with_overrides(self.changes)

    @property
    def rule_overrides(self) -> dict[str, RuleValue]:
        """The rules in force that differ from the preset."""
        return find_variant(self.game).rule_overrides(self.rules, len(self.vs) + 1)

    def describe_rules(self) -> list[str]:
        return find_variant(self.game).game_type.describe_rules(self.rules, len(self.vs) + 1)

    def seats(self, name: str = YOU) -> tuple[Seat, ...]:
        """Everyone at the table, beginning with the person called `name`."""
        game = find_variant(self.game)
        game.check_seat_count(len(self.vs) + 1)
        seats = [
            Seat(clean_name(name) or YOU, HUMAN),
            *(parse_seat(game, spec) for spec in self.vs),
        ]
        return name_seats(seats)

    def check(self, name: str = YOU) -> None:
        """Raise an `InputError` that explains why this cannot be dealt, if it cannot."""
        for who in (name, YOU):  # it is stored without the name, so it must do without too
            self.new_record(who, seed=0)

    def new_record(
        self, name: str = YOU, seed: int | None = None, deal: Deal | None = None
    ) -> Record:
        """The record of a new game, or an `InputError` that says why there cannot be one."""
        return new_record(find_variant(self.game), self.rules, self.seats(name), seed, deal)


def describe_opponents(seats: Sequence[Seat], seat: int = 0) -> str:
    """Whom one seat plays against: people and bots by name, the computer by its level."""
    others = [other for index, other in enumerate(seats) if index != seat]
    known = [o.name if o.is_human or is_bot_file(o.player) else o.player for o in others]
    if (computers := known.count(COMPUTER)) > 1:
        known = [*(it for it in known if it != COMPUTER), pluralise(computers, COMPUTER)]
    return ", ".join(known)


def new_record(
    game: Variant,
    rules: HouseRules,
    seats: tuple[Seat, ...],
    seed: int | None,
    stacked: Deal | None,
    hosted: bool = False,
) -> Record:
    if seed is None:  # A guest could search the short seeds for their own hand, and find the rest.
        is_secret = hosted or (game.game_type.has_hidden_cards and len(human_seats(seats)) > 1)
        seed = new_secret_seed() if is_secret else new_short_seed()
    if not isinstance(seed, int) or seed not in SEED_RANGE:
        raise InputError(
            "the seed must be a whole number, and not so large: any of 18 digits will do"
        )
    deal = game.game_type.deal(rules, len(seats), seed, stacked)
    if stacked:
        game.game_type.check_deal(rules, deal)
    return Record(
        game=game.name,
        rules=rules,
        seed=seed,
        seats=seats,
        deal=deal,
        stacked=bool(stacked),
        hosted=hosted,
    )


def must_hide_hands(game: RecordHeader) -> bool:
    """Whether this is an open game in which people have cards to hide from each other."""
    has_company = game.hosted or len(human_seats(game.seats)) > 1
    return game.result is None and has_company and VARIANTS[game.game].game_type.has_hidden_cards


def deal_name(game: RecordHeader) -> str:
    """What a deal is called. Its number gives every card away, so it may have to wait."""
    if game.stacked:
        return "a stacked deal"
    if daily := DAILY_ID.fullmatch(game.id):
        return f"{DAILY_DEAL} {daily[1]}"
    return "a secret deal" if must_hide_hands(game) else f"deal {game.seed}"


def record_with_same_deal(record: Record, hosted: bool = False) -> Record:
    """The same cards again. Having seen them is a help, so the game is marked as assisted."""
    if must_hide_hands(record):
        raise InputError("finish that game first: its deal would show the other people's cards")
    return Record(
        game=record.game,
        rules=record.rules,
        seed=record.seed,
        seats=record.seats,
        deal=record.deal,
        stacked=record.stacked,
        assisted=True,
        hosted=hosted,
    )


def record_with_new_deal(record: Record, hosted: bool = False) -> Record:
    """A fresh shuffle for the same players under the same rules."""
    return new_record(VARIANTS[record.game], record.rules, record.seats, None, None, hosted)


def single_opponent_level(seats: Sequence[Seat]) -> str | None:
    """The level, in a game of one person against one level."""
    players = [seat.player for seat in seats]
    return players[1] if players[:-1] == [HUMAN] and players[1] in LEVELS else None


def next_level(record: Record) -> str | None:
    """The level to offer after a win against the one below it."""
    has_won = record.result is not None and record.result.winners == (0,)
    return (
        dict(pairwise(LEVELS)).get(single_opponent_level(record.seats) or "") if has_won else None
    )


def name_seats(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Give every seat a name of its own; those that come without one have `name` empty."""
    persons = [seat for seat in seats if seat.is_human]
    levels = [seat for seat in seats if not seat.is_human and not seat.name]
    taken = {seat.name.casefold() for seat in persons}
    spare = ["Computer"] if len(levels) == 1 else []
    spare = [name for name in (*spare, *POND_LIFE, "Swan") if name.casefold() not in taken]
    named: list[Seat] = []
    for number, seat in enumerate(seats, start=1):
        name = seat.name
        if seat.is_human and (not name or (name == YOU and len(persons) > 1)):
            name = f"Player {number}"  # "You" would be confusing in another person's log
        name = name or spare.pop(0)
        if not seat.is_human:  # It gives way to a person, wherever they sit.
            name = unique_name(name, taken, number)
            taken.add(name.casefold())
        elif any(name.casefold() == other.name.casefold() for other in named):
            raise InputError(f"two players are called {quoted(name)}: rename one of them")
        named.append(Seat(name, seat.player))
    return tuple(named)


def with_character_names(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """The seats as they are shown beside their faces. Records and typed words keep the names."""
    taken = {seat.name.casefold() for seat in seats if seat.player not in LEVELS}
    shown = list(seats)
    for number, seat in enumerate(seats):
        if level := LEVELS.get(seat.player):
            spare = (
                it for it in (level.name, *level.extra_names.split()) if it.casefold() not in taken
            )
            shown[number] = Seat(name := next(spare, unique_name(level.name, taken)), seat.player)
            taken.add(name.casefold())
    return tuple(shown)


def animal_for_level(level: str) -> str:
    return LEVELS[level].animal if level in LEVELS else "robot"


def computer_seat(player: str) -> Seat:
    """The seat for a level or a bot's file, for `name_seats` to finish."""
    if is_bot_file(player):
        file, name = split_file_and_class(player)
        return Seat(clean_name(name or PurePath(file).stem), printable(player))
    return Seat("", player.lower())


def parse_seat(game: Variant, spec: str) -> Seat:
    """The seat for one entry of `--vs`, for `name_seats` to finish."""
    kind, _, name = spec.strip().partition(":")
    if kind.lower() == HUMAN:
        return Seat(clean_name(name), HUMAN)
    player = spec.strip()
    if not game.game_type.levels:
        if player.lower() not in (*LEVELS, COMPUTER):
            cause = f"{game.title} has no choices for {quoted(spec)} to make"
            raise InputError(f"{cause}: use computer or human:NAME")
        return Seat("", COMPUTER)
    if player.lower() not in LEVELS and not is_bot_file(player):
        choices = join_words([*LEVELS, "human:NAME", "my_bot.py:MyBot"], "or")
        raise InputError(f"there is no player {quoted(spec)}: use {choices}")
    return computer_seat(player)
