"""A table with a server attached: its link, and what lets it be opened again after a stop."""

import time
from functools import partial

import msgspec
from msgspec.structs import replace

from cardtui.core.engine import HUMAN
from cardtui.core.errors import InputError
from cardtui.core.pictures import pictures
from cardtui.games.record.model import Record
from cardtui.net.guest_list import GuestList
from cardtui.net.link import Link, check_address, new_code
from cardtui.net.server import Server, addresses_of, listen
from cardtui.session.bot_loading.loader import Bots
from cardtui.session.host_session import Table
from cardtui.session.interface import Chair
from cardtui.session.lobby.game_config import animal_of, in_character
from cardtui.session.lobby.lobby import Setup
from cardtui.session.lobby.player import Player
from cardtui.session.lobby.roster import Roster
from cardtui.session.runner.game_runner import Dealer
from cardtui.storage.game_store import History
from cardtui.storage.host_state import HostState, ListenAddress, StoredGuests, StoredPlayer
from cardtui.storage.save_file import SaveFile

EVERY_INTERFACE = "0.0.0.0"
PUT_AWAY = "The host has put the game away. It goes on when they resume it."
LONELY_AFTER = 45.0  # seconds with no visitor
WHAT_TO_CHECK = (
    "Nobody yet? Use one Wi-Fi, not a guest or school one, and allow it in the firewall."
)


class HostedTable(Table):
    link: Link

    def __init__(
        self, setup: Setup, bots: Bots, history: History, where: ListenAddress, or_next: bool
    ) -> None:
        """With `or_next`, a port that is taken gives way to the next free one."""
        super().__init__(setup, bots, partial(SaveFile, history.home))
        self._history, self._opened_at = history, time.monotonic()
        self._bind = EVERY_INTERFACE if where.bind is None else check_address(where.bind)
        wanted = check_address(where.address) if where.address else ""
        listener = listen(self._bind, where.port, or_next)
        self._found = addresses_of(listener, self._bind)
        is_gone = not wanted or (where.is_found and wanted not in self._found)
        self._addresses = [*dict.fromkeys(self._found if is_gone else [wanted, *self._found])]
        self.guests = GuestList(self, new_code())
        self.link = Link(self._addresses[0], listener.getsockname()[1], self.guests.code)
        self.server = Server(self.guests, listener)
        self._stored = b""
        setup.listeners.append(lambda: self._store(self.dealer))

    def reopen(self, state: HostState, record: Record, file: SaveFile) -> Chair:
        self.guests.code, self.guests.is_locked = state.guests.code, state.guests.is_locked
        self.link, self.deal_is_set = self.link._replace(code=self.guests.code), state.deal_is_set
        self.has_new_link = (state.door.address, state.door.port) != self.link[:2]
        self.is_playing = True
        self.waiting.guests += [stored.opened() for stored in state.guests.waiting]
        chair = self.start(record, file, tally=state.tally)
        self.server.start()  # only now, or a guest who is already knocking would find no game
        return chair

    @property
    def advice(self) -> str:
        """What to check, once it looks as if nobody can connect."""
        is_lonely = time.monotonic() > self._opened_at + LONELY_AFTER
        return WHAT_TO_CHECK if is_lonely and not self.server.has_had_visitors else ""

    def next_address(self) -> None:
        if len(self._addresses) == 1:
            raise InputError("there is no other address to try.")
        with self.setup.changing():
            self._addresses.append(self._addresses.pop(0))
            self.link = self.link._replace(address=self._addresses[0])

    def marked_if_known(self, record: Record) -> Record:
        return self._history.marked_if_known(record)

    def open_game(self, dealer: Dealer) -> None:
        self._stored = b""
        self._store(dealer)
        super().open_game(dealer)

    def lock(self, is_locked: bool) -> None:
        with self.setup.changing():
            self.guests.is_locked = is_locked

    def announce(self) -> None:
        self.server.wake()  # first, as guests have further to hear from
        super().announce()

    def close(self) -> str:
        """The guests of a game that can be resumed are not sent away, and so keep knocking."""
        super().close()
        dealer = self.dealer
        self.is_closed = not dealer or (dealer.result is not None and not dealer.has_unseen_move)
        self.halt = "" if self.is_closed else PUT_AWAY
        self.server.stop()
        return "" if self.is_closed else "The guests are waiting: resume brings them back."

    def _call_roll(self) -> Roster:
        """A page also shows each player's face, and the rules while it waits for the deal."""
        roster, faces = super()._call_roll(), self._faces()
        seats = iter(in_character(self.dealer.record.seats if self.dealer else self.setup.seats()))
        entries = list(roster.entries)
        for index, player in enumerate(self.setup.players):
            seat = None if player.is_free else next(seats)
            if seat and player.is_person:
                entries[index] = replace(entries[index], face=faces[player])
            elif seat:
                face = animal_of(seat.player)
                entries[index] = replace(entries[index], face=face, character=seat.name)
        return replace(roster, entries=tuple(entries), rules=tuple(self.setup.describe()))

    def _faces(self) -> dict[Player, str]:
        """No two people have one animal. Guests come first, as they have only just picked."""
        people, spare, faces = self._history.people, list(pictures().faces), {}
        persons = [it for it in self.setup.players if it.is_person and not it.is_free]
        for player in sorted(persons, key=lambda it: it.is_local):
            wish = people.called(player.name).face if player.kind == HUMAN else ""
            if (wish := wish or player.preferences.face) in spare:
                faces[player] = spare.pop(spare.index(wish))
        return {player: faces.get(player) or spare.pop(0) for player in persons}

    def _store(self, dealer: Dealer | None) -> None:
        """Have the worker save who holds which token, if that has changed."""
        if dealer is None or dealer.is_closed:
            return
        assert isinstance(dealer.file, SaveFile)
        with self.setup.lock:
            guests = StoredGuests(
                self.guests.code,
                [*map(StoredPlayer.of, dealer.players)],
                is_locked=self.guests.is_locked,
                waiting=[*map(StoredPlayer.of, self.waiting.guests)],
            )
            address = self.link.address
            where = ListenAddress(self._bind, self.link.port, address, address in self._found)
            state = msgspec.json.encode(
                HostState(where, guests, dealer.earlier_tally, self.deal_is_set)
            )
            if state != self._stored:
                self._stored = state
                dealer.worker.post(dealer.file.save_host_state, state)
