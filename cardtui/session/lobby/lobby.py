"""A set-up being changed: the game, its rules and who plays. A lobby is one with guests."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import TypeVar

from cardtui.core.engine import HUMAN, Seat
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule, RuleValue
from cardtui.core.text import MAX_NAME_LENGTH, YOU, clean_name, quoted, unique_name
from cardtui.games.deal_file import DealFile
from cardtui.games.record.model import Record
from cardtui.games.registry import GO_FISH, VARIANTS, Variant
from cardtui.session.lobby.game_config import COMPUTER, name_seats, new_record
from cardtui.session.lobby.player import HOST, Player

T = TypeVar("T")
ROUND_NUMBERS = (1, 10, 25, 50, 100, 250, 1000, 10_000, 100_000)


def cycle_value(values: Sequence[T], value: T, step: int) -> T:
    """The value so many steps on, going round at the ends."""
    return values[(values.index(value) + step) % len(values)]


def public_name(typed: str, kind: str) -> str:
    name = clean_name(typed)
    return kind.title() if name.casefold() in ("", YOU.casefold()) else name


def explain_name_change(typed: str, name: str) -> str:
    """Why someone who typed one name has another. Empty if they have not, or gave none."""
    if clean_name(typed).casefold() not in ("", YOU.casefold(), name.casefold()):
        return f"The name {clean_name(typed)} is taken, so here you are {name}."
    if clean_name(typed) != clean_name(typed, MAX_NAME_LENGTH + 2):
        return f"A name has {MAX_NAME_LENGTH} letters at most, so here you are {name}."
    return ""


class Lobby:
    """Only the changed rules are kept, so the others follow the preset as seats are added."""

    def __init__(
        self, variant: Variant, players: list[Player], rule_changes: dict[str, RuleValue]
    ) -> None:
        self.variant, self.players, self.rule_changes = variant, players, rule_changes
        self.accepts_any_guest = False  # so a guest needs no free seat, only room at the table
        self.seed: int | None = None
        self.deal_file: DealFile | None = None
        self.lock = RLock()  # Guests come and go on the server's thread.
        self.listeners: list[Callable[[], None]] = []

    @staticmethod
    def from_record(record: Record, players: list[Player] | None = None) -> "Lobby":
        """The set-up that a game was dealt from. With no players given, none is a guest."""
        game, own = VARIANTS[record.game], [Player(it.player, it.name) for it in record.seats]
        return Lobby(game, players or own, game.rule_overrides(record.rules, len(own)))

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            yield
            for listener in self.listeners:
                listener()

    # The game and its rules

    @property
    def seat_count(self) -> int:
        return max(len(self.players), min(self.variant.game_type.seat_counts))

    @property
    def rules(self) -> HouseRules:
        return self.variant.preset(self.seat_count).with_overrides(self.rule_changes)

    @property
    def rule_overrides(self) -> dict[str, RuleValue]:
        return self.variant.rule_overrides(self.rules, self.seat_count)

    def describe_rules(self) -> list[str]:
        return self.variant.game_type.describe_rules(self.rules, self.seat_count)

    def set_variant(self, game: Variant, changes: dict[str, RuleValue]) -> None:
        with self.changing():
            for player in self.players:
                if player.kind.lower() == COMPUTER:  # War's, which has no level
                    player.kind = "random"
                player.to_seat(game)  # which refuses a bot in a game that takes none
            if game.game_type is not self.variant.game_type:
                self.deal_file = None
            self.variant, self.rule_changes = game, changes

    def set_rule(self, rule: Rule, typed: object) -> None:
        with self.changing():
            self.rule_changes = {**self.rule_changes, rule.name: rule.parse(typed)}

    def cycle_rule(self, rule: Rule, step: int) -> None:
        """A rule that is stepped back to the preset follows it again."""
        value = getattr(self.rules, rule.field_name)
        values = sorted({*ROUND_NUMBERS, value}) if len(rule.values) > 100 else list(rule.values)
        with self.changing():
            self.rule_changes = {**self.rule_changes, rule.name: cycle_value(values, value, step)}
            if rule.name not in self.rule_overrides:
                del self.rule_changes[rule.name]

    # The players

    @property
    def host(self) -> Player | None:
        """None if the host only watches."""
        return next((player for player in self.players if player.kind == HOST), None)

    @property
    def has_room(self) -> bool:
        return len(self.players) < max(self.variant.game_type.seat_counts)

    def seats(self) -> tuple[Seat, ...]:
        """One for each player who has come."""
        return name_seats([it.to_seat(self.variant) for it in self.players if not it.is_empty_seat])

    def find_player(self, typed: str) -> Player:
        """The player that a name or a seat's number stands for."""
        with self.lock:
            names = (seat.name for seat in self.seats())
            for number, player in enumerate(self.players, start=1):
                name = "" if player.is_empty_seat else next(names)
                if typed and typed.casefold() in (name.casefold(), str(number)):
                    return player
        raise InputError(f"nobody here is called {quoted(typed)}.")

    def add_computer(self, level: str = "random") -> None:
        if level.lower() not in (*GO_FISH.levels, "computer"):
            raise InputError(f"a computer is one of {', '.join(GO_FISH.levels)}.")
        self._add(Player(level.lower().replace("computer", "random")), len(self.players))

    def add_person(self, name: str) -> str:
        """Someone at this keyboard. Returns what `rename` does."""
        with self.lock:
            if self.host is None:
                raise InputError("this screen only shows the table, so nobody plays at it.")
            self._add(person := Player(HUMAN), len(self.players))
            return self.rename(person, name)

    def cycle_player(self, player: Player, step: int, include_human: bool = False) -> None:
        kinds = [*self.variant.game_type.levels] or [
            "random"
        ]  # With no levels, any is "the computer".
        kinds += [HUMAN] * include_human
        with self.changing():
            player.kind = cycle_value(
                kinds, player.kind if player.kind in kinds else kinds[0], step
            )
            player.name = ""

    def rename(self, player: Player, typed: str) -> str:
        """Returns a sentence for them, if they cannot have the name as typed."""
        with self.changing():
            player.name = self.available_name(player, typed)
        return explain_name_change(typed, player.name)

    def available_name(self, player: Player, typed: str, besides: Sequence[Player] = ()) -> str:
        """Everyone reads this name, so it cannot be "You", or be someone else's."""
        others = (other for other in (*self.players, *besides) if other is not player)
        return unique_name(public_name(typed, player.kind), {it.name.casefold() for it in others})

    def remove(self, player: Player) -> None:
        """A guest's seat is kept for the next to come, unless anyone may come anyway."""
        with self.changing():
            if player.kind == HOST and any(it.kind == HUMAN for it in self.players):
                raise InputError("someone else plays at this keyboard, so it cannot only watch.")
            if player in self.players:  # A guest may have just left.
                index, is_kept = (
                    self.players.index(player),
                    player.token and not self.accepts_any_guest,
                )
                self.players[index : index + 1] = [Player(player.kind)] if is_kept else []
            if not any(it.is_guest for it in self.players):
                self.accepts_any_guest = True

    def set_host_watching(self, only_watches: bool, name: str) -> None:
        """Have the host give up a seat or, under this name, take one."""
        if only_watches and self.host:
            self.remove(self.host)
        elif not only_watches and not self.host:
            with self.lock:
                self._add(host := Player(HOST), 0)
                self.rename(host, name)

    def _add(self, player: Player, index: int) -> None:
        with self.changing():
            if not self.has_room:
                raise InputError("the table is full: remove someone first.")
            self.players.insert(index, player)

    # The deal

    @property
    def problem(self) -> str:
        try:
            self.check()
        except InputError as error:
            return f"This cannot be dealt: {error}."
        return ""

    def check(self) -> None:
        """Raise an `InputError` if this could not be dealt to any number of guests."""
        most = max(self.variant.game_type.seat_counts) if self.accepts_any_guest else 0
        names = [player.name for player in self.players] + [""] * self.seat_count * 3
        refusals = []
        for count in range(self.seat_count, max(most, self.seat_count) + 1):
            try:
                self.deal(name_seats([Seat(name, HUMAN) for name in names[:count]]))
            except InputError as refusal:
                refusals.append(refusal)
            else:
                return
        raise refusals[0]

    def deal(self, seats: tuple[Seat, ...]) -> Record:
        """The record of a hosted game for these seats."""
        self.variant.check_seat_count(len(seats))
        rules = self.variant.preset(len(seats)).with_overrides(self.rule_changes)
        table = len(seats), self.variant.game_type.has_pond, [seat.name for seat in seats]
        stacked = self.deal_file.deal(*table) if self.deal_file else None
        return new_record(self.variant, rules, seats, self.seed, stacked, hosted=True)


def create_lobby(
    game: Variant, vs: Sequence[str], name: str | None, changes: dict[str, RuleValue]
) -> Lobby:
    """A lobby as `--vs` gives it. `name` is the host's, or None if the host takes no seat."""
    players = [*([] if name is None else [Player(HOST, name)]), *map(Player.from_spec, vs)]
    lobby = Lobby(game, [], changes)
    lobby.accepts_any_guest = not any(player.is_empty_seat for player in players)
    if vs:
        game.check_seat_count(len(players) + lobby.accepts_any_guest)
    for player in players:
        player.to_seat(game)  # which refuses a player that there is not
        lobby.players.append(player)
        if player.is_local and name is None:
            raise InputError("with --watch nobody plays at this keyboard: use guest for a person")
        if player.is_local:
            player.requested_name, player.name = (
                player.name,
                lobby.available_name(player, player.name),
            )
    return lobby
