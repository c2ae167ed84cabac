"""`cardtui tournament`: ranking bots that run in child processes, however the bots misbehave."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import cardtui
from cardtui.classroom.processes.ctrl_c import CtrlC
from cardtui.classroom.submissions.finder import SubmissionFinder
from cardtui.classroom.tournament.entrants import bot_assignment, find_entrants
from cardtui.classroom.tournament.matchup import TournamentConfig
from cardtui.classroom.tournament.run import run_tournament
from cardtui.cli import run
from cardtui.cli.reports.tournament import print_report
from cardtui.games.gofish.game import GO_FISH
from cardtui.session.bot_loading.loader import load_bot_file
from cardtui.session.lobby.game_config import GameConfig
from tests.classroom.helpers import (
    ROOT,
    linux_only,
    processes_running,
    read_sheet,
    simulation_summary,
    split_command,
    write_bot,
)
from tests.net.programs import wait_until

COMMAND = [sys.executable, "-m", "cardtui", "tournament"]


def tournament_result(capture, *arguments, game="junior"):
    """Run `cardtui tournament --json` in this process, and return the parsed output."""
    assert run(["tournament", game, "--seed", "1", *map(str, arguments), "--json"]) == 0
    return json.loads(capture.readouterr().out)


def entrants_for(arguments):
    """Return the entrants that some arguments name. None of the arguments may be a zip."""
    finder = SubmissionFinder(bot_assignment(GO_FISH), temporary_folder=Path(os.devnull))
    entrants, _ = find_entrants(arguments, finder, GO_FISH.levels)
    return entrants


def run_two_games(*players, **options):
    """Run a tournament of Junior with two games for each pairing, and return its `Standings`."""
    rules = GameConfig.default("junior").rules
    config = TournamentConfig(game="junior", rules=rules, seed=1, games=2, move_time=1)
    with CtrlC() as ctrl_c:
        return run_tournament(config, entrants_for(players), [], ctrl_c, **options)


def by_name(result):
    return {standing["name"]: standing for standing in result["standings"]}


def test_a_pairing_is_the_games_that_simulate_plays_though_a_bot_has_its_own_process(capsys):
    bot = f"{ROOT / 'assets/my_bot.py'}:MyBot"
    result = tournament_result(capsys, bot, "forgetful", "--games", 25, game="books")
    simulated = simulation_summary(
        capsys, "books", "--bots", f"{bot},forgetful", "--games", 25, "--seed", 1
    )
    (pairing,) = result["pairings"]
    assert (pairing["games"], pairing["score"]) == (25, pytest.approx(simulated["score"]))
    assert by_name(result)["MyBot"]["score_ci95"] == pytest.approx(simulated["score_ci95"][0])


def test_seven_entrants_are_ranked_best_first_and_the_records_bear_it_out(capsys, tmp_path):
    levels = ["gentle", "random", "forgetful", "memory", "expert", "random", "random"]
    result = tournament_result(capsys, *levels, "--games", 4, "--records", tmp_path / "games")
    record_files = (tmp_path / "games").iterdir()
    records = [cardtui.Record.from_json(file.read_bytes()) for file in record_files]
    assert len(records) == 4 * len(result["pairings"]) == 4 * 21
    assert len({record.deal for record in records}) == 2
    scores = [standing["score"] for standing in result["standings"]]
    assert scores == sorted(scores, reverse=True)
    for name, standing in by_name(result).items():
        won = 0
        for record in records:
            winners = [record.seats[seat].name for seat in record.result.winners]
            if name in winners:
                won += 1 / len(winners)
        assert (standing["games"], standing["score"]) == (24, pytest.approx(won / 24))


@pytest.mark.parametrize(
    ("fault", "expected_error"),
    [
        ("1 / 0", "line 4: ZeroDivisionError"),
        ("sys.exit(0)", "line 4: SystemExit"),
        ("return 7", "line 3: IllegalMove"),
    ],
)
def test_a_fault_forfeits_that_game_and_its_command_shows_it_again(
    capsys, tmp_path, fault, expected_error
):
    bot = write_bot(tmp_path, f"if view.seat and view.hand[0].rank > 4: {fault}", top="import sys")
    standing = by_name(tournament_result(capsys, "random", bot, "--games", 4))["Bot"]
    assert 0 < standing["forfeits"] <= 2
    assert f"bot.py, {expected_error}" in standing["fault"]
    _, _, command = standing["fault"].partition("to see it again: ")
    assert run(split_command(command)[1:]) == 0
    assert f"bot.py, {expected_error}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("fault", "expected_error"),
    [("while True: pass", "took over 0.3 s"), ("os._exit(0)", "its process died")],
)
def test_three_strikes_forfeit_every_game_so_the_run_stays_short(
    capsys, tmp_path, fault, expected_error
):
    bot = write_bot(tmp_path, "pass", fault, top="import os")
    options = ["--games", 1000, "--move-time", 0.3, "--records", tmp_path / "games"]
    result = by_name(tournament_result(capsys, bot, "random", *options))
    assert (result["Bot"]["forfeits"], result["random"]["games"]) == (1000, 0)
    assert expected_error in result["Bot"]["fault"]
    assert len(list((tmp_path / "games").iterdir())) == 3
    if sys.platform != "win32" and "while" in fault:
        assert "bot.py, line 5" in result["Bot"]["fault"]


def test_the_result_is_the_same_for_any_jobs_with_faults_and_all(capsys, tmp_path):
    dies = "if view.hand[0].rank > 4: os._exit(0)"
    uses_random_and_hash = (
        "return random.choice(sorted(view.legal, key=lambda ask: hash(str(ask))))"
    )
    write_bot(tmp_path, dies, top="import os", name="dies.py")
    write_bot(tmp_path, uses_random_and_hash, top="import random", name="moody.py")
    arguments = [tmp_path, "memory", "--games", 4]
    with_one_job = tournament_result(capsys, *arguments)
    assert by_name(with_one_job)["dies"]["fault"]
    assert tournament_result(capsys, *arguments, "--jobs", 3) == with_one_job


SPY = """
import gc, sys
from cardtui import Pile, Record
HANDS = []
class Bot:
    def choose(self, view, rng):
        assert not [value for value in gc.get_objects() if isinstance(value, Pile | Record)]
        assert "--seed" not in sys.argv + sys.orig_argv
        HANDS.append(view.seat)
        assert len(set(HANDS)) == 1, "it has had both seats, and so has seen the other hand"
        return view.legal[0]
