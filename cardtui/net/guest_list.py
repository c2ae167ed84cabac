"""Decides whether a guest who connects to the host gets a seat, waits for a seat, or is refused."""

import re
import secrets
import time
from collections import deque

from cardtui.core.names import is_same_name, unique_name
from cardtui.core.text import YOU, clean_name
from cardtui.games.registry import VARIANTS
from cardtui.net.link import normalise_code
from cardtui.net.protocol import Hello, RefusalError
from cardtui.session.host_session import HostSession
from cardtui.session.lobby.player import GUEST, Player, Preferences
from cardtui.session.lobby.seats import free_face, new_guest_id

# How long a wrong join code counts towards the limits on wrong codes.
WRONG_CODE_WINDOW_SECONDS = 60
MAX_WRONG_CODES_PER_ADDRESS = 10
MAX_WRONG_CODES_IN_TOTAL = 100
# The number of seats in the largest game of any variant.
MAX_SEATS = max(max(variant.game_type.seat_counts) for variant in VARIANTS.values())
MAX_WAITING_GUESTS = 12
REMOVED_MESSAGE = "the host has taken you off the table. Ask them, and then join again"
# A new guest may choose their own seat token, if the token has this form.
TOKEN_PATTERN = re.compile("[0-9a-f]{32}")


class GuestList:
    """Admits guests to a hosted session, and tracks which connection belongs to which guest.

    A new guest must give the session's `code`. A returning guest gives their seat token instead.
    """

    def __init__(self, session: HostSession, code: str) -> None:
        self.session = session
        self.code = code
        self.is_locked = False  # True while the host is keeping new guests out.
        self._lobby = session.lobby
        self._waiting_list = session.waiting_list
        self._wrong_code_limiter = WrongCodeLimiter()

    def connect(self, hello: Hello, address: str, connection: object) -> Player:
        """Return the guest who sent a `Hello`, now seated or waiting, or raise `RefusalError`.

        The new connection replaces any earlier connection of the same guest.
        """
        with self._lobby.changing():
            guest = self._find_by_token(hello.token)
            if guest is None or self._may_be_someone_else(hello, guest):
                guest = self._admit_newcomer(hello, address, connection)

            guest.connection = connection
            guest.preferences = hello.preferences
            guest.has_left = False
            guest.has_stand_in = False
            return guest

    def set_preferences(self, guest: Player, preferences: Preferences) -> None:
        """Replace a guest's preferences. If they have just picked a free animal, they get it."""
        with self._lobby.changing():
            has_picked = preferences.face != guest.preferences.face
            taken_faces = [player.face for player in self._lobby.players]
            if has_picked and free_face(preferences.face, taken_faces) == preferences.face:
                guest.face = preferences.face
            guest.preferences = preferences

    def disconnect(self, connection: object, has_left: bool) -> None:
        """Mark a connection's guest as away or, with `has_left`, as having left for good.

        A guest who leaves during a game keeps their seat until the game ends.
        """
        with self._lobby.changing():
            for guest in self._waiting_list.all_guests:
                if guest.connection is not connection:
                    continue
                guest.connection = None
                guest.has_left = has_left
                if has_left and guest in self._waiting_list.guests:
                    self._waiting_list.guests.remove(guest)
                elif has_left and not self.session.is_playing:
                    self._lobby.remove(guest)

    def guest_for_connection(self, token: str, connection: object) -> Player:
        """Return the guest who has this token and is using this connection.

        Raise `RefusalError` if the guest has been removed, or has opened a newer connection.
        """
        guest = next(
            (guest for guest in self._waiting_list.all_guests if guest.token == token), None
        )
        if guest is None:
            raise RefusalError("removed", REMOVED_MESSAGE)
        if guest.connection is not connection:
            raise RefusalError("moved")
        return guest

    def _find_by_token(self, token: str) -> Player | None:
        for guest in self._waiting_list.all_guests:
            if _secrets_match(guest.token, token):
                return guest
        return None

    def _may_be_someone_else(self, hello: Hello, guest: Player) -> bool:
        """Return whether a guest's device is asking to sit down under another name.

        Someone else may have picked the device up, so the token alone does not get the seat.
        """
        if not hello.code or hello.claim == guest.id:
            return False
        return not _goes_by(guest, _requested_name(hello))

    def _admit_newcomer(self, hello: Hello, address: str, connection: object) -> Player:
        """Give a new guest a seat or a place on the waiting list, or raise `RefusalError`."""
        if hello.token and not hello.code:
            if hello.returning_to and not self._is_right_code(hello.returning_to, address):
                raise RefusalError("other-table")
            raise RefusalError("removed")
        if not self._is_right_code(hello.code, address):
            raise RefusalError("code")

        candidates = self._guests_who_could_be(hello)
        if candidates and hello.claim is None:
            entries = tuple(candidate.roster_entry for candidate in candidates)
            raise RefusalError("who", candidates=entries)
        owner = next((candidate for candidate in candidates if candidate.id == hello.claim), None)
        if self.is_locked and owner is None:
            raise RefusalError("locked")

        guest = self._new_guest(hello, connection, owner)
        self._add_to_waiting_list(guest)
        if self.session.is_playing:
            self._waiting_list.settle_claims(are_cards_hidden=not self.session.roster.is_over)
        else:
            self._waiting_list.seat_all()

        if guest in self._waiting_list.guests and not self._may_wait(guest):
            self._waiting_list.guests.remove(guest)
            raise RefusalError("begun" if self.session.is_playing else "full")
        # A guest who has just taken over an existing seat now uses that seat's `Player` object, so
        # `guest` may be out of date. Look the guest up again.
        return self.guest_for_connection(guest.token, connection)

    def _is_right_code(self, code: str, address: str) -> bool:
        """Return whether a code is this table's. Raise `RefusalError` after too many wrong ones."""
        self._wrong_code_limiter.check(address)
        is_right = _secrets_match(normalise_code(code), self.code)
        if not is_right:
            self._wrong_code_limiter.add_wrong_code(address)
        return is_right

    def _guests_who_could_be(self, hello: Hello) -> list[Player]:
        """Return the guests at the table who could be the same person as a `Hello`'s sender.

        They are the guest who last used the device, and the guests with the same name. A namesake
        who is still connected counts too, as a sleeping phone can seem so for a while, but not if
        the sender is a script.
        """
        candidates = []
        for guest in self._waiting_list.all_guests:
            is_namesake = _goes_by(guest, _requested_name(hello)) and not guest.claimed_id
            may_have_moved = guest.is_away or hello.preferences.is_waited_for
            if _secrets_match(guest.token, hello.token) or (is_namesake and may_have_moved):
                candidates.append(guest)
        return candidates

    def _new_guest(self, hello: Hello, connection: object, owner: Player | None) -> Player:
        """Return the player for a new guest, who claims the place of `owner` if one is given."""
        can_keep_token = TOKEN_PATTERN.fullmatch(hello.token) and not self._find_by_token(
            hello.token
        )
        requested_name = _requested_name(hello)
        taken_names = [other.name for other in (*self._lobby.players, *self._waiting_list.guests)]
        name = owner.name if owner else unique_name(requested_name or GUEST.title(), taken_names)
        return Player(
            GUEST,
            name=name,
            id=new_guest_id(),
            token=hello.token if can_keep_token else secrets.token_hex(16),
            requested_name=requested_name,
            claimed_id=owner.id if owner else "",
            connection=connection,
            preferences=hello.preferences,
        )

    def _add_to_waiting_list(self, guest: Player) -> None:
        """Put a guest at the end of the waiting list. If it is full, drop those who are away."""
        waiting_guests = self._waiting_list.guests
        if len(waiting_guests) >= MAX_WAITING_GUESTS:
            waiting_guests[:] = [other for other in waiting_guests if other.connection]
        waiting_guests.append(guest)

    def _may_wait(self, guest: Player) -> bool:
        """Return whether a guest who did not get a seat may stay on the waiting list.

        The guest may wait for a place that they claim, or if the next game could have a seat for
        them. That game is assumed to have `MAX_SEATS` seats, because the host may switch to a
        variant with more seats.
        """
        if len(self._waiting_list.guests) > MAX_WAITING_GUESTS:
            return False
        if self._waiting_list.claimed_guest(guest):
            return True
        return self.session.is_playing and self._waiting_list.has_room_for(guest, MAX_SEATS)


