"""Turning the levels, files and folders named on the command line into a list of entrants."""

import inspect
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cardtui.classroom.program_loading import LoadFailure, load_program
from cardtui.classroom.submissions.copying import with_copying_notes
from cardtui.classroom.submissions.finder import SubmissionFinder, is_folder_or_zip
from cardtui.classroom.submissions.model import Assignment, Submission
from cardtui.classroom.tournament.borrowed_levels import borrowed_level_notes
from cardtui.classroom.tournament.bot_process import try_loading
from cardtui.classroom.user_program import UserProgram
from cardtui.core.errors import InputError
from cardtui.core.text import join_words, printable, quoted, with_number_if_taken
from cardtui.core.text_files import expand_user_path
from cardtui.games.base.game_type import AnyGameType
from cardtui.games.base.levels import Level
from cardtui.session.bot_loading.loader import is_bot_file, split_file_and_class

# Matches the code of a bot: a `choose` method, or a class that may inherit that method.
BOT_PATTERN = re.compile(r"^[ \t]+def choose\b|^class \w+\(.*(Bot|level)", re.MULTILINE)


class Entrant(NamedTuple):
    """A competitor in a tournament."""

    name: str
    # How a command line would name the entrant: a built-in level, `file.py` or `file.py:Class`.
    # Empty if the submission has no usable file.
    player: str
    program: UserProgram | None = None  # None for a level, and if there is no usable file.
    # The folder or file that the entrant came from, to tell apart entrants with the same name.
    origin: str = ""
    fault: str = ""  # A description of the first fault found in the entrant, if any.
    trace: tuple[str, ...] = ()  # The lines of the traceback that goes with the entrant's fault.
    # Remarks for the teacher, such as that the file is "the unchanged starter".
    notes: tuple[str, ...] = ()


class _EntrantSource(NamedTuple):
    """A level or a submission, with the folder or file that it came from."""

    submission: Submission
    origin: str = ""
    level: str = ""  # The level's name, if this is a built-in level.


def bot_assignment(game_type: AnyGameType, starter: Path | None = None) -> Assignment:
    """Return the description of the assignment to write a bot for a game, from a starter file."""
    level_files: set[Path] = set()
    for level in game_type.levels.values():
        path = Path(inspect.getfile(level.bot))
        is_in_package_of_bots = path.parent.name == "bots"
        level_files.update(path.parent.glob("*.py") if is_in_package_of_bots else [path])
    return Assignment(BOT_PATTERN, starter, solutions=tuple(sorted(level_files)))


def find_entrants(
    arguments: Iterable[str], finder: SubmissionFinder, levels: Mapping[str, Level]
) -> tuple[list[Entrant], list[str]]:
    """Return the entrants that command-line arguments name, and the files that are nobody's entry.

    An argument is a level, a bot's file, or a folder or zip of submissions. No bot is run.
    """
    sources: list[_EntrantSource] = []
    not_entered: list[str] = []
    for argument in arguments:
        path = expand_user_path(argument)
        if argument.lower() not in levels and is_folder_or_zip(path):
            class_work = finder.find_class_work(path)
            sources += [
                _EntrantSource(submission, path.name) for submission in class_work.submissions
            ]
            not_entered += class_work.not_entered
        elif source := _parse_source(argument, finder, levels, finder.assignment.class_name):
            sources.append(source)
        else:
            choices = join_words([*levels, "a .py file", "a folder or zip of them"], "or")
            raise InputError(f"there is no entrant {quoted(argument)}: use {choices}")

    # Give the entrants their final names first, because a note about copying quotes those names.
    entrants = list(with_unique_names(list(map(_make_entrant, sources))))
    submissions = [
        source.submission._replace(name=entrant.name)
        for source, entrant in zip(sources, entrants, strict=True)
    ]
    submissions = with_copying_notes(submissions, finder.assignment)
    return list(map(_with_notes, entrants, submissions)), not_entered


def parse_opponent(argument: str, finder: SubmissionFinder, levels: Mapping[str, Level]) -> Entrant:
    """Return the entrant for a level or a bot's file named in `--against`, or raise an error."""
    if source := _parse_source(argument, finder, levels, default_class=""):
        return _make_entrant(source)
    choices = join_words([*levels, "a bot's .py file"], "or")
    raise InputError(f"there is no player {quoted(argument)} for --against: use {choices}")


def load_entrant(shows_output: bool, entrant: Entrant) -> Entrant:
    """Test-load an entrant's bot file in a child process, to learn the name of the bot's class.

    Return a copy of the entrant whose `player` is "file.py:Class". If the file cannot be loaded,
    the copy has the error in `fault` and the traceback in `trace` instead.
    """
    assert entrant.program
    try:
        loaded = load_program(entrant.program, partial(try_loading, shows_output=shows_output))
    except LoadFailure as failure:
        return entrant._replace(fault=str(failure), trace=failure.trace)

    file, _ = split_file_and_class(entrant.player)
    return entrant._replace(
        player=f"{file}:{loaded.result.class_name}",
        program=loaded.program._replace(class_name=loaded.result.class_name),
        notes=(*entrant.notes, *loaded.result.notes, *loaded.notes),
    )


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

        name = with_number_if_taken(base_name, lambda other: other in taken_names)
        taken_names.add(name)
        yield entrant._replace(name=name, origin="")


def _parse_source(
    argument: str, finder: SubmissionFinder, levels: Mapping[str, Level], default_class: str
) -> _EntrantSource | None:
    """Return the level or the single submission that a command-line argument names, or None.

    The argument may be a built-in level, `file.py:Class` or an existing `file.py`.
    """
    if argument.lower() in levels:
        return _EntrantSource(Submission(argument.lower(), None), level=argument.lower())
    if not is_bot_file(argument):
        return None

    file, class_name = split_file_and_class(argument)
    path = expand_user_path(file)
    if class_name:
        origin = path.parent.name if path.stem == "bot" else path.stem
        return _EntrantSource(
            finder.single_file(path, class_name)._replace(name=class_name), origin
        )
    if not finder.exists(path):
        return None
    return _EntrantSource(finder.single_file(path, default_class), path.parent.name)


def _make_entrant(source: _EntrantSource) -> Entrant:
    submission = source.submission
    player = source.level or submission.entry_path
    if submission.program and submission.program.class_name:
        player += f":{submission.program.class_name}"
    return Entrant(submission.name, player, submission.program, source.origin, submission.fault)


def _with_notes(entrant: Entrant, submission: Submission) -> Entrant:
    level_notes = borrowed_level_notes(submission.program) if submission.program else []
    return entrant._replace(notes=(*submission.teacher_notes, *level_notes, *submission.notes))
