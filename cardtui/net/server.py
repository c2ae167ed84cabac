"""The host's listening end, on a thread of its own: the page at `/`, and the socket at `/ws`."""

import asyncio
import errno
import logging
import os
import re
import socket
from contextlib import suppress
from pathlib import Path, PurePath
from threading import Event, Thread
from typing import Any

import msgspec
from aiohttp import web

from cardtui.core.errors import InputError
from cardtui.core.pictures import load_pictures
from cardtui.core.text import quoted
from cardtui.net import protocol
from cardtui.net.connection import CLOSE_TIMEOUT, Connection
from cardtui.net.guest_list import GuestList
from cardtui.net.link import DEFAULT_PORT, local_addresses, normalise_code

WEB_FOLDER = Path(__file__).with_name("web")
EVERYWHERE = ("0.0.0.0", "::")
SEATED_WITHIN = 10.0  # seconds from connecting, whatever the connection is doing meanwhile
MOST_UNSEATED = 100  # connections; the oldest gives way
BACKLOG = 32  # taken in at once; few enough that the oldest is set up before it must give way
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
NAMEABLE_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")  # A policy cannot name an IPv6 address.
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}

# A stranger's bad request must not be printed across the host's table.
LOG = logging.getLogger(__name__)
LOG.addHandler(logging.NullHandler())


def listen(bind: str, port: int | None, or_next: bool = False) -> socket.socket:
    """On this port or, with `or_next` or no port given, the first that is free from there."""
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    takes_both = not bind.strip(":0") and family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    first = DEFAULT_PORT if port is None else port
    for number in range(first, min(first + (100 if or_next or port is None else 1), 2**16)):
        try:
            return socket.create_server((bind, number), family=family, dualstack_ipv6=takes_both)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = (
                    os.strerror(error.errno) if error.errno and error.errno > 0 else "No such name"
                )
                where = f"{quoted(bind)}, port {number}"
                raise InputError(f"cannot listen on {where}: {cause}; check --bind") from None
    raise InputError(f"port {number} is in use: close what has it, or give another --port")


def listener_addresses(listener: socket.socket, bind: str) -> list[str]:
    """Those at which it answers, the likeliest to reach a guest first."""
    if listener.getsockname()[0] not in EVERYWHERE:
        return [bind]
    is_ipv6_only = listener.family == socket.AF_INET6 and not socket.has_dualstack_ipv6()
    return local_addresses(ipv6=is_ipv6_only)


class Server:
    def __init__(self, guests: GuestList, listener: socket.socket) -> None:
        self.has_had_visitors = False
        self._guests, self._listener = guests, listener
        self._page = {
            file.relative_to(WEB_FOLDER).as_posix(): file.read_bytes()
            for file in WEB_FOLDER.rglob("*")
            if file.suffix in TYPES
        }
        self._page["pictures.js"] = b"export default %s;" % msgspec.json.encode(_for_page())
        self._unseated: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        self._seated: dict[web.RequestHandler, Connection] = {}
        self._stopping, self._has_started = asyncio.Event(), Event()
        self._thread = Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def start(self) -> None:
        """Whoever connects before this is called waits in the socket's backlog."""
        self._thread.start()
        self._has_started.wait()

    def stop(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(2 * CLOSE_TIMEOUT)

    def wake(self) -> None:
        """From any thread: there may be news for the guests."""
        with suppress(RuntimeError):  # it has stopped
            if self._has_started.is_set():
                self._loop.call_soon_threadsafe(self._wake_all)

    def _wake_all(self) -> None:
        for connection in self._seated.values():
            connection.is_closing = self._stopping.is_set()
            connection.wake_event.set()

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(lambda loop, context: LOG.error(context["message"]))
        self._has_started.set()
        app = web.Application(client_max_size=protocol.MAX_GUEST_MESSAGE_BYTES)
        app.router.add_get("/ws", self._socket)
        app.router.add_get("/{code:[A-Za-z0-9 %-]{4,12}|%+}{slash:/?}", _with_hash)
        app.router.add_get("/{name:.*}", self._file)
        runner = web.AppRunner(app, access_log=None, logger=LOG, shutdown_timeout=CLOSE_TIMEOUT)
        await runner.setup()
        door = await self._loop.create_server(
            lambda: self._let_in(runner), sock=self._listener, backlog=BACKLOG
        )
        await self._stopping.wait()
        door.close()
        for line in list(self._unseated):
            self._drop(line)
        self._wake_all()
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_TIMEOUT):
                while self._seated:
                    await asyncio.sleep(0.01)
        for line in list(self._seated):
            self._drop(line)
        await runner.cleanup()

    def _let_in(self, runner: web.AppRunner) -> web.RequestHandler:
        """aiohttp would wait for ever for a first request, so the deadline starts here."""
        assert runner.server
        self.has_had_visitors = True
        line = runner.server()
        self._unseated[line] = self._loop.call_later(SEATED_WITHIN, self._drop, line)
        if len(self._unseated) > MOST_UNSEATED:
            self._drop(next(iter(self._unseated)))
        return line

    def _lift_deadline(self, line: web.RequestHandler) -> None:
        if deadline := self._unseated.pop(line, None):
            deadline.cancel()

    def _drop(self, line: web.RequestHandler) -> None:
        self._lift_deadline(line)
        if line.transport:
            line.transport.abort()

    async def _file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"] or "index.html") not in self._page:
            raise web.HTTPNotFound
        kind = TYPES[PurePath(name).suffix]
        # To an older WebKit, 'self' does not cover the socket.
        own_socket = f" ws://{request.host}" if NAMEABLE_HOST.fullmatch(request.host) else ""
        headers = HEADERS | {"Content-Security-Policy": POLICY + own_socket}
        return web.Response(
            body=self._page[name], content_type=kind, charset="utf-8", headers=headers
        )

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        own_page = f"http://{request.host}"
        if request.headers.get("Origin", own_page).lower() != own_page.lower():
            raise web.HTTPForbidden(text="Another site's page may not open this table.")
        connection, line = Connection(self._guests), request.protocol

        def seat() -> None:
            self._lift_deadline(line)
            self._seated[line] = connection

        await connection.socket.prepare(request)
        try:
            await connection.serve(request.remote or "", seat)
        finally:
            self._seated.pop(line, None)
            self._drop(line)
        return connection.socket


def _for_page() -> dict[str, Any]:
    """The pictures, less the small and ASCII ones, which only a terminal needs."""
    groups: dict[str, Any] = msgspec.to_builtins(load_pictures())
    for picture in (it for name in groups.keys() - {"paints"} for it in groups[name].values()):
        del picture["small"], picture["lines"], picture["line"]
    return groups


async def _with_hash(request: web.Request) -> web.Response:
    """A link that was typed without its #, and perhaps with a stray %."""
    code = request.match_info["code"].replace("%", "")
    raise web.HTTPFound(f"/#{normalise_code(code)}" if code else "/")
