"""The stored games: one file each, under `games/`.

An empty file under `unfinished/` points at each open game, so that the menu finds the last one
without reading thousands of others. It is only a hint: the records are the truth.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from cardtui.core.errors import InputError, RecordError
from cardtui.core.text_files import read_at_most
from cardtui.core.words import printable, quoted
from cardtui.record.model import Record, read_heading
from cardtui.record.schema import LARGEST_FILE, Heading
from cardtui.storage.files import Home, draft_of, write_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock

LONG_AGO = datetime(1971, 1, 1, tzinfo=UTC)


class Entry(NamedTuple):
    """A stored game. Its `id` is its file's name."""

    id: str
    heading: Heading


class Listing(NamedTuple):
    """The games, newest first, and a sentence for each file that could not be read."""

    entries: list[Entry]
    problems: list[str]


def read_record(path: Path) -> Record:
    try:
        return Record.from_json(read_at_most(path, LARGEST_FILE))
    except (OSError, RecordError) as error:
        raise RecordError(_problem(str(path), error)) from None


def _problem(path: str, error: Exception) -> str:
    return printable(f"cannot open {path}: {getattr(error, 'strerror', None) or error}")


class History:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.folder = home.data / "games"

    def path(self, game_id: str) -> Path:
        return self.folder / f"{game_id}.json"

    def marker(self, game_id: str) -> Path:
        return self.home.data / "unfinished" / game_id

    def listing(self) -> Listing:
        entries: dict[str, Entry] = {}
        problems = []
        for game_id, path in self._files():
            try:
                heading = read_heading(read_at_most(path, LARGEST_FILE))
            except (OSError, RecordError) as error:
                problems.append(_problem(path, error))
                continue
            # A copy of a file is still one game; the copy that got furthest stands for it.
            twin = entries.get(heading.id or game_id)
            if twin is None or _progress(heading) > _progress(twin.heading):
                entries[heading.id or game_id] = Entry(game_id, heading)
        newest_first = sorted(
            entries.values(), key=lambda entry: entry.heading.updated or LONG_AGO, reverse=True
        )
        return Listing(newest_first, problems)

    def find(self, typed: str) -> str:
        """The id that a person means by all of it or by its beginning."""
        ids = [game_id for game_id, _ in self._files()]
        matches = [typed] if typed in ids else [name for name in ids if name.startswith(typed)]
        if len(matches) != 1:
            cause = "several games begin with" if matches else "there is no game"
            raise InputError(f"{cause} {quoted(typed)}: cardtui history lists the ids")
        return matches[0]

    def load(self, game_id: str) -> Record:
        return structs.replace(read_record(self.path(game_id)), id=game_id)

    def last_unfinished(self) -> Record | None:
        """The open game that was played last. Damaged ones are named in a warning and passed."""
        for game_id in self._marked_newest_first():
            try:
                record = self.load(game_id)
            except RecordError as error:
                self.home.warn(str(error))
                continue
            if record.result is None:
                return record
            self.forget(game_id)  # the program was killed just as this game ended
        return None

    def delete(self, game_id: str) -> None:
        slot = Slot(self, game_id)
        slot.claim()
        try:
            self.path(game_id).unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"cannot delete that game: {error.strerror}") from None
        finally:
            slot.release()
        self.forget(game_id)

    def forget(self, game_id: str) -> None:
        """Clear away what only an open game needs."""
        for path in (self.marker(game_id), self.lock_path(game_id), draft_of(self.path(game_id))):
            with suppress(OSError):
                path.unlink()

    def lock_path(self, game_id: str) -> Path:
        return self.home.data / "locks" / f"{game_id}.lock"

    def _files(self) -> list[tuple[str, str]]:
        try:
            with os.scandir(self.folder) as found:
                files = [file for file in found if file.name.endswith(".json") and file.is_file()]
        except OSError:
            return []
        return sorted((file.name.removesuffix(".json"), file.path) for file in files)

    def _marked_newest_first(self) -> list[str]:
        saved = {}
        with suppress(OSError):
            for marker in self.marker("any").parent.iterdir():
                with suppress(OSError):
                    saved[marker.name] = self.path(marker.name).stat().st_mtime_ns
        return sorted(saved, key=saved.__getitem__, reverse=True)


def _progress(heading: Heading) -> tuple[bool, datetime]:
    return heading.result is not None, heading.updated or LONG_AGO


class Slot:
    """The place on disk of one game that is being played, and the lock that makes it ours."""

    def __init__(self, history: History, game_id: str = "") -> None:
        self.history = history
        self.id = game_id or os.urandom(5).hex()
        self._lock: BaseFileLock | None = None

    def claim(self) -> None:
        """Keep other copies of the program off this game. The lock dies with its process."""
        from filelock import FileLock, Timeout  # slow to import, and not needed until a move

        path = self.history.lock_path(self.id)
        lock = FileLock(path, thread_local=False)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire(blocking=False)
        except Timeout:
            raise InputError(
                "that game is being played in another window: carry on there, or quit it first"
            ) from None
        except OSError as error:
            self.history.home.cannot_write(self.history.home.data, error)
        else:
            self._lock = lock

    def save(self, record: Record) -> None:
        """Put the game on disk. If the disk will not have it, warn once and let play go on."""
        if self._lock is None:
            with suppress(InputError):
                self.claim()
        stamped = structs.replace(record, id=self.id, updated=datetime.now(UTC))
        marker = self.history.marker(self.id)
        try:
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch()
            write_atomically(self.history.path(self.id), stamped.to_json().encode())
        except OSError as error:
            self.history.home.cannot_write(self.history.home.data, error)
            return
        if record.result:
            self.release()
            self.history.forget(self.id)

    def release(self) -> None:
        if self._lock is not None:
            with suppress(OSError):
                self._lock.release()
            self._lock = None
