"""Reading each course system's export as it was downloaded, and refusing a bad zip."""

import zipfile

import pytest

from cardtui.classroom.submissions import zips
from cardtui.classroom.submissions.finder import SubmissionFinder
from cardtui.classroom.tournament.entrants import bot_assignment
from cardtui.cli import run
from cardtui.games.gofish.game import GO_FISH
from tests.classroom.check.helpers import CORRECT_QUEUE, mark_class
from tests.classroom.helpers import ROOT, folder_contents, write_files, write_zip

BOT = "import tools\nclass MyBot:\n    def choose(self, view, rng):\n        return view.legal[0]\n"
TOOLS = "def best(): pass\n"
GRADESCOPE_METADATA = """\
---
submission_11:
  :submitters:
  - :name: Ana Ruiz
    :sid: '007'
    :email: ana@example.edu
  :created_at: 2026-03-01 10:00:00.000000000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    score: 0.0
submission_12:
  :submitters:
  - :name: Zoë Li
    :sid:
"""
# For each layout, the export's files, and the names of its two students. The first student handed
# in my_bot.py and tools.py.
EXPORTS = {
    "Canvas": (
        {
            "ruizana_LATE_101_9001_my_bot-2.py": BOT,
            "ruizana_LATE_101_9002_tools.py": TOOLS,
            "zoeli_102_9003_my_bot.py": BOT,
        },
        ["ruizana", "zoeli"],
    ),
    "Canvas, anonymous": (
        {
            "anon_A1b2C_9001_my_bot.py": BOT,
            "anon_A1b2C_9002_tools.py": TOOLS,
            "anon_Z9y8X_text.html": "",
        },
        ["anon_A1b2C", "anon_Z9y8X"],
    ),
    "Moodle": (
        {
            "Ana Ruiz_101_assignsubmission_file/my_bot.py": BOT,
            "Ana Ruiz_101_assignsubmission_file/tools.py": TOOLS,
            "Ana Ruiz_101_assignsubmission_onlinetext/onlinetext.html": "Sorry it is late",
            "Zoë Li_102_assignsubmission_file_/my_bot.py": BOT,
        },
        ["Ana Ruiz", "Zoë Li"],
    ),
    "Moodle, without folders": (
        {
            "Ana Ruiz_101_assignsubmission_file_my_bot.py": BOT,
            "Ana Ruiz_101_assignsubmission_file_tools.py": TOOLS,
            "Ana Ruiz_102_assignsubmission_file_my_bot.py": BOT,
        },
        ["Ana Ruiz (101)", "Ana Ruiz (102)"],
    ),
    "Gradescope": (
        {
            "assignment_5_export/submission_metadata.yml": GRADESCOPE_METADATA,
            "assignment_5_export/submission_11/my_bot.py": BOT,
            "assignment_5_export/submission_11/tools.py": TOOLS,
            "assignment_5_export/submission_12/my_bot.py": BOT,
        },
        ["Ana Ruiz", "Zoë Li"],
    ),
    "GitHub Classroom": (
        {
            "go-fish-submissions/go-fish-ana-r/my_bot.py": BOT,
            "go-fish-submissions/go-fish-ana-r/tools.py": TOOLS,
            "go-fish-submissions/go-fish-ana-r/.git/HEAD": "",
            "go-fish-submissions/go-fish-zoe/my_bot.py": BOT,
        },
        ["ana-r", "zoe"],
    ),
    "wrapper folders, zipped on a Mac": (
        {
            "week 3/bots/ana/my_bot.py": BOT,
            "week 3/bots/ana/tools.py": TOOLS,
            "week 3/bots/zoe/my_bot.py": BOT,
            "__MACOSX/week 3/bots/ana/._my_bot.py": "",
        },
        ["ana", "zoe"],
    ),
}


def find_submissions(tmp_path, export):
    finder = SubmissionFinder(
        bot_assignment(GO_FISH, ROOT / "assets/my_bot.py"), tmp_path / "unpacked"
    )
    return finder.find_class_work(export).submissions


@pytest.mark.parametrize("write_export", [write_zip, write_files])
@pytest.mark.parametrize("layout", EXPORTS)
def test_each_student_has_one_row_with_their_files_under_their_own_names(
    layout, write_export, tmp_path
):
    files, names = EXPORTS[layout]
    name = "export.zip" if write_export is write_zip else "export"
    submissions = find_submissions(tmp_path, write_export(tmp_path / name, files))
    assert [submission.name for submission in submissions] == names
    assert [file.name for file in submissions[0].program.files[:2]] == ["my_bot.py", "tools.py"]


