"""The people who play at this computer, as stored in `people.json`.

A game's record identifies players only by name, and is not rewritten when a player is renamed. To
match old records, each person keeps their earlier names and the time at which each name ended.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from datetime import UTC, datetime
from operator import itemgetter
from typing import Annotated, Literal
from zlib import crc32

import msgspec
from msgspec import Meta, Struct, structs

from cardtui.core.engine import Seat, human_seats
from cardtui.core.errors import InputError
from cardtui.core.pictures import load_pictures
from cardtui.core.text import YOU, clean_name, printable
from cardtui.core.text_files import decode_text, read_at_most
from cardtui.games.record.schema import RecordHeader
from cardtui.session.lobby.game_config import GameConfig
from cardtui.storage.files import DataDir, locked

MAX_FILE_BYTES = 1024 * 1024
MAX_ERROR_LENGTH = 120


class EarlierName(Struct, frozen=True):
    """A name that a person used to have, and the time at which they changed it."""

    name: str
    until: Annotated[datetime, Meta(tz=True)]


class Person(Struct):
    """Someone who plays at this computer."""

    name: str
    # Eight hex digits that identify the person, and stay the same when the person is renamed.
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]
    face: str  # The animal that is shown as the person's picture.
    # True for the first person who played at this computer, who is treated specially in two ways.
    # Their latest game configs are stored in settings.toml, not in `games` below. And when they
    # play the deal of the day, the saved game's id normally leaves out their `key`.
    is_first: bool = False
    earlier_names: list[EarlierName] = []
    games: dict[str, GameConfig] = {}  # The person's latest game config for each variant.

    def has_name(self, name: str) -> bool:
        """Return whether `name` is the person's current name, ignoring case."""
        return self.name.casefold() == name.casefold()


class PeopleFile(Struct):
    """The contents of `people.json`."""

    format: Literal[1]
    people: list[Person]


