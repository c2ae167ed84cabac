"""What lets a guest back to their seat. Only its owner can read the files."""

import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from cardtui.storage.files import DataDir, read_private_file

KEPT = 20  # tokens
OFFERED_FOR = 12 * 60 * 60  # seconds


class LastJoined(Struct):
    """The table that was joined last, while it may still be open."""

    link: str
    name: str

    @staticmethod
    def read(home: DataDir) -> "LastJoined | None":
        path = home.data_path / "joined" / "last.json"
        with suppress(OSError, ValueError):
            if time.time() - path.stat().st_mtime < OFFERED_FOR:
                return msgspec.json.decode(read_private_file(path), type=LastJoined)
        return None


class SeatToken:
    """A guest's token for one seat. It is locked while in use, so two windows get two seats."""

    def __init__(self, home: DataDir, link: str, name: str) -> None:
        self._home, self._folder = home, home.data_path / "joined"
        self._last = LastJoined(link, name)
        # It goes by the code, which stays when a table is resumed at another link.
        own = self._claim(stem := _stem(f"{link.rpartition('#')[2]} {name}"))
        self._path = self._folder / f"{own}.token"
        by_link = self._folder / f"{_stem(f'{link} {name}')}{own.removeprefix(stem)}.token"
        self.token = (read_private_file(self._path) or read_private_file(by_link)).decode(
            errors="replace"
        )
        if not self.token:  # Stored before the hello, so that a second try takes no second seat.
            self.token = secrets.token_hex(16)
            home.write(self._path, self.token.encode(), is_private=True)

    def keep(self, token: str) -> None:
        """The host has taken this guest in."""
        self._home.write(self._path, token.encode(), is_private=True)
        self._home.write(
            self._folder / "last.json", msgspec.json.encode(self._last), is_private=True
        )

    def release(self, is_closed: bool) -> None:
        with suppress(OSError):
            if self._lock:
                self._lock.release()
                Path(self._lock.lock_file).unlink(missing_ok=True)
            if is_closed and LastJoined.read(self._home) == self._last:
                (self._folder / "last.json").unlink()
            tokens = sorted(self._folder.glob("*.token"), key=lambda path: path.stat().st_mtime)
            for old in tokens[:-KEPT]:
                old.unlink()

    def _claim(self, stem: str) -> str:
        while True:
            with suppress(TimeoutError):
                self._lock = self._home.try_lock(self._folder / f"{stem}.lock")
                return stem
            stem += "+"


def _stem(table: str) -> str:
    return sha256(ascii(table).encode()).hexdigest()[:16]
