"""The editor behind the set-up screens, which saves a local game's config as it is changed."""

from collections.abc import Sequence

from cardtui.app.state import AppState
from cardtui.core.engine import HUMAN, Seat
from cardtui.core.errors import InputError
from cardtui.core.text import clean_name
from cardtui.games.base.levels import DEFAULT_LEVEL
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.loader import is_bot_file
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.lobby.lobby import Lobby, cycle_value
from cardtui.session.lobby.player import HOST, Player


class ConfigEditor(Lobby):
    """A lobby for editing the players and house rules of a game on this computer.

    Each change is saved at once if the resulting game can be dealt. If the game cannot be dealt,
    nothing is saved and `problem` says why.
    """

    def __init__(
        self,
        app_state: AppState,
        config: GameConfig,
        config_name: str = "",
        remembers_as_last: bool = True,
    ) -> None:
        """Start editing a game config (a game's variant, opponents and house rules).

        `config_name` is the name of a config that the user saved earlier, and edits are written to
        that config. With no such name, edits replace the config that the main menu offers for the
        variant, unless `remembers_as_last` is false.
        """
        super().__init__(VARIANTS[config.game], [], {})
        self.config_name = config_name
        self.remembers_as_last = remembers_as_last
        self._app_state = app_state
        self._last_valid_config = config
        # The config as it was when editing began, or when `save_as` was last called. Saving under a
        # new name puts this version back under the old name.
        self._original_config = config

        self.revert()
        self.listeners.append(self.save_if_valid)

    @property
    def config(self) -> GameConfig:
        """The game config as edited so far, which may not be valid."""
        opponents = tuple(player.spec for player in self.players[1:])
        return GameConfig(self.variant.name, opponents, self.rule_changes)

    def set_opponents(self, specs: Sequence[str]) -> None:
        """Replace every player but the first. Each spec is written as for the `--vs` option."""
        if any(map(is_bot_file, specs)):
            raise InputError("a bot is only loaded from the command line, with cardtui play --vs")
        with self.changing():
            self.players = [Player(HOST), *map(Player.from_spec, specs)]

    def remove(self, player: Player) -> None:
        """Remove an opponent, or raise `InputError` if too few players would be left."""
        if player.kind == HOST:
            raise InputError("the first seat is yours, so it cannot be removed.")
        if len(self.players) == min(self.variant.game_type.seat_counts):
            raise InputError("a game needs two players, so add someone else first.")
        super().remove(player)

    def seat_person(self, player: Player, name: str) -> None:
        """Replace a player in the lobby with a human called `name`, who plays at this keyboard."""
        with self.changing():
            player.kind = HUMAN
            player.chosen_level = ""
            player.name = clean_name(name)

    def cycle_player(self, player: Player, step: int) -> None:
        """Change an opponent to the choice `step` places further on: each level, then a human."""
        # War has no difficulty levels, so it offers just one computer.
        levels = list(self.variant.game_type.levels) or [DEFAULT_LEVEL]
        kinds = [*levels, HUMAN]
        with self.changing():
            current_kind = player.kind if player.kind in kinds else DEFAULT_LEVEL
            player.kind = cycle_value(kinds, current_kind, step)
            player.name = player.chosen_level = ""

    def cycle_level(self, step: int) -> None:
        """Change the only opponent, a computer, to the level `step` places further on."""
        super().cycle_player(self.players[1], step)

    def seats(self) -> tuple[Seat, ...]:
        """Return the seats that the game would have."""
        return self._app_state.configs.seats_for(self.config)

    def assign_name_and_face(self, player: Player) -> str:
        """Do nothing, because a config's players get their names and faces when it is dealt."""
        return ""

    def reset(self) -> None:
        """Go back to the variant's preset rules and default opponent."""
        self.rule_changes = {}
        self.set_opponents([self.variant.default_opponent])

    def revert(self) -> None:
        """Go back to the last game config that could be dealt."""
        self.players = [Player(HOST), *map(Player.from_spec, self._last_valid_config.vs)]
        self.rule_changes = self._last_valid_config.changes

    def save_as(self, name: str) -> str:
        """Save the game config under a name on the menu, and return a confirmation message."""
        if not name:
            raise InputError("a set-up needs a name to be saved.")

        is_new_name = name.lower() != self.config_name.lower()
        if is_new_name and self.config != self._original_config:
            # The user wants the edits saved under a new name only. Autosaving has already written
            # them over the original config, so put the original back.
            self._write(self._original_config)

        self.config_name = name
        self._original_config = self.config
        self._write(self.config)
        return f"{name} is on the menu now."

    def check(self) -> None:
        """Raise `InputError` if the game cannot be dealt with the current person in seat 0."""
        self._app_state.configs.check(self.config)

    def save_if_valid(self) -> None:
        """Save the game config if the game can be dealt. This is called after every change."""
        if not self.problem:
            self._last_valid_config = self.config
            self._write(self.config)

    def _write(self, config: GameConfig) -> None:
        """Save a game config under `config_name`, or else as its variant's last config."""
        if self.config_name:
            self._app_state.settings.save_named_config(self.config_name, config)
        elif self.remembers_as_last:
            self._app_state.configs.save_as_last(config)
