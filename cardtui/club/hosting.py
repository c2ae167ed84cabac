"""Hosting a table for other devices: its door, its games, and opening it again after a stop."""

import time

import msgspec
from msgspec import Struct, structs

from cardtui.bots.loading import Bots
from cardtui.club.gathering import Again, Gathering
from cardtui.core.contract import people
from cardtui.core.errors import InputError
from cardtui.games.catalog import GAMES
from cardtui.net.dealer import HostedDealer
from cardtui.net.link import Link, check_address, local_addresses, new_code
from cardtui.net.room import Room, Sitting
from cardtui.net.server import Server, listen
from cardtui.record.model import Record
from cardtui.storage.files import Home
from cardtui.storage.history import History
from cardtui.storage.save_file import SaveFile
from cardtui.storage.tickets import Tickets
from cardtui.table.chair import Chair, Over
from cardtui.table.dealer import Keeper
from cardtui.table.keyboard import keyboard_chair
from cardtui.table.lineup import next_deal, same_deal
from cardtui.table.player import Player
from cardtui.table.roster import Roster, Tally
from cardtui.table.setup import Setup

EVERY_INTERFACE = "0.0.0.0"
EVERYWHERE = (EVERY_INTERFACE, "::")
LONELY_AFTER = 45.0  # seconds with no visitor
WHAT_TO_CHECK = (
    "Nobody yet? Use one Wi-Fi, not a guest or school one, and allow it in the firewall."
)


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
    takes_anyone: bool
    is_locked: bool = False

    def setup(self, record: Record) -> Setup:
        game, players = GAMES[record.game], [Player(*structs.astuple(it)) for it in self.places]
        return Setup(game, players, game.departures(record.rules, len(record.seats)))


class HostState(Struct, frozen=True):
    """All that a hosted game needs beyond its record. docs/records.md lists the keys."""

    door: ListenAddress
    guests: StoredGuests
    tally: Tally
    deal_is_set: bool


def read_ticket(data: bytes, record: Record) -> HostState | None:
    try:
        ticket = msgspec.json.decode(data, type=HostState)
        seats = ticket.guests.setup(record).seats()
    except (msgspec.DecodeError, ValueError, IndexError):
        return None
    if not all(it.name for it in ticket.guests.places if it.player == "host"):
        return None
    fits = len(ticket.guests.places) == len(record.seats) and people(seats) == people(record.seats)
    return ticket if fits and ticket.door.port in range(2**16) else None


