"""What a class handed in: the file to mark in each submission, found without running any."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardtui.core.errors import InputError
from cardtui.core.text import join_words, printable, quoted
from cardtui.core.text_files import LENIENT_ENCODINGS, decode_text, read_at_most

LARGEST_FILE = 1024 * 1024  # bytes that are searched
MOST_NAMED = 4  # in a message
LITTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages"}
VENV_PARTS = {"bin", "include", "lib", "lib64", "scripts", "share"}
COPY = r"( ?\(\d+\)|[- ]\d+)*"  # what a download adds to a name, as in "my_bot (1).py"
CLASS = re.compile(r"^[ \t]*class \w", re.MULTILINE)
DEFINITION = re.compile(r"\b(class|def) \w")
NOT_PYTHON = {
    r"\.(zip|7z|rar|tar|tgz|gz|bz2|xz)": "an archive: unpack it",
    r"\.ipynb": "a notebook: export it as a .py file",
    r"\.pyc": "compiled Python: ask for the .py file",
    r"\.(pdf|docx?|odt|rtf|pages)": "a document: ask for the .py file",
    r"\.py\.\w+": "not a .py file: rename it",
}


class Assignment(NamedTuple):
    """What was to be handed in. With no `entry`, a file is known by the `pattern` in its text."""

    pattern: re.Pattern[str]
    starter: Path | None = None  # the file that everyone was given
    entry: str = ""  # a file's name
    class_name: str = ""

    def with_entry(self, typed: str | None) -> "Assignment":
        """As `--entry NAME[:Class]` gives it."""
        if typed is None:
            return self
        file, colon, name = typed.strip().partition(":")
        if not _is_python(Path(file)) or (colon and not name.isidentifier()):
            raise InputError(f"--entry cannot be {quoted(typed)}: use file.py or file.py:Class")
        return self._replace(entry=Path(file).as_posix(), class_name=name)

    def is_starter(self, file: Path) -> bool:
        return self.starter is not None and normalised_code(file) == normalised_code(self.starter)


class Submission(NamedTuple):
    """It has the `file` to mark, or else a `fault` that says what was handed in instead."""

    name: str
    file: Path | None
    fault: str = ""
    note: str = ""  # for the marker to look into


def find_submissions(folder: Path, assignment: Assignment) -> tuple[list[Submission], list[Path]]:
    """One for each subfolder and file; and the strays, such as helpers, that are nobody's entry."""
    try:
        paths = _listing(folder)
    except OSError as error:
        raise InputError(f"cannot read {printable(str(folder))}: {error.strerror}") from None
    loose_code = "\n".join(normalised_code(path) for path in paths if _is_python(path))
    imported = set(re.findall(r"^\s*(?:from|import) (\w+)", loose_code, re.MULTILINE))
    found, strays = [], []
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (Path's own raises if it may not look)
            submission = _in_folder(path, assignment)
            if submission.file or assignment.entry or not _is_venv(path):
                found.append(submission)
        elif kind := _kind_of(path):
            found.append(Submission(path.name, None, printable(f"{path.name} is {kind}")))
        elif _is_python(path) and _is_an_entry(path, assignment, path.stem in imported):
            found.append(Submission(path.stem, path))
        else:
            strays.append(path)
    return found, strays


def normalised_code(file: Path) -> str:
    """A file's lines, less blank ones and comments, whichever editor saved it."""
    data = b""
    with suppress(OSError):  # Running it will say what is wrong.
        # Drop the byte past the limit, which in UTF-16 is half of a character.
        data = read_at_most(file, LARGEST_FILE)[:LARGEST_FILE]
    lines = decode_text(data, LENIENT_ENCODINGS).splitlines()
    return "\n".join(line.rstrip() for line in lines if line.strip()[:1] not in ("", "#"))


def abbreviate_names(names: Sequence[str]) -> str:
    rest = len(names) - MOST_NAMED
    return printable(join_words([*names[:MOST_NAMED], f"{rest} more"] if rest > 1 else names))


def _is_an_entry(file: Path, assignment: Assignment, is_imported: bool) -> bool:
    """A file by itself may have any name, as course systems add the student's to it."""
    code = normalised_code(file)
    if assignment.pattern.search(code):
        return True
    if assignment.entry:
        return Path(assignment.entry).stem.casefold() in file.stem.casefold()
    return bool(DEFINITION.search(code)) and not is_imported


def _in_folder(folder: Path, assignment: Assignment) -> Submission:
    """The likeliest file is marked, and any rival is noted. A tie is never guessed at."""

    def names(files: Sequence[Path]) -> str:
        return abbreviate_names([file.relative_to(folder).as_posix() for file in files])

    def unlikeliness(file: Path) -> tuple[bool, bool, int]:
        is_misnamed = not file.as_posix().endswith(f"/{assignment.entry}")
        return assignment.is_starter(file), is_misnamed, len(file.parts)

    try:
        files = list(_files_below(folder))
    except OSError as error:
        fault = printable(f"cannot read {error.filename}: {error.strerror}")
        return Submission(folder.name, None, fault)
    ranks = {file: unlikeliness(file) for file in _candidates(files, assignment)}
    if not ranks:
        return Submission(folder.name, None, _instead(files, names(files), assignment))
    best = min(ranks, key=ranks.__getitem__)
    rivals = [file for file in ranks if normalised_code(file) != normalised_code(best)]
    if tied := [file for file in rivals if ranks[file] == ranks[best]]:
        mend = "remove all but one" if assignment.entry else "name one with --entry"
        fault = f"several files could be its entry, {names([best, *tied])}: {mend}"
        return Submission(folder.name, None, fault)
    if assignment.is_starter(best):  # The real work may be under another name, or in an archive.
        work = (it for it in files if _kind_of(it) or _is_python(it))
        rivals = [it for it in work if not assignment.is_starter(it)]
    return Submission(folder.name, best, note=f"not marked: {names(rivals)}" if rivals else "")


def _candidates(files: list[Path], assignment: Assignment) -> list[Path]:
    if assignment.entry:
        stem = re.escape(assignment.entry[: -len(".py")])
        name = re.compile(rf"/{stem}{COPY}\.py$", re.IGNORECASE)
        return [file for file in files if name.search(file.as_posix())]
    code = {file: normalised_code(file) for file in files if _is_python(file)}
    signed = [file for file in code if assignment.pattern.search(code[file])]
    return signed or [file for file in code if CLASS.search(code[file])]


def _instead(files: list[Path], names: str, assignment: Assignment) -> str:
    if not files:
        return "the folder is empty"
    lack = f"it has no {assignment.entry or 'class in a .py file'}, only {names}"
    kinds = [f"{file.name} is {kind}" for file in files if (kind := _kind_of(file))]
    return printable("; ".join([lack, *kinds[:MOST_NAMED]]))


def _kind_of(file: Path) -> str:
    """What was handed in instead of Python, if it looks like somebody's work."""
    name = file.name.lower()
    kinds = (kind for ending, kind in NOT_PYTHON.items() if re.search(f"{ending}$", name))
    return "" if _is_python(file) else next(kinds, "")


def _files_below(folder: Path) -> Iterator[Path]:
    """The shallowest first. A link to a folder is not followed, as it may lead in a circle."""
    folders = [folder]
    for each in folders:
        is_venv = _is_venv(each)
        for path in _listing(each):
            if not path.is_dir():
                yield path
            elif not path.is_symlink() and not (is_venv and path.name.lower() in VENV_PARTS):
                folders.append(path)


def _listing(folder: Path) -> list[Path]:
    """Without what editors, Python and archives leave behind."""
    return sorted(it for it in folder.iterdir() if it.name[0] != "." and it.name not in LITTER)


def _is_venv(folder: Path) -> bool:
    return os.path.exists(folder / "pyvenv.cfg")  # noqa: PTH110


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"
