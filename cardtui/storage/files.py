"""Where files live, and how they are written so that a crash cannot leave half of one."""

import errno
import os
import shutil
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
# Windows will not replace or remove a file while anyone has it open, as a virus scanner soon does.
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)  # seconds
LARGEST_SECRET = 64 * 1024
LONGEST_WAIT = 60  # seconds; a lock has no queue, so one copy may wait out many changes


class DataDir:
    """The program's folders, and the warnings about them that a person has yet to see."""

    def __init__(self) -> None:
        if chosen := os.environ.get("CARDTUI_HOME"):
            self.data_path = self.config_path = expand_user_path(chosen)
            if chosen.startswith("~") and str(self.data_path).startswith("~"):
                raise InputError(
                    f"CARDTUI_HOME {quoted(chosen)} names no home folder: give a full path"
                )
        else:
            import platformdirs

            self.data_path = platformdirs.user_data_path("cardtui", appauthor=False)
            self.config_path = platformdirs.user_config_path("cardtui", appauthor=False)
        self._waiting: deque[str] = deque(maxlen=1000)
        self._given: set[str] = set()

    def game_path(self, name: str) -> Path:
        return self.data_path / "games" / f"{name}.json"

    def host_state_path(self, name: str) -> Path:
        return self.data_path / "hosted" / f"{name}.json"

    def write(self, path: Path, data: bytes, is_private: bool = False) -> bool:
        """False, with a warning, if the disk will not have it."""
        try:
            write_atomically(path, data, is_private)
        except OSError as error:
            self.warn_cannot_write(error)
            return False
        return True

    def try_lock(self, path: Path) -> "BaseFileLock | None":
        """A lock that dies with its process. None, with a warning, if the disk will not have it.

        If another copy of the program holds it, this raises `TimeoutError`.
        """
        from filelock import FileLock, Timeout  # slow to import, and not needed until a move

        lock = FileLock(path, thread_local=False)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire(blocking=False)
        except Timeout:
            raise
        except OSError as error:
            self.warn_cannot_write(error)
            return None
        return lock

    def warn_once(self, message: str, about: str = "") -> None:
        """Queue a warning, unless one `about` the same thing has been given."""
        if (about or message) not in self._given:
            self._given.add(about or message)
            self.add_message(message)

    def add_message(self, message: str) -> None:
        self._waiting.append(printable(message))

    def warn_cannot_write(self, error: OSError, folder: Path | None = None) -> None:
        cause, folder = error.strerror or error, folder or self.data_path
        self.warn_once(f"Cannot save ({cause}) in {folder}. You can play on.", about="writing")

    def take_messages(self) -> list[str]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]


def read_private_file(path: Path) -> bytes:
    """Empty if there is none."""
    try:
        return read_at_most(path, LARGEST_SECRET)
    except OSError:
        return b""


def write_atomically(path: Path, data: bytes, is_private: bool = False) -> None:
    """Write beside the file and then rename, so that a reader finds all of the old or the new.

    The caller holds the file's lock. So the draft's name can be fixed, and one that a crash left
    is reused and does not pile up.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = temporary_path_for(path)
    try:
        if is_private:
            draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not is_private:
            with suppress(OSError):
                shutil.copymode(path, draft)
        retry(lambda: draft.replace(path))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def locked(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock  # slow to import, and only needed for writing

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        return FileLock(path).acquire(LONGEST_WAIT, poll_interval=0.01)
    except OSError as error:
        if error.errno != errno.ENOLCK:
            raise
        return nullcontext()  # Some network disks have no locks, and changes must still be kept.


def retry(attempt: Callable[[], T]) -> T:
    for pause in PAUSES:
        with suppress(PermissionError):
            return attempt()
        time.sleep(pause)
    return attempt()


def temporary_path_for(path: Path) -> Path:
    return path.with_name(f".{path.name}.tmp")
