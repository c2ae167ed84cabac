"""Games that earlier releases were hosting can be resumed.

The fixtures are real data directories that those releases wrote, and must never be edited.
"""

import os
import shutil
from pathlib import Path

import pytest

from cardtui import replay
from cardtui.app.menu_items import rejoin_item
from cardtui.app.past_games import list_past_games
from cardtui.app.state import AppState
from cardtui.storage.host_state import ListenAddress
from tests.games.helpers import FIXTURES
from tests.net.helpers import app_state_of, joined, play_together, wait_for_client
from tests.net.programs import data_dir_of


@pytest.fixture
def install_data_dirs(home, exit_stack):
    """Return a function that installs a release's host and guest data directories.

    The function returns the host's app state.
    """

    def install_data_dirs(release):
        shutil.copytree(FIXTURES / f"homes-{release}" / "host", home)
        shutil.copytree(FIXTURES / f"homes-{release}" / "guest", data_dir_of("Ana"))
        app_state = AppState()
        exit_stack.callback(app_state.leave_network_session)
        return app_state

    return install_data_dirs


def test_a_game_hosted_by_1_1_0_resumes_at_the_same_link_and_its_guest_comes_back(
    install_data_dirs,
):
    app_state = install_data_dirs("1.1.0")
    ben = app_state.resume(app_state.game_store.last_unfinished().id)
    assert str(ben.session.link) == "http://127.0.0.1:17352/#MWYXFE"
    assert not ben.session.has_new_link
    with joined(ben.session.link) as ana:
        over, _ = play_together([ben, wait_for_client(ana)])
    assert over.record.seed == 5


def test_a_game_hosted_by_1_2_0_resumes_and_its_guest_has_their_seat_and_cards(install_data_dirs):
    app_state = install_data_dirs("1.2.0")
    stopped = app_state.game_store.last_unfinished()
    ben = app_state.resume(stopped.id, ListenAddress(port=0))
    host = ben.session
    assert (host.link.code, host.roster.absence_summary) == ("TD7XPT", "Ana is away.")

    with joined(host.link) as ana:
        # Ana's stored token is enough to get her seat back: the host does not have to admit her.
        anas_client = wait_for_client(ana)
        assert anas_client.game_info.seat == 1
        over, _ = play_together([ben, anas_client])

    assert len(stopped.moves) > 2
    assert over.record.moves[: len(stopped.moves)] == stopped.moves
    assert not over.record.assisted
    assert list(anas_client.shown_frames) == list(replay(over.record, 1))
    (stored_game,), _ = list_past_games(app_state_of("Ana"))
    assert stored_game.id == stopped.id


def test_a_guest_of_1_2_0_is_offered_the_session_that_they_left(install_data_dirs):
    install_data_dirs("1.2.0")
    # The menu offers to rejoin only if last.json is under 12 hours old.
    os.utime(Path(data_dir_of("Ana"), "joined", "last.json"))
    assert rejoin_item(app_state_of("Ana")).name == "http://127.0.0.1:17353/#TD7XPT"
