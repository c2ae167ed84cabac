"""The lobby, in which the variant, the house rules and the players are chosen before a deal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, TypeVar

from cardtui.core.engine import HUMAN, Seat
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule, RuleValue
from cardtui.core.text import MAX_NAME_LENGTH, YOU, clean_name, quoted, unique_name
from cardtui.games.record.model import Record
from cardtui.games.registry import GO_FISH, VARIANTS, Variant
from cardtui.session.lobby.game_config import COMPUTER, name_seats, new_record
from cardtui.session.lobby.player import HOST, Player

if TYPE_CHECKING:
    # The deal file reader is slow to import, and most launches do not need it.
    from cardtui.games.deal_file import DealFile

T = TypeVar("T")

# A player changes a house rule in the lobby by stepping through its values. A rule with more values
# than this offers only those in `ROUND_NUMBERS`.
MAX_VALUES_TO_CYCLE = 100
ROUND_NUMBERS = (1, 10, 25, 50, 100, 250, 1000, 10_000, 100_000)

# The level given to a computer player for which no level was chosen.
DEFAULT_LEVEL = "random"


def cycle_value(values: Sequence[T], value: T, step: int) -> T:
    """Return the item that is `step` places after `value` in `values`, wrapping at the ends."""
    return values[(values.index(value) + step) % len(values)]


def public_name(requested_name: str, kind: str) -> str:
    """Return a cleaned name that other players can read.

    An empty name, or "You", is replaced by the player's kind, such as "Guest" or "Host".
    """
    name = clean_name(requested_name)
    if name.casefold() in ("", YOU.casefold()):
        return kind.title()
    return name


def explain_name_change(requested_name: str, actual_name: str) -> str:
    """Return a sentence that tells a player why the requested name was changed.

    Return "" if the name was not changed, or if the player gave no name.
    """
    cleaned_name = clean_name(requested_name)
    if cleaned_name.casefold() not in ("", YOU.casefold(), actual_name.casefold()):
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
            players = [Player(seat.player, seat.name) for seat in record.seats]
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
        """Switch to a variant and its rule changes. Raise `InputError` if a bot cannot play it."""
        with self.changing():
            for player in self.players:
                # The variant may be changing from War, whose computer players have no difficulty
                # level, to Go Fish, where they need one.
                if player.kind.lower() == COMPUTER:
                    player.kind = DEFAULT_LEVEL
                # `to_seat` raises an error for a user's bot in a variant that takes no bots.
                player.to_seat(variant)

            if variant.game_type is not self.variant.game_type:
                self.deal_file = None
            self.variant = variant
            self.rule_changes = rule_changes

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
        """Return a uniquely named `Seat` for each player, leaving out the empty seats."""
        present = [player for player in self.players if not player.is_empty_seat]
        return name_seats([player.to_seat(self.variant) for player in present])

    def find_player(self, name_or_number: str) -> Player:
        """Return the player with the given name or seat number, or raise `InputError`.

        Seat numbers count from 1, and names are compared ignoring case.
        """
        with self.lock:
            names = (seat.name for seat in self.seats())
            for number, player in enumerate(self.players, start=1):
                name = "" if player.is_empty_seat else next(names)
                if name_or_number and name_or_number.casefold() in (name.casefold(), str(number)):
                    return player
        raise InputError(f"nobody here is called {quoted(name_or_number)}.")

    def add_computer(self, level: str = DEFAULT_LEVEL) -> None:
        """Add a computer player. Raise `InputError` for an unknown level or a full lobby."""
        level = level.lower()
        if level == COMPUTER:
            level = DEFAULT_LEVEL
        if level not in GO_FISH.levels:
            raise InputError(f"a computer's level must be one of {', '.join(GO_FISH.levels)}.")
        self._insert_player(Player(level), len(self.players))

    def add_person(self, name: str) -> str:
        """Add a person at this keyboard. Return a sentence if the name had to change, or ""."""
        with self.lock:
            if self.host is None:
                raise InputError("this screen only shows the table, so nobody plays at it.")
            person = Player(HUMAN)
            self._insert_player(person, len(self.players))
            return self.rename(person, name)

    def cycle_player(self, player: Player, step: int, include_human: bool = False) -> None:
        """Change a player to the difficulty level `step` places further on, and clear its name.

        With `include_human`, a person at this keyboard is one of the choices.
        """
        # War has no difficulty levels and shows every level as "the computer", so offer just one.
        kinds = list(self.variant.game_type.levels) or [DEFAULT_LEVEL]
        if include_human:
            kinds.append(HUMAN)

        with self.changing():
            current_kind = player.kind if player.kind in kinds else kinds[0]
            player.kind = cycle_value(kinds, current_kind, step)
            player.name = ""

    def rename(self, player: Player, name: str) -> str:
        """Rename a player. Return a sentence if the requested name had to change, or else ""."""
        with self.changing():
            player.name = self.available_name(player, name)
        return explain_name_change(name, player.name)

    def available_name(
        self, player: Player, requested_name: str, also_avoid: Sequence[Player] = ()
    ) -> str:
        """Return the requested name for a player, changed if it is "You", empty or already taken.

        The name must differ from those of the lobby's other players and the players in
        `also_avoid`.
        """
        others = [other for other in (*self.players, *also_avoid) if other is not player]
        taken_names = {other.name.casefold() for other in others}
        return unique_name(public_name(requested_name, player.kind), taken_names)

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

    def set_host_watching(self, is_watching: bool, name: str) -> None:
        """Make the host a spectator, or give the host the first seat under the given name."""
        if is_watching and self.host:
            self.remove(self.host)
        elif not is_watching and not self.host:
            with self.lock:
                host = Player(HOST)
                self._insert_player(host, 0)
                self.rename(host, name)

    def _insert_player(self, player: Player, index: int) -> None:
        """Seat a player at an index in `players`, or raise `InputError` if the lobby is full."""
        with self.changing():
            if not self.has_room:
                raise InputError("the table is full: remove someone first.")
            self.players.insert(index, player)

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
        # The guests who have yet to arrive are given empty names.
        names = [player.name for player in self.players] + [""] * max_seats

        errors = []
        for count in range(self.seat_count, max_seats + 1):
            try:
                self.deal(name_seats([Seat(name, HUMAN) for name in names[:count]]))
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
            stacked_deal = self.deal_file.deal(len(seats), self.variant.game_type.has_pond, names)
        return new_record(self.variant, rules, seats, self.seed, stacked_deal, hosted=True)


def create_lobby(
    variant: Variant, vs: Sequence[str], host_name: str | None, rule_changes: dict[str, RuleValue]
) -> Lobby:
    """Return a lobby for hosting, with the players that the entries of `--vs` describe.

    `host_name` is the host's name, or None if the host is only a spectator. If `vs` reserves no
    seat for a guest, the lobby accepts any guest. Raise `InputError` if the players are not valid.
    """
    players = [Player.from_spec(spec) for spec in vs]
    if host_name is not None:
        players.insert(0, Player(HOST, host_name))

    lobby = Lobby(variant, [], rule_changes)
    lobby.accepts_any_guest = not any(player.is_empty_seat for player in players)
    if vs:
        # If no seat is reserved for a guest, check that the variant has room for one more player,
        # so that a guest can still join.
        unreserved_seats = 1 if lobby.accepts_any_guest else 0
        variant.check_seat_count(len(players) + unreserved_seats)

    for player in players:
        # Called only as a check: it raises `InputError` if the variant cannot seat this player.
        player.to_seat(variant)
        lobby.players.append(player)
        if player.is_local:
            if host_name is None:
                raise InputError(
                    "with --watch nobody plays at this keyboard: write guest instead of human"
                )
            player.requested_name = player.name
            player.name = lobby.available_name(player, player.requested_name)
    return lobby
