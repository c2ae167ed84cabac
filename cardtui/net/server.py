"""The host's web server, which serves the guests' web page at `/` and the WebSocket at `/ws`."""

import asyncio
import logging
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePath
from threading import Event, Thread
from typing import Any

import msgspec
from aiohttp import web

from cardtui.core.pictures import load_pictures
from cardtui.net import protocol
from cardtui.net.connection import CLOSE_TIMEOUT_SECONDS, Connection
from cardtui.net.guest_list import GuestList
from cardtui.net.link import normalise_code

WEB_FOLDER = Path(__file__).with_name("web")
# A connection that has not been accepted as a guest this long after opening is dropped, even if
# the connection is busy.
JOIN_TIMEOUT_SECONDS = 10.0
# The limit on connections that are not yet accepted as guests. Beyond the limit, the oldest such
# connection is dropped.
MAX_PENDING_CONNECTIONS = 100
# The pause after failing to accept a connection, so that a lasting failure does not fill a core.
ACCEPT_RETRY_SECONDS = 0.02

CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# Keep "connect-src" last in this policy, because the server appends the WebSocket's URL to the
# string as one more address that the page may connect to.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
# Matches an HTTP Host header that can be copied into the Content-Security-Policy header: a host
# name or IPv4 address, with an optional port. The policy's syntax has no IPv6 addresses.
POLICY_HOST_PATTERN = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")
RESPONSE_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}

# The server's log is discarded, so that a bad request cannot print over the game on the host's
# screen.
LOG = logging.getLogger(__name__)
LOG.addHandler(logging.NullHandler())


