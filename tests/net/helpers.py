"""Helpers that run a real host and real guests in the test's own process, on 127.0.0.1."""

import asyncio
import os
from contextlib import asynccontextmanager, contextmanager, suppress
from unittest.mock import patch

import aiohttp
import msgspec
from aiohttp import web

from cardtui.app import joining
from cardtui.app.state import AppState
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.deal_file import DealFile
from cardtui.games.registry import VARIANTS
from cardtui.net.encryption import KeyPair, Side
from cardtui.net.protocol import VERSION, Key
from cardtui.session.encoding import encode
from cardtui.session.steps import Decide, GameOver, HandOver, HideHand, Wait
from cardtui.storage.host_state import ListenAddress
from tests.net.programs import TIMEOUT_SECONDS, data_dir_of, wait_until
from tests.session.helpers import app_state_as

# The class of event loop on which a host accepts connections. Only Windows has the first.
EVENT_LOOP_CLASS = getattr(asyncio, "ProactorEventLoop", asyncio.SelectorEventLoop)


def start_hosting(
    app_state, game="books", vs=("guest",), name="Ben", seed=None, deal=None, **rules
):
    """Start hosting a lobby on a free port, and return the host's session.

    `game` is a variant's name, `name` is the host's name, and `deal` is the path of a deal file.
    With `name=None` the host only watches.
    """
    app_state_as(name, app_state)
    lobby = app_state.new_lobby(VARIANTS[game], vs, rules, is_watching=name is None)
    lobby.seed = seed
    lobby.deal_file = DealFile(deal) if deal else None
    return app_state.host(lobby, ListenAddress("127.0.0.1", 0))


@contextmanager
def hosted(*arguments, **options):
    """Host a lobby for the length of a `with` block, and give the block the host's session."""
    app_state = AppState()
    try:
        yield start_hosting(app_state, *arguments, **options)
    finally:
        app_state.leave_network_session()


def app_state_of(name):
    """Return the app state of another person's computer, which has its own data directory."""
    with patch.dict(os.environ, CARDTUI_HOME=data_dir_of(name)):
        app_state = AppState()
    return app_state_as(name, app_state)


@contextmanager
def joined(link, name="Ana", device=None, is_scripted=False, is_returning=True):
    """Join a host as a terminal guest for a `with` block, and give the block the guest's session.

    Each `device` has its own data directory, and so its own seat tokens. The session is given a
    `notes()` method, which returns the new messages for the guest. If the host asks whether the
    guest is someone already at the table, `is_returning` is the answer.
    """
    app_state = app_state_as(name, app_state_of(device or name))
    app_state.is_scripted = is_scripted
    try:
        session = joining.join(app_state, str(link))
        session.notes = app_state.data_dir.take_messages
        session.wait_until_welcomed()
        if session.candidates:
            session.say_who(session.candidates[0].id if is_returning else "")
            session.wait_until_welcomed()
        yield session
    finally:
        app_state.leave_network_session()


def wait_for_client(session):
    """Wait for a session's next game to begin, and return the client for that game."""
    return wait_until(session.next_client)


def next_prompt(client, stop_at_manual_step=False):
    """Skip a client's waiting frames, and return the `Decide`, `Wait` or `GameOver` that follows.

    A manual step is returned too if `stop_at_manual_step` is true, and is otherwise confirmed at
    once.
    """
    while True:
        step = client.next_step()
        if isinstance(step, Decide | Wait | GameOver):
            return step
        if isinstance(step, HandOver):
            client.hand_over(step.seat)
        elif isinstance(step, HideHand):
            client.hide_hand()
        elif isinstance(step, ManualStep):
            if stop_at_manual_step:
                return step
            client.confirm_manual_step()


def wait_for_prompt(client, prompt_class=Decide):
    """Wait until a client's prompt is an instance of `prompt_class`, and return the prompt."""

    def matching_prompt():
        prompt = next_prompt(client, stop_at_manual_step=True)
        return prompt if isinstance(prompt, prompt_class) else None

    return wait_until(matching_prompt)


