"""Links and join codes, who gets a seat, and the one-line error that a refused guest gets."""

import socket
from types import SimpleNamespace

import aiohttp
import pytest

from cardtui.cli import run
from cardtui.core.errors import InputError
from cardtui.net import guest_list
from cardtui.net.link import DEFAULT_PORT, Link, local_addresses, new_code, parse_link
from cardtui.net.listener import listen, listener_addresses
from tests.classroom.helpers import write_bot
from tests.net.helpers import hosted, joined, raw_guest, roster_names, wait_for_client
from tests.net.programs import wait_until


@pytest.fixture(autouse=True)
def no_wrong_code_delay(monkeypatch):
    monkeypatch.setattr("cardtui.net.connection.WRONG_CODE_DELAY_SECONDS", 0)


def error_line_of(capsys, *arguments):
    """Run a command that must fail, and return the single line of error that the command prints."""
    assert run(arguments) == 2
    (line,) = capsys.readouterr().err.splitlines()
    return line


@pytest.mark.parametrize(
    "text",
    [
        "http://192.168.1.20:7352/#KX7M4P",
        " HTTP://192.168.1.20:7352/#kx7m4p\n",
        "192.168.1.20:7352#KX7-M4P",
        "'192.168.1.20/#KX7 M4P'.",
        "192.168.1.20:7352/kx7m4p/",
        "http://192.168.1.20:7352/#KX7%20M4P",
    ],
)
def test_a_link_is_understood_as_people_copy_and_type_it(text):
    assert parse_link(text) == Link("192.168.1.20", 7352, "KX7M4P")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("192.168.1.20:7352", "no code"),
        ("https://192.168.1.20/#KX7M4P", "begins with http://"),
        ("http://192.168.1.20:99999/#KX7M4P", "not a link"),
        ("http://a..b/#KX7M4P", "not a link"),
        ("", "not a link"),
    ],
)
def test_what_is_no_link_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_link(text)


def test_a_code_is_six_characters_with_no_look_alikes():
    codes = [new_code() for _ in range(200)]
    assert {len(code) for code in codes} == {6}
    assert not set("".join(codes)) & set("0O1IL5S2Z8B6GUVQ")


def fake_adapters(monkeypatch, **address_by_adapter):
    """Pretend that the computer has these network adapters, each with an IPv6 address too."""
    ipv6 = SimpleNamespace(ip=("fd00::7", 0, 0), network_prefix=64)
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=24), ipv6])
        for name, ip in address_by_adapter.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


@pytest.mark.parametrize("other", ["docker0", "tun0", "waydroid0", "unheard0", "lo"])
def test_the_wi_fi_is_a_likelier_address_than_any_other_adapters(monkeypatch, other):
    address = "127.0.0.1" if other == "lo" else "192.168.240.1"
    fake_adapters(monkeypatch, **{other: address, "wlan0": "10.0.0.23"})
    assert local_addresses() == ["10.0.0.23", address]


@pytest.mark.parametrize(("is_dual_stack", "address"), [(True, "10.0.0.23"), (False, "fd00::7")])
def test_bound_to_every_ipv6_address_the_link_names_one_that_listens(
    monkeypatch, is_dual_stack, address
):
    def create_server(bind_address, family, dualstack_ipv6):
        return SimpleNamespace(
            getsockname=lambda: bind_address, family=family, takes_ipv4=dualstack_ipv6
        )

    fake_adapters(monkeypatch, wlan0="10.0.0.23")
    monkeypatch.setattr(socket, "create_server", create_server)
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: is_dual_stack)
    listener = listen("::", 0)
    assert (listener.takes_ipv4, listener_addresses(listener, "::")) == (is_dual_stack, [address])


@pytest.mark.parametrize("path", ["/KX7M4P", "/kx7%20m4p/"])
async def test_a_link_typed_without_its_hash_leads_to_the_page(path):
    with hosted() as host:
        async with aiohttp.ClientSession(host.link.base_url) as session:
            response = await session.get(path, allow_redirects=False)
            assert (response.status, response.headers["Location"]) == (302, "/#KX7M4P")


def test_with_no_port_given_a_second_host_takes_the_next_free_one():
    with listen("127.0.0.1", None) as first, listen("127.0.0.1", None) as second:
        assert DEFAULT_PORT <= first.getsockname()[1] < second.getsockname()[1]


def test_a_port_in_use_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        line = error_line_of(capsys, "host", "war", "--bind", "127.0.0.1", "--port", port)
    assert f"port {port} is in use" in line


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("war --vs guest,guest,guest,guest", "war is for 2 to 4 players, not 5"),
        ("war --watch --vs guest", "war is for 2 to 4 players, not 1"),
        ("books --watch --vs guest,human:Al", "nobody plays at this keyboard"),
        ("books --vs guest,wizard", "no player 'wizard'"),
        ("books --vs guest,guest --rule hand-size=20", "3 hands of 20"),
        ("books --address a/b", "is no address"),
        ("books --deal nowhere.txt", "check the path"),
    ],
)
def test_a_game_that_cannot_be_hosted_is_refused_before_anything_listens(capsys, options, cause):
    assert cause in error_line_of(capsys, "host", *options.split(), "--bind", "127.0.0.1")


def test_a_wrong_code_a_locked_session_and_a_full_one_each_get_one_line(capsys):
    with hosted("war", vs=("computer",) * 2) as host:
        link = str(host.link)
        assert "not this table's code" in error_line_of(capsys, "join", link[:-6] + "WRONG1")
        host.set_locked(True)
        assert "locked" in error_line_of(capsys, "join", link)
        host.set_locked(False)
        with joined(link):
            assert "full" in error_line_of(capsys, "join", link)