class Server:
    """The host's HTTP and WebSocket server, which runs an event loop on a thread of its own.

    Each TCP connection is represented by an aiohttp `RequestHandler`, here called a handler.
    """

    def __init__(
        self, guest_list: GuestList, listener: socket.socket, may_connect: Callable[[str], bool]
    ) -> None:
        """Create a server. The server's thread asks `may_connect` about each device's address."""
        self.has_had_visitors = False  # True once any device has been allowed to connect.
        self._may_connect = may_connect
        self._guest_list = guest_list
        self._listener = listener
        self._web_files = _load_web_files()
        # The connections not yet accepted as guests, oldest first, each with the timer to drop it.
        self._pending: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        # The connections of the guests who have a seat or are waiting for a seat.
        self._accepted: dict[web.RequestHandler, Connection] = {}
        self._stop_requested = asyncio.Event()
        self._loop_started = Event()
        self._thread = Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def start(self) -> None:
        """Start the server's thread. Guests who connected earlier wait in the socket's backlog."""
        self._thread.start()
        self._loop_started.wait()

    def stop(self) -> None:
        """Send guests their last messages, close every connection, and wait for the thread."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stop_requested.set)
        self._thread.join(2 * CLOSE_TIMEOUT_SECONDS)

    def wake(self) -> None:
        """Make every guest's connection check for new messages to send. Safe on any thread."""
        # `RuntimeError` means that the event loop has already stopped.
        with suppress(RuntimeError):
            if self._loop_started.is_set():
                self._loop.call_soon_threadsafe(self._wake_connections)

    def _wake_connections(self) -> None:
        for connection in self._accepted.values():
            connection.is_closing = self._stop_requested.is_set()
            connection.wake_event.set()

    async def _serve(self) -> None:
        """Serve requests until `stop` is called. This is the server thread's main function."""
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(lambda loop, context: LOG.error(context["message"]))
        self._loop_started.set()

        app = web.Application(client_max_size=protocol.MAX_GUEST_MESSAGE_BYTES)
        app.router.add_get("/ws", self._handle_websocket)
        app.router.add_get("/{code:[A-Za-z0-9 %-]{4,12}|%+}{slash:/?}", _redirect_mistyped_link)
        app.router.add_get("/{name:.*}", self._handle_file_request)
        app_runner = web.AppRunner(
            app, access_log=None, logger=LOG, shutdown_timeout=CLOSE_TIMEOUT_SECONDS
        )
        await app_runner.setup()
        accepting = asyncio.create_task(self._accept_connections(app_runner))

        await self._stop_requested.wait()

        accepting.cancel()
        await asyncio.wait([accepting])
        await self._close_connections()
        await app_runner.cleanup()

    async def _accept_connections(self, app_runner: web.AppRunner) -> None:
        """Accept connections until cancelled, and then close the listening socket.

        asyncio's own server would not do. It cannot turn a device away before reading from it, and
        on Windows it stops listening for good if a client resets before it is accepted.
        """
        with self._listener:
            self._listener.setblocking(False)
            while True:
                try:
                    await self._accept_one_connection(app_runner)
                except OSError:
                    await asyncio.sleep(ACCEPT_RETRY_SECONDS)

    async def _accept_one_connection(self, app_runner: web.AppRunner) -> None:
        """Wait for a device to connect, and either start serving it or close its socket unread."""
        client_socket, (address, *_) = await self._loop.sock_accept(self._listener)
        if self._may_connect(address):
            await self._loop.connect_accepted_socket(
                lambda: self._new_handler(app_runner), client_socket
            )
        else:
            client_socket.close()
            # Let the guests be served between refusals, however many devices are trying to connect.
            await asyncio.sleep(0)

    async def _close_connections(self) -> None:
        """Close every connection, first giving guests a moment to receive their last messages."""
        for handler in list(self._pending):
            self._drop(handler)

        self._wake_connections()
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_TIMEOUT_SECONDS):
                while self._accepted:
                    await asyncio.sleep(0.01)

        for handler in list(self._accepted):
            self._drop(handler)

    def _new_handler(self, app_runner: web.AppRunner) -> web.RequestHandler:
        """Return the handler for a new TCP connection, and start the connection's time limit.

        The time limit starts here because aiohttp would wait for ever for a first request.
        """
        assert app_runner.server
        self.has_had_visitors = True
        handler = app_runner.server()
        self._pending[handler] = self._loop.call_later(JOIN_TIMEOUT_SECONDS, self._drop, handler)

        if len(self._pending) > MAX_PENDING_CONNECTIONS:
            oldest_handler = next(iter(self._pending))
            self._drop(oldest_handler)
        return handler

    def _cancel_time_limit(self, handler: web.RequestHandler) -> None:
        if timer := self._pending.pop(handler, None):
            timer.cancel()

    def _drop(self, handler: web.RequestHandler) -> None:
        """Close a TCP connection at once, discarding any data that has not been sent."""
        self._cancel_time_limit(handler)
        if handler.transport:
            handler.transport.abort()

    async def _handle_file_request(self, request: web.Request) -> web.Response:
        """Respond with one of the web page's files, or with 404 for any other path."""
        name = request.match_info["name"] or "index.html"
        if name not in self._web_files:
            raise web.HTTPNotFound

        policy = CONTENT_SECURITY_POLICY
        if POLICY_HOST_PATTERN.fullmatch(request.host):
            # Allow the page's WebSocket explicitly in the content security policy, because older
            # WebKit browsers do not count it as part of 'self'.
            policy += f" ws://{request.host}"

        response = web.Response(
            body=self._web_files[name],
            content_type=CONTENT_TYPES[PurePath(name).suffix],
            charset="utf-8",
            headers=RESPONSE_HEADERS | {"Content-Security-Policy": policy},
        )
        response.enable_compression()
        return response

    async def _handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        """Serve one guest's WebSocket until it closes. Refuse a request from another website."""
        own_origin = f"http://{request.host}"
        if request.headers.get("Origin", own_origin).lower() != own_origin.lower():
            raise web.HTTPForbidden(text="Another site's page may not open this table.")

        connection = Connection(self._guest_list)
        handler = request.protocol

        def on_accepted() -> None:
            self._cancel_time_limit(handler)
            self._accepted[handler] = connection

        await connection.socket.prepare(request)
        try:
            await connection.serve(request.remote or "", on_accepted)
        finally:
            self._accepted.pop(handler, None)
            self._drop(handler)
        return connection.socket


def _load_web_files() -> dict[str, bytes]:
    """Return the contents of each of the web page's files, by URL path.

    `pictures.js` is not on disk, but is generated from the pictures that the terminal uses.
    """
    files = {
        path.relative_to(WEB_FOLDER).as_posix(): path.read_bytes()
        for path in WEB_FOLDER.rglob("*")
        if path.suffix in CONTENT_TYPES
    }
    files["pictures.js"] = b"export default %s;" % msgspec.json.encode(_pictures_for_web_page())
    return files


def _pictures_for_web_page() -> dict[str, Any]:
    """Return every picture for the web page, without the forms that only a terminal uses."""
    library: dict[str, Any] = msgspec.to_builtins(load_pictures())
    for group_name, group in library.items():
        if group_name == "paints":
            continue  # This group holds colours, not pictures.
        for picture in group.values():
            del picture["small"], picture["lines"], picture["line"]
    return library


async def _redirect_mistyped_link(request: web.Request) -> web.Response:
    """Redirect a mistyped join link, such as "/CODE" or "/%CODE", to the correct "/#CODE"."""
    code = request.match_info["code"].replace("%", "")
    raise web.HTTPFound(f"/#{normalise_code(code)}" if code else "/")
