"""What a hosted game needs beyond its record, to be hosted again. docs/records.md has the keys."""

import secrets

import msgspec
from msgspec import Struct, structs

from cardtui.core.engine import Seat, human_seats
from cardtui.games.record.model import Record
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import GUEST, HOST, Player, Preferences
from cardtui.session.lobby.roster import Tally


class ListenAddress(Struct, frozen=True):
    """Where to listen, and what the link says. None leaves the choice to the program."""

    bind: str | None = None
    port: int | None = None
    address: str | None = None
    is_found: bool = False  # The program found the address, so it may look again.

    def with_overrides(self, given: "ListenAddress") -> "ListenAddress":
        """This stored one, with whatever the command line gave in its place."""
        bind = given.bind or self.bind
        port = self.port if given.port is None else given.port
        is_found = self.is_found or self.address == self.bind or bind != self.bind
        return ListenAddress(
            bind, port, given.address or self.address, is_found and not given.address
        )


class StoredPlayer(Struct):
    player: str
    name: str = ""
    token: str = ""
    asked_name: str = ""
    has_left: bool = False
    face: str = ""

    @staticmethod
    def from_player(it: Player) -> "StoredPlayer":
        return StoredPlayer(
            it.kind, it.name, it.token, it.requested_name, it.has_left, it.preferences.face
        )

    def to_player(self) -> Player:
        *fields, face = structs.astuple(self)
        return structs.replace(Player(*fields), preferences=Preferences(face=face))


class StoredGuests(Struct):
    code: str
    places: list[StoredPlayer]
    is_locked: bool = False
    waiting: list[StoredPlayer] = []


class HostState(Struct, frozen=True):
    door: ListenAddress
    guests: StoredGuests
    tally: Tally
    deal_is_set: bool

    @staticmethod
    def read(data: bytes, record: Record) -> "HostState | None":
        """None if it is damaged, or does not fit this game."""
        try:
            state = msgspec.json.decode(data, type=HostState)
            seats = state.to_lobby(record).seats()
        except (msgspec.DecodeError, ValueError, IndexError):
            return None
        places = state.guests.places
        named = [seat for seat, it in enumerate(places) if it.name]
        fits = len(places) == len(record.seats) and human_seats(seats) == named == human_seats(
            record.seats
        )
        return state if fits and state.door.port in range(2**16) else None

    @staticmethod
    def from_record(record: Record, host: str, code: str) -> "HostState":
        """For a game whose own is lost. Every person but the host has to ask for their seat."""

        def stored(seat: Seat) -> StoredPlayer:
            if not seat.is_human or seat.name == host:
                return StoredPlayer(HOST, host) if seat.is_human else StoredPlayer(seat.player)
            return StoredPlayer(GUEST, seat.name, secrets.token_hex(16))

        guests = StoredGuests(code, [*map(stored, record.seats)])
        return HostState(ListenAddress(), guests, Tally(), deal_is_set=False)

    def to_lobby(self, record: Record) -> Lobby:
        setup = Lobby.from_record(record, [it.to_player() for it in self.guests.places])
        setup.accepts_any_guest = True
        return setup
