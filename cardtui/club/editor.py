"""Changing a line-up, for the set-up screen, the menu's arrows and plain mode alike."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import structs

from cardtui.bots.loading import is_bot_file
from cardtui.core.contract import HUMAN
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule, Value
from cardtui.games.catalog import GAMES
from cardtui.storage.settings import SettingsFile
from cardtui.table.lineup import Lineup

T = TypeVar("T")
ROUND_NUMBERS = (1, 10, 25, 50, 100, 250, 1000, 10_000, 100_000)


def stepped(values: Sequence[T], value: T, step: int) -> T:
    """The value so many places on, going round at the ends."""
    return values[(values.index(value) + step) % len(values)]


def stepped_changes(
    preset: HouseRules, changes: dict[str, Value], rule: Rule, step: int
) -> dict[str, Value]:
    """A rule that is stepped back to the preset follows it again as seats are added."""
    value = getattr(preset.changed(changes), rule.field)
    values = sorted({*ROUND_NUMBERS, value}) if len(rule.values) > 100 else list(rule.values)
    changes = {**changes, rule.name: stepped(values, value, step)}
    if changes[rule.name] == getattr(preset, rule.field):
        del changes[rule.name]
    return changes


class Editor:
    """Each change that can be dealt is stored at once. For one that cannot, `problem` says why."""

    def __init__(self, settings: SettingsFile, lineup: Lineup, saved_as: str = "") -> None:
        self.game = GAMES[lineup.game]
        self.lineup = self._last_good = self._as_found = lineup
        self.saved_as = saved_as
        self.problem = ""
        self._settings = settings

    @property
    def levels(self) -> list[str]:
        return list(self.game.family.levels)

    def seat_all(self, players: Sequence[str]) -> None:
        if any(map(is_bot_file, players)):
            raise InputError("a bot is only loaded from the command line, with cardtui play --vs")
        self.change(structs.replace(self.lineup, vs=tuple(players)))

    def seat(self, place: int, player: str) -> None:
        self.seat_all([*self.lineup.vs[:place], player, *self.lineup.vs[place + 1 :]])

    def step_seat(self, place: int, step: int, people_too: bool = True) -> None:
        kinds = self.levels or ["random"]  # Without levels, any of them means "the computer".
        if people_too:
            kinds.append(HUMAN)
        kind = self.lineup.vs[place].partition(":")[0]
        self.seat(place, stepped(kinds, kind if kind in kinds else kinds[0], step))

    def step_seat_count(self, step: int) -> None:
        count = stepped(self.game.family.seats, len(self.lineup.vs) + 1, step)
        self.seat_all([*self.lineup.vs, *["random"] * count][: count - 1])

    def set_rule(self, rule: Rule, typed: object) -> None:
        changes = {**self.lineup.changes, rule.name: rule.read(typed)}
        self.change(structs.replace(self.lineup, changes=changes))

    def step_rule(self, rule: Rule, step: int) -> None:
        preset = self.game.preset(len(self.lineup.vs) + 1)
        changes = stepped_changes(preset, self.lineup.changes, rule, step)
        self.change(structs.replace(self.lineup, changes=changes))

    def reset(self) -> None:
        self.change(Lineup.usual(self.game.name))

    def revert(self) -> None:
        """Go back to the last line-up that could be dealt."""
        self.lineup, self.problem = self._last_good, ""

    def save_as(self, name: str) -> str:
        if not name:
            raise InputError("it needs a name to be saved.")
        if name.lower() != self.saved_as.lower() and self.lineup != self._as_found:
            self._store(self._as_found)  # The changes were meant for the new name alone.
        self.saved_as, self._as_found = name, self.lineup
        self._store(self.lineup)
        return f"{name} is on the menu now."

    def change(self, lineup: Lineup) -> None:
        self.lineup = lineup
        try:
            lineup.check(self._settings.values.name)
        except InputError as error:
            self.problem = f"This cannot be dealt: {error}."
            return
        self._last_good, self.problem = lineup, ""
        self._store(lineup)

    def _store(self, lineup: Lineup) -> None:
        if self.saved_as:
            self._settings.save_as(self.saved_as, lineup)
        else:
            self._settings.remember(lineup)
