"""The data directory, and helpers that write files so that a crash cannot leave half a file.

Only their owner may read the files, as they hold hidden cards, seat tokens and people's names.
"""

import errno
import os
import shutil
import stat
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from cardtui.core.errors import InputError
from cardtui.core.text import printable, quoted
from cardtui.core.text_files import expand_user_path, read_at_most

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T")

RETRY_PAUSES_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
MAX_PRIVATE_FILE_BYTES = 64 * 1024
MAX_QUEUED_MESSAGES = 1000
OWNER_ONLY_FILE_MODE = 0o600
OWNER_ONLY_FOLDER_MODE = 0o700
# The bits of a mode that give access to accounts other than the owner.
OTHER_ACCOUNTS_BITS = 0o077
# What in the data folder may hold hidden cards, seat tokens or people's names.
PRIVATE_NAMES = ("games", "hosted", "joined", "seen", "cache", "people.json", "people.backup.json")
# The wait for a file lock is long because file locks have no queue: one process may have to wait
# while other processes make many changes.
MAX_LOCK_WAIT_SECONDS = 60


class DataDir:
    """The program's data and settings folders, and a queue of messages for the user.

    The queue holds warnings, such as that a file cannot be saved, until a front end shows them.
    """

    def __init__(self) -> None:
        """Use the folder that CARDTUI_HOME names, or else the operating system's usual folders."""
        if custom_path := os.environ.get("CARDTUI_HOME"):
            self.data_path = self.config_path = expand_user_path(custom_path)
            if custom_path.startswith("~") and str(self.data_path).startswith("~"):
                raise InputError(
                    f"CARDTUI_HOME {quoted(custom_path)} names no home folder: give a full path"
                )
        else:
            import platformdirs

            self.data_path = platformdirs.user_data_path("cardtui", appauthor=False)
            self.config_path = platformdirs.user_config_path("cardtui", appauthor=False)

        self._messages: deque[str] = deque(maxlen=MAX_QUEUED_MESSAGES)
        self._warned_topics: set[str] = set()
        # For each closed game that could not be saved, a function that tries to save it again.
        self._save_retries: deque[Callable[[], None]] = deque()

    def restrict_to_owner(self) -> None:
        """Close the stored games and people to other accounts, if they are open.

        Releases up to 1.2.0 left them open, and so may copying them from another computer. The data
        folder itself is left as it is, because CARDTUI_HOME may name a folder with other uses.
        """
        for name in PRIVATE_NAMES:
            path = self.data_path / name
            # The path may be missing, or on a disk that is read-only or has no modes.
            with suppress(OSError):
                mode = stat.S_IMODE(path.stat().st_mode)
                if mode & OTHER_ACCOUNTS_BITS:
                    path.chmod(mode & ~OTHER_ACCOUNTS_BITS)

    def game_path(self, name: str) -> Path:
        return self.data_path / "games" / f"{name}.json"

    def host_state_path(self, name: str) -> Path:
        return self.data_path / "hosted" / f"{name}.json"

    def write(self, path: Path, data: bytes) -> bool:
        """Write a file atomically and return True, or queue a warning and return False."""
        try:
            write_atomically(path, data)
        except OSError as error:
            self.warn_cannot_write(error)
            return False
        return True

    def retry_later(self, save: Callable[[], None]) -> None:
        """Keep a function that saves a game, for `retry_saves` to call. Any thread may do so."""
        self._save_retries.append(save)

    def retry_saves(self) -> int:
        """Try again to save each game that could not be saved, and return how many still fail."""
        for _ in range(len(self._save_retries)):
            save = self._save_retries.popleft()
            save()
        return len(self._save_retries)

    def try_lock(self, path: Path) -> "BaseFileLock | None":
        """Acquire a file lock without waiting. The system frees the lock if this process dies.

        Raise `TimeoutError` if the lock is already held. If the lock file cannot be made, queue a
        warning and return None.
        """
        # Imported here, because filelock is slow to import and is not needed until the first move.
        from filelock import FileLock, Timeout

        lock = FileLock(path, thread_local=False)
        try:
            path.parent.mkdir(OWNER_ONLY_FOLDER_MODE, parents=True, exist_ok=True)
            lock.acquire(blocking=False)
        except Timeout:
            raise
        except OSError as error:
            self.warn_cannot_write(error)
            return None
        return lock

    def warn_once(self, message: str, about: str = "") -> None:
        """Queue a warning, unless a warning on the same topic has already been queued.

        The topic is `about` or, by default, the text of the message.
        """
        topic = about or message
        if topic not in self._warned_topics:
            self._warned_topics.add(topic)
            self.add_message(message)

    def add_message(self, message: str) -> None:
        """Queue a message for the front end to show to the user."""
        self._messages.append(printable(message))

    def warn_cannot_write(self, error: OSError, folder: Path | None = None) -> None:
        """Queue a warning that saving has failed. Only the first failure of a run is reported."""
        cause = error.strerror or error
        folder = folder or self.data_path
        self.warn_once(f"Cannot save ({cause}) in {folder}. You can play on.", about="writing")

    def take_messages(self) -> list[str]:
        """Remove the queued messages and return them, oldest first."""
        return [self._messages.popleft() for _ in range(len(self._messages))]


