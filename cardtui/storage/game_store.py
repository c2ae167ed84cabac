"""Listing, finding, loading and deleting the stored games, which are the files in `games/`.

A stored game has two ids. Its game id is its file's name without ".json". Its record id is inside
the file. The two ids are the same unless the user has copied or renamed the file, and all files
with the same record id count as copies of one game.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from hashlib import sha256
from itertools import filterfalse, islice
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from cardtui.core.engine import Seat, human_seats
from cardtui.core.errors import InputError, RecordError
from cardtui.core.text import printable, quoted
from cardtui.core.text_files import read_at_most
from cardtui.games.record.model import (
    Record,
    is_quick_to_replay,
    move_count,
    read_header,
    read_unchecked,
    verify_record,
)
from cardtui.games.record.schema import MAX_FILE_BYTES, RecordHeader
from cardtui.session.lobby.game_config import DAILY_ID
from cardtui.session.lobby.seats import GUEST_ID_PREFIX
from cardtui.storage.files import DataDir, locked
from cardtui.storage.markers import Markers
from cardtui.storage.people.people import People
from cardtui.storage.people.person import Person
from cardtui.storage.people.store import PeopleStore
from cardtui.storage.save_file import SaveFile
from cardtui.storage.seen_deals import SeenDeals, top_cards

# Matches the random game ids that `SaveFile` generates.
RANDOM_ID = re.compile("[0-9a-f]{10}")
# Matches every game id that cardtui generates: a random id, or the id of a daily deal.
GENERATED_ID = re.compile(f"{RANDOM_ID.pattern}|{DAILY_ID.pattern}")
# Limits how many files are read by a search that must not slow the launch.
MAX_FILES_SEARCHED = 300
# A game whose record has no date is sorted as if it had been played on this date.
UNKNOWN_TIME = datetime(1971, 1, 1, tzinfo=UTC)


class StoredGame(NamedTuple):
    """A stored game's id, which is the name of its file, and the header of its record."""

    id: str
    header: RecordHeader


class Listing(NamedTuple):
    """The stored games, newest first, and an error message for each file that could not be read."""

    games: list[StoredGame]
    problems: list[str]


def read_record(path: Path, allow_pipe: bool = False) -> Record:
    """Read a record file and check its moves, or raise a `RecordError` that names the file."""
    try:
        return Record.from_json(read_at_most(path, MAX_FILE_BYTES, allow_pipe))
    except (OSError, RecordError) as error:
        raise RecordError(_cannot_open_message(path, error)) from None


