"""The host's end of one guest's WebSocket, from the exchange of keys until the socket closes."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

from cardtui.core.errors import InputError
from cardtui.net import protocol
from cardtui.net.encryption import TAG_BYTES, Cipher, KeyPair, Side
from cardtui.net.guest_feed import GuestFeed
from cardtui.net.guest_list import GuestList
from cardtui.net.protocol import (
    Bye,
    Done,
    GuestMessage,
    Hello,
    HostMessage,
    Key,
    Ping,
    Play,
    RefusalError,
    Refused,
)
from cardtui.session.encoding import encode
from cardtui.session.lobby.player import Preferences

SEND_TIMEOUT_SECONDS = 10.0
# Seconds to wait before refusing a wrong code. The delay slows down anyone who is guessing.
WRONG_CODE_DELAY_SECONDS = 1.0
# How long the last messages are given to reach a guest when the guest's socket is being closed.
CLOSE_TIMEOUT_SECONDS = 2.0
# A guest who sends messages faster than this is disconnected. Accepted moves are not counted.
MAX_MESSAGES_PER_SECOND = 20


class Connection:
    """Passes messages between one guest's WebSocket and that guest's `GuestFeed`."""

    _cipher: Cipher  # This is set by `_exchange_keys`.

    def __init__(self, guest_list: GuestList) -> None:
        # The server sets this event whenever there may be new messages to send to the guest.
        self.wake_event = asyncio.Event()
        # The server sets this flag to end the connection once all messages have been sent.
        self.is_closing = False
        self.socket = web.WebSocketResponse(
            timeout=CLOSE_TIMEOUT_SECONDS,
            heartbeat=protocol.HEARTBEAT_SECONDS,
            # Pings are answered by this class, not by aiohttp, so that the rate limit counts pings.
            autoping=False,
            compress=False,
            max_msg_size=protocol.MAX_GUEST_MESSAGE_BYTES + TAG_BYTES + 1,
        )
        self._guest_list = guest_list
        self._recent_message_times: deque[float] = deque(maxlen=MAX_MESSAGES_PER_SECOND)

    async def serve(self, address: str, on_accepted: Callable[[], None]) -> None:
        """Handle one guest's connection until it ends. `address` is the guest's IP address.

        `on_accepted` is called once the guest has a seat or a place on the waiting list. A message
        that is malformed or does not decrypt, a flood of messages, a disconnection or a timeout
        ends the connection without raising an error.
        """
        with suppress(InputError, OSError):
            greeting = await self._receive(WSMsgType.TEXT)
            if protocol.decode_greeting(greeting).version == protocol.VERSION:
                await self._exchange_keys(protocol.decode_guest_key(greeting))
                await self._serve_guest(address, on_accepted)
            else:
                await self._send_unencrypted(RefusalError("version").message)
            await asyncio.wait_for(self.socket.close(), CLOSE_TIMEOUT_SECONDS)

    async def _exchange_keys(self, guest_key: Key) -> None:
        """Make this connection's key pair and cipher, and send the guest the public key."""
        key_pair = KeyPair(Side.HOST)
        self._cipher = key_pair.cipher_for(guest_key.public_key)
        await self._send_unencrypted(Key(protocol.VERSION, key_pair.public_key))

    async def _serve_guest(self, address: str, on_accepted: Callable[[], None]) -> None:
        """Read the guest's `Hello`, and exchange messages until the guest leaves or is refused."""
        hello = await self._receive_message()
        if not isinstance(hello, Hello):
            raise InputError("a guest begins with a hello")

        try:
            feed = GuestFeed(self._guest_list, hello, address)
            on_accepted()
            await self._exchange_messages(feed)
        except RefusalError as refusal:
            if refusal.message.reason in ("code", "other-table", "guesses"):
                await asyncio.sleep(WRONG_CODE_DELAY_SECONDS)
            await self._send(refusal.message)

    async def _exchange_messages(self, feed: GuestFeed) -> None:
        """Run the send loop and the receive loop together, until either loop ends or fails."""
        tasks = [
            asyncio.create_task(self._send_loop(feed)),
            asyncio.create_task(self._receive_loop(feed)),
        ]
        try:
            finished_tasks, _ = await asyncio.wait(tasks, return_when="FIRST_COMPLETED")
            # If a finished task failed, `gather` raises that task's exception here.
            await asyncio.gather(*finished_tasks)
        finally:
            feed.close(has_left=False)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _send_loop(self, feed: GuestFeed) -> None:
        """Send the guest each message that `feed` produces, until the connection is to close."""
        while True:
            self.wake_event.clear()
            while message := feed.next_message():
                await self._send(message)
            if self.is_closing:
                return
            await self.wake_event.wait()

    async def _receive_loop(self, feed: GuestFeed) -> None:
        """Handle each message from the guest. Raise `RefusalError` to confirm the guest's `Bye`."""
        while True:
            message = await self._receive_message()
            if isinstance(message, Bye):
                feed.close(has_left=True)
                raise RefusalError("left")

            is_accepted_answer = isinstance(message, Play | Done) and feed.submit_answer(message)
            if not is_accepted_answer:
                self._count_towards_rate_limit()

            if isinstance(message, Ping):
                await self._send(message)
            elif isinstance(message, Preferences):
                feed.set_preferences(message)

    async def _receive_message(self) -> GuestMessage:
        """Return the guest's next message, decrypted and decoded."""
        ciphertext = await self._receive(WSMsgType.BINARY)
        return protocol.decode_guest_message(self._cipher.decrypt(ciphertext))

    async def _receive(self, expected_type: WSMsgType) -> Any:
        """Return the next text or bytes from the socket, answering any pings that come first.

        Raise `ConnectionError` if the socket closes, fails or receives data of the other type.
        """
        while True:
            message = await self.socket.receive()
            if message.type is expected_type:
                return message.data
            if message.type not in (WSMsgType.PING, WSMsgType.PONG):
                raise ConnectionError

            self._count_towards_rate_limit()
            if message.type is WSMsgType.PING:
                await asyncio.wait_for(self.socket.pong(message.data), SEND_TIMEOUT_SECONDS)

    def _count_towards_rate_limit(self) -> None:
        """Count one message, and raise `InputError` if the guest has sent too many in a second."""
        now = time.monotonic()
        times = self._recent_message_times
        if len(times) == MAX_MESSAGES_PER_SECOND and now - times[0] < 1:
            raise InputError("too many messages")
        times.append(now)

    async def _send(self, message: HostMessage) -> None:
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            await self.socket.send_bytes(self._cipher.encrypt(encode(message)))

    async def _send_unencrypted(self, message: Key | Refused) -> None:
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            await self.socket.send_frame(encode(message), WSMsgType.TEXT)