def read_private_file(path: Path) -> bytes:
    """Return the bytes of a small file such as a seat token, or b"" if the file cannot be read."""
    try:
        return read_at_most(path, MAX_PRIVATE_FILE_BYTES)
    except OSError:
        return b""


def write_atomically(path: Path, data: bytes, keeps_mode: bool = False) -> None:
    """Replace a file's contents so that a reader finds either all the old data or all the new.

    The data goes to a temporary file, which is then renamed over `path`. The caller must hold the
    file's lock, because the temporary file has a fixed name. The fixed name keeps temporary files
    from piling up after crashes. Only the file's owner may read the new file, unless
    `keeps_mode` gives it the permissions of the file that it replaces.
    """
    path.parent.mkdir(OWNER_ONLY_FOLDER_MODE, parents=True, exist_ok=True)
    temporary_path = temporary_path_for(path)
    try:
        # A temporary file that a crash left behind would keep its old permissions.
        temporary_path.unlink(missing_ok=True)
        with open(temporary_path, "wb", opener=_open_for_owner) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())

        if keeps_mode:
            with suppress(OSError):
                shutil.copymode(path, temporary_path)
        retry(lambda: temporary_path.replace(path))
    except BaseException:
        with suppress(OSError):
            temporary_path.unlink()
        raise


def append_line(path: Path, line: bytes) -> None:
    """Add a line to a file of notes that the program can do without. A failure is ignored."""
    with suppress(OSError):
        path.parent.mkdir(OWNER_ONLY_FOLDER_MODE, parents=True, exist_ok=True)
        with open(path, "ab", opener=_open_for_owner) as file:
            # The line break comes first, so that a line cut short cannot spoil the next line.
            file.write(b"\n" + line)


def _open_for_owner(path: str, flags: int) -> int:
    """Open a file for `open`. If the file is new, only its owner may read or write it."""
    return os.open(path, flags, OWNER_ONLY_FILE_MODE)


def locked(path: Path) -> AbstractContextManager[object]:
    """Wait for the file lock at `path`, and return a context manager that releases the lock."""
    # Imported here, because filelock is slow to import and is needed only for writing.
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        return FileLock(path).acquire(MAX_LOCK_WAIT_SECONDS, poll_interval=0.01)
    except OSError as error:
        if error.errno != errno.ENOLCK:
            raise
        # Some network disks do not support locks. Changes must still be saved on such a disk.
        return nullcontext()


def retry(operation: Callable[[], T]) -> T:
    """Run a file operation, trying again for about a second while it raises `PermissionError`.

    Windows will not replace or remove a file that any program has open, and a virus scanner opens
    a new file soon after the file is written.
    """
    for pause in RETRY_PAUSES_SECONDS:
        with suppress(PermissionError):
            return operation()
        time.sleep(pause)
    return operation()


def temporary_path_for(path: Path) -> Path:
    """Return the path of the hidden file that `write_atomically` renames to `path`."""
    return path.with_name(f".{path.name}.tmp")
