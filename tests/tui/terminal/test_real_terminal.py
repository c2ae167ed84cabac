"""Tests of starting, exiting, signals and unusual terminals, run in a real pseudo-terminal."""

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
from tests.classroom.check.helpers import STALE_TAIL, edit_pile_code, write_pile
from tests.classroom.helpers import ROOT
from tests.net.programs import data_dir_of
from tests.tui.terminal.emulator import COMMAND, TIMEOUT_SECONDS, Terminal

BOOKS = ("play", "books", "--seed", "3", "--speed", "instant")

CTRL_C = "\x03"
CTRL_D = "\x04"
CTRL_L = "\x0c"
CTRL_Q = "\x11"
CTRL_Z = "\x1a"
ESCAPE = "\x1b"
BACKSPACE = "\x7f"
UP = "\x1b[A"
RIGHT = "\x1b[C"
LEFT = "\x1b[D"
PASTE_START = "\x1b[200~"
LEAVE_ALTERNATE_SCREEN = b"\x1b[?1049l"


@pytest.fixture
def terminal():
    """Provide a function that starts a program in a `Terminal`, which is closed after the test."""
    opened = []

    def start(*arguments, **options):
        opened.append(Terminal(*arguments, **options))
        return opened[-1]

    yield start
    for program in opened:
        program.child.close(force=True)


@pytest.fixture
def books_game(terminal):
    """Provide a new game of Go Fish: Books, running in a pseudo-terminal and ready for keys."""
    game = terminal(*BOOKS)
    game.wait_for_text("^C quit")
    return game


@pytest.fixture(scope="module")
def shared_game(tmp_path_factory):
    """Provide one running game for all the tests that make no move, to save launching it again.

    The player's name contains escape codes and Hindi, and COLUMNS and LINES give a wrong size.
    """
    data_dir = tmp_path_factory.mktemp("shared_game")
    name = "\x1b]0;title\x07\x1b[5mAl\x07 मीरा"
    environment = {
        "CARDTUI_HOME": str(data_dir),
        "TERM": "xterm-256color",
        "COLUMNS": "30",
        "LINES": "10",
    }
    game = Terminal(*BOOKS, "--name", name, **environment)
    game.wait_for_text("^C quit")
    yield game
    game.child.close(force=True)
    assert not (data_dir / "games").exists()


# A mark that runs the tests that use the `shared_game` fixture in the same worker process.
uses_shared_game = pytest.mark.xdist_group("shared_game")


def responds_to_keys(game):
    """Wait for the game to reply to unbound keys, and return whether no ask has been made.

    Two keys are sent, so that a reply left on screen by an earlier test cannot pass for a new one.
    """
    for key in "vz":
        game.send(key)
        game.wait_for_text(f"'{key}' does nothing here")
    return "You ask" not in game.text


@pytest.mark.parametrize(("variant", "rule"), [("pairs", "refill=none"), ("war", "rounds=9")])
def test_a_game_is_played_to_the_end_and_into_a_second(terminal, variant, rule):
    game = terminal("play", variant, "--seed", "1", "--speed", "instant", "--rule", rule)
    game.wait_for_text("deal 1 ")
    if variant == "war":
        game.send("\re")

    every_rank = "23456789tjqka"
    keys = "e" if variant == "war" else every_rank * 2 + "\r\r"
    for _ in range(500):
        if "Play again?" in game.text:
            break
        bytes_before = len(game.output)
        game.send(keys)
        game.wait_until(lambda bytes_before=bytes_before: len(game.output) > bytes_before)

    game.wait_for_text("▶y Yes◀")
    game.send("\r")
    # The second deal is random, and may end at once if a hand is all pairs. So wait only for the
    # title bar to show a deal other than number 1.
    game.wait_until(lambda: re.search(r"deal (?!1 )\d+ ", game.text))
    game.send(CTRL_C)
    assert game.wait_for_exit() == 0
    assert game.is_restored
    assert AppState().game_store.list_games().games[-1].header.result


def test_quitting_from_a_dialog_leaves_the_terminal_as_it_was(books_game):
    books_game.send("\r")
    books_game.wait_for_text("Ask for")
    books_game.send(CTRL_Q)
    assert books_game.wait_for_exit() == 0
    assert books_game.is_restored


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_the_terminal_as_it_was(books_game, signal_number):
    books_game.child.kill(signal_number)
    assert books_game.wait_for_exit() == 0
    assert books_game.is_restored


