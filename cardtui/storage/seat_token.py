"""What lets a guest back to their seat. Only its owner can read the file."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from cardtui.storage.files import Home, read_secret

if TYPE_CHECKING:
    from filelock import BaseFileLock

KEPT = 20


class SeatToken:
    """A guest's token for one seat. It is locked while in use, so two windows get two seats."""

    def __init__(self, home: Home, table: str) -> None:
        self._home, self._folder = home, home.data / "joined"
        self._lock: BaseFileLock | None = None
        self._path = self._claim(sha256(ascii(table).encode()).hexdigest()[:16])
        self.token = read_secret(self._path).decode(errors="replace")

    def keep(self, token: str) -> None:
        self._home.write_secret(self._path, token.encode())
        with suppress(OSError):
            tokens = sorted(self._folder.glob("*.token"), key=lambda path: path.stat().st_mtime)
            for old in tokens[:-KEPT]:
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