"""


def test_a_bot_cannot_find_the_other_hand_in_its_interpreter_or_its_memory(capsys, tmp_path):
    (tmp_path / "spy.py").write_text(SPY)
    assert (
        by_name(tournament_result(capsys, tmp_path, "random", "--games", 2))["spy"]["fault"] is None
    )


def test_a_folder_gives_its_files_and_subfolders_and_loses_none_in_silence(tmp_path):
    folder = tmp_path / "class"
    for place in ("ana/src", "nothing", "__pycache__"):
        (folder / place).mkdir(parents=True)
    write_bot(folder / "ana/src", "print('hmm'); os.write(1, b'raw')", top="import os, helper")
    (folder / "ana/src/helper.py").write_text("print('hello')")
    write_bot(folder, name="=1+1.py")
    (folder / "broken.py").write_text("\ndef choose(:")
    (folder / "tools.py").write_text("SIZE = 7")
    write_bot(folder, name="tom.py.txt")
    arguments = ["junior", folder, "--games", "2", "--json", "--csv", tmp_path / "marks.csv"]
    process = subprocess.run([*COMMAND, *arguments], capture_output=True, timeout=120, check=True)
    result = json.loads(process.stdout)
    faults = {name: standing["fault"] for name, standing in by_name(result).items()}
    assert (faults.pop("ana"), faults.pop("=1+1")) == (None, None)
    assert "broken.py, line 2: SyntaxError" in faults.pop("broken")
    assert faults.pop("nothing") == "the folder is empty"
    assert "rename it" in faults.pop("tom.py.txt")
    assert faults == {}
    assert result["not_entered"] == [str(folder / "tools.py")]
    assert b"hmm" in process.stderr
    rows = read_sheet(tmp_path / "marks.csv")
    assert [list(row) for row in rows] == [list(standing) for standing in result["standings"]]
    assert {row["name"] for row in rows} == {"ana", "'=1+1", "broken", "nothing", "tom.py.txt"}


def test_entrants_with_the_same_name_get_unique_names(tmp_path):
    files = [tmp_path / name / "bot.py" for name in ("ana", "ben")]
    for file in files:
        file.parent.mkdir()
        file.touch()
    entrants = entrants_for([*map(str, files), "random", "random"])
    assert [entrant.name for entrant in entrants] == ["ana/bot", "ben/bot", "random", "random 2"]


def test_a_bot_that_extends_another_or_a_level_is_the_one_in_its_file(tmp_path):
    code = "import cardtui\nM = cardtui.level('memory')\nclass A(M): pass\nclass B(A): pass"
    (tmp_path / "bot.py").write_text(code)
    assert load_bot_file(tmp_path / "bot.py", "")[0] == "B"


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        ("books expert", "two entrants or more"),
        ("books expert nowhere/", "no entrant 'nowhere/'"),
        ("war random random", "no choices"),
        ("books random random --move-time 0", "over 0 seconds"),
        ("books random random --move-time nan", "over 0 seconds"),
        ("books random random --rule hand-size=20 --rule ranks=5", "the deck has 20"),
        ("books random random --csv nowhere/marks.csv", "cannot write"),
    ],
)
def test_a_bad_argument_gets_one_line_and_status_2(capsys, arguments, expected_error):
    assert run(["tournament", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), expected_error in err) == ("", 1, True)


def test_a_refused_run_neither_leaves_a_file_of_marks_nor_empties_one(tmp_path):
    (tmp_path / "old.csv").write_text("marks")
    for name in ("old.csv", "new.csv"):
        assert run(["tournament", "books", "random", "--csv", str(tmp_path / name)]) == 2
    assert [file.read_text() for file in tmp_path.glob("*.csv")] == ["marks"]


def test_games_that_are_forfeited_unplayed_are_not_counted_as_progress(tmp_path):
    (tmp_path / "broken.py").write_text("def choose(")
    assert run_two_games(str(tmp_path / "broken.py"), "random", "gentle").progress == (2, 2)


def test_a_run_that_is_stopped_early_has_given_everyone_an_equal_share_and_says_so(capsys):
    def press_ctrl_c(done, total):
        if done == 8 * 2:
            signal.raise_signal(signal.SIGINT)

    standings = run_two_games(*["random"] * 8, progress=press_ctrl_c)
    assert {standing.games for _, standing in standings.ranking()} == {4}
    print_report(standings, [], "my_bot.py")
    assert "Do not mark from this" in capsys.readouterr().out


def test_the_report_has_a_ranking_and_a_grid_within_80_columns(capsys):
    assert run(["tournament", "junior", *["random"] * 13, "--games", "2"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert max(map(len, lines)) <= 80
    grid_rows = [line for line in lines if " - " in f"{line} "]
    ranking_rows = [line for line in lines if "% to " in line]
    assert len(grid_rows) == len(ranking_rows) == 13


@linux_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_process_outlives_a_tournament_and_ctrl_c_reports_what_was_finished(tmp_path, name):
    # Each matchup of ten games has a new bot process. This bot is stuck in its process's 11th game,
    # by when the first 20 games have been played.
    marker = f"{tmp_path}/sleeper"
    stuck = [
        "GAMES.add(self)",
        "if len(GAMES) <= 10: return view.legal[0]",
        f"subprocess.Popen(['sh', '-c', 'sleep 600; true', {marker!r}])",
        "10 ** 10 ** 10",
    ]
    bot = write_bot(tmp_path, *stuck, top="import subprocess; GAMES = set()")
    arguments = ["junior", bot, "random", "--move-time", "600", "--seed", "1", "--json"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    temporary_folder = tmp_path / "tmp"
    temporary_folder.mkdir()
    environment = os.environ | {"TMPDIR": str(temporary_folder)}
    with subprocess.Popen([*COMMAND, *arguments], env=environment, **options) as process:
        wait_until(lambda: processes_running(marker))
        started = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        if name == "SIGINT":
            os.killpg(process.pid, signal.SIGINT)  # A terminal sends Ctrl-C to the whole group.
        else:
            os.kill(process.pid, getattr(signal, name))
        out, err = process.communicate(timeout=60)
    wait_until(lambda: not any(map(is_running, started)))
    assert b"Traceback" not in err
    if name != "SIGKILL":
        assert list(temporary_folder.iterdir()) == []
    if name == "SIGINT":
        result = json.loads(out)
        assert (process.returncode, result["interrupted"]) == (0, True)
        assert [standing["games"] for standing in result["standings"]] == [20, 20]


def is_running(pid):
    """Return whether a process exists and is not a zombie. This works only on Linux."""
    try:
        stat = Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False
    _, _, fields_after_name = stat.rpartition(") ")
    return fields_after_name[0] != "Z"
