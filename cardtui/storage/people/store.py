"""Reading and writing `people.json`, which several windows may change at once."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from cardtui.core.text import printable
from cardtui.core.text_files import read_at_most
from cardtui.games.record.schema import RecordHeader
from cardtui.storage.files import DataDir, locked
from cardtui.storage.people import file_format
from cardtui.storage.people.people import People
from cardtui.storage.people.person import DERIVED_ID_PREFIX, new_person_id
from cardtui.storage.people.recovery import find_missing_people

MAX_FILE_BYTES = 1024 * 1024
MAX_ERROR_LENGTH = 120
READ_ERRORS = (OSError, ValueError, RecursionError, msgspec.DecodeError)

# A function that returns a list of people with one change made, such as a rename.
Change = Callable[[People], People]


class PeopleStore:
    """The file `people.json`, and in `people` the list as it was last read or changed.

    A change that cannot be saved is kept, and is made again on top of whatever the file holds
    later. So a full disk loses neither this window's changes nor another's.

    A damaged file is never overwritten. A copy of the last good file is read in its place.
    """

    def __init__(self, data_dir: DataDir, name_in_settings: str) -> None:
        self.path = data_dir.data_path / "people.json"
        self._backup_path = data_dir.data_path / "people.backup.json"
        self._data_dir = data_dir
        self._name_in_settings = name_in_settings
        self._unsaved_changes: list[Change] = []
        self._is_damaged = False
        self.people = self._read()

    @property
    def is_saved(self) -> bool:
        """Whether the file holds every change that has been made."""
        return not self._unsaved_changes

    def reload(self) -> None:
        """Pick up other windows' changes, and try again to save any change that is unsaved."""
        if self._unsaved_changes:
            self._save()
        else:
            self.people = self._read()

    def change(self, change: Change) -> None:
        """Make a change to the list of people, and save it if that is possible."""
        self._unsaved_changes.append(change)
        self._save()

    def add_missing_people(self, headers: Iterable[RecordHeader]) -> None:
        """Add anyone who played at this computer in the given games, which come oldest first."""
        missing = find_missing_people(self.people, headers)
        if not missing.is_empty:
            self.change(lambda people: missing.add_to(people, self._name_in_settings))

    def _save(self) -> None:
        """Read the file, make the unsaved changes, and write the file, all under a lock."""
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(self.path.with_name(".people.lock")))
            except OSError as error:
                self._data_dir.warn_cannot_write(error)

            people = self._read()
            for change in self._unsaved_changes:
                people = change(people)

            people_to_write = _with_random_ids(people)
            data = file_format.encode(people_to_write)
            if not self._is_damaged and self._data_dir.write(self.path, data):
                self._data_dir.write(self._backup_path, data)
                self._unsaved_changes.clear()
                people = people_to_write
            self.people = people

    def _read(self) -> People:
        """Return the people in the file or, if it is missing or damaged, those in the backup."""
        self._is_damaged = False
        try:
            return _read_file(self.path)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except READ_ERRORS as error:
            self._is_damaged = True
            cause = printable(getattr(error, "strerror", None) or str(error))[:MAX_ERROR_LENGTH]
            self._data_dir.warn_once(
                f"The list of people may be wrong, and changes to it last only until you quit: "
                f"mend {self.path} ({cause})"
            )

        with suppress(*READ_ERRORS):
            return _read_file(self._backup_path)
        return People()


def _read_file(path: Path) -> People:
    return file_format.decode(read_at_most(path, MAX_FILE_BYTES))


def _with_random_ids(people: People) -> People:
    """Return the people with a random id for each one whose id was worked out from their name.

    Their games then cannot be taken for those of a namesake on another computer. The derived id
    goes on meaning the same person.
    """
    for person in people:
        if person.id.startswith(DERIVED_ID_PREFIX):
            people = people.with_changes(person.id, id=new_person_id(), other_ids=person.all_ids)
    return people
