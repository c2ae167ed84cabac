"""Another computer's table, as a terminal guest knows it. It comes back after any cut."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any, Protocol

import aiohttp
from msgspec import structs

from cardtui.core.errors import InputError, SessionClosed, SessionLost
from cardtui.core.pictures import load_pictures
from cardtui.core.text import clean_name, printable
from cardtui.games.record.model import Record
from cardtui.net import protocol
from cardtui.net.guest_list import MAX_SEATS, MAX_WAITING, REMOVED_MESSAGE
from cardtui.net.link import Link
from cardtui.net.protocol import (
    Begin,
    Bye,
    Frames,
    GuestMessage,
    Hello,
    HostMessage,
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

ANSWERED_WITHIN = 5.0  # seconds
RETRIES = (0.05, 0.2, 0.5, 1.0)  # seconds before each try; the last goes on repeating
GONE_AFTER, GIVE_UP_AFTER = 4.0, 15 * 60.0  # seconds with no host


class TokenFile(Protocol):
    token: str

    def save(self, token: str) -> None: ...

    def release(self, forget_link: bool) -> None: ...


class RemoteSession(Session):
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
        self._client: RemoteClient | None = None
        self._taken: GameClient | None = None
        self._outbox: asyncio.Queue[GuestMessage] = asyncio.Queue()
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
        if self.end_reason and not self.is_seated:
            raise self.end_reason

    def next_client(self) -> GameClient | None:
        if (client := self._client) is self._taken:
            return None
        self._taken, self.has_next_game = client, False
        if self.preferences.is_auto:
            self.set_preferences(structs.replace(self.preferences, is_auto=False))
        return client

    def set_preferences(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self._send(preferences)

    def play_again(self, over: GameOver, answer: PlayAgainAnswer) -> None:
        self.set_preferences(structs.replace(self.preferences, again_after=over.record.id))

    def close(self) -> str:
        self._is_leaving = True
        if self.is_seated and not self.connection_problem:
            self._send(Bye())
            self._thread.join(1)
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(1)
        self._file.release(isinstance(self.end_reason, SessionClosed) or not self.is_seated)
        return ""

    def _send(self, message: GuestMessage) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(lambda: self._outbox.put_nowait(message))

    async def _run(self) -> None:
        self._loop, self._task = asyncio.get_running_loop(), asyncio.create_task(self._stay())
        self._has_started.set()
        try:
            await self._task
        except SessionLost as ending:
            self.end_reason = ending
        except InputError as error:
            self.end_reason = SessionLost(f"that host is not playing by the rules ({error})")
        except asyncio.CancelledError:
            pass
        finally:
            self.end_reason = self.end_reason or SessionLost("the connection has ended")
            if self._client:
                self._client.mark_lost(self.end_reason)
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
            raise SessionLost(
                f"no table answers at {self.link.base_url}: check the link, and that you are on "
                "the host's network"
            )
        if not self._tries:
            self._heard_at = time.monotonic()
        silence = time.monotonic() - self._heard_at
        if silence > GIVE_UP_AFTER:
            raise SessionLost("the host has not come back: join again once it has")
        gone = "The host has gone. Waiting for it to come back, unless it has a new link."
        self.connection_problem = self._roster.halt or (
            gone if silence > GONE_AFTER else "Reconnecting."
        )
        self.on_change()
        await asyncio.sleep(RETRIES[min(self._tries, len(RETRIES) - 1)])
        self._tries += 1

    async def _connect(self, session: aiohttp.ClientSession) -> None:
        async with (
            asyncio.timeout(ANSWERED_WITHIN) as deadline,
            session.ws_connect(
                f"{self.link.base_url}/ws",
                heartbeat=protocol.HEARTBEAT_SECONDS,
                max_msg_size=protocol.MAX_HOST_MESSAGE_BYTES,
                timeout=aiohttp.ClientWSTimeout(ws_close=0.5),
            ) as ws,
        ):
            speaking = asyncio.create_task(self._speak(ws))
            try:
                async for message in ws:
                    if message.type is aiohttp.WSMsgType.ERROR:
                        _refuse_breach(message.data)
                        return
                    self._hear(protocol.decode_host_message(message.data))
                    if self.is_seated:
                        deadline.reschedule(None)
                        self._tries = 0
                    self.on_change()
            finally:
                speaking.cancel()

    async def _speak(self, ws: aiohttp.ClientWebSocketResponse) -> None:
        hello, client = structs.replace(self._hello, preferences=self.preferences), self._client
        self._outbox = asyncio.Queue()  # Only the last move can still matter.
        if client:
            hello = structs.replace(hello, game_id=client.game_id, seen=client.frames_received)
        with suppress(aiohttp.ClientError, OSError):
            await ws.send_str(encode(hello).decode())
            if client and (move := client.pending_answer):
                await ws.send_str(encode(move).decode())
            while True:
                await ws.send_str(encode(await self._outbox.get()).decode())

    def _hear(self, message: HostMessage) -> None:
        match message:
            case Refused(reason, words):
                known = {str(key): text for key, text in protocol.REFUSALS.items()}
                cause = REMOVED_MESSAGE if words == REMOVED_MESSAGE else known.get(reason)
                cause = cause or f"the host says: {_text(words)}"
                raise SessionClosed(cause) if reason == "closed" else SessionLost(cause)
            case Welcome(token):
                token = token[:64]
                if not self.is_seated:
                    self._file.save(token)
                # With no code, a guest whose seat has gone cannot take another by accident.
                self._hello = structs.replace(self._hello, token=token, code="")
                self.is_seated, self.connection_problem = True, ""
                self._is_answered.set()
            case Roster():
                self._roster = _checked(message)
                self.connection_problem = self._roster.halt
            case Note(words):
                self._tell(_text(words))
            case Begin():
                if self._client:
                    self._client.mark_lost(SessionLost("the table has gone on to another game"))
                self._client = RemoteClient(self, message, self._send, self._keep_record)
                self.has_next_game = True
            case Frames() if self._client:
                self._client.receive_frames(message)


def _checked(roster: Roster) -> Roster:
    faces = load_pictures().faces

    def clean(entries: tuple[RosterEntry, ...]) -> tuple[RosterEntry, ...]:
        return tuple(
            structs.replace(it, name=clean_name(it.name), face=it.face if it.face in faces else "")
            for it in entries[:MAX_WAITING]
        )

    return structs.replace(
        roster,
        title=clean_name(roster.title),
        entries=clean(roster.entries[:MAX_SEATS]),
        latecomers=clean(roster.latecomers),
        claims=tuple(map(clean_name, roster.claims[:MAX_SEATS])),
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
