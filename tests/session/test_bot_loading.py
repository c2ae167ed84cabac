"""Loading and running bots from students' files, and reporting the bots' errors."""

import json
import os
import signal
import subprocess
import sys

import pytest

import cardtui
from cardtui.core.errors import InputError
from cardtui.games.gofish import Asked
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.lobby.game_config import GameConfig
from tests.classroom.helpers import (
    COMMAND,
    ROOT,
    simulate,
    simulate_in_subprocess,
    simulation_summary,
    split_command,
    write_bot,
)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")
# The body of a `choose` method that raises in only a few games.
RARE_ERROR = "if view.seat == 1 and len(view.hand) > 9: raise KeyError(str(rng.random()))"


@pytest.mark.parametrize(
    ("choose", "top", "expected_error"),
    [
        ("1 / 0", "", "line 4: ZeroDivisionError"),
        ("raise SystemExit(0)", "", "line 4: SystemExit"),
        ("return 7", "", "line 3: IllegalMove"),
        ("return type(view.legal[0])(view.seat, 2)", "", "line 3: IllegalMove"),
        ("if", "", "line 4: SyntaxError"),
        ("pass", "import no_such_module", "line 1: ModuleNotFoundError"),
    ],
)
def test_a_failure_names_the_bots_own_file_and_line(capsys, tmp_path, choose, top, expected_error):
    bot = write_bot(tmp_path, choose, top=top)
    status, out, err = simulate(capsys, "books", "--bots", f"{bot},random", "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"bot.py, {expected_error}" in err
    assert "to see it again: cardtui simulate books" in err


@pytest.mark.parametrize("stacked", [False, True])
def test_the_command_in_the_error_reproduces_that_game(capsys, tmp_path, stacked):
    bot = write_bot(tmp_path, RARE_ERROR, name="Ana's bot.py")
    arguments = ["pairs", "--rule", "hand-size=6", "--seed", 1]
    if stacked:
        arguments += ["--deal", ROOT / "assets/deals/lucky-fish.txt", "--bots", f"random,{bot}"]
    else:
        arguments += ["--bots", f"{bot},random"]

    status, _, err = simulate(capsys, *arguments)
    rerun_arguments = split_command(err.partition("to see it again: ")[2])
    # The command's seed is not 1, because the bot failed in a later deal than the first.
    assert rerun_arguments[-3] != "1"
    assert rerun_arguments[-1] == ("1" if stacked else "2")
    assert simulate(capsys, *rerun_arguments[2:]) == (status, "", err)


def test_the_earliest_failure_is_reported_for_any_jobs(capsys, tmp_path):
    arguments = ["pairs", "--bots", f"{write_bot(tmp_path, RARE_ERROR)},random", "--seed", 1]
    arguments += ["--rule", "hand-size=6"]
    single_job_outcome = simulate(capsys, *arguments)
    assert single_job_outcome[0] == 2
    assert simulate(capsys, *arguments, "--jobs", 2) == single_job_outcome


def test_a_missing_class_is_named(capsys, tmp_path):
    _, _, err = simulate(capsys, "books", "--bots", f"{write_bot(tmp_path)}ty,random")
    assert "has no class 'Botty'" in err


def test_a_bot_that_uses_the_random_module_is_repeatable(capsys, tmp_path):
    bot = write_bot(tmp_path, "return random.choice(view.legal)", top="import random")
    arguments = ["books", "--bots", f"{bot},random", "--seed", 1, "--games", 20]
    assert simulation_summary(capsys, *arguments) == simulation_summary(
        capsys, *arguments, "--jobs", 2
    )


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_a_bot_prints_stays_out_of_the_json(tmp_path, jobs):
    bot = write_bot(tmp_path, "print('hmm'); os.write(1, b'raw')", top="import os; print('hello')")
    process = simulate_in_subprocess(
        "books", "--bots", f"{bot},random", "--games", 4, "--jobs", jobs, "--json"
    )
    assert json.loads(process.stdout)["games"] == 4
    assert all(word in process.stderr for word in (b"hello", b"hmm", b"raw"))


def test_a_worker_that_dies_is_reported(capsys, tmp_path):
    bot = write_bot(tmp_path, "os._exit(9)", top="import os")
    status, _, err = simulate(capsys, "books", "--bots", f"{bot},random", "--jobs", 2)
    assert (status, "a worker process died" in err) == (2, True)


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_games_so_far_even_if_a_bot_is_stuck(capsys, tmp_path, jobs):
    folder = tmp_path / "records"
    stuck = f"if glob.glob({str(folder / '*')!r}): print('stuck'); threading.Event().wait()"
    bots = ["--bots", f"{write_bot(tmp_path, stuck, top='import glob, threading')},random"]
    arguments = ["books", "--seed", "1", "--games", "1000000000", "--records", folder, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*COMMAND, *arguments, *bots, "--jobs", str(jobs)]
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        assert b"stuck" in process.stderr.readline()
        # A terminal sends Ctrl-C to the whole process group.
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=120)
    report = json.loads(out)
    assert (process.returncode, report["interrupted"]) == (0, True)
    assert not err.replace(b"stuck", b"").strip()
    assert report["games"] == len(list(folder.iterdir())) > 0
    uninterrupted = simulation_summary(capsys, "books", "--seed", 1, "--games", report["games"])
    assert report["wins"] == uninterrupted["wins"]


