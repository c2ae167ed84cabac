"""A terminal guest's connection to a session that another computer is hosting."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any, Protocol

import aiohttp
from msgspec import structs

from cardtui.core.errors import InputError, SessionClosed, SessionLost
from cardtui.games.record.model import Record
from cardtui.net import protocol
from cardtui.net.encryption import TAG_BYTES, Cipher, KeyPair, Side
from cardtui.net.guest_list import MAX_SEATS
from cardtui.net.host_text import clean_entry, clean_roster, clean_text, explain_refusal
from cardtui.net.link import Link
from cardtui.net.protocol import (
    Begin,
    Bye,
    Frames,
    GuestMessage,
    Hello,
    HostMessage,
    Key,
    Note,
    Refused,
    Welcome,
)
from cardtui.net.remote_client import RemoteClient
from cardtui.session.encoding import encode
from cardtui.session.interface import GameClient, PlayAgainAnswer, Session
from cardtui.session.lobby.player import Preferences
from cardtui.session.lobby.roster import Roster, RosterEntry
from cardtui.session.steps import GameOver

# How long the host is given to accept a connection and welcome the guest.
CONNECT_TIMEOUT_SECONDS = 5.0
# The pause before each attempt to reconnect. The last pause is repeated for all later attempts.
RETRY_PAUSES_SECONDS = (0.05, 0.2, 0.5, 1.0)
# After this long without a connection, the guest is told that the host has gone.
HOST_GONE_SECONDS = 4.0
# After this long without a connection, the guest stops trying to reconnect.
GIVE_UP_SECONDS = 15 * 60.0
# The most finished games that are kept for a guest who has yet to look at them.
MAX_MISSED_GAMES = 50
MAX_TOKEN_LENGTH = 64
HOST_GONE_MESSAGE = "The host has gone. Waiting for it to come back, unless it has a new link."


class TokenFile(Protocol):
    """The storage for a guest's seat token. `cardtui.storage.seat_token.SeatToken` provides it."""

    token: str

    def save(self, token: str) -> None:
        """Store the token with which the host has welcomed the guest."""

    def release(self, forget_link: bool) -> None:
        """Stop using the seat token. With `forget_link`, also remove the menu's rejoin item."""


class _AskedWho(Exception):
    """Raised to end a connection on which the host has asked which of some guests the user is."""

    def __init__(self, candidates: tuple[RosterEntry, ...]) -> None:
        self.candidates = candidates


