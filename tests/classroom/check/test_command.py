"""`cardtui check` on code that misbehaves and on a class's folder, and playing with `--pile`."""

import io
import json
import sys

import pytest

from cardtui.classroom.check import pile_process
from cardtui.cli import run
from tests.classroom.check.helpers import (
    CORRECT_PILE,
    CORRECT_QUEUE,
    OWN_NODE_CLASSES,
    STALE_TAIL,
    STARTER,
    edit_pile_code,
    failed_checks,
    run_check,
    statuses_by_method,
    with_own_nodes,
    write_pile,
)
from tests.classroom.helpers import read_sheet, simulate, simulation_summary, write_files

PEEK_RETURN = "return self.head.card"  # The last line of `peek` in a correct pile.
# Lines of code that hang or crash a method, each with a phrase that the failure must contain.
FAILURE_BY_BAD_LINE = {
    "1 / 0": "it raised ZeroDivisionError",
    "while True: pass": "its loop never ends",
    "while True: print('x' * 1000)": "its loop never ends",
    "while True: self.add_bottom(self.head.card)": "its loop never ends",
    "return self.peek()": "it raised RecursionError",
    "exit()": "it raised SystemExit",
    "raise KeyboardInterrupt": "KeyboardInterrupt",
    "input()": "it raised EOFError",
    "import os; os.abort()": "its process died",
    "sum(iter(int, 1))": "it took over 0.5 s",
}
# These can run until the time limit. Windows has no signal that asks a process which line it is on.
LINES_STOPPED_BY_THE_CLOCK = ("while True: print('x' * 1000)", "sum(iter(int, 1))")


@pytest.mark.parametrize("line", FAILURE_BY_BAD_LINE)
def test_a_method_that_hangs_or_dies_fails_and_the_others_are_still_checked(
    line, tmp_path, capfd, monkeypatch
):
    if "took over" in FAILURE_BY_BAD_LINE[line]:
        monkeypatch.setattr(pile_process, "CALL_SECONDS", 0.5)
    status, result = run_check(
        capfd, write_pile(tmp_path, edit_pile_code(PEEK_RETURN, line, CORRECT_QUEUE))
    )
    message = failed_checks(result)["peek returns the top card"]["message"]
    assert status == 3
    assert FAILURE_BY_BAD_LINE[line] in message
    if not (sys.platform == "win32" and line in LINES_STOPPED_BY_THE_CLOCK):
        assert "my_pile.py, line " in message
    assert statuses_by_method(result)["take_top"] == {"passed"}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (edit_pile_code("def peek(self):", "def peek(self)"), "my_pile.py, line 14: SyntaxError"),
        (f"exit()\n{CORRECT_PILE}", "my_pile.py, line 1: SystemExit"),
        ("import os; os._exit(0)", "its process died"),
        ("class MyPile: ...", "has no subclass of cardtui.Pile"),
        (
            f"{CORRECT_PILE.replace('MyPile', 'Mine')}class Other(Pile): ...",
            "name one: my_pile.py:Mine or my_pile.py:Other",
        ),
        (f"{CORRECT_PILE}    def __init__(self, size): ...", "MyPile() failed"),
    ],
    ids=["syntax", "exit", "death", "no class", "two classes", "arguments"],
)
def test_a_file_that_cannot_be_loaded_says_why(text, fault, tmp_path, capfd):
    status, result = run_check(capfd, write_pile(tmp_path, text))
    assert (status, result["checks"]) == (3, [])
    assert fault in result["fault"]


