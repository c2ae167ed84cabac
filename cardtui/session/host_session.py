"""The table: it owns the seats, the rules, the tally and the next game, with guests or without."""

from collections.abc import Callable

from msgspec import structs

from cardtui.core.errors import InputError
from cardtui.core.text import quoted
from cardtui.games.record.model import Record
from cardtui.session.bot_loading.loader import Bots
from cardtui.session.clients.hot_seat import keyboard_chair
from cardtui.session.interface import Again, BaseTable, Chair
from cardtui.session.lobby.game_config import next_deal, next_level, same_deal
from cardtui.session.lobby.lobby import Setup
from cardtui.session.lobby.player import Player, Preferences
from cardtui.session.lobby.roster import Roster, RosterEntry, Tally
from cardtui.session.lobby.waiting_list import WaitingList
from cardtui.session.runner.game_runner import Dealer, SaveHooks
from cardtui.session.steps import Over

FAULT = "The game has stopped, as something went wrong on the host's computer. It can be resumed."


class Table(BaseTable):
    """While it `is_playing`, which lasts through "Play again?", the seats do not change."""

    def __init__(self, setup: Setup, bots: Bots, new_file: Callable[[], SaveHooks]) -> None:
        super().__init__()
        self.setup, self._bots, self._new_file = setup, bots, new_file
        self.waiting = WaitingList(setup)
        self.dealer: Dealer | None = None
        self.last_dealer: Dealer | None = None  # for a guest who missed the end of its game
        self.is_playing = self.deal_is_set = self.is_closed = False
        self.halt = ""
        self._roster: Roster | None = None  # until the next change
        setup.listeners.append(self._changed)

    @property
    def roster(self) -> Roster:
        with self.setup.lock:
            self._roster = self._roster or self._call_roll()
            if (dealer := self.dealer) is None:
                return self._roster
            halt = FAULT if dealer.fault else self.halt
            return structs.replace(self._roster, is_over=dealer.result is not None, halt=halt)

    def roster_for(self, guest: Player) -> Roster:
        if guest in self.waiting.guests:
            return structs.replace(self.roster, outlook=self.waiting.outlook_of(guest))
        return structs.replace(self.roster, you=self.setup.players.index(guest))

    def seated(self) -> list[tuple[Player, RosterEntry]]:
        with self.setup.lock:
            return list(zip(self.setup.players, self.roster.entries, strict=True))

    def prefer(self, preferences: Preferences) -> None:
        """Several people at one keyboard do not play hands-on: their hands are not on show."""
        with self.setup.changing():
            local = [player for player in self.setup.players if player.is_local]
            self.preferences = (
                structs.replace(preferences, hands_on="off") if local[1:] else preferences
            )
            for player in local:
                player.preferences = self.preferences

    def admit(self, name: str) -> str:
        with self.setup.changing():
            return f"{self.waiting.admit(name)} has their seat back."

    def remove(self, name: str) -> None:
        """Send away whoever waits under this name or, between games, has this seat."""
        with self.setup.changing():
            waiting = self.waiting.guests
            if named := [guest for guest in waiting if guest.is_called(name)]:
                waiting[:] = [guest for guest in waiting if guest not in named]
            elif self.is_playing:
                raise InputError(f"{quoted(name)} is not waiting, and a game keeps its seats.")
            else:
                self.setup.remove(self.setup.find(name))

    @property
    def can_stand_in(self) -> bool:
        """Where everyone moves at once, whoever is still there can make every move."""
        is_due = self.dealer and not (self.dealer.result or self.dealer.family.is_simultaneous)
        return bool(is_due and self.roster.seats_that_are("away"))

    def stand_in(self) -> str:
        with self.setup.changing():
            if not (self.dealer and self.can_stand_in):
                return "No seat needs a computer just now."
            for seat in self.roster.seats_that_are("away"):
                self.setup.players[seat].has_stand_in = True
        return "A computer plays until they are back."

    def next_chair(self) -> Chair | None:
        """A game begins by itself once the seats that were kept for guests are all taken."""
        is_due = not (self.setup.takes_anyone or self.roster.seats_that_are("free"))
        return self.begin() if is_due else None

    def begin(self) -> Chair:
        """Deal to those who have come. Seats that are still free are given up."""
        setup = self.setup
        with setup.changing():
            if not any(player.token for player in setup.players):
                raise InputError(
                    "nobody has come yet." if not self.last_dealer else "no guest is left."
                )
            record, self.deal_is_set = setup.deal(setup.seats()), self.roster.deal_is_set
            setup.players[:] = [player for player in setup.players if not player.is_free]
            has_seed, self.is_playing = setup.seed is not None, True
            setup.seed, setup.deal_file, setup.takes_anyone = None, None, True
        return self.start(self.marked_if_known(record) if has_seed else record)

    def marked_if_known(self, record: Record) -> Record:
        """A table that knows the stored games marks a deal that one of them had as assisted."""
        return record

    def start(
        self,
        record: Record,
        file: SaveHooks | None = None,
        is_unseen: bool = False,
        tally: Tally | None = None,
    ) -> Chair:
        """Put a game on the table, and return the chair of whoever is at this keyboard."""
        self._clear(is_playing=True)
        self.prefer(structs.replace(self.preferences, is_auto=False))
        dealer = Dealer(record, self.setup.players, self._bots, file or self._new_file(), self.pile)
        dealer.has_unseen_move, dealer.deal_is_set = is_unseen, self.deal_is_set
        dealer.earlier_tally = tally or self._tally_for(record)
        if self.link:
            dealer.on_news = self._hear_dealer
        self.open_game(dealer)
        chair = keyboard_chair(self, dealer)
        with self.setup.changing():
            self.dealer = dealer
        return chair

    def open_game(self, dealer: Dealer) -> None:
        dealer.worker.call(dealer.open)

    @property
    def next_game(self) -> str:
        with self.setup.lock:
            most, waiting = max(self.setup.game.family.seats), self.waiting
            here = [guest for guest in waiting.latecomers if guest.connection]
            is_full = not all(waiting.has_room_for(guest, most) for guest in here)
        return super().next_game + " The table is full: make room in the lobby." * is_full

    def answers(self, over: Over) -> list[Again]:
        yes, no, *review = super().answers(over)
        last: list[Again] = ["lobby"] if self.link else ["harder"] * bool(next_level(over.record))
        same: list[Again] = [] if self._will_reseat else ["same"]
        return [yes, no, *same, *review, *last]

    def play_again(self, over: Over, answer: Again) -> Chair | None:
        """If the next game cannot be dealt, this raises, and leaves the table in its lobby."""
        with self.setup.changing():
            before = list(self.setup.players)
            self.setup.players[:] = [player for player in before if not player.has_left]
            self._clear(is_playing=False)  # which seats those who wait
            self.is_playing = is_alike = answer != "lobby" and self.setup.players == before
            self.deal_is_set = is_alike and answer == "same"
        if not is_alike:
            return None if answer == "lobby" else self.begin()
        deal_again = same_deal if answer == "same" else next_deal
        return self.start(deal_again(over.record, hosted=self.link is not None))

    def close(self) -> str:
        if dealer := self.dealer:
            dealer.worker.call(dealer.close)
        return ""

    def announce(self) -> None:
        self.on_change()

    def _hear_dealer(self) -> None:
        if self.dealer and self.dealer.result and self.roster.claims:
            with self.setup.lock:
                self._changed()  # which lets them in, now that the game is over
        self.announce()

    def _changed(self) -> None:
        if not self.is_playing:
            self.waiting.seat_all()
        elif self.dealer and self.dealer.result:
            self.waiting.admit_all()
        if self.dealer:
            self.dealer.worker.post(self.dealer.go_on)
        self._roster = None
        self.announce()

    def _clear(self, is_playing: bool) -> None:
        with self.setup.changing():
            self.last_dealer, self.dealer = self.dealer or self.last_dealer, None
            self.is_playing = is_playing
            for player in self.setup.players:
                player.has_stand_in = False

    @property
    def _will_reseat(self) -> bool:
        roster = self.roster
        has_come = any(entry.presence == "here" for entry in roster.latecomers)
        return any(entry.has_left for entry in roster.entries) or (has_come and self.setup.has_room)

    def _tally_for(self, record: Record) -> Tally:
        last = self.last_dealer
        if last is None or last.record.game != record.game:
            return Tally()
        return last.tally.reseated(last.record.seats, record.seats)

    def _call_roll(self) -> Roster:
        setup, dealer = self.setup, self.dealer
        names = (seat.name for seat in (dealer.record.seats if dealer else setup.seats()))
        entries = tuple(
            RosterEntry(
                "" if it.is_free else next(names),
                it.presence,
                bool(dealer and it.preferences.again_after == dealer.record.id and not it.has_left),
                it.has_left,
            )
            for it in setup.players
        )
        return Roster(
            setup.game.title,
            entries,
            is_playing=self.is_playing,
            deal_is_set=self.deal_is_set or setup.seed is not None or setup.deal_file is not None,
            latecomers=self.waiting.entries(),
            claims=tuple(self.waiting.claims),
        )
