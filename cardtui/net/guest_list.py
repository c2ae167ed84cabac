"""Who may have a seat at a hosted table."""

import secrets
import time
from collections import deque

from cardtui.net.link import tidy_code
from cardtui.net.protocol import Hello, Refusal
from cardtui.table.player import GUEST, Player
from cardtui.table.table import Table

GUESSES_EACH, GUESSES_IN_ALL, GUESSES_LAST = 10, 100, 60  # wrong codes, in so many seconds


class GuestList:
    def __init__(self, table: Table, code: str) -> None:
        self.table, self.code, self.is_locked = table, code, False
        self._setup, self._guesses = table.setup, Guesses()

    def arrive(self, hello: Hello, address: str, connection: object) -> Player:
        """Seat a guest, or raise `Refusal`."""
        with self._setup.changing():
            guest = self._holder_of(hello.token) or self._newcomer(hello, address)
            guest.connection, guest.has_stand_in = connection, False
            return guest

    def depart(self, guest: Player, connection: object, for_good: bool) -> None:
        with self._setup.changing():
            if guest.connection is connection:
                guest.connection = None
                if for_good and not self.table.is_playing:
                    self._setup.remove(guest)

    def check(self, guest: Player, connection: object) -> None:
        """Raise a `Refusal` if this connection no longer speaks for a seat."""
        if guest not in self._setup.players:
            raise Refusal("removed")
        if guest.connection is not connection:
            raise Refusal("moved")

    def _holder_of(self, token: str) -> Player | None:
        guests = (player for player in self._setup.players if player.token)
        return next((guest for guest in guests if _is_same(guest.token, token)), None)

    def _newcomer(self, hello: Hello, address: str) -> Player:
        setup = self._setup
        if hello.token and not hello.code:
            raise Refusal("removed")
        self._guesses.check(address, _is_same(tidy_code(hello.code), self.code))
        if self.is_locked or self.table.is_playing:
            raise Refusal("locked" if self.is_locked else "begun")
        if (guest := next((it for it in setup.players if it.is_free), None)) is None:
            if not (setup.takes_anyone and setup.has_room):
                raise Refusal("full")
            setup.players.append(guest := Player(GUEST))
        guest.token = secrets.token_hex(16)
        setup.rename(guest, hello.name)
        return guest


def _is_same(secret: str, other: str) -> bool:
    return secrets.compare_digest(secret.encode(), other.encode())


class Guesses:
    """The wrong codes of the last minute. After too many, even the right one is refused."""

    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque()

    def check(self, address: str, is_right: bool) -> None:
        while self._wrong and self._wrong[0][0] < time.monotonic() - GUESSES_LAST:
            self._wrong.popleft()
        own = sum(guesser == address for _, guesser in self._wrong)
        if own >= GUESSES_EACH or len(self._wrong) >= GUESSES_IN_ALL:
            raise Refusal("guesses")
        if not is_right:
            self._wrong.append((time.monotonic(), address))
            raise Refusal("code")