class PeopleStore:
    """Looks up and changes the people in `people.json`.

    Looking up an unknown name gives a new `Person`, who joins the `stored` list only when there is
    something about them to save.
    """

    def __init__(self, data_dir: DataDir) -> None:
        self._data_dir = data_dir
        self.path = data_dir.data_path / "people.json"
        self.stored: list[Person] = []
        self._has_unsaved_changes = False
        # True if `people.json` was missing, or listed nobody, when the program started.
        self.is_new = self.reload() and not self.stored

    def create_from_settings(self, name: str, names_in_games: list[str]) -> None:
        """Fill an empty people.json with the user's name and the names found in stored games.

        `name`, which comes from settings.toml, becomes this computer's first person (`is_first`).
        If nobody else appears in the stored games, games played under the default name, "You", are
        credited to that person too. If `names_in_games` is empty, nothing is written to disk.
        """
        folded_names = {other_name.casefold() for other_name in names_in_games}
        is_only_player = folded_names <= {YOU.casefold(), name.casefold()}

        with self._changing() if names_in_games else nullcontext():
            if not self.stored:
                first_person = self._find_or_add(YOU if is_only_player else name)
                first_person.is_first = True
                self._set_name(first_person, name)
                for other_name in names_in_games:
                    self._find_or_add(other_name)

    def reload(self) -> bool:
        """Read `people.json` again, to pick up changes from other windows.

        If the file is damaged, queue a warning and return False. A missing file is not an error.
        Changes that could not be saved are kept in preference to the file's contents.
        """
        try:
            people = _parse_people(read_at_most(self.path, MAX_FILE_BYTES))
        except (FileNotFoundError, NotADirectoryError):
            return True
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            cause = printable(getattr(error, "strerror", None) or str(error))[:MAX_ERROR_LENGTH]
            self._data_dir.warn_once(
                f"Changes to people last only until you quit: mend {self.path} ({cause})"
            )
            return False

        if not self._has_unsaved_changes:
            self.stored = people
        return True

    def find_by_name(self, name: str, when: datetime | None = None) -> Person:
        """Return the person who had `name` at the time `when`.

        Failing that, return the person who has the name now, or else the last person who had the
        name, or else a new person who is not yet stored.
        """
        former_owners = [
            (earlier.until, person)
            for person in self.stored
            for earlier in person.earlier_names
            if earlier.name.casefold() == name.casefold()
        ]
        former_owners.sort(key=itemgetter(0))

        for until, person in former_owners:
            if when and when < until:
                return person
        for person in self.stored:
            if person.has_name(name):
                return person
        if former_owners:
            _, last_owner = former_owners[-1]
            return last_owner
        return self._new_person(name)

    def person_in_seat(self, header: RecordHeader, seat: int) -> Person:
        """Return the person who played in one seat of a stored game.

        A user who has given no name is called "You". In a game with other humans, the record calls
        that user "Player 1", "Host" or "Guest" instead, so those names are looked up as "You".
        """
        if not header.hosted:
            placeholder_name = "Player 1"
        elif seat == 0:
            placeholder_name = "Host"
        else:
            placeholder_name = "Guest"

        name = header.seats[seat].name
        if seat == header.own_seat and name == placeholder_name:
            name = YOU
        return self.find_by_name(name, header.updated)

    def seat_of(self, person: Person, header: RecordHeader) -> int | None:
        """Return a person's seat in a game, or None if the person did not play in the game."""
        for seat in human_seats(header.seats):
            if self.person_in_seat(header, seat).key == person.key:
                return seat
        return None

    def seats_with_current_names(self, header: RecordHeader) -> tuple[Seat, ...]:
        """Return a game's seats with each person's current name in place of the recorded name.

        If two seats would then have the same name, return the seats unchanged.
        """
        if not self.stored:
            return header.seats

        seats = list(header.seats)
        for seat in human_seats(seats):
            name = self.person_in_seat(header, seat).name
            if name != YOU:
                seats[seat] = structs.replace(seats[seat], name=name)

        has_unique_names = len({seat.name for seat in seats}) == len(seats)
        return tuple(seats) if has_unique_names else header.seats

    @property
    def least_used_face(self) -> str:
        """The animal picture that the fewest people in `people.json` have as their face."""
        faces_in_use = [person.face for person in self.stored]
        return min(load_pictures().faces, key=faces_in_use.count)

    def face_of(self, person: Person) -> str:
        """Return a person's animal picture, or the least used picture if theirs is not valid."""
        return person.face if person.face in load_pictures().faces else self.least_used_face

    @contextmanager
    def editing(self, name: str) -> Iterator[Person]:
        """Give the named person to a `with` block, and save the block's changes when it ends."""
        with self._changing():
            yield self._find_or_add(name)

    def ensure_stored(self, names: list[str]) -> None:
        """Save a new person for each name that matches nobody's current or earlier name."""
        with self._changing():
            for name in names:
                self._find_or_add(name)

    def add(self, name: str, face: str) -> None:
        """Save a new person, even if someone else used to have the same name.

        Raise `InputError` if someone has the name now.
        """
        with self._changing():
            if any(person.has_name(name) for person in self.stored):
                raise InputError(f"there is already someone called {name}.")
            self.stored.append(structs.replace(self._new_person(name), face=face))

    def rename(self, old_name: str, new_name: str, allow_merge: bool) -> None:
        """Change a person's name.

        If someone else has the new name, merge the renamed person into that person when
        `allow_merge` is true, and otherwise raise `InputError`.
        """
        with self.editing(old_name) as person:
            name_owner = next((other for other in self.stored if other.has_name(new_name)), person)
            is_merge = name_owner is not person
            if is_merge and not allow_merge:
                raise InputError(f"there is already someone called {name_owner.name}.")

            self._set_name(person, new_name)
            if is_merge:
                name_owner.earlier_names += person.earlier_names
                self.stored.remove(person)

    def remove(self, name: str) -> None:
        """Remove the named person from `people.json`."""
        with self.editing(name) as person:
            self.stored.remove(person)

    def _set_name(self, person: Person, name: str) -> None:
        """Rename a person, keeping the old name so that their old games can still be matched.

        A change of letter case alone is not kept, because names are compared ignoring case.
        """
        if not person.has_name(name):
            person.earlier_names.append(EarlierName(person.name, datetime.now(UTC)))
        person.name = name

    def _find_or_add(self, name: str) -> Person:
        """Return the named person, adding a new person to `stored` if the name is unknown."""
        person = self.find_by_name(name)
        if person not in self.stored:
            self.stored.append(person)
        return person

    def _new_person(self, name: str) -> Person:
        """Return a new person with an unused key, without storing the person.

        The key is a hash of the name, so that two windows choose the same key before either saves.
        """
        checksum = crc32(ascii(name.casefold()).encode())
        while any(person.key == f"{checksum:08x}" for person in self.stored):
            checksum = crc32(b"again", checksum)

        is_first = name == YOU and not any(person.is_first for person in self.stored)
        return Person(name, key=f"{checksum:08x}", face="", is_first=is_first)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Reload `people.json` before a `with` block, and save the file after the block.

        A file lock is held throughout, because another window may be changing the file too. A
        damaged file is never overwritten.
        """
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(self.path.with_name(".people.lock")))
            except OSError as error:
                self._data_dir.warn_cannot_write(error)
            is_file_valid = self.reload()

            yield

            for person in self.stored:
                person.face = self.face_of(person)
            compact_json = msgspec.json.encode(PeopleFile(format=1, people=self.stored))
            data = msgspec.json.format(compact_json) + b"\n"
            is_saved = is_file_valid and self._data_dir.write(self.path, data)
            self._has_unsaved_changes = not is_saved


def _parse_people(data: bytes) -> list[Person]:
    """Decode the bytes of `people.json`, clean each name, and check each game config."""
    people = msgspec.json.decode(decode_text(data), type=PeopleFile).people
    for person in people:
        person.name = clean_name(person.name) or YOU
        for variant_name, config in person.games.items():
            if config.game != variant_name:
                raise InputError(f"the set-up for {variant_name} is of another game")
            config.check()
    return people