def test_a_closed_port_and_a_silent_one_each_get_one_line(capsys, monkeypatch):
    monkeypatch.setattr("cardtui.net.remote_session.CONNECT_TIMEOUT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        link = f"127.0.0.1:{silent.getsockname()[1]}#KX7M4P"
        assert "no table answers" in error_line_of(capsys, "join", link)
    assert "no table answers" in error_line_of(capsys, "join", link)


async def test_nothing_is_told_without_the_code_or_a_token():
    with hosted() as host:
        for hello in ({"code": "WRONG1"}, {"code": ""}, {"code": "", "token": "0" * 32}):
            async with raw_guest(host.link, **hello) as guest:
                await guest.receive()
                assert [text[:17] for text in guest.texts] == ['{"type":"Refused"']


async def test_a_returning_guest_cannot_guess_codes_without_limit(monkeypatch):
    monkeypatch.setattr("cardtui.net.connection.WRONG_CODE_DELAY_SECONDS", 0)
    with hosted() as host:

        async def refusal_for(code):
            async with raw_guest(host.link, code="", token="0" * 32, returning_to=code) as guest:
                return (await guest.receive("Refused"))["reason"]

        assert await refusal_for(host.link.code) == "removed"
        for _ in range(guest_list.MAX_WRONG_CODES_PER_ADDRESS):
            assert await refusal_for("WRONG1") == "other-table"
        assert await refusal_for(host.link.code) == "guesses"


async def test_wrong_guesses_are_capped_but_a_seated_guest_still_gets_back_in(monkeypatch):
    with hosted(vs=()) as host:
        async with raw_guest(host.link) as guest:
            token = (await guest.receive("Welcome"))["token"]
        for _ in range(guest_list.MAX_WRONG_CODES_PER_ADDRESS):
            async with raw_guest(host.link, code="WRONG1") as guesser:
                assert (await guesser.receive("Refused"))["reason"] == "code"
        async with raw_guest(host.link) as lucky:
            assert (await lucky.receive("Refused"))["reason"] == "guesses"
        async with raw_guest(host.link, token=token) as guest:
            assert await guest.receive("Welcome")
        monkeypatch.setattr(guest_list, "WRONG_CODE_WINDOW_SECONDS", 0)
        async with raw_guest(host.link, name="Later") as later:
            assert await later.receive("Welcome")


async def test_a_wrong_guess_is_answered_only_after_a_wait(monkeypatch):
    monkeypatch.setattr("cardtui.net.connection.WRONG_CODE_DELAY_SECONDS", 3600)
    with hosted(vs=()) as host:
        async with raw_guest(host.link, code="WRONG1") as guesser, raw_guest(host.link) as guest:
            assert await guest.receive("Roster")
            with pytest.raises(TimeoutError):
                await guesser.socket.receive(0.05)


async def test_another_sites_page_cannot_open_the_socket():
    with hosted() as host:
        for origin in ("http://elsewhere.test", "null", f"{host.link.base_url}0"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                async with raw_guest(host.link, options={"origin": origin}):
                    pass
        async with raw_guest(
            host.link, options={"origin": host.link.base_url, "compress": 15}
        ) as guest:
            assert await guest.receive("Welcome")
            assert not guest.socket.compress


async def test_the_newest_connection_wins_and_the_old_one_is_told_to_stop():
    with hosted(vs=()) as host:
        async with raw_guest(host.link) as old:
            token = (await old.receive("Welcome"))["token"]
            assert len(bytes.fromhex(token)) == 16
            async with raw_guest(host.link, token=token) as new:
                assert (await old.receive("Refused"))["reason"] == "moved"
                roster = await new.receive("Roster")
                assert [entry["presence"] for entry in roster["entries"]] == ["host", "here"]


def test_every_guest_gets_a_name_of_their_own_that_is_only_text():
    with hosted(vs=()) as host, joined(host.link, "ben"), joined(host.link, "You"):
        with joined(host.link, "\x1b[31mRed\x07"), joined(host.link, "Dizzy") as last:
            host.lobby.add_computer()
            wait_until(
                lambda: roster_names(last) == ["Ben", "ben 2", "Panda", "Red", "Dizzy", "Puddle"]
            )
        wait_until(lambda: roster_names(host) == ["Ben", "ben 2", "Panda", "Puddle"])


def test_a_bot_keeps_its_name_when_a_guest_asks_for_it(tmp_path):
    with hosted(vs=(write_bot(tmp_path),)) as host, joined(host.link, "bot") as guest:
        wait_until(lambda: roster_names(guest) == ["Ben", "Bot", "bot 2"])


def test_two_windows_with_one_name_on_one_computer_get_two_seats():
    with hosted(vs=()) as host, joined(host.link), joined(host.link, is_returning=False):
        assert roster_names(host) == ["Ben", "Ana", "Ana 2"]


def test_a_removed_guest_is_told_and_their_seat_is_kept_for_another():
    with hosted(vs=("guest", "guest")) as host, joined(host.link) as ana:
        host.lobby.remove(host.lobby.find_player("ana"))
        assert "taken you off" in str(wait_until(lambda: ana.end_reason))
        assert host.roster.seats_with_presence("free") == [1, 2]


def test_the_game_begins_by_itself_only_once_every_kept_seat_is_taken():
    with hosted(vs=("guest", "expert", "guest")) as host, joined(host.link):
        assert host.next_client() is None
        with joined(host.link, "Cy") as cy:
            seats = wait_for_client(host).game_info.seats
            assert [seat.player for seat in seats] == ["human", "human", "expert", "human"]
            assert wait_for_client(cy).game_info.seat == 3