def play_together(clients, moves=10_000, after_each_move=lambda: None):
    """Play a number of moves, or to the end of the game, and return each client's last prompt.

    Each move is made by a client that has been asked for a move.
    """

    def prompts_if_ready():
        prompts = [next_prompt(client) for client in clients]
        is_move_due = any(isinstance(prompt, Decide) for prompt in prompts)
        is_over = all(isinstance(prompt, GameOver) for prompt in prompts)
        return prompts if is_move_due or is_over else None

    for move_number in range(moves):
        prompts = wait_until(prompts_if_ready)
        decisions = [
            (client, prompt)
            for client, prompt in zip(clients, prompts, strict=True)
            if isinstance(prompt, Decide)
        ]
        if not decisions:
            break

        client, decision = decisions[move_number % len(decisions)]
        legal_moves = client.game_info.variant.game_type.legal_moves(decision.view)
        # The factor 7 / 3 is arbitrary: it varies the chosen move in a repeatable way.
        client.play(legal_moves[move_number * 7 // 3 % len(legal_moves)])
        after_each_move()
    return prompts


def pair_of_ciphers():
    """Return the guest's and the host's ciphers for one connection."""
    guest_keys = KeyPair(Side.GUEST)
    host_keys = KeyPair(Side.HOST)
    return guest_keys.cipher_for(host_keys.public_key), host_keys.cipher_for(guest_keys.public_key)


class RawGuest:
    """A guest that sends and receives raw JSON, and so can break the protocol's rules."""

    def __init__(self, socket):
        self.socket = socket
        self.cipher = None
        self.texts = []  # The decrypted JSON text of every message received from the host so far.

    async def exchange_keys(self):
        key_pair = KeyPair(Side.GUEST)
        await self.socket.send_str(encode(Key(VERSION, key_pair.public_key)).decode())
        host_key = await self.socket.receive_json(timeout=TIMEOUT_SECONDS)
        self.cipher = key_pair.cipher_for(host_key["public_key"])

    async def send_text(self, text):
        """Encrypt any text, and send it to the host."""
        await self.socket.send_bytes(self.cipher.encrypt(text.encode()))

    async def send(self, kind, **fields):
        """Send the host a message of the type `kind`, with the given JSON fields."""
        await self.send_text(encode({"type": kind, **fields}).decode())

    async def receive_text(self):
        """Return the host's next message as text without its padding, or None if there is none."""
        received = await self.socket.receive(TIMEOUT_SECONDS)
        if received.type is not aiohttp.WSMsgType.BINARY:
            return None
        return self.cipher.decrypt(received.data).decode().rstrip()

    async def receive(self, kind=None, **required_fields):
        """Return the host's next message of the type `kind`, or None if the socket closes first.

        The message must also have a non-empty value for each key in `required_fields`.
        """
        while text := await self.receive_text():
            self.texts.append(text)
            message = msgspec.json.decode(text)
            if message["type"] == kind and all(message.get(key) for key in required_fields):
                return message
        return None


def hello_fields(link):
    """Return the fields of the shortest `Hello` message that gets a seat."""
    return {"code": link.code, "name": "Raw"}


@asynccontextmanager
async def open_websocket(link, **options):
    """Open a WebSocket to a host, and send nothing. Options go to aiohttp's `ws_connect`."""
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{link.base_url}/ws", **options) as socket,
    ):
        yield socket


@asynccontextmanager
async def raw_guest(link, *, hello=True, options=(), **fields):
    """Connect a `RawGuest` to a host, and by default send a `Hello` with `fields` added.

    `options` holds keyword arguments for aiohttp's `ws_connect`.
    """
    async with open_websocket(link, **dict(options)) as socket:
        guest = RawGuest(socket)
        await guest.exchange_keys()
        if hello:
            await guest.send("Hello", **hello_fields(link) | fields)
        yield guest


def roster_names(session):
    """Return the name in each seat of a session's roster."""
    return [entry.name for entry in session.roster.entries]


def drop_connections(host):
    """Drop every guest's connection without warning, as happens when the Wi-Fi fails."""
    server = host.server

    def drop_all():
        for handler in list(server._accepted):
            server._drop(handler)

    server._loop.call_soon_threadsafe(drop_all)


@asynccontextmanager
async def scripted_host(messages, handler=None, received=None):
    """Run a fake host that sends a fixed list of messages, and give the `with` block its link.

    The guest's messages are appended to the list `received`. A `handler` replaces the fake host's
    own handling of `/ws`.
    """

    async def send_script(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        key_pair = KeyPair(Side.HOST)
        guest_key = await socket.receive_json()
        cipher = key_pair.cipher_for(guest_key["public_key"])
        await socket.send_str(encode(Key(VERSION, key_pair.public_key)).decode())

        texts = [cipher.decrypt(await socket.receive_bytes())]
        with suppress(ConnectionError):
            for message in messages:
                text = message.encode() if isinstance(message, str) else encode(message)
                await socket.send_bytes(cipher.encrypt(text))

        async for guest_message in socket:
            texts.append(cipher.decrypt(guest_message.data))
            if b"Bye" in texts[-1]:
                break
        if received is not None:
            received.extend(map(msgspec.json.decode, texts))
        return socket

    app = web.Application()
    app.router.add_get("/ws", handler or send_script)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    yield f"127.0.0.1:{runner.addresses[0][1]}#KX7M4P"
    await runner.cleanup()
