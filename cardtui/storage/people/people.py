"""The list of this computer's people: finding a person, and changing the list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from msgspec import structs

from cardtui.core.engine import Seat
from cardtui.core.names import name_key, unique_name
from cardtui.core.text import YOU
from cardtui.games.record.schema import RecordHeader
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.lobby.seats import complete_seats, free_face
from cardtui.storage.people import old_records
from cardtui.storage.people.person import OldName, Person

END_OF_TIME = datetime.max.replace(tzinfo=UTC)


class People:
    """An immutable list of people, which any thread may read. A change returns a new list.

    A change never fails: it may be made again, after another window has changed the list. So a
    name that has been taken meanwhile gets a number, and a change to a missing person is ignored.
    """

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self._people = tuple(people)
        self._by_id = {id_: person for person in self._people for id_ in person.all_ids}
        # The results of `current_seats`, which is called for each of thousands of stored games.
        self._current_seats: dict[object, tuple[Seat, ...]] = {}

    def __iter__(self) -> Iterator[Person]:
        return iter(self._people)

    def __len__(self) -> int:
        return len(self._people)

    # Finding a person

    def find(self, person_id: str) -> Person | None:
        """Return the person with the given id, or None if nobody in the list has that id."""
        return self._by_id.get(person_id)

    def find_by_name(self, name: str) -> Person | None:
        """Return the person who has a name now, however it was typed, or None."""
        namesakes = self._by_name_key.get(name_key(name), [])
        for person in namesakes:
            if person.name.casefold() == name.casefold():
                return person
        return namesakes[0] if namesakes else None

    def find_by_saved_name(self, name: str) -> Person | None:
        """Return the person whom a name in a file means, or None.

        The file may be out of date. So if nobody has the name now, someone who once had it will do.
        """
        if person := self.find_by_name(name):
            return person
        for person in reversed(self._people):
            if name_key(name) in map(name_key, person.former_names):
                return person
        return None

    @property
    def has_first_person(self) -> bool:
        return any(person.is_first for person in self._people)

    @property
    def faces_in_use(self) -> list[str]:
        return [person.face for person in self._people]

    # Finding who played a game

    def owner_of(self, header: RecordHeader, seat: int) -> Person | None:
        """Return the person who played in a seat of a game, or None for a guest or a computer."""
        player = header.seats[seat]
        if not player.is_human:
            return None
        if player.id:
            return self.find(player.id)
        return old_records.find_owner(header, seat, self._holders_by_old_name)

    def owners(self, header: RecordHeader) -> list[tuple[Person, int]]:
        """Return each person who played in a game, with their seat.

        If two of the players were later merged, the game counts once: for the one who was kept.
        """
        owners_by_id: dict[str, tuple[Person, int]] = {}
        for seat, player in enumerate(header.seats):
            person = self.owner_of(header, seat)
            if person is None:
                continue
            is_kept_player = player.id == person.id if player.id else player.name == person.name
            if is_kept_player or person.id not in owners_by_id:
                owners_by_id[person.id] = (person, seat)
        return list(owners_by_id.values())

    def seat_of(self, person: Person, header: RecordHeader) -> int | None:
        """Return a person's seat in a game, or None if the person did not play in the game."""
        for owner, seat in self.owners(header):
            if person.id in owner.all_ids:
                return seat
        return None

    def current_seats(self, header: RecordHeader, marks_namesakes: bool = True) -> tuple[Seat, ...]:
        """Return a stored game's seats, each with an id and its player's present name and face.

        With `marks_namesakes`, a player at another computer who has the name of someone here is
        called, for example, "Ben (remote)". A player who has since been merged into an opponent
        keeps the name that the record has.
        """
        owners_by_seat = {seat: person for person, seat in self.owners(header)}
        owners = [owners_by_seat.get(seat) for seat in range(len(header.seats))]
        marks_namesakes = marks_namesakes and (header.hosted or header.own_seat != 0)
        key = (header.seats, marks_namesakes, *(owner and owner.id for owner in owners))
        if key not in self._current_seats:
            self._current_seats[key] = complete_seats(
                [
                    self._current_seat(seat, owner, marks_namesakes)
                    for seat, owner in zip(header.seats, owners, strict=True)
                ]
            )
        return self._current_seats[key]

    def _current_seat(self, seat: Seat, owner: Person | None, marks_namesakes: bool) -> Seat:
        if owner:
            return structs.replace(owner.seat, id=seat.id or owner.id)
        if not seat.is_human:
            return seat
        if not seat.id and old_records.NUMBERED_PLAYER.fullmatch(seat.name):
            return structs.replace(seat, name="")
        if marks_namesakes and self.find_by_name(seat.name):
            return structs.replace(seat, name=f"{seat.name} (remote)")
        return seat

    def has_old_name(self, name: str) -> bool:
        """Return whether anyone here owns the games that old records list under a name."""
        return name.casefold() in self._holders_by_old_name

    # Changing the list

    def with_person(self, person: Person) -> "People":
        """Return the list with a person added, under another name or face if theirs is taken."""
        if self.find(person.id):
            return self

        face = person.face
        has_free_face = free_face("", self.faces_in_use) not in self.faces_in_use
        if has_free_face or not face:
            face = free_face(face, self.faces_in_use)
        name = person.name
        if person.is_unnamed and self.find_by_name(YOU):
            name = face.title()

        added = structs.replace(
            person,
            name=unique_name(name, [other.name for other in self._people]),
            face=face,
            is_first=person.is_first and not self.has_first_person,
        )
        return People([*self._people, added])

    def with_changes(self, person_id: str, **changes: Any) -> "People":
        """Return the list with some fields of one person changed."""
        changed = self.find(person_id)
        return People(
            structs.replace(person, **changes) if person is changed else person
            for person in self._people
        )

    def with_config(self, person_id: str, config: GameConfig) -> "People":
        """Return the list with a game config as a person's latest for its variant."""
        person = self.find(person_id)
        if person is None:
            return self
        return self.with_changes(person_id, games=person.games | {config.game: config})

    def with_new_name(self, person_id: str, name: str) -> "People":
        """Return the list with a person renamed."""
        person = self.find(person_id)
        if person is None or person.name == name:
            return self
        other_names = [other.name for other in self._people if other is not person]
        former_names = _without_repeats(*person.former_names, person.name)
        name = unique_name(name, other_names)
        people = self.with_changes(person_id, name=name, former_names=former_names)
        return people._with_configs_renamed(person.name, name)

    def with_merge(self, merged_id: str, kept_id: str) -> "People":
        """Return the list with one person merged into another, who keeps their name and face."""
        merged = self.find(merged_id)
        kept = self.find(kept_id)
        if merged is None or kept is None or merged is kept:
            return self

        people = self.without(merged_id).with_changes(
            kept_id,
            other_ids=(*kept.other_ids, *merged.all_ids),
            is_first=kept.is_first or merged.is_first,
            former_names=_without_repeats(*kept.former_names, *merged.former_names, merged.name),
            names_in_old_records=(*kept.names_in_old_records, *merged.names_in_old_records),
            games=merged.games | kept.games,
        )
        return people._with_configs_renamed(merged.name, kept.name)

    def without(self, person_id: str) -> "People":
        """Return the list with a person removed."""
        removed = self.find(person_id)
        return People(person for person in self._people if person is not removed)

    def _with_configs_renamed(self, old_name: str, new_name: str) -> "People":
        """Return the list with an opponent renamed in everyone's game configs."""
        people = []
        for person in self._people:
            games = {
                variant_name: config.with_person_renamed(old_name, new_name)
                for variant_name, config in person.games.items()
            }
            people.append(structs.replace(person, games=games))
        return People(people)

    # Indexes, which are built when they are first needed

    @cached_property
    def _by_name_key(self) -> dict[str, list[Person]]:
        people_by_key = defaultdict(list)
        for person in self._people:
            people_by_key[name_key(person.name)].append(person)
        return dict(people_by_key)

    @cached_property
    def _holders_by_old_name(self) -> dict[str, list[tuple[OldName, Person]]]:
        """The people who have had each name in old records, earliest first."""
        holders_by_name = defaultdict(list)
        for person in self._people:
            for old_name in person.names_in_old_records:
                holders_by_name[old_name.name.casefold()].append((old_name, person))
        for holders in holders_by_name.values():
            holders.sort(key=lambda holder: holder[0].until or END_OF_TIME)
        return dict(holders_by_name)


def _without_repeats(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
