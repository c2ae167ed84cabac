"""Converting a `StoredRecord` to and from the bytes of a record file.

Reading a record never imports or runs any code, even if the record names a bot's file.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from zlib import crc32

import msgspec
from msgspec import structs

from cardtui.core.errors import RecordError
from cardtui.core.text import printable, quoted
from cardtui.core.text_files import decode_text
from cardtui.games.record.schema import (
    FORMAT,
    MAX_FILE_BYTES,
    FormatVersion,
    RecordHeader,
    StoredRecord,
)

FILE_START = b'{\n"format":%d,\n' % FORMAT
CHECKSUM_KEY = b',\n"checksum":"'
# The keys of a record file that most games do not need. Each is written only if it is set.
RARE_KEYS = ("own_seat", "hosted", "sort_time")
TIME_KEYS = ("started", "updated", "sort_time")
MAX_ERROR_DETAIL_LENGTH = 120


def encode(stored: StoredRecord) -> bytes:
    """Return a record as JSON, with one key on each line for legibility and a checksum last."""
    lines = [
        b'"%s":%s' % (key.encode(), msgspec.json.encode(value))
        for key, value in structs.asdict(stored).items()
        if value or key not in RARE_KEYS
    ]
    return _with_checksum(FILE_START + b",\n".join(lines))


def decode(data: str | bytes) -> StoredRecord:
    """Parse the contents of a record file, or raise `RecordError`. The moves are not checked."""
    if len(data) > MAX_FILE_BYTES:
        raise RecordError("it is over 8 MiB, far too large for a record")
    if isinstance(data, str):
        # A record given as a string may start with a byte order mark, which is not valid JSON.
        # Encode the string, so that `decode_text` below removes the mark as it does for a file.
        data = data.encode(errors="replace")

    with _as_record_errors():
        fields = msgspec.json.decode(decode_text(data))
        version = msgspec.convert(fields, FormatVersion).format
        if version > FORMAT:
            raise RecordError(f"it is in format {quoted(version)}: update cardtui to open it")
        if version != FORMAT:
            raise RecordError(f"there is no format {quoted(version)}")

        times = {key: _parse_time(fields.get(key)) for key in TIME_KEYS}
        return msgspec.convert(fields | times, StoredRecord)


def read_header_if_unedited(data: bytes) -> RecordHeader | None:
    """Return a game record file's summary fields (its `RecordHeader`) without checking its moves.

    Return None if the file cannot be read, or if its checksum does not show that it is unedited.
    """
    if len(data) > MAX_FILE_BYTES:
        return None
    body, _, _ = data.rpartition(CHECKSUM_KEY)
    if data != _with_checksum(body) or not data.startswith(FILE_START):
        return None

    try:
        return msgspec.json.decode(data, type=RecordHeader)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None


def _with_checksum(body: bytes) -> bytes:
    """Finish a game record's JSON text by adding a CRC-32 of `body` and the closing brace."""
    return b'%s%s%08x"\n}\n' % (body, CHECKSUM_KEY, crc32(body))


def _parse_time(value: object) -> object:
    """Convert a string in any ISO 8601 form to a `datetime`, as msgspec accepts only one form.

    An unreadable string becomes None, so that a bad time does not stop a game from opening.
    """
    if not isinstance(value, str):
        return value
    try:
        return datetime.fromisoformat(value.strip().upper())
    except ValueError:
        return None


@contextmanager
def _as_record_errors() -> Iterator[None]:
    """Turn any error from decoding a record into a `RecordError` with a message for the user."""
    try:
        yield
    except msgspec.ValidationError as error:
        detail = printable(str(error))[:MAX_ERROR_DETAIL_LENGTH]
        raise RecordError(f"it is not a game record: {detail}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise RecordError(f"it is cut short or damaged: {printable(str(error))}") from None
    except RecursionError:
        raise RecordError("it is nested too deeply to be a record") from None
