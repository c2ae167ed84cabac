"""Reading the text files that users supply, whichever editor saved them."""

import errno
import os
import stat
from collections.abc import Sequence
from pathlib import Path

# The flag that stops `open` from waiting for a pipe's writer. Windows has no such flag.
NON_BLOCKING_FLAG = getattr(os, "O_NONBLOCK", 0)
FIRST_READ_BYTES = 16_384
USUAL_ENCODINGS = ("utf_8", "utf_16", "cp1252")
# The encodings to try for a file that must always decode, even if some characters come out wrong,
# such as a student's code that is being searched. Any bytes are valid in the last one, Latin-1.
LENIENT_ENCODINGS = (*USUAL_ENCODINGS, "latin_1")


def read_at_most(path: Path | str, limit: int, allow_pipe: bool = False) -> bytes:
    """Return up to `limit + 1` bytes of a file, so that a huge file can be refused cheaply.

    Raise `OSError` for a pipe or a device, unless `allow_pipe` is true. Allow a pipe only for
    a path that the user typed, as in `--deal <(make-deal)`.
    """
    with open(path, "rb", opener=_open_without_blocking) as file:
        is_regular_file = stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        if not is_regular_file:
            if not allow_pipe:
                raise OSError(errno.EINVAL, "Not an ordinary file")
            if NON_BLOCKING_FLAG:
                os.set_blocking(file.fileno(), True)

        # Try a small read first, because a buffer as large as the limit is slow to allocate.
        start = file.read(min(limit + 1, FIRST_READ_BYTES))
        if len(start) < FIRST_READ_BYTES:
            return start
        return start + file.read(limit + 1 - len(start))


def _open_without_blocking(path: str, flags: int) -> int:
    return os.open(path, flags | NON_BLOCKING_FLAG)


def decode_text(data: bytes, encodings: Sequence[str] = USUAL_ENCODINGS) -> str:
    """Return the text of a file that a person saved, without its byte order mark.

    The file is read as UTF-16 if its mark says so, or else as UTF-8 if it is valid UTF-8, or else
    as Windows-1252. Raise `UnicodeError` if it is in none of the encodings.
    """
    # `charset_normalizer` is imported here to keep start-up fast when no text file is read.
    from charset_normalizer import from_bytes

    match = from_bytes(
        data,
        cp_isolation=list(encodings),
        # charset_normalizer normally picks the encoding in which a sample of the text looks most
        # like prose, and so misreads the UTF-8 text "René: 9♠" as Windows-1252. `steps=1` and
        # `chunk_size=0` make the sample empty, so that it picks the first valid encoding instead.
        steps=1,
        chunk_size=0,
        # Do not let words in the file, such as "charset=" or "coding:", choose the encoding.
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise UnicodeError("it is not plain text: save it as UTF-8")
    return str(match)


def expand_user_path(text: str) -> Path:
    """Return the path that a user typed, with a leading `~` expanded as a shell would."""
    # `Path.expanduser` is not used, because it raises an error for an unknown user, as in `~xyz`.
    return Path(os.path.expanduser(text))  # noqa: PTH111