def test_ctrl_z_gives_the_terminal_back_and_the_game_is_redrawn_on_return(books_game):
    books_game.send(CTRL_Z)
    books_game.wait_until(
        lambda: os.waitid(os.P_PID, books_game.child.pid, os.WSTOPPED | os.WNOHANG)
    )
    books_game.wait_until(lambda: books_game.is_restored)
    books_game.screen.reset()
    books_game.child.kill(signal.SIGCONT)
    books_game.wait_for_text("Your turn.")
    books_game.send("2")
    books_game.wait_for_text("You ask for twos.")


def test_a_signal_to_continue_does_no_harm_to_a_program_that_was_not_stopped(books_game):
    books_game.child.kill(signal.SIGCONT)
    assert responds_to_keys(books_game)
    # Closing a terminal window sends SIGHUP followed by SIGCONT.
    books_game.child.kill(signal.SIGHUP)
    books_game.child.kill(signal.SIGCONT)
    assert books_game.wait_for_exit() == 0
    assert books_game.is_restored


def test_the_program_ends_when_its_terminal_vanishes_without_a_hangup():
    # This pseudo-terminal is no process's controlling terminal, so closing it sends no SIGHUP.
    test_end, game_end = os.openpty()
    game = subprocess.Popen([*COMMAND, *BOOKS], stdin=game_end, stdout=game_end, stderr=game_end)
    watchdog = threading.Timer(TIMEOUT_SECONDS, game.kill)
    watchdog.start()
    os.close(game_end)

    output = b""
    while b"Your turn." not in output:
        output += os.read(test_end, 65536)
    os.close(test_end)

    status = game.wait()
    watchdog.cancel()
    assert status == 0


@uses_shared_game
def test_stray_bytes_and_old_mouse_reports_do_no_harm(shared_game):
    shared_game.send(b"\xe9\xff\x00\x1b[M \xc8\xc8\x80\xc3)")
    assert responds_to_keys(shared_game)


def test_mashed_keys_and_resizing_in_a_dialog_do_no_harm(books_game):
    books_game.send("\r")
    books_game.wait_for_text("Ask for")
    books_game.resize(30, 10)
    books_game.wait_for_text("Needs 40x16")
    books_game.resize(90, 28)
    books_game.wait_for_text("Ask for")
    books_game.send(f"\r\r\r  {RIGHT}{LEFT}??hnu2q" * 3 + CTRL_C)
    assert books_game.wait_for_exit() == 0


def test_a_click_on_a_card_asks_for_its_rank(books_game):
    books_game.wait_for_text("A♥")
    y, row = next((y, row) for y, row in enumerate(books_game.screen.display) if "A♥" in row)
    x = row.index("A♥")
    # A mouse report gives the button (0 is left) and the cell, counting from 1.
    report = f"\x1b[<0;{x + 1};{y + 1}"
    press, release = f"{report}M", f"{report}m"
    books_game.send(press + release)
    books_game.wait_for_text("You ask for aces.")


def test_m_and_escape_both_go_to_the_menu(books_game):
    books_game.send("m")
    books_game.wait_for_text("Your page")
    books_game.send("2")
    books_game.wait_for_text("Your turn.")
    books_game.send(ESCAPE)
    books_game.wait_for_text("Your page")


@uses_shared_game
def test_exported_columns_and_lines_do_not_override_the_real_size(shared_game):
    shared_game.wait_until(lambda: "^C quit" in shared_game.screen.display[23])


@pytest.mark.parametrize("redirect", ["2>/dev/null", "| cat", "TERM=dumb"])
def test_plain_mode_is_chosen_when_a_full_screen_cannot_be_seen(terminal, redirect):
    command = shlex.join([*COMMAND, *BOOKS])
    line = f"{redirect} {command}" if "=" in redirect else f"{command} {redirect}"
    game = terminal("-c", line, command=["sh"])
    game.wait_for_text("Your turn.")
    game.send(CTRL_D)
    assert game.wait_for_exit() == 0
    assert b"\x1b" not in game.output


