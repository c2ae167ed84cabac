"""Tests that run `cardtui host`, `join` and `resume` as separate processes."""

import signal
import subprocess
import sys

import pytest

from cardtui.app.state import AppState
from cardtui.net.link import parse_link
from tests.net.helpers import app_state_of, joined, raw_guest, wait_for_client
from tests.net.programs import Program, guest, host, wait_until


def stored_moves(app_state):
    """Return the moves of each game that an app state has stored."""
    return [
        app_state.game_store.load(entry.id).moves
        for entry in app_state.game_store.list_games().games
    ]


def try_to_finish_war(program):
    """Type "end" into a program that is playing War, and return whether the game is over."""
    program.type("end")
    return "Play again?" in program.text


def test_two_games_are_played_in_plain_mode_and_both_computers_keep_them():
    ben = host(
        "pairs",
        "--vs",
        "guest,expert",
        "--name",
        "Ben",
        "--rule",
        "ranks=7",
        play_again_answers=["yes", "no"],
    )
    with ben, guest(ben.link, "Ana", play_again_answers=["yes", "yes"]) as ana:
        assert (ben.finish(), ana.finish()) == (0, 0)
    assert ana.text.count("Games won so far: Ben") == 2
    assert "The host has closed the table." in ana.text
    host_games = stored_moves(AppState())
    guest_games = stored_moves(app_state_of("Ana"))
    assert sorted(map(str, host_games)) == sorted(map(str, guest_games))


def test_a_plain_lobby_takes_commands_and_begins_when_told():
    with host("pairs", "--watch") as ben, guest(ben.link, "Ana") as ana:
        ana.wait_for_output("Waiting for the host")
        for command in (
            "game books",
            "add expert",
            "add",
            "remove 3",
            "hand-size=3",
            "dance",
            "lock",
        ):
            ben.type(command)
        ben.wait_for_output("The table is locked")
        ben.type("begin")
        ben.wait_for_output("Go Fish: Books, a secret deal(.|\n)*3 cards each")
        assert "'dance' is not a command" in ben.text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("signal_name", ["SIGKILL", "SIGINT"])
def test_a_stopped_host_is_resumed_and_its_guest_comes_back_by_itself(signal_name):
    with host("war", "--vs", "guest") as ben, guest(ben.link, "Ana") as ana:
        ana.wait_for_output("Enter to turn")
        ana.type("")
        ana.wait_for_output("Round 1")
        ben.process.send_signal(getattr(signal, signal_name))
        ben.finish()
        with Program("resume") as resumed_host:
            assert resumed_host.link == ben.link
            wait_until(lambda: try_to_finish_war(ana), lambda: ana.text)
    assert ana.text.count("Round 1.") == 1
    assert stored_moves(AppState()) == stored_moves(app_state_of("Ana"))


def test_an_ordinary_launch_neither_imports_the_network_libraries_nor_listens():
    script = (
        "import sys, cardtui.cli, cardtui.tui, cardtui.tui.screens.menus.main_menu\n"
        "sys.addaudithook(lambda event, _: event == 'socket.bind' and print('listens'))\n"
        "cardtui.cli.run(['play', 'war'])\n"
        "print({'aiohttp', 'nacl', 'segno', 'ifaddr', 'cardtui.net'} & set(sys.modules))"
    )
    process = subprocess.run(
        [sys.executable, "-c", script], input=b"end\nno\n", capture_output=True
    )
    assert process.stdout.splitlines()[-1] == b"set()"
    assert b"listens" not in process.stdout


def test_a_piped_host_is_asked_about_another_device_and_types_admit():
    with host("books", "--watch", "--vs", "guest,memory") as ben:
        with joined(ben.link) as ana:
            wait_for_client(ana)
        ben.wait_for_output("Ana has left")
        with joined(ben.link, "Cy"), joined(ben.link, device="tablet") as ana:
            ben.wait_for_output("Cy is waiting for a seat(.|\n)*type admit Ana")
            assert ana.next_client() is None
            ben.type("admit ana")
            assert wait_for_client(ana).game_info.seat == 0


def test_a_guest_who_does_not_start_is_told_their_hand_at_the_deal():
    with (
        host("books", "--watch", "--vs", "guest,guest") as ben,
        joined(ben.link, "Cy"),
        guest(ben.link, "Ana") as ana,
    ):
        ana.wait_for_output("in the pond.\nYour hand: ")
        assert "Your turn" not in ana.text


async def test_a_plain_guest_is_asked_before_getting_a_namesakes_seat():
    with host("books", "--watch") as ben:
        async with raw_guest(parse_link(ben.link), name="Ana") as phone:
            await phone.receive("Roster")
        ben.wait_for_output("Ana is away")
        with guest(ben.link, "Ana") as ana:
            ana.wait_for_output(r"Ana \(the cat\) is already at this table. Is that you\?")
            ana.type("yes")
            ben.wait_for_output("Ana is back")
