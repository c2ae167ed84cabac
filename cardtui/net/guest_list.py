"""Who has a place at a hosted table, and who may have one."""

import secrets
import time
from collections import deque

from msgspec import Struct

from cardtui.core.contract import HUMAN, Seat
from cardtui.core.words import YOU, clean_name, unused_name
from cardtui.games.catalog import Game
from cardtui.net.link import tidy_code
from cardtui.net.protocol import Refusal
from cardtui.table.lineup import name_seats, seat_for

GUEST, HOST = "guest", "host"
GUESSES_EACH, GUESSES_IN_ALL, GUESSES_LAST = 10, 100, 60  # wrong codes, in so many seconds


class Place(Struct, eq=False):
    """`player` is as in `--vs`, or "host". A guest's place is free until it has a token."""

    player: str
    name: str = ""
    token: str = ""

    @property
    def is_free(self) -> bool:
        return self.player == GUEST and not self.token


class GuestList(Struct):
    """With `takes_anyone`, a newcomer needs no free place, only room at the table."""

    code: str
    places: list[Place]
    takes_anyone: bool
    is_locked: bool = False

    def holder_of(self, token: str) -> Place | None:
        held = (place for place in self.places if place.token)
        return next((it for it in held if secrets.compare_digest(*_bytes(it.token, token))), None)

    def is_code(self, typed: str) -> bool:
        return secrets.compare_digest(*_bytes(tidy_code(typed), self.code))

    def admit(self, name: str, game: Game) -> Place:
        if self.is_locked:
            raise Refusal("locked")
        place = next((place for place in self.places if place.is_free), None)
        if place is None:
            if not self.takes_anyone or len(self.places) >= max(game.family.seats):
                raise Refusal("full")
            self.places.append(place := Place(GUEST))
        self.rename(place, name)
        place.token = secrets.token_hex(16)
        return place

    def rename(self, place: Place, typed: str) -> None:
        """Everyone reads this name, so it cannot be "You", or be someone else's."""
        name = clean_name(typed)
        if name.casefold() in ("", YOU.casefold()):
            name = place.player.title()
        taken = {other.name.casefold() for other in self.places if other is not place}
        place.name = unused_name(name, taken)

    def remove(self, place: Place) -> None:
        """A guest's place is kept for the next to come, unless anyone may come anyway."""
        if place.token and not self.takes_anyone:
            place.name = place.token = ""
        else:
            self.places.remove(place)

    def seats(self, game: Game) -> tuple[Seat, ...]:
        """A seat for each place that is not free."""
        return name_seats(
            [
                Seat(place.name, HUMAN) if place.name else seat_for(game, place.player)
                for place in self.places
                if not place.is_free
            ]
        )


def _bytes(*texts: str) -> list[bytes]:
    return [text.encode() for text in texts]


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
