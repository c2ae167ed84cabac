"""The game config, and the functions that name a game's seats and deal its record.

A game config is a variant, the opponents and the changed house rules. Players see it as a "set-up".
"""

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

# The `Seat.player` of a computer in War, which has no levels because it has no choices to make.
COMPUTER = "computer"
# The names given to computer players when there are several, or when "Computer" is already taken.
COMPUTER_NAMES = ("Otter", "Heron", "Frog", "Newt", "Duck", "Swan")
# The words that begin the name of a daily deal. The date follows them.
DAILY_DEAL = "daily deal"
# The pattern of the game id of a daily deal: "daily-", the date, and an optional key that
# identifies the player's stored profile.
DAILY_ID = re.compile(r"daily-(\d{4}-\d\d-\d\d)(-[0-9a-f]{8})?")


class GameConfig(Struct, frozen=True):
    """A variant, opponents and rule changes, in the form that the command line gives them.

    Only the changed rules are kept, so the other rules follow the variant's preset when seats are
    added. A config is stored, so its field names must not change. It is immutable, and any thread
    may read it.
    """

    # The name of the variant, such as "books".
    game: str
    # The opponents, each written as an entry of `--vs`, such as "expert" or "human:Ana".
    vs: tuple[str, ...]
    # The house rules that have been changed, by name, as `--rule` gives them.
    changes: dict[str, RuleValue] = {}

    @staticmethod
    def default(variant_name: str) -> "GameConfig":
        """Return the config for a variant with its usual opponent and no rule changes."""
        return GameConfig(variant_name, (find_variant(variant_name).default_opponent,))

    @property
    def rules(self) -> HouseRules:
        """The rules in force: the variant's preset for this many seats, with the changes."""
        return find_variant(self.game).preset(self._seat_count).with_overrides(self.changes)

    @property
    def rule_overrides(self) -> dict[str, RuleValue]:
        """The rules in force that differ from the variant's preset, by name."""
        return find_variant(self.game).rule_overrides(self.rules, self._seat_count)

    def describe_rules(self) -> list[str]:
        """Return the rules in force as a list of paragraphs."""
        return find_variant(self.game).game_type.describe_rules(self.rules, self._seat_count)

    def seats(self, name: str = YOU) -> tuple[Seat, ...]:
        """Return the game's seats: first the person called `name`, and then the opponents."""
        variant = find_variant(self.game)
        variant.check_seat_count(self._seat_count)

        own_seat = Seat(clean_name(name) or YOU, HUMAN)
        opponents = [parse_seat(variant, spec) for spec in self.vs]
        return name_seats([own_seat, *opponents])

    def check(self, name: str = YOU) -> None:
        """Raise `InputError` if the config cannot be dealt for the person called `name`."""
        self.new_record(name, seed=0)
        # A stored game config does not include the person's name, and may later be dealt under the
        # default name, "You". Check that the config works with that name too.
        self.new_record(YOU, seed=0)

    def new_record(
        self, name: str = YOU, seed: int | None = None, deal: Deal | None = None
    ) -> Record:
        """Return the record of a new game for the person called `name`, or raise `InputError`.

        `deal` gives stacked cards to use instead of a shuffle.
        """
        return new_record(find_variant(self.game), self.rules, self.seats(name), seed, deal)

    @property
    def _seat_count(self) -> int:
        return len(self.vs) + 1


# Dealing


def new_record(
    variant: Variant,
    rules: HouseRules,
    seats: tuple[Seat, ...],
    seed: int | None,
    stacked_deal: Deal | None,
    hosted: bool = False,
) -> Record:
    """Deal a new game and return its record, or raise `InputError` if it cannot be dealt.

    A seed of None is chosen at random. `stacked_deal` gives cards to use instead of a shuffle.
    """
    game_type = variant.game_type
    if seed is None:
        # A player could try every short seed until one dealt the player's own hand, and so learn
        # the other hands. The seed is therefore long if there are guests, or if several people
        # have cards to hide.
        is_secret = hosted or (game_type.has_hidden_cards and len(human_seats(seats)) > 1)
        seed = new_secret_seed() if is_secret else new_short_seed()
    if not isinstance(seed, int) or seed not in SEED_RANGE:
        raise InputError(
            "the seed must be a whole number, and not too large (up to 18 digits always works)"
        )

    deal = game_type.deal(rules, len(seats), seed, stacked_deal)
    if stacked_deal:
        game_type.check_deal(rules, deal)
    return Record(
        game=variant.name,
        rules=rules,
        seed=seed,
        seats=seats,
        deal=deal,
        stacked=bool(stacked_deal),
        hosted=hosted,
    )


def record_with_same_deal(record: Record, hosted: bool = False) -> Record:
    """Return a new game with the same players, rules and cards as an earlier game.

    The new game is marked as assisted, because the players have seen the cards. Raise `InputError`
    if the earlier game is unfinished and its players have cards to hide from each other.
    """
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
    """Return a new game with the same players and rules as an earlier game, and a fresh shuffle."""
    variant = VARIANTS[record.game]
    return new_record(
        variant, record.rules, record.seats, seed=None, stacked_deal=None, hosted=hosted
    )


def must_hide_hands(header: RecordHeader) -> bool:
    """Return whether a game is unfinished and its players have cards to hide from each other."""
    has_other_people = header.hosted or len(human_seats(header.seats)) > 1
    is_unfinished = header.result is None
    return is_unfinished and has_other_people and VARIANTS[header.game].game_type.has_hidden_cards


