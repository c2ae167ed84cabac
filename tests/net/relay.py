"""A relay between guests and a host, which sees all that someone on the network would see."""

import asyncio
from contextlib import asynccontextmanager, suppress

import aiohttp
from aiohttp import web

TO_HOST = "to the host"
TO_GUEST = "to the guest"


class Relay:
    """Passes on HTTP requests and WebSocket messages, and keeps a copy of each.

    It works on whole messages, because the masking of a WebSocket's raw bytes would hide even
    unencrypted text from a search.
    """

    def __init__(self, host_link, http_session):
        self.link = None  # The link at which guests reach the host through this relay.
        self.requests = []  # The path and headers of each HTTP request, as text.
        self.responses = []  # The body of each HTTP response.
        self.connections = []  # For each WebSocket, a list of its messages as (direction, data).
        # A function from a message's direction and data to the list of messages to send instead.
        self.alter = lambda direction, data: [data]
        self._host_url = host_link.base_url
        self._http_session = http_session

    def alter_once(self, wanted_direction, change):
        """Replace the next encrypted message in one direction with the list `change(data)`."""
        usual = self.alter

        def alter(direction, data):
            if direction != wanted_direction or isinstance(data, str):
                return [data]
            self.alter = usual
            return change(data)

        self.alter = alter

    def overheard(self):
        """Return the bytes of every HTTP request and WebSocket message so far."""
        messages = [data for connection in self.connections for _, data in connection]
        pieces = [*self.requests, *messages]
        return b"\n".join(piece.encode() if isinstance(piece, str) else piece for piece in pieces)

    async def handle(self, request):
        self.requests.append(f"{request.raw_path} {dict(request.headers)}")
        url = self._host_url + request.raw_path
        if request.path == "/ws":
            return await self._relay_websocket(request, url)

        response = await self._http_session.get(url, headers={"Host": request.host})
        body = await response.read()
        self.responses.append(body)
        # `read` has decompressed the body, so the headers that describe its old form are dropped.
        headers = response.headers.copy()
        headers.popall("Content-Encoding", None)
        headers.popall("Content-Length", None)
        return web.Response(body=body, status=response.status, headers=headers)

    async def _relay_websocket(self, request, url):
        messages = []
        self.connections.append(messages)
        guest = web.WebSocketResponse()
        await guest.prepare(request)

        async def forward(direction, source, destination):
            with suppress(ConnectionError):
                async for message in source:
                    messages.append((direction, message.data))
                    for data in self.alter(direction, message.data):
                        if isinstance(data, str):
                            await destination.send_str(data)
                        else:
                            await destination.send_bytes(data)
            await destination.close()

        async with self._http_session.ws_connect(url) as host:
            await asyncio.gather(forward(TO_HOST, guest, host), forward(TO_GUEST, host, guest))
        return guest


@asynccontextmanager
async def relay_to(host_link):
    """Run a `Relay` on 127.0.0.1 for the length of a `with` block."""
    async with aiohttp.ClientSession() as http_session:
        relay = Relay(host_link, http_session)
        runner = web.ServerRunner(web.Server(relay.handle), shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        relay.link = host_link._replace(port=runner.addresses[0][1])
        try:
            yield relay
        finally:
            await runner.cleanup()


def secrets_overheard(relay, host):
    """Return the names, ids, tokens, code and pieces of cards' JSON that a relay could read."""
    secrets = [host.link.code, '"rank"', '"suit"', '"hand"', '"seed']
    for player in host.lobby.players:
        secrets += [player.name, player.id, player.token]
    overheard = relay.overheard()
    return [secret for secret in secrets if secret and secret.encode() in overheard]


# Ways to interfere with one message. Each gives the messages to send in its place.
INTERFERENCES = {
    "changed": lambda data: [data[:-1] + bytes([data[-1] ^ 1])],
    "cut short": lambda data: [data[:8]],
    "repeated": lambda data: [data, data],
    "unencrypted": lambda data: ['{"type":"Refused","reason":"removed","words":"forged"}'],
}
