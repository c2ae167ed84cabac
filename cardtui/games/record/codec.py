"""A record's stored form, to and from bytes. Nothing that it names is ever imported or run."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from zlib import crc32

import msgspec
from msgspec import structs

from cardtui.core.errors import RecordError
from cardtui.core.text import printable, quoted
from cardtui.core.text_files import decode_text
from cardtui.games.record.schema import FORMAT, MAX_FILE_BYTES, RecordHeader, StoredRecord, Version

OPENING = b'{\n"format":%d,\n' % FORMAT
CHECKSUM_KEY = b',\n"checksum":"'


def encode(stored: StoredRecord) -> bytes:
    """A key a line, so that a person can read it, closed by a checksum of all before it."""
    lines = [
        b'"%s":%s' % (key.encode(), msgspec.json.encode(value))
        for key, value in structs.asdict(stored).items()
        if value or key not in ("own_seat", "hosted", "sort_time")  # which most games lack
    ]
    return _sealed(OPENING + b",\n".join(lines))


def decode(data: str | bytes) -> StoredRecord:
    if len(data) > MAX_FILE_BYTES:
        raise RecordError("it is over 8 MiB, far too large for a record")
    if isinstance(data, str):
        # Text from `Path.read_text` still has the file's byte order mark, so treat it as the file.
        data = data.encode(errors="replace")
    with _reading():
        fields = msgspec.json.decode(decode_text(data))
        version = msgspec.convert(fields, Version).format
        if version > FORMAT:
            raise RecordError(f"it is in format {quoted(version)}: update cardtui to open it")
        if version != FORMAT:
            raise RecordError(f"there is no format {quoted(version)}")
        times = {key: _time(fields.get(key)) for key in ("started", "updated", "sort_time")}
        return msgspec.convert(fields | times, StoredRecord)


def read_header_if_unedited(data: bytes) -> RecordHeader | None:
    """The heading of a file that is just as cardtui wrote it; None for any other."""
    if len(data) > MAX_FILE_BYTES or data != _sealed(data.rpartition(CHECKSUM_KEY)[0]):
        return None
    try:
        return msgspec.json.decode(data, type=RecordHeader) if data.startswith(OPENING) else None
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None


def _sealed(body: bytes) -> bytes:
    return b'%s%s%08x"\n}\n' % (body, CHECKSUM_KEY, crc32(body))


def _time(value: object) -> object:
    """Any ISO 8601 time, of which msgspec takes only one form. A bad one loses no game."""
    try:
        return datetime.fromisoformat(value.strip().upper()) if isinstance(value, str) else value
    except ValueError:
        return None


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise RecordError(f"it is not a game record: {printable(str(error))[:120]}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise RecordError(f"it is cut short or damaged: {printable(str(error))}") from None
    except RecursionError:
        raise RecordError("it is nested too deeply to be a record") from None
