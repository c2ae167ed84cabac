"""The lobby, in which the variant, the house rules and the players are chosen before a deal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, TypeVar

from cardtui.core.engine import HUMAN, Seat
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule, RuleValue
from cardtui.core.names import is_same_name, match_name, unique_name
from cardtui.core.text import MAX_NAME_LENGTH, YOU, clean_name, quoted
from cardtui.games.base.game_type import Variant
from cardtui.games.base.levels import CHARACTERS, DEFAULT_LEVEL
from cardtui.games.record.model import Record
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.loader import is_bot_file
from cardtui.session.lobby.game_config import new_record
from cardtui.session.lobby.player import HOST, Player
from cardtui.session.lobby.seats import (
    COMPUTER,
    LEVEL_BY_CHARACTER,
    complete_computer,
    complete_human,
    complete_seats,
    new_guest_id,
    only_computer_seat,
)

if TYPE_CHECKING:
    # The deal file reader is slow to import, and most launches do not need it.
    from cardtui.games.deal_file import DealFile

T = TypeVar("T")

# A player changes a house rule in the lobby by stepping through its values. A rule with more values
# than this offers only those in `ROUND_NUMBERS`.
MAX_VALUES_TO_CYCLE = 100
ROUND_NUMBERS = (1, 10, 25, 50, 100, 250, 1000, 10_000, 100_000)


def cycle_value(values: Sequence[T], value: T, step: int) -> T:
    """Return the item that is `step` places after `value` in `values`, wrapping at the ends."""
    return values[(values.index(value) + step) % len(values)]


def explain_name_change(requested_name: str, actual_name: str) -> str:
    """Return a sentence that tells a player why the requested name was changed.

    Return "" if the name was not changed, or if the player gave no name.
    """
    cleaned_name = clean_name(requested_name)
    has_given_name = cleaned_name.casefold() not in ("", YOU.casefold())
    if has_given_name and not is_same_name(cleaned_name, actual_name):
        return f"The name {cleaned_name} is taken, so here you are {actual_name}."

    # If a higher length limit gives a different name, then the name was cut short. The limit is
    # raised by 2, because the next character may be a space, which cleaning would remove.
    if cleaned_name != clean_name(requested_name, MAX_NAME_LENGTH + 2):
        return f"A name has {MAX_NAME_LENGTH} letters at most, so here you are {actual_name}."
    return ""


class Lobby:
    """The variant, house rules and players for the next game, in a form that can be edited.

    Only the rules that have been changed are kept, so the other rules follow the variant's preset
    as seats are added.

    Threads: the front-end thread edits the lobby for the host, and the server thread edits it as
    guests come and go. Make each change inside `with lobby.changing()`, which holds `lock` and then
    calls the listeners on the same thread. Hold `lock` to read several fields consistently.
    """

    def __init__(
        self, variant: Variant, players: list[Player], rule_changes: dict[str, RuleValue]
    ) -> None:
        self.variant = variant
        # The players in seat order, including empty seats that are reserved for guests.
        self.players = players
        # The house rules that have been set explicitly, by name.
        self.rule_changes = rule_changes
        # Whether a guest may join without a reserved seat, as long as the game has room.
        self.accepts_any_guest = False
        # The seed that the host chose for the next deal, or None for a secret random seed.
        self.seed: int | None = None
        # The file that gives the cards for the next deal, or None for a shuffle.
        self.deal_file: DealFile | None = None
        self.lock = RLock()
        # The callbacks that are run after each change to the lobby, with the lock still held.
        self.listeners: list[Callable[[], None]] = []

    @staticmethod
    def from_record(record: Record, players: list[Player] | None = None) -> "Lobby":
        """Return a lobby with the variant, rules and players of a recorded game.

        If `players` is not given, every person in the record plays at this keyboard.
        """
        variant = VARIANTS[record.game]
        if not players:
            players = [Player.from_seat(seat) for seat in record.seats]
        return Lobby(variant, players, variant.rule_overrides(record.rules, len(record.seats)))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lobby's lock for the body of a `with` statement, and then call the listeners.

        The listeners are not called if the body raises an exception.
        """
        with self.lock:
            yield
            for listener in self.listeners:
                listener()

    # The variant and its rules

    @property
    def seat_count(self) -> int:
        """The number of players, or the variant's minimum if the lobby has fewer than that."""
        return max(len(self.players), min(self.variant.game_type.seat_counts))

    @property
    def rules(self) -> HouseRules:
        """The rules in force: the variant's preset for this many seats, with the changes."""
        return self.variant.preset(self.seat_count).with_overrides(self.rule_changes)

    @property
    def rule_overrides(self) -> dict[str, RuleValue]:
        """The rules in force that differ from the variant's preset, by name."""
        return self.variant.rule_overrides(self.rules, self.seat_count)

    def describe_rules(self) -> list[str]:
        """Return the rules in force as a list of paragraphs."""
        return self.variant.game_type.describe_rules(self.rules, self.seat_count)

    def set_variant(self, variant: Variant, rule_changes: dict[str, RuleValue]) -> None:
        """Switch to a variant and its rule changes. Raise `InputError` if a bot cannot play it.

        A computer whose level the variant lacks plays at the default level, and gets its own level
        back in a variant that has it.
        """
        with self.changing():
            for player in self.players:
                if is_bot_file(player.kind):
                    # `to_seat` raises an error for a user's bot in a variant that takes no bots.
                    player.to_seat(variant)

            if variant.game_type is not self.variant.game_type:
                self.deal_file = None
            self.variant = variant
            self.rule_changes = rule_changes
            self._fit_computers_to_levels()

    @property
    def level_names(self) -> list[str]:
        """The levels that a computer may have. In War, a level only chooses a character."""
        return list(self.variant.game_type.levels or CHARACTERS)

    def _fit_computers_to_levels(self) -> None:
        """Give each computer its chosen level if the variant has it, or else the default level."""
        changed_players = []
        for player in self.players:
            chosen_level = player.chosen_level or player.kind.lower()
            if chosen_level not in CHARACTERS:
                continue
            is_available = chosen_level in self.level_names
            level = chosen_level if is_available else DEFAULT_LEVEL
            player.chosen_level = "" if is_available else chosen_level
            if level != player.kind.lower():
                player.kind = level
                changed_players.append(player)

        # Naming a player reads all the seats, so every level must suit the variant by now.
        for player in changed_players:
            self._give_new_character(player)

    def _give_new_character(self, computer: Player) -> None:
        """Give a computer the name and face of a character of its present level."""
        computer.name = computer.id = computer.face = ""
        self.assign_name_and_face(computer)

    def set_rule(self, rule: Rule, raw_value: object) -> None:
        """Set a house rule from a value as typed, or raise `InputError` if the value is invalid."""
        with self.changing():
            self.rule_changes = {**self.rule_changes, rule.name: rule.parse(raw_value)}

    def cycle_rule(self, rule: Rule, step: int) -> None:
        """Change a house rule to the value `step` places further on in its list of values.

        A rule that returns to the variant's default value no longer counts as changed.
        """
        value = getattr(self.rules, rule.field_name)
        if len(rule.values) > MAX_VALUES_TO_CYCLE:
            values = sorted({*ROUND_NUMBERS, value})
        else:
            values = list(rule.values)

        with self.changing():
            self.rule_changes = {**self.rule_changes, rule.name: cycle_value(values, value, step)}
            if rule.name not in self.rule_overrides:
                del self.rule_changes[rule.name]

    # The players

    @property
    def host(self) -> Player | None:
        """The host's player, or None if the host is only a spectator."""
        return next((player for player in self.players if player.kind == HOST), None)

    @property
    def has_guest(self) -> bool:
        """Whether any seat belongs to a guest."""
        return any(player.token for player in self.players)

    @property
    def has_room(self) -> bool:
        """Whether the variant allows one more seat."""
        return len(self.players) < max(self.variant.game_type.seat_counts)

    def seats(self) -> tuple[Seat, ...]:
        """Return a `Seat` for each player, leaving out the empty seats."""
        present = [player for player in self.players if not player.is_empty_seat]
        return tuple(player.to_seat(self.variant) for player in present)

    def find_player(self, name_or_number: str) -> Player:
        """Return the player with the given name or seat number (from 1), or raise `InputError`."""
        with self.lock:
            present = [player for player in self.players if not player.is_empty_seat]
            matches = match_name(name_or_number, [seat.name for seat in self.seats()])
            if len(matches) > 1:
                raise InputError(f"{quoted(name_or_number)} fits several players: give a number.")
            if matches:
                return present[matches[0]]
            for number, player in enumerate(self.players, start=1):
                if name_or_number == str(number):
                    return player
        raise InputError(f"nobody here is called {quoted(name_or_number)}.")

    def add_computer(self, level: str = DEFAULT_LEVEL) -> None:
        """Add a computer player, given its level or its character's name.

        Raise `InputError` for an unknown level or a full lobby.
        """
        level = level.lower()
        if level == COMPUTER:
            level = DEFAULT_LEVEL

        if level in LEVEL_BY_CHARACTER:
            player = Player(LEVEL_BY_CHARACTER[level], name=level.title())
        else:
            player = Player(level)
        if player.kind not in self.level_names:
            raise InputError(f"a computer's level must be one of {', '.join(self.level_names)}.")
        self.insert_player(player, len(self.players))

    def add_person(self, person: Seat) -> str:
        """Add a person at this keyboard. Return a sentence if their name or face had to change."""
        with self.lock:
            if self.host is None:
                raise InputError("this screen only shows the table, so nobody plays at it.")
            return self.insert_player(Player.from_seat(person), len(self.players))

    def cycle_player(self, player: Player, step: int) -> None:
        """Replace a computer with one whose difficulty level is `step` places further on."""
        with self.changing():
            level = player.kind if player.kind in self.level_names else DEFAULT_LEVEL
            player.kind = cycle_value(self.level_names, level, step)
            player.chosen_level = ""
            self._give_new_character(player)

    def rename(self, player: Player, name: str) -> str:
        """Rename a player. Return a sentence if the requested name had to change, or else ""."""
        with self.changing():
            player.name = name
            return self.assign_name_and_face(player)

    def assign_name_and_face(self, player: Player) -> str:
        """Give a player an id, and a name and a face that no other player in the lobby has.

        The player keeps the name and face that they came with if those are free. Return a sentence
        that says what had to change, or "".
        """
        others = [
            other.to_seat(self.variant)
            for other in self.players
            if other is not player and not other.is_empty_seat
        ]
        wanted = player.to_seat(self.variant)
        if player.is_human:
            seat = complete_human(wanted, others)
            player.name = unique_name(seat.name, [other.name for other in others])
        else:
            seat = complete_computer(wanted, others)
            player.name = seat.name
        player.id = seat.id or new_guest_id()
        player.face = seat.face

        sentences = [explain_name_change(wanted.name, player.name)]
        if wanted.face and wanted.face != player.face:
            sentences.append(
                f"The {wanted.face} is taken, so here {player.name} is the {seat.face}."
            )
        return " ".join(sentences).strip()

    def remove(self, player: Player) -> None:
        """Remove a player from the lobby.

        A guest's seat stays reserved for the next guest, unless the lobby accepts any guest. Raise
        `InputError` for removing the host while another person plays at this keyboard.
        """
        with self.changing():
            if player.kind == HOST and any(other.kind == HUMAN for other in self.players):
                raise InputError("to only watch, first remove the other players at this keyboard.")

            # A guest who left just before this call is no longer in the list.
            if player in self.players:
                index = self.players.index(player)
                if player.token and not self.accepts_any_guest:
                    self.players[index] = Player(player.kind)
                else:
                    del self.players[index]

            if not any(other.is_guest for other in self.players):
                self.accepts_any_guest = True

    def set_host_watching(self, is_watching: bool, person: Seat) -> str:
        """Make the host a spectator, or seat `person` first, as the host.

        Return a sentence if the person's name or face had to change, or else "".
        """
        if is_watching and self.host:
            self.remove(self.host)
        elif not is_watching and not self.host:
            return self.insert_player(Player.from_seat(person, HOST), 0)
        return ""

    def insert_player(self, player: Player, index: int) -> str:
        """Seat a player at an index in `players`. Return a sentence if their name or face changed.

        Raise `InputError` if the lobby is full, or if the player already has a seat.
        """
        with self.changing():
            if not self.has_room:
                raise InputError("the table is full: remove someone first.")
            if player.id and any(other.id == player.id for other in self.players):
                raise InputError(f"{player.name} already has a seat.")
            explanation = self.assign_name_and_face(player)
            self.players.insert(index, player)
            return explanation

    # The deal

    @property
    def problem(self) -> str:
        """A sentence that says why the game cannot be dealt, or "" if the game can be dealt."""
        try:
            self.check()
        except InputError as error:
            return f"This cannot be dealt: {error}."
        return ""

    def check(self) -> None:
        """Raise `InputError` if the game cannot be dealt, however many more guests arrive."""
        max_seats = self.seat_count
        if self.accepts_any_guest:
            max_seats = max(max_seats, *self.variant.game_type.seat_counts)
        # The guests who have yet to arrive are given seats with no name.
        seats = [player.to_seat(self.variant) for player in self.players]
        seats += [Seat("", HUMAN)] * max_seats

        errors = []
        for count in range(self.seat_count, max_seats + 1):
            try:
                self.deal(complete_seats(seats[:count]))
            except InputError as error:
                errors.append(error)
            else:
                return
        raise errors[0]

    def deal(self, seats: tuple[Seat, ...]) -> Record:
        """Return the record of a new hosted game for the given seats, or raise `InputError`."""
        self.variant.check_seat_count(len(seats))
        rules = self.variant.preset(len(seats)).with_overrides(self.rule_changes)

        stacked_deal = None
        if self.deal_file:
            names = [seat.name for seat in seats]
            has_pond = self.variant.game_type.has_pond
            stacked_deal = self.deal_file.deal(
                len(seats), has_pond, names, only_computer_seat(seats)
            )
        return new_record(self.variant, rules, seats, self.seed, stacked_deal, hosted=True)


def create_lobby(
    variant: Variant, players: Sequence[Player], rule_changes: dict[str, RuleValue]
) -> Lobby:
    """Return a lobby for hosting, or raise `InputError` if the variant cannot seat the players.

    If none of the players is an empty seat for a guest, the lobby accepts any guest.
    """
    lobby = Lobby(variant, [], rule_changes)
    lobby.accepts_any_guest = not any(player.is_empty_seat for player in players)

    has_host = any(player.kind == HOST for player in players)
    if not has_host and any(player.is_local for player in players):
        raise InputError("with --watch nobody plays at this keyboard: write guest instead of human")
    if any(player.kind != HOST for player in players):
        # If no seat is reserved for a guest, check that the variant has room for one more player,
        # so that a guest can still join.
        unreserved_seats = 1 if lobby.accepts_any_guest else 0
        variant.check_seat_count(len(players) + unreserved_seats)

    # The people are added before the computers, so that a computer never takes a person's name.
    for player in sorted(players, key=lambda player: not player.is_human):
        if not player.is_empty_seat:
            lobby.insert_player(player, len(lobby.players))
    lobby.players = list(players)
    return lobby
