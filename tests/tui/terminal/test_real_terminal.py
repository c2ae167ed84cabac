"""Start, exit, signals and odd terminals, in a real pseudo-terminal."""

import os
import re
import shlex
import signal
import subprocess
import sys
import threading
import time

import pytest

from cardtui.app.state import AppState
from tests.classroom.check.helpers import STALE_TAIL, changed, write_pile
from tests.classroom.helpers import ROOT
from tests.net.programs import home_of
from tests.tui.terminal.emulator import COMMAND, PATIENCE, Terminal

BOOKS = ("play", "books", "--seed", "3", "--speed", "instant")


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, **options):
        opened.append(Terminal(*arguments, **options))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)


@pytest.fixture
def table(terminal):
    game = terminal(*BOOKS)
    game.sees("^C quit")
    return game


@pytest.fixture(scope="module")
def standing(tmp_path_factory):
    """One launch for the tests that make no move and leave the table as they found it."""
    home, name = tmp_path_factory.mktemp("standing"), "\x1b]0;title\x07\x1b[5mAl\x07 मीरा"
    size = {"COLUMNS": "30", "LINES": "10"}
    game = Terminal(*BOOKS, "--name", name, CARDTUI_HOME=str(home), TERM="xterm-256color", **size)
    game.sees("^C quit")
    yield game
    game.child.close(force=True)
    assert not (home / "games").exists()


shared = pytest.mark.xdist_group("standing")


def is_listening(game):
    """Two keys, so that the answer to an earlier test's key will not do."""
    for key in "vz":
        game.send(key)
        game.sees(f"'{key}' does nothing here")
    return "You ask" not in game.text


@pytest.mark.parametrize(("game", "rule"), [("pairs", "refill=none"), ("war", "rounds=9")])
def test_a_game_is_played_to_the_end_and_into_a_second(terminal, game, rule):
    session = terminal("play", game, "--seed", "1", "--speed", "instant", "--rule", rule)
    session.sees("deal 1 ")
    if game.startswith("war"):
        session.send("\re")
    for _ in range(500):
        if "Play again?" in session.text:
            break
        seen = len(session.output)
        session.send("e" if game.startswith("war") else "23456789tjqka" * 2 + "\r\r")
        session.until(lambda seen=seen: len(session.output) > seen)
    session.send("y")
    session.until(lambda: "deal 1 " not in session.text and "Play again?" not in session.text)
    session.send("\x03")
    assert session.finish() == 0
    assert session.is_as_it_was
    assert AppState().game_store.list_games().entries[-1].header.result


def test_quitting_from_a_dialog_leaves_the_terminal_as_it_was(table):
    table.send("\r")
    table.sees("Ask for")
    table.send("\x11")
    assert table.finish() == 0
    assert table.is_as_it_was


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_the_terminal_as_it_was(table, number):
    table.child.kill(number)
    assert table.finish() == 0
    assert table.is_as_it_was


def test_ctrl_z_gives_the_terminal_back_and_the_table_is_redrawn_on_return(table):
    table.send("\x1a")
    table.until(lambda: os.waitid(os.P_PID, table.child.pid, os.WSTOPPED | os.WNOHANG))
    table.until(lambda: table.is_as_it_was)
    table.screen.reset()
    table.child.kill(signal.SIGCONT)
    table.sees("Your turn")
    table.send("2")
    table.sees("You ask for twos.")


def test_a_signal_to_continue_does_no_harm_to_a_program_that_was_not_stopped(table):
    table.child.kill(signal.SIGCONT)
    assert is_listening(table)
    table.child.kill(signal.SIGHUP)
    table.child.kill(signal.SIGCONT)  # as when a window is closed
    assert table.finish() == 0
    assert table.is_as_it_was


def test_the_program_ends_when_its_terminal_vanishes_without_a_hangup():
    ours, theirs = os.openpty()  # it is no process's controlling terminal, so no SIGHUP comes
    game = subprocess.Popen([*COMMAND, *BOOKS], stdin=theirs, stdout=theirs, stderr=theirs)
    watchdog = threading.Timer(PATIENCE, game.kill)
    watchdog.start()
    os.close(theirs)
    seen = b""
    while b"Your turn" not in seen:
        seen += os.read(ours, 65536)
    os.close(ours)
    status = game.wait()
    watchdog.cancel()
    assert status == 0


@shared
def test_stray_bytes_and_old_mouse_reports_do_no_harm(standing):
    standing.send(b"\xe9\xff\x00\x1b[M \xc8\xc8\x80\xc3)")
    assert is_listening(standing)


def test_mashed_keys_and_resizing_in_a_dialog_do_no_harm(table):
    table.send("\r")
    table.sees("Ask for")
    table.resize(30, 10)
    table.sees("Needs 40x16")
    table.resize(90, 28)
    table.sees("Ask for")
    table.send("\r\r\r  \x1b[C\x1b[D??hnu2q" * 3 + "\x03")
    assert table.finish() == 0


