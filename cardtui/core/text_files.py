"""Reading a file that a person saved, from whichever editor."""

import errno
import os
import stat
from collections.abc import Sequence
from pathlib import Path

WITHOUT_WAITING = getattr(os, "O_NONBLOCK", 0)  # Opening a pipe would wait for its writer.
SMALL_FILE = 16_384
USUAL_ENCODINGS = ("utf_8", "utf_16", "cp1252")
# Any bytes are valid Latin-1, so this suits text that is only searched.
LENIENT_ENCODINGS = (*USUAL_ENCODINGS, "latin_1")


def read_at_most(path: Path | str, limit: int, allow_pipe: bool = False) -> bytes:
    """A file's bytes, stopping once past `limit`, so that a huge file costs nothing to refuse.

    Only a path that a person gave may be a pipe, as in `--deal <(make-deal)`.
    """
    with open(
        path, "rb", opener=lambda name, flags: os.open(name, flags | WITHOUT_WAITING)
    ) as file:
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            if not allow_pipe:
                raise OSError(errno.EINVAL, "Not an ordinary file")
            if WITHOUT_WAITING:
                os.set_blocking(file.fileno(), True)
        start = file.read(min(limit + 1, SMALL_FILE))  # a buffer of the whole limit is slow to make
        return start if len(start) < SMALL_FILE else start + file.read(limit + 1 - len(start))


def decode_text(data: bytes, encodings: Sequence[str] = USUAL_ENCODINGS) -> str:
    """Return the text of a file that a person saved, without its byte order mark.

    The file is read as UTF-16 if its mark says so, or else as UTF-8 if it is valid UTF-8, or else
    as Windows-1252. Raise `UnicodeError` if it is in none of the encodings.
    """
    # Imported here, because a launch that reads no text need not wait for it.
    from charset_normalizer import from_bytes

    match = from_bytes(
        data,
        cp_isolation=list(encodings),
        # The library prefers the encoding whose samples look most like prose, and so would take the
        # UTF-8 of "René: 9♠" for Windows-1252. With one empty sample, the first valid one wins.
        steps=1,
        chunk_size=0,
        # Do not believe words such as "charset=" or "coding:" in the text.
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise UnicodeError("it is not plain text: save it as UTF-8")
    return str(match)


def expand_user_path(typed: str) -> Path:
    """A path as typed, where no shell has expanded its `~`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises on ~nobody)
