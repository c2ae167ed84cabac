"""The state of one run of the program, and the ways to start, resume, host or join a game."""

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from cardtui.app.daily import DailyDeal
from cardtui.core.engine import HUMAN, Deal, Seat, human_seats
from cardtui.core.errors import InputError
from cardtui.core.pile import Pile
from cardtui.core.sentences import PlayerNames
from cardtui.core.shell import format_command
from cardtui.core.text import YOU, clean_name
from cardtui.games.record.model import Record
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.host_session import HostSession
from cardtui.session.interface import GameClient, PlayAgainAnswer, Session
from cardtui.session.lobby.game_config import (
    GameConfig,
    must_hide_hands,
    next_level,
    record_with_new_deal,
    record_with_same_deal,
    single_opponent_level,
)
from cardtui.session.lobby.lobby import Lobby, create_lobby, explain_name_change
from cardtui.session.lobby.player import HOST, Player, Preferences
from cardtui.session.playback import Playback
from cardtui.session.runner.game_runner import NullSaver
from cardtui.session.steps import GameOver
from cardtui.storage.files import DataDir, read_private_file
from cardtui.storage.game_store import GameStore
from cardtui.storage.host_state import HostState, ListenAddress
from cardtui.storage.people import PeopleStore, Person
from cardtui.storage.save_file import SaveFile
from cardtui.storage.seat_token import LastJoined, SeatToken
from cardtui.storage.settings import SettingsFile

if TYPE_CHECKING:
    from cardtui.app.hosting import NetworkHostSession
    from cardtui.net.remote_session import RemoteSession

# What a front end opens with: a game's client, a replay, a session that is waiting for its next
# game, or None for the main menu.
StartTarget = GameClient | Playback | Session | None
DEFAULT_LISTEN_ADDRESS = ListenAddress()
# A guest's name is cut to this many characters before it is sent to the host.
MAX_SENT_NAME_LENGTH = 200


