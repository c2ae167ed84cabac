"""The game configs (opponents and house rules) that the current person plays with."""

from msgspec import structs

from cardtui.app.local_people import LocalPeople
from cardtui.core.engine import Seat
from cardtui.core.errors import InputError
from cardtui.core.names import name_key
from cardtui.core.text import YOU, quoted
from cardtui.games.record.model import Record
from cardtui.session.lobby.game_config import GameConfig, single_opponent_level
from cardtui.session.lobby.seats import complete_seats
from cardtui.storage.settings import SettingsFile


class GameConfigs:
    """Finds, checks and saves the current person's game configs."""

    def __init__(self, settings: SettingsFile, local_people: LocalPeople) -> None:
        self._settings = settings
        self._local_people = local_people
        # The name of the variant last played in this run, which the full-screen menu highlights.
        self.last_variant_name = ""
        # Game configs that the menu offers in place of the saved ones until the program exits. The
        # dictionary is keyed by (`Person.id`, variant name).
        self._temporary_configs: dict[tuple[str, str], GameConfig] = {}

    def for_variant(self, variant_name: str) -> GameConfig:
        """Return the game config (opponents and house rules) that the current person last used.

        Each variant has its own config. The settings file stores the configs of the first person
        added on this computer. Any other person who has no config yet borrows the house rules from
        that file, and plays the default opponent.
        """
        person = self._local_people.current_person
        settings_config = self._settings.values.config_for(variant_name)
        if self._local_people.people.find(person.id) and not person.is_first:
            default_opponents = GameConfig.default(variant_name).vs
            settings_config = structs.replace(settings_config, vs=default_opponents)

        config = (
            self._temporary_configs.get((person.id, variant_name))
            or person.games.get(variant_name)
            or settings_config
        )
        return self.with_current_names(config)

    def with_current_names(self, config: GameConfig) -> GameConfig:
        """Return a stored game config in which each opponent has their present name.

        If the config seats the current person, as one that someone else saved may, their seat goes
        to the one other person who is not in the game. If there is not exactly one such person, it
        goes to a human with no name.
        """
        current_person = self._local_people.current_person
        for name in config.people_names:
            if person := self._local_people.people.find_by_saved_name(name):
                config = config.with_person_renamed(name, person.name)

        names_in_game = [current_person.name, *config.people_names]
        unseated_names = [
            person.name
            for person in self._local_people.people
            if not person.is_unnamed and person.name not in names_in_game
        ]
        replacement = unseated_names[0] if len(unseated_names) == 1 else YOU
        return config.with_person_renamed(current_person.name, replacement)

    def save_as_last(self, config: GameConfig) -> None:
        """Save a game config as the current person's latest, for the menu to offer next time."""
        person = self._local_people.current_person
        self._temporary_configs.pop((person.id, config.game), None)
        if person.is_first and config.game not in person.games:
            self._settings.save_last_config(config)
        else:
            self._local_people.save_config(config)

    def seats_for(self, config: GameConfig) -> tuple[Seat, ...]:
        """Return the seats of a game with a config, as they would be now. Nobody is stored."""
        seats = [self._local_people.current_person.seat]
        for seat in config.opponent_seats:
            is_named_human = seat.is_human and seat.name
            person = self._local_people.people.find_by_name(seat.name) if is_named_human else None
            seats.append(person.seat if person else seat)
        return complete_seats(seats)

    def check(self, config: GameConfig) -> None:
        """Raise `InputError` if a config cannot be dealt for the current person."""
        config.check()
        self.check_nobody_sits_twice(config)

    def check_nobody_sits_twice(self, config: GameConfig) -> None:
        """Raise `InputError` if two of a game's names mean one person, as "Leo" and "Leo!" do."""
        names = [self._local_people.current_person.name, *config.people_names]
        people = [self._local_people.people.find_by_name(name) or name_key(name) for name in names]
        for index, name in enumerate(names):
            if people[index] in people[:index]:
                raise InputError(f"two players are called {quoted(name)}: rename one of them")

    def remember_for_menu(self, record: Record) -> None:
        """Make the menu default to this game's variant and computer level, until cardtui exits.

        The level, such as "expert", replaces the opponent in the variant's menu item only if that
        opponent is a single computer. It is not replaced if the user has saved the same set-up
        under a name, because that set-up has a menu item of its own.
        """
        self.last_variant_name = record.game

        menu_config = self.for_variant(record.game)
        level = single_opponent_level(record.seats)
        has_named_config = any(
            (saved.game, saved.vs, saved.rules) == (record.game, (level,), record.rules)
            for saved in self._settings.values.saved.values()
        )
        if level and single_opponent_level(menu_config.seats()) and not has_named_config:
            key = (self._local_people.current_person.id, record.game)
            self._temporary_configs[key] = structs.replace(menu_config, vs=(level,))
