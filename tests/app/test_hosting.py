"""Hosting a game again after a stop."""

import errno
import json
import shutil
import socket
import stat
import sys

import pytest

from cardtui import replay
from cardtui.app.state import Club
from cardtui.core.errors import InputError, TableClosed
from cardtui.storage.host_state import ListenAddress
from tests.games.helpers import FIXTURES
from tests.net.helpers import chair_at, hosted, joined, open_table, play_together
from tests.net.programs import guest, host, until


@pytest.fixture
def club(leaving):
    leaving.callback((opened := Club()).leave_table)
    return opened


def stopped_game(club, game="books"):
    """The id and the link of a game that Ben was hosting for Ana."""
    with hosted(game) as table, joined(table.link) as ana:
        play_together([chair_at(table), chair_at(ana)], moves=2)
    return club.history.last_unfinished().id, table.link


def change_door(club, game_id, **door):
    path = club.home.host_state(game_id)
    state = json.loads(path.read_text())
    path.write_text(json.dumps(state | {"door": state["door"] | door}))


def test_a_closed_table_is_reopened_at_the_same_link_and_its_guests_come_back(club, home):
    host = open_table(club, "pairs", vs=("guest", "human:Cy"), refill="none", hand_size=7)
    with joined(host.link) as ana:
        ben = chair_at(host)
        over, _ = play_together([ben, first := chair_at(ana)])
        again = host.play_again(over, "yes")
        ben.leave()
        own = chair_at(ana)
        play_together([again, own], moves=2)
        club.leave_table()
        until(lambda: ana.trouble)
        (state,) = (home / "hosted").iterdir()
        token = host.setup.players[1].token
        assert token in state.read_text()
        assert token not in club.history.path(state.stem).read_text()
        assert sys.platform == "win32" or stat.S_IMODE(state.stat().st_mode) == 0o600
        resumed = club.resume(state.stem)
        assert club.shared_table.link == host.link
        over, _ = play_together([resumed, own])
        assert list(own.story) == list(replay(over.record, 1))
        assert own.tally == first.tally.after(over.result)
        club.leave_table()
        assert isinstance(until(lambda: ana.ending), TableClosed)
        assert not state.exists()


def test_a_game_that_1_1_0_was_hosting_is_hosted_again(club, home):
    shutil.copytree(FIXTURES / "hosted", home)
    chair = club.resume("d3c4687079")
    assert (chair.table.link.code, chair.table.roster.absence) == ("JM4PTD", "Ana is away.")
    assert chair.tally.in_words(chair.cast) == "You 1, Ana 0"


def test_with_its_port_taken_it_takes_the_next_and_says_that_the_link_is_new(club):
    game_id, link = stopped_game(club)
    with socket.create_server(("127.0.0.1", link.port)):
        with pytest.raises(InputError, match="another --port"):
            club.resume(game_id, ListenAddress(port=link.port))
        table = club.resume(game_id).table
    assert (table.link.port > link.port, table.link.code) == (True, link.code)
    assert table.has_new_link


@pytest.mark.parametrize(
    ("is_found", "given", "address"),
    [(True, None, "127.0.0.1"), (False, None, "10.9.9.9"), (False, "table.test", "table.test")],
)
def test_an_address_that_has_gone_is_found_anew_unless_someone_gave_it(
    club, is_found, given, address
):
    game_id, _ = stopped_game(club)
    change_door(club, game_id, address="10.9.9.9", is_found=is_found)
    assert club.resume(game_id, ListenAddress(address=given)).table.link.address == address


@pytest.mark.parametrize("damage", [lambda text: text[:50], lambda t: t.replace('"Ben"', '""')])
def test_with_its_guest_list_damaged_it_shows_no_hand_and_says_how_to_host_it_again(club, damage):
    game_id, link = stopped_game(club)
    path = club.home.host_state(game_id)
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=f"guest list is lost.* resume {game_id} --port"):
        club.resume(game_id)
    club.settings.values.name = "Ben"
    chair = club.resume(game_id, ListenAddress("127.0.0.1", 0))
    assert (chair.seating.seat, chair.table.roster.absence) == (0, "Ana is away.")
    assert chair.table.link.code != link.code


def test_a_war_whose_guest_list_is_lost_goes_on_at_this_keyboard(club):
    game_id, _ = stopped_game(club, "war")
    club.home.host_state(game_id).unlink()
    assert play_together([club.resume(game_id)])[0].result
    assert "guest list is lost" in club.home.take_warnings()[0]


def test_a_game_dealt_on_a_full_disk_is_hosted_again_once_there_is_room(club, monkeypatch):
    def refuse(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    with hosted() as table, joined(table.link), monkeypatch.context() as full:
        full.setattr("os.fsync", refuse)
        chair_at(table)
    assert club.resume(club.history.last_unfinished().id).table.link == table.link


def test_a_piped_host_is_told_that_the_game_cannot_be_saved(home):
    home.write_text("a file where the folder should be")
    with host("war", "--watch", "--vs", "guest,computer") as ben, guest(ben.link, "Ana"):
        assert ben.says("Cannot save")
