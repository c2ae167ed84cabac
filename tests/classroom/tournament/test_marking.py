"""Marking a class with `cardtui tournament`: working bots get fair marks, and none are lost."""

import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from cardtui.classroom.processes import pool
from cardtui.cli import run
from cardtui.core.errors import InputError
from tests.classroom.helpers import (
    ROOT,
    linux_only,
    processes_running,
    read_sheet,
    simulate,
    simulate_in_subprocess,
    split_command,
    write_bot,
    write_files,
    write_zip,
)
from tests.net.programs import wait_until

COMMAND = [sys.executable, "-m", "cardtui", "tournament", "junior", "--seed", "1"]
BOT = "class MyBot:\n    def choose(self, view, rng):\n        return rng.choice(view.legal)\n"
SUBMISSIONS = {
    "in-src/src/my_bot.py": BOT,
    "in-src/setup.py": "open('ran', 'w')",
    "misspelt/my_bot.py": BOT.replace("choose", "chose"),
    "starter/my_bot.py": (ROOT / "assets/my_bot.py").read_text(),
    "two-classes/my_bot.py": BOT.replace("MyBot", "Baseline") + BOT,
    "twin/my_bot.py": f"# mine\n{BOT}",
    "with-data/my_bot.py": f"open('weights.json').read()\n{BOT}",
    "with-data/weights.json": "{}",
    "zipped/work.zip": b"PK",
}


def run_standings(capture, *arguments):
    """Run a tournament of Junior in this process, and return each entrant's standing by name."""
    assert run(["tournament", "junior", "--seed", "1", *map(str, arguments), "--json"]) == 0
    standings = json.loads(capture.readouterr().out)["standings"]
    return {standing["name"]: standing for standing in standings}


def test_each_submission_has_a_row_and_equal_bots_get_equal_marks(tmp_path, capsys):
    arguments = ["--entry", "my_bot.py:MyBot", "--against", "memory", "--games", 8, "--jobs", 2]
    marks = run_standings(capsys, write_files(tmp_path / "class", SUBMISSIONS), *arguments)
    assert set(marks) == {name.partition("/")[0] for name in SUBMISSIONS}
    alike = [marks[name] for name in ("in-src", "two-classes", "twin", "with-data")]
    assert {(row["score"], row["forfeits"]) for row in alike} == {(alike[0]["score"], 0)}
    assert marks["in-src"]["entry"].endswith(f"src{os.sep}my_bot.py:MyBot")
    assert "'chose'" in marks["misspelt"]["fault"]
    assert "work.zip is an archive" in marks["zipped"]["fault"]
    assert marks["twin"]["note"] == "the same code as in-src"
    assert marks["starter"]["note"] == "the unchanged starter"
    assert not list(tmp_path.rglob("ran"))


def test_the_command_for_a_student_to_run_gives_the_same_score_with_no_classmates_file(
    tmp_path, capsys, monkeypatch
):
    folder = write_files(
        tmp_path / "class", {"a/my_bot.py": BOT, "b/my_bot.py": f"import os\n{BOT}"}
    )
    arguments = ["--entry", "my_bot.py", "--against", "memory,gentle", "--games", "6"]
    assert run(["tournament", "junior", str(folder), *arguments, "--csv", str(tmp_path / "m")]) == 0
    command = split_command(capsys.readouterr().out.splitlines()[-1])
    monkeypatch.chdir(folder / "b")
    assert run([*command[1:], "--json"]) == 0
    (at_home,) = json.loads(capsys.readouterr().out)["standings"]
    assert str(at_home["score"]) == read_sheet(tmp_path / "m")[1]["score"]


def test_wins_over_a_disqualified_bot_count_for_nobody(tmp_path, capsys):
    broken = write_bot(tmp_path, top="1 / 0")
    without_broken = run_standings(capsys, "gentle", "memory", "--games", 6)
    with_broken = run_standings(capsys, "gentle", "memory", broken, "--games", 6)
    assert with_broken == without_broken | {"Bot": with_broken["Bot"]}
    assert with_broken["Bot"]["score"] == 0


