"""One run of the program: who is playing, their settings and games, and the table that it is at."""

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

# What a front end shows: a game, a replay, a table between games, or the menu.
StartTarget = GameClient | Playback | Session | None
DEFAULT_LISTEN_ADDRESS = ListenAddress()


class AppState:
    def __init__(self) -> None:
        self.data_dir = DataDir()
        self.settings = SettingsFile(self.data_dir)
        self.people = PeopleStore(self.data_dir)
        self.game_store = GameStore(self.data_dir, self.people)
        if self.people.is_new and self.settings.values.name != YOU:
            self.people.create_from_settings(
                self.settings.values.name, self.game_store.player_names_in_games()
            )
        self.bot_loader = BotLoader()
        self.network_session: Session | None = None
        self.is_scripted = False  # by a pipe, which no table waits for
        self.wants_xray = False  # until it is turned off, or the menu is reached
        self.last_game = ""
        self.share_lines: list[str] = []  # the daily results seen in this run
        self._tables: dict[
            object, HostSession
        ] = {}  # by game and seats, so that each keeps its tally
        self._last_played: dict[tuple[str, str], GameConfig] = {}  # by a person's key, and game

    @property
    def current_person(self) -> Person:
        """Whose turn it is at this computer."""
        return self.people.find_by_name(self.settings.values.name)

    def config_for(self, game: str) -> GameConfig:
        """How they last set it up. The first person's are in the settings, as in a home of one."""
        person, shared = self.current_person, self.settings.values.config_for(game)
        if person in self.people.stored and not person.is_first:
            shared = structs.replace(shared, vs=GameConfig.default(game).vs)
        own = self._last_played.get((person.key, game)) or person.games.get(game)
        return self.with_current_names(own or shared)

    def with_current_names(self, config: GameConfig) -> GameConfig:
        names = (Player.from_spec(spec).name for spec in config.vs)
        present = (
            name and f"{HUMAN}:{self.people.find_by_name(clean_name(name)).name}" for name in names
        )
        vs = tuple(new or old for new, old in zip(present, config.vs, strict=True))
        return structs.replace(config, vs=vs)

    def save_last_config(self, config: GameConfig) -> None:
        self._last_played.pop((self.current_person.key, config.game), None)
        if self.current_person.is_first:
            self.settings.save_last_config(config)
        else:
            with self.people.editing(self.current_person.name) as person:
                person.games[config.game] = config

    @property
    def preferences(self) -> Preferences:
        face = self.people.face_of(self.current_person)
        return Preferences(not self.is_scripted, self.settings.values.hands_on, face=face)

    def start_game(
        self,
        config: GameConfig,
        seed: int | None = None,
        stacked: Deal | None = None,
        pile: type[Pile] = Pile,
    ) -> GameClient:
        record = self.with_current_names(config).new_record(self.current_person.name, seed, stacked)
        return self.start_from_record(
            record if seed is None else self.game_store.mark_assisted_if_deal_seen(record), pile
        )

    def start_from_record(self, record: Record, pile: type[Pile] = Pile) -> GameClient:
        """Begin a new game. One on a student's own pile has a table to itself, and no file."""
        if pile is Pile:
            return self._seat_people(record, SaveFile(self.data_dir))
        table = HostSession(Lobby.from_record(record), self.bot_loader, NullSaver)
        table.pile_class, table.preferences = pile, self.preferences
        return table.start_game(record)

    def start_daily(self, day: date) -> GameClient:
        """That day's first try, new or carried on; after it, the same deal as practice."""
        daily = DailyDeal(self.game_store, day, self.current_person)
        record = daily.new_record()
        if (tried := daily.first_try) and tried.result:
            self.share_lines.append(line := daily.share_line(tried))
            file = SaveFile(self.data_dir)
            self.data_dir.warn_once(
                f"This is practice. Only the first try counts: {line}", about=file.name
            )
            return self._seat_people(record_with_same_deal(record), file)
        if self.game_store.path(daily.id).exists():
            return self.resume(daily.id)
        file = SaveFile(self.data_dir, daily.id)
        file.lock()  # now, or two windows could each begin a first try
        return self._seat_people(record, file)

    def keep_share_line(self, over: GameOver) -> str:
        """The line to share, kept for the exit. Empty unless this was a daily deal's first try."""
        if (daily := DailyDeal.from_record(self.game_store, over.record)) is None:
            return ""
        self.share_lines.append(daily.share_line(over.record))
        return self.share_lines[-1]

    def resume(self, game_id: str, where: ListenAddress = DEFAULT_LISTEN_ADDRESS) -> GameClient:
        file = self.game_store.lock_game(game_id)
        try:
            record = self.game_store.load(
                file.name
            )  # after the claim, so nobody can be ahead of it
            is_unseen = file.name in self.game_store.markers.unseen_games()
            if record.result and not is_unseen:
                raise InputError(
                    f"that game is over: watch it with {format_command('replay', file.name)}"
                )
            was_hosted = record.hosted or self.data_dir.host_state_path(file.name).exists()
            hosted = self._host_again(record, file, where) if was_hosted else None
            return hosted or self._seat_people(record, file, is_unseen)
        except InputError:
            file.release()
            raise

    def playback(self, record: Record) -> Playback:
        return Playback(record, lambda: self.mark_assisted(record.id))

    def mark_assisted(self, game_id: str) -> None:
        """Someone is about to see a stored game's cards. That matters if it may yet be resumed."""
        if (heading := self.game_store.read_header(game_id)) is None or heading.result:
            return
        if heading.hosted:
            raise InputError("finish that game first: its guests have cards to hide")
        file = self.game_store.lock_game(game_id)
        try:
            file.save(structs.replace(self.game_store.load(file.name), assisted=True))
        finally:
            file.release()

    def announce_unseen_results(self) -> None:
        for game_id, heading in self.game_store.unseen_results(self.current_person):
            assert heading.result
            names = tuple(seat.name for seat in self.people.seats_with_current_names(heading))
            verdict = PlayerNames(
                names, names.index(YOU) if YOU in names else None
            ).describe_winner(heading.result)
            title = VARIANTS[heading.game].title
            self.data_dir.warn_once(
                f"That game of {title} was over. {verdict} It is in the history.", game_id
            )
            self.game_store.markers.forget(game_id)

    def play_again(
        self, table: Session, over: GameOver, answer: PlayAgainAnswer
    ) -> GameClient | Session | None:
        """The next game, or the table at which to wait for it, if this answer asks for one."""
        record = over.record
        if answer == "harder" and (level := next_level(record)):
            you, computer = record.seats
            harder = structs.replace(record, seats=(you, Seat(computer.name, level)))
            return self.start_from_record(record_with_new_deal(harder), table.pile_class)
        try:
            return None if answer == "no" else table.play_again(over, answer) or table
        except InputError as error:
            if not table.link:
                raise
            self.data_dir.add_message(f"The next game cannot begin yet: {str(error).rstrip('.')}.")
            return table

    # Hosting and joining need aiohttp, which is slow to import, so their imports wait.

    def host(
        self, lobby: Lobby | None = None, where: ListenAddress = DEFAULT_LISTEN_ADDRESS
    ) -> "NetworkHostSession":
        """Open a table to other devices. With no lobby given, it is for pairs and anyone."""
        lobby = lobby or create_lobby(
            VARIANTS["pairs"], (), self.current_person.name, self.config_for("pairs").changes
        )
        table = self._listen(lobby, where)
        for player in table.lobby.players:
            if words := explain_name_change(player.requested_name, player.name):
                self.data_dir.add_message(words)
        table.server.start()
        return table

    def join(self, typed_link: str, name: str = "") -> "RemoteSession":
        from cardtui.net.link import parse_link
        from cardtui.net.protocol import VERSION, Hello
        from cardtui.net.remote_session import RemoteSession

        link, name = parse_link(typed_link), name or self.current_person.name
        file = SeatToken(self.data_dir, str(link), clean_name(name))
        hello = Hello(VERSION, link.code, name[:200], file.token, preferences=self.preferences)
        self.network_session = RemoteSession(
            link, hello, file, self.game_store.store_guest_copy, self.data_dir.add_message
        )
        return self.network_session

    def name_for_link(self, typed_link: str) -> str:
        """The name to join under; empty if the person has yet to give one."""
        from cardtui.net.link import parse_link

        code, last = parse_link(typed_link).code, LastJoined.read(self.data_dir)
        if last and last.link.endswith(f"#{code}"):
            return last.name
        return "" if self.current_person.name == YOU else self.current_person.name

    def leave_network_session(self) -> str:
        """Close or leave any shared table, and return what there is to say about that."""
        table, self.network_session = self.network_session, None
        return table.close() if table else ""

    def _listen(
        self, setup: Lobby, where: ListenAddress, or_next: bool = False
    ) -> "NetworkHostSession":
        from cardtui.app.hosting import NetworkHostSession

        self.network_session = table = NetworkHostSession(
            setup, self.bot_loader, self.game_store, where, or_next
        )
        table.preferences = self.preferences
        return table

    def _host_again(
        self, record: Record, file: SaveFile, given: ListenAddress
    ) -> GameClient | None:
        from cardtui.net.link import DEFAULT_PORT, new_code

        state = HostState.read(read_private_file(self.data_dir.host_state_path(file.name)), record)
        if state is None and given == DEFAULT_LISTEN_ADDRESS:
            if not must_hide_hands(record):
                self.data_dir.warn_once(
                    "That game's guest list is lost, so it goes on at this keyboard."
                )
                return None
            command = format_command("resume", file.name, "--port", str(DEFAULT_PORT))
            raise InputError(f"that game's guest list is lost: to host it at a new link, {command}")
        name = self.current_person.name
        state = state or HostState.from_record(
            record, HOST.title() if name == YOU else name, new_code()
        )
        self.bot_loader.factories_by_seat(
            record
        )  # to refuse a missing bot before any guest is let in
        table = self._listen(
            state.to_lobby(record), state.door.with_overrides(given), given.port is None
        )
        return table.reopen(state, record, file)

    def _seat_people(self, record: Record, file: SaveFile, is_unseen: bool = False) -> GameClient:
        if not human_seats(record.seats):
            raise InputError("only computers played that game: it can be replayed but not joined")
        if not DailyDeal.from_record(self.game_store, file.label(record)):
            self._keep_on_menu(record)
        table = HostSession(
            Lobby.from_record(record), self.bot_loader, partial(SaveFile, self.data_dir)
        )
        table = self._tables.setdefault((record.game, record.seats), table)
        table.preferences = self.preferences
        return table.start_game(record, file, is_unseen)

    def _keep_on_menu(self, record: Record) -> None:
        """Show the opponent on the game's row, for this run only, unless that loses a set-up."""
        if not self.game_store.belongs_to(self.current_person, record):
            return
        self.last_game = record.game
        usual, level = self.config_for(record.game), single_opponent_level(record.seats)
        has_own_row = any(
            (saved.game, saved.vs, saved.rules) == (record.game, (level,), record.rules)
            for saved in self.settings.values.saved.values()
        )
        if level and single_opponent_level(usual.seats()) and not has_own_row:
            self._last_played[self.current_person.key, record.game] = structs.replace(
                usual, vs=(level,)
            )
