"""The game config, and the functions that deal a game's record and describe its opponents.

A game config is a variant, the opponents and the changed house rules. Players see it as a "set-up".
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct, structs

from cardtui.core.engine import HUMAN, Deal, Seat, human_seats
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, RuleValue
from cardtui.core.rng import SEED_RANGE, new_secret_seed, new_short_seed
from cardtui.core.text import YOU, pluralise
from cardtui.games.base.game_type import Variant
from cardtui.games.base.levels import CHARACTERS
from cardtui.games.record.model import Record
from cardtui.games.record.schema import RecordHeader
from cardtui.games.registry import VARIANTS, find_variant
from cardtui.session.bot_loading.loader import is_bot_file
from cardtui.session.lobby.seats import COMPUTER, complete_seats, parse_seat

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

    @property
    def opponent_seats(self) -> list[Seat]:
        """The opponents as the config gives them, before they have ids and faces."""
        return [parse_seat(find_variant(self.game), spec) for spec in self.vs]

    def seats(self) -> tuple[Seat, ...]:
        """Return the game's seats: first a human with no name, and then the opponents.

        No seat has the id of one of this computer's people: `GameConfigs.seats_for` gives those.
        """
        find_variant(self.game).check_seat_count(self._seat_count)
        return complete_seats([Seat(YOU, HUMAN), *self.opponent_seats])

    def with_person_renamed(self, old_name: str, new_name: str) -> "GameConfig":
        """Return the config with a new name for the opponent called `old_name`, if there is one.

        If the config already seats someone with the new name, as after a merge, the seat goes to a
        human with no name.
        """
        folded_names = [name.casefold() for name in self.people_names]
        is_seated = (
            new_name.casefold() != old_name.casefold() and new_name.casefold() in folded_names
        )
        new_spec = HUMAN if is_seated or new_name == YOU else f"{HUMAN}:{new_name}"
        old_spec = f"{HUMAN}:{old_name}".casefold()
        opponents = [new_spec if spec.casefold() == old_spec else spec for spec in self.vs]
        return structs.replace(self, vs=tuple(opponents))

    @property
    def has_other_people(self) -> bool:
        """Whether any of the opponents is a human."""
        return any(seat.is_human for seat in self.opponent_seats)

    @property
    def people_names(self) -> list[str]:
        """The names of the opponents who are people."""
        return [seat.name for seat in self.opponent_seats if seat.is_human and seat.name]

    def check(self) -> None:
        """Raise `InputError` if the config cannot be dealt."""
        self.new_record(seed=0)

    def new_record(self, seed: int | None = None, deal: Deal | None = None) -> Record:
        """Return the record of a new game, or raise `InputError`.

        `deal` gives stacked cards to use instead of a shuffle.
        """
        return new_record(find_variant(self.game), self.rules, self.seats(), seed, deal)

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
    """Return the names of a seat's opponents, such as "Ana, Hoot"."""
    return ", ".join(seat.name for number, seat in enumerate(seats) if number != own_seat)


def describe_opponent_levels(seats: Sequence[Seat], own_seat: int = 0) -> str:
    """Return a seat's opponents in the words for scripts, such as "Ana, expert" or "2 computers".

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
    if len(seats) == 2 and seats[0].is_human and seats[1].player in CHARACTERS:
        return seats[1].player
    return None


def next_level(record: Record) -> str | None:
    """Return the harder level to offer a person who has just beaten a single computer, or None."""
    has_won = record.result is not None and record.result.winners == (0,)
    if not has_won:
        return None

    beaten_level = single_opponent_level(record.seats)
    for level, harder_level in pairwise(VARIANTS[record.game].game_type.levels):
        if level == beaten_level:
            return harder_level
    return None
