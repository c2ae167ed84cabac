"""Finding the file to mark in each student's submission, without running any student's code."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardtui.core.errors import InputError
from cardtui.core.text import join_words, printable, quoted
from cardtui.core.text_files import LENIENT_ENCODINGS, decode_text, read_at_most

# Only this many bytes at the start of a student's file are searched.
MAX_SEARCHED_BYTES = 1024 * 1024
MAX_NAMES_IN_MESSAGE = 4
IGNORED_FOLDERS = {"__MACOSX", "__pycache__", "node_modules", "site-packages"}
VENV_SUBFOLDERS = {"bin", "include", "lib", "lib64", "scripts", "share"}
# Matches the number that a download adds to a file's name, as in "my_bot (1).py".
COPY_SUFFIX = r"( ?\(\d+\)|[- ]\d+)*"
CLASS_STATEMENT = re.compile(r"^[ \t]*class \w", re.MULTILINE)
CLASS_OR_DEF = re.compile(r"\b(class|def) \w")
IMPORTED_MODULE = re.compile(r"^\s*(?:from|import) (\w+)", re.MULTILINE)
# For each wrong file type that students hand in, a pattern for its ending and advice for the
# teacher.
WRONG_FORMATS = {
    r"\.(zip|7z|rar|tar|tgz|gz|bz2|xz)": "an archive: unpack it",
    r"\.ipynb": "a notebook: export it as a .py file",
    r"\.pyc": "compiled Python: ask for the .py file",
    r"\.(pdf|docx?|odt|rtf|pages)": "a document: ask for the .py file",
    r"\.py\.\w+": "not a .py file: rename it",
}


class Assignment(NamedTuple):
    """A description of the file that each student was asked to hand in."""

    # A pattern that matches the code of the wanted file, such as `def choose` for a bot.
    pattern: re.Pattern[str]
    starter: Path | None = None  # The starter file that every student was given.
    entry: str = ""  # The name of the file to mark, from `--entry`; empty if none was given.
    class_name: str = ""  # The name of the class to mark, from `--entry`; empty if none was given.

    def with_entry(self, entry_option: str | None) -> "Assignment":
        """Return a copy of the assignment, set to mark the file and class that `--entry` names."""
        if entry_option is None:
            return self
        file, colon, class_name = entry_option.strip().partition(":")
        if not _is_python(Path(file)) or (colon and not class_name.isidentifier()):
            raise InputError(
                f"--entry cannot be {quoted(entry_option)}: use file.py or file.py:Class"
            )
        return self._replace(entry=Path(file).as_posix(), class_name=class_name)

    def is_starter(self, file: Path) -> bool:
        """Return whether a file has the starter file's code, ignoring comments and blank lines."""
        return self.starter is not None and normalised_code(file) == normalised_code(self.starter)


class Submission(NamedTuple):
    """One student's work: either the `file` to mark, or a `fault` that says why there is none."""

    name: str
    file: Path | None
    fault: str = ""
    # A remark for the teacher, such as a list of the student's files that were not graded.
    note: str = ""


def find_submissions(folder: Path, assignment: Assignment) -> tuple[list[Submission], list[Path]]:
    """Return the submissions in a folder of students' work, and the folder's other files.

    Each subfolder is a submission, and so is each file that looks like a student's work. The other
    files are such things as helper modules and data files.
    """
    try:
        paths = _list_folder(folder)
    except OSError as error:
        raise InputError(f"cannot read {printable(str(folder))}: {error.strerror}") from None
    top_level_code = "\n".join(normalised_code(path) for path in paths if _is_python(path))
    imported_modules = set(IMPORTED_MODULE.findall(top_level_code))

    submissions = []
    not_entered = []
    for path in paths:
        # `Path.is_dir` would raise an error where permission is denied.
        if os.path.isdir(path):  # noqa: PTH112
            submission = _submission_in_folder(path, assignment)
            if submission.file or assignment.entry or not _is_venv(path):
                submissions.append(submission)
        elif wrong_format := _describe_wrong_format(path):
            fault = printable(f"{path.name} is {wrong_format}")
            submissions.append(Submission(path.name, None, fault))
        elif _is_python(path) and _is_entry(path, assignment, path.stem in imported_modules):
            submissions.append(Submission(path.stem, path))
        else:
            not_entered.append(path)
    return submissions, not_entered


def normalised_code(file: Path) -> str:
    """Return a file's code without blank lines, comment lines or trailing spaces.

    The result does not depend on the file's encoding or line endings. It is empty if the file
    cannot be read: that error is reported later, when the file is run.
    """
    data = b""
    with suppress(OSError):
        # `read_at_most` may return one byte more than the limit. Cut that byte off, because half a
        # character would stop a UTF-16 file from decoding.
        data = read_at_most(file, MAX_SEARCHED_BYTES)[:MAX_SEARCHED_BYTES]
    lines = decode_text(data, LENIENT_ENCODINGS).splitlines()
    return "\n".join(line.rstrip() for line in lines if not _is_blank_or_comment(line))


def abbreviate_names(names: Sequence[str]) -> str:
    """Join names for a message, shortening a long list to "a, b, c, d and 3 more"."""
    extra_count = len(names) - MAX_NAMES_IN_MESSAGE
    if extra_count > 1:
        names = [*names[:MAX_NAMES_IN_MESSAGE], f"{extra_count} more"]
    return printable(join_words(names))


