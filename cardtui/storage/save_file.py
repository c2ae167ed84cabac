"""Saving a game in progress to its file, under a lock that keeps other windows off the game."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING

from msgspec import structs

from cardtui.core.errors import InputError
from cardtui.games.record.model import Record
from cardtui.storage.files import DataDir, retry, temporary_path_for, write_atomically
from cardtui.storage.markers import Markers
from cardtui.storage.people.person import PERSON_ID
from cardtui.storage.review_cache import ReviewCache, counts_for_skill

if TYPE_CHECKING:
    from filelock import BaseFileLock

MAX_LOCK_NAME_LENGTH = 64


class SaveFile:
    """The file to which one game is saved, together with the game's lock and marker files."""

    def __init__(self, data_dir: DataDir, name: str = "", record_id: str = "") -> None:
        """Choose the file to save to, without touching the disk.

        `name` is the file's name without ".json", and is random by default. `record_id` is the id
        written inside the file, which identifies the game even if the user copies or renames the
        file. It defaults to `name`.
        """
        self.name = name or os.urandom(5).hex()
        self._record_id = record_id or self.name
        self._data_dir = data_dir
        self._markers = Markers(data_dir)
        self._lock_path = data_dir.data_path / "locks" / _lock_file_name(self._record_id)
        self._lock: BaseFileLock | None = None
        self._unsaved_record: Record | None = None
        # The record of the game if this object has saved its end, until the game is reviewed.
        self._unreviewed_record: Record | None = None
        self._unsaved_host_state = b""
        self._is_over = False

    def label(self, record: Record) -> Record:
        """Return a copy of a game's record, with its id set to the name of this save file.

        A record that has no start time yet is given the current time.
        """
        return structs.replace(record, id=self.name, started=record.started or datetime.now(UTC))

    def lock(self) -> None:
        """Lock the game against other windows. Raise `InputError` if the game is already locked."""
        try:
            self._lock = self._data_dir.try_lock(self._lock_path)
        except TimeoutError:
            raise InputError(
                "that game is being played in another window: carry on there, or quit it first"
            ) from None

    def save(self, record: Record, is_unseen: bool = False) -> None:
        """Write the game to disk. If writing fails, queue a warning and let the game go on.

        `is_unseen` says that the game's last move has not yet been shown to the players.
        """
        if self._lock is None:
            with suppress(InputError):
                self.lock()
        if self._unsaved_host_state:
            self.save_host_state(self._unsaved_host_state)

        self._unsaved_record = record
        try:
            self._write_markers_and_record(record, is_unseen)
        except OSError as error:
            self._data_dir.warn_cannot_write(error)
            return
        self._unsaved_record = None

        self._is_over = record.result is not None
        if self._is_over:
            self._markers.clear_unfinished(self.name)
            self._unreviewed_record = record

    def _write_markers_and_record(self, record: Record, is_unseen: bool) -> None:
        now = datetime.now(UTC)
        self._markers.mark_unfinished(self.name)
        if is_unseen:
            self._markers.mark_unseen(self.name)
        sort_time = self._markers.record_finish_time(now) if record.result else None

        stamped = structs.replace(record, id=self._record_id, updated=now, sort_time=sort_time)
        write_atomically(self._data_dir.game_path(self.name), stamped.to_json().encode())

    def save_host_state(self, data: bytes) -> None:
        """Write a hosted game's encoded `HostState`. A failed write is retried by each `save`."""
        path = self._data_dir.host_state_path(self.name)
        is_saved = self._data_dir.write(path, data)
        self._unsaved_host_state = b"" if is_saved else data

    def mark_seen(self) -> None:
        """Note that the game's last move has been shown to the players.

        If the game is finished, also delete the file that would let it be hosted again.
        """
        if self._is_over:
            self._markers.forget(self.name)
        else:
            self._markers.mark_seen(self.name)

    def delete(self, name: str) -> None:
        """Delete the game file called `name`, and the helper files that are stored for it."""
        path = self._data_dir.game_path(name)
        try:
            retry(lambda: path.unlink(missing_ok=True))
        except OSError as error:
            raise InputError(f"cannot delete that game: {error.strerror}") from None

        with suppress(OSError):
            temporary_path_for(path).unlink()
        self._markers.clear_unfinished(name)
        self._markers.forget(name)
        self._is_over = True

    def release(self, is_over: bool = False) -> None:
        """Unlock the game, first trying again to write its record if the last save failed.

        If that fails too, the save is left with the data directory, to be tried again later.

        Also delete the lock file if the game is finished or deleted. Pass `is_over` to say that the
        game was already finished when it was locked.
        """
        if self._unsaved_record:
            self.save(self._unsaved_record)
        if self._unsaved_record:
            retry_save = partial(self._save_late, self._unsaved_record, self._file_version())
            self._data_dir.retry_later(retry_save)
            self._unsaved_record = None
        self._cache_reviews()

        if self._lock is not None:
            with suppress(OSError):
                self._lock.release()
                if is_over or self._is_over:
                    self._lock_path.unlink()
            self._lock = None

    def _save_late(self, record: Record, file_version: tuple[int, int] | None) -> None:
        """Save a game after it was closed, unless its file has changed since `file_version`.

        The file changes if the game is resumed from its last good save, or is deleted.
        """
        try:
            self.lock()
        except InputError:
            self._data_dir.retry_later(partial(self._save_late, record, file_version))
            return

        if self._file_version() == file_version:
            self._unsaved_record = record
        self.release()
        if self._is_over:
            self.mark_seen()

    def _file_version(self) -> tuple[int, int] | None:
        """Return the size and modification time of the game's file, or None if it is missing."""
        try:
            status = self._data_dir.game_path(self.name).stat()
        except OSError:
            return None
        return status.st_size, status.st_mtime_ns

    def _cache_reviews(self) -> None:
        """Review the play of this computer's people in a game that has just ended, for `stats`."""
        record = self._unreviewed_record
        self._unreviewed_record = None
        if record is None or not counts_for_skill(record):
            return
        for number, seat in enumerate(record.seats):
            if PERSON_ID.fullmatch(seat.id):
                ReviewCache(self._data_dir).add(record, number)


def _lock_file_name(record_id: str) -> str:
    """Return a safe name for a game's lock file. An id that is not alphanumeric is hashed."""
    stem = record_id if record_id.isalnum() else sha256(ascii(record_id).encode()).hexdigest()
    return f"{stem[:MAX_LOCK_NAME_LENGTH]}.lock"