class AppState:
    """The settings, people, stored games and sessions that a front end works with."""

    def __init__(self) -> None:
        self.data_dir = DataDir()
        self.settings = SettingsFile(self.data_dir)
        self.people = PeopleStore(self.data_dir)
        self.game_store = GameStore(self.data_dir, self.people)
        if self.people.is_new and self.settings.values.name != YOU:
            names_in_games = self.game_store.player_names_in_games()
            self.people.create_from_settings(self.settings.values.name, names_in_games)

        self.bot_loader = BotLoader()
        # The session that this computer is hosting or has joined, if there is one.
        self.network_session: Session | None = None
        # Whether standard input is a pipe or a file. If so, games do not wait for this user to do
        # manual steps, such as drawing a card by hand.
        self.is_scripted = False
        # Whether games open with the x-ray (the view of the piles as linked lists) turned on.
        # Returning to the main menu resets this to False.
        self.wants_xray = False
        # The name of the variant last played in this run, which the full-screen menu highlights.
        self.last_variant_name = ""
        # One-line results of daily deals, for the user to send to friends. They are printed after
        # the full-screen interface closes, so that they can be copied from the terminal.
        self.share_lines: list[str] = []
        # The sessions of games played at this keyboard, keyed by variant name and players. A
        # session counts wins, so reusing it lets the same players keep their running tally.
        self._local_sessions: dict[tuple[str, tuple[Seat, ...]], HostSession] = {}
        # Game configs that the menu offers in place of the saved ones until the program exits. The
        # dictionary is keyed by (`Person.key`, variant name).
        self._temporary_configs: dict[tuple[str, str], GameConfig] = {}

    @property
    def current_person(self) -> Person:
        """The person who is playing at this computer now."""
        return self.people.find_by_name(self.settings.values.name)

    def config_for(self, variant_name: str) -> GameConfig:
        """Return the game config (opponents and house rules) that the current person last used.

        Each variant has its own config. The settings file stores the configs of the first person
        added on this computer. Any other person who has no config yet borrows the house rules from
        that file, and plays the default opponent.
        """
        person = self.current_person
        settings_config = self.settings.values.config_for(variant_name)
        if person in self.people.stored and not person.is_first:
            default_opponents = GameConfig.default(variant_name).vs
            settings_config = structs.replace(settings_config, vs=default_opponents)

        config = (
            self._temporary_configs.get((person.key, variant_name))
            or person.games.get(variant_name)
            or settings_config
        )
        return self.with_current_names(config)

    def with_current_names(self, config: GameConfig) -> GameConfig:
        """Return a game config in which any opponent who was renamed has their current name."""
        opponents = []
        for spec in config.vs:
            if name := Player.from_spec(spec).name:
                person = self.people.find_by_name(clean_name(name))
                opponents.append(f"{HUMAN}:{person.name}")
            else:
                opponents.append(spec)
        return structs.replace(config, vs=tuple(opponents))

    def save_last_config(self, config: GameConfig) -> None:
        """Save a game config as the current person's latest, for the menu to offer next time."""
        self._temporary_configs.pop((self.current_person.key, config.game), None)
        if self.current_person.is_first:
            self.settings.save_last_config(config)
        else:
            with self.people.editing(self.current_person.name) as person:
                person.games[config.game] = config

    @property
    def preferences(self) -> Preferences:
        """The current person's preferences, in the form that a session takes."""
        return Preferences(
            is_waited_for=not self.is_scripted,
            hands_on=self.settings.values.hands_on,
            face=self.people.face_of(self.current_person),
        )

    def start_game(
        self,
        config: GameConfig,
        seed: int | None = None,
        stacked_deal: Deal | None = None,
        pile_class: type[Pile] = Pile,
    ) -> GameClient:
        """Deal a new local game with the current person in the first seat, and return its client.

        If `seed` repeats a deal that one of the players has seen, they may remember the cards, so
        the statistics will count the game as assisted.
        """
        config = self.with_current_names(config)
        record = config.new_record(self.current_person.name, seed, stacked_deal)
        if seed is not None:
            record = self.game_store.mark_assisted_if_deal_seen(record)
        return self.start_from_record(record, pile_class)

    def start_from_record(self, record: Record, pile_class: type[Pile] = Pile) -> GameClient:
        """Start a new local game from its record, and return the game's client.

        If `pile_class` is a student's own linked list, the game gets a separate session and is not
        saved.
        """
        if pile_class is Pile:
            return self._start_local_game(record, SaveFile(self.data_dir))

        lobby = Lobby.from_record(record)
        session = HostSession(lobby, self.bot_loader, NullSaver, self.game_store.seen_deals)
        session.pile_class = pile_class
        session.preferences = self.preferences
        return session.start_game(record)

    def start_daily(self, day: date) -> GameClient:
        """Start or resume the current person's game of a date's daily deal, and return its client.

        Only the first try counts. If that is finished, start the same deal as a practice game.
        A first try is marked as assisted if the person has already seen its cards in another way.
        """
        daily = DailyDeal(self.game_store, day, self.current_person)
        record = daily.new_record()

        first_try = daily.first_try
        if first_try and first_try.result:
            share_line = daily.share_line(first_try)
            self.share_lines.append(share_line)
            save_file = SaveFile(self.data_dir)
            message = f"This is practice. Only the first try counts: {share_line}"
            self.data_dir.warn_once(message, about=save_file.name)
            return self._start_local_game(record_with_same_deal(record), save_file)

        if self.game_store.path(daily.id).exists():
            return self.resume(daily.id)

        save_file = SaveFile(self.data_dir, daily.id)
        # Lock the file now, before the first save. Otherwise two running copies of cardtui could
        # each start the person's one scored try at this daily deal.
        save_file.lock()
        record = self.game_store.mark_assisted_if_deal_seen(record, must_be_quick=True)
        return self._start_local_game(record, save_file)

    def record_share_line(self, game_over: GameOver) -> str:
        """Return a daily deal's result as a line to send to friends, and add it to `share_lines`.

        Return "" if the finished game was not the person's first try at a daily deal.
        """
        daily = DailyDeal.from_record(self.game_store, game_over.record)
        if daily is None:
            return ""
        share_line = daily.share_line(game_over.record)
        self.share_lines.append(share_line)
        return share_line

    def resume(
        self, game_id: str, listen_address: ListenAddress = DEFAULT_LISTEN_ADDRESS
    ) -> GameClient:
        """Continue a stored game, and return its client. A hosted game is hosted again.

        Raise `InputError` if the game is open in another window, or is over and was seen to
        its end.
        """
        save_file = self.game_store.lock_game(game_id)
        try:
            # Load the record only after locking it, so that no other window can have added moves.
            record = self.game_store.load(save_file.name)
            has_unseen_move = save_file.name in self.game_store.markers.unseen_games()
            if record.result and not has_unseen_move:
                command = format_command("replay", save_file.name)
                raise InputError(f"that game is over: watch it with {command}")

            if record.hosted or self.data_dir.host_state_path(save_file.name).exists():
                client = self._host_again(record, save_file, listen_address)
                if client:
                    return client
            return self._start_local_game(record, save_file, has_unseen_move)
        except InputError:
            save_file.release()
            raise

    def playback(self, record: Record) -> Playback:
        """Open a recorded game for replay.

        The replay's linked-list x-ray reveals hidden cards. Turning it on for an unfinished game
        therefore marks that game as assisted (played with help).

        The current person is noted as having seen the deal, unless the replay only shows them a
        game that they are still playing.
        """
        if not self._is_own_unfinished_game(record):
            self.game_store.seen_deals.note_replay(record, self.current_person)
        return Playback(record, lambda: self.mark_assisted(record.id))

    def _is_own_unfinished_game(self, record: Record) -> bool:
        """Return whether a record is of a stored game that the current person has yet to finish.

        The id alone cannot tell, because daily deals have the same ids on every computer.
        """
        if record.result:
            return False
        stored = self.game_store.read_header(record.id)
        if stored is None or stored.started != record.started:
            return False
        return self.game_store.belongs_to(self.current_person, stored)

    def mark_assisted(self, game_id: str) -> None:
        """Record that an unfinished game was played with help, as its cards are about to be shown.

        A finished game is left alone. Raise `InputError` for an unfinished hosted game, whose
        guests' hands must stay hidden.
        """
        header = self.game_store.read_header(game_id)
        if header is None or header.result:
            return
        if header.hosted:
            raise InputError("finish that game first: its guests have cards to hide")

        save_file = self.game_store.lock_game(game_id)
        try:
            record = self.game_store.load(save_file.name)
            save_file.save(structs.replace(record, assisted=True))
        finally:
            save_file.release()

    def announce_unseen_results(self) -> None:
        """Queue a message giving the result of each game that the current person quit too soon.

        Such a game is over, but the person left before its ending was shown on the screen.
        """
        for game_id, header in self.game_store.unseen_results(self.current_person):
            assert header.result
            names = tuple(seat.name for seat in self.people.seats_with_current_names(header))
            viewer_seat = names.index(YOU) if YOU in names else None
            winner_text = PlayerNames(names, viewer_seat).describe_winner(header.result)

            title = VARIANTS[header.game].title
            message = f"That game of {title} was over. {winner_text} It is in the history."
            self.data_dir.warn_once(message, game_id)
            self.game_store.markers.forget(game_id)

    def play_again(
        self, session: Session, game_over: GameOver, answer: PlayAgainAnswer
    ) -> GameClient | Session | None:
        """Act on the answer to "Play again?".

        Return the next game's client, or the session if the next game has to be waited for, or
        None if the answer is "no".
        """
        if answer == "no":
            return None

        record = game_over.record
        harder_level = next_level(record) if answer == "harder" else None
        if harder_level:
            human, computer = record.seats
            record = structs.replace(record, seats=(human, Seat(computer.name, harder_level)))
            return self.start_from_record(record_with_new_deal(record), session.pile_class)

        try:
            return session.play_again(game_over, answer) or session
        except InputError as error:
            if not session.link:
                raise
            self.data_dir.add_message(f"The next game cannot begin yet: {str(error).rstrip('.')}.")
            return session

    # The methods that host and join import the network code only when they are called, because it
    # needs aiohttp, which is slow to import.

    def host(
        self, lobby: Lobby | None = None, listen_address: ListenAddress = DEFAULT_LISTEN_ADDRESS
    ) -> "NetworkHostSession":
        """Start a server for guests on other devices, and return its session.

        If no lobby is given, the variant is pairs and any guest may join.
        """
        if lobby is None:
            rule_changes = self.config_for("pairs").changes
            lobby = create_lobby(VARIANTS["pairs"], (), self.current_person.name, rule_changes)

        session = self._create_network_host(lobby, listen_address)
        for player in session.lobby.players:
            if message := explain_name_change(player.requested_name, player.name):
                self.data_dir.add_message(message)
        session.server.start()
        return session

    def join(self, link_text: str, name: str = "") -> "RemoteSession":
        """Start connecting to a host as a guest, and return the guest's session.

        If `name` is empty, the guest joins under the current person's name.
        """
        from cardtui.net.link import parse_link
        from cardtui.net.protocol import VERSION, Hello
        from cardtui.net.remote_session import RemoteSession

        link = parse_link(link_text)
        name = name or self.current_person.name
        seat_token = SeatToken(self.data_dir, str(link), clean_name(name))
        hello = Hello(
            version=VERSION,
            code=link.code,
            name=name[:MAX_SENT_NAME_LENGTH],
            token=seat_token.token,
            preferences=self.preferences,
        )
        self.network_session = RemoteSession(
            link, hello, seat_token, self.game_store.store_guest_copy, self.data_dir.add_message
        )
        return self.network_session

    def name_for_link(self, link_text: str) -> str:
        """Return the name under which to join a host, or "" if the user has not given a name.

        A guest who is returning to the session that they joined last gets the name used there.
        """
        from cardtui.net.link import parse_link

        code = parse_link(link_text).code
        last_joined = LastJoined.read(self.data_dir)
        if last_joined and last_joined.link.endswith(f"#{code}"):
            return last_joined.name
        return "" if self.current_person.name == YOU else self.current_person.name

    def leave_network_session(self) -> str:
        """Close any hosted or joined session, and return a message for the user, or ""."""
        session = self.network_session
        self.network_session = None
        return session.close() if session else ""

    def _create_network_host(
        self, lobby: Lobby, listen_address: ListenAddress, try_next_port: bool = False
    ) -> "NetworkHostSession":
        """Create a session for hosting guests, with its socket open but its server not started."""
        from cardtui.app.hosting import NetworkHostSession

        session = NetworkHostSession(
            lobby, self.bot_loader, self.game_store, listen_address, try_next_port
        )
        self.network_session = session
        session.preferences = self.preferences
        return session

    def _host_again(
        self, record: Record, save_file: SaveFile, requested_address: ListenAddress
    ) -> GameClient | None:
        """Resume a game that was hosted over the network, and return the host's client.

        The game's join link and guest list are kept in a separate file. If that file is lost and
        the user has given an address or port, the game is hosted at a new link.

        If the file is lost and the user has given neither, return None so that the game continues
        at this keyboard. Raise `InputError` instead if doing so would reveal the guests' hands.
        """
        from cardtui.net.link import DEFAULT_PORT, new_code

        state_path = self.data_dir.host_state_path(save_file.name)
        host_state = HostState.read(read_private_file(state_path), record)

        if host_state is None and requested_address == DEFAULT_LISTEN_ADDRESS:
            if not must_hide_hands(record):
                message = "That game's guest list is lost, so it goes on at this keyboard."
                self.data_dir.warn_once(message)
                return None
            command = format_command("resume", save_file.name, "--port", str(DEFAULT_PORT))
            raise InputError(f"that game's guest list is lost: to host it at a new link, {command}")

        if host_state is None:
            name = self.current_person.name
            host_name = HOST.title() if name == YOU else name
            host_state = HostState.from_record(record, host_name, new_code())

        # Look up the game's bots now, so that a missing bot is refused before any guest connects.
        self.bot_loader.factories_by_seat(record)
        session = self._create_network_host(
            host_state.to_lobby(record),
            host_state.listen_address.with_overrides(requested_address),
            try_next_port=requested_address.port is None,
        )
        return session.reopen(host_state, record, save_file)

    def _start_local_game(
        self, record: Record, save_file: SaveFile, has_unseen_move: bool = False
    ) -> GameClient:
        """Start or resume a game whose humans are all at this keyboard, and return its client."""
        if not human_seats(record.seats):
            raise InputError("only computers played that game: it can be replayed but not joined")
        if not DailyDeal.from_record(self.game_store, save_file.label(record)):
            self._remember_for_menu(record)

        new_save_file = partial(SaveFile, self.data_dir)
        lobby = Lobby.from_record(record)
        new_session = HostSession(lobby, self.bot_loader, new_save_file, self.game_store.seen_deals)
        session = self._local_sessions.setdefault((record.game, record.seats), new_session)
        session.preferences = self.preferences
        return session.start_game(record, save_file, has_unseen_move)

    def _remember_for_menu(self, record: Record) -> None:
        """Make the menu default to this game's variant and computer level, until cardtui exits.

        The level, such as "expert", replaces the opponent in the variant's menu item only if that
        opponent is a single computer. It is not replaced if the user has saved the same set-up
        under a name, because that set-up has a menu item of its own.
        """
        if not self.game_store.belongs_to(self.current_person, record):
            return
        self.last_variant_name = record.game

        menu_config = self.config_for(record.game)
        level = single_opponent_level(record.seats)
        has_named_config = any(
            (saved.game, saved.vs, saved.rules) == (record.game, (level,), record.rules)
            for saved in self.settings.values.saved.values()
        )
        if level and single_opponent_level(menu_config.seats()) and not has_named_config:
            key = (self.current_person.key, record.game)
            self._temporary_configs[key] = structs.replace(menu_config, vs=(level,))
