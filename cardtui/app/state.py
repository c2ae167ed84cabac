"""One run of the program: who is playing, their settings and games, and the table that it is at."""

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from cardtui.app.daily import Daily
from cardtui.core.engine import HUMAN, Deal, Seat, people
from cardtui.core.errors import InputError
from cardtui.core.pile import Pile
from cardtui.core.sentences import Cast
from cardtui.core.shell import command_line
from cardtui.core.text import YOU, clean_name
from cardtui.games.record.model import Record
from cardtui.games.registry import GAMES
from cardtui.session.bot_loading.loader import Bots
from cardtui.session.host_session import Table
from cardtui.session.interface import Again, BaseTable, Chair
from cardtui.session.lobby.game_config import (
    Lineup,
    holds_secrets,
    lone_level,
    next_deal,
    next_level,
    same_deal,
)
from cardtui.session.lobby.lobby import Setup, lobby_for, renaming
from cardtui.session.lobby.player import HOST, Player, Preferences
from cardtui.session.playback import Playback
from cardtui.session.runner.game_runner import Unsaved
from cardtui.session.steps import Over
from cardtui.storage.files import Home, read_secret
from cardtui.storage.game_store import History
from cardtui.storage.host_state import HostState, ListenAddress
from cardtui.storage.people import People, Person
from cardtui.storage.save_file import SaveFile
from cardtui.storage.seat_token import LastTable, SeatToken
from cardtui.storage.settings import SettingsFile

if TYPE_CHECKING:
    from cardtui.app.hosting import HostedTable
    from cardtui.net.remote_session import RemoteTable

# What a front end shows: a game, a replay, a table between games, or the menu.
Opening = Chair | Playback | BaseTable | None
ANYWHERE = ListenAddress()