class RemoteSession(Session):
    """A `Session` that another computer hosts, as a terminal guest sees it.

    A background thread runs the WebSocket, and reconnects whenever the connection drops.
    """

    is_host = False
    link: Link

    def __init__(
        self,
        link: Link,
        hello: Hello,
        token_file: TokenFile,
        save_record: Callable[[Record], None],
        show_note: Callable[[str], None],
    ) -> None:
        """Start connecting to the host in the background.

        `save_record` is called with each finished game. `show_note` is called with each sentence
        that the host addresses to this guest alone.
        """
        super().__init__()
        self.link = link
        self.preferences = hello.preferences
        # True once the host has welcomed the guest, either to a seat or to the waiting list.
        self.is_welcomed = False
        self._hello = hello
        # The guest's answer to "Who are you?", which the connection waits for once it has asked.
        self._claim: asyncio.Queue[str] = asyncio.Queue()
        self._token_file = token_file
        self._save_record = save_record
        self._show_note = show_note

        self._roster = Roster()
        self._client: RemoteClient | None = None
        # The game client that `next_client` last returned, kept so that each is returned once.
        self._delivered_client: GameClient | None = None
        # The finished games that the host replaced before the front end took them, as happens to a
        # guest who was offline or slow. They are shown, oldest first, before the newest game.
        self._missed_clients = deque[RemoteClient](maxlen=MAX_MISSED_GAMES)
        self._outbox: asyncio.Queue[GuestMessage] = asyncio.Queue()
        self._is_leaving = False
        self._disconnected_at = time.monotonic()
        self._retry_count = 0

        self._loop_started = Event()
        self._host_has_answered = Event()
        self._thread = Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self._thread.start()
        self._loop_started.wait()

    @property
    def roster(self) -> Roster:
        return self._roster

    def wait_until_welcomed(self) -> None:
        """Block until the host welcomes the guest or asks who they are.

        Raise `SessionLost` if joining fails.
        """
        self._host_has_answered.wait()
        if self.end_reason and not self.is_welcomed:
            raise self.end_reason

    def say_who(self, player_id: str) -> None:
        self.candidates = ()
        self._host_has_answered.clear()
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._claim.put_nowait, player_id)

    def next_client(self) -> GameClient | None:
        """Return the client for the next game to show, or None if no new game has begun.

        A new game also switches off Auto, the setting that plays the guest's cards for them in War.
        """
        while self._missed_clients:
            missed_client = self._missed_clients.popleft()
            # The connection's thread may have queued a game just as the front end was taking it.
            if missed_client is not self._delivered_client:
                return missed_client

        client = self._client
        if client is self._delivered_client:
            return None
        self._delivered_client = client
        self.has_next_game = False

        if self.preferences.is_auto:
            self.set_preferences(structs.replace(self.preferences, is_auto=False))
        return client

    def set_preferences(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self._send(preferences)

    def play_again(self, over: GameOver, answer: PlayAgainAnswer) -> None:
        """Tell the host that the guest wants another game. Only the host can start that game."""
        self.set_preferences(structs.replace(self.preferences, again_after=over.record.id))

    def close(self) -> str:
        """Say goodbye to the host if connected, and stop the background thread."""
        self._is_leaving = True
        if self.is_welcomed and not self.connection_problem:
            self._send(Bye())
            self._thread.join(timeout=1)

        # `RuntimeError` means that the event loop has already stopped.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(timeout=1)

        # Leaving a finished game stores it in the guest's history, even if it was never shown.
        for client in (*self._missed_clients, self._client):
            if client:
                client.leave()

        is_closed_by_host = isinstance(self.end_reason, SessionClosed)
        self._token_file.release(forget_link=is_closed_by_host or not self.is_welcomed)
        return ""

    def _send(self, message: GuestMessage) -> None:
        """Queue a message for the host, from any thread. Do nothing if the session has ended."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(lambda: self._outbox.put_nowait(message))

    async def _run(self) -> None:
        """Stay connected until the session ends, and then set `end_reason` and tell the front end.

        This coroutine is the background thread's main function.
        """
        self._loop = asyncio.get_running_loop()
        self._task = asyncio.create_task(self._stay_connected())
        self._loop_started.set()
        try:
            await self._task
        except SessionLost as error:
            self.end_reason = error
        except InputError as error:
            self.end_reason = SessionLost(f"that host is not playing by the rules ({error})")
        except asyncio.CancelledError:
            pass
        finally:
            self.end_reason = self.end_reason or SessionLost("the connection has ended")
            if self._client:
                self._client.mark_lost(self.end_reason)
            self._host_has_answered.set()
            self.on_change()

    async def _stay_connected(self) -> None:
        """Connect to the host, and reconnect after each disconnection until the guest leaves."""
        trace_config = aiohttp.TraceConfig()
        trace_config.on_request_redirect.append(_refuse_redirect)
        async with aiohttp.ClientSession(trace_configs=[trace_config]) as http_session:
            while True:
                try:
                    with suppress(aiohttp.ClientError, OSError):
                        await self._run_connection(http_session)
                except _AskedWho as question:
                    await self._ask_user_who(question.candidates)
                    continue
                if self._is_leaving:
                    return
                await self._wait_before_retry()

    async def _ask_user_who(self, candidates: tuple[RosterEntry, ...]) -> None:
        """Have the front end ask which guest the user is, and answer in the next `Hello`."""
        self.candidates = tuple(map(clean_entry, candidates[:MAX_SEATS]))
        self._host_has_answered.set()
        self.on_change()
        self._hello = structs.replace(self._hello, claim=await self._claim.get())

    async def _wait_before_retry(self) -> None:
        """Tell the front end that the connection is down, and pause before reconnecting.

        Raise `SessionLost` if the first connection failed, or the host has been gone too long.
        """
        if not self.is_welcomed:
            raise SessionLost(
                f"no table answers at {self.link.base_url}: check the link, and that you are on "
                "the host's network"
            )

        if self._retry_count == 0:
            self._disconnected_at = time.monotonic()
        seconds_disconnected = time.monotonic() - self._disconnected_at
        if seconds_disconnected > GIVE_UP_SECONDS:
            raise SessionLost("the host has not come back: join again once it has")

        if self._roster.halt:
            self.connection_problem = self._roster.halt
        elif seconds_disconnected > HOST_GONE_SECONDS:
            self.connection_problem = HOST_GONE_MESSAGE
        else:
            self.connection_problem = "Reconnecting."
        self.on_change()

        pause_index = min(self._retry_count, len(RETRY_PAUSES_SECONDS) - 1)
        await asyncio.sleep(RETRY_PAUSES_SECONDS[pause_index])
        self._retry_count += 1

    async def _run_connection(self, http_session: aiohttp.ClientSession) -> None:
        """Open one WebSocket to the host, and handle the host's messages until it closes.

        Raise `ConnectionError` when the socket closes, or if a message does not decrypt.
        """
        async with (
            asyncio.timeout(CONNECT_TIMEOUT_SECONDS) as deadline,
            http_session.ws_connect(
                f"{self.link.base_url}/ws",
                heartbeat=protocol.HEARTBEAT_SECONDS,
                max_msg_size=protocol.MAX_HOST_MESSAGE_BYTES + TAG_BYTES + 1,
                timeout=aiohttp.ClientWSTimeout(ws_close=0.5),
            ) as socket,
        ):
            cipher = await _exchange_keys(socket)
            send_task = asyncio.create_task(self._send_loop(socket, cipher))
            try:
                while True:
                    ciphertext = await _receive(socket, aiohttp.WSMsgType.BINARY)
                    self._handle_message(protocol.decode_host_message(cipher.decrypt(ciphertext)))
                    if self.is_welcomed:
                        deadline.reschedule(None)
                        self._retry_count = 0
                    self.on_change()
            finally:
                send_task.cancel()

    async def _send_loop(self, socket: aiohttp.ClientWebSocketResponse, cipher: Cipher) -> None:
        """Greet the host with a `Hello`, and then send each message as it is queued.

        After a reconnection, first resend the guest's latest answer, such as a move, if the host
        has not confirmed it.
        """
        hello = structs.replace(self._hello, preferences=self.preferences)
        client = self._client
        # Drop any messages that were queued for an earlier connection. Only the guest's latest
        # answer, such as a move, still matters, and that is resent below.
        self._outbox = asyncio.Queue()
        if client:
            hello = structs.replace(hello, game_id=client.game_id, seen=client.frames_received)

        async def send(message: GuestMessage) -> None:
            await socket.send_bytes(cipher.encrypt(encode(message)))

        with suppress(aiohttp.ClientError, OSError):
            await send(hello)
            pending_answer = client.pending_answer if client else None
            if pending_answer:
                await send(pending_answer)
            while True:
                await send(await self._outbox.get())

    def _handle_message(self, message: HostMessage) -> None:
        """Act on one message from the host. Raise `SessionLost` if the message is a refusal."""
        match message:
            case Refused("who", _, candidates) if candidates and self._may_be_asked_who:
                raise _AskedWho(candidates)
            case Refused(reason):
                explanation = explain_refusal(message)
                raise SessionClosed(explanation) if reason == "closed" else SessionLost(explanation)
            case Welcome(token):
                self._handle_welcome(token[:MAX_TOKEN_LENGTH])
            case Roster():
                self._roster = clean_roster(message)
                self.connection_problem = self._roster.halt
            case Note(text):
                self._show_note(clean_text(text))
            case Begin():
                self._handle_begin(message)
            case Frames() if self._client:
                self._client.receive_frames(message)

    @property
    def _may_be_asked_who(self) -> bool:
        """Whether the host may ask who the guest is, which it does at most once, before a seat."""
        return self._hello.claim is None and not self.is_welcomed

    def _handle_begin(self, begin: Begin) -> None:
        """Replace the current game's client with one for the game that the host has begun."""
        if old_client := self._client:
            old_client.mark_lost(SessionLost("the table has gone on to another game"))
            is_unshown = old_client is not self._delivered_client
            if is_unshown and old_client.is_over and old_client.game_id != begin.game_id:
                self._missed_clients.append(old_client)
        self._client = RemoteClient(self, begin, self._send, self._save_record)
        self.has_next_game = True

    def _handle_welcome(self, token: str) -> None:
        if not self.is_welcomed:
            self._token_file.save(token)
        # Reconnect with the seat's token only. With the join code as well, a guest who had lost
        # their seat would be let in again as a newcomer, without having asked to be.
        self._hello = structs.replace(
            self._hello, token=token, code="", returning_to=self.link.code
        )
        self.is_welcomed = True
        self.connection_problem = ""
        self._host_has_answered.set()


async def _exchange_keys(socket: aiohttp.ClientWebSocketResponse) -> Cipher:
    """Send the host a new public key, receive the host's, and return the connection's cipher.

    Raise `SessionLost` if the host uses another version of the protocol.
    """
    key_pair = KeyPair(Side.GUEST)
    await socket.send_str(encode(Key(protocol.VERSION, key_pair.public_key)).decode())
    reply = protocol.decode_host_key(await _receive(socket, aiohttp.WSMsgType.TEXT))
    if isinstance(reply, Refused):
        raise SessionLost(protocol.REFUSALS["version"])
    return key_pair.cipher_for(reply.public_key)


async def _receive(
    socket: aiohttp.ClientWebSocketResponse, expected_type: aiohttp.WSMsgType
) -> Any:
    """Return the next text or bytes from the host.

    Raise `ConnectionError` if the socket closes, fails or receives data of the other type.
    """
    message = await socket.receive()
    if isinstance(message.data, aiohttp.WebSocketError):
        raise InputError("it sent something too large or malformed")
    if message.type is not expected_type:
        raise ConnectionError
    return message.data


async def _refuse_redirect(*trace_arguments: Any) -> None:
    """Raise `InputError` on an HTTP redirect, so that a host cannot send a guest elsewhere."""
    raise InputError("it points to somewhere else")
