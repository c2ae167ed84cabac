"""A hosted table: its guests and its game. The server's thread and the host's both come here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import NamedTuple

from cardtui.games.catalog import Game
from cardtui.net.dealer import HostedDealer
from cardtui.net.guest_list import GUEST, Guesses, GuestList, Place
from cardtui.net.protocol import Hello, Refusal
from cardtui.table.roster import Presence, Roster, RosterEntry, Tally


class Sitting(NamedTuple):
    """A game in a room. `tokens` are by seat."""

    dealer: HostedDealer
    tokens: tuple[str, ...]
    earlier_tally: Tally

    @property
    def tally(self) -> Tally:
        return self.earlier_tally.after(self.dealer.result)


class Room:
    def __init__(self, game: Game, guests: GuestList) -> None:
        self.game, self.guests = game, guests
        self.lock = RLock()
        self.listeners: list[Callable[[], None]] = []
        self.sitting: Sitting | None = None  # None in the lobby
        self.last_sitting: Sitting | None = None  # for someone who missed its end
        self.deal_is_set = False
        self.is_closed = False
        self.connections: dict[str, object] = {}  # by token; only the newest counts
        self._guesses = Guesses()
        self._companies: dict[str, Roster] = {}  # by token, until the next change

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Whatever alters the company is done in here."""
        with self.lock:
            try:
                yield
            finally:
                self._companies.clear()
        self.announce()

    def announce(self) -> None:
        for listener in self.listeners:
            listener()

    def admit(self, hello: Hello, address: str, connection: object) -> str:
        """Seat a guest and return their token, or raise `Refusal`."""
        with self.changing():
            place = self.guests.holder_of(hello.token) or self._newcomer(hello, address)
            self.connections[place.token] = connection
            if self.sitting:
                self.sitting.dealer.stand_ins.discard(self.sitting.tokens.index(place.token))
            return place.token

    def depart(self, token: str, connection: object, for_good: bool) -> None:
        with self.changing():
            if self.connections.get(token) is connection:
                del self.connections[token]
                if for_good and not self.sitting and (place := self.guests.holder_of(token)):
                    self.guests.remove(place)

    def check(self, token: str, connection: object) -> None:
        """Raise a `Refusal` if this connection no longer speaks for a seat."""
        if self.roster(token).you is None:
            raise Refusal("removed")
        if self.connections.get(token) is not connection:
            raise Refusal("moved")

    def sit_down(self, sitting: Sitting | None) -> None:
        """Begin a game or, with None, go back to the lobby."""
        with self.changing():
            self.last_sitting, self.sitting = self.sitting or self.last_sitting, sitting
            if sitting:
                sitting.dealer.on_news = self.announce

    def roster(self, token: str = "") -> Roster:
        with self.lock:
            if token not in self._companies:
                self._companies[token] = self._roster(token)
            return self._companies[token]

    def _roster(self, token: str) -> Roster:
        places = self.guests.places
        names = iter(seat.name for seat in self.guests.seats(self.game))
        return Roster(
            self.game.title,
            tuple(
                RosterEntry("" if place.is_free else next(names), self._presence(seat, place))
                for seat, place in enumerate(places)
            ),
            next((seat for seat, it in enumerate(places) if token and it.token == token), None),
            is_playing=self.sitting is not None,
            deal_is_set=self.deal_is_set,
        )

    def _newcomer(self, hello: Hello, address: str) -> Place:
        if hello.token and not hello.code:
            raise Refusal("removed")
        self._guesses.check(address, self.guests.is_code(hello.code))
        if self.sitting and not self.guests.is_locked:
            raise Refusal("begun")
        return self.guests.admit(hello.name, self.game)

    def _presence(self, seat: int, place: Place) -> Presence:
        if place.player != GUEST:
            return "host" if place.name else "computer"
        if place.is_free or place.token in self.connections:
            return "free" if place.is_free else "here"
        return "stand-in" if self.sitting and seat in self.sitting.dealer.stand_ins else "away"
