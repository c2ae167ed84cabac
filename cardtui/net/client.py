"""A terminal guest's end of the socket, on a thread of its own. It comes back after any cut."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any

import aiohttp
from msgspec import structs

from cardtui.core.errors import InputError, TableClosed, TableLost
from cardtui.core.words import clean_name, printable
from cardtui.net import protocol
from cardtui.net.link import Link
from cardtui.net.protocol import Begin, Bye, Frames, FromGuest, FromHost, Hello, Refused, Welcome
from cardtui.net.remote_chair import RemoteChair
from cardtui.record.model import Record
from cardtui.table.roster import Roster, RosterEntry
from cardtui.table.wire import encode

ANSWERED_WITHIN = 5.0  # seconds
RETRIES = (0.05, 0.2, 0.5, 1.0)  # seconds before each try; the last goes on repeating
GONE_AFTER, GIVE_UP_AFTER = 4.0, 15 * 60.0  # seconds with no host
MOST_ENTRIES = 6


class Client:
    """`on_change` is called, on the client's thread, when any public attribute may have changed."""

    def __init__(
        self,
        link: Link,
        hello: Hello,
        keep_token: Callable[[str], None],
        keep_record: Callable[[Record], None],
        on_change: Callable[[], None],
    ) -> None:
        self.roster = Roster()
        self.chair: RemoteChair | None = None
        self.trouble = ""  # why nothing is being heard just now
        self.ending: TableLost | None = None
        self.is_seated = False
        self._link, self._hello = link, hello
        self._keep_token, self._keep_record, self._on_change = keep_token, keep_record, on_change
        self._outbox: asyncio.Queue[FromGuest] = asyncio.Queue()
        self._heard_at, self._tries = time.monotonic(), 0
        self._is_leaving = False
        self._has_started = Event()
        self._thread = Thread(target=lambda: asyncio.run(self._run()), daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._has_started.wait()

    def stop(self) -> None:
        self._is_leaving = True
        if self.is_seated and not self.trouble:
            self._send(Bye())
            self._thread.join(1)
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(1)

    def _send(self, message: FromGuest) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(lambda: self._outbox.put_nowait(message))

    async def _run(self) -> None:
        self._loop, self._task = asyncio.get_running_loop(), asyncio.create_task(self._stay())
        self._has_started.set()
        try:
            await self._task
        except TableLost as ending:
            self.ending = ending
        except InputError as error:
            self.ending = TableLost(f"that host is not playing by the rules ({error})")
        except asyncio.CancelledError:
            pass
        finally:
            self.ending = self.ending or TableLost("the connection has ended")
            if self.chair:
                self.chair.lose(self.ending)
            self._on_change()

    async def _stay(self) -> None:
        tracing = aiohttp.TraceConfig()
        tracing.on_request_redirect.append(_refuse_redirect)
        async with aiohttp.ClientSession(trace_configs=[tracing]) as session:
            while True:
                with suppress(aiohttp.ClientError, OSError):
                    await self._connect(session)
                if self._is_leaving:
                    return
                await self._pause()

    async def _pause(self) -> None:
        if not self.is_seated:
            raise TableLost(
                f"no table answers at {self._link.site}: check the link, and that you are on "
                "the host's network"
            )
        if not self.trouble:
            self._heard_at, self._tries = time.monotonic(), 0
        silence = time.monotonic() - self._heard_at
        if silence > GIVE_UP_AFTER:
            raise TableLost("the host has not come back: join again once it has")
        gone = "The host has gone. Waiting for it to come back."
        self.trouble = gone if silence > GONE_AFTER else "Reconnecting."
        self._on_change()
        await asyncio.sleep(RETRIES[min(self._tries, len(RETRIES) - 1)])
        self._tries += 1

    async def _connect(self, session: aiohttp.ClientSession) -> None:
        async with (
            asyncio.timeout(ANSWERED_WITHIN) as deadline,
            session.ws_connect(
                f"{self._link.site}/ws",
                heartbeat=protocol.HEARTBEAT,
                max_msg_size=protocol.LARGEST_FROM_HOST,
                timeout=aiohttp.ClientWSTimeout(ws_close=0.5),
            ) as ws,
        ):
            speaking = asyncio.create_task(self._speak(ws))
            try:
                async for message in ws:
                    if message.type is aiohttp.WSMsgType.ERROR:
                        _refuse_breach(message.data)
                        return
                    self._hear(protocol.read_from_host(message.data))
                    if self.is_seated and not self.trouble:
                        deadline.reschedule(None)
                    self._on_change()
            finally:
                speaking.cancel()

    async def _speak(self, ws: aiohttp.ClientWebSocketResponse) -> None:
        hello, chair = self._hello, self.chair
        self._outbox = asyncio.Queue()  # Only the last move can still matter.
        if chair:
            hello = structs.replace(hello, game_id=chair.game_id, seen=chair.seen)
        with suppress(aiohttp.ClientError, OSError):
            await ws.send_str(encode(hello).decode())
            if chair and (move := chair.unanswered):
                await ws.send_str(encode(move).decode())
            while True:
                await ws.send_str(encode(await self._outbox.get()).decode())

    def _hear(self, message: FromHost) -> None:
        match message:
            case Refused(reason, words):
                known = {str(key): text for key, text in protocol.REFUSALS.items()}
                cause = known.get(reason) or f"the host says: {printable(words[:200])}"
                raise TableClosed(cause) if reason == "closed" else TableLost(cause)
            case Welcome(token):
                if token != self._hello.token:
                    self._keep_token(token := token[:64])
                # With no code, a guest whose seat has gone cannot take another by accident.
                self._hello = structs.replace(self._hello, token=token, code="")
                self.is_seated, self.trouble = True, ""
            case Roster():
                self.roster = _checked(message)
            case Begin():
                if self.chair:
                    self.chair.lose(TableLost("the table has gone on to another game"))
                self.chair = RemoteChair(message, self._send, self._keep_record)
            case Frames() if self.chair:
                self.chair.hear(message)


def _checked(roster: Roster) -> Roster:
    entries = tuple(
        RosterEntry(clean_name(it.name), it.presence) for it in roster.entries[:MOST_ENTRIES]
    )
    return structs.replace(roster, title=clean_name(roster.title), entries=entries)


def _refuse_breach(error: object) -> None:
    if isinstance(error, aiohttp.WebSocketError):
        raise InputError("it sent something too large or malformed")


async def _refuse_redirect(*request: Any) -> None:
    raise InputError("it points to somewhere else")