def deal_name(header: RecordHeader) -> str:
    """Return the name that players see for a game's deal, such as "deal 42".

    The number in the name is the seed, which gives away every card. The name is therefore
    "a secret deal" for as long as the players have cards to hide from each other.
    """
    if header.stacked:
        return "a stacked deal"
    if daily_match := DAILY_ID.fullmatch(header.id):
        date = daily_match[1]
        return f"{DAILY_DEAL} {date}"
    if must_hide_hands(header):
        return "a secret deal"
    return f"deal {header.seed}"


# Opponents and levels


def describe_opponents(seats: Sequence[Seat], own_seat: int = 0) -> str:
    """Return a seat's opponents as text, such as "Ana, expert" or "2 computers".

    People and users' bots are listed by name, and built-in computer players by level.
    """
    labels = []
    for index, seat in enumerate(seats):
        if index != own_seat:
            is_named = seat.is_human or is_bot_file(seat.player)
            labels.append(seat.name if is_named else seat.player)

    computer_count = labels.count(COMPUTER)
    if computer_count > 1:
        labels = [label for label in labels if label != COMPUTER]
        labels.append(pluralise(computer_count, COMPUTER))
    return ", ".join(labels)


def single_opponent_level(seats: Sequence[Seat]) -> str | None:
    """Return the opponent's level if one person in seat 0 plays one built-in level, or None."""
    if len(seats) == 2 and seats[0].is_human and seats[1].player in LEVELS:
        return seats[1].player
    return None


def next_level(record: Record) -> str | None:
    """Return the harder level to offer a person who has just beaten a single computer, or None."""
    has_won = record.result is not None and record.result.winners == (0,)
    if not has_won:
        return None

    beaten_level = single_opponent_level(record.seats)
    for level, harder_level in pairwise(LEVELS):
        if level == beaten_level:
            return harder_level
    return None


def animal_for_level(level: str) -> str:
    """Return the animal that is drawn as a level's face, or "robot" for any other computer."""
    return LEVELS[level].animal if level in LEVELS else "robot"


# Seats and their names


def parse_seat(variant: Variant, spec: str) -> Seat:
    """Return the seat for one entry of `--vs`, or raise `InputError` for an unknown player.

    The seat's name may be empty or a duplicate until the seat has been through `name_seats`.
    """
    player = spec.strip()
    kind, _, name = player.partition(":")
    if kind.lower() == HUMAN:
        return Seat(clean_name(name), HUMAN)

    if not variant.game_type.levels:
        if player.lower() not in (*LEVELS, COMPUTER):
            cause = f"{variant.title} has no choices for {quoted(spec)} to make"
            raise InputError(f"{cause}: use computer or human:NAME")
        return Seat("", COMPUTER)

    if player.lower() not in LEVELS and not is_bot_file(player):
        choices = join_words([*LEVELS, "human:NAME", "my_bot.py:MyBot"], "or")
        raise InputError(f"there is no player {quoted(spec)}: use {choices}")
    return computer_seat(player)


def computer_seat(player: str) -> Seat:
    """Return a computer's `Seat`, given a difficulty level or a user's bot as `file.py:Class`.

    A bot's seat is named after its class or file. A level's seat is left for `name_seats` to name.
    """
    if is_bot_file(player):
        file, class_name = split_file_and_class(player)
        return Seat(clean_name(class_name or PurePath(file).stem), printable(player))
    return Seat("", player.lower())


def name_seats(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Return the seats with a unique name for each, filling in any name that is empty.

    When a computer's name clashes with a person's, the computer is renamed, whatever the seat
    order. Raise `InputError` if two people have the same name.
    """
    people = [seat for seat in seats if seat.is_human]
    taken_names = {seat.name.casefold() for seat in people}

    unnamed_computers = [seat for seat in seats if not seat.is_human and not seat.name]
    candidates = list(COMPUTER_NAMES)
    if len(unnamed_computers) == 1:
        candidates.insert(0, "Computer")
    spare_names = [name for name in candidates if name.casefold() not in taken_names]

    named_seats: list[Seat] = []
    for number, seat in enumerate(seats, start=1):
        name = seat.name
        if seat.is_human:
            # With several human players, narration about a player called "You" would mislead the
            # others, so that name is replaced.
            if not name or (name == YOU and len(people) > 1):
                name = f"Player {number}"
            if any(name.casefold() == other.name.casefold() for other in named_seats):
                raise InputError(f"two players are called {quoted(name)}: rename one of them")
        else:
            name = unique_name(name or spare_names.pop(0), taken_names, number)
            taken_names.add(name.casefold())
        named_seats.append(Seat(name, seat.player))
    return tuple(named_seats)


def with_character_names(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Return the seats with each built-in level renamed after its character.

    Character names are only shown beside faces. Records and typed commands use the original names.
    """
    taken_names = {seat.name.casefold() for seat in seats if seat.player not in LEVELS}

    renamed_seats = list(seats)
    for index, seat in enumerate(seats):
        level = LEVELS.get(seat.player)
        if level is None:
            continue

        candidates = [level.name, *level.extra_names.split()]
        free_names = [name for name in candidates if name.casefold() not in taken_names]
        name = free_names[0] if free_names else unique_name(level.name, taken_names)
        renamed_seats[index] = Seat(name, seat.player)
        taken_names.add(name.casefold())
    return tuple(renamed_seats)
