"""Hosting games for guests on other devices, and saving what is needed to host a game again."""

import time
from functools import partial

import msgspec
from msgspec.structs import replace

from cardtui.core.errors import InputError
from cardtui.games.record.model import Record
from cardtui.net.guest_list import GuestList
from cardtui.net.link import Link, check_address, new_code
from cardtui.net.listener import listen, listener_addresses
from cardtui.net.nearby import is_nearby
from cardtui.net.server import Server
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.host_session import HostSession
from cardtui.session.interface import GameClient
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.roster import Roster
from cardtui.session.runner.game_runner import GameRunner
from cardtui.storage.game_store import GameStore
from cardtui.storage.host_state import HostState, ListenAddress, StoredGuests, StoredPlayer
from cardtui.storage.save_file import SaveFile

EVERY_INTERFACE = "0.0.0.0"
PAUSED_MESSAGE = "The host has put the game away. It resumes here, unless they show a new link."
# Seconds to wait for the server's first visitor before advising the host to check the network.
ADVICE_DELAY_SECONDS = 45.0
CONNECTION_ADVICE = (
    "Nobody yet? Use the same Wi-Fi (not a guest or school one), and check the firewall."
)
TURNED_AWAY_ADVICE = (
    "A device outside your network was turned away. If it is a guest's, host with --bind 0.0.0.0"
)
# The host is told of each device that is turned away, but not more often than this, because a
# computer with a public address may be scanned by many.
TURNED_AWAY_PAUSE_SECONDS = 10.0


