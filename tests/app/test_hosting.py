"""Tests of hosting a game again after the host has stopped."""

import errno
import json
import shutil
import socket
import stat
import sys

import pytest

from cardtui import replay
from cardtui.app.state import AppState
from cardtui.core.errors import InputError, SessionClosed
from cardtui.storage.host_state import ListenAddress
from tests.games.helpers import FIXTURES
from tests.net.helpers import hosted, joined, play_together, start_hosting, wait_for_client
from tests.net.programs import guest, host, wait_until
from tests.session.helpers import app_state_as


@pytest.fixture
def app_state(exit_stack):
    """Return an app state whose network session is closed after the test."""
    app_state = AppState()
    exit_stack.callback(app_state.leave_network_session)
    return app_state


def stopped_game(app_state, variant_name="books"):
    """Have Ben host a game for Ana and stop after two moves. Return the game's id and link."""
    with hosted(variant_name) as session, joined(session.link) as ana:
        play_together([wait_for_client(session), wait_for_client(ana)], moves=2)
    return app_state.game_store.last_unfinished().id, session.link


def change_listen_address(app_state, game_id, **changes):
    """Edit the listen address that is stored, under the key "door", in a game's host state."""
    path = app_state.data_dir.host_state_path(game_id)
    state = json.loads(path.read_text())
    path.write_text(json.dumps(state | {"door": state["door"] | changes}))


def test_a_closed_session_is_reopened_at_the_same_link_and_its_guests_come_back(app_state, home):
    session = start_hosting(
        app_state, "pairs", vs=("guest", "human:Cy"), refill="none", hand_size=7
    )
    with joined(session.link) as ana:
        first_host_client = wait_for_client(session)
        first_guest_client = wait_for_client(ana)
        game_over, _ = play_together([first_host_client, first_guest_client])

        host_client = session.play_again(game_over, "yes")
        first_host_client.leave()
        guest_client = wait_for_client(ana)
        play_together([host_client, guest_client], moves=2)
        app_state.leave_network_session()
        wait_until(lambda: ana.connection_problem)

        (state_file,) = (home / "hosted").iterdir()
        token = session.lobby.players[1].token
        assert token in state_file.read_text()
        assert token not in app_state.game_store.path(state_file.stem).read_text()
        assert sys.platform == "win32" or stat.S_IMODE(state_file.stat().st_mode) == 0o600

        resumed_client = app_state.resume(state_file.stem)
        assert app_state.network_session.link == session.link
        game_over, _ = play_together([resumed_client, guest_client])
        assert list(guest_client.shown_frames) == list(replay(game_over.record, 1))
        assert guest_client.tally == first_guest_client.tally.with_result(game_over.result)

        app_state.leave_network_session()
        assert isinstance(wait_until(lambda: ana.end_reason), SessionClosed)
        assert not state_file.exists()


def test_a_game_that_1_1_0_was_hosting_is_hosted_again(app_state, home):
    shutil.copytree(FIXTURES / "hosted", home)
    client = app_state.resume("d3c4687079")
    assert client.session.link.code == "JM4PTD"
    assert client.session.roster.absence_summary == "Ana is away."
    assert client.tally.describe(client.player_names) == "You 1, Ana 0"


def test_with_its_port_taken_it_takes_the_next_and_says_that_the_link_is_new(app_state):
    game_id, link = stopped_game(app_state)
    with socket.create_server(("127.0.0.1", link.port)):
        with pytest.raises(InputError, match="another --port"):
            app_state.resume(game_id, ListenAddress(port=link.port))
        session = app_state.resume(game_id).session
    assert session.link.port > link.port
    assert session.link.code == link.code
    assert session.has_new_link


@pytest.mark.parametrize(
    ("is_found", "requested_address", "address"),
    [(True, None, "127.0.0.1"), (False, None, "10.9.9.9"), (False, "table.test", "table.test")],
)
def test_an_address_that_has_gone_is_found_anew_unless_someone_gave_it(
    app_state, is_found, requested_address, address
):
    game_id, _ = stopped_game(app_state)
    change_listen_address(app_state, game_id, address="10.9.9.9", is_found=is_found)
    client = app_state.resume(game_id, ListenAddress(address=requested_address))
    assert client.session.link.address == address


@pytest.mark.parametrize(
    "damage", [lambda text: text[:50], lambda text: text.replace('"host"', '"expert"')]
)
def test_with_its_guest_list_damaged_it_shows_no_hand_and_says_how_to_host_it_again(
    app_state, damage
):
    game_id, link = stopped_game(app_state)
    path = app_state.data_dir.host_state_path(game_id)
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=f"guest list is lost.* resume {game_id} --port"):
        app_state.resume(game_id)
    client = app_state_as("Ben", app_state).resume(game_id, ListenAddress("127.0.0.1", 0))
    assert (client.game_info.seat, client.session.roster.absence_summary) == (0, "Ana is away.")
    assert client.session.link.code != link.code


def test_a_war_whose_guest_list_is_lost_goes_on_at_this_keyboard(app_state):
    game_id, _ = stopped_game(app_state, "war")
    app_state.data_dir.host_state_path(game_id).unlink()
    assert play_together([app_state.resume(game_id)])[0].result
    assert "guest list is lost" in app_state.data_dir.take_messages()[0]


def test_a_game_dealt_on_a_full_disk_is_hosted_again_once_there_is_room(app_state, monkeypatch):
    def fail_with_full_disk(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    with hosted() as session, joined(session.link), monkeypatch.context() as patches:
        patches.setattr("os.fsync", fail_with_full_disk)
        wait_for_client(session)
    game_id = app_state.game_store.last_unfinished().id
    assert app_state.resume(game_id).session.link == session.link


def test_a_piped_host_is_told_that_the_game_cannot_be_saved(home):
    home.write_text("a file where the folder should be")
    with host("war", "--watch", "--vs", "guest,computer") as ben, guest(ben.link, "Ana"):
        assert ben.wait_for_output("Cannot save")
