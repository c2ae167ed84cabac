"""A CSV file of marks, which a spreadsheet opens with every name as it was."""

import csv
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Literal, TextIO

from cardtui.core.errors import InputError
from cardtui.core.text import printable
from cardtui.core.text_files import expand_user_path

# What a spreadsheet would take for a formula, a number, a date or a truth value. A path is safe.
NOT_TEXT = re.compile(
    r"(?!\.{0,2}/)[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d",
    re.IGNORECASE,
)
# Where the comma is a decimal point, Excel begins a new cell at a semicolon.
INNER_FORMULA = re.compile(r';(?="*[=+@-])')
ROOM_A_ROW = 2048  # bytes


@contextmanager
def reserve_sheet_space(typed: str | None, rows: int) -> Iterator[None]:
    """Around a long run: refuse now a file that cannot be written, and keep disk space for it."""
    with ExitStack() as stack:
        if typed is not None:
            path = expand_user_path(typed)
            was_there = os.path.lexists(path)
            with _opened(typed, "a"):
                pass
            if not was_there:
                path.unlink()
            with suppress(OSError):
                room = stack.enter_context(tempfile.TemporaryFile(buffering=0, dir=path.parent))
                room.write(os.urandom(ROOM_A_ROW * rows))  # Zeros might be stored in no space.
        yield


def write_sheet(typed: str, columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    with _opened(typed, "w") as file:
        csv.writer(file).writerows([columns, *(map(_cell, row) for row in rows)])


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    return INNER_FORMULA.sub("; ", f"'{value}" if NOT_TEXT.match(value) else value)


@contextmanager
def _opened(typed: str, mode: Literal["a", "w"]) -> Iterator[TextIO]:
    """With a byte order mark, without which Excel garbles any name beyond ASCII."""
    path = expand_user_path(typed)
    try:
        with path.open(mode, encoding="utf-8-sig", errors="replace", newline="") as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot write {printable(typed)}: {error.strerror}") from None