@posix_only
def test_a_terminal_gets_a_progress_bar():
    import pexpect

    arguments = [*COMMAND[1:], "books", "--games", "1000000000"]
    child = pexpect.spawn(COMMAND[0], arguments, env=os.environ | {"TERM": "xterm"}, timeout=120)
    child.expect(rb"[1-9]\d*/1000000000")
    child.sendintr()
    assert b"stopped after" in child.read()
    assert child.wait() == 0


# Ways for a bot to import its helper: the code at the top of its file, and a line in `choose`.
IMPORT_STYLES = {
    "at the top": ("import strategy", "pick = strategy.pick"),
    "when choosing": ("", "from strategy import pick"),
    "by importlib": ("import importlib", "pick = importlib.import_module('strategy').pick"),
    "from a package": ("", "from tools.strategy import pick"),
    "by its own path": (
        "import os, sys; sys.path.insert(0, os.path.join(os.path.dirname(__file__), 'tools'))",
        "from strategy import pick",
    ),
}


def write_bots_with_same_helper_names(tmp_path, top, line):
    """Write two bots whose helper modules have the same names, and return the bots' specs.

    The first bot's helper asks for the lowest rank in the hand, and the second's for the highest.
    """
    bots = []
    for name, index in (("low", 0), ("high", -1)):
        (tmp_path / name / "tools").mkdir(parents=True)
        for helper in ("strategy.py", "tools/strategy.py"):
            (tmp_path / name / helper).write_text(f"def pick(view): return view.legal[{index}]")
        bots.append(write_bot(tmp_path / name, line, "return pick(view)", top=top))
    return bots


def asks_lowest_then_highest(record):
    """Return whether seat 0 always asked for its lowest rank, and seat 1 for its highest."""

    def always_asks_for(seat, hand_index):
        return all(
            event.rank == view.hand[hand_index].rank
            for event, view in cardtui.replay(record, seat)
            if isinstance(event, Asked) and event.seat == seat
        )

    return always_asks_for(seat=0, hand_index=0) and always_asks_for(seat=1, hand_index=-1)


@pytest.mark.parametrize("import_style", IMPORT_STYLES)
def test_each_bot_gets_the_modules_beside_it_whenever_it_imports_them(tmp_path, import_style):
    bots = write_bots_with_same_helper_names(tmp_path, *IMPORT_STYLES[import_style])
    assert asks_lowest_then_highest(cardtui.play("books", bots, seed=1))


