"""Finding the file to mark, among the files that a student handed in."""

import sys
from pathlib import Path

import pytest

from cardtui.classroom.submissions.finder import SubmissionFinder
from cardtui.classroom.tournament.entrants import bot_assignment
from cardtui.core.errors import InputError
from cardtui.games.gofish.game import GO_FISH
from tests.classroom.helpers import ROOT, write_files

STARTER = ROOT / "assets" / "my_bot.py"
BOT = "class MyBot:\n    def choose(self, view, rng):\n        return view.legal[0]\n"
OTHER_BOT = BOT.replace("[0]", "[-1]")
GENERATED_FILES = [
    "__MACOSX/my_bot.py",
    ".ipynb_checkpoints/my_bot.py",
    "env/pyvenv.cfg",
    "env/lib/my_bot.py",
]


def write_and_find(folder, files, entry):
    """Write files to a class's folder, and return the submissions and other files found there."""
    finder = SubmissionFinder(
        bot_assignment(GO_FISH, STARTER).with_entry(entry), folder / ".unpacked"
    )
    return finder.find_class_work(write_files(folder, files))


def submission_from(tmp_path, files, entry):
    """Write files to one student's subfolder, called "ana", and return the submission found."""
    anas_files = {f"ana/{name}": content for name, content in files.items()}
    (ana, _ben), _ = write_and_find(tmp_path, {**anas_files, "ben/my_bot.py": BOT}, entry)
    return ana


@pytest.mark.parametrize("entry", [None, "my_bot.py:MyBot"])
@pytest.mark.parametrize(
    ("marked", "other_files"),
    [
        ("a/b/c/d/e/f/my_bot.py", {"setup.py": "import setuptools", "a/tools.py": "class T: pass"}),
        ("a/b/c/my_bot.py", dict.fromkeys(GENERATED_FILES, OTHER_BOT)),
        ("my_bot.py", {"pyvenv.cfg": "", "lib/my_bot.py": OTHER_BOT}),
        ("My_Bot.PY", {}),
        ("my_bot (1).py", {"test_my_bot.py": ""}),
        ("a/my_bot.py", {"b/my_bot.py": BOT.replace("\n", "\r\n").encode("utf-16")}),
    ],
)
def test_the_entry_is_found_at_any_depth_among_files_that_tools_generate(
    tmp_path, marked, other_files, entry
):
    ana = submission_from(tmp_path, {marked: BOT, **other_files}, entry)
    assert (ana.name, ana.program.entry.name, ana.fault, ana.notes) == ("ana", marked, "", ())


@pytest.mark.parametrize(
    ("marked", "unmarked", "code", "entry"),
    [
        ("src/my_bot.py", "my_bot.py", f"# by Ana\n{STARTER.read_text()}", "my_bot.py"),
        ("src/mine.py", "my_bot.py", STARTER.read_text(), None),
        ("my_bot.py", "old/my_bot.py", OTHER_BOT, "my_bot.py"),
        ("my_bot.py", "my_bot (1).py", OTHER_BOT, "my_bot.py"),
    ],
    ids=["starter", "starter with no entry", "deeper", "a copy"],
)
def test_another_candidate_that_is_not_marked_is_noted(tmp_path, marked, unmarked, code, entry):
    ana = submission_from(tmp_path, {marked: BOT, unmarked: code}, entry)
    assert (ana.program.entry.name, ana.notes) == (marked, (f"not marked: {unmarked}",))


@pytest.mark.parametrize(
    ("files", "entry", "expected_fault"),
    [
        (
            {"a/my_bot.py": BOT, "b/my_bot.py": OTHER_BOT},
            "my_bot.py",
            "a/my_bot.py and b/my_bot.py",
        ),
        ({"base.py": BOT, "mine.py": "class M:\n def choose(self"}, None, "base.py and mine.py"),
        ({"bot.py": BOT}, "my_bot.py", "it has no my_bot.py, only bot.py"),
        ({"work.ZIP": ""}, None, "work.ZIP is an archive"),
        ({"my_bot.ipynb": ""}, "my_bot.py", "my_bot.ipynb is a notebook"),
        ({"my_bot.py.txt": BOT}, "my_bot.py", "rename it"),
        ({"inner/": ""}, "my_bot.py", "empty"),
    ],
)
def test_with_nothing_to_mark_it_says_what_was_handed_in(tmp_path, files, entry, expected_fault):
    ana = submission_from(tmp_path, files, entry)
    assert ana.program is None
    assert expected_fault in ana.fault


@pytest.mark.parametrize("entry", [None, "my_bot.py"])
def test_a_file_by_itself_is_a_submission_unless_it_is_a_helper_or_data(tmp_path, entry):
    files = {
        "ana_123_my_bot.py": BOT.replace("choose", "chose"),
        "ben.py": f"import tools\n{BOT}",
        "cy.zip": "",
        "index.html": "",
        "tools.py": "class Memory: pass",
        "__MACOSX/": "",
    }
    submissions, not_entered = write_and_find(tmp_path, files, entry)
    assert [(submission.name, bool(submission.program)) for submission in submissions] == [
        ("ana_123_my_bot", True),
        ("ben", True),
        ("cy.zip", False),
    ]
    assert [Path(file).name for file in not_entered] == ["index.html", "tools.py"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_link_that_makes_a_loop_is_not_followed(tmp_path):
    (write_files(tmp_path, {"ana/": ""}) / "ana/again").symlink_to(tmp_path)
    assert submission_from(tmp_path, {"my_bot.py": BOT}, None).program.files == (
        (tmp_path / "ana/my_bot.py", "my_bot.py"),
    )


@pytest.mark.parametrize("entry", ["", "my_bot", "MyBot:my_bot.py", "my_bot.py:", "my_bot.py:a b"])
def test_an_entry_must_be_a_python_file_and_perhaps_a_class(entry):
    with pytest.raises(InputError, match="--entry cannot be"):
        bot_assignment(GO_FISH).with_entry(entry)
