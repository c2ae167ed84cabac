"""The stored games: one file each, under `games/`. Copies of a file are one game."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from itertools import filterfalse, islice
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from cardtui.core.engine import human_seats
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
from cardtui.storage.files import DataDir
from cardtui.storage.markers import Markers
from cardtui.storage.people import PeopleStore, Person
from cardtui.storage.save_file import SaveFile

OWN_ID = re.compile("[0-9a-f]{10}")  # as a `SaveFile` makes them
OWN_NAME = re.compile(f"{OWN_ID.pattern}|{DAILY_ID.pattern}")
MOST_READ = 300  # files, in looking for the copies of a game that is being resumed
LONG_AGO = datetime(1971, 1, 1, tzinfo=UTC)


class StoredGame(NamedTuple):
    """A stored game. Its `id` is its file's name."""

    id: str
    header: RecordHeader


class Listing(NamedTuple):
    """The games, newest first, and a sentence for each file that could not be read."""

    entries: list[StoredGame]
    problems: list[str]


def read_record(path: Path, allow_pipe: bool = False) -> Record:
    try:
        return Record.from_json(read_at_most(path, MAX_FILE_BYTES, allow_pipe))
    except (OSError, RecordError) as error:
        raise RecordError(_problem(path, error)) from None


def _problem(path: Path | str, error: Exception) -> str:
    return printable(f"cannot open {path}: {getattr(error, 'strerror', None) or error}")


