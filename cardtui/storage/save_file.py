"""The file of one game that is being played, and the lock that makes it ours."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from typing import TYPE_CHECKING

from msgspec import structs

from cardtui.core.errors import InputError
from cardtui.games.record.model import Record
from cardtui.storage.files import DataDir, retry, temporary_path_for, write_atomically
from cardtui.storage.markers import Markers

if TYPE_CHECKING:
    from filelock import BaseFileLock


class SaveFile:
    """`name` is that of its file. `game` is the id inside, which any copies of the file share."""

    def __init__(self, home: DataDir, name: str = "", game: str = "") -> None:
        self.name = name or os.urandom(5).hex()
        self._game = game or self.name
        self._home, self._markers = home, Markers(home)
        safe = (
            self._game if self._game.isalnum() else sha256(ascii(self._game).encode()).hexdigest()
        )
        self._lock_path = home.data_path / "locks" / f"{safe[:64]}.lock"
        self._lock: BaseFileLock | None = None
        self._unsaved: Record | None = None
        self._unsaved_host_state = b""
        self._is_over = False

    def label(self, record: Record) -> Record:
        """The record as a game that is saved in this file."""
        return structs.replace(record, id=self.name, started=record.started or datetime.now(UTC))

    def lock(self) -> None:
        """Keep other copies of the program off this game."""
        try:
            self._lock = self._home.try_lock(self._lock_path)
        except TimeoutError:
            raise InputError(
                "that game is being played in another window: carry on there, or quit it first"
            ) from None

    def save(self, record: Record, is_unseen: bool = False) -> None:
        """Put the game on disk. If the disk will not have it, warn once and let play go on."""
        if self._lock is None:
            with suppress(InputError):
                self.lock()
        if self._unsaved_host_state:
            self.save_host_state(self._unsaved_host_state)
        self._unsaved, now = record, datetime.now(UTC)
        try:
            self._markers.mark_open(self.name)
            if is_unseen:
                self._markers.mark_unseen(self.name)
            sort_time = self._markers.mark_finish(now) if record.result else None
            stamped = structs.replace(record, id=self._game, updated=now, sort_time=sort_time)
            write_atomically(self._home.game_path(self.name), stamped.to_json().encode())
        except OSError as error:
            self._home.warn_cannot_write(error)
            return
        self._unsaved, self._is_over = None, record.result is not None
        if self._is_over:
            self._markers.mark_closed(self.name)

    def save_host_state(self, data: bytes) -> None:
        """If this fails, it is tried again with each save of the game."""
        is_saved = self._home.write(self._home.host_state_path(self.name), data, is_private=True)
        self._unsaved_host_state = b"" if is_saved else data

    def mark_seen(self) -> None:
        (self._markers.forget if self._is_over else self._markers.mark_seen)(self.name)

    def delete(self, name: str) -> None:
        """Remove one of this game's files."""
        path = self._home.game_path(name)
        try:
            retry(lambda: path.unlink(missing_ok=True))
        except OSError as error:
            raise InputError(f"cannot delete that game: {error.strerror}") from None
        with suppress(OSError):
            temporary_path_for(path).unlink()
        self._markers.mark_closed(name)
        self._markers.forget(name)
        self._is_over = True

    def release(self, is_over: bool = False) -> None:
        if self._unsaved:  # Whatever was in the way may have gone.
            self.save(self._unsaved)
        if self._lock is not None:
            with suppress(OSError):
                self._lock.release()
                if is_over or self._is_over:
                    self._lock_path.unlink()
            self._lock = None
