"""Who is in a tournament: from what was typed to a bot each, or the reason why there is none."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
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

# A method `choose`, or a class that may inherit one.
BOT_PATTERN = re.compile(r"^[ \t]+def choose\b|^class \w+\(.*(Bot|level)", re.MULTILINE)


class Entrant(NamedTuple):
    """`player` is a level, `file.py` or `file.py:Class`; or empty, if nothing can be run."""

    name: str
    player: str
    origin: str = ""  # to tell it from a namesake
    fault: str = ""
    trace: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def file(self) -> Path | None:
        is_file = self.player and self.player not in LEVELS
        return Path(split_file_and_class(self.player)[0]) if is_file else None


def find_entrants(typed: Iterable[str], assignment: Assignment) -> tuple[list[Entrant], list[str]]:
    """The entrants, and the files in their folders that are nobody's entry. Nothing is run."""
    entrants: list[Entrant] = []
    passed_over: list[str] = []
    for word in typed:
        path = expand_user_path(word)
        if word.lower() not in LEVELS and os.path.isdir(path):  # noqa: PTH112 (Path's may raise)
            found, strays = find_submissions(path, assignment)
            entrants += [_handed_in(it, path, assignment.class_name) for it in found]
            passed_over += [printable(str(it)) for it in strays]
        elif entrant := _named(word, assignment.class_name):
            entrants.append(entrant)
        else:
            kinds = join_words([*LEVELS, "a .py file", "a folder of them"], "or")
            raise InputError(f"there is no entrant {quoted(word)}: use {kinds}")
    return _with_copies_noted(list(with_unique_names(entrants)), assignment), passed_over


def parse_opponent(word: str) -> Entrant:
    if found := _named(word, ""):
        return found
    kinds = join_words([*LEVELS, "a bot's .py file"], "or")
    raise InputError(f"there is no player {quoted(word)} for --against: use {kinds}")


def load_entrant(is_heard: bool, entrant: Entrant) -> Entrant:
    """With its class or its fault, from running its file in a process of its own."""
    try:
        return entrant._replace(
            player=f"{entrant.file}:{load_class_name(entrant.player, is_heard)}"
        )
    except Forfeit as forfeit:
        return entrant._replace(fault=str(forfeit), trace=forfeit.trace)


def with_unique_names(entrants: Sequence[Entrant]) -> Iterator[Entrant]:
    """Namesakes are told apart by where they come from or, failing that, by a number."""
    origins = Counter(name for name, _ in {(it.name, it.origin) for it in entrants})
    taken: set[str] = set()
    for it in entrants:
        is_shared = it.origin and origins[it.name] > 1
        name = printable(f"{it.origin}/{it.name}" if is_shared else it.name) or "?"
        numbered = chain([name], (f"{name} {number}" for number in count(2)))
        taken.add(name := next(each for each in numbered if each not in taken))
        yield it._replace(name=name, origin="")


def _named(word: str, usual_class: str) -> Entrant | None:
    if word.lower() in LEVELS:
        return Entrant(word.lower(), word.lower())
    if not is_bot_file(word):
        return None
    file, name = split_file_and_class(word)
    path = expand_user_path(file)
    if name:
        origin = path.parent.name if path.stem == "bot" else path.stem
        return Entrant(name, f"{path}:{name}", origin)
    is_there = os.path.isfile(path)  # noqa: PTH113
    return _handed_in(Submission(path.stem, path), path.parent, usual_class) if is_there else None


def _handed_in(submission: Submission, folder: Path, class_name: str) -> Entrant:
    name, file, fault, note = submission
    player = f"{file}:{class_name}".removesuffix(":") if file else ""
    return Entrant(name, player, folder.name, fault, notes=(note,) if note else ())


def _with_copies_noted(entrants: list[Entrant], assignment: Assignment) -> list[Entrant]:
    alike: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for number, it in enumerate(entrants):
        if it.file and (code := normalised_code(it.file)):
            alike[code, split_file_and_class(it.player)[1]].append(number)
    starter = assignment.starter and normalised_code(assignment.starter)
    for (code, _), numbers in alike.items():
        for number in numbers:
            twins = abbreviate_names([entrants[other].name for other in numbers if other != number])
            if code == starter or twins:
                note = "the unchanged starter" if code == starter else f"the same code as {twins}"
                entrants[number] = entrants[number]._replace(notes=(*entrants[number].notes, note))
    return entrants
