"""Who may have a seat at a hosted table."""

import re
import secrets
import time
from collections import deque

from cardtui.games.registry import GAMES
from cardtui.net.link import tidy_code
from cardtui.net.protocol import Hello, Refusal
from cardtui.session.host_session import Table
from cardtui.session.lobby.lobby import public_name
from cardtui.session.lobby.player import GUEST, Player

GUESSES_EACH, GUESSES_IN_ALL, GUESSES_LAST = 10, 100, 60  # wrong codes, in so many seconds
MOST_SEATS = max(max(game.family.seats) for game in GAMES.values())
MOST_WAITING = 12
SENT_AWAY = "the host has taken you off the table. Ask them, and then join again"
OWN_TOKEN = re.compile("[0-9a-f]{32}")


class GuestList:
    def __init__(self, table: Table, code: str) -> None:
        self.table, self.code, self.is_locked = table, code, False
        self._setup, self._waiting, self._guesses = table.setup, table.waiting, Guesses()

    def arrive(self, hello: Hello, address: str, connection: object) -> Player:
        """Seat a guest or have them wait; or raise `Refusal`."""
        with self._setup.changing():
            known = (it for it in self._guests() if _is_same(it.token, hello.token))
            guest = next(known, None) or self._newcomer(hello, address, connection)
            guest.connection, guest.preferences = connection, hello.preferences
            guest.has_left = guest.has_stand_in = False
            return guest

    def depart(self, connection: object, for_good: bool) -> None:
        with self._setup.changing():
            for guest in (it for it in self._guests() if it.connection is connection):
                guest.connection, guest.has_left = None, for_good
                if for_good and guest in self._waiting.guests:
                    self._waiting.guests.remove(guest)
                elif for_good and not self.table.is_playing:
                    self._setup.remove(guest)

    def holder(self, token: str, connection: object) -> Player:
        """Whom a connection speaks for; or a `Refusal`, if that is no longer anyone."""
        guest = next((guest for guest in self._guests() if guest.token == token), None)
        if guest is None or guest.connection is not connection:
            raise Refusal("moved") if guest else Refusal("removed", SENT_AWAY)
        return guest

    def _guests(self) -> list[Player]:
        return [it for it in (*self._setup.players, *self._waiting.guests) if it.token]

    def _newcomer(self, hello: Hello, address: str, connection: object) -> Player:
        if hello.token and not hello.code:
            raise Refusal("removed")
        self._guesses.check(address, _is_same(tidy_code(hello.code), self.code))
        token = hello.token if OWN_TOKEN.fullmatch(hello.token) else secrets.token_hex(16)
        name = public_name(hello.name, GUEST)
        guest = Player(GUEST, name, token, name, connection=connection)
        if self.is_locked and not self._waiting.claim_of(guest):
            raise Refusal("locked")
        self._enlist(guest)
        if not self.table.is_playing:
            self._waiting.seat_all()
        elif self.table.roster.is_over:
            self._waiting.admit_all()
        if guest in self._waiting.guests and not self._may_wait(guest):
            self._waiting.guests.remove(guest)
            raise Refusal("begun" if self.table.is_playing else "full")
        return self.holder(token, connection)

    def _enlist(self, guest: Player) -> None:
        """Whoever waited under this name and has gone is taken to be this very guest."""
        waiting = self._waiting.guests
        is_crowded = len(waiting) >= MOST_WAITING
        waiting[:] = [
            it for it in waiting if it.connection or not (is_crowded or it.is_called(guest.name))
        ]
        if not self._waiting.claim_of(guest):
            guest.name = self._setup.name_for(guest, guest.name, besides=waiting)
        waiting.append(guest)

    def _may_wait(self, guest: Player) -> bool:
        """Return whether a guest may wait for a seat. The host may pick a larger game next."""
        if not self.table.is_playing or len(self._waiting.guests) > MOST_WAITING:
            return False
        if self._waiting.namesake_of(guest):
            return True
        return self._waiting.has_room_for(guest, MOST_SEATS)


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
