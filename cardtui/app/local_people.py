"""Which of this computer's people is playing in this window, and whom a typed name means."""

from cardtui.core.text import YOU, clean_name
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.lobby.seats import free_face
from cardtui.storage.game_store import GameStore
from cardtui.storage.people.people import People
from cardtui.storage.people.person import Person, id_from_name, new_person_id
from cardtui.storage.people.store import PeopleStore


class LocalPeople:
    """The people who play at this computer, as one window knows them.

    A new person is stored only when they first play, so that a mistyped name leaves no trace.
    """

    def __init__(
        self, people_store: PeopleStore, game_store: GameStore, name_in_settings: str
    ) -> None:
        self._people_store = people_store
        self._game_store = game_store
        # The person who is playing, or None until the name in the settings has been looked up.
        self._current_person: Person | None = None
        self._name_in_settings = name_in_settings
        self._name_the_only_person()
        # Whether a user with no name has been asked for one in this run, and has given none.
        self.has_declined_name = False

    @property
    def people(self) -> People:
        """The list of people, as it was last read."""
        return self._people_store.people

    @property
    def current_person(self) -> Person:
        """The person who is playing in this window. They may not be stored until they play."""
        if self._current_person is None:
            name = self._name_in_settings
            person = self.people.find_by_saved_name(name) or self.person_called(name)
            # Store the person if there are games, or every launch would search those games again.
            has_games = not self._game_store.is_empty()
            self._current_person = self.store(person) if has_games else person
        return self.people.find(self._current_person.id) or self._current_person

    @current_person.setter
    def current_person(self, person: Person) -> None:
        self._current_person = person

    def _name_the_only_person(self) -> None:
        """Rename "You" if nobody else is stored and the user has put a name in the settings."""
        if [person.name for person in self.people] == [YOU] and self._name_in_settings != YOU:
            (person,) = self.people
            name = self._name_in_settings
            self._people_store.change(lambda people: people.with_new_name(person.id, name))

    @property
    def needs_name(self) -> bool:
        """Whether to ask the user's name before they play with other people."""
        return self.current_person.is_unnamed and not self.has_declined_name

    def person_called(self, name: str) -> Person:
        """Return the person who has a name now, or else a new person who is not yet stored."""
        name = clean_name(name) or YOU
        if not self.people.find_by_name(name):
            # Listing the games adds any of their players who are missing from people.json.
            self._game_store.list_games()
        if person := self.people.find_by_name(name):
            return person

        # With nobody stored, people.json may be damaged or unwritable, so the id must be one that a
        # later run can work out again.
        person_id = new_person_id() if self.people else id_from_name(name)
        is_first = name in (YOU, self._name_in_settings) and not self.people.has_first_person
        face = free_face("", self.people.faces_in_use)
        return Person(id=person_id, name=name, face=face, is_first=is_first)

    def store(self, person: Person) -> Person:
        """Add a person from `person_called` to people.json if they are not there, and return them.

        If another window has just stored someone with their name, that is the same person.
        """

        def find_in(people: People) -> Person | None:
            return people.find(person.id) or people.find_by_name(person.name)

        if not self.people.find(person.id):
            self._people_store.reload()
        if not find_in(self.people):
            self._people_store.change(lambda people: people.with_person(person))

        stored = find_in(self.people) or person
        if self._current_person == person:
            self._current_person = stored
        return stored

    def store_current_person(self) -> Person:
        """Add the current person to people.json if they are not there, and return them."""
        return self.store(self.current_person)

    def store_person_called(self, name: str) -> Person:
        """Return the person who has a name, after adding them to people.json if they are new."""
        return self.store(self.person_called(name))

    def save_config(self, config: GameConfig) -> None:
        """Store a game config as the current person's latest for its variant."""
        person_id = self.store_current_person().id
        self._people_store.change(lambda people: people.with_config(person_id, config))