def test_ctrl_c_quits_plain_mode_without_a_traceback(terminal):
    game = terminal(*BOOKS, "--plain")
    game.wait_for_text("Your turn.")
    game.send(CTRL_C)
    assert game.wait_for_exit() == 0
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
    game.wait_for_text("^C quit")
    game.wait_until(lambda: "AH" in game.text or "A♥" in game.text)
    codes = {"rgb": rb"[34]8;2;", "256": rb"[34]8;5;", "16": rb"\[(1;)?[39][0-7];(4|10)[0-7]m"}
    assert {kind for kind, code in codes.items() if re.search(code, game.output)} == kinds
    assert game.output.isascii() == is_ascii
    assert ("Zoe??" in game.text) == is_ascii
    assert ("AH" in game.text) == is_ascii


@uses_shared_game
def test_an_escape_code_in_a_name_does_not_reach_the_terminal(shared_game):
    shared_game.wait_for_text("▶ Al ")
    assert not re.search(rb"title|\[5m|Al\x07", shared_game.output)


def ask_after(sabotage, terminal):
    """Start a game broken by the Python code `sabotage`, ask for twos, and return the game."""
    program = f"from cardtui.cli import main\n{sabotage}\nmain()"
    game = terminal(*BOOKS, command=[sys.executable, "-c", program])
    game.wait_for_text("^C quit")
    game.send("2")
    return game


def test_an_internal_error_exits_with_1_restores_the_terminal_and_shows_no_cards(terminal):
    sabotage = "from cardtui.games.gofish.engine import GoFish; GoFish._ask = lambda *args: 1 / 0"
    game = ask_after(sabotage, terminal)
    assert game.wait_for_exit() == 1
    assert game.is_restored
    report = game.output.rpartition(LEAVE_ALTERNATE_SCREEN)[2]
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
    game.wait_for_text("Your turn.")
    game.send("2")
    game.wait_until(lambda: "Talk asks" in game.text and "Your turn." in game.text)
    game.send(CTRL_C)
    assert game.wait_for_exit() == 0
    assert b"hmm" in game.output.rpartition(LEAVE_ALTERNATE_SCREEN)[2]


def test_a_game_killed_outright_is_resumed_where_it_stopped(books_game, terminal):
    books_game.send("28")
    books_game.wait_until(lambda: "A♠    ★" in books_game.text and "Your turn." in books_game.text)
    books_game.child.kill(signal.SIGKILL)
    books_game.wait_for_exit()
    resumed = terminal("resume")
    resumed.wait_until(lambda: resumed.screen.display[:13] == books_game.screen.display[:13])


def test_ctrl_z_stops_the_whole_job_so_that_the_shell_comes_back_from_under_make(terminal):
    shell = terminal("--norc", "-i", command=["bash"], PS1="prompt> ")
    shell.wait_for_text("prompt>")
    # The trailing `true` keeps `sh` running as the game's parent, as `make` would be.
    game_command = shlex.join([*COMMAND, *BOOKS])
    shell.send(shlex.join(["sh", "-c", f"{game_command}; true"]) + "\n")
    shell.wait_for_text("Your turn.")
    shell.send(CTRL_Z)
    shell.wait_for_text("Stopped")
    shell.screen.reset()
    shell.send("fg\n")
    shell.wait_for_text("Your turn.")
    shell.send("2")
    shell.wait_for_text("You ask for twos.")


@uses_shared_game
def test_the_terminal_is_not_asked_for_kittys_key_codes(shared_game):
    assert not re.search(rb"\x1b\[>\d+u", shared_game.output)


@pytest.mark.parametrize(
    "keys", ["\x1b[1089;5u", f"{PASTE_START}abc{CTRL_C}", f"{PASTE_START}abc{CTRL_Q}"]
)
def test_quit_works_on_a_cyrillic_layout_and_in_a_paste_that_never_ends(books_game, keys):
    books_game.send(keys)
    assert books_game.wait_for_exit() == 0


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
@uses_shared_game
def test_codes_that_are_not_keys_are_ignored(shared_game, codes):
    shared_game.send(codes)
    if "<" in codes:
        shared_game.wait_for_text("Click one of your cards")
    assert responds_to_keys(shared_game)


@uses_shared_game
def test_keys_work_again_after_a_paste_that_never_ends(shared_game):
    shared_game.send(f"{PASTE_START}abc")
    # This fixed wait is part of the test's input: a pause long enough to end the paste.
    quiet_until = time.monotonic() + 1.5
    shared_game.wait_until(lambda: time.monotonic() > quiet_until)
    assert responds_to_keys(shared_game)


