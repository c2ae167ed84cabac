"""What lets a guest back to their seat. Only its owner can read the files."""

import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from cardtui.storage.files import Home, read_secret

KEPT = 20  # tokens
OFFERED_FOR = 12 * 60 * 60  # seconds


class LastTable(Struct):
    """The table that was joined last, while it may still be open."""

    link: str
    name: str

    @staticmethod
    def read(home: Home) -> "LastTable | None":
        path = home.data / "joined" / "last.json"
        with suppress(OSError, ValueError):
            if time.time() - path.stat().st_mtime < OFFERED_FOR:
                return msgspec.json.decode(read_secret(path), type=LastTable)
        return None


class SeatToken:
    """A guest's token for one seat. It is locked while in use, so two windows get two seats."""

    def __init__(self, home: Home, link: str, name: str) -> None:
        self._home, self._folder = home, home.data / "joined"
        self._last = LastTable(link, name)
        # It goes by the code, which stays when a table is resumed at another link.
        own = self._claim(stem := _stem(f"{link.rpartition('#')[2]} {name}"))
        self._path = self._folder / f"{own}.token"
        by_link = self._folder / f"{_stem(f'{link} {name}')}{own.removeprefix(stem)}.token"
        self.token = (read_secret(self._path) or read_secret(by_link)).decode(errors="replace")
        if not self.token:  # Stored before the hello, so that a second try takes no second seat.
            self.token = secrets.token_hex(16)
            home.write(self._path, self.token.encode(), is_secret=True)

    def keep(self, token: str) -> None:
        """The host has taken this guest in."""
        self._home.write(self._path, token.encode(), is_secret=True)
        self._home.write(
            self._folder / "last.json", msgspec.json.encode(self._last), is_secret=True
        )

    def release(self, is_closed: bool) -> None:
        with suppress(OSError):
            if self._lock:
                self._lock.release()
                Path(self._lock.lock_file).unlink(missing_ok=True)
            if is_closed and LastTable.read(self._home) == self._last:
                (self._folder / "last.json").unlink()
            tokens = sorted(self._folder.glob("*.token"), key=lambda path: path.stat().st_mtime)
            for old in tokens[:-KEPT]:
                old.unlink()

    def _claim(self, stem: str) -> str:
        while True:
            with suppress(TimeoutError):
                self._lock = self._home.claim(self._folder / f"{stem}.lock")
                return stem
            stem += "+"


def _stem(table: str) -> str:
    return sha256(ascii(table).encode()).hexdigest()[:16]
