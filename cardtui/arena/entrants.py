"""Who is in a tournament: from what was typed to a bot each, or the reason why there is none."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from cardtui.arena.bot_process import Forfeit, find_bots
from cardtui.bots.loading import is_bot_file
from cardtui.core.errors import InputError
from cardtui.core.words import listed, printable, quoted
from cardtui.games.gofish.thinking.levels import LEVELS
from cardtui.system.text_files import read_at_most, user_path

MOST_ENTRANTS = 200
MOST_FILES = 50  # that are run in one entrant's folder
LARGEST_BOT = 1024 * 1024  # bytes of a broken file that are searched


class Submission(NamedTuple):
    """A level has no `source`. With `may_be_helper`, a file with no bot in it is no fault."""

    name: str
    source: str
    files: tuple[str, ...] = ()
    wanted: str = ""  # a class
    may_be_helper: bool = False

    @property
    def is_not_python(self) -> bool:
        return self.may_be_helper and not self.files


class Entrant(NamedTuple):
    """`player` is a level or `file.py:Class`; for one with a `fault`, the file to blame, if any."""

    name: str
    player: str
    fault: str = ""


class Contents(NamedTuple):
    """What running one file showed."""

    classes: list[str]
    fault: str = ""


def submissions(typed: Iterable[str]) -> list[Submission]:
    found = [submission for word in typed for submission in _submissions_at(word)]
    if sum(not it.is_not_python for it in found) > MOST_ENTRANTS:
        raise InputError(f"that is over {MOST_ENTRANTS} entrants: split them into groups")
    return found


def look_into(is_heard: bool, file: str) -> Contents:
    try:
        return Contents(find_bots(file, is_heard))
    except Forfeit as forfeit:
        return Contents([], str(forfeit))


def entrants_of(
    entered: Sequence[Submission], contents: Mapping[str, Contents]
) -> tuple[list[Entrant], list[str]]:
    """The entrants, each with a name of its own, and the files that are passed over."""

    def is_passed_over(it: Submission) -> bool:
        return it.is_not_python or (it.may_be_helper and contents[it.files[0]] == Contents([]))

    passed_over = [printable(it.source) for it in entered if is_passed_over(it)]
    entered = [it for it in entered if not is_passed_over(it)]
    named = zip(_names(entered), entered, strict=True)
    entrants = [_entrant(it, contents)._replace(name=name) for name, it in named]
    return entrants, passed_over


def _submissions_at(word: str) -> Iterator[Submission]:
    path = user_path(word)
    if word.lower() in LEVELS:
        yield Submission(word.lower(), "")
    elif os.path.isdir(path):  # noqa: PTH112 (Path's own raises for too long a name)
        for entry in _listing(path):
            if entry.is_dir():
                yield Submission(entry.name, str(entry), _python_files(entry))
            elif _is_python(entry):
                yield Submission(entry.stem, str(entry), (str(entry),), may_be_helper=True)
            else:  # It may be somebody's entry, as tom.py.txt is, so the teacher is told of it.
                yield Submission(entry.name, str(entry), may_be_helper=True)
    elif os.path.isfile(path) and _is_python(path):  # noqa: PTH113
        yield Submission(path.stem, str(path), (str(path),))
    elif is_bot_file(word):
        file, _, name = str(path).rpartition(":")
        yield Submission(name, file, (file,), wanted=name)
    else:
        kinds = listed([*LEVELS, "a .py file", "a folder of them"], "or")
        raise InputError(f"there is no entrant {quoted(word)}: use {kinds}")


def _listing(folder: Path) -> list[Path]:
    """Without what editors, Python and archives leave behind."""
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"cannot read {printable(str(folder))}: {error.strerror}") from None
    kept = (it for it in entries if not it.name.startswith((".", "__")))
    return [it for it in kept if not os.path.exists(it / "pyvenv.cfg")]  # noqa: PTH110


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _python_files(folder: Path) -> tuple[str, ...]:
    """Those in it or, if it has none, further down, where unpacking an archive puts them."""
    level = [folder]
    for _ in range(4):
        entries = [it for each in level for it in _listing(each)]
        if files := [str(it) for it in entries if _is_python(it) and not it.is_dir()]:
            return tuple(files[:MOST_FILES])
        level = [it for it in entries if it.is_dir()]
    return ()


def _entrant(submission: Submission, contents: Mapping[str, Contents]) -> Entrant:
    name, source, files, wanted, _ = submission
    if not source:
        return Entrant(name, name)
    bots = [f"{file}:{it}" for file in files for it in contents[file].classes]
    broken = [file for file in files if contents[file].fault]
    if wanted and not broken:
        return Entrant(name, f"{source}:{wanted}")
    # Beside a bot that loads, a broken file is passed over unless it may be the real entry.
    if blamed := [*filter(_has_a_choose, broken), *([] if bots else broken)]:
        return Entrant(name, blamed[0], contents[blamed[0]].fault)
    if len(bots) == 1:
        return Entrant(name, bots[0])
    if bots:
        return Entrant(
            name, "", printable(f"it has several bots, so enter one: {listed(bots, 'or')}")
        )
    return Entrant(
        name, "", printable(f"{source} has no class with a method choose(self, view, rng)")
    )


def _has_a_choose(file: str) -> bool:
    with suppress(OSError):
        return b"def choose" in read_at_most(file, LARGEST_BOT)
    return False


def _names(entered: Sequence[Submission]) -> Iterator[str]:
    """Namesakes are told apart by where they come from or, failing that, by a number."""
    sources = Counter(name for name, _ in {(it.name, it.source) for it in entered})
    taken: set[str] = set()
    for it in entered:
        path = Path(it.source)
        origin = path.stem if it.wanted and path.stem != "bot" else path.parent.name
        name = printable(f"{origin}/{it.name}" if origin and sources[it.name] > 1 else it.name)
        numbered = chain([name or "?"], (f"{name} {number}" for number in count(2)))
        taken.add(name := next(each for each in numbered if each not in taken))
        yield name
