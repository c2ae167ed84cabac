"""Adding the people who appear in stored games but are missing from `people.json`.

That happens when the games are from a release that had no such file, when the file could not be
written, and when games have been copied in.
"""

from collections.abc import Iterable
from typing import NamedTuple

from cardtui.core.engine import Seat
from cardtui.core.text import YOU
from cardtui.games.record.schema import RecordHeader
from cardtui.storage.people import old_records
from cardtui.storage.people.people import People
from cardtui.storage.people.person import PERSON_ID, OldName, Person, id_from_name


class MissingPeople(NamedTuple):
    """The players in some stored games who are not in the list of people."""

    # The players whose id is that of a person, each as their latest game has them.
    seats: list[Seat]
    # The names of this computer's players in records that have no ids.
    old_names: list[str]

    @property
    def is_empty(self) -> bool:
        return not self.seats and not self.old_names

    def add_to(self, people: People, name_in_settings: str) -> People:
        """Return a list of people with the missing people added.

        If the list is empty, the person who is named in the settings becomes the first person. If
        nobody else has played, the games played as "You" are theirs too.
        """
        is_first_list = len(people) == 0
        if is_first_list and not self.seats:
            people = self._with_first_person(name_in_settings)

        for seat in self.seats:
            is_first = is_first_list and seat.name == name_in_settings
            person = Person(id=seat.id, name=seat.name, face=seat.face, is_first=is_first)
            people = people.with_person(person)
        for name in self.old_names:
            people = _with_old_name(people, name)
        return people

    def _with_first_person(self, name: str) -> People:
        """Return a list that has only the first person, who is called `name`."""
        folded_names = {old_name.casefold() for old_name in self.old_names}
        is_only_player = folded_names <= {YOU.casefold(), name.casefold()}
        former_names = (YOU,) if is_only_player and name != YOU else ()
        person = Person(
            id=id_from_name(name), name=name, face="", is_first=True, former_names=former_names
        )
        return People().with_person(person)


def find_missing_people(people: People, headers: Iterable[RecordHeader]) -> MissingPeople:
    """Return the players that `people` lacks, from record headers that are given oldest first."""
    seat_by_id: dict[str, Seat] = {}
    old_names: dict[str, None] = {}  # A dict serves as a set that keeps its order.
    for header in headers:
        if old_records.is_old_record(header):
            for name in old_records.names_of_local_players(header):
                if not people.has_old_name(name):
                    old_names[name] = None

        for seat in header.seats:
            if seat.is_human and not people.find(seat.id) and PERSON_ID.fullmatch(seat.id):
                seat_by_id[seat.id] = seat
    return MissingPeople(list(seat_by_id.values()), list(old_names))


def _with_old_name(people: People, name: str) -> People:
    """Return the people, with someone owning the games that old records list under a name."""
    if people.has_old_name(name):
        return people

    person = people.find_by_saved_name(name) or people.find(id_from_name(name))
    if person is None:
        person = Person(id=id_from_name(name), name=name, face="")
        people = people.with_person(person)
    old_names = (*person.names_in_old_records, OldName(name))
    return people.with_changes(person.id, names_in_old_records=old_names)
