"""Tests of the command line: bad arguments, printed output, imports and standard streams."""

import io
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardtui import __version__
from cardtui.app.state import AppState
from cardtui.cli import run
from cardtui.core.shell import is_terminal
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import GameConfig
from tests.session.helpers import store_game


@pytest.fixture(autouse=True)
def no_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())


@pytest.mark.parametrize(
    ("command", "cause", "fix"),
    [
        ("plya", "plya", "--help"),
        ("pairs", "not a command", "cardtui play pairs"),
        ("play", "name a game", "war-classic"),
        ("play snap", "no game 'snap'", "pairs, books"),
        ("play books --seed x", "--seed", "--help"),
        ("play books --seed " + "9" * 30, "seed", "18 digits"),
        ("play books --speed warp", "warp", "instant"),
        ("play books --rule hand-size", "no value", "NAME=VALUE"),
        ("play books --rule deck=26", "no rule 'deck'", "set-size"),
        ("play books --rule hand-size=0", "cannot be '0'", "1 to 26"),
        ("play books --vs random,random --rule hand-size=20", "need 60 cards", "17 or less"),
        ("play books --vs genius", "no player 'genius'", "expert"),
        ("play books --vs " + ",".join(["random"] * 6), "not 7", "2 to 6"),
        ("play books --name Al --vs human:al", "two players are called", "rename"),
        ("play books --vs nowhere.py:Bot", "nowhere.py", "check the path"),
        ("play war --vs random,random,random,random", "not 5", "for 2 to 4 players"),
        ("play war --rule until=dawn", "until cannot be 'dawn'", "use last-one or first-out"),
        ("play books --rule give=2", "give cannot be '2'", "use all or one"),
        ("play books --rule end=pond --rule hand-size=26", "and a pond", "hand-size 25 or less"),
        ("play war --deal nowhere.txt", "nowhere.txt", "check the path"),
        ("resume", "no unfinished game", "cardtui play"),
        ("resume abc", "no game 'abc'", "cardtui history"),
        ("replay nowhere.json", "No such file", "nowhere.json"),
        ("rules snap", "no game 'snap'", "pairs, books"),
    ],
)
def test_a_bad_argument_gets_one_line_with_its_cause_and_fix(capsys, command, cause, fix):
    assert run(command.split()) == 2
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert printed.out == ""
    assert cause in line
    assert fix in line


def test_version(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"cardtui {__version__}\n"


def test_a_finished_game_is_not_resumed(capsys):
    record = store_game("war", rounds=2)
    assert run(["resume", record.id]) == 2
    assert f"cardtui replay {record.id}" in capsys.readouterr().err


def test_history_and_stats_as_json_are_json_alone_even_beside_a_damaged_file(capsys, home):
    finished = store_game("books")
    unfinished = store_game("war", 2)
    (home / "games" / "bad.json").write_text("{")
    assert run(["history", "--json"]) == 0
    printed = capsys.readouterr()
    assert [game["id"] for game in json.loads(printed.out)] == [unfinished.id, finished.id]
    assert "bad.json" in printed.err
    assert run(["stats", "--json"]) == 0
    stats = json.loads(capsys.readouterr().out)
    assert stats["games"] == 1
    assert stats["rows"][0]["hit_share"] == finished.totals.hits[0] / finished.totals.asks[0]


def test_history_and_stats_as_tables(capsys):
    record = store_game("war", rounds=5)
    run(["history"])
    assert capsys.readouterr().out.splitlines()[1].startswith(record.id)
    run(["stats"])
    assert "Longest game 5 rounds" in capsys.readouterr().out


def test_rules_describes_the_rules_really_in_force(capsys):
    AppState().settings.save_last_config(GameConfig("books", ("random", "random")))
    run(["rules", "books", "--rule", "refill=none"])
    text = " ".join(capsys.readouterr().out.split())
    assert "Everyone gets 5 cards" in text
    assert "ends as soon as a hand is empty" in text


def test_flags_win_over_the_settings_file_and_are_not_written_to_it(capsys, home):
    settings = AppState().settings
    settings.change("name", "Ana")
    settings.save_last_config(GameConfig("books", ("human:Ben",), {"hand-size": 3}))
    before = settings.path.read_text()
    run(["play", "books", "--name", "Cy", "--speed", "fast"])
    assert "Pass the keyboard to Cy" in capsys.readouterr().out
    run(["play", "books", "--vs", "random"])
    assert "3 cards each" in capsys.readouterr().out
    assert settings.path.read_text() == before


def test_a_seed_means_the_same_whatever_the_settings(capsys):
    run(["play", "books", "--seed", "5"])
    before = capsys.readouterr().out
    AppState().settings.save_last_config(GameConfig("books", ("random",), changes={"hand-size": 3}))
    run(["play", "books", "--seed", "5"])
    assert capsys.readouterr().out == before


@pytest.mark.parametrize(
    "arguments", ["play war", "--help", "simulate war --games 2", "stats --json"]
)
def test_a_closed_output_pipe_is_not_an_error(arguments):
    read_end, write_end = os.pipe()
    os.close(read_end)
    command = [sys.executable, "-m", "cardtui", *arguments.split()]
    process = subprocess.run(command, input=b"all\n", stdout=write_end, stderr=subprocess.PIPE)
    os.close(write_end)
    assert (process.returncode, process.stderr) == (0, b"")


def imports_of(*arguments):
    """Run Python with some arguments, and return the names of all the modules that it imports."""
    command = [sys.executable, "-X", "importtime", *arguments]
    report = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in report.splitlines()}


