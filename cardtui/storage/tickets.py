"""The secrets that let people back to a shared table. Only their owner can read the files."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from cardtui.storage.files import Home, write_atomically
from cardtui.system.text_files import read_at_most

if TYPE_CHECKING:
    from filelock import BaseFileLock

LARGEST_FILE = 64 * 1024
KEPT_STUBS = 20


class Tickets:
    """A host's: for each hosted game, how to open its table again."""

    def __init__(self, home: Home) -> None:
        self._home, self._folder = home, home.data / "hosted"

    def read(self, name: str) -> bytes | None:
        return _read(self._folder / f"{name}.json")

    def write(self, name: str, data: bytes) -> None:
        _write(self._home, self._folder / f"{name}.json", data)

    def discard(self, name: str) -> None:
        with suppress(OSError):
            (self._folder / f"{name}.json").unlink()


class SeatToken:
    """A guest's token for one seat. It is locked while in use, so two windows get two seats."""

    def __init__(self, home: Home, table: str) -> None:
        self._home, self._folder = home, home.data / "joined"
        self._lock: BaseFileLock | None = None
        self._path = self._claim(sha256(ascii(table).encode()).hexdigest()[:16])
        self.token = (_read(self._path) or b"").decode(errors="replace")

    def keep(self, token: str) -> None:
        _write(self._home, self._path, token.encode())
        with suppress(OSError):
            stubs = sorted(self._folder.glob("*.token"), key=lambda path: path.stat().st_mtime)
            for old in stubs[:-KEPT_STUBS]:
                old.unlink()

    def release(self) -> None:
        if self._lock:
            with suppress(OSError):
                self._lock.release()
                Path(self._lock.lock_file).unlink()

    def _claim(self, name: str) -> Path:
        from filelock import FileLock, Timeout

        while True:
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._lock = FileLock(self._folder / f"{name}.lock", thread_local=False)
                self._lock.acquire(blocking=False)
            except Timeout:
                name += "+"
                continue
            except OSError as error:
                self._home.cannot_write(self._home.data, error)
            return self._folder / f"{name}.token"


def _read(path: Path) -> bytes | None:
    try:
        return read_at_most(path, LARGEST_FILE)
    except OSError:
        return None


def _write(home: Home, path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data, is_secret=True)
    except OSError as error:
        home.cannot_write(home.data, error)
