"""A record's stored form, to and from bytes. Nothing that it names is ever imported or run."""

import codecs
from typing import TypeVar
from zlib import crc32

import msgspec
from msgspec import structs

from cardtui.core.errors import RecordError
from cardtui.core.words import printable, quoted
from cardtui.record.schema import FORMAT, LARGEST_FILE, Heading, Stored, Version

T = TypeVar("T")

CHECKSUM_KEY = b',\n"checksum":"'


def encode(stored: Stored) -> bytes:
    """A key a line, so that a person can read it, closed by a checksum of all before it."""
    lines = [
        b'"%s":%s' % (key.encode(), msgspec.json.encode(value))
        for key, value in structs.asdict(stored).items()
    ]
    return _sealed(b"{\n" + b",\n".join(lines))


def decode(data: bytes) -> Stored:
    if len(data) > LARGEST_FILE:
        raise RecordError("it is over 8 MiB, far too large for a record")
    data = _as_utf8(data)
    version = _parse(data, Version).format
    if version > FORMAT:
        raise RecordError(f"it is in format {quoted(version)}: update cardtui to open it")
    if version != FORMAT:
        raise RecordError(f"there is no format {quoted(version)}")
    return _parse(data, Stored)


def sealed_heading(data: bytes) -> Heading | None:
    """The heading of a file that is just as cardtui wrote it; None for any other."""
    if len(data) > LARGEST_FILE or data != _sealed(data.rpartition(CHECKSUM_KEY)[0]):
        return None
    return _parse(data, Heading) if _parse(data, Version).format == FORMAT else None


def _sealed(body: bytes) -> bytes:
    return b'%s%s%08x"\n}\n' % (body, CHECKSUM_KEY, crc32(body))


def _as_utf8(data: bytes) -> bytes:
    """Undo what a Windows editor or shell does to a file that passes through it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _parse(data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise RecordError(f"it is not a game record: {printable(str(error))[:120]}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise RecordError(f"it is cut short or damaged: {printable(str(error))}") from None
    except RecursionError:
        raise RecordError("it is nested too deeply to be a record") from None
