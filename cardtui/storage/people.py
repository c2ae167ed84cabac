"""The people who play at this computer, in `people.json`.

A record names its players and is never rewritten, so a person keeps each name that they have had,
and the time at which they gave it up.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from datetime import UTC, datetime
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

LARGEST_FILE = 1024 * 1024


class EarlierName(Struct, frozen=True):
    name: str
    until: Annotated[datetime, Meta(tz=True)]


class Person(Struct):
    """`key` never changes. `games` is how they last set up each game.

    The one who `is_first` keeps what a home of one has: set-ups in the settings, and plain ids.
    """

    name: str
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]
    face: str
    is_first: bool = False
    earlier_names: list[EarlierName] = []
    games: dict[str, GameConfig] = {}

    def has_name(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()


class PeopleFile(Struct):
    format: Literal[1]
    people: list[Person]


class PeopleStore:
    """Anyone who is named is a person. They are `stored` once there is something to keep."""

    def __init__(self, home: DataDir) -> None:
        self._home, self.path = home, home.data_path / "people.json"
        self.stored: list[Person] = []
        self._is_unsaved = False
        self.is_new = self.reload() and not self.stored

    def create_from_settings(self, name: str, names_in_games: list[str]) -> None:
        """A name from before there was a file. If nobody else has played, "You" was them too."""
        is_alone = {it.casefold() for it in names_in_games} <= {YOU.casefold(), name.casefold()}
        with self._changing() if names_in_games else nullcontext():
            if not self.stored:
                self._enrol(YOU if is_alone else name).is_first = True
                self._rename(self.stored[0], name)
                for other in names_in_games:
                    self._enrol(other)

    def reload(self) -> bool:
        """Take in what other windows have changed. False if the file needs mending."""
        try:
            stored = _understand(read_at_most(self.path, LARGEST_FILE))
        except (FileNotFoundError, NotADirectoryError):
            return True
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            cause = printable(getattr(error, "strerror", None) or str(error))[:120]
            self._home.warn_once(
                f"Changes to people last only until you quit: mend {self.path} ({cause})"
            )
            return False
        self.stored = self.stored if self._is_unsaved else stored
        return True

    def find_by_name(self, name: str, when: datetime | None = None) -> Person:
        """Whoever had this name then or, failing that, has it now or had it last."""
        once = [
            (earlier.until, person)
            for person in self.stored
            for earlier in person.earlier_names
            if earlier.name.casefold() == name.casefold()
        ]
        once.sort(key=lambda it: it[0])
        then = [person for until, person in once if when and when < until]
        now = [person for person in self.stored if person.has_name(name)]
        found = then or now or [person for _, person in reversed(once)]
        return found[0] if found else self._new(name)

    def person_in_seat(self, game: RecordHeader, seat: int) -> Person:
        """Among other people, someone who has given no name is not "You" but one of these."""
        stand_ins = ("Guest" if seat else "Host",) if game.hosted else ("Player 1",)
        name = game.seats[seat].name
        return self.find_by_name(
            YOU if seat == game.own_seat and name in stand_ins else name, game.updated
        )

    def seat_of(self, person: Person, game: RecordHeader) -> int | None:
        seats = human_seats(game.seats)
        return next((it for it in seats if self.person_in_seat(game, it).key == person.key), None)

    def seats_with_current_names(self, game: RecordHeader) -> tuple[Seat, ...]:
        """A game's seats under the names that their people have now, unless two would share one."""
        seats = list(game.seats)
        for seat in human_seats(seats) if self.stored else ():
            if (name := self.person_in_seat(game, seat).name) != YOU:
                seats[seat] = structs.replace(seats[seat], name=name)
        return tuple(seats) if len({it.name for it in seats}) == len(seats) else game.seats

    @property
    def least_used_face(self) -> str:
        """The one that is least in use."""
        return min(load_pictures().faces, key=[person.face for person in self.stored].count)

    def face_of(self, person: Person) -> str:
        return person.face if person.face in load_pictures().faces else self.least_used_face

    @contextmanager
    def editing(self, name: str) -> Iterator[Person]:
        """The person of that name, who is stored afterwards with whatever has been changed."""
        with self._changing():
            yield self._enrol(name)

    def ensure_stored(self, names: list[str]) -> None:
        with self._changing():
            for name in names:
                self._enrol(name)

    def add(self, name: str, face: str) -> None:
        """A new person, even if someone else once had this name."""
        with self._changing():
            if any(person.has_name(name) for person in self.stored):
                raise InputError(f"there is already someone called {name}.")
            self.stored.append(structs.replace(self._new(name), face=face))

    def rename(self, old: str, new: str, merges: bool) -> None:
        """A name that is in use is refused, unless this `merges` the two people."""
        with self.editing(old) as person:
            owner = next((it for it in self.stored if it.has_name(new)), person)
            if owner is not person and not merges:
                raise InputError(f"there is already someone called {owner.name}.")
            self._rename(person, new)
            if owner is not person:
                owner.earlier_names += person.earlier_names
                self.stored.remove(person)

    def remove(self, name: str) -> None:
        with self.editing(name) as person:
            self.stored.remove(person)

    def _rename(self, person: Person, name: str) -> None:
        if not person.has_name(name):
            person.earlier_names.append(EarlierName(person.name, datetime.now(UTC)))
        person.name = name

    def _enrol(self, name: str) -> Person:
        if (person := self.find_by_name(name)) not in self.stored:
            self.stored.append(person)
        return person

    def _new(self, name: str) -> Person:
        """The key follows from the name, so that two windows agree on it before either stores."""
        number = crc32(ascii(name.casefold()).encode())
        while any(person.key == f"{number:08x}" for person in self.stored):
            number = crc32(b"again", number)
        is_first = name == YOU and not any(person.is_first for person in self.stored)
        return Person(name, f"{number:08x}", "", is_first)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Read, change and replace under a lock, as another window may be at it too."""
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(self.path.with_name(".people.lock")))
            except OSError as error:
                self._home.warn_cannot_write(error)
            is_sound = self.reload()
            yield
            for person in self.stored:
                person.face = self.face_of(person)
            data = msgspec.json.format(msgspec.json.encode(PeopleFile(1, self.stored))) + b"\n"
            self._is_unsaved = not (is_sound and self._home.write(self.path, data))


def _understand(data: bytes) -> list[Person]:
    stored = msgspec.json.decode(decode_text(data), type=PeopleFile).people
    for person in stored:
        person.name = clean_name(person.name) or YOU
        for game, config in person.games.items():
            if config.game != game:
                raise InputError(f"the set-up for {game} is of another game")
            config.check()
    return stored
