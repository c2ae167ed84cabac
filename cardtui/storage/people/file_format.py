"""Converting `people.json` to and from a list of people. docs/records.md describes the file."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, structs

from cardtui.core.errors import InputError
from cardtui.core.pictures import load_pictures
from cardtui.core.text import YOU, clean_name, quoted
from cardtui.core.text_files import decode_text
from cardtui.games.record.schema import FormatVersion
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.lobby.seats import free_face
from cardtui.storage.people.people import People
from cardtui.storage.people.person import DERIVED_ID_PREFIX, OldName, Person, id_from_name

FORMAT = 2


class PeopleFile(Struct):
    """The contents of `people.json`."""

    format: Literal[2]
    people: list[Person]


class Format1Person(Struct):
    """A person as release 1.2.0 stored them, when records identified their players by name."""

    name: str
    # Eight hex digits, which end the ids of the person's daily deals.
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]
    face: str
    is_first: bool = False
    earlier_names: list[OldName] = []
    games: dict[str, GameConfig] = {}

    def to_person(self) -> Person:
        name = clean_name(self.name) or YOU
        return Person(
            id=id_from_name(name),
            name=name,
            face=self.face,
            other_ids=(DERIVED_ID_PREFIX + self.key,),
            is_first=self.is_first,
            former_names=tuple(earlier.name for earlier in self.earlier_names),
            names_in_old_records=(*self.earlier_names, OldName(name)),
            games=self.games,
        )


class Format1File(Struct):
    format: Literal[1]
    people: list[Format1Person]


def encode(people: People) -> bytes:
    """Return the bytes of a `people.json` that lists the people."""
    compact_json = msgspec.json.encode(PeopleFile(format=2, people=list(people)))
    return msgspec.json.format(compact_json) + b"\n"


def decode(data: bytes) -> People:
    """Return the people in a `people.json` of any format.

    Raise `ValueError` or `msgspec.DecodeError` if the file is damaged.
    """
    text = decode_text(data)
    version = msgspec.json.decode(text, type=FormatVersion).format
    if version > FORMAT:
        raise InputError(f"format {quoted(version)} needs a newer cardtui")
    if version == 1:
        stored = [old.to_person() for old in msgspec.json.decode(text, type=Format1File).people]
    else:
        stored = msgspec.json.decode(text, type=PeopleFile).people

    all_ids = [person_id for person in stored for person_id in person.all_ids]
    if len(set(all_ids)) < len(all_ids):
        raise InputError("it lists someone twice")

    faces_in_use = [person.face for person in stored]
    people = []
    for person in stored:
        _check_configs(person)
        face = person.face
        if face not in load_pictures().faces:
            face = free_face("", faces_in_use)
            faces_in_use.append(face)
        people.append(structs.replace(person, name=clean_name(person.name) or YOU, face=face))
    return People(people)


def _check_configs(person: Person) -> None:
    """Raise `InputError` if any of a person's game configs cannot be played."""
    for variant_name, config in person.games.items():
        if config.game != variant_name:
            raise InputError(f"the set-up for {variant_name} is of another game")
        config.check()