@pytest.mark.parametrize("command", ["--help", "play books --plain", "simulate war --games 2"])
def test_textual_is_imported_only_for_the_full_screen(command):
    modules = imports_of("-m", "cardtui", *command.split())
    assert "cardtui.cli" in modules
    assert "textual" not in modules


def test_no_module_imports_what_windows_or_macos_lacks():
    missing = ["termios", "tty", "pty", "resource", "pwd", "grp", "curses"]
    # psutil is imported first, because it imports whatever the real system has.
    block_modules = f"import psutil, sys; sys.modules.update(dict.fromkeys({missing}))"
    import_all = (
        "import cardtui, importlib, pkgutil\n"
        "for module in pkgutil.walk_packages(cardtui.__path__, 'cardtui.'):\n"
        "    importlib.import_module(module.name)\n"
        "assert 'cardtui.tui.app' in sys.modules"
    )
    script = f"{block_modules}\n{import_all}"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs sh and its devices")


@posix_only
@pytest.mark.parametrize(
    ("command", "redirect", "status"),
    [
        ("rules", ">/dev/full", 2),
        ("--help", ">/dev/full", 2),
        ("simulate war --games 2", ">/dev/full", 2),
        ("play war", ">/dev/full", 2),
        # A closed stdout is detected before any command begins, so one command is enough to test.
        ("rules", ">&-", 2),
        ("simulate war --games 2", "<&- 2>&-", 0),
        ("play war", "<&- 2>&-", 0),
    ],
)
def test_output_that_cannot_be_written_gets_one_line(command, redirect, status):
    line = f"{shlex.quote(sys.executable)} -m cardtui {command} {redirect}"
    process = subprocess.run(line, shell=True, input="", capture_output=True, text=True, timeout=60)
    expected_error_lines = 1 if status else 0
    assert process.returncode == status, process.stderr
    assert len(process.stderr.splitlines()) == expected_error_lines, process.stderr


@posix_only
def test_a_data_directory_under_a_user_who_does_not_exist_gets_one_line(capsys, monkeypatch):
    monkeypatch.setenv("CARDTUI_HOME", "~nosuchuser/x")
    assert run(["history"]) == 2
    assert "CARDTUI_HOME" in capsys.readouterr().err


@posix_only
def test_a_deal_may_come_down_a_pipe():
    command = [sys.executable, "-m", "cardtui", "simulate", "war", "--deal", "/dev/stdin", "--json"]
    assert json.loads(subprocess.check_output(command, input=b"AH\nKS"))["score"] == [1, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_record_whose_name_is_not_utf_8_is_listed_resumed_and_saved(capsys, monkeypatch):
    game_store = AppState().game_store
    record = store_game("war", 1)
    game_store.path(record.id).rename(game_store.path(os.fsdecode(b"caf\xe9")))
    monkeypatch.setattr("sys.stdin", io.StringIO("end\n"))
    for arguments in (["resume"], ["history"], ["history", "--json"]):
        assert run(arguments) == 0
    assert game_store.list_games().games[0].header.result


def test_a_games_folder_that_cannot_be_read_says_why(capsys, home):
    home.mkdir()
    (home / "games").write_text("not a folder")
    for arguments in (["history"], ["resume"], ["replay", "abc"]):
        run(arguments)
        printed = capsys.readouterr()
        assert "cannot open" in printed.err
        assert "No games yet" not in printed.out


@pytest.mark.parametrize("games", [0, 1, 3])
def test_the_history_is_printed_a_game_at_a_time_as_ordinary_json(capsys, games):
    for seed in range(games):
        store_game("war", 1, seed=seed)
    run(["history", "--json"])
    printed = capsys.readouterr().out
    assert printed == json.dumps(json.loads(printed), indent=2) + "\n"
    assert sorted(game["seed"] for game in json.loads(printed)) == list(range(games))


def test_the_history_hides_the_seed_of_an_unfinished_game_between_people(capsys):
    store_game("books", 2, vs=["human:Ana"], seed=48213)
    run(["history", "--json"])
    assert json.loads(capsys.readouterr().out)[0]["seed"] is None


@pytest.mark.parametrize(
    ("arguments", "offered"),
    [
        ("play ", list(VARIANTS)),
        ("rules w", ["war", "war-classic"]),
        ("simulate books --bots expert,m", ["expert,memory"]),
    ],
)
def test_tab_offers_games_and_levels(arguments, offered):
    command_line = f"cardtui {arguments}"
    completion_env = {
        "_CARDTUI_COMPLETE": "bash_complete",
        "COMP_WORDS": command_line,
        "COMP_CWORD": str(command_line.count(" ")),
    }
    output = subprocess.check_output(
        [sys.executable, "-m", "cardtui"], env=os.environ | completion_env, text=True
    )
    assert [line.removeprefix("plain,") for line in output.split()] == offered


def test_a_name_is_taken_as_typed_on_every_system():
    command = [sys.executable, "-m", "cardtui", "play", "war", "--name", "~", "--vs", "human:*"]
    output = subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True, timeout=60)
    assert "~ 13, * 13." in output


def test_an_unbuffered_stream_on_windows_can_be_checked_for_being_a_console(monkeypatch):
    console_file = type("_WindowsConsoleIO", (), {})()
    stream = SimpleNamespace(buffer=console_file, isatty=lambda: True)
    monkeypatch.setattr("cardtui.core.shell.sys", SimpleNamespace(platform="win32"))
    assert is_terminal(stream)


def test_the_null_device_is_no_terminal():
    with Path(os.devnull).open() as null_device:
        assert not is_terminal(null_device)
