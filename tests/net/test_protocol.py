"""This protocol version's messages match the recordings. Changing them needs a new version."""

import asyncio
import json
import re

import pytest
from aiohttp import web

from cardtui import Record
from cardtui.app import joining
from cardtui.cli import run
from cardtui.games.base.manual_step import ManualStep
from cardtui.net.protocol import REFUSALS, VERSION
from cardtui.session.steps import GameOver
from tests.net.helpers import (
    app_state_of,
    hosted,
    joined,
    open_websocket,
    play_together,
    raw_guest,
    roster_names,
    scripted_host,
    wait_for_client,
)
from tests.net.recordings import RECORDED_GAME_OPTIONS, recorded


def summary_of(messages):
    """Return what a host sent, leaving out ids, times, wording and how frames were batched."""
    messages = json.loads(re.sub(r"guest-[0-9a-f]{16}", "guest", json.dumps(messages)))
    begin = next(message for message in messages if message["type"] == "Begin")
    roster = next(message for message in messages if message.get("is_playing"))
    batches = [message for message in messages if message["type"] == "Frames"]
    last = batches[-1]
    return {
        "fields": {(message["type"], *message) for message in messages},
        "roster": roster | {"rules": "", "outlook": ""},
        "begin": begin | {"game": "", "rules": ""},
        "frames": [frame for batch in batches for frame in batch["frames"]],
        "decisions": [(batch["prompt"], batch["moves"]) for batch in batches if batch["moves"]],
        "end": (last["tally"], last["verdict"], Record.from_json(last["prompt"]["record"]).moves),
    }


@pytest.mark.parametrize("variant", RECORDED_GAME_OPTIONS)
async def test_the_recorded_guest_is_told_what_it_was_told_in_the_recording(variant):
    hello, *plays, _bye = recorded(variant, "guest")
    with hosted(variant, name=None, **RECORDED_GAME_OPTIONS[variant]) as host:
        async with raw_guest(host.link, **hello | {"code": host.link.code}) as guest:
            await guest.receive("Roster")
            wait_for_client(host)
            game_id = (await guest.receive("Begin"))["game"]
            for move in plays:
                await guest.receive("Frames", moves=True)
                await guest.send("Play", **move | {"game": game_id})
            await guest.receive("Frames", tally=True)
    received = [json.loads(text) for text in guest.texts]
    assert summary_of(received) == summary_of(recorded(variant, "host"))


async def test_a_piped_guest_plays_hands_on_at_the_recorded_host_and_sends_no_manual_step():
    host_messages = [json.dumps(message) for message in recorded("pairs", "host")]
    app_state = app_state_of("Ana")
    app_state.is_scripted = True
    app_state.settings.values.hands_on = "on"

    def play_and_count_manual_steps(link):
        client = wait_for_client(joining.join(app_state, link))
        manual_steps = 0
        while not isinstance(step := client.next_step(), GameOver):
            if isinstance(step, ManualStep):
                manual_steps += 1
            client.confirm_manual_step()
        client.session.play_again(step, "yes")
        app_state.leave_network_session()
        return manual_steps

    sent = []
    async with scripted_host(host_messages, received=sent) as link:
        assert await asyncio.to_thread(play_and_count_manual_steps, link) > 0
    assert [message["type"] for message in sent] == ["Hello", "Preferences", "Bye"]


@pytest.mark.parametrize(
    ("variant", "vs", "rules"),
    [
        ("war", ("guest", "computer"), {}),
        ("war", ("guest",), {"pickup": "pile"}),
        ("war", ("guest",), {"fighters": "all"}),
        ("books", ("guest",), {"give": "one"}),
        ("pairs", ("guest",), {"end": "pond"}),
    ],
)
def test_a_guest_plays_by_the_hosts_house_rules(variant, vs, rules):
    with hosted(variant, vs, seed=3, **rules) as host, joined(host.link) as ana:
        hosts_end, anas_end = play_together([wait_for_client(host), wait_for_client(ana)])
    assert hosts_end.record.rules == anas_end.record.rules == host.lobby.rules


# Real messages from release 1.2.0: a guest's `Hello`, and a host's refusal of another version.
(VERSION_1_HELLO,) = recorded("version-1", "guest")
(VERSION_1_REFUSAL,) = recorded("version-1", "host")
VERSION_REFUSAL = {"type": "Refused", "reason": "version", "words": REFUSALS["version"]}


async def answers_to(link, hello):
    """Send a host a first message, and return all that the host sends before disconnecting."""
    async with open_websocket(link) as socket:
        await socket.send_json(hello)
        return [message.json() async for message in socket]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"code": "WRONG1"},
        {"knows": []},
        {"wants_words": True},
        {"name": 7, "seen": -1, "preferences": "none"},
        {"type": "Knock"},
        {"version": VERSION + 1},
    ],
    ids=str,
)
async def test_a_guest_of_another_version_is_refused_whatever_else_its_hello_holds(changes):
    with hosted() as host:
        hello = VERSION_1_HELLO | {"code": host.link.code} | changes
        assert await answers_to(host.link, hello) == [VERSION_REFUSAL]
        assert host.roster.seats_with_presence("free") == [1]


async def test_a_hello_of_another_version_does_not_move_the_seat_whose_token_it_gives():
    with hosted() as host, joined(host.link):
        ana = host.lobby.players[1]
        connection = ana.connection
        hello = VERSION_1_HELLO | {"code": "", "token": ana.token}
        assert await answers_to(host.link, hello) == [VERSION_REFUSAL]
        assert roster_names(host) == ["Ben", "Ana"]
        assert ana.connection is connection


async def test_joining_a_host_of_version_1_ends_with_one_line_that_says_what_to_do(capsys):
    received = []

    async def refuse_as_version_1(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        received.append(await socket.receive_json())
        await socket.send_json(VERSION_1_REFUSAL)
        return socket

    async with scripted_host([], refuse_as_version_1) as link:
        assert await asyncio.to_thread(run, ["join", link]) == 2
    assert [set(message) for message in received] == [{"type", "version", "public_key"}]
    assert received[0]["version"] == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "another version" in line
    assert "update the older" in line