def test_a_click_asks(table):
    y, row = next((y, row) for y, row in enumerate(table.screen.display) if "A♥" in row)
    place = f"0;{row.index('A♥') + 1};{y + 1}"
    table.send(f"\x1b[<{place}M\x1b[<{place}m")
    table.sees("You ask for aces.")


def test_m_and_escape_both_go_to_the_menu(table):
    table.send("m")
    table.sees("Your page")
    table.send("2")
    table.sees("Your turn")
    table.send("\x1b")
    table.sees("Your page")


@shared
def test_exported_columns_and_lines_do_not_override_the_real_size(standing):
    standing.until(lambda: "^C quit" in standing.screen.display[23])


@pytest.mark.parametrize("redirect", ["2>/dev/null", "| cat", "TERM=dumb"])
def test_plain_mode_is_chosen_when_a_full_screen_cannot_be_seen(terminal, redirect):
    command = shlex.join([*COMMAND, *BOOKS])
    line = f"{redirect} {command}" if "=" in redirect else f"{command} {redirect}"
    game = terminal("-c", line, command=["sh"])
    game.sees("Your turn.")
    game.send("\x04")
    assert game.finish() == 0
    assert b"\x1b" not in game.output


def test_ctrl_c_quits_plain_mode_without_a_traceback(terminal):
    game = terminal(*BOOKS, "--plain")
    game.sees("Your turn.")
    game.send("\x03")
    assert game.finish() == 0
    assert b"Traceback" not in game.output


@pytest.mark.parametrize(
    ("environment", "kinds", "is_ascii"),
    [
        ({"COLORTERM": "truecolor"}, {"rgb"}, False),
        ({"PYTHONIOENCODING": "latin-1"}, {"256"}, True),
        ({"TERM": "xterm", "LC_ALL": "C"}, {"16"}, True),
        ({"NO_COLOR": "1", "LANG": "C"}, set(), True),
    ],
)
def test_colours_and_characters_are_those_that_the_terminal_has(
    terminal, environment, kinds, is_ascii
):
    game = terminal(*BOOKS, "--name", "Zoë花", **environment)
    game.sees("^C quit")
    codes = {"rgb": rb"[34]8;2;", "256": rb"[34]8;5;", "16": rb"\[(1;)?[39][0-7];(4|10)[0-7]m"}
    assert {kind for kind, code in codes.items() if re.search(code, game.output)} == kinds
    assert [game.output.isascii(), "Zoe??" in game.text, "AH" in game.text] == [is_ascii] * 3


@shared
def test_an_escape_code_in_a_name_does_not_reach_the_terminal(standing):
    standing.sees("▶ Al ")
    assert not re.search(rb"title|\[5m|Al\x07", standing.output)


def ask_after(sabotage, terminal):
    """Break the program with a line of Python, then start it and ask for twos."""
    program = f"from cardtui.cli import main\n{sabotage}\nmain()"
    game = terminal(*BOOKS, command=[sys.executable, "-c", program])
    game.sees("^C quit")
    game.send("2")
    return game


def test_a_fault_of_ours_exits_with_1_restores_the_terminal_and_shows_no_cards(terminal):
    sabotage = "from cardtui.games.gofish.engine import GoFish; GoFish._ask = lambda *given: 1 / 0"
    game = ask_after(sabotage, terminal)
    assert game.finish() == 1
    assert game.is_as_it_was
    report = game.output.rpartition(b"\x1b[?1049l")[2]
    assert b"ZeroDivisionError" in report
    assert not re.search(rb"Card\(|Pile\(", report)


def test_what_a_bot_prints_appears_when_the_game_is_quit(terminal, tmp_path):
    bot = tmp_path / "talk.py"
    bot.write_text(
        "class Talk:\n"
        "    def choose(self, view, rng):\n"
        "        print('hmm')\n"
        "        return view.legal[0]\n"
    )
    game = terminal(*BOOKS, "--vs", f"{bot}:Talk")
    game.sees("Your turn")
    game.send("2")
    game.until(lambda: "Talk asks" in game.text and "Your turn" in game.text)
    game.send("\x03")
    assert game.finish() == 0
    assert b"hmm" in game.output.rpartition(b"\x1b[?1049l")[2]


def test_a_game_killed_outright_is_resumed_as_it_stood(table, terminal):
    table.send("28")
    table.until(lambda: "A♠  ★" in table.text and "Your turn: " in table.text)
    table.child.kill(signal.SIGKILL)
    table.finish()
    resumed = terminal("resume")
    resumed.until(lambda: resumed.screen.display[:13] == table.screen.display[:13])


def test_ctrl_z_stops_the_whole_job_so_that_the_shell_comes_back_from_under_make(terminal):
    shell = terminal("--norc", "-i", command=["bash"], PS1="prompt> ")
    shell.sees("prompt>")
    shell.send(shlex.join(["sh", "-c", f"{shlex.join([*COMMAND, *BOOKS])}; true"]) + "\n")
    shell.sees("Your turn")
    shell.send("\x1a")
    shell.sees("Stopped")
    shell.screen.reset()
    shell.send("fg\n")
    shell.sees("Your turn")
    shell.send("2")
    shell.sees("You ask for twos.")