class NetworkHostSession(HostSession):
    """A host session with a server, to which guests connect by opening a link."""

    link: Link

    def __init__(
        self,
        lobby: Lobby,
        bot_loader: BotLoader,
        game_store: GameStore,
        listen_address: ListenAddress,
        try_next_port: bool,
    ) -> None:
        """Open the listening socket and build the guests' link, without starting the server.

        If the requested port is in use and `try_next_port` is true, the next free port is used.
        """
        new_save_file = partial(SaveFile, game_store.data_dir)
        super().__init__(lobby, bot_loader, new_save_file, game_store.seen_deals)
        self._game_store = game_store
        self._opened_at = time.monotonic()

        # The addresses of the devices that the host has been told were turned away.
        self._reported_addresses: set[str] = set()
        self._next_report_at = self._opened_at

        # The address that the user gave with --bind. If None, only nearby devices may connect.
        self._chosen_bind = None
        if listen_address.bind is not None:
            self._chosen_bind = check_address(listen_address.bind)
        bind = self._chosen_bind or EVERY_INTERFACE
        preferred_address = check_address(listen_address.address) if listen_address.address else ""
        listener = listen(bind, listen_address.port, try_next_port)
        self._detected_addresses = listener_addresses(listener, bind)

        # A resumed game reuses the IP address from its earlier join link. An address that was
        # detected automatically is dropped if this computer no longer has it.
        is_stale = (
            listen_address.is_auto_detected and preferred_address not in self._detected_addresses
        )
        addresses = self._detected_addresses
        if preferred_address and not is_stale:
            addresses = [preferred_address, *addresses]
        # The addresses that the guests' link can show, without repeats. The first is in use.
        self._link_addresses = list(dict.fromkeys(addresses))

        self.guests = GuestList(self, new_code())
        port = listener.getsockname()[1]
        self.link = Link(self._link_addresses[0], port, self.guests.code)
        self.server = Server(self.guests, listener, self._may_connect)

        self._saved_host_state = b""
        lobby.listeners.append(lambda: self._save_host_state(self.runner))

    def reopen(self, host_state: HostState, record: Record, save_file: SaveFile) -> GameClient:
        """Resume a stored hosted game, start the server, and return the host's client."""
        self.guests.code = host_state.guests.code
        self.guests.is_locked = host_state.guests.is_locked
        self.link = self.link._replace(code=self.guests.code)
        self.deal_is_set = host_state.deal_is_set

        old_address = host_state.listen_address
        self.has_new_link = (
            old_address.address != self.link.address or old_address.port != self.link.port
        )
        self.is_playing = True
        self.waiting_list.guests += [stored.to_player() for stored in host_state.guests.waiting]

        client = self.start_game(record, save_file, tally=host_state.tally)
        # Start the server last, or a guest who is already trying to reconnect would find no game.
        self.server.start()
        return client

    @property
    def connection_advice(self) -> str:
        """Advice on checking the network if no guest has connected for a while, or else ""."""
        has_waited_long = time.monotonic() > self._opened_at + ADVICE_DELAY_SECONDS
        if has_waited_long and not self.server.has_had_visitors:
            return TURNED_AWAY_ADVICE if self._reported_addresses else CONNECTION_ADVICE
        return ""

    def next_address(self) -> None:
        """Change the guests' link to use the next of this computer's network addresses."""
        if len(self._link_addresses) == 1:
            raise InputError("there is no other address to try.")
        with self.lobby.changing():
            self._link_addresses.append(self._link_addresses.pop(0))
            self.link = self.link._replace(address=self._link_addresses[0])

    def mark_assisted_if_deal_seen(self, record: Record) -> Record:
        """Return a new game's record, marked as assisted if the deal has been seen before.

        A player who has met the deal before may remember where the cards are.
        """
        return self._game_store.mark_assisted_if_deal_seen(record)

    def start_runner(self, runner: GameRunner) -> None:
        """Save the link and guests' tokens, so the game can be resumed, and start its runner."""
        self._saved_host_state = b""
        self._save_host_state(runner)
        super().start_runner(runner)

    def set_locked(self, is_locked: bool) -> None:
        """Stop new guests from joining, or allow them to join again."""
        with self.lobby.changing():
            self.guests.is_locked = is_locked

    def notify_change(self) -> None:
        """Tell the guests and the host's front end that the session has changed."""
        # Tell the guests first. Their update has to cross the network, whereas the host's own
        # screen is updated at once.
        self.server.wake()
        super().notify_change()

    def close(self) -> str:
        """Stop the game and the server, and return a message for the host, which may be empty.

        If the game can be resumed, guests are told that it is paused and keep trying to reconnect.
        """
        super().close()
        runner = self.runner
        can_resume = runner is not None and (runner.result is None or runner.has_unseen_move)
        self.is_closed = not can_resume
        self.pause_message = PAUSED_MESSAGE if can_resume else ""
        self.server.stop()
        return "The guests are waiting: resume brings them back." if can_resume else ""

    def _may_connect(self, address: str) -> bool:
        """Return whether a device may connect, and tell the host about one that may not.

        The server's thread calls this for each new connection.
        """
        if self._chosen_bind or is_nearby(address):
            return True

        now = time.monotonic()
        if address not in self._reported_addresses and now >= self._next_report_at:
            self._reported_addresses.add(address)
            self._next_report_at = now + TURNED_AWAY_PAUSE_SECONDS
            self._game_store.data_dir.add_message(
                f"Turned away {address}, which is outside your network. "
                "If it is a guest's device, host with --bind 0.0.0.0"
            )
            self.on_change()
        return False

    def _build_roster(self) -> Roster:
        """Return the roster with what the web page shows of a game before the deal."""
        return replace(
            super()._build_roster(),
            rules=tuple(self.lobby.describe_rules()),
            has_pictures=self.lobby.variant.has_pictures,
        )

    def _save_host_state(self, runner: GameRunner | None) -> None:
        """Save what is needed to host the game again, such as the link and the guests' tokens.

        The file is written on the game runner's thread, and only if its contents have changed.
        """
        if runner is None or runner.is_closed:
            return
        assert isinstance(runner.saver, SaveFile)

        with self.lobby.lock:
            guests = StoredGuests(
                self.guests.code,
                [StoredPlayer.from_player(player) for player in runner.players],
                is_locked=self.guests.is_locked,
                waiting=[StoredPlayer.from_player(guest) for guest in self.waiting_list.guests],
            )
            listen_address = ListenAddress(
                bind=self._chosen_bind,
                is_bind_chosen=self._chosen_bind is not None,
                port=self.link.port,
                address=self.link.address,
                is_auto_detected=self.link.address in self._detected_addresses,
            )
            host_state = HostState(listen_address, guests, runner.earlier_tally, self.deal_is_set)

            encoded_state = msgspec.json.encode(host_state)
            if encoded_state != self._saved_host_state:
                self._saved_host_state = encoded_state
                runner.worker.post(runner.saver.save_host_state, encoded_state)