def _is_entry(file: Path, assignment: Assignment, is_imported: bool) -> bool:
    """Return whether a Python file at the top of a class's folder is a student's entry.

    The file's name need not match exactly, because course systems add the student's name to it.
    """
    code = normalised_code(file)
    if assignment.pattern.search(code):
        return True
    if assignment.entry:
        return Path(assignment.entry).stem.casefold() in file.stem.casefold()
    return bool(CLASS_OR_DEF.search(code)) and not is_imported


def _submission_in_folder(folder: Path, assignment: Assignment) -> Submission:
    """Choose the file to mark in one student's folder, and note the other files that could be it.

    If different files are equally likely, none is chosen, and the submission gets a fault.
    """

    def list_names(files: Sequence[Path]) -> str:
        return abbreviate_names([file.relative_to(folder).as_posix() for file in files])

    try:
        files = list(_walk_files(folder))
    except OSError as error:
        fault = printable(f"cannot read {error.filename}: {error.strerror}")
        return Submission(folder.name, None, fault)

    ranks = {file: _candidate_rank(file, assignment) for file in _candidates(files, assignment)}
    if not ranks:
        fault = _describe_missing_entry(files, list_names(files), assignment)
        return Submission(folder.name, None, fault)

    best = min(ranks, key=lambda file: ranks[file])
    unmarked = [file for file in ranks if normalised_code(file) != normalised_code(best)]
    tied = [file for file in unmarked if ranks[file] == ranks[best]]
    if tied:
        advice = "remove all but one" if assignment.entry else "name one with --entry"
        fault = f"several files could be its entry, {list_names([best, *tied])}: {advice}"
        return Submission(folder.name, None, fault)

    if assignment.is_starter(best):
        # The file chosen for grading is just the starter file, unchanged. The student's real work
        # may be under another name or in an archive, so list such files for the teacher.
        work = [file for file in files if _describe_wrong_format(file) or _is_python(file)]
        unmarked = [file for file in work if not assignment.is_starter(file)]
    note = f"not marked: {list_names(unmarked)}" if unmarked else ""
    return Submission(folder.name, best, note=note)


def _candidates(files: list[Path], assignment: Assignment) -> list[Path]:
    """Return the files that could be a student's entry.

    With `--entry`, these are the files of that name. Otherwise they are the Python files that
    match the assignment's pattern or, if none does, those that define any class.
    """
    if assignment.entry:
        stem = re.escape(assignment.entry[: -len(".py")])
        name_pattern = re.compile(rf"/{stem}{COPY_SUFFIX}\.py$", re.IGNORECASE)
        return [file for file in files if name_pattern.search(file.as_posix())]

    code_by_file = {file: normalised_code(file) for file in files if _is_python(file)}
    matching = [file for file, code in code_by_file.items() if assignment.pattern.search(code)]
    if matching:
        return matching
    return [file for file, code in code_by_file.items() if CLASS_STATEMENT.search(code)]


def _candidate_rank(file: Path, assignment: Assignment) -> tuple[bool, bool, int]:
    """Return a sort key that is lowest for the file most likely to be the student's entry.

    The best file is one that differs from the starter file given to students. Ties go to the file
    with exactly the name that `--entry` gives, and then to the file in the fewest subfolders.
    """
    is_misnamed = not file.as_posix().endswith(f"/{assignment.entry}")
    return assignment.is_starter(file), is_misnamed, len(file.parts)


def _describe_missing_entry(files: list[Path], file_names: str, assignment: Assignment) -> str:
    """Return a message that says what a student's folder holds in place of a file to mark."""
    if not files:
        return "the folder is empty"

    wanted = assignment.entry or "class in a .py file"
    missing = f"it has no {wanted}, only {file_names}"
    format_notes = []
    for file in files:
        if wrong_format := _describe_wrong_format(file):
            format_notes.append(f"{file.name} is {wrong_format}")
    return printable("; ".join([missing, *format_notes[:MAX_NAMES_IN_MESSAGE]]))


def _describe_wrong_format(file: Path) -> str:
    """Return advice about a file in the wrong format, such as "an archive: unpack it".

    Return "" for a Python file, and for any type of file that `WRONG_FORMATS` does not list.
    """
    if _is_python(file):
        return ""
    name = file.name.lower()
    for ending, description in WRONG_FORMATS.items():
        if re.search(f"{ending}$", name):
            return description
    return ""


def _walk_files(root: Path) -> Iterator[Path]:
    """Yield the files in a folder and its subfolders, the least nested first.

    Skip a virtual environment's own subfolders, and links to folders, which may form a loop.
    """
    folders = [root]
    for folder in folders:  # The loop also visits each subfolder that it appends to `folders`.
        is_venv = _is_venv(folder)
        for path in _list_folder(folder):
            if not path.is_dir():
                yield path
            elif not path.is_symlink() and not (is_venv and path.name.lower() in VENV_SUBFOLDERS):
                folders.append(path)


def _list_folder(folder: Path) -> list[Path]:
    """Return a folder's sorted contents, without hidden files or folders that tools generate."""
    return sorted(
        path
        for path in folder.iterdir()
        if not path.name.startswith(".") and path.name not in IGNORED_FOLDERS
    )


def _is_blank_or_comment(line: str) -> bool:
    stripped = line.strip()
    return not stripped or stripped.startswith("#")


def _is_venv(folder: Path) -> bool:
    return os.path.exists(folder / "pyvenv.cfg")  # noqa: PTH110


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"
