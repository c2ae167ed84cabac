"""One run of the program: its settings, its stored games, and the tally since it began."""

from collections import defaultdict
from datetime import date
from typing import TYPE_CHECKING

from msgspec import structs

from cardtui.bots.loading import Bots
from cardtui.club.daily import Daily
from cardtui.club.gathering import Again, Gathering
from cardtui.core.contract import Deal, Seat, people
from cardtui.core.errors import InputError
from cardtui.core.words import YOU, Cast
from cardtui.games.catalog import GAMES
from cardtui.record.model import Record
from cardtui.storage.files import Home
from cardtui.storage.history import History
from cardtui.storage.save_file import SaveFile
from cardtui.storage.settings import SettingsFile
from cardtui.storage.tickets import Tickets
from cardtui.system.shell import command_line
from cardtui.table.chair import Chair, Over
from cardtui.table.dealer import Dealer, Keeper
from cardtui.table.keyboard import keyboard_chair
from cardtui.table.lineup import Lineup, lone_level, next_deal, next_level, same_deal
from cardtui.table.playback import Playback
from cardtui.table.roster import Tally
from cardtui.table.setup import Setup, lobby_for

if TYPE_CHECKING:
    from cardtui.club.hosting import ListenAddress
    from cardtui.club.visiting import Visit

# What a front end shows: a table, a replay, a lobby, or the menu.
Opening = Chair | Playback | Gathering | None
ANSWERS: tuple[Again, ...] = ("yes", "no", "same", "review", "harder")


class Club:
    def __init__(self) -> None:
        self.home = Home()
        self.history = History(self.home)
        self.settings = SettingsFile(self.home)
        self.bots = Bots()
        self.gathering: Gathering | None = None
        self.wants_xray = False  # until it is turned off, or the menu is reached
        self.last_game = ""
        self.to_share: list[str] = []  # the daily results seen in this run
        self._tallies: defaultdict[object, Tally] = defaultdict(Tally)

    def start(self, lineup: Lineup, seed: int | None = None, stacked: Deal | None = None) -> Chair:
        record = lineup.start(self.settings.values.name, seed, stacked)
        return self.deal(record if seed is None else self.history.marked_if_known(record))

    def deal(self, record: Record) -> Chair:
        """Begin a new game."""
        return self._seat_people(record, SaveFile(self.home))

    def daily(self, day: date) -> Chair:
        """That day's first try, new or carried on; after it, the same deal as practice."""
        daily = Daily(self.history, day)
        record = daily.deal(self.settings.values.name)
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

    def resume(self, game_id: str) -> Chair:
        file = self.history.claim(game_id)
        try:
            record = self.history.load(file.name)  # after the claim, so nobody can be ahead of it
            is_unseen = file.name in self.history.markers.unseen_games()
            if record.result and not is_unseen:
                raise InputError(
                    f"that game is over: watch it with {command_line('replay', file.name)}"
                )
            ticket = Tickets(self.home).read(file.name)
            hosted = self._host_again(ticket, record, file) if ticket else None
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
        for game_id, heading in self.history.unseen_results():
            assert heading.result
            names = tuple(seat.name for seat in heading.seats)
            verdict = Cast(names, names.index(YOU) if YOU in names else None).verdict(
                heading.result
            )
            title = GAMES[heading.game].title
            self.home.warn(
                f"That game of {title} was over. {verdict} It is in the history.", game_id
            )
            self.history.markers.mark_seen(game_id)
            Tickets(self.home).discard(game_id)

    def answers_after(self, over: Over) -> list[Again]:
        """What "Play again?" offers."""
        answers = self.gathering.answers if self.gathering else ANSWERS
        can_review = GAMES[over.record.game].family.coach is not None
        is_offered = {"review": can_review, "harder": next_level(over.record) is not None}
        return [answer for answer in answers if is_offered.get(answer, True)]

    def play_again(self, over: Over, answer: Again) -> Chair | Gathering | None:
        """The next game, or the place to wait for it, if this answer asks for one."""
        if answer == "no":
            return None
        if self.gathering:
            return self.gathering.play_again(over, answer) or self.gathering
        record = over.record
        if answer == "harder" and (level := next_level(record)):
            you, computer = record.seats
            record = structs.replace(record, seats=(you, Seat(computer.name, level)))
        return self.deal(same_deal(record) if answer == "same" else next_deal(record))

    def tally(self, chair: Chair) -> str:
        """Wins so far in this run, of this game at this table."""
        own = self._tallies[chair.seating.game_name, chair.seating.seats]
        return (self.gathering.tally(chair) if self.gathering else own).in_words(chair.cast)

    # Hosting and joining need aiohttp, which is slow to import, so their imports wait.

    def host(self, lobby: Setup | None = None, door: "ListenAddress | None" = None) -> Gathering:
        """Open a table to other devices. With no lobby given, it is for pairs and anyone."""
        from cardtui.club.hosting import Hosting, ListenAddress

        settings = self.settings.values
        if lobby is None:
            lobby = lobby_for(GAMES["pairs"], (), settings.name, settings.lineup("pairs").changes)
        self.gathering = hosting = Hosting(self.home, self.bots, lobby, door or ListenAddress())
        hosting.open()
        return hosting

    def join(self, link: str) -> "Visit":
        from cardtui.club.visiting import Visit

        self.gathering = visit = Visit(self.history, link, self.settings.values.name)
        return visit

    def _host_again(self, data: bytes, record: Record, file: SaveFile) -> Chair | None:
        from cardtui.club.hosting import Hosting, read_ticket

        if (ticket := read_ticket(data, record)) is None:
            self.home.warn("That game's guest list is damaged, so it goes on at this keyboard.")
            return None
        self.bots.for_seats(record)  # to refuse a missing bot before any guest is let in
        self.gathering = hosting = Hosting.reopened(self.home, self.bots, ticket, record)
        chair = hosting.sit_down(record, file)
        hosting.open()  # only now, or a guest who is already knocking would find no game
        return chair

    def leave_table(self) -> str:
        """Close or leave any shared table, and return what there is to say about that."""
        gathering, self.gathering = self.gathering, None
        return gathering.close() if gathering else ""

    def _seat_people(self, record: Record, file: SaveFile, is_unseen: bool = False) -> Chair:
        def save(changed: Record, is_unseen: bool) -> None:
            file.save(changed, is_unseen)
            table = record.game, record.seats
            self._tallies[table] = self._tallies[table].after(changed.result)

        if not (present := people(record.seats)):
            raise InputError("only computers played that game: it can be replayed but not joined")
        keeper = Keeper(save, file.mark_seen, file.release, is_unseen)
        record = file.label(record)
        if not Daily.of(self.history, record):
            self._keep_on_menu(record)
        return keyboard_chair(Dealer(record, self.bots, keeper), present)

    def _keep_on_menu(self, record: Record) -> None:
        """Show the opponent on the game's row, for this run only, unless that loses a set-up."""
        settings, self.last_game = self.settings.values, record.game
        usual, level = settings.lineup(record.game), lone_level(record.seats)
        has_own_row = any(
            (saved.game, saved.vs, saved.rules) == (record.game, (level,), record.rules)
            for saved in settings.saved.values()
        )
        if level and lone_level(usual.seats()) and not has_own_row:
            settings.games[record.game] = structs.replace(usual, vs=(level,))
