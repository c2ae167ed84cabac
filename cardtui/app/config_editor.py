"""A set-up for play at this keyboard, which is kept as it is changed."""

from collections.abc import Sequence

from cardtui.app.state import AppState
from cardtui.core.engine import HUMAN
from cardtui.core.errors import InputError
from cardtui.core.text import clean_name
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.loader import is_bot_file
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import HOST, Player


class ConfigEditor(Lobby):
    """Each change that can be dealt is stored at once. For one that cannot, `problem` says why."""

    def __init__(
        self,
        app_state: AppState,
        config: GameConfig,
        saved_as: str = "",
        saves_changes: bool = True,
    ) -> None:
        """Unless it `saves_changes` them, changes leave the game's own row on the menu alone."""
        super().__init__(VARIANTS[config.game], [], {})
        self.saved_as, self.saves_changes, self._app_state = saved_as, saves_changes, app_state
        self._last_good = self._as_found = config
        self.revert()
        self.listeners.append(self.store)

    @property
    def config(self) -> GameConfig:
        return GameConfig(
            self.variant.name, tuple(it.spec for it in self.players[1:]), self.rule_changes
        )

    def set_opponents(self, vs: Sequence[str]) -> None:
        if any(map(is_bot_file, vs)):
            raise InputError("a bot is only loaded from the command line, with cardtui play --vs")
        with self.changing():
            self.players = [Player(HOST), *map(Player.from_spec, vs)]

    def remove(self, player: Player) -> None:
        if player.kind == HOST:
            raise InputError("the first seat is yours, so it stays.")
        if len(self.players) == min(self.variant.game_type.seat_counts):
            raise InputError("a game needs two: add someone else first.")
        super().remove(player)

    def seat_person(self, player: Player, name: str) -> None:
        with self.changing():
            player.kind, player.name = HUMAN, clean_name(name)

    def rename(self, player: Player, typed: str) -> str:
        """A name that is taken is a `problem` here, as whoever typed it can mend it."""
        with self.changing():
            player.name = clean_name(typed)
        return ""

    def reset(self) -> None:
        self.rule_changes = {}
        self.set_opponents([self.variant.default_opponent])

    def revert(self) -> None:
        """Go back to the last set-up that could be dealt."""
        self.players = [Player(HOST), *map(Player.from_spec, self._last_good.vs)]
        self.rule_changes = self._last_good.changes

    def save_as(self, name: str) -> str:
        if not name:
            raise InputError("it needs a name to be saved.")
        if name.lower() != self.saved_as.lower() and self.config != self._as_found:
            self._write(self._as_found)  # The changes were meant for the new name alone.
        self.saved_as, self._as_found = name, self.config
        self._write(self.config)
        return f"{name} is on the menu now."

    def check(self) -> None:
        self._app_state.with_current_names(self.config).check(self._app_state.current_person.name)

    def store(self) -> None:
        if not self.problem:
            self._last_good = self.config
            self._write(self.config)

    def _write(self, config: GameConfig) -> None:
        if self.saved_as:
            self._app_state.settings.save_named_config(self.saved_as, config)
        elif self.saves_changes:
            self._app_state.save_last_config(config)