def test_the_report_ends_with_the_failure_and_the_totals(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pile(tmp_path, edit_pile_code(*STALE_TAIL, CORRECT_QUEUE))
    assert run(["check", "my_pile.py"]) == 3
    out = capsys.readouterr().out
    assert "  passed  peek is O(1)\n" in out
    assert "add_after is not written yet" in out
    assert out.endswith(
        "FAILED  take_top leaves tail on the bottom node\n"
        "  On a new pile: add_bottom(7H), take_top()\n"
        "  Expected tail to be None, but it points to 7H, which is not in the list.\n"
        "  my_pile.py, line 34, runs last, and no line has changed tail:\n"
        "      return top.card\n"
        "  When the bottom node is taken, write: self.tail = None\n\n"
        "26 passed, 2 failed, 21 not written yet.\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_has_its_line_quoted(encoding, tmp_path, capsys):
    file = tmp_path / "my_pile.py"
    code = "# Zoë’s pile\n\f\n" + edit_pile_code(*STALE_TAIL, CORRECT_QUEUE)
    file.write_text(code, encoding=encoding, newline="\r\n")
    check = failed_checks(run_check(capsys, file)[1])["take_top leaves tail on the bottom node"]
    assert "\n    return top.card\n" in check["message"]


def test_a_crash_is_headed_by_the_first_check_that_it_fails(tmp_path, capsys):
    text = edit_pile_code("new_node(card)\n        if", "Node(card)\n        if", CORRECT_QUEUE)
    run(["check", write_pile(tmp_path, text)])
    assert "\nFAILED  add_bottom works on an empty pile\n" in capsys.readouterr().out


def test_every_submission_gets_a_row_and_only_its_entry_is_run(tmp_path, capfd):
    files = {
        "=a/my_pile.py": STARTER.read_text(),
        "=a/src/my_pile.py": CORRECT_QUEUE,
        "=a/try_it.py": f"open({str(tmp_path / 'ran')!r}, 'w')",
        "b/my_pile.py": edit_pile_code(*STALE_TAIL, CORRECT_QUEUE),
        "c/my_pile.py": "def broken(",
        "d/work.zip": b"PK",
        "e_my_pile.py": STARTER.read_text(),
        "f/my_pile.py": STARTER.read_text(),
        "f/final.py": CORRECT_QUEUE,
    }
    folder = write_files(tmp_path / "class", files)
    sheet = tmp_path / "marks.csv"
    assert run(["check", str(folder), "--entry", "my_pile.py", "--json", "--csv", str(sheet)]) == 0

    rows = read_sheet(sheet)
    a, b, c, d, e, f = rows  # Each row is named after its submission's folder or file.
    assert (a["name"], a["take_top"], a["add_after"]) == ("'=a", "passed", "missing")
    assert a["entry"].endswith("my_pile.py:MyPile")
    assert "src" in a["entry"]
    assert (b["peek"], b["take_top"], b["failed"]) == ("passed", "failed", "2")
    assert "SyntaxError" in c["fault"]
    assert "work.zip is an archive" in d["fault"]
    assert e["note"] == "the unchanged starter"
    assert f["note"] == "not marked: final.py; the unchanged starter"
    assert not (tmp_path / "ran").exists()
    as_json = json.loads(capfd.readouterr().out)["submissions"]
    assert [str(row["passed"]) for row in as_json] == [row["passed"] for row in rows]


@pytest.mark.parametrize("game_arguments", [["war"], ["war", "--rule", "pickup=pile"], ["books"]])
def test_a_right_pile_plays_the_same_games_as_the_reference_pile(game_arguments, tmp_path, capfd):
    arguments = [*game_arguments, "--games", 2, "--seed", 5]
    file = write_pile(tmp_path, CORRECT_QUEUE if "war" in game_arguments else CORRECT_PILE)
    assert simulation_summary(capfd, *arguments, "--pile", file) == simulation_summary(
        capfd, *arguments
    )


@pytest.mark.parametrize(
    ("game", "text", "expected_error"),
    [
        (
            "war",
            edit_pile_code(*STALE_TAIL),
            "take_top() on a pile of 1 card: expected tail to be None",
        ),
        ("war", edit_pile_code("return top.card", "while True: pass"), "its loop never ends"),
        ("war", edit_pile_code("return top.card", "exit()"), "my_pile.py, line 36"),
        (
            "books",
            CORRECT_QUEUE + "    def add_after(*_): raise NotImplementedError",
            "not written yet",
        ),
    ],
    ids=["stale tail", "endless", "exit", "unwritten"],
)
def test_a_game_stops_at_the_first_wrong_call_and_names_it(
    game, text, expected_error, tmp_path, capfd
):
    status, out, err = simulate(capfd, game, "--pile", write_pile(tmp_path, text))
    assert (status, out) == (2, "")
    assert expected_error in err
    assert "To see why: cardtui check " in err


def test_a_game_can_be_played_on_a_pile_whose_own_tests_fail(tmp_path, capfd):
    file = write_pile(tmp_path, f"{CORRECT_QUEUE}assert MyPile().count == 1\n")
    assert simulate(capfd, "war", "--games", 1, "--pile", file)[0] == 0


def test_a_game_and_its_x_ray_run_on_a_students_own_class_of_nodes(tmp_path, capfd, monkeypatch):
    text = with_own_nodes(OWN_NODE_CLASSES["a class of their own"], CORRECT_PILE)
    file = write_pile(tmp_path, text.replace(".card", ".value"))
    arguments = ["books", "--games", 1, "--seed", 5]
    expected = simulation_summary(capfd, *arguments)
    assert simulation_summary(capfd, *arguments, "--pile", file) == expected

    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert run(["play", "books", "--pile", file, "--xray", "--plain"]) == 0
    assert "head -> " in capfd.readouterr().out


def test_a_field_that_hides_a_method_of_pile_is_refused_before_the_game(tmp_path, capfd):
    text = f"{CORRECT_QUEUE}    def __init__(self):\n"
    text += "        super().__init__()\n        self.cards = 0\n"
    status, _, err = simulate(capfd, "war", "--pile", write_pile(tmp_path, text))
    assert (status, "self.cards in " in err) == (2, True)