class GameStore:
    """The folder of stored games. A game in progress is written by a `SaveFile`, not here."""

    def __init__(self, data_dir: DataDir, people_store: PeopleStore) -> None:
        self.data_dir = data_dir
        self._people_store = people_store
        self.folder = data_dir.data_path / "games"
        self.markers = Markers(data_dir)
        self.seen_deals = SeenDeals(data_dir, people_store)

    @property
    def people(self) -> People:
        return self._people_store.people

    def path(self, game_id: str) -> Path:
        return self.data_dir.game_path(game_id)

    def list_games(self) -> Listing:
        """List the stored games. Of a game's copies, only the copy played furthest is listed.

        Anyone who played them at this computer, and is missing from people.json, is added to it.
        """
        furthest_copies: dict[str, StoredGame] = {}
        problems: list[str] = []
        for record_id, entry in self._read_entries(problems):
            other_copy = furthest_copies.get(record_id)
            if other_copy is None or self._progress(entry) > self._progress(other_copy):
                furthest_copies[record_id] = entry

        newest_first = sorted(furthest_copies.values(), key=_sort_time, reverse=True)
        self._people_store.add_missing_people(game.header for game in reversed(newest_first))
        return Listing(newest_first, problems)

    def find_id(self, prefix: str) -> str:
        """Return the game id that equals or starts with `prefix`.

        Raise `InputError` if no game matches, or if several different games match.
        """
        if GENERATED_ID.fullmatch(prefix) and os.path.lexists(self.path(prefix)):
            return prefix

        problems: list[str] = []
        matches = sorted(name for name in self._game_ids(problems) if name.startswith(prefix))
        if problems:
            raise InputError(problems[0])
        if prefix in matches:
            matches = [prefix]

        if not matches or len({self._record_id(game_id) for game_id in matches}) > 1:
            cause = "several games begin with" if matches else "there is no game"
            raise InputError(f"{cause} {quoted(prefix)}: cardtui history lists the ids")
        return matches[0]

    def load(self, game_id: str) -> Record:
        """Read and check a stored game, and give its players their present names and faces.

        An unfinished hosted game's guests keep the names that they know themselves by.
        """
        record = structs.replace(read_record(self.path(game_id)), id=game_id)
        self._people_store.add_missing_people([record])
        has_guests_waiting = record.hosted and not record.result
        seats = self.people.current_seats(record, marks_namesakes=not has_guests_waiting)
        return structs.replace(record, seats=seats)

    def belongs_to(self, person: Person | None, header: RecordHeader) -> bool:
        """Return whether a stored game counts as `person`'s own, as it does if they played in it.

        Every game counts if `person` is None. A game hosted over the network counts for everyone at
        this computer, so that anyone can resume it for the guests who are waiting.
        """
        return person is None or header.hosted or self.people.seat_of(person, header) is not None

    def read_header(self, game_id: str) -> RecordHeader | None:
        """Return a stored game's header, or None if the game is missing or cannot be read."""
        with suppress(OSError, RecordError):
            _, entry = self._read_entry(game_id)
            return entry.header
        return None

    def is_empty(self) -> bool:
        """Return whether the games folder is empty, missing or unreadable."""
        with suppress(OSError), os.scandir(self.folder) as files:
            return next(files, None) is None
        return True

    def store_guest_copy(self, record: Record, person: Person) -> None:
        """Store a game that another computer hosted, in which `person` had the seat `own_seat`.

        No other seat is credited to anyone here, whatever ids the host gave. If the game is already
        stored, as when two of its players use this computer, the person is added to that record.
        """
        with ExitStack() as stack:
            with suppress(OSError):
                stack.enter_context(locked(self.data_dir.data_path / ".guest-copies.lock"))

            if stored_id := self._find_same_game(record):
                file = SaveFile(self.data_dir, stored_id, self._record_id(stored_id))
                stored = self._load_unchecked(stored_id)
                if self.people.owner_of(stored, record.own_seat):
                    return
                seats = list(self.people.current_seats(stored, marks_namesakes=False))
            else:
                file = SaveFile(self.data_dir, self._id_for_guest_copy(record))
                stored = record
                seats = [_as_stranger(seat) for seat in record.seats]

            seats[record.own_seat] = structs.replace(seats[record.own_seat], id=person.id)
            file.save(structs.replace(stored, seats=tuple(seats)))
            file.release()
        self.seen_deals.note_whole_deal(record)

    def _id_for_guest_copy(self, record: Record) -> str:
        """Return the game id under which to store a game that another computer hosted.

        The host chose the record's id. If that id is taken or malformed, the file is named after a
        hash of the record instead, so that a host cannot overwrite any file on this computer.
        """
        if RANDOM_ID.fullmatch(record.id) and not os.path.lexists(self.path(record.id)):
            return record.id
        return _id_from_hash(record.to_json().encode())

    def _find_same_game(self, record: Record) -> str:
        """Return the id under which a finished game is already stored, or "" if it is not."""
        if self._id_for_guest_copy(record) == record.id:
            return ""
        for _, entry in self._read_entries(problems=[]):
            if (entry.header.seed, entry.header.result) != (record.seed, record.result):
                continue
            with suppress(OSError, RecordError):
                stored = self._load_unchecked(entry.id)
                is_same_play = (stored.deal, stored.moves) == (record.deal, record.moves)
                if is_same_play and stored.started == record.started:
                    return entry.id
        return ""

    def mark_assisted_if_deal_seen(self, record: Record, must_be_quick: bool = False) -> Record:
        """Return a new game's record, with `assisted` set if a player has seen the deal before.

        Such a player may remember the cards, so the statistics count the game separately.

        The stored games are searched as well as `seen_deals`, which has no note of a record that
        was copied in or written by an earlier release. With `must_be_quick`, that search is left
        out if there are many stored games.
        """
        if record.stacked:
            return record

        is_assisted = self.seen_deals.was_seen_before(record)
        if not is_assisted and not (must_be_quick and self._has_many_files()):
            is_assisted = self._has_stored_game_with_deal(record)
        return structs.replace(record, assisted=is_assisted)

    def _has_many_files(self) -> bool:
        """Return whether the games folder has too many files to read without slowing the launch."""
        with suppress(OSError), os.scandir(self.folder) as files:
            return next(islice(files, MAX_FILES_SEARCHED, None), None) is not None
        return False

    def _has_stored_game_with_deal(self, record: Record) -> bool:
        """Return whether any player of a new game has a stored game with the same shuffle.

        If the new game is hosted over the network, a match with any stored game counts, whoever
        played in that game.
        """
        owners = [self.people.owner_of(record, seat) for seat in human_seats(record.seats)]
        players = [owner for owner in owners if owner]
        for _, entry in self._read_entries(problems=[]):
            if entry.header.seed != record.seed:
                continue
            if record.hosted or any(self.belongs_to(player, entry.header) for player in players):
                with suppress(OSError, RecordError):
                    if top_cards(self._load_unchecked(entry.id)) == top_cards(record):
                        return True
        return False

    def last_unfinished(
        self, person: Person | None = None, is_wanted: Callable[[Record], bool] = lambda _: True
    ) -> Record | None:
        """Return the unfinished game that `person` played last, among those `is_wanted` accepts.

        A damaged game is skipped, with a warning. A game that is open in another window is
        returned only if there is no other game. To save time, the moves of a very long game are
        not checked until the game is resumed.
        """
        game_ids = self.markers.unfinished_games()
        first_in_use: Record | None = None
        for game_id in game_ids:
            try:
                record = self._load_unchecked(game_id)
                if not (self.belongs_to(person, record) and is_wanted(record)):
                    continue
                if is_quick_to_replay(record):
                    record = verify_record(record)
            except (OSError, RecordError) as error:
                self.data_dir.warn_once(_cannot_open_message(self.path(game_id), error))
                continue

            if record.result:
                # The game is finished, yet a marker file still lists it as unfinished. The program
                # must have been killed just after saving the result, so remove the marker now.
                self.markers.clear_unfinished(game_id)
            elif len(game_ids) > 1 and self._is_in_use(game_id):
                first_in_use = first_in_use or record
            else:
                return record
        return first_in_use

    def unseen_results(self, person: Person | None) -> Iterator[StoredGame]:
        """Yield the finished games that `person` quit before the ending had been shown.

        A game that another window is still showing is left out.
        """
        for game_id in self.markers.unseen_games():
            with suppress(OSError, InputError):
                _, entry = self._read_entry(game_id)
                if entry.header.result and self.belongs_to(person, entry.header):
                    # Locking the game raises `InputError` if another window has the game open.
                    self._lock_file(game_id).release(is_over=True)
                    yield entry

    def lock_game(self, game_id: str) -> SaveFile:
        """Lock a stored game against other windows, and return the `SaveFile` to carry on with.

        If the user has copied the game's file, the copy that was played furthest is chosen. Raise
        `InputError` if the game is open in another window.
        """
        furthest_copy, *other_copies = self._find_copies(game_id, self._possible_copies(game_id))
        file = self._lock_file(furthest_copy)
        for other_copy in other_copies:
            self.markers.clear_unfinished(other_copy)
        return file

    def delete(self, game_id: str) -> None:
        """Delete a game and all its copies. Raise `InputError` if another window has it open."""
        copies = self._find_copies(game_id, self._game_ids(problems=[]))
        file = self._lock_file(game_id)
        try:
            for copy_id in copies:
                file.delete(copy_id)
        finally:
            file.release()

    def _find_copies(self, game_id: str, candidate_ids: Iterable[str]) -> list[str]:
        """Return the ids in `candidate_ids` whose files are copies of the game `game_id`.

        The copy that was played furthest comes first. If no readable file is a copy, return
        `[game_id]`.
        """
        wanted_id = self._record_id(game_id)
        entries = self._read_entries(problems=[], game_ids=candidate_ids)
        copies = [entry for record_id, entry in entries if record_id == wanted_id]
        if not copies:
            return [game_id]
        copies.sort(key=self._progress, reverse=True)
        return [copy.id for copy in copies]

    def _possible_copies(self, game_id: str) -> Iterable[str]:
        """Return the names (without ".json") of the files that may be copies of one stored game.

        Normally that is every game file. If there are too many to read quickly, return only the
        likely ones: files whose name contains the id stored inside the game, and files that the
        user has named.
        """
        all_ids = self._game_ids(problems=[])
        if len(all_ids) <= MAX_FILES_SEARCHED:
            return all_ids

        record_id = self._record_id(game_id)
        named_after_game = (name for name in all_ids if record_id in name)
        named_by_user = islice(filterfalse(GENERATED_ID.fullmatch, all_ids), MAX_FILES_SEARCHED)
        return {game_id, *named_after_game, *named_by_user}

    def _is_in_use(self, game_id: str) -> bool:
        """Return whether a game is locked, as it is while a window has the game open."""
        try:
            self._lock_file(game_id).release()
        except InputError:
            return True
        return False

    def _lock_file(self, game_id: str) -> SaveFile:
        """Return a game's `SaveFile`, locked. Raise `InputError` if the game is already locked."""
        file = SaveFile(self.data_dir, game_id, self._record_id(game_id))
        file.lock()
        return file

    def _record_id(self, game_id: str) -> str:
        """Return the record id stored in a game's file, or `game_id` if the file is unreadable."""
        try:
            record_id, _ = self._read_entry(game_id)
        except (OSError, RecordError):
            return game_id
        return record_id

    def _progress(self, entry: StoredGame) -> tuple[bool, int, datetime]:
        """Return a sort key that is greatest for the copy of a game that was played furthest."""
        moves = 0
        with suppress(OSError, RecordError):
            moves = move_count(self._load_unchecked(entry.id))
        is_finished = entry.header.result is not None
        return is_finished, moves, _sort_time(entry)

    def _load_unchecked(self, game_id: str) -> Record:
        """Read a stored game without replaying its moves to check that they are legal."""
        data = read_at_most(self.path(game_id), MAX_FILE_BYTES)
        return structs.replace(read_unchecked(data), id=game_id)

    def _read_entry(self, game_id: str) -> tuple[str, StoredGame]:
        """Read a game's header, and return the record id and the `StoredGame`.

        For a record with no id, a hash of the file serves as the record id.
        """
        data = read_at_most(f"{self.folder}{os.sep}{game_id}.json", MAX_FILE_BYTES)
        header = read_header(data)
        return header.id or _id_from_hash(data), StoredGame(game_id, header)

    def _read_entries(
        self, problems: list[str], game_ids: Iterable[str] | None = None
    ) -> Iterator[tuple[str, StoredGame]]:
        """Yield the record id and `StoredGame` of each game in `game_ids`, by default all games.

        Append an error message to `problems` for each file that cannot be read.
        """
        if game_ids is None:
            game_ids = self._game_ids(problems)
        for game_id in sorted(game_ids):
            try:
                yield self._read_entry(game_id)
            except (OSError, RecordError) as error:
                problems.append(_cannot_open_message(self.path(game_id), error))

    def _game_ids(self, problems: list[str]) -> list[str]:
        """Return the id of every game file. If the folder is unreadable, append to `problems`."""
        try:
            # `Path.iterdir` is avoided, because making the Path objects is slower than the listing.
            file_names = os.listdir(self.folder)  # noqa: PTH208
        except FileNotFoundError:
            return []
        except OSError as error:
            problems.append(_cannot_open_message(self.folder, error))
            return []
        return [name.removesuffix(".json") for name in file_names if name.endswith(".json")]


def _as_stranger(seat: Seat) -> Seat:
    """Return a seat from another computer's record, with an id that nobody here can have."""
    if not seat.is_human or seat.id.startswith(GUEST_ID_PREFIX):
        return seat
    return structs.replace(seat, id=GUEST_ID_PREFIX + _id_from_hash(ascii(seat.id).encode()))


def _cannot_open_message(path: Path | str, error: Exception) -> str:
    cause = getattr(error, "strerror", None) or error
    return printable(f"cannot open {path}: {cause}")


def _id_from_hash(data: bytes) -> str:
    """Return a game id of ten hex digits that depends only on `data`."""
    return sha256(data).hexdigest()[:10]


def _sort_time(entry: StoredGame) -> datetime:
    """Return the time by which a stored game is sorted in the list of past games."""
    return entry.header.sort_time or entry.header.updated or UNKNOWN_TIME