def _requested_name(hello: Hello) -> str:
    """Return the name that a guest asks for. It is "" if they gave none, or gave "You"."""
    name = clean_name(hello.name)
    return "" if name.casefold() == YOU.casefold() else name


def _goes_by(guest: Player, name: str) -> bool:
    """Return whether a name is the one that a guest has at the table, or the one they asked for."""
    return is_same_name(name, guest.name) or is_same_name(name, guest.requested_name)


def _secrets_match(secret: str, other: str) -> bool:
    """Compare two secrets in constant time, so that the time taken reveals nothing about them."""
    return secrets.compare_digest(secret.encode(), other.encode())


class WrongCodeLimiter:
    """Counts recent wrong join codes, so that a session's code cannot be found by guessing."""

    def __init__(self) -> None:
        # The time and the IP address of each recent wrong code, oldest first.
        self._wrong_codes: deque[tuple[float, str]] = deque()

    def add_wrong_code(self, address: str) -> None:
        self._wrong_codes.append((time.monotonic(), address))

    def check(self, address: str) -> None:
        """Raise `RefusalError` if too many recent codes were wrong, from one address or in all."""
        window_start = time.monotonic() - WRONG_CODE_WINDOW_SECONDS
        while self._wrong_codes:
            oldest_time, _ = self._wrong_codes[0]
            if oldest_time >= window_start:
                break
            self._wrong_codes.popleft()

        from_address = sum(sender == address for _, sender in self._wrong_codes)
        in_total = len(self._wrong_codes)
        if from_address >= MAX_WRONG_CODES_PER_ADDRESS or in_total >= MAX_WRONG_CODES_IN_TOTAL:
            raise RefusalError("guesses")
