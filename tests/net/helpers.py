"""A real host and real guests in this process, on 127.0.0.1."""

import os
from contextlib import asynccontextmanager, contextmanager, suppress
from unittest.mock import patch

import aiohttp
import msgspec
from aiohttp import web

from cardtui.app.state import AppState
from cardtui.games.deal_file import DealFile
from cardtui.games.registry import VARIANTS, ManualStep
from cardtui.net.protocol import VERSION
from cardtui.session.encoding import encode
from cardtui.session.lobby.lobby import create_lobby
from cardtui.session.steps import Decide, GameOver, HandOver, Wait
from cardtui.storage.host_state import ListenAddress
from tests.net.programs import PATIENCE, home_of, until


def open_table(app_state, game="books", vs=("guest",), name="Ben", seed=None, deal=None, **rules):
    lobby = create_lobby(VARIANTS[game], vs, name, rules)
    lobby.seed, lobby.deal_file = seed, deal and DealFile(deal)
    return app_state.host(lobby, ListenAddress("127.0.0.1", 0))


@contextmanager
def hosted(*arguments, **options):
    app_state = AppState()
    try:
        yield open_table(app_state, *arguments, **options)
    finally:
        app_state.leave_network_session()


def app_state_of(name):
    """A club on another computer, which has a home of its own."""
    with patch.dict(os.environ, CARDTUI_HOME=home_of(name)):
        app_state = AppState()
    app_state.settings.values.name = name
    return app_state


@contextmanager
def joined(link, name="Ana", device=None, is_scripted=False):
    app_state = app_state_of(device or name)
    app_state.is_scripted = is_scripted
    try:
        table = app_state.join(str(link), name)
        table.notes = app_state.data_dir.take_messages
        table.wait_until_seated()
        yield table
    finally:
        app_state.leave_network_session()


def client_at(table):
    return until(table.next_client)


def prompt_of(client, by_hand=False):
    """Show all that is waiting, and return what follows it: a gesture too, if `by_hand`."""
    while not isinstance(step := client.next_step(), Decide | Wait | GameOver):
        if by_hand and isinstance(step, ManualStep):
            break
        if isinstance(step, HandOver):
            client.hand_over(step.seat)
        elif isinstance(step, ManualStep):
            client.confirm_manual_step()
    return step


def asked(client, kind=Decide):
    """The chair's next prompt of this kind."""
    return until(lambda: isinstance(step := prompt_of(client, by_hand=True), kind) and step)


def play_together(clients, moves=10_000, each_move=lambda: None):
    """Make so many moves, each for whichever chair is asked. Returns each chair's last prompt."""
    for number in range(moves):

        def ready():
            prompts = [prompt_of(client) for client in clients]
            is_due = any(isinstance(it, Decide) for it in prompts)
            return (is_due or all(isinstance(it, GameOver) for it in prompts)) and prompts

        prompts = until(ready)
        asked = [(c, it) for c, it in zip(clients, prompts, strict=True) if isinstance(it, Decide)]
        if not asked:
            break
        client, decide = asked[number % len(asked)]
        legal = client.game_info.variant.game_type.legal_moves(decide.view)
        client.play(legal[number * 7 // 3 % len(legal)])
        each_move()
    return prompts


class RawGuest:
    """Someone who speaks the protocol by hand, and may speak it badly."""

    def __init__(self, socket):
        self.socket, self.texts = socket, []

    async def say(self, kind, **fields):
        await self.socket.send_str(msgspec.json.encode({"type": kind, **fields}).decode())

    async def hear(self, kind=None, **fields):
        """The next message of this kind, or None once the host has hung up."""
        while (got := await self.socket.receive(PATIENCE)).type is aiohttp.WSMsgType.TEXT:
            self.texts.append(got.data)
            message = msgspec.json.decode(got.data)
            if message["type"] == kind and all(message.get(key) for key in fields):
                return message
        return None


def hello_fields(link):
    """Return the fields of the shortest hello that gets a seat."""
    return {"version": VERSION, "code": link.code, "name": "Raw"}


@asynccontextmanager
async def raw_guest(link, *, hello=True, options=(), **fields):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{link.base_url}/ws", **dict(options)) as socket,
    ):
        guest = RawGuest(socket)
        if hello:
            await guest.say("Hello", **hello_fields(link) | fields)
        yield guest


def names(table):
    return [entry.name for entry in table.roster.entries]


def cut_lines(host):
    """As a Wi-Fi that drops out would, with no farewell."""
    server = host.server
    server._loop.call_soon_threadsafe(lambda: [server._drop(line) for line in [*server._seated]])


@asynccontextmanager
async def saying(messages, answer=None, heard=None):
    """The link of a host that says these whatever it is told, which it adds to `heard`."""

    async def socket(request):
        await (ws := web.WebSocketResponse()).prepare(request)
        texts = [await ws.receive_str()]
        with suppress(ConnectionError):
            for message in messages:
                await ws.send_str(message if isinstance(message, str) else encode(message).decode())
        async for got in ws:
            texts.append(got.data)
            if "Bye" in got.data:
                break
        (heard if heard is not None else []).extend(map(msgspec.json.decode, texts))
        return ws

    app = web.Application()
    app.router.add_get("/ws", answer or socket)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    yield f"127.0.0.1:{runner.addresses[0][1]}#KX7M4P"
    await runner.cleanup()