class GameStore:
    def __init__(self, data_dir: DataDir, people: PeopleStore) -> None:
        self.data_dir, self.people = data_dir, people
        self.folder = data_dir.data_path / "games"
        self.markers = Markers(data_dir)

    def path(self, game_id: str) -> Path:
        return self.data_dir.game_path(game_id)

    def list_games(self) -> Listing:
        furthest: dict[str, StoredGame] = {}  # Of several copies, that one stands for the game.
        problems: list[str] = []
        for game, entry in self._entries(problems):
            if game not in furthest or self._progress(entry) > self._progress(furthest[game]):
                furthest[game] = entry
        newest_first = sorted(furthest.values(), key=_when, reverse=True)
        return Listing(newest_first, problems)

    def player_names_in_games(self) -> list[str]:
        """Who has played here, oldest first. Guests, and seats that had no name, are left out."""
        names = [
            self.people.person_in_seat(game, seat).name
            for _, game in reversed(self.list_games().entries)
            for seat in human_seats(game.seats)
            if seat == game.own_seat
            or not (game.hosted or game.seats[seat].name == f"Player {seat + 1}")
        ]
        return list(dict.fromkeys(names))

    def find_id(self, typed: str) -> str:
        """The id that a person means by all of it or by its beginning."""
        problems: list[str] = []
        if OWN_NAME.fullmatch(typed) and os.path.lexists(self.path(typed)):
            return typed
        matches = sorted(name for name in self._file_names(problems) if name.startswith(typed))
        matches = [typed] if typed in matches else matches
        if problems:
            raise InputError(problems[0])
        if not matches or len({self._game_in(name) for name in matches}) > 1:
            cause = "several games begin with" if matches else "there is no game"
            raise InputError(f"{cause} {quoted(typed)}: cardtui history lists the ids")
        return matches[0]

    def load(self, game_id: str) -> Record:
        """Under its people's present names; but guests come back to an open game by the old."""
        record = structs.replace(read_record(self.path(game_id)), id=game_id)
        if record.hosted and not record.result:
            return record
        return structs.replace(record, seats=self.people.seats_with_current_names(record))

    def belongs_to(self, person: Person | None, game: RecordHeader) -> bool:
        """Whether a game is theirs to carry on. A hosted one is anyone's, as its guests wait."""
        return person is None or game.hosted or self.people.seat_of(person, game) is not None

    def read_header(self, game_id: str) -> RecordHeader | None:
        """None if there is no such game, or it cannot be read."""
        with suppress(OSError, RecordError):
            return self._entry(game_id)[1].header
        return None

    def is_empty(self) -> bool:
        with suppress(OSError), os.scandir(self.folder) as files:
            return next(files, None) is None
        return True

    def store_guest_copy(self, record: Record) -> None:
        """Store a game that another computer hosted. Its id may not displace a game of ours."""
        name = record.id
        if not OWN_ID.fullmatch(name) or os.path.lexists(self.path(name)):
            if self._has_game(record):
                return
            name = sha256(record.to_json().encode()).hexdigest()[:10]
        if not os.path.lexists(self.path(name)):
            file = SaveFile(self.data_dir, name)
            file.save(record)
            file.release()

    def _has_game(self, record: Record) -> bool:
        """Return whether this game is stored, under any name and as any release wrote it."""
        for _, entry in self._entries([]):
            if (entry.header.seed, entry.header.result) != (record.seed, record.result):
                continue
            with suppress(OSError, RecordError):
                stored = self._glance(entry.id)
                is_same_play = (stored.deal, stored.moves) == (record.deal, record.moves)
                if is_same_play and stored.started == record.started:
                    return True
        return False

    def mark_assisted_if_deal_seen(self, record: Record) -> Record:
        """A new game is assisted if one of its people has met these cards in this order."""
        return structs.replace(record, assisted=not record.stacked and self._has_deal(record))

    def _has_deal(self, record: Record) -> bool:
        seated = [self.people.person_in_seat(record, seat) for seat in human_seats(record.seats)]
        for _, entry in self._entries([]):
            with suppress(OSError, RecordError):
                is_alike = entry.header.seed == record.seed and (
                    record.hosted or any(self.belongs_to(it, entry.header) for it in seated)
                )
                if is_alike and self._glance(entry.id).deal.cards == record.deal.cards:
                    return True
        return False

    def last_unfinished(
        self, person: Person | None = None, is_wanted: Callable[[Record], bool] = lambda _: True
    ) -> Record | None:
        """Their open game that was played last. Damaged ones are named in a warning and passed.

        One that another window has is passed too, unless there is no other. A very long one is not
        played through to check it, until it is resumed.
        """
        open_games, in_use = self.markers.open_games(), None
        for game_id in open_games:
            try:
                if not (
                    self.belongs_to(person, record := self._glance(game_id)) and is_wanted(record)
                ):
                    continue
                record = verify_record(record) if is_quick_to_replay(record) else record
            except (OSError, RecordError) as error:
                self.data_dir.warn_once(_problem(self.path(game_id), error))
                continue
            if record.result:  # The program was killed just as this game ended.
                self.markers.mark_closed(game_id)
            elif len(open_games) > 1 and self._is_in_use(game_id):
                in_use = in_use or record
            else:
                return record
        return in_use

    def unseen_results(self, person: Person | None) -> Iterator[StoredGame]:
        """Games that ended after their players had left, and that no other window is showing."""
        for game_id in self.markers.unseen_games():
            with suppress(OSError, InputError):
                _, entry = self._entry(game_id)
                if entry.header.result and self.belongs_to(person, entry.header):
                    self._claimed(game_id).release(is_over=True)
                    yield entry

    def lock_game(self, game_id: str) -> SaveFile:
        """Lock a stored game. The file is the copy that got furthest."""
        copies = self._copies(game_id, self._likely_copies(game_id))
        file = self._claimed(copies[0])
        for other in copies[1:]:
            self.markers.mark_closed(other)
        return file

    def delete(self, game_id: str) -> None:
        copies = self._copies(game_id, self._file_names([]))
        file = self._claimed(game_id)
        try:
            for name in copies:
                file.delete(name)
        finally:
            file.release()

    def _copies(self, game_id: str, names: Iterable[str]) -> list[str]:
        """Those of these files that hold the same game, furthest first."""
        game = self._game_in(game_id)
        copies = [entry for other, entry in self._entries([], names) if other == game]
        return [it.id for it in sorted(copies, key=self._progress, reverse=True)] or [game_id]

    def _likely_copies(self, game_id: str) -> Iterable[str]:
        """A long history is not read whole: a copy has the id in its name, or a name not ours."""
        if len(names := self._file_names([])) <= MOST_READ:
            return names
        game = self._game_in(game_id)
        others = islice(filterfalse(OWN_NAME.fullmatch, names), MOST_READ)
        return {game_id, *(name for name in names if game in name), *others}

    def _is_in_use(self, game_id: str) -> bool:
        with suppress(InputError):
            self._claimed(game_id).release()
            return False
        return True

    def _claimed(self, name: str) -> SaveFile:
        file = SaveFile(self.data_dir, name, self._game_in(name))
        file.lock()
        return file

    def _game_in(self, name: str) -> str:
        try:
            return self._entry(name)[0]
        except (OSError, RecordError):
            return name

    def _progress(self, entry: StoredGame) -> tuple[bool, int, datetime]:
        moves = 0
        with suppress(OSError, RecordError):
            moves = move_count(self._glance(entry.id))
        return entry.header.result is not None, moves, _when(entry)

    def _glance(self, game_id: str) -> Record:
        data = read_at_most(self.path(game_id), MAX_FILE_BYTES)
        return structs.replace(read_unchecked(data), id=game_id)

    def _entry(self, name: str) -> tuple[str, StoredGame]:
        """Which game a file holds, and its entry. One that has no id is known by its bytes."""
        data = read_at_most(f"{self.folder}{os.sep}{name}.json", MAX_FILE_BYTES)
        heading = read_header(data)
        return heading.id or sha256(data).hexdigest()[:10], StoredGame(name, heading)

    def _entries(
        self, problems: list[str], names: Iterable[str] | None = None
    ) -> Iterator[tuple[str, StoredGame]]:
        for name in sorted(self._file_names(problems) if names is None else names):
            try:
                yield self._entry(name)
            except (OSError, RecordError) as error:
                problems.append(_problem(self.path(name), error))

    def _file_names(self, problems: list[str]) -> list[str]:
        try:
            files = os.listdir(self.folder)  # noqa: PTH208 (making Paths takes longer than reading)
        except FileNotFoundError:
            return []
        except OSError as error:
            problems.append(_problem(self.folder, error))
            return []
        return [file[:-5] for file in files if file.endswith(".json")]


def _when(entry: StoredGame) -> datetime:
    return entry.header.sort_time or entry.header.updated or LONG_AGO
