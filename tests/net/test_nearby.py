"""With no --bind, only nearby devices may connect. Distant addresses here are only ever data."""

import asyncio
import json
import socket
from types import SimpleNamespace

import msgspec
import pytest

from cardtui.app import hosting
from cardtui.app.state import AppState
from cardtui.core.errors import SessionLost
from cardtui.games.registry import VARIANTS
from cardtui.net.nearby import is_nearby
from cardtui.storage.host_state import ListenAddress
from tests.net.helpers import EVENT_LOOP_CLASS, joined, roster_names, wait_for_client
from tests.net.programs import TIMEOUT_SECONDS, wait_until
from tests.session.helpers import app_state_as
from tests.tui.driver import running

DISTANT_ADDRESS = "203.0.113.9"


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    """Pretend that the computer is on two public subnets, and has an adapter with no prefix."""
    ips = [
        SimpleNamespace(ip="198.51.100.77", network_prefix=24),
        SimpleNamespace(ip=("2001:db8:1:2::7", 0, 0), network_prefix=64),
        SimpleNamespace(ip="100.70.1.2", network_prefix=32),
        SimpleNamespace(ip="192.0.2.1", network_prefix=0),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(nice_name="eth0", ips=ips)])


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "127.9.9.9", "::1"),
        *("10.1.2.3", "172.16.0.1", "172.31.255.254", "192.168.1.20", "fd12::1"),
        *("169.254.7.7", "fe80::1", "fe80::1%wlan0"),
        *("198.51.100.1", "198.51.100.254", "2001:db8:1:2::99"),
        *("::ffff:192.168.1.20", "::ffff:198.51.100.5"),
    ],
)
def test_a_local_private_or_link_local_address_or_one_on_an_attached_subnet_is_nearby(address):
    assert is_nearby(address)


@pytest.mark.parametrize(
    "address",
    [
        *(DISTANT_ADDRESS, "11.0.0.1", "172.15.255.255", "172.32.0.1", "192.169.0.1"),
        *("198.51.101.1", "2001:db8:1:3::1", "192.0.2.2"),
        *("100.70.1.3", "2001::1", "2002:c0a8:101::1", f"::ffff:{DISTANT_ADDRESS}"),
    ],
)
def test_any_other_address_is_not_nearby(address):
    assert not is_nearby(address)


@pytest.fixture
def peer(monkeypatch):
    """Provide an object whose `address` is where each accepted connection seems to come from."""
    peer = SimpleNamespace(address=DISTANT_ADDRESS)
    real_accept = EVENT_LOOP_CLASS.sock_accept

    async def accept(loop, listener):
        client_socket, (_, port) = await real_accept(loop, listener)
        return client_socket, (peer.address, port)

    monkeypatch.setattr(EVENT_LOOP_CLASS, "sock_accept", accept)
    return peer


@pytest.fixture
def app_state(exit_stack):
    app_state = app_state_as("Ben", AppState())
    exit_stack.callback(app_state.leave_network_session)
    return app_state


def start_host(app_state, bind=None):
    """Host a game for one guest. With no `bind`, a fixture keeps the host to 127.0.0.1."""
    lobby = app_state.new_lobby(VARIANTS["books"], ["guest"], {})
    return app_state.host(lobby, ListenAddress(bind, 0))


def is_served(link):
    """Ask a host for its web page, and return whether any answer comes."""
    with socket.create_connection(("127.0.0.1", link.port), TIMEOUT_SECONDS) as client:
        try:
            client.sendall(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
            return client.recv(1) != b""
        except ConnectionError:
            return False


def test_a_distant_device_is_sent_nothing_and_the_host_is_told_once(app_state, peer):
    host = start_host(app_state)
    assert not is_served(host.link)
    with pytest.raises(SessionLost, match="that you are on the host's network"), joined(host.link):
        pass
    (message,) = app_state.data_dir.take_messages()
    assert f"Turned away {DISTANT_ADDRESS}" in message
    assert "--bind 0.0.0.0" in message

    peer.address = "192.168.1.20"
    with joined(host.link):
        assert roster_names(host) == ["Ben", "Ana"]


@pytest.mark.parametrize(("pause_seconds", "message_count"), [(3600, 1), (0, 5)])
def test_each_distant_device_is_reported_unless_many_come_at_once(
    app_state, peer, monkeypatch, pause_seconds, message_count
):
    monkeypatch.setattr(hosting, "TURNED_AWAY_PAUSE_SECONDS", pause_seconds)
    host = start_host(app_state)
    for number in [1, 2, 3, 4, 5, 1]:
        peer.address = f"203.0.113.{number}"
        assert not is_served(host.link)
    assert len(app_state.data_dir.take_messages()) == message_count


def test_the_lobbys_advice_says_that_a_device_was_turned_away(app_state, peer, monkeypatch):
    monkeypatch.setattr(hosting, "ADVICE_DELAY_SECONDS", 0)
    host = start_host(app_state)
    assert "firewall" in host.connection_advice
    assert not is_served(host.link)
    assert "was turned away" in host.connection_advice


async def test_the_full_screen_lobby_shows_who_was_turned_away(peer):
    async with running() as player:
        await player.press("p", "enter")
        link = player.app.app_state.network_session.link
        assert not await asyncio.to_thread(is_served, link)
        await asyncio.to_thread(wait_until, lambda: player.app._notifications)
        (notification,) = player.app._notifications
        assert DISTANT_ADDRESS in notification.message


def test_an_explicit_bind_lets_a_distant_device_in(app_state, peer):
    assert is_served(start_host(app_state, "127.0.0.1").link)
    assert app_state.data_dir.take_messages() == []


@pytest.mark.parametrize(
    ("first_bind", "resuming_bind", "is_open"),
    [(None, None, False), ("127.0.0.1", None, True), (None, "127.0.0.1", True)],
)
def test_a_resumed_game_is_open_to_distant_devices_only_if_a_bind_was_given(
    app_state, peer, first_bind, resuming_bind, is_open
):
    peer.address = "192.168.1.20"
    host = start_host(app_state, first_bind)
    with joined(host.link):
        wait_for_client(host)
    app_state.leave_network_session()

    peer.address = DISTANT_ADDRESS
    resumed = app_state.resume(host.runner.record.id, ListenAddress(resuming_bind)).session
    assert is_served(resumed.link) == is_open


@pytest.mark.parametrize(
    ("door", "bind"),
    [
        ({"bind": "0.0.0.0"}, None),
        ({"bind": "0.0.0.0", "is_bind_chosen": True}, "0.0.0.0"),
        ({"bind": "198.51.100.77"}, "198.51.100.77"),
    ],
    ids=["the default of 1.2.0", "chosen", "chosen in 1.2.0"],
)
def test_the_default_bind_that_an_earlier_release_stored_is_not_taken_for_a_choice(door, bind):
    stored = msgspec.json.decode(json.dumps(door), type=ListenAddress)
    assert stored.with_overrides(ListenAddress()).bind == bind
