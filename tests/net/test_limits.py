"""The host ignores or disconnects a guest who misbehaves, and the game goes on."""

import asyncio
import socket
import threading

import aiohttp
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtui.core.errors import InputError
from cardtui.games.gofish import Ask
from cardtui.net import protocol
from cardtui.net.protocol import Hello, Play
from cardtui.session.encoding import encode
from cardtui.session.steps import GameOver
from tests.net.helpers import hosted, joined, next_prompt, play_together, raw_guest, wait_for_client
from tests.net.programs import TIMEOUT_SECONDS, wait_until

JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=5,
)
VALID_MESSAGES = [Hello("KX7M4P", "Ana"), Play("abc", 7, Ask(1, 7))]


def moves_of(host):
    return host.runner.record.moves


def read_or_refuse(data):
    """Decode a guest's message. If decoding raises `InputError`, return a `Ping` instead."""
    try:
        return protocol.decode_guest_message(data)
    except InputError:
        return protocol.Ping()


@given(st.sampled_from(VALID_MESSAGES), st.data())
def test_a_message_with_any_bytes_changed_is_read_or_refused(message, data):
    valid = encode(message)
    start = data.draw(st.integers(0, len(valid)))
    end = data.draw(st.integers(start, len(valid)))
    damaged = valid[:start] + data.draw(st.binary(max_size=6)) + valid[end:]
    assert isinstance(read_or_refuse(damaged), protocol.GuestMessage)


@given(st.sampled_from(VALID_MESSAGES), st.data())
def test_a_message_with_any_value_changed_is_read_or_refused(message, data):
    fields = msgspec.to_builtins(message)
    part = data.draw(st.sampled_from([fields, fields.get("move", fields)]))
    part[data.draw(st.sampled_from(list(part)))] = data.draw(JSON_VALUES)
    assert isinstance(read_or_refuse(encode(fields)), protocol.GuestMessage)


async def test_a_guest_moves_only_for_their_own_seat_in_turn_legally_and_once():
    with hosted(seed=7) as host:
        async with raw_guest(host.link) as guest:
            await guest.receive("Welcome")
            ben = wait_for_client(host)
            game_id = (await guest.receive("Begin"))["game"]

            async def try_move(frames, move, frames_behind=0):
                answers = frames["first"] + len(frames["frames"]) - frames_behind
                await guest.send("Play", game=game_id, answers=answers, move=move)

            async def moves_made():
                await guest.send("Ping")
                await guest.receive("Ping")
                return [seat for seat, _ in moves_of(host)]

            await try_move(await guest.receive("Frames"), next_prompt(ben).view.legal[0])
            assert await moves_made() == []
            while hasattr(prompt := next_prompt(ben), "view"):
                ben.play(prompt.view.legal[0])
            turn = await guest.receive("Frames", moves=True)
            before = await moves_made()
            ranks_not_held = {*range(2, 15)} - {move["rank"] for move in turn["moves"]}
            await try_move(turn, Ask(0, min(ranks_not_held)))
            await try_move(turn, {"type": "war.TurnCards"})
            await try_move(turn, turn["moves"][0], frames_behind=1)
            assert await moves_made() == before
            # Send the same legal move three times, as repeated taps on a phone would.
            for _ in range(3):
                await try_move(turn, turn["moves"][0])
            await guest.receive("Frames")
            assert await moves_made() == [*before, 1]


async def test_a_guest_cannot_have_the_host_play_any_number_of_rounds():
    with hosted("war") as host:
        async with raw_guest(host.link) as guest:
            await guest.receive("Welcome")
            wait_for_client(host)
            game_id = (await guest.receive("Begin"))["game"]
            for rounds in (10**9, 0, -1, 1):
                move = {"type": "war.TurnCards", "rounds": rounds}
                await guest.send("Play", game=game_id, answers=1, move=move)
            # Wait on another thread, because on Windows the sends need the event loop to run.
            moves = await asyncio.to_thread(wait_until, lambda: moves_of(host))
            assert moves[0][1].count == 1


async def flood(send):
    for _ in range(200):
        await send()


MISBEHAVIOURS = {
    "malformed": lambda guest: guest.send_text("{"),
    "unknown": lambda guest: guest.send("Undo"),
    "nested": lambda guest: guest.send_text('{"x":' + "[" * 4000),
    "unencrypted text": lambda guest: guest.socket.send_str('{"type":"Ping"}'),
    "unencrypted bytes": lambda guest: guest.socket.send_bytes(b'{"type":"Ping"}'),
    "oversized": lambda guest: guest.send_text('{"type":"Ping"}'.ljust(4097)),
    "flood": lambda guest: flood(lambda: guest.send("Ping")),
    "flood of pings": lambda guest: flood(guest.socket.ping),
}


