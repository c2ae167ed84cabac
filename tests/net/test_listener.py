"""Listening for guests, when the operating system refuses a port, an address or a connection."""

import errno
import socket

import pytest

from cardtui.core.errors import InputError
from cardtui.net.link import DEFAULT_PORT
from cardtui.net.listener import listen
from tests.net.helpers import EVENT_LOOP_CLASS, hosted, joined, roster_names


def refuse_binding(monkeypatch, error_number, ports):
    """Make binding any of some ports fail with an error number."""
    real_bind = socket.socket.bind

    def bind(listener, address):
        if address[1] in ports:
            raise OSError(error_number, "the system's words")
        real_bind(listener, address)

    monkeypatch.setattr(socket.socket, "bind", bind)


def test_blocks_of_ports_that_windows_reserves_are_passed_over(monkeypatch):
    # Python gives Windows' error 10013 the error number EACCES.
    refuse_binding(monkeypatch, errno.EACCES, range(DEFAULT_PORT, DEFAULT_PORT + 500))
    with listen("127.0.0.1", None) as listener:
        assert listener.getsockname()[1] >= DEFAULT_PORT + 500


@pytest.mark.parametrize(
    ("error_number", "message"),
    [
        (errno.EACCES, "port 80 is reserved by the system: give another --port"),
        (errno.EADDRNOTAVAIL, "not one of this computer's addresses; check --bind"),
        (errno.EAFNOSUPPORT, "the system's words"),
    ],
)
def test_a_port_or_address_that_cannot_be_used_gets_its_own_cause(
    monkeypatch, error_number, message
):
    refuse_binding(monkeypatch, error_number, [80])
    with pytest.raises(InputError, match=message):
        listen("127.0.0.1", 80)


@pytest.mark.parametrize("error_number", [-2, 8, 11001], ids=["Linux", "macOS", "Windows"])
def test_a_mistyped_bind_is_called_an_unknown_name_on_every_system(monkeypatch, error_number):
    def fail_to_look_up(*arguments):
        raise socket.gaierror(error_number, "not known")

    monkeypatch.setattr(socket, "getaddrinfo", fail_to_look_up)
    monkeypatch.setattr(socket.socket, "bind", fail_to_look_up)
    with pytest.raises(InputError, match="'localhots': there is no such name or address"):
        listen("localhots", 0)


def test_the_host_keeps_listening_after_a_client_resets_before_it_is_accepted(monkeypatch):
    # This is the error that Windows gives for such a client.
    failures = [OSError(errno.EINVAL, "The specified network name is no longer available")] * 3
    real_accept = EVENT_LOOP_CLASS.sock_accept

    async def accept(loop, listener):
        if failures:
            raise failures.pop()
        return await real_accept(loop, listener)

    monkeypatch.setattr(EVENT_LOOP_CLASS, "sock_accept", accept)
    with hosted() as host, joined(host.link):
        assert roster_names(host) == ["Ben", "Ana"]
    assert not failures
