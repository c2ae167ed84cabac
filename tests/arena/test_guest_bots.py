"""Bots from a student's file, with all that they get wrong."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from tests.arena.helpers import COMMAND, ROOT, in_a_process, simulate, summary, write_bot

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")
RARE_FAULT = "if view.seat == 1 and len(view.hand) > 9: raise KeyError(str(rng.random()))"


@pytest.mark.parametrize(
    ("choose", "top", "why"),
    [
        ("1 / 0", "", "line 4: ZeroDivisionError"),
        ("raise SystemExit(0)", "", "line 4: SystemExit"),
        ("return 7", "", "line 3: IllegalMove"),
        ("return type(view.legal[0])(view.seat, 2)", "", "line 3: IllegalMove"),
        ("if", "", "line 4: SyntaxError"),
        ("pass", "import no_such_module", "line 1: ModuleNotFoundError"),
    ],
)
def test_a_failure_names_the_bots_own_file_and_line(capsys, tmp_path, choose, top, why):
    bot = write_bot(tmp_path, choose, top=top)
    status, out, err = simulate(capsys, "books", "--bots", f"{bot},random", "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"bot.py, {why}" in err
    assert "to see it again: cardtui simulate books" in err


@pytest.mark.parametrize("stacked", [False, True])
def test_the_command_in_the_error_reproduces_that_game(capsys, tmp_path, stacked):
    bot = write_bot(tmp_path, RARE_FAULT, name="Ana's bot.py")
    words = ["pairs", "--rule", "hand-size=6", "--seed", 1]
    words += ["--deal", ROOT / "assets/deals/lucky-fish.txt"] * stacked
    words += ["--bots", f"random,{bot}" if stacked else f"{bot},random"]
    status, _, err = simulate(capsys, *words)
    again = shlex.split(err.partition("to see it again: ")[2])
    assert again[-3] != "1"  # It was not the first deal that failed.
    assert again[-1] == ("1" if stacked else "2")
    assert simulate(capsys, *again[2:]) == (status, "", err)


def test_the_earliest_failure_is_reported_for_any_jobs(capsys, tmp_path):
    words = ["pairs", "--bots", f"{write_bot(tmp_path, RARE_FAULT)},random", "--seed", 1]
    words += ["--rule", "hand-size=6"]
    alone = simulate(capsys, *words)
    assert alone[0] == 2
    assert simulate(capsys, *words, "--jobs", 2) == alone


def test_a_missing_class_is_named(capsys, tmp_path):
    _, _, err = simulate(capsys, "books", "--bots", f"{write_bot(tmp_path)}ty,random")
    assert "has no class 'Botty'" in err


def test_a_bot_that_uses_the_random_module_is_repeatable(capsys, tmp_path):
    bot = write_bot(tmp_path, "return random.choice(view.legal)", top="import random")
    words = ["books", "--bots", f"{bot},random", "--seed", 1, "--games", 20]
    assert summary(capsys, *words) == summary(capsys, *words, "--jobs", 2)


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_a_bot_prints_stays_out_of_the_json(tmp_path, jobs):
    bot = write_bot(tmp_path, "print('hmm'); os.write(1, b'raw')", top="import os; print('hello')")
    done = in_a_process("books", "--bots", f"{bot},random", "--games", 4, "--jobs", jobs, "--json")
    assert json.loads(done.stdout)["games"] == 4
    assert all(word in done.stderr for word in (b"hello", b"hmm", b"raw"))


def test_a_worker_that_dies_is_reported(capsys, tmp_path):
    bot = write_bot(tmp_path, "os._exit(9)", top="import os")
    status, _, err = simulate(capsys, "books", "--bots", f"{bot},random", "--jobs", 2)
    assert (status, "a worker process died" in err) == (2, True)


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_games_so_far_even_if_a_bot_is_stuck(capsys, tmp_path, jobs):
    folder = tmp_path / "records"
    stuck = f"if glob.glob({str(folder / '*')!r}): print('stuck'); threading.Event().wait()"
    bots = ["--bots", f"{write_bot(tmp_path, stuck, top='import glob, threading')},random"]
    words = ["books", "--seed", "1", "--games", "1000000000", "--records", folder, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*COMMAND, *words, *bots, "--jobs", str(jobs)]
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        assert b"stuck" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        out, err = process.communicate(timeout=120)
    got = json.loads(out)
    assert (process.returncode, got["interrupted"]) == (0, True)
    assert not err.replace(b"stuck", b"").strip()
    assert got["games"] == len(list(folder.iterdir())) > 0
    assert got["wins"] == summary(capsys, "books", "--seed", 1, "--games", got["games"])["wins"]


@posix
def test_a_terminal_gets_a_progress_bar():
    import pexpect

    arguments = [*COMMAND[1:], "books", "--games", "1000000000"]
    child = pexpect.spawn(COMMAND[0], arguments, env=os.environ | {"TERM": "xterm"}, timeout=120)
    child.expect(rb"[1-9]\d*/1000000000")
    child.sendintr()
    assert b"stopped after" in child.read()
    assert child.wait() == 0