def test_an_error_in_reading_the_keyboard_exits_with_1(terminal):
    game = ask_after("from cardtui.tui import terminal; terminal.NON_KEY_SEQUENCE = None", terminal)
    assert game.wait_for_exit() == 1
    assert game.is_restored


@uses_shared_game
@pytest.mark.parametrize(
    ("keys", "bar"), [("\r", "Esc cancel"), ("", "m menu")], ids=["dialog", "table"]
)
def test_ctrl_l_repaints_what_another_program_has_written_over(shared_game, keys, bar):
    shared_game.send(keys)
    shared_game.wait_until(lambda: bar in shared_game.text)
    shared_game.screen.reset()
    shared_game.send(CTRL_L)
    shared_game.wait_until(
        lambda: all(text in shared_game.text for text in ("deal 3", "Pond", bar))
    )
    shared_game.send(BACKSPACE)
    assert responds_to_keys(shared_game)


@uses_shared_game
def test_a_word_of_uncertain_width_is_drawn_whole_and_its_row_stays_in_line(shared_game):
    assert "\x1b7मीरा\x1b8\x1b[4C".encode() in shared_game.output
    assert "\u2800".encode() not in shared_game.output


def test_a_doubled_enter_does_not_open_the_next_hand_in_plain_mode(terminal):
    game = terminal(*BOOKS, "--plain", "--name", "Ben", "--vs", "human:Ana")
    game.wait_for_text("Pass the keyboard")
    game.send("\r\r")
    game.wait_until(lambda: game.text.count("came too soon") == 2)
    assert b"Your hand" not in game.output


def test_a_plain_prompt_has_line_editing_and_a_history(terminal):
    pytest.importorskip("readline")
    game = terminal(*BOOKS, "--plain")
    game.wait_for_text("Your turn.")
    assert b"\x1b" not in game.output
    game.send(f"sore{LEFT}{LEFT}{LEFT}c\r")
    game.wait_until(lambda: game.text.count("Your turn.") == 2)
    game.send(f"{UP}\r")
    game.wait_until(lambda: game.text.count("The pond has") == 2)


def test_a_plain_host_fixes_a_lobby_that_cannot_begin_and_then_waits_for_a_guest(terminal):
    listen_options = ("--bind", "127.0.0.1", "--port", "0")
    ben = terminal(
        "host", "pairs", "--vs", "guest,random,random,random", "--plain", *listen_options
    )
    ben.wait_for_text("Your own name")
    ben.send("Ben\r")
    ben.wait_for_text("when everyone has joined")
    link = re.search(r"http://\S+", ben.text)[0]
    ben.send("game war\r")
    ben.wait_for_text("This cannot be dealt: war is for 2 to 4 players, not 5")
    ben.send("remove 3\r")
    ana = terminal("join", link, "--plain", CARDTUI_HOME=data_dir_of("Ana"))
    ana.wait_for_text("Your own name")
    ana.send("Ana\r")
    ben.wait_for_text("Enter to turn a card")
    ben.send("\r")
    ben.wait_for_text("Waiting for Ana.")
    ben.send("move on\r")
    ana.wait_for_text("Round 1.")


@pytest.mark.parametrize("key", ["x", "q", CTRL_C])
def test_after_a_failed_check_x_opens_the_x_ray_and_the_status_is_3_whatever_the_key(terminal, key):
    check = terminal("check", str(ROOT / "assets" / "swapped_pile.py"))
    check.wait_for_text("Press x")
    check.send(key)
    if key == "x":
        check.wait_for_text("wrong next")
        check.send("q")
    assert check.wait_for_exit() == 3
    assert check.child.getecho()


def test_a_pile_that_goes_wrong_ends_the_game_and_leaves_its_report(terminal, tmp_path):
    pile = write_pile(tmp_path, edit_pile_code(*STALE_TAIL))
    deal = ROOT / "assets/deals/last-card.txt"
    game = terminal("play", "war", "--pile", pile, "--deal", str(deal))
    game.wait_for_text("Enter")
    game.send("\r")
    assert game.wait_for_exit() == 2
    assert "the game stopped at take_top()" in game.text
    assert game.is_restored
