"""Tests of the keyboard with Textual's Windows driver, run on an imitation of a Windows console."""

import re
import sys

import pytest

from tests.classroom.helpers import ROOT
from tests.tui.terminal.emulator import Terminal

COMMAND = [sys.executable, "-m", "tests.tui.terminal.fake_windows"]
BOOKS = ("play", "books", "--seed", "3", "--speed", "instant", "--name", "मीरा")


@pytest.fixture
def game():
    """Provide a new game of Go Fish: Books, running with the Windows driver and ready for keys."""
    program = Terminal(*BOOKS, command=COMMAND, PYTHONPATH=str(ROOT))
    program.wait_for_text("^C quit")
    yield program
    program.child.close(force=True)


def test_a_windows_console_is_not_asked_for_kittys_key_codes(game):
    game.send("\x03")
    assert game.wait_for_exit() == 0
    assert not re.search(rb"\x1b\[>\d+u", game.output)
    assert game.is_restored


def test_esc_and_ctrl_c_work_on_windows_as_kittys_key_codes_and_play_no_card(game, home):
    game.send("\r")
    game.wait_for_text("Esc cancel")
    game.send("\x1b[27u")
    game.wait_for_text("m menu")
    game.send("\x1b[99;5u")
    assert game.wait_for_exit() == 0
    assert not (home / "games").exists()


def test_an_unknown_code_plays_no_card_on_windows(game, home):
    game.send("\x1b[2;8y\x1b]11;rgb:2828/2828/2828\x07z")
    game.wait_for_text("'z' does nothing here")
    assert not (home / "games").exists()


def test_a_word_of_uncertain_width_keeps_its_row_in_line_on_windows(game):
    game.wait_until(lambda: "\x1b7मीरा\x1b8\x1b[4C".encode() in game.output)
    assert "\u2800".encode() not in game.output


def test_a_windows_console_that_cannot_be_read_ends_the_program_with_a_message(game):
    game.send("\ud83d".encode(errors="surrogatepass"))
    assert game.wait_for_exit() != 0
    assert b"cannot read the keyboard" in game.output
    assert game.is_restored
