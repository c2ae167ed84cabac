"""Unpacking a course system's zip, and any zips inside it, into a temporary folder."""

import lzma
import re
import stat
import zlib
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from cardtui.classroom.submissions.files import is_file
from cardtui.core.errors import InputError
from cardtui.core.text import printable, quoted
from cardtui.core.text_files import decode_text

# Limits on the total that one command unpacks, counted over all of the zip files that it reads.
MAX_UNPACKED_BYTES = 1024**3
MAX_UNPACKED_TEXT = "1 GiB"
MAX_UNPACKED_FILES = 100_000
# Bits of a zip entry's flags.
ENCRYPTED_FLAG = 0x1
UTF8_NAME_FLAG = 0x800
ABSOLUTE_PATH = re.compile(r"/|[A-Za-z]:/")
# What `zipfile` and the decompressors raise for damaged data. `ValueError` includes bad names.
DAMAGE_ERRORS = (BadZipFile, EOFError, ValueError, zlib.error, lzma.LZMAError)


class ZipError(InputError):
    """The error for a zip that cannot be unpacked. `cause` is the message without its name."""

    def __init__(self, zip_name: str, cause: str) -> None:
        super().__init__(f"cannot unpack {printable(zip_name)}: {cause}")
        self.cause = cause


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


class Unzipper:
    """Unpacks zips into a temporary folder, and remembers which zip each file came from."""

    def __init__(self, temporary_folder: Path) -> None:
        self._temporary_folder = temporary_folder
        self._folder_by_zip: dict[Path, Path] = {}
        self._attempt_count = 0
        self._bytes_left = MAX_UNPACKED_BYTES
        self._files_left = MAX_UNPACKED_FILES

    def unpack(self, zip_file: Path) -> Path:
        """Return a folder, named like a zip, that holds the zip's files, or raise `ZipError`."""
        if zip_file in self._folder_by_zip:
            return self._folder_by_zip[zip_file]

        self._attempt_count += 1
        folder = self._temporary_folder / f"zip-{self._attempt_count}" / zip_file.name
        try:
            self._extract(zip_file, folder)
        except ZipError:
            raise
        except DAMAGE_ERRORS:
            cause = "it is damaged or is not a zip, so download it again"
            raise ZipError(self.typed_path(zip_file), cause) from None
        except NotImplementedError:
            cause = "Python cannot read its kind of compression, so unpack it yourself"
            raise ZipError(self.typed_path(zip_file), cause) from None
        except OSError as error:
            raise ZipError(self.typed_path(zip_file), error.strerror or "it is damaged") from None
        self._folder_by_zip[zip_file] = folder
        return folder

    def typed_path(self, path: Path) -> str:
        """Return a path as the teacher would type it, such as "export.zip/ana/my_pile.py"."""
        for zip_file, folder in self._folder_by_zip.items():
            if path.is_relative_to(folder):
                return self.typed_path(zip_file / path.relative_to(folder))
        return str(path)

    def real_path(self, typed_path: Path) -> Path:
        """Return where a file really is, after unpacking any zip that its path leads through."""
        for parent in typed_path.parents:
            if is_zip(parent.name) and is_file(parent):
                return self.real_path(self.unpack(parent) / typed_path.relative_to(parent))
        return typed_path

    def _extract(self, zip_file: Path, folder: Path) -> None:
        """Check all of a zip's entries, and only then write them into a new folder."""
        with ZipFile(zip_file) as archive:
            entries = archive.infolist()
            for entry in entries:
                entry.filename = _decoded_name(entry)
            # `zipfile` never writes more of an entry than the size that the entry declares.
            size = sum(entry.file_size for entry in entries)
            if cause := self._reason_to_refuse(entries, size):
                raise ZipError(self.typed_path(zip_file), cause)

            self._bytes_left -= size
            self._files_left -= len(entries)
            folder.mkdir(parents=True)
            for entry in entries:
                # The high bits of `external_attr` are the file's Unix mode.
                if not stat.S_ISLNK(entry.external_attr >> 16):
                    archive.extract(entry, folder)

    def _reason_to_refuse(self, entries: list[ZipInfo], size: int) -> str:
        """Return why a zip with these entries must not be unpacked, or "" if it may be."""
        for entry in entries:
            if ABSOLUTE_PATH.match(entry.filename) or ".." in PurePosixPath(entry.filename).parts:
                return f"it has a path that leads outside it, {quoted(entry.filename)}"
            if entry.flag_bits & ENCRYPTED_FLAG:
                return "it needs a password, so unpack it yourself"

        if size > self._bytes_left:
            return f"it is too large, as the limit is {MAX_UNPACKED_TEXT} unpacked"
        if len(entries) > self._files_left:
            return f"it is too large, as the limit is {MAX_UNPACKED_FILES:,} files"
        return ""


def _decoded_name(entry: ZipInfo) -> str:
    """Return the path of a zip's entry, with forward slashes and its accented letters right.

    Unless a flag says UTF-8, `zipfile` reads a name as code page 437. macOS writes UTF-8 without
    setting the flag.
    """
    name = entry.filename
    # Python 3.12 may already have replaced the name with a UTF-8 one, from an extra field.
    is_utf8 = entry.flag_bits & UTF8_NAME_FLAG or name != entry.orig_filename
    if not is_utf8:
        name = decode_text(name.encode("cp437"), ("utf_8", "cp437"))
    return name.replace("\\", "/")
