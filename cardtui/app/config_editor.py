"""A set-up for play at this keyboard, which is kept as it is changed."""

from collections.abc import Sequence

from cardtui.app.state import Club
from cardtui.core.engine import HUMAN
from cardtui.core.errors import InputError
from cardtui.core.text import clean_name
from cardtui.games.registry import GAMES
from cardtui.session.bot_loading.loader import is_bot_file
from cardtui.session.lobby.game_config import Lineup
from cardtui.session.lobby.lobby import Setup
from cardtui.session.lobby.player import HOST, Player


class Editor(Setup):
    """Each change that can be dealt is stored at once. For one that cannot, `problem` says why."""

    def __init__(self, club: Club, lineup: Lineup, saved_as: str = "", keeps: bool = True) -> None:
        """Unless it `keeps` them, changes leave the game's own row on the menu alone."""
        super().__init__(GAMES[lineup.game], [], {})
        self.saved_as, self.keeps, self._club = saved_as, keeps, club
        self._last_good = self._as_found = lineup
        self.revert()
        self.listeners.append(self.store)

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.game.name, tuple(it.spec for it in self.players[1:]), self.changes)

    def seat_all(self, vs: Sequence[str]) -> None:
        if any(map(is_bot_file, vs)):
            raise InputError("a bot is only loaded from the command line, with cardtui play --vs")
        with self.changing():
            self.players = [Player(HOST), *map(Player.of, vs)]

    def remove(self, player: Player) -> None:
        if player.kind == HOST:
            raise InputError("the first seat is yours, so it stays.")
        if len(self.players) == min(self.game.family.seats):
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
        self.changes = {}
        self.seat_all([self.game.opponent])

    def revert(self) -> None:
        """Go back to the last set-up that could be dealt."""
        self.players = [Player(HOST), *map(Player.of, self._last_good.vs)]
        self.changes = self._last_good.changes

    def save_as(self, name: str) -> str:
        if not name:
            raise InputError("it needs a name to be saved.")
        if name.lower() != self.saved_as.lower() and self.lineup != self._as_found:
            self._write(self._as_found)  # The changes were meant for the new name alone.
        self.saved_as, self._as_found = name, self.lineup
        self._write(self.lineup)
        return f"{name} is on the menu now."

    def check(self) -> None:
        self._club.with_present_names(self.lineup).check(self._club.person.name)

    def store(self) -> None:
        if not self.problem:
            self._last_good = self.lineup
            self._write(self.lineup)

    def _write(self, lineup: Lineup) -> None:
        if self.saved_as:
            self._club.settings.save_as(self.saved_as, lineup)
        elif self.keeps:
            self._club.remember(lineup)
