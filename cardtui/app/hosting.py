"""A table with a server attached: its link, and what lets it be opened again after a stop."""

import time
from functools import partial

import msgspec
from msgspec.structs import replace

from cardtui.core.engine import HUMAN
from cardtui.core.errors import InputError
from cardtui.core.pictures import load_pictures
from cardtui.games.record.model import Record
from cardtui.net.guest_list import GuestList
from cardtui.net.link import Link, check_address, new_code
from cardtui.net.server import Server, listen, listener_addresses
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.host_session import HostSession
from cardtui.session.interface import GameClient
from cardtui.session.lobby.game_config import animal_for_level, with_character_names
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import Player
from cardtui.session.lobby.roster import Roster
from cardtui.session.runner.game_runner import GameRunner
from cardtui.storage.game_store import GameStore
from cardtui.storage.host_state import HostState, ListenAddress, StoredGuests, StoredPlayer
from cardtui.storage.save_file import SaveFile

EVERY_INTERFACE = "0.0.0.0"
PUT_AWAY = "The host has put the game away. It goes on when they resume it."
LONELY_AFTER = 45.0  # seconds with no visitor
WHAT_TO_CHECK = (
    "Nobody yet? Use one Wi-Fi, not a guest or school one, and allow it in the firewall."
)


class NetworkHostSession(HostSession):
    link: Link

    def __init__(
        self, lobby: Lobby, bots: BotLoader, history: GameStore, where: ListenAddress, or_next: bool
    ) -> None:
        """With `or_next`, a port that is taken gives way to the next free one."""
        super().__init__(lobby, bots, partial(SaveFile, history.data_dir))
        self._history, self._opened_at = history, time.monotonic()
        self._bind = EVERY_INTERFACE if where.bind is None else check_address(where.bind)
        wanted = check_address(where.address) if where.address else ""
        listener = listen(self._bind, where.port, or_next)
        self._found = listener_addresses(listener, self._bind)
        is_gone = not wanted or (where.is_found and wanted not in self._found)
        self._addresses = [*dict.fromkeys(self._found if is_gone else [wanted, *self._found])]
        self.guests = GuestList(self, new_code())
        self.link = Link(self._addresses[0], listener.getsockname()[1], self.guests.code)
        self.server = Server(self.guests, listener)
        self._stored = b""
        lobby.listeners.append(lambda: self._store(self.runner))

    def reopen(self, state: HostState, record: Record, file: SaveFile) -> GameClient:
        self.guests.code, self.guests.is_locked = state.guests.code, state.guests.is_locked
        self.link, self.deal_is_set = self.link._replace(code=self.guests.code), state.deal_is_set
        self.has_new_link = (state.door.address, state.door.port) != self.link[:2]
        self.is_playing = True
        self.waiting_list.guests += [stored.to_player() for stored in state.guests.waiting]
        client = self.start_game(record, file, tally=state.tally)
        self.server.start()  # only now, or a guest who is already knocking would find no game
        return client

    @property
    def connection_advice(self) -> str:
        """What to check, once it looks as if nobody can connect."""
        is_lonely = time.monotonic() > self._opened_at + LONELY_AFTER
        return WHAT_TO_CHECK if is_lonely and not self.server.has_had_visitors else ""

    def next_address(self) -> None:
        if len(self._addresses) == 1:
            raise InputError("there is no other address to try.")
        with self.lobby.changing():
            self._addresses.append(self._addresses.pop(0))
            self.link = self.link._replace(address=self._addresses[0])

    def mark_assisted_if_deal_seen(self, record: Record) -> Record:
        return self._history.mark_assisted_if_deal_seen(record)

    def open_game(self, runner: GameRunner) -> None:
        self._stored = b""
        self._store(runner)
        super().open_game(runner)

    def set_locked(self, is_locked: bool) -> None:
        with self.lobby.changing():
            self.guests.is_locked = is_locked

    def notify_change(self) -> None:
        self.server.wake()  # first, as guests have further to hear from
        super().notify_change()

    def close(self) -> str:
        """The guests of a game that can be resumed are not sent away, and so keep knocking."""
        super().close()
        runner = self.runner
        self.is_closed = not runner or (runner.result is not None and not runner.has_unseen_move)
        self.pause_message = "" if self.is_closed else PUT_AWAY
        self.server.stop()
        return "" if self.is_closed else "The guests are waiting: resume brings them back."

    def _build_roster(self) -> Roster:
        """A page also shows each player's face, and the rules while it waits for the deal."""
        roster, faces = super()._build_roster(), self._faces()
        seats = iter(
            with_character_names(self.runner.record.seats if self.runner else self.lobby.seats())
        )
        entries = list(roster.entries)
        for index, player in enumerate(self.lobby.players):
            seat = None if player.is_empty_seat else next(seats)
            if seat and player.is_human:
                entries[index] = replace(entries[index], face=faces[player])
            elif seat:
                face = animal_for_level(seat.player)
                entries[index] = replace(entries[index], face=face, character=seat.name)
        return replace(roster, entries=tuple(entries), rules=tuple(self.lobby.describe_rules()))

    def _faces(self) -> dict[Player, str]:
        """No two people have one animal. Guests come first, as they have only just picked."""
        people, spare, faces = self._history.people, list(load_pictures().faces), {}
        persons = [it for it in self.lobby.players if it.is_human and not it.is_empty_seat]
        for player in sorted(persons, key=lambda it: it.is_local):
            wish = people.find_by_name(player.name).face if player.kind == HUMAN else ""
            if (wish := wish or player.preferences.face) in spare:
                faces[player] = spare.pop(spare.index(wish))
        return {player: faces.get(player) or spare.pop(0) for player in persons}

    def _store(self, runner: GameRunner | None) -> None:
        """Have the worker save who holds which token, if that has changed."""
        if runner is None or runner.is_closed:
            return
        assert isinstance(runner.saver, SaveFile)
        with self.lobby.lock:
            guests = StoredGuests(
                self.guests.code,
                [*map(StoredPlayer.from_player, runner.players)],
                is_locked=self.guests.is_locked,
                waiting=[*map(StoredPlayer.from_player, self.waiting_list.guests)],
            )
            address = self.link.address
            where = ListenAddress(self._bind, self.link.port, address, address in self._found)
            state = msgspec.json.encode(
                HostState(where, guests, runner.earlier_tally, self.deal_is_set)
            )
            if state != self._stored:
                self._stored = state
                runner.worker.post(runner.saver.save_host_state, state)