@shared
def test_the_terminal_is_not_asked_for_kittys_key_codes(standing):
    assert not re.search(rb"\x1b\[>\d+u", standing.output)


@pytest.mark.parametrize("keys", ["\x1b[1089;5u", "\x1b[200~abc\x03", "\x1b[200~abc\x11"])
def test_quit_works_on_a_cyrillic_layout_and_in_a_paste_that_never_ends(table, keys):
    table.send(keys)
    assert table.finish() == 0


@pytest.mark.parametrize(
    "codes",
    [
        "\x1b[1089::99;5u",
        "\x1b[9999999u",
        "\x1b[48;0;0;0;0t\x1b[<0;5;5M\x1b[<0;5;5m",
        "\x1b]11;rgb:2828/2828/2828\x1b\\",
        "\x1b[0;;" + "1089:" * 20 + "2u",
    ],
    ids=["alternate key", "no such letter", "no size", "a colour", "long text"],
)
@shared
def test_codes_that_are_no_keys_are_ignored(standing, codes):
    standing.send(codes)
    if "<" in codes:
        standing.sees("Click one of your cards")
    assert is_listening(standing)


@shared
def test_keys_work_again_after_a_paste_that_never_ends(standing):
    standing.send("\x1b[200~abc")
    quiet_until = time.monotonic() + 1.5  # which is the input: the paste falls silent
    standing.until(lambda: time.monotonic() > quiet_until)
    assert is_listening(standing)


def test_a_fault_in_reading_the_keyboard_exits_with_1(terminal):
    game = ask_after("from cardtui.tui import terminal; terminal.NO_KEYS = None", terminal)
    assert game.finish() == 1
    assert game.is_as_it_was


@shared
@pytest.mark.parametrize(
    ("keys", "bar"), [("\r", "Esc close"), ("", "m menu")], ids=["dialog", "table"]
)
def test_ctrl_l_repaints_what_another_program_has_written_over(standing, keys, bar):
    standing.send(keys)
    standing.until(lambda: bar in standing.text)
    standing.screen.reset()
    standing.send("\x0c")
    standing.until(lambda: all(words in standing.text for words in ("deal 3", "Pond", bar)))
    standing.send("\x7f")
    assert is_listening(standing)


@shared
def test_a_word_whose_width_terminals_dispute_is_drawn_whole_and_the_row_put_back_in_line(standing):
    assert "\x1b7मीरा\x1b8\x1b[4C".encode() in standing.output
    assert "\u2800".encode() not in standing.output


def test_a_doubled_enter_does_not_open_the_next_hand_in_plain_mode(terminal):
    game = terminal(*BOOKS, "--plain", "--vs", "human:Ana")
    game.sees("Pass the keyboard")
    game.send("\r\r")
    game.until(lambda: game.text.count("came too soon") == 2)
    assert b"Your hand" not in game.output


def test_a_plain_prompt_has_line_editing_and_a_history(terminal):
    pytest.importorskip("readline")
    game = terminal(*BOOKS, "--plain")
    game.sees("Your turn.")
    assert b"\x1b" not in game.output
    game.send("sore\x1b[D\x1b[D\x1b[Dc\r")
    game.until(lambda: game.text.count("Your turn.") == 2)
    game.send("\x1b[A\r")
    game.until(lambda: game.text.count("The pond has") == 2)


def test_a_plain_host_mends_a_lobby_that_cannot_begin_and_then_waits_for_a_guest(terminal):
    door = ("--bind", "127.0.0.1", "--port", "0")
    ben = terminal("host", "pairs", "--vs", "guest,random,random,random", "--plain", *door)
    ben.sees("once all have come")
    link = re.search(r"http://\S+", ben.text)[0]
    ben.send("game war\r")
    ben.sees("This cannot be dealt: war is for 2 to 4 players, not 5")
    ben.send("remove 3\r")
    ana = terminal("join", link, "--plain", CARDTUI_HOME=home_of("Ana"))
    ana.sees("Your name")
    ana.send("Ana\r")
    ben.sees("Enter to turn a card")
    ben.send("\r")
    ben.sees("Waiting for Ana.")
    ben.send("move on\r")
    ana.sees("Round 1.")


@pytest.mark.parametrize("key", ["x", "q", "\x03"])
def test_after_a_failed_check_x_opens_the_x_ray_and_the_status_is_3_whatever_the_key(terminal, key):
    check = terminal("check", str(ROOT / "assets" / "swapped_pile.py"))
    check.sees("Press x")
    check.send(key)
    if key == "x":
        check.sees("wrong next")
        check.send("q")
    assert check.finish() == 3
    assert check.child.getecho()


def test_a_pile_that_goes_wrong_ends_the_game_and_leaves_its_report(terminal, tmp_path):
    pile, deal = write_pile(tmp_path, changed(*STALE_TAIL)), ROOT / "assets/deals/last-card.txt"
    game = terminal("play", "war", "--pile", pile, "--deal", str(deal))
    game.sees("Enter")
    game.send("\r")
    assert game.finish() == 2
    assert "the game stopped at take_top()" in game.text
    assert game.is_as_it_was
