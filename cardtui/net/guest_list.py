"""Who may have a seat at a hosted table."""

import re
import secrets
import time
from collections import deque

from cardtui.games.registry import VARIANTS
from cardtui.net.link import normalise_code
from cardtui.net.protocol import Hello, RefusalError
from cardtui.session.host_session import HostSession
from cardtui.session.lobby.lobby import public_name
from cardtui.session.lobby.player import GUEST, Player

GUESSES_EACH, GUESSES_IN_ALL, GUESSES_LAST = 10, 100, 60  # wrong codes, in so many seconds
MAX_SEATS = max(max(game.game_type.seat_counts) for game in VARIANTS.values())
MAX_WAITING = 12
REMOVED_MESSAGE = "the host has taken you off the table. Ask them, and then join again"
OWN_TOKEN = re.compile("[0-9a-f]{32}")


class GuestList:
    def __init__(self, session: HostSession, code: str) -> None:
        self.session, self.code, self.is_locked = session, code, False
        self._setup, self._waiting, self._guesses = (
            session.lobby,
            session.waiting_list,
            WrongCodeLimiter(),
        )

    def connect(self, hello: Hello, address: str, connection: object) -> Player:
        """Seat a guest or have them wait; or raise `RefusalError`."""
        with self._setup.changing():
            known = (it for it in self._guests() if _is_same(it.token, hello.token))
            guest = next(known, None) or self._newcomer(hello, address, connection)
            guest.connection, guest.preferences = connection, hello.preferences
            guest.has_left = guest.has_stand_in = False
            return guest

    def disconnect(self, connection: object, for_good: bool) -> None:
        with self._setup.changing():
            for guest in (it for it in self._guests() if it.connection is connection):
                guest.connection, guest.has_left = None, for_good
                if for_good and guest in self._waiting.guests:
                    self._waiting.guests.remove(guest)
                elif for_good and not self.session.is_playing:
                    self._setup.remove(guest)

    def guest_for_connection(self, token: str, connection: object) -> Player:
        """Whom a connection speaks for; or a `RefusalError`, if that is no longer anyone."""
        guest = next((guest for guest in self._guests() if guest.token == token), None)
        if guest is None or guest.connection is not connection:
            raise RefusalError("moved") if guest else RefusalError("removed", REMOVED_MESSAGE)
        return guest

    def _guests(self) -> list[Player]:
        return [it for it in (*self._setup.players, *self._waiting.guests) if it.token]

    def _newcomer(self, hello: Hello, address: str, connection: object) -> Player:
        if hello.token and not hello.code:
            raise RefusalError("removed")
        self._guesses.check(address, _is_same(normalise_code(hello.code), self.code))
        token = hello.token if OWN_TOKEN.fullmatch(hello.token) else secrets.token_hex(16)
        name = public_name(hello.name, GUEST)
        guest = Player(GUEST, name, token, name, connection=connection)
        if self.is_locked and not self._waiting.claimed_seat(guest):
            raise RefusalError("locked")
        self._enlist(guest)
        if not self.session.is_playing:
            self._waiting.seat_all()
        elif self.session.roster.is_over:
            self._waiting.admit_all()
        if guest in self._waiting.guests and not self._may_wait(guest):
            self._waiting.guests.remove(guest)
            raise RefusalError("begun" if self.session.is_playing else "full")
        return self.guest_for_connection(token, connection)

    def _enlist(self, guest: Player) -> None:
        """Whoever waited under this name and has gone is taken to be this very guest."""
        waiting = self._waiting.guests
        is_crowded = len(waiting) >= MAX_WAITING
        waiting[:] = [
            it for it in waiting if it.connection or not (is_crowded or it.has_name(guest.name))
        ]
        if not self._waiting.claimed_seat(guest):
            guest.name = self._setup.available_name(guest, guest.name, besides=waiting)
        waiting.append(guest)

    def _may_wait(self, guest: Player) -> bool:
        """Return whether a guest may wait for a seat. The host may pick a larger game next."""
        if not self.session.is_playing or len(self._waiting.guests) > MAX_WAITING:
            return False
        if self._waiting.seat_with_same_name(guest):
            return True
        return self._waiting.has_room_for(guest, MAX_SEATS)


def _is_same(secret: str, other: str) -> bool:
    return secrets.compare_digest(secret.encode(), other.encode())


class WrongCodeLimiter:
    """The wrong codes of the last minute. After too many, even the right one is refused."""

    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque()

    def check(self, address: str, is_right: bool) -> None:
        while self._wrong and self._wrong[0][0] < time.monotonic() - GUESSES_LAST:
            self._wrong.popleft()
        own = sum(guesser == address for _, guesser in self._wrong)
        if own >= GUESSES_EACH or len(self._wrong) >= GUESSES_IN_ALL:
            raise RefusalError("guesses")
        if not is_right:
            self._wrong.append((time.monotonic(), address))
            raise RefusalError("code")