def test_making_a_bot_is_not_timed_as_a_move_and_it_may_have_a_pool(tmp_path, capsys):
    code = BOT + (
        "    def __init__(self):\n"
        "        import multiprocessing, time\n"
        "        time.sleep(0.8)\n"
        "        with multiprocessing.Pool(2) as pool:\n"
        "            assert pool.map(abs, [-1]) == [1]\n"
    )
    file = write_files(tmp_path, {"slow.py": code}) / "slow.py"
    marks = run_standings(capsys, file, "--against", "random", "--games", 1, "--move-time", 0.5)
    assert (marks["slow"]["games"], marks["slow"]["forfeits"]) == (1, 0)


def test_a_fault_in_a_helper_has_a_traceback_of_the_students_own_calls(tmp_path, capfd):
    write_files(tmp_path, {"plans.py": "def best():\n    return 1 / 0\n"})
    bot = write_bot(tmp_path, "plans.best()", top="import plans")
    assert run(["tournament", "junior", bot, "random", "--games", "2"]) == 0
    tournament_report = capfd.readouterr().out
    _, _, simulate_error = simulate(capfd, "junior", "--bots", f"{bot},random")
    for output in (tournament_report, simulate_error):
        assert 'bot.py", line 4, in choose' in output
        assert 'plans.py", line 2, in best' in output
        assert output.count('File "') == 2


def test_a_full_disk_under_records_leaves_the_standings_so_far(tmp_path, capsys, monkeypatch):
    records_that_fit = 25

    def save_record(folder, stem, record):
        nonlocal records_that_fit
        if records_that_fit == 0:
            raise InputError("No space left on device")
        records_that_fit -= 1

    monkeypatch.setattr("cardtui.classroom.tournament.run.save_record", save_record)
    arguments = ["junior", "gentle", "random", "--records", tmp_path, "--csv", tmp_path / "m"]
    assert run(["tournament", *map(str, arguments)]) == 2
    out, err = capsys.readouterr()
    assert ("gentle" in out, "No space left" in err) == (True, True)
    sheet = read_sheet(tmp_path / "m")
    assert [("cut short" in row["note"], row["games"]) for row in sheet] == [(True, "20")] * 2


def test_the_sheet_is_written_though_nobody_reads_the_report(tmp_path):
    arguments = ["gentle", "random", "--games", "2", "--csv", tmp_path / "m"]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert len(read_sheet(tmp_path / "m")) == 2


@linux_only
def test_time_for_which_the_run_was_suspended_is_charged_to_no_bot(tmp_path):
    """The process that times the bot is suspended, as by Ctrl-Z, for longer than the move time."""
    marker = f"{tmp_path}/waiting"
    wait_until_killed = [sys.executable, "-c", "import time; time.sleep(600)", marker]
    wait_once = f"if not DONE: DONE.append(subprocess.run({wait_until_killed!r}))"
    arguments = ["--against", "random", "--games", "1", "--move-time", "2", "--json"]
    bot = write_bot(tmp_path, wait_once, top="import subprocess; DONE = []")
    with subprocess.Popen([*COMMAND, bot, *arguments], stdout=subprocess.PIPE) as process:
        (waiting,) = wait_until(lambda: processes_running(marker))
        worker = waiting.parent().parent()
        worker.suspend()
        time.sleep(2.5)  # The length of the pause is what is tested.
        worker.resume()
        waiting.kill()
        (row,) = json.loads(process.communicate(timeout=60)[0])["standings"]
    assert (row["games"], row["forfeits"]) == (1, 0)


@linux_only
def test_a_second_ctrl_c_does_not_lose_the_sheet(tmp_path):
    games = tmp_path / "games"
    sheet = tmp_path / "m"
    arguments = ["gentle", "random", "--games", "10000000", "--records", games, "--csv", sheet]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL) as process:

        def press_ctrl_c_and_check_exited():
            process.send_signal(signal.SIGINT)
            return process.poll() is not None

        wait_until(games.exists)
        wait_until(press_ctrl_c_and_check_exited)
    assert ["cut short" in row["note"] for row in read_sheet(sheet)] == [True, True]