def test_a_namesake_in_the_current_folder_does_not_take_the_place_of_a_bots_own(tmp_path):
    low, high = write_bots_with_same_helper_names(tmp_path, *IMPORT_STYLES["when choosing"])
    arguments = ["books", "--bots", f"{low},{high}", "--games", 2, "--jobs", 2]
    arguments += ["--records", tmp_path]
    assert simulate_in_subprocess(*arguments, cwd=tmp_path / "low").returncode == 0
    first = min(tmp_path.glob("*.json"))
    assert asks_lowest_then_highest(cardtui.Record.from_json(first.read_bytes()))


@pytest.mark.parametrize(
    ("helper", "expected_error"),
    [
        ("\ndef pick():\n    return 1 / 0", "helper.py, line 3: ZeroDivisionError"),
        ("\n\nimport nothing_here", "helper.py, line 3: ModuleNotFoundError"),
        ("\ndef pick(:", "helper.py, line 2: SyntaxError"),
        ("import json\ndef pick():\n    json.loads('{')", "helper.py, line 3: JSONDecodeError"),
    ],
)
def test_an_error_in_a_module_that_a_bot_imports_names_that_modules_line(
    capsys, tmp_path, helper, expected_error
):
    (tmp_path / "helper.py").write_text(helper)
    bot = write_bot(tmp_path, "helper.pick()", top="import helper")
    assert expected_error in simulate(capsys, "books", "--bots", f"{bot},random")[2]


def test_the_bots_option_can_be_repeated_so_that_a_path_may_contain_a_comma(capsys, tmp_path):
    bot = write_bot(tmp_path, name="Smith, Jo.py")
    arguments = ["books", "--bots", "memory,random", "--bots", bot, "--games", 3]
    assert simulation_summary(capsys, *arguments)["bots"] == ["memory", "random", bot]
    broken = write_bot(tmp_path, "1 / 0", name="Lee, Al.py")
    _, _, err = simulate(capsys, "books", "--bots", broken, "--bots", "random")
    rerun_arguments = split_command(err.partition("to see it again: ")[2])
    _, _, rerun_err = simulate(capsys, *rerun_arguments[2:])
    assert rerun_err == err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_bot_whose_path_is_not_utf_8_plays_and_is_recorded(capsys, tmp_path):
    bot = write_bot(tmp_path, name=os.fsdecode(b"caf\xe9.py"))
    arguments = ["books", "--bots", f"{bot},random", "--games", 2, "--records", tmp_path / "out"]
    assert simulate(capsys, *arguments)[0] == 0
    assert len(list((tmp_path / "out").iterdir())) == 2


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_worker_outlives_a_simulation_that_is_stopped(tmp_path, name):
    bot = write_bot(tmp_path, "print('stuck', flush=True)", "while True: pass")
    command = [*COMMAND, "books", "--bots", f"{bot},{bot}", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        assert b"stuck" in process.stderr.readline()
        process.send_signal(getattr(signal, name))
        try:
            # The stderr pipe closes only when the last worker process has ended.
            _, err = process.communicate(timeout=30)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert b"Traceback" not in err


def test_a_bot_can_still_reach_its_modules_as_the_program_ends(tmp_path):
    (tmp_path / "brain.py").write_text("class Brain: pass")
    top = "import atexit, brain, pickle; atexit.register(pickle.dumps, brain.Brain())"
    bot = write_bot(tmp_path, top=top)
    process = simulate_in_subprocess("books", "--bots", f"{bot},random", "--games", 2)
    assert (process.returncode, process.stderr) == (0, b"")


def test_like_named_bots_keep_their_own_seats_when_resumed_from_another_folder(
    tmp_path, monkeypatch
):
    low, high = write_bots_with_same_helper_names(tmp_path, *IMPORT_STYLES["at the top"])
    monkeypatch.chdir(tmp_path)
    record = GameConfig("books", ("low/bot.py:Bot", "high/bot.py:Bot")).new_record()
    loader = BotLoader()
    loader.load([high])
    with pytest.raises(InputError, match=r"low/bot\.py:Bot,high/bot\.py:Bot"):
        loader.factories_by_seat(record)
    loader.load([low])
    assert loader.factories_by_seat(record) == {
        1: loader.factories_by_file[low],
        2: loader.factories_by_file[high],
    }