@pytest.mark.parametrize("misbehaviour", MISBEHAVIOURS)
async def test_a_misbehaving_guest_is_dropped_quietly_and_the_game_goes_on(misbehaviour, caplog):
    with hosted("pairs", vs=("guest", "guest"), refill="none") as host, joined(host.link) as ana:
        async with raw_guest(host.link) as guest:
            await guest.receive("Welcome")
            clients = [wait_for_client(host), wait_for_client(ana)]
            await asyncio.gather(MISBEHAVIOURS[misbehaviour](guest), return_exceptions=True)
            wait_until(lambda: host.can_stand_in)
        host.start_stand_ins()
        assert all(isinstance(prompt, GameOver) for prompt in play_together(clients))
    assert not caplog.records


async def test_a_message_of_just_the_limit_is_taken():
    with hosted() as host:
        async with raw_guest(host.link) as guest:
            await guest.send_text('{"type":"Ping"}'.ljust(4096))
            assert await guest.receive("Ping")


def is_disconnected(client_socket):
    """Read from a socket, and return whether the host closes the socket before a timeout."""
    client_socket.settimeout(TIMEOUT_SECONDS)
    try:
        while client_socket.recv(65536):
            pass
    except OSError as error:
        return not isinstance(error, TimeoutError)
    return True


@pytest.mark.parametrize(
    "first_bytes",
    [b"", b"GET / HT", b"GET / HTTP/1.1\r\nHost: x\r\n\r\n", b"\xff\x00nonsense\r\n\r\n"],
)
def test_a_connection_that_takes_no_seat_is_dropped_and_nothing_is_printed(
    first_bytes, monkeypatch, capfd
):
    monkeypatch.setattr("cardtui.net.server.JOIN_TIMEOUT_SECONDS", 0.1)
    with hosted() as host, socket.create_connection(("127.0.0.1", host.link.port)) as client_socket:
        client_socket.sendall(first_bytes)
        assert is_disconnected(client_socket)
    assert capfd.readouterr() == ("", "")


async def test_a_socket_that_never_says_hello_is_dropped(monkeypatch):
    monkeypatch.setattr("cardtui.net.server.JOIN_TIMEOUT_SECONDS", 0.5)
    with hosted() as host:
        async with raw_guest(host.link, hello=False) as silent:
            assert await silent.receive() is None


async def test_a_guest_who_answers_no_heartbeat_is_shown_as_away(monkeypatch):
    monkeypatch.setattr(protocol, "HEARTBEAT_SECONDS", 0.1)
    with hosted(vs=()) as host:
        async with raw_guest(host.link) as asleep:
            await asleep.receive("Welcome")
            wait_until(lambda: host.roster.absence_summary == "Raw is away.")


async def test_a_guest_who_reads_nothing_is_dropped_and_holds_nobody_up(monkeypatch):
    monkeypatch.setattr("cardtui.net.connection.SEND_TIMEOUT_SECONDS", 0.2)
    monkeypatch.setattr(
        "cardtui.session.game_info.GameInfo.describe_rules", lambda self: ["x" * 20_000_000]
    )
    with hosted("war", rounds=5) as host:
        async with raw_guest(host.link) as slow:
            await slow.receive("Welcome")
            (over,) = play_together([wait_for_client(host)])
            wait_until(lambda: host.roster.absence_summary == "Raw is away.")
    assert over.result


def test_a_crowd_of_idle_connections_gives_way_to_a_guest(monkeypatch, exit_stack):
    monkeypatch.setattr("cardtui.net.server.JOIN_TIMEOUT_SECONDS", 3600)
    with hosted() as host:
        address = ("127.0.0.1", host.link.port)
        crowd = [exit_stack.enter_context(socket.create_connection(address)) for _ in range(110)]
        assert all(map(is_disconnected, crowd[:10]))
        with joined(host.link):
            assert host.roster.seats_with_presence("here") == [1]


async def test_a_slow_disk_blocks_no_socket(monkeypatch):
    may_save = threading.Event()
    with hosted("war") as host:
        async with raw_guest(host.link) as guest:
            await guest.receive("Welcome")
            wait_for_client(host)
            game_id = (await guest.receive("Begin"))["game"]
            monkeypatch.setattr("os.fsync", lambda file: may_save.wait(TIMEOUT_SECONDS))
            await guest.send("Play", game=game_id, answers=1, move={"type": "war.TurnCards"})
            await guest.send("Ping")
            await guest.receive("Ping")
            assert "Turned" not in "".join(guest.texts)
            may_save.set()
            assert await guest.receive("Frames", first=True)


async def test_the_web_page_is_light_and_strict_and_no_other_file_is_served():
    with hosted() as host:
        async with aiohttp.ClientSession(host.link.base_url) as session:
            page = await session.get("/")
            policy = page.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'")
            assert "unsafe" not in policy
            for path in (
                "/..%2fserver.py",
                "/server.py",
                "/web/main.js",
                "/styles/..%2f..%2fserver.py",
            ):
                assert (await session.get(path)).status == 404

        async with aiohttp.ClientSession(host.link.base_url, auto_decompress=False) as session:
            bodies = [
                await (await session.get(f"/{name}")).read() for name in host.server._web_files
            ]
    assert 10_000 < sum(map(len, bodies)) < 100_000
