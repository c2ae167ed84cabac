"""The examples in the docs and in assets/ do what they say."""

import io
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import cardtui
from cardtui.classroom.check.checks import MARKS_BY_OPERATION
from cardtui.classroom.check.marking import COLUMNS
from cardtui.classroom.tournament.standings import Standing
from cardtui.cli import run
from cardtui.games import gofish, war
from cardtui.games.deal_file import parse_deal
from tests.classroom.check.helpers import CORRECT_PILE, CORRECT_QUEUE, STALE_TAIL, edit_pile_code
from tests.classroom.helpers import (
    ROOT,
    read_sheet,
    simulate,
    simulation_summary,
    write_files,
    write_zip,
)
from tests.games.helpers import StartedGame


def doc_text(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def code_blocks(name, language):
    """Return the contents of each fenced code block in one language from a page of the docs."""
    return re.findall(rf"^```{language}\n(.*?)^```", doc_text(name), re.DOTALL | re.MULTILINE)


def asset_text(name):
    return (ROOT / "assets" / name).read_text(encoding="utf-8")


@pytest.fixture
def students_folder(tmp_path, monkeypatch):
    """Change to a folder that holds each Python file that docs/bots.md shows."""
    for code in code_blocks("bots", "python"):
        if file_name_comment := re.match(r"# (\w+\.py)\n", code):
            (tmp_path / file_name_comment[1]).write_text(code)
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("students_folder")
def test_the_tutorials_commands_give_what_it_shows(capsys):
    first, second, third = (shlex.split(command)[2:] for command in code_blocks("bots", "sh"))
    assert f"It scores {simulation_summary(capsys, *first)['score'][0]:.1%}" in doc_text("bots")

    _, printed, _ = simulate(capsys, *second)
    shown = code_blocks("bots", "text")[0]
    if sys.platform == "win32":
        # Ignore borders and bars: an old console draws square corners and narrower bars.
        printed, shown = (re.sub("[─-▏]", "", text) for text in (printed, shown))
    assert printed.split() == shown.split()

    assert simulation_summary(capsys, *third)["games"] == 100


@pytest.mark.usefixtures("students_folder")
def test_the_api_example_runs():
    out = subprocess.check_output(
        [sys.executable, "-c", code_blocks("bots", "python")[-1]], text=True
    )
    assert re.fullmatch(r"\d+ of \d+ asks hit\n", out)


def test_the_tutorials_bot_is_the_one_in_assets():
    assert asset_text("my_bot.py").endswith(code_blocks("bots", "python")[1].partition("\n")[2])


def test_every_public_name_and_json_key_is_documented(capsys):
    keys = [
        key for game in ("books", "war") for key in simulation_summary(capsys, game, "--games", 1)
    ]
    names = [*cardtui.__all__, *gofish.__all__, *war.__all__, *keys]
    assert [name for name in names if not re.search(rf"`{name}\b", doc_text("bots"))] == []


def test_every_house_rule_has_a_row_with_its_values():
    for rule in (*gofish.Rules.DEFINITIONS, *war.Rules.DEFINITIONS):
        row = re.search(rf"^\| `{rule.name}`.*", doc_text("rules"), re.MULTILINE)[0]
        assert isinstance(rule.values, range) or all(f"`{value}`" in row for value in rule.values)


def test_the_deals_on_the_page_are_those_in_assets():
    files = [asset_text("deals/double-war.txt"), asset_text("deals/lucky-fish.txt")]
    for shown, file in zip(code_blocks("deals", "text"), files, strict=True):
        assert parse_deal(shown, 2, has_pond=True) == parse_deal(file, 2, has_pond=True)


def test_the_lucky_fish_deal_has_a_book_a_lucky_draw_and_a_miss():
    table = StartedGame("books", asset_text("deals/lucky-fish.txt").replace("/", " "))
    endings = [type(table.ask(1, rank)[-1]) for rank in "7K2"]
    assert endings == [gofish.Laid, gofish.DrewLucky, gofish.TurnBegan]


@pytest.fixture
def teachers_folder(tmp_path, monkeypatch, capsys):
    """Change to the folder of example files that `cardtui examples` writes."""
    monkeypatch.chdir(tmp_path)
    assert run(["examples"]) == 0
    monkeypatch.chdir("cardtui-examples")
    capsys.readouterr()


def commands_in_doc(name):
    """Return the arguments of each `cardtui` command in the shell blocks of a page of the docs."""
    lines = (line for block in code_blocks(name, "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("cardtui")]


CLASS_COMMANDS = [
    *commands_in_doc("classroom")[1:],
    *commands_in_doc("own-list"),
    *commands_in_doc("marking"),
]


@pytest.mark.usefixtures("teachers_folder")
@pytest.mark.parametrize("arguments", dict.fromkeys(map(tuple, CLASS_COMMANDS)), ids=" ".join)
def test_the_classroom_commands_in_the_docs_run_in_the_examples_folder(
    arguments, monkeypatch, capsys
):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    work = {
        "a/my_pile.py": CORRECT_PILE,
        "a/my_bot.py": asset_text("my_bot.py"),
    }
    write_files(Path(), {"my_pile.py": CORRECT_PILE})
    write_zip(Path("submissions.zip"), work)
    assert run(arguments) == (3 if "swapped_pile.py" in arguments else 0)
    expected_by_command = {"play": "head -> ", "check": "passed"}
    assert expected_by_command.get(arguments[0], "95% interval") in capsys.readouterr().out


@pytest.mark.usefixtures("teachers_folder")
def test_the_mark_in_the_sheet_follows_the_assignments_marking_scheme():
    write_zip(Path("submissions.zip"), {"a/my_pile.py": CORRECT_QUEUE})
    command = next(arguments for arguments in commands_in_doc("classroom") if "--csv" in arguments)
    assert run(command) == 0
    (row,) = read_sheet(Path("marks.csv"))
    assert row["mark"] == "10"
    for method, marks in MARKS_BY_OPERATION.items():
        assert re.search(rf"`{method}`.* \| {marks} each", doc_text("classroom"))


def test_every_column_of_both_sheets_is_documented():
    columns = [*COLUMNS, *Standing._fields]
    assert [column for column in columns if f"`{column}`" not in doc_text("marking")] == []


@pytest.mark.usefixtures("teachers_folder")
def test_the_failure_on_the_page_is_what_is_printed(capsys):
    Path("my_pile.py").write_text(edit_pile_code(*STALE_TAIL, CORRECT_QUEUE))
    assert run(["check", "my_pile.py"]) == 3
    assert code_blocks("own-list", "text")[0] in capsys.readouterr().out


@pytest.mark.usefixtures("teachers_folder")
def test_the_tutorials_unit_test_passes_a_bot_that_observes_and_fails_one_that_does_not():
    code = code_blocks("bots", "python")[2]
    code_without_observe = code.replace("bot.observe(event)", "pass")
    results = [
        subprocess.run([sys.executable, "-c", source], capture_output=True)
        for source in (code, code_without_observe)
    ]
    assert [b"AssertionError" in result.stderr for result in results] == [False, True]
    assert results[0].returncode == 0


@pytest.mark.usefixtures("teachers_folder")
def test_examples_overwrites_nothing_and_refuses_a_file_for_a_folder(capsys):
    Path("my_bot.py").write_text("mine")
    Path("double-war.txt").unlink()
    assert (run(["examples", "."]), run(["examples", "my_bot.py"])) == (0, 2)
    assert Path("my_bot.py").read_text() == "mine"
    assert Path("double-war.txt").read_text() == asset_text("deals/double-war.txt")
    assert "Kept your my_bot.py" in capsys.readouterr().out


def test_every_pile_and_card_member_that_the_classroom_doc_names_exists():
    examples = {"pile": cardtui.Pile(), "card": cardtui.Card.parse("AS")}
    members = re.findall(r"`(pile|card)\.(\w+)(?<!\.py)[(`]", doc_text("classroom"))
    assert len(members) == 7
    assert [name for owner, name in members if not hasattr(examples[owner], name)] == []
