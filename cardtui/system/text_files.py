"""Reading a file that a person saved, from whichever editor."""

import errno
import os
import stat
from pathlib import Path

WITHOUT_WAITING = getattr(os, "O_NONBLOCK", 0)  # Opening a pipe would wait for its writer.
SMALL_FILE = 16_384


def read_at_most(path: Path | str, limit: int, pipe_too: bool = False) -> bytes:
    """A file's bytes, stopping once past `limit`, so that a huge file costs nothing to refuse.

    Only a path that a person gave may be a pipe, as in `--deal <(make-deal)`.
    """
    with open(
        path, "rb", opener=lambda name, flags: os.open(name, flags | WITHOUT_WAITING)
    ) as file:
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            if not pipe_too:
                raise OSError(errno.EINVAL, "Not an ordinary file")
            if WITHOUT_WAITING:
                os.set_blocking(file.fileno(), True)
        start = file.read(min(limit + 1, SMALL_FILE))  # a buffer of the whole limit is slow to make
        return start if len(start) < SMALL_FILE else start + file.read(limit + 1 - len(start))


def decode_text(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and most launches read no text

    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    # Not `best()`, which takes the UTF-8 of "René: 9♠" for Windows-1252.
    reading = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if reading is None:
        raise UnicodeError("it is not plain text: save it as UTF-8")
    return str(reading)


def user_path(typed: str) -> Path:
    """A path as typed, where no shell has expanded its `~`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises on ~nobody)
