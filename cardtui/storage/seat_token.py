"""The files in `joined/` with which a guest gets their seat back in another computer's game.

The files hold secrets, so only their owner may read them.
"""

import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct, field

from cardtui.storage.files import DataDir, read_private_file
from cardtui.storage.people.person import Person

MAX_TOKEN_FILES = 20
# How long after a guest joins a session the menu goes on offering to rejoin the session.
REJOIN_OFFER_SECONDS = 12 * 60 * 60


class LastJoined(Struct):
    """The join URL of the last network game joined from this computer, and who joined it."""

    link: str
    name: str
    person_id: str = field(default="", name="person")  # Release 1.2.0 stored no id.

    def has_code(self, code: str) -> bool:
        """Return whether this is the session with a join code, whatever its address is now."""
        return self.link.endswith(f"#{code}")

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

    A token file is locked while in use, so two windows that join as one person get two seats.
    """

    def __init__(self, data_dir: DataDir, joined: LastJoined, person: Person) -> None:
        """Lock and read a person's secret seat token for a join URL, or make one."""
        self._data_dir = data_dir
        self._folder = data_dir.data_path / "joined"
        self._last_joined = joined

        # Name the token file after the secret code that ends the join URL, not after the whole URL.
        # The code stays the same when the host resumes the game at another address.
        code = joined.link.rpartition("#")[2]
        stems = [_hashed_name(f"{code} {person_id}") for person_id in person.all_ids]
        suffix = self._lock_first_free_name(stems[0])
        self._path = self._folder / f"{stems[0]}{suffix}.token"

        # Also look under the file names that releases 1.2.0 and 1.1.0 use.
        stems += [_hashed_name(f"{table} {joined.name}") for table in (code, joined.link)]
        stored_tokens = (
            read_private_file(self._folder / f"{stem}{suffix}.token") for stem in stems
        )
        data = next(filter(None, stored_tokens), b"")
        self.token = data.decode(errors="replace")

        if not self.token:
            # A new token is stored before the host is contacted, so that a second attempt to join
            # uses the same token and does not take a second seat.
            self.token = secrets.token_hex(16)
            data_dir.write(self._path, self.token.encode())

    def save(self, token: str) -> None:
        """Store the secret seat token that the host sent, and the join URL, for rejoining later."""
        self._data_dir.write(self._path, token.encode())
        last_joined_json = msgspec.json.encode(self._last_joined)
        self._data_dir.write(self._folder / "last.json", last_joined_json)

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
