"""What a hosted game needs beyond its record, to be hosted again. docs/records.md has the keys."""

import msgspec
from msgspec import Struct, structs

from cardtui.core.contract import people
from cardtui.record.model import Record
from cardtui.table.player import Player
from cardtui.table.roster import Tally
from cardtui.table.setup import Setup


class ListenAddress(Struct, frozen=True):
    """Where to listen, and what the link says. None leaves the choice to the program."""

    bind: str | None = None
    port: int | None = None
    address: str | None = None


class StoredPlayer(Struct):
    player: str
    name: str = ""
    token: str = ""


class StoredGuests(Struct):
    code: str
    places: list[StoredPlayer]
    takes_anyone: bool = True
    is_locked: bool = False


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
            seats = state.setup(record).seats()
        except (msgspec.DecodeError, ValueError, IndexError):
            return None
        places = state.guests.places
        named = [seat for seat, it in enumerate(places) if it.name]
        fits = len(places) == len(record.seats) and people(seats) == named == people(record.seats)
        return state if fits and state.door.port in range(2**16) else None

    def setup(self, record: Record) -> Setup:
        setup = Setup.of(record, [Player(*structs.astuple(it)) for it in self.guests.places])
        setup.takes_anyone = True
        return setup
