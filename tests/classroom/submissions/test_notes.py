"""The notes that tell a teacher when a file is not a student's own, or is not their latest."""

import inspect
import re

import pytest

from cardtui import Pile
from cardtui.classroom.check.marking import pile_assignment
from cardtui.classroom.student_pile.calls import OPERATIONS
from cardtui.classroom.submissions.copying import with_copying_notes
from cardtui.classroom.submissions.finder import SubmissionFinder
from cardtui.classroom.tournament.entrants import bot_assignment, find_entrants
from cardtui.games.gofish.game import GO_FISH
from tests.classroom.check.helpers import CORRECT_PILE, STARTER
from tests.classroom.check.test_checks import DOUBLY_LINKED_WITH_A_SENTINEL
from tests.classroom.helpers import write_files

BOT = "class MyBot:\n    def choose(self, view, rng):\n        return view.legal[0]\n"


def notes_by_name(tmp_path, files, entry=None):
    """Write a class's piles, and return each student's notes as one text."""
    assignment = pile_assignment(STARTER).with_entry(entry)
    finder = SubmissionFinder(assignment, tmp_path / "unpacked")
    submissions, _ = finder.find_class_work(write_files(tmp_path / "class", files))
    return {
        submission.name: "; ".join([*submission.teacher_notes, *submission.notes])
        for submission in with_copying_notes(submissions, assignment)
    }


def with_variables_renamed(code):
    return re.sub(r"\b(node|fresh|top|taken|walker)\b", r"my_\1", code)


def test_a_classmates_file_with_other_names_and_comments_is_noted_and_other_work_is_not(tmp_path):
    copy = (
        with_variables_renamed(CORRECT_PILE).replace(":\n", ":  # mine\n").replace("nothing", "no")
    )
    files = {"ana.py": CORRECT_PILE, "ben.py": copy, "cy.py": DOUBLY_LINKED_WITH_A_SENTINEL}
    assert notes_by_name(tmp_path, files) == {
        "ana": "apart from names, much the same code as ben",
        "ben": "apart from names, much the same code as ana",
        "cy": "",
    }


def test_two_students_who_wrote_only_the_shortest_methods_alike_are_not_noted(tmp_path):
    short_methods = CORRECT_PILE.partition("    def add_bottom")[0]
    files = {"ana.py": short_methods, "ben.py": with_variables_renamed(short_methods)}
    assert notes_by_name(tmp_path, files) == {"ana": "", "ben": ""}


def test_cardtuis_own_methods_with_other_names_are_noted(tmp_path):
    methods = "".join(inspect.getsource(getattr(Pile, name)) for name in OPERATIONS)
    files = {"ana.py": f"class MyPile(Pile):\n{with_variables_renamed(methods)}"}
    assert "take_after are cardtui's own code" in notes_by_name(tmp_path, files)["ana"]


@pytest.mark.parametrize("entry", [None, "my_pile.py"])
def test_a_newer_file_beside_the_one_that_is_marked_is_named(entry, tmp_path):
    files = {"ana/my_pile.py": CORRECT_PILE[:-30], "ana/my_pile_final.py": CORRECT_PILE}
    assert notes_by_name(tmp_path, files, entry) == {"ana": "not marked: my_pile_final.py"}


def test_the_lessons_file_never_competes_with_a_students_own(tmp_path):
    lesson = STARTER.with_name("swapped_pile.py").read_text()
    files = {
        "ana/swapped_pile.py": lesson,
        "ana/mine.py": CORRECT_PILE,
        "ben/swapped_pile.py": lesson,
    }
    finder = SubmissionFinder(pile_assignment(STARTER), tmp_path / "unpacked")
    (ana, ben), _ = finder.find_class_work(write_files(tmp_path / "class", files))
    assert (ana.program.entry.name, ana.notes, ben.program) == ("mine.py", (), None)


@pytest.mark.parametrize(
    ("code", "notes"),
    [
        ("import cardtui\nclass MyBot(cardtui.level('expert')): pass", ["expert level"]),
        (f"from cardtui import level as get\n{BOT}    inner = get('Memory')()", ["memory level"]),
        ("from brain import Base\nclass MyBot(Base): pass", ["bot code"]),
        (f"import cardtui\n{BOT}def test(): cardtui.level('expert')\ntest()", []),
    ],
    ids=["a subclass", "wrapped", "through a helper", "only as an opponent in a test"],
)
def test_a_bot_that_is_built_on_a_level_is_noted(code, notes, tmp_path):
    helper = "from cardtui.games.gofish.bots import expert\nBase = expert.Expert"
    folder = write_files(tmp_path / "class", {"ana/my_bot.py": code, "ana/brain.py": helper})
    (ana,), _ = find_entrants(
        [str(folder)], SubmissionFinder(bot_assignment(GO_FISH), tmp_path), GO_FISH.levels
    )
    assert [note.removeprefix("it uses cardtui's own ") for note in ana.notes] == notes
