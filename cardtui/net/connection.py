"""One guest's socket, at the host's end, from the hello until it is cut or sent away."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web

from cardtui.core.errors import InputError
from cardtui.net import protocol
from cardtui.net.guest_feed import GuestFeed
from cardtui.net.guest_list import GuestList
from cardtui.net.protocol import Bye, Done, Hello, HostMessage, Ping, Play, RefusalError
from cardtui.session.encoding import encode
from cardtui.session.lobby.player import Preferences

SENT_WITHIN = 10.0  # seconds
WRONG_CODE_WAIT = 1.0  # seconds
CLOSE_TIMEOUT = 2.0  # seconds for the last messages to get out
IDLE_MESSAGES = 20  # in a second, not counting moves that were due


class Connection:
    def __init__(self, guests: GuestList) -> None:
        self.wake_event = asyncio.Event()  # set whenever there may be something to send
        self.is_closing = False
        self.socket = web.WebSocketResponse(
            timeout=CLOSE_TIMEOUT,
            heartbeat=protocol.HEARTBEAT_SECONDS,
            autoping=False,  # so that a flood of pings counts as one
            compress=False,
            max_msg_size=protocol.MAX_GUEST_MESSAGE_BYTES + 1,
        )
        self._guests = guests
        self._idle: deque[float] = deque(maxlen=IDLE_MESSAGES)  # when each came

    async def serve(self, address: str, on_seated: Callable[[], None]) -> None:
        with suppress(InputError, OSError):  # nonsense, a flood, a cut, or a wait that ran out
            try:
                feed = GuestFeed(self._guests, await self._hello(), address)
                on_seated()
                await self._converse(feed)
            except RefusalError as refusal:
                if refusal.message.reason in ("code", "guesses"):
                    await asyncio.sleep(WRONG_CODE_WAIT)
                await self._send(refusal.message)
            await asyncio.wait_for(self.socket.close(), CLOSE_TIMEOUT)

    async def _hello(self) -> Hello:
        text = await self._receive()
        if protocol.read_greeting(text).version != protocol.VERSION:
            raise RefusalError("version")
        if not isinstance(hello := protocol.decode_guest_message(text), Hello):
            raise InputError("a guest begins with a hello")
        return hello

    async def _converse(self, feed: GuestFeed) -> None:
        both = [asyncio.create_task(self._tell(feed)), asyncio.create_task(self._hear(feed))]
        try:
            await asyncio.gather(*(await asyncio.wait(both, return_when="FIRST_COMPLETED"))[0])
        finally:
            feed.close(for_good=False)
            for task in both:
                task.cancel()
            await asyncio.wait(both)

    async def _tell(self, feed: GuestFeed) -> None:
        while True:
            self.wake_event.clear()
            while message := feed.next_message():
                await self._send(message)
            if self.is_closing:
                return
            await self.wake_event.wait()

    async def _hear(self, feed: GuestFeed) -> None:
        while not isinstance(message := protocol.decode_guest_message(await self._receive()), Bye):
            if not (isinstance(message, Play | Done) and feed.submit_answer(message)):
                self._count_idle_message()
            if isinstance(message, Ping):
                await self._send(message)
            elif isinstance(message, Preferences):
                feed.set_preferences(message)
        feed.close(for_good=True)

    async def _receive(self) -> str:
        while (message := await self.socket.receive()).type in (WSMsgType.PING, WSMsgType.PONG):
            self._count_idle_message()
            if message.type is WSMsgType.PING:
                await asyncio.wait_for(self.socket.pong(message.data), SENT_WITHIN)
        if message.type is not WSMsgType.TEXT:
            raise ConnectionError
        return str(message.data)

    def _count_idle_message(self) -> None:
        now = time.monotonic()
        if len(self._idle) == IDLE_MESSAGES and now - self._idle[0] < 1:
            raise InputError("too many messages")
        self._idle.append(now)

    async def _send(self, message: HostMessage) -> None:
        async with asyncio.timeout(SENT_WITHIN):
            await self.socket.send_frame(encode(message), WSMsgType.TEXT)