@pytest.mark.parametrize("newer", ["ana_1_12_my_bot-1.py", "ana_LATE_1_100_my_bot.py"])
def test_the_newer_of_two_canvas_hand_ins_is_marked_and_the_older_is_named(newer, tmp_path):
    files = {"ana_1_11_my_bot.py": BOT, newer: BOT.replace("[0]", "[-1]")}
    (ana,) = find_submissions(tmp_path, write_files(tmp_path / "export", files))
    assert (ana.program.entry.source.name, ana.notes) == (
        newer,
        ("not marked: ana_1_11_my_bot.py",),
    )


def test_an_export_among_other_downloads_is_not_taken_for_one_student(tmp_path):
    downloads = write_files(tmp_path / "downloads", {"notes.txt": ""})
    write_zip(downloads / "export.zip", EXPORTS["Canvas"][0])
    (row,) = find_submissions(tmp_path, downloads)
    assert "give the command that zip itself" in row.fault


def test_each_member_of_a_gradescope_group_has_a_row(tmp_path):
    metadata = "submission_1:\n  :submitters:\n  - :name: Ana\n  - :name: Ben\n"
    files = {"submission_metadata.yml": metadata, "submission_1/my_bot.py": BOT}
    ana, ben = find_submissions(tmp_path, write_files(tmp_path / "export", files))
    assert (ana.program, ana.teacher_notes) == (ben.program, ("handed in with Ben",))


def test_damaged_gradescope_metadata_loses_no_submission(tmp_path):
    files = {"submission_metadata.yml": "{[", "submission_1/a.py": BOT, "submission_2/a.py": BOT}
    submissions = find_submissions(tmp_path, write_files(tmp_path / "export", files))
    assert [submission.name for submission in submissions] == ["submission_1", "submission_2"]
    assert "is damaged" in submissions[0].teacher_notes[0]


def test_a_zip_is_marked_with_its_helpers_and_the_zips_inside_it(tmp_path, capsys):
    helper, _, pile_class = CORRECT_QUEUE.partition("class MyPile")
    files = {
        "ana_1_11_my_pile.py": f"from nodes import *\nclass MyPile{pile_class}",
        "ana_1_12_nodes.py": helper,
        "ben_2_13_work.zip": write_zip(
            tmp_path / "b", {"hw/my_pile.py": CORRECT_QUEUE}
        ).read_bytes(),
        "cy_3_14_work.zip": b"PK",
    }
    export = write_zip(tmp_path / "submissions.zip", files)
    rows = mark_class(capsys, export)
    assert {name: row["mark"] for name, row in rows.items()} == {"ana": 10, "ben": 10, "cy": 0}
    assert "cannot be unpacked" in rows["cy"]["fault"]
    # A row's entry can be checked again by itself, although its path leads through the zip.
    assert run(["check", rows["ana"]["entry"]]) == 0


def cut_short(path):
    path.write_bytes(write_zip(path, {"ana/my_pile.py": CORRECT_QUEUE}).read_bytes()[:-30])


def with_a_changed_byte(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("ana/my_pile.py", CORRECT_QUEUE)
    path.write_bytes(path.read_bytes().replace(b"fresh", b"flesh", 1))


BAD_ZIPS = {
    "cut short": (cut_short, "damaged"),
    "a changed byte": (with_a_changed_byte, "damaged"),
    "a login page": (lambda path: path.write_text("<html>"), "not a zip"),
    "a path upwards": (lambda path: write_zip(path, {"a/../../x.py": ""}), "leads outside"),
    "a Windows path": (lambda path: write_zip(path, {"..\\x.py": ""}), "leads outside"),
    "an absolute path": (lambda path: write_zip(path, {f"{path}.py": ""}), "leads outside"),
    "too large": (lambda path: write_zip(path, {"a/b.py": "#" * 100_001}), "too large"),
    "not there": (lambda path: None, "No such file"),
}


@pytest.mark.parametrize("command", ["check", "tournament books"])
@pytest.mark.parametrize("fault", BAD_ZIPS)
def test_a_bad_zip_is_refused_in_one_line_and_nothing_is_written(
    fault, command, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(zips, "MAX_UNPACKED_BYTES", 100_000)
    write_bad_zip, cause = BAD_ZIPS[fault]
    write_bad_zip(tmp_path / "export.zip")
    before = folder_contents(tmp_path)
    assert run([*command.split(), str(tmp_path / "export.zip"), "--csv", str(tmp_path / "m")]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), cause in err) == ("", 1, True)
    assert folder_contents(tmp_path) == before
