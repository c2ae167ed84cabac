"""Turning the levels, files and folders named on the command line into a list of entrants."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cardtui.classroom.submissions import (
    Assignment,
    Submission,
    abbreviate_names,
    find_submissions,
    normalised_code,
)
from cardtui.classroom.tournament.bot_process import Forfeit, load_class_name
from cardtui.core.errors import InputError
from cardtui.core.text import join_words, printable, quoted
from cardtui.core.text_files import expand_user_path
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.session.bot_loading.loader import is_bot_file, split_file_and_class

# Matches the code of a bot: a `choose` method, or a class that may inherit that method.
BOT_PATTERN = re.compile(r"^[ \t]+def choose\b|^class \w+\(.*(Bot|level)", re.MULTILINE)


class Entrant(NamedTuple):
    """A competitor in a tournament, or a submission for `cardtui check` to mark."""

    name: str
    # The code to run: a built-in computer level, `file.py` or `file.py:Class`. Empty if the
    # submission has no usable file.
    player: str
    # The folder or file that the entrant came from, to tell apart entrants with the same name.
    origin: str = ""
    fault: str = ""  # A description of the first fault found in the entrant, if any.
    trace: tuple[str, ...] = ()  # The lines of the traceback that goes with the entrant's fault.
    # Remarks for the teacher, such as that the file is "the unchanged starter".
    notes: tuple[str, ...] = ()

    @property
    def file(self) -> Path | None:
        """The entrant's Python file, or None for a built-in level or an entrant with no file."""
        if not self.player or self.player in LEVELS:
            return None
        file, _ = split_file_and_class(self.player)
        return Path(file)


def find_entrants(
    arguments: Iterable[str], assignment: Assignment
) -> tuple[list[Entrant], list[str]]:
    """Return the entrants that command-line arguments name, and the files that are nobody's entry.

    An argument is a level, a bot's file or a folder of submissions. No entrant's code is run.
    """
    entrants: list[Entrant] = []
    not_entered: list[str] = []
    for argument in arguments:
        path = expand_user_path(argument)
        # `Path.is_dir` would raise an error where permission is denied.
        if argument.lower() not in LEVELS and os.path.isdir(path):  # noqa: PTH112
            submissions, other_files = find_submissions(path, assignment)
            for submission in submissions:
                entrants.append(_entrant_for_submission(submission, path, assignment.class_name))
            not_entered += [printable(str(file)) for file in other_files]
        elif entrant := _parse_entrant(argument, assignment.class_name):
            entrants.append(entrant)
        else:
            choices = join_words([*LEVELS, "a .py file", "a folder of them"], "or")
            raise InputError(f"there is no entrant {quoted(argument)}: use {choices}")

    entrants = list(with_unique_names(entrants))
    _note_copied_code(entrants, assignment)
    return entrants, not_entered


def parse_opponent(argument: str) -> Entrant:
    """Return the entrant for a level or a bot's file named in `--against`, or raise an error."""
    if opponent := _parse_entrant(argument, default_class=""):
        return opponent
    choices = join_words([*LEVELS, "a bot's .py file"], "or")
    raise InputError(f"there is no player {quoted(argument)} for --against: use {choices}")


def load_entrant(shows_output: bool, entrant: Entrant) -> Entrant:
    """Test-load an entrant's bot file in a child process, to learn the name of the bot's class.

    Return a copy of the entrant whose `player` is "file.py:Class". If the file cannot be loaded,
    the copy has the error in `fault` and the traceback in `trace` instead.
    """
    try:
        class_name = load_class_name(entrant.player, shows_output)
    except Forfeit as forfeit:
        return entrant._replace(fault=str(forfeit), trace=forfeit.trace)
    return entrant._replace(player=f"{entrant.file}:{class_name}")


def with_unique_names(entrants: Sequence[Entrant]) -> Iterator[Entrant]:
    """Yield the entrants, renamed so that no two have the same name.

    A shared name is prefixed with the folder or file that the entrant came from ("ana/bot"). If
    that is not enough, a number is added ("random 2").
    """
    names_and_origins = {(entrant.name, entrant.origin) for entrant in entrants}
    origin_count_by_name = Counter(name for name, _ in names_and_origins)

    taken_names: set[str] = set()
    for entrant in entrants:
        base_name = entrant.name
        if entrant.origin and origin_count_by_name[entrant.name] > 1:
            base_name = f"{entrant.origin}/{entrant.name}"
        base_name = printable(base_name) or "?"

        name = base_name
        number = 1
        while name in taken_names:
            number += 1
            name = f"{base_name} {number}"
        taken_names.add(name)
        yield entrant._replace(name=name, origin="")


def _parse_entrant(argument: str, default_class: str) -> Entrant | None:
    """Return the tournament entrant that one command-line argument names, or None.

    The argument may be a built-in difficulty level, `file.py:Class` or an existing `file.py`.
    """
    if argument.lower() in LEVELS:
        level = argument.lower()
        return Entrant(name=level, player=level)
    if not is_bot_file(argument):
        return None

    file, class_name = split_file_and_class(argument)
    path = expand_user_path(file)
    if class_name:
        origin = path.parent.name if path.stem == "bot" else path.stem
        return Entrant(name=class_name, player=f"{path}:{class_name}", origin=origin)
    if not os.path.isfile(path):  # noqa: PTH113
        return None
    return _entrant_for_submission(Submission(path.stem, path), path.parent, default_class)


def _entrant_for_submission(submission: Submission, folder: Path, class_name: str) -> Entrant:
    if submission.file is None:
        player = ""
    elif class_name:
        player = f"{submission.file}:{class_name}"
    else:
        player = str(submission.file)
    return Entrant(
        name=submission.name,
        player=player,
        origin=folder.name,
        fault=submission.fault,
        notes=(submission.note,) if submission.note else (),
    )


def _note_copied_code(entrants: list[Entrant], assignment: Assignment) -> None:
    """Add a note to each entrant whose code equals the starter file's or another entrant's.

    The items of the `entrants` list are replaced in place.
    """
    indexes_by_code_and_class: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for index, entrant in enumerate(entrants):
        code = normalised_code(entrant.file) if entrant.file else ""
        if code:
            _, class_name = split_file_and_class(entrant.player)
            indexes_by_code_and_class[code, class_name].append(index)

    starter_code = normalised_code(assignment.starter) if assignment.starter else None
    for (code, _), indexes in indexes_by_code_and_class.items():
        for index in indexes:
            other_names = [entrants[other].name for other in indexes if other != index]
            if code == starter_code:
                note = "the unchanged starter"
            elif other_names:
                note = f"the same code as {abbreviate_names(other_names)}"
            else:
                continue
            entrant = entrants[index]
            entrants[index] = entrant._replace(notes=(*entrant.notes, note))