class Club:
    def __init__(self) -> None:
        self.home = Home()
        self.settings = SettingsFile(self.home)
        self.people = People(self.home)
        self.history = History(self.home, self.people)
        if self.people.is_new and self.settings.values.name != YOU:
            self.people.begin_with(self.settings.values.name, self.history.names())
        self.bots = Bots()
        self.shared_table: BaseTable | None = None
        self.is_scripted = False  # by a pipe, which no table waits for
        self.wants_xray = False  # until it is turned off, or the menu is reached
        self.last_game = ""
        self.to_share: list[str] = []  # the daily results seen in this run
        self._tables: dict[object, Table] = {}  # by game and seats, so that each keeps its tally
        self._last_played: dict[tuple[str, str], Lineup] = {}  # by a person's key, and game

    @property
    def person(self) -> Person:
        """Whose turn it is at this computer."""
        return self.people.called(self.settings.values.name)

    def lineup(self, game: str) -> Lineup:
        """How they last set it up. The first person's are in the settings, as in a home of one."""
        person, shared = self.person, self.settings.values.lineup(game)
        if person in self.people.stored and not person.is_first:
            shared = structs.replace(shared, vs=Lineup.usual(game).vs)
        own = self._last_played.get((person.key, game)) or person.games.get(game)
        return self.with_present_names(own or shared)

    def with_present_names(self, lineup: Lineup) -> Lineup:
        names = (Player.of(spec).name for spec in lineup.vs)
        present = (
            name and f"{HUMAN}:{self.people.called(clean_name(name)).name}" for name in names
        )
        vs = tuple(new or old for new, old in zip(present, lineup.vs, strict=True))
        return structs.replace(lineup, vs=vs)

    def remember(self, lineup: Lineup) -> None:
        self._last_played.pop((self.person.key, lineup.game), None)
        if self.person.is_first:
            self.settings.remember(lineup)
        else:
            with self.people.editing(self.person.name) as person:
                person.games[lineup.game] = lineup

    @property
    def preferences(self) -> Preferences:
        face = self.people.face_of(self.person)
        return Preferences(not self.is_scripted, self.settings.values.hands_on, face=face)

    def start(
        self,
        lineup: Lineup,
        seed: int | None = None,
        stacked: Deal | None = None,
        pile: type[Pile] = Pile,
    ) -> Chair:
        record = self.with_present_names(lineup).start(self.person.name, seed, stacked)
        return self.deal(record if seed is None else self.history.marked_if_known(record), pile)

    def deal(self, record: Record, pile: type[Pile] = Pile) -> Chair:
        """Begin a new game. One on a student's own pile has a table to itself, and no file."""
        if pile is Pile:
            return self._seat_people(record, SaveFile(self.home))
        table = Table(Setup.of(record), self.bots, Unsaved)
        table.pile, table.preferences = pile, self.preferences
        return table.start(record)

    def daily(self, day: date) -> Chair:
        """That day's first try, new or carried on; after it, the same deal as practice."""
        daily = Daily(self.history, day, self.person)
        record = daily.deal()
        if (tried := daily.first_try) and tried.result:
            self.to_share.append(line := daily.share_line(tried))
            file = SaveFile(self.home)
            self.home.warn(f"This is practice. Only the first try counts: {line}", about=file.name)
            return self._seat_people(same_deal(record), file)
        if self.history.path(daily.id).exists():
            return self.resume(daily.id)
        file = SaveFile(self.home, daily.id)
        file.claim()  # now, or two windows could each begin a first try
        return self._seat_people(record, file)

    def keep_share_line(self, over: Over) -> str:
        """The line to share, kept for the exit. Empty unless this was a daily deal's first try."""
        if (daily := Daily.of(self.history, over.record)) is None:
            return ""
        self.to_share.append(daily.share_line(over.record))
        return self.to_share[-1]

    def resume(self, game_id: str, where: ListenAddress = ANYWHERE) -> Chair:
        file = self.history.claim(game_id)
        try:
            record = self.history.load(file.name)  # after the claim, so nobody can be ahead of it
            is_unseen = file.name in self.history.markers.unseen_games()
            if record.result and not is_unseen:
                raise InputError(
                    f"that game is over: watch it with {command_line('replay', file.name)}"
                )
            was_hosted = record.hosted or self.home.host_state(file.name).exists()
            hosted = self._host_again(record, file, where) if was_hosted else None
            return hosted or self._seat_people(record, file, is_unseen)
        except InputError:
            file.release()
            raise

    def playback(self, record: Record) -> Playback:
        return Playback(record, lambda: self.mark_assisted(record.id))

    def mark_assisted(self, game_id: str) -> None:
        """Someone is about to see a stored game's cards. That matters if it may yet be resumed."""
        if (heading := self.history.heading(game_id)) is None or heading.result:
            return
        if heading.hosted:
            raise InputError("finish that game first: its guests have cards to hide")
        file = self.history.claim(game_id)
        try:
            file.save(structs.replace(self.history.load(file.name), assisted=True))
        finally:
            file.release()

    def announce_unseen_results(self) -> None:
        for game_id, heading in self.history.unseen_results(self.person):
            assert heading.result
            names = tuple(seat.name for seat in self.people.present_seats(heading))
            verdict = Cast(names, names.index(YOU) if YOU in names else None).verdict(
                heading.result
            )
            title = GAMES[heading.game].title
            self.home.warn(
                f"That game of {title} was over. {verdict} It is in the history.", game_id
            )
            self.history.markers.forget(game_id)

    def play_again(self, table: BaseTable, over: Over, answer: Again) -> Chair | BaseTable | None:
        """The next game, or the table at which to wait for it, if this answer asks for one."""
        record = over.record
        if answer == "harder" and (level := next_level(record)):
            you, computer = record.seats
            harder = structs.replace(record, seats=(you, Seat(computer.name, level)))
            return self.deal(next_deal(harder), table.pile)
        try:
            return None if answer == "no" else table.play_again(over, answer) or table
        except InputError as error:
            if not table.link:
                raise
            self.home.tell(f"The next game cannot begin yet: {str(error).rstrip('.')}.")
            return table

    # Hosting and joining need aiohttp, which is slow to import, so their imports wait.

    def host(self, lobby: Setup | None = None, where: ListenAddress = ANYWHERE) -> "HostedTable":
        """Open a table to other devices. With no lobby given, it is for pairs and anyone."""
        lobby = lobby or lobby_for(
            GAMES["pairs"], (), self.person.name, self.lineup("pairs").changes
        )
        table = self._listen(lobby, where)
        for player in table.setup.players:
            if words := renaming(player.asked_name, player.name):
                self.home.tell(words)
        table.server.start()
        return table

    def join(self, typed_link: str, name: str = "") -> "RemoteTable":
        from cardtui.net.link import read_link
        from cardtui.net.protocol import VERSION, Hello
        from cardtui.net.remote_session import RemoteTable

        link, name = read_link(typed_link), name or self.person.name
        file = SeatToken(self.home, str(link), clean_name(name))
        hello = Hello(VERSION, link.code, name[:200], file.token, preferences=self.preferences)
        self.shared_table = RemoteTable(link, hello, file, self.history.keep, self.home.tell)
        return self.shared_table

    def name_at(self, typed_link: str) -> str:
        """The name to join under; empty if the person has yet to give one."""
        from cardtui.net.link import read_link

        code, last = read_link(typed_link).code, LastTable.read(self.home)
        if last and last.link.endswith(f"#{code}"):
            return last.name
        return "" if self.person.name == YOU else self.person.name

    def leave_table(self) -> str:
        """Close or leave any shared table, and return what there is to say about that."""
        table, self.shared_table = self.shared_table, None
        return table.close() if table else ""

    def _listen(self, setup: Setup, where: ListenAddress, or_next: bool = False) -> "HostedTable":
        from cardtui.app.hosting import HostedTable

        self.shared_table = table = HostedTable(setup, self.bots, self.history, where, or_next)
        table.preferences = self.preferences
        return table

    def _host_again(self, record: Record, file: SaveFile, given: ListenAddress) -> Chair | None:
        from cardtui.net.link import USUAL_PORT, new_code

        state = HostState.read(read_secret(self.home.host_state(file.name)), record)
        if state is None and given == ANYWHERE:
            if not holds_secrets(record):
                self.home.warn("That game's guest list is lost, so it goes on at this keyboard.")
                return None
            command = command_line("resume", file.name, "--port", str(USUAL_PORT))
            raise InputError(f"that game's guest list is lost: to host it at a new link, {command}")
        name = self.person.name
        state = state or HostState.made_up(
            record, HOST.title() if name == YOU else name, new_code()
        )
        self.bots.for_seats(record)  # to refuse a missing bot before any guest is let in
        table = self._listen(state.setup(record), state.door.changed(given), given.port is None)
        return table.reopen(state, record, file)

    def _seat_people(self, record: Record, file: SaveFile, is_unseen: bool = False) -> Chair:
        if not people(record.seats):
            raise InputError("only computers played that game: it can be replayed but not joined")
        if not Daily.of(self.history, file.label(record)):
            self._keep_on_menu(record)
        table = Table(Setup.of(record), self.bots, partial(SaveFile, self.home))
        table = self._tables.setdefault((record.game, record.seats), table)
        table.preferences = self.preferences
        return table.start(record, file, is_unseen)

    def _keep_on_menu(self, record: Record) -> None:
        """Show the opponent on the game's row, for this run only, unless that loses a set-up."""
        if not self.history.is_for(self.person, record):
            return
        self.last_game = record.game
        usual, level = self.lineup(record.game), lone_level(record.seats)
        has_own_row = any(
            (saved.game, saved.vs, saved.rules) == (record.game, (level,), record.rules)
            for saved in self.settings.values.saved.values()
        )
        if level and lone_level(usual.seats()) and not has_own_row:
            self._last_played[self.person.key, record.game] = structs.replace(usual, vs=(level,))
