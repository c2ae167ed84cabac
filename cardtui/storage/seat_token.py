"""The files in `joined/` with which a guest gets their seat back in another computer's game.

The files hold secrets, so only their owner may read them.
"""

import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from cardtui.storage.files import DataDir, read_private_file

MAX_TOKEN_FILES = 20
# How long after a guest joins a session the menu goes on offering to rejoin the session.
REJOIN_OFFER_SECONDS = 12 * 60 * 60


class LastJoined(Struct):
    """The join URL of the last network game joined from this computer, and the name used there."""

    link: str
    name: str

    @staticmethod
    def read(data_dir: DataDir) -> "LastJoined | None":
        """Return the stored link and name, or None if the file is missing, damaged or too old."""
        path = data_dir.data_path / "joined" / "last.json"
        with suppress(OSError, ValueError):
            if time.time() - path.stat().st_mtime < REJOIN_OFFER_SECONDS:
                return msgspec.json.decode(read_private_file(path), type=LastJoined)
        return None


class SeatToken:
    """The stored secret that proves to a host that a guest owns a seat.

    A token file is locked while in use, so two windows that join under one name get two seats.
    """

    def __init__(self, data_dir: DataDir, link: str, name: str) -> None:
        """Lock and read the guest's secret seat token for this join URL and name, or make one."""
        self._data_dir = data_dir
        self._folder = data_dir.data_path / "joined"
        self._last_joined = LastJoined(link, name)

        # Name the token file after the secret code that ends the join URL, not after the whole URL.
        # The code stays the same when the host resumes the game at another address.
        code = link.rpartition("#")[2]
        stem = _hashed_name(f"{code} {name}")
        suffix = self._lock_first_free_name(stem)
        self._path = self._folder / f"{stem}{suffix}.token"

        # Also look under the file name that cardtui 1.1.0 uses, a hash of the whole join URL.
        old_stem = _hashed_name(f"{link} {name}")
        old_path = self._folder / f"{old_stem}{suffix}.token"
        data = read_private_file(self._path) or read_private_file(old_path)
        self.token = data.decode(errors="replace")

        if not self.token:
            # A new token is stored before the host is contacted, so that a second attempt to join
            # uses the same token and does not take a second seat.
            self.token = secrets.token_hex(16)
            data_dir.write(self._path, self.token.encode(), is_private=True)

    def save(self, token: str) -> None:
        """Store the secret seat token that the host sent, and the join URL, for rejoining later."""
        self._data_dir.write(self._path, token.encode(), is_private=True)
        last_joined_json = msgspec.json.encode(self._last_joined)
        self._data_dir.write(self._folder / "last.json", last_joined_json, is_private=True)

    def release(self, forget_link: bool) -> None:
        """Unlock the file that holds this guest's seat token, and delete the oldest such files.

        If `forget_link` is true, also forget the join URL, so that the menu stops offering to
        rejoin.
        """
        with suppress(OSError):
            if self._lock:
                self._lock.release()
                Path(self._lock.lock_file).unlink(missing_ok=True)

            if forget_link and LastJoined.read(self._data_dir) == self._last_joined:
                (self._folder / "last.json").unlink()

            token_paths = self._folder.glob("*.token")
            oldest_first = sorted(token_paths, key=lambda path: path.stat().st_mtime)
            for old_path in oldest_first[:-MAX_TOKEN_FILES]:
                old_path.unlink()

    def _lock_first_free_name(self, stem: str) -> str:
        """Lock a seat-token file name that no other window is using, and return its suffix.

        The names tried are `stem`, `stem+`, `stem++` and so on, so the suffix is zero or more "+"
        signs.
        """
        suffix = ""
        while True:
            try:
                self._lock = self._data_dir.try_lock(self._folder / f"{stem}{suffix}.lock")
            except TimeoutError:
                suffix += "+"
            else:
                return suffix


def _hashed_name(text: str) -> str:
    """Return a hash of `text`, as sixteen hex digits that are safe in a file name."""
    return sha256(ascii(text).encode()).hexdigest()[:16]
