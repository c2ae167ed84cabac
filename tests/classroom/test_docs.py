"""The examples in the docs and in assets/ do what they say."""

import io
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import cardtui
from cardtui.cli import run
from cardtui.games import gofish, war
from cardtui.games.deal_file import parse_deal
from tests.classroom.check.helpers import QUEUE, RIGHT, STALE_TAIL, changed
from tests.classroom.helpers import ROOT, lay_out, read_sheet, simulate, summary
from tests.games.helpers import Table


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def asset(name):
    return (ROOT / "assets" / name).read_text(encoding="utf-8")


@pytest.fixture
def students_folder(tmp_path, monkeypatch):
    for code in blocks("bots", "python"):
        if named := re.match(r"# (\w+\.py)\n", code):
            (tmp_path / named[1]).write_text(code)
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("students_folder")
def test_the_tutorials_commands_give_what_it_shows(capsys):
    first, second = (shlex.split(command)[2:] for command in blocks("bots", "sh"))
    assert f"It scores {summary(capsys, *first)['score'][0]:.1%}" in page("bots")
    printed, shown = simulate(capsys, *second)[1], blocks("bots", "text")[0]
    if sys.platform == "win32":  # An old console has square corners, and a column less for bars.
        printed, shown = (re.sub("[─-▏]", "", text) for text in (printed, shown))
    assert printed.split() == shown.split()


@pytest.mark.usefixtures("students_folder")
def test_the_api_example_runs():
    out = subprocess.check_output([sys.executable, "-c", blocks("bots", "python")[-1]], text=True)
    assert re.fullmatch(r"\d+ of \d+ asks hit\n", out)


def test_the_tutorials_bot_is_the_one_in_assets():
    assert asset("my_bot.py").endswith(blocks("bots", "python")[1].partition("\n")[2])


def test_every_public_name_and_json_key_is_documented(capsys):
    keys = [key for game in ("books", "war") for key in summary(capsys, game, "--games", 1)]
    names = [*cardtui.__all__, *gofish.__all__, *war.__all__, *keys]
    assert [name for name in names if not re.search(rf"`{name}\b", page("bots"))] == []


def test_every_house_rule_has_a_row_with_its_values():
    for rule in (*gofish.Rules.DEFINITIONS, *war.Rules.DEFINITIONS):
        row = re.search(rf"^\| `{rule.name}`.*", page("rules"), re.MULTILINE)[0]
        assert isinstance(rule.values, range) or all(f"`{value}`" in row for value in rule.values)


def test_the_deals_on_the_page_are_those_in_assets():
    files = [asset("deals/double-war.txt"), asset("deals/lucky-fish.txt")]
    for shown, file in zip(blocks("deals", "text"), files, strict=True):
        assert parse_deal(shown, 2, pond=True) == parse_deal(file, 2, pond=True)


def test_the_lucky_fish_deal_has_a_book_a_lucky_draw_and_a_miss():
    table = Table("books", asset("deals/lucky-fish.txt").replace("/", " "))
    endings = [type(table.ask(1, rank)[-1]) for rank in "7K2"]
    assert endings == [gofish.Laid, gofish.DrewLucky, gofish.TurnBegan]


@pytest.fixture
def teachers_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["examples"]) == 0
    monkeypatch.chdir("cardtui-examples")
    capsys.readouterr()


def commands(name):
    lines = (line for block in blocks(name, "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("cardtui")]


CLASS_COMMANDS = [*commands("classroom")[1:], *commands("own-list"), *commands("marking")]


@pytest.mark.usefixtures("teachers_folder")
@pytest.mark.parametrize("words", dict.fromkeys(map(tuple, CLASS_COMMANDS)), ids=" ".join)
def test_a_classs_commands_run_among_the_examples(words, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    work = {"submissions/a/my_pile.py": RIGHT, "submissions/a/my_bot.py": asset("my_bot.py")}
    lay_out(Path(), {"my_pile.py": RIGHT, **work})
    assert run(words) == (3 if "swapped_pile.py" in words else 0)
    shown = {"play": "head -> ", "check": "passed"}.get(words[0], "95% interval")
    assert shown in capsys.readouterr().out


@pytest.mark.usefixtures("teachers_folder")
def test_the_marking_schemes_formula_weighs_the_columns_of_the_six_methods():
    lay_out(Path(), {"submissions/a/my_pile.py": QUEUE})
    assert run(next(words for words in commands("classroom") if "--csv" in words)) == 0
    (row,) = read_sheet(Path("marks.csv"))
    weights = re.search(r"B2:G2.*\{(.*)\}", page("classroom"))[1].split(",")
    marks = dict(zip(list(row)[1:7], map(int, weights), strict=True))
    assert (sum(marks.values()), sum(marks[it] for it in marks if row[it] == "passed")) == (20, 10)
    for method, mark in marks.items():
        assert re.search(rf"`{method}`.* \| {mark} each", page("classroom"))


@pytest.mark.usefixtures("teachers_folder")
def test_the_failure_on_the_page_is_what_is_printed(capsys):
    Path("my_pile.py").write_text(changed(*STALE_TAIL, QUEUE))
    assert run(["check", "my_pile.py"]) == 3
    assert blocks("own-list", "text")[0] in capsys.readouterr().out


@pytest.mark.usefixtures("teachers_folder")
def test_the_tutorials_unit_test_passes_a_bot_that_listens_and_fails_one_that_does_not():
    code = blocks("bots", "python")[2]
    deaf = code.replace("bot.observe(event)", "pass")
    runs = [subprocess.run([sys.executable, "-c", it], capture_output=True) for it in (code, deaf)]
    assert [b"AssertionError" in done.stderr for done in runs] == [False, True]
    assert runs[0].returncode == 0


@pytest.mark.usefixtures("teachers_folder")
def test_examples_overwrites_nothing_and_refuses_a_file_for_a_folder(capsys):
    Path("my_bot.py").write_text("mine")
    Path("double-war.txt").unlink()
    assert (run(["examples", "."]), run(["examples", "my_bot.py"])) == (0, 2)
    assert Path("my_bot.py").read_text() == "mine"
    assert Path("double-war.txt").read_text() == asset("deals/double-war.txt")
    assert "Kept your my_bot.py" in capsys.readouterr().out


def test_every_name_that_the_classroom_gives_for_another_courses_is_real():
    things = {"pile": cardtui.Pile(), "card": cardtui.Card.parse("AS")}
    named = re.findall(r"`(pile|card)\.(\w+)(?<!\.py)[(`]", page("classroom"))
    assert len(named) == 7
    assert [name for thing, name in named if not hasattr(things[thing], name)] == []
