"""The state of one run of the program, and the ways to start, resume or host a game."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from cardtui.app.daily import DailyDeal
from cardtui.app.game_configs import GameConfigs
from cardtui.app.local_people import LocalPeople
from cardtui.core.engine import Deal, Seat, human_seats
from cardtui.core.errors import InputError
from cardtui.core.house_rules import RuleValue
from cardtui.core.pile import Pile
from cardtui.core.sentences import PlayerNames
from cardtui.core.shell import format_command
from cardtui.core.text import YOU, clean_name, pluralise
from cardtui.games.base.game_type import Variant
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
)
from cardtui.session.lobby.lobby import Lobby, create_lobby
from cardtui.session.lobby.player import HOST, Player, Preferences
from cardtui.session.lobby.seats import complete_seats
from cardtui.session.playback import Playback
from cardtui.session.runner.game_runner import NullSaver
from cardtui.session.steps import GameOver
from cardtui.storage.files import DataDir, read_private_file
from cardtui.storage.game_store import GameStore
from cardtui.storage.host_state import HostState, ListenAddress
from cardtui.storage.people.people import People
from cardtui.storage.people.person import Person
from cardtui.storage.people.store import PeopleStore
from cardtui.storage.save_file import SaveFile
from cardtui.storage.settings import SettingsFile

if TYPE_CHECKING:
    from cardtui.app.hosting import NetworkHostSession

# What a front end opens with: a game's client, a replay, a session that is waiting for its next
# game, or None for the main menu.
StartTarget = GameClient | Playback | Session | None
DEFAULT_LISTEN_ADDRESS = ListenAddress()


class AppState:
    """The settings, people, stored games and sessions that a front end works with."""

    def __init__(self) -> None:
        self.data_dir = DataDir()
        self.data_dir.restrict_to_owner()
        self.settings = SettingsFile(self.data_dir)
        self.people_store = PeopleStore(self.data_dir, self.settings.values.name)
        self.game_store = GameStore(self.data_dir, self.people_store)
        self.local_people = LocalPeople(
            self.people_store, self.game_store, self.settings.values.name
        )
        self.configs = GameConfigs(self.settings, self.local_people)
        self.bot_loader = BotLoader()
        # The session that this computer is hosting or has joined, if there is one.
        self.network_session: Session | None = None
        # Whether standard input is a pipe or a file. If so, games do not wait for this user to do
        # manual steps, such as drawing a card by hand.
        self.is_scripted = False
        # Whether games open with the x-ray (the view of the piles as linked lists) turned on.
        # Returning to the main menu resets this to False.
        self.wants_xray = False
        # One-line results of daily deals, for the user to send to friends. They are printed after
        # the full-screen interface closes, so that they can be copied from the terminal.
        self.share_lines: list[str] = []
        # The sessions of games played at this keyboard, keyed by variant name and players' ids.
        # A session counts wins, so reusing it lets the same players keep their running tally.
        self._local_sessions: dict[tuple[str, tuple[str, ...]], HostSession] = {}

    # The people

    @property
    def people(self) -> People:
        """The people who play at this computer, as they were last read."""
        return self.people_store.people

    @property
    def current_person(self) -> Person:
        """The person who is playing in this window. They may not be stored until they play."""
        return self.local_people.current_person

    @current_person.setter
    def current_person(self, person: Person) -> None:
        self.local_people.current_person = person

    def refresh(self) -> None:
        """Pick up other windows' changes to the people, and try again to save what is unsaved."""
        self.people_store.reload()
        self.settings.reload_names()
        self.data_dir.retry_saves()

    def close(self) -> list[str]:
        """Close every game and save what is unsaved. Return a message for anything that is lost."""
        self.leave_network_session()
        for session in self._local_sessions.values():
            session.close()

        messages = []
        if not self.people_store.is_saved:
            self.people_store.reload()
        if not self.people_store.is_saved:
            messages.append(f"changes to people could not be saved in {self.people_store.path}")
        if unsaved_count := self.data_dir.retry_saves():
            games = pluralise(unsaved_count, "game")
            messages.append(f"{games} could not be saved in {self.data_dir.data_path}")
        return messages

    # Starting and resuming games

    @property
    def preferences(self) -> Preferences:
        """The current person's preferences, in the form that a session takes."""
        return Preferences(
            is_waited_for=not self.is_scripted,
            hands_on=self.settings.values.hands_on,
            face=self.current_person.face,
        )

    def new_record(
        self, config: GameConfig, seed: int | None = None, stacked_deal: Deal | None = None
    ) -> Record:
        """Deal a local game with the current person in the first seat, and return its record.

        Anyone in the game who is new to this computer is stored, so that the record has their id.
        """
        record = config.new_record(seed, stacked_deal)
        self.configs.check_nobody_sits_twice(config)
        self.local_people.store_current_person()
        for name in config.people_names:
            self.local_people.store_person_called(name)
        return structs.replace(record, seats=self.configs.seats_for(config))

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
        record = self.new_record(config, seed, stacked_deal)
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
        self.refresh()
        daily = DailyDeal(self.game_store, day, self.local_people.store_current_person())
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
        self.refresh()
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
            self.game_store.seen_deals.note_replay(record, self.local_people.store_current_person())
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
            names = tuple(seat.name for seat in self.people.current_seats(header))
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
            seats = complete_seats([record.seats[0], Seat("", harder_level)])
            record = structs.replace(record, seats=seats)
            return self.start_from_record(record_with_new_deal(record), session.pile_class)

        try:
            return session.play_again(game_over, answer) or session
        except InputError as error:
            if not session.link:
                raise
            self.data_dir.add_message(f"The next game cannot begin yet: {str(error).rstrip('.')}.")
            return session

    # Hosting. These methods import the network code only when they are called, because it needs
    # aiohttp, which is slow to import.

    def new_lobby(
        self,
        variant: Variant,
        vs: Sequence[str],
        rule_changes: dict[str, RuleValue],
        is_watching: bool = False,
    ) -> Lobby:
        """Return a lobby for the current person to host, with the players that `--vs` describes.

        Raise `InputError` if the players are not valid.
        """
        players = []
        if not is_watching:
            players.append(Player.from_seat(self.local_people.store_current_person().seat, HOST))
        for spec in vs:
            player = Player.from_spec(spec)
            if player.is_local and clean_name(player.name):
                player = Player.from_seat(self.local_people.store_person_called(player.name).seat)
            players.append(player)
        return create_lobby(variant, players, rule_changes)

    def host(
        self, lobby: Lobby | None = None, listen_address: ListenAddress = DEFAULT_LISTEN_ADDRESS
    ) -> "NetworkHostSession":
        """Start a server for guests on other devices, and return its session.

        If no lobby is given, the variant is pairs and any guest may join.
        """
        if lobby is None:
            lobby = self.new_lobby(VARIANTS["pairs"], (), self.configs.for_variant("pairs").changes)
        session = self._create_network_host(lobby, listen_address)
        session.server.start()
        return session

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
            host_seat = self.people.seat_of(self.current_person, record)
            host_state = HostState.from_record(record, host_seat, new_code())
        record = structs.replace(record, seats=host_state.seats_for(record))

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
        is_daily_deal = DailyDeal.from_record(self.game_store, save_file.label(record)) is not None
        if not is_daily_deal and self.game_store.belongs_to(self.current_person, record):
            self.configs.remember_for_menu(record)

        new_save_file = partial(SaveFile, self.data_dir)
        lobby = Lobby.from_record(record)
        new_session = HostSession(lobby, self.bot_loader, new_save_file, self.game_store.seen_deals)
        player_ids = tuple(seat.id for seat in record.seats)
        session = self._local_sessions.setdefault((record.game, player_ids), new_session)
        # The session may be from an earlier game, since when a player may have been renamed.
        session.lobby.players = lobby.players
        session.preferences = self.preferences
        return session.start_game(record, save_file, has_unseen_move)