def test_ctrl_c_stops_a_wait_for_a_result_even_where_it_cannot_interrupt_a_lock(monkeypatch):
    """On Windows a signal is handled only between waits, so no wait may be endless."""
    timeouts = []

    def wait(futures, timeout=None):
        timeouts.append(timeout)
        raise KeyboardInterrupt

    monkeypatch.setattr(pool, "wait", wait)
    with pytest.raises(KeyboardInterrupt):
        list(pool.map_in_processes(time.sleep, [600], jobs=1))
    assert 0 < timeouts[0] < 1


def test_a_late_entry_meets_the_same_deals_and_the_sheet_has_the_seed(tmp_path, capsys):
    folder = write_files(tmp_path / "class", {"a/my_bot.py": BOT, "b/my_bot.py": BOT})
    late = write_zip(tmp_path / "late.zip", {"c/my_bot.py": BOT})
    rows = []
    for work in (folder, late):
        sheet = tmp_path / f"{work.stem}.csv"
        arguments = ["books", work, "--against", "gentle", "--games", 6, "--csv", sheet]
        assert run(["tournament", *map(str, arguments)]) == 0
        rows += read_sheet(sheet)
    assert [row["name"] for row in rows] == ["a", "b", "c"]
    assert {(row["score"], row["seed"]) for row in rows} == {(rows[0]["score"], "1")}
    assert list(rows[0])[-2:] == ["note", "seed"]


def test_a_bot_that_picks_from_a_set_of_cards_has_one_score_everywhere(tmp_path, capsys):
    pick = "return next(a for a in view.legal if a.rank == next(iter(set(view.hand))).rank)"
    bot = write_bot(tmp_path, pick)
    marked = run_standings(capsys, bot, "--against", "random", "--games", 40)["Bot"]
    arguments = ["junior", "--bots", f"{bot},random", "--games", 40, "--seed", 1, "--json"]
    for hash_seed in ("1", "2"):
        at_home = simulate_in_subprocess(*arguments, env=os.environ | {"PYTHONHASHSEED": hash_seed})
        assert json.loads(at_home.stdout)["score"][0] == pytest.approx(marked["score"])


def test_entrants_with_equal_scores_share_a_place(tmp_path, capsys):
    folder = write_files(tmp_path, {"ana.py": BOT, "ben.py": BOT, "cy.py": f"1 / 0\n{BOT}"})
    assert run(["tournament", "junior", str(folder), "--against", "gentle", "--games", "6"]) == 0
    places = re.findall(r"(\d) +[│|] (ana|ben|cy) ", capsys.readouterr().out)
    assert places == [("1", "ana"), ("1", "ben"), ("3", "cy")]


def test_a_bots_own_tests_after_its_class_cost_nothing(tmp_path, capsys):
    write_files(tmp_path, {"ana.py": f"{BOT}games = int(input())\nprint(games)\n"})
    ana = run_standings(capsys, tmp_path, "--against", "random", "--games", 2)["ana"]
    assert (ana["forfeits"], "__main__" in ana["note"]) == (0, True)


def test_the_starters_class_plays_and_a_misspelt_observe_is_noted(tmp_path, capsys):
    code = f"{BOT}    def obsrve(self, event): pass\nclass Sparring(MyBot): pass\n"
    write_files(tmp_path, {"ana.py": code})
    ana = run_standings(capsys, tmp_path, "--against", "random", "--games", 1)["ana"]
    assert ana["entry"].endswith(":MyBot")
    assert (
        ana["note"] == "MyBot played, and not Sparring; there is no observe, but there is 'obsrve'"
    )


@linux_only
def test_a_bot_may_terminate_a_fork_as_soon_as_it_is_made(tmp_path, capsys):
    fork = "if (pid := os.fork()) == 0: signal.pause()"
    bot = write_bot(
        tmp_path, fork, "os.kill(pid, signal.SIGTERM); os.waitpid(pid, 0)", top="import os, signal"
    )
    assert run_standings(capsys, bot, "--against", "random", "--games", 4)["Bot"]["fault"] is None


def test_windows_is_given_no_more_jobs_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(pool.os, "cpu_count", lambda: 64)
    monkeypatch.setattr(pool.sys, "platform", "win32")
    assert pool.max_jobs() == 61
