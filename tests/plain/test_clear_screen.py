"""Tests that a hand is hidden when people share a keyboard, at a terminal and through a pipe."""

import ctypes
import shlex
import sys
from types import SimpleNamespace

import pytest

from cardtui.plain import clear_screen

# Ben's cards are the only sevens and jacks in play, and he will draw a nine.
DEAL = "7C JD\n2S 3D\npond: 9C 8C"
BENS_HAND = "Your hand: a seven and a jack."
PASS_AND_PLAY = ("play", "books", "--plain", "--name", "Ben", "--vs", "human:Ana")
# A program that runs cardtui, but accepts an Enter straight after "Pass the keyboard".
WITHOUT_PAUSE = (
    "import sys, cardtui.cli, cardtui.plain.hand_over as hand_over\n"
    "hand_over.HAND_OVER_QUIET_SECONDS = 0\n"
    "sys.exit(cardtui.cli.run(sys.argv[1:]))"
)
ERASE_SCREEN = b"\x1b[2J"
ERASE_SCROLLBACK = b"\x1b[3J"
CTRL_C = "\x03"
CTRL_D = "\x04"
UP = "\x1b[A"


@pytest.fixture
def show_bens_hand(tmp_path, exit_stack):
    """Return a function that starts a game in a pseudo-terminal, and plays until a hand shows."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    from tests.tui.terminal.emulator import Terminal

    deal_file = tmp_path / "deal.txt"
    deal_file.write_text(DEAL)
    command = [sys.executable, "-c", WITHOUT_PAUSE, *PASS_AND_PLAY, "--deal", str(deal_file)]

    def start(pipe_to="", **environment):
        if pipe_to:
            game = Terminal("-c", f"{shlex.join(command)} | {pipe_to}", command=["sh"])
        else:
            game = Terminal(command=command, **environment)
        exit_stack.callback(game.child.close, force=True)
        game.wait_for_text("Pass the keyboard to Ben")
        game.send("\r")
        game.wait_for_text("Your turn.")
        assert BENS_HAND in game.text
        return game

    return start


def is_erased(game, text):
    """Return whether the screen, and then the scrollback, were erased after some text showed."""
    last_shown = game.output.rindex(text.encode())
    return last_shown < game.output.rfind(ERASE_SCREEN) < game.output.rfind(ERASE_SCROLLBACK)


def test_a_hand_is_erased_from_the_screen_and_the_scrollback_before_the_next_player(show_bens_hand):
    game = show_bens_hand()
    game.send("7\r")
    game.wait_for_text("Pass the keyboard to Ana")
    assert is_erased(game, BENS_HAND)
    assert game.text.startswith("Ben asks for sevens.")
    assert "jack" not in game.text
    assert "nine" not in game.text


@pytest.mark.parametrize("keys", ["menu\rquit\r", "quit\r", CTRL_C, CTRL_D])
def test_a_hand_is_erased_when_its_player_leaves_the_game(show_bens_hand, keys):
    game = show_bens_hand()
    game.send(keys)
    assert game.wait_for_exit() == 0
    assert is_erased(game, BENS_HAND)


def test_the_up_arrow_does_not_bring_back_what_the_last_player_typed(show_bens_hand):
    pytest.importorskip("readline")
    game = show_bens_hand()
    game.send("kings\r7\r")
    game.wait_for_text("Pass the keyboard to Ana")
    game.send(f"{UP}{UP}\r")
    game.wait_for_text("Your hand: a two and a three.")
    assert "kings" not in game.text


@pytest.mark.parametrize("options", [{"TERM": "dumb"}, {"pipe_to": "cat"}], ids=["dumb", "pipe"])
def test_a_pipe_or_a_dumb_terminal_gets_blank_lines_and_no_escape_codes(show_bens_hand, options):
    game = show_bens_hand(**options)
    game.send("7\r")
    game.wait_for_text("Pass the keyboard to Ana")
    assert b"\x1b" not in game.output
    assert BENS_HAND not in game.text


def test_a_refused_ask_is_hidden_because_it_tells_what_a_player_lacks(plain):
    output = plain("play books --deal deal.txt --name Ben --vs human:Ana", "", "7", "k", "j")
    assert "\n" * 100 in output.split("You have no kings.")[1]


@pytest.mark.parametrize("has_escape_codes", [True, False])
def test_a_windows_console_gets_escape_codes_only_if_it_can_turn_them_on(
    monkeypatch, capfd, has_escape_codes
):
    old_mode = 3
    modes_set = []

    def get_mode(handle, mode):
        mode.contents.value = old_mode
        return True

    def set_mode(handle, mode):
        modes_set.append(mode)
        return has_escape_codes

    kernel32 = SimpleNamespace(GetConsoleMode=get_mode, SetConsoleMode=set_mode)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=lambda number: 1))
    monkeypatch.setattr(clear_screen, "sys", SimpleNamespace(platform="win32", stdout=sys.stdout))
    monkeypatch.setattr(clear_screen, "is_terminal", lambda stream: True)
    monkeypatch.delenv("TERM")

    assert clear_screen.clear_screen() == has_escape_codes
    assert capfd.readouterr().out == (clear_screen.CLEAR_CODES if has_escape_codes else "")
    assert modes_set == ([7, old_mode] if has_escape_codes else [7])
