"""Another computer's table, as a terminal guest knows it. It comes back after any cut."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any, Protocol

import aiohttp
from msgspec import structs

from cardtui.core.errors import InputError, TableClosed, TableLost
from cardtui.core.pictures import pictures
from cardtui.core.text import clean_name, printable
from cardtui.games.record.model import Record
from cardtui.net import protocol
from cardtui.net.guest_list import MOST_SEATS, MOST_WAITING, SENT_AWAY
from cardtui.net.link import Link
from cardtui.net.protocol import (
    Begin,
    Bye,
    Frames,
    FromGuest,
    FromHost,
    Hello,
    Note,
    Refused,
    Welcome,
)
from cardtui.net.remote_client import RemoteChair
from cardtui.session.encoding import encode
from cardtui.session.interface import Again, BaseTable, Chair
from cardtui.session.lobby.player import Preferences
from cardtui.session.lobby.roster import Roster, RosterEntry
from cardtui.session.steps import Over

ANSWERED_WITHIN = 5.0  # seconds
RETRIES = (0.05, 0.2, 0.5, 1.0)  # seconds before each try; the last goes on repeating
GONE_AFTER, GIVE_UP_AFTER = 4.0, 15 * 60.0  # seconds with no host


class TokenFile(Protocol):
    token: str

    def keep(self, token: str) -> None: ...

    def release(self, is_closed: bool) -> None: ...


class RemoteTable(BaseTable):
    is_host = False
    link: Link

    def __init__(
        self,
        link: Link,
        hello: Hello,
        file: TokenFile,
        keep_record: Callable[[Record], None],
        tell: Callable[[str], None],
    ) -> None:
        """`tell` is given whatever the host has to say to this guest alone."""
        super().__init__()
        self.link, self._file, self._keep_record = link, file, keep_record
        self.is_seated = self._is_leaving = False
        self._hello, self.preferences, self._tell = hello, hello.preferences, tell
        self._roster = Roster()
        self._chair: RemoteChair | None = None
        self._taken: Chair | None = None
        self._outbox: asyncio.Queue[FromGuest] = asyncio.Queue()
        self._heard_at, self._tries = time.monotonic(), 0
        self._has_started, self._is_answered = Event(), Event()
        self._thread = Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self._thread.start()
        self._has_started.wait()

    @property
    def roster(self) -> Roster:
        return self._roster

    def wait_until_seated(self) -> None:
        """Or raise the reason why there is no seat."""
        self._is_answered.wait()
        if self.ending and not self.is_seated:
            raise self.ending

    def next_chair(self) -> Chair | None:
        if (chair := self._chair) is self._taken:
            return None
        self._taken, self.has_dealt_again = chair, False
        if self.preferences.is_auto:
            self.prefer(structs.replace(self.preferences, is_auto=False))
        return chair

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self._send(preferences)

    def play_again(self, over: Over, answer: Again) -> None:
        self.prefer(structs.replace(self.preferences, again_after=over.record.id))

    def close(self) -> str:
        self._is_leaving = True
        if self.is_seated and not self.trouble:
            self._send(Bye())
            self._thread.join(1)
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(1)
        self._file.release(isinstance(self.ending, TableClosed) or not self.is_seated)
        return ""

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
            if self._chair:
                self._chair.lose(self.ending)
            self._is_answered.set()
            self.on_change()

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
                f"no table answers at {self.link.site}: check the link, and that you are on "
                "the host's network"
            )
        if not self._tries:
            self._heard_at = time.monotonic()
        silence = time.monotonic() - self._heard_at
        if silence > GIVE_UP_AFTER:
            raise TableLost("the host has not come back: join again once it has")
        gone = "The host has gone. Waiting for it to come back, unless it has a new link."
        self.trouble = self._roster.halt or (gone if silence > GONE_AFTER else "Reconnecting.")
        self.on_change()
        await asyncio.sleep(RETRIES[min(self._tries, len(RETRIES) - 1)])
        self._tries += 1

    async def _connect(self, session: aiohttp.ClientSession) -> None:
        async with (
            asyncio.timeout(ANSWERED_WITHIN) as deadline,
            session.ws_connect(
                f"{self.link.site}/ws",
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
                    if self.is_seated:
                        deadline.reschedule(None)
                        self._tries = 0
                    self.on_change()
            finally:
                speaking.cancel()

    async def _speak(self, ws: aiohttp.ClientWebSocketResponse) -> None:
        hello, chair = structs.replace(self._hello, preferences=self.preferences), self._chair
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
                cause = SENT_AWAY if words == SENT_AWAY else known.get(reason)
                cause = cause or f"the host says: {_text(words)}"
                raise TableClosed(cause) if reason == "closed" else TableLost(cause)
            case Welcome(token):
                token = token[:64]
                if not self.is_seated:
                    self._file.keep(token)
                # With no code, a guest whose seat has gone cannot take another by accident.
                self._hello = structs.replace(self._hello, token=token, code="")
                self.is_seated, self.trouble = True, ""
                self._is_answered.set()
            case Roster():
                self._roster = _checked(message)
                self.trouble = self._roster.halt
            case Note(words):
                self._tell(_text(words))
            case Begin():
                if self._chair:
                    self._chair.lose(TableLost("the table has gone on to another game"))
                self._chair = RemoteChair(self, message, self._send, self._keep_record)
                self.has_dealt_again = True
            case Frames() if self._chair:
                self._chair.hear(message)


def _checked(roster: Roster) -> Roster:
    faces = pictures().faces

    def clean(entries: tuple[RosterEntry, ...]) -> tuple[RosterEntry, ...]:
        return tuple(
            structs.replace(it, name=clean_name(it.name), face=it.face if it.face in faces else "")
            for it in entries[:MOST_WAITING]
        )

    return structs.replace(
        roster,
        title=clean_name(roster.title),
        entries=clean(roster.entries[:MOST_SEATS]),
        latecomers=clean(roster.latecomers),
        claims=tuple(map(clean_name, roster.claims[:MOST_SEATS])),
        outlook=_text(roster.outlook),
        halt=_text(roster.halt),
    )


def _text(words: str) -> str:
    return printable(words[:200])


def _refuse_breach(error: object) -> None:
    if isinstance(error, aiohttp.WebSocketError):
        raise InputError("it sent something too large or malformed")


async def _refuse_redirect(*request: Any) -> None:
    raise InputError("it points to somewhere else")