class Hosting(Gathering):
    is_host = True
    answers = ("yes", "no", "same", "review", "lobby")
    link: Link

    def __init__(
        self, home: Home, bots: Bots, setup: Setup, door: ListenAddress, code: str = ""
    ) -> None:
        super().__init__()
        self.setup, self._room = setup, Room(setup, code or new_code())
        self.guests = self._room.guests
        self._home, self._bots, self._tickets = home, bots, Tickets(home)
        self._bind = EVERY_INTERFACE if door.bind is None else check_address(door.bind)
        named = [] if self._bind in EVERYWHERE else [self._bind]
        self.addresses = (
            [check_address(door.address)] if door.address else named or local_addresses()
        )
        listener = listen(self._bind, door.port)
        self.link = Link(self.addresses[0], listener.getsockname()[1], self.guests.code)
        self._room.listeners.append(lambda: self.on_change())
        self._server = Server(self._room, listener)
        self._opened_at = time.monotonic()
        self._tally, self._tallied = Tally(), object()  # and whose tally it is

    def open(self) -> None:
        self._server.start()

    @staticmethod
    def reopened(home: Home, bots: Bots, ticket: HostState, record: Record) -> "Hosting":
        guests = ticket.guests
        hosting = Hosting(home, bots, guests.setup(record), ticket.door, guests.code)
        hosting.setup.takes_anyone, hosting.guests.is_locked = True, guests.is_locked
        hosting._room.deal_is_set = ticket.deal_is_set
        hosting._tally, hosting._tallied = ticket.tally, (record.game, record.seats)
        return hosting

    @property
    def roster(self) -> Roster:
        return self._room.roster()

    @property
    def advice(self) -> str:
        """What to check, once it looks as if nobody can connect."""
        is_lonely = time.monotonic() > self._opened_at + LONELY_AFTER
        return WHAT_TO_CHECK if is_lonely and not self._server.has_had_visitors else ""

    @property
    def can_stand_in(self) -> bool:
        """In a game with no choices, whoever is still there can make every move."""
        roster = self.roster
        is_due = roster.is_playing and not self.setup.game.family.is_simultaneous
        return is_due and bool(roster.seats_that_are("away"))

    def next_address(self) -> None:
        if len(self.addresses) == 1:
            raise InputError("there is no other address to try.")
        self.addresses.append(self.addresses.pop(0))
        self.link = self.link._replace(address=self.addresses[0])

    def next_chair(self) -> Chair | None:
        is_full = not (self.setup.takes_anyone or any(it.is_free for it in self.setup.players))
        return self.begin() if is_full else None

    def begin(self) -> Chair:
        with self._room.lock:  # so that nobody comes between the deal and the game
            setup = self.setup
            if not any(player.token for player in setup.players):
                raise InputError("nobody has come yet.")
            record = setup.deal(setup.seats())
            setup.players[:] = [player for player in setup.players if not player.is_free]
            if setup.seed is not None:
                record = History(self._home).marked_if_known(record)
            self._room.deal_is_set = self.roster.deal_is_set
            setup.seed, setup.deal_file, setup.takes_anyone = None, None, True
            return self.sit_down(record, SaveFile(self._home))

    def sit_down(self, record: Record, file: SaveFile) -> Chair:
        """Put a game on the table, and return the chair of whoever is at this keyboard."""
        room = self._room
        if self._tallied != (record.game, record.seats):
            self._tally, self._tallied = Tally(), (record.game, record.seats)
        keeper = Keeper(file.save, close=lambda: self._put_away(dealer, file))
        dealer = HostedDealer(file.label(record), self._bots, keeper, room.deal_is_set)
        players = dealer.players = tuple(self.setup.players)
        chair = keyboard_chair(dealer, [seat for seat, it in enumerate(players) if it.is_local])
        stored = [StoredPlayer(it.kind, it.name, it.token) for it in players]
        guests = StoredGuests(self.guests.code, stored, True, self.guests.is_locked)
        door = ListenAddress(self._bind, self.link.port, self.link.address)
        ticket = HostState(door, guests, self._tally, room.deal_is_set)
        self._tickets.write(file.name, msgspec.json.encode(ticket))
        dealer.open()
        room.sit_down(Sitting(dealer, players, self._tally))
        return chair

    def tally(self, chair: Chair) -> Tally:
        return self._room.sitting.tally if self._room.sitting else self._tally

    def play_again(self, over: Over, answer: Again) -> Chair | None:
        self._tally = self._tally.after(over.result)
        self._room.deal_is_set = answer == "same"
        if answer == "lobby":
            self._room.sit_down(None)
            return None
        deal_again = same_deal if answer == "same" else next_deal
        return self.sit_down(deal_again(over.record, hosted=True), SaveFile(self._home))

    def stand_in(self) -> str:
        with self.setup.changing():
            if not (self._room.sitting and self.can_stand_in):
                return "No seat needs a computer just now."
            for seat in self.roster.seats_that_are("away"):
                self._room.sitting.dealer.stand_in(seat)
        return "A computer plays until they are back."

    def close(self) -> str:
        """The guests of a game that can be resumed are not sent away, and so keep knocking."""
        if sitting := self._room.sitting:
            sitting.dealer.leave()
        self._room.is_closed = sitting is None or _is_done(sitting.dealer)
        self._server.stop()
        return "" if self._room.is_closed else "The guests are waiting: resume brings them back."

    def _put_away(self, dealer: HostedDealer, file: SaveFile) -> None:
        """Until now even a finished game could be resumed, for any guest who had missed its end."""
        if _is_done(dealer):
            file.mark_seen()
            self._tickets.discard(file.name)
        file.release()


def _is_done(dealer: HostedDealer) -> bool:
    return dealer.result is not None and not dealer.has_unseen_move
