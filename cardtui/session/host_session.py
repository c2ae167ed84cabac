"""The table: it owns the seats, the rules, the tally and the next game, with guests or without."""

from collections.abc import Callable

from msgspec import structs

from cardtui.core.errors import InputError
from cardtui.core.text import quoted
from cardtui.games.record.model import Record
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.clients.hot_seat import create_local_client
from cardtui.session.interface import GameClient, PlayAgainAnswer, Session
from cardtui.session.lobby.game_config import (
    next_level,
    record_with_new_deal,
    record_with_same_deal,
)
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import Player, Preferences
from cardtui.session.lobby.roster import Roster, RosterEntry, Tally
from cardtui.session.lobby.waiting_list import WaitingList
from cardtui.session.runner.game_runner import GameRunner, GameSaver
from cardtui.session.steps import GameOver

FAULT = "The game has stopped, as something went wrong on the host's computer. It can be resumed."


class HostSession(Session):
    """While it `is_playing`, which lasts through "Play again?", the seats do not change."""

    def __init__(self, lobby: Lobby, bots: BotLoader, new_file: Callable[[], GameSaver]) -> None:
        super().__init__()
        self.lobby, self._bots, self._new_file = lobby, bots, new_file
        self.waiting_list = WaitingList(lobby)
        self.runner: GameRunner | None = None
        self.last_runner: GameRunner | None = None  # for a guest who missed the end of its game
        self.is_playing = self.deal_is_set = self.is_closed = False
        self.pause_message = ""
        self._roster: Roster | None = None  # until the next change
        lobby.listeners.append(self._changed)

    @property
    def roster(self) -> Roster:
        with self.lobby.lock:
            self._roster = self._roster or self._build_roster()
            if (runner := self.runner) is None:
                return self._roster
            halt = FAULT if runner.error else self.pause_message
            return structs.replace(self._roster, is_over=runner.result is not None, halt=halt)

    def roster_for(self, guest: Player) -> Roster:
        if guest in self.waiting_list.guests:
            return structs.replace(self.roster, outlook=self.waiting_list.waiting_message(guest))
        return structs.replace(self.roster, you=self.lobby.players.index(guest))

    def players_with_entries(self) -> list[tuple[Player, RosterEntry]]:
        with self.lobby.lock:
            return list(zip(self.lobby.players, self.roster.entries, strict=True))

    def set_preferences(self, preferences: Preferences) -> None:
        """Several people at one keyboard do not play hands-on: their hands are not on show."""
        with self.lobby.changing():
            local = [player for player in self.lobby.players if player.is_local]
            self.preferences = (
                structs.replace(preferences, hands_on="off") if local[1:] else preferences
            )
            for player in local:
                player.preferences = self.preferences

    def admit(self, name: str) -> str:
        with self.lobby.changing():
            return f"{self.waiting_list.admit(name)} has their seat back."

    def remove(self, name: str) -> None:
        """Send away whoever waits under this name or, between games, has this seat."""
        with self.lobby.changing():
            waiting = self.waiting_list.guests
            if named := [guest for guest in waiting if guest.has_name(name)]:
                waiting[:] = [guest for guest in waiting if guest not in named]
            elif self.is_playing:
                raise InputError(f"{quoted(name)} is not waiting, and a game keeps its seats.")
            else:
                self.lobby.remove(self.lobby.find_player(name))

    @property
    def can_stand_in(self) -> bool:
        """Where everyone moves at once, whoever is still there can make every move."""
        is_due = self.runner and not (self.runner.result or self.runner.game_type.is_simultaneous)
        return bool(is_due and self.roster.seats_with_presence("away"))

    def start_stand_ins(self) -> str:
        with self.lobby.changing():
            if not (self.runner and self.can_stand_in):
                return "No seat needs a computer just now."
            for seat in self.roster.seats_with_presence("away"):
                self.lobby.players[seat].has_stand_in = True
        return "A computer plays until they are back."

    def next_client(self) -> GameClient | None:
        """A game begins by itself once the seats that were kept for guests are all taken."""
        is_due = not (self.lobby.accepts_any_guest or self.roster.seats_with_presence("free"))
        return self.deal_from_lobby() if is_due else None

    def deal_from_lobby(self) -> GameClient:
        """Deal to those who have come. Seats that are still free are given up."""
        setup = self.lobby
        with setup.changing():
            if not any(player.token for player in setup.players):
                raise InputError(
                    "nobody has come yet." if not self.last_runner else "no guest is left."
                )
            record, self.deal_is_set = setup.deal(setup.seats()), self.roster.deal_is_set
            setup.players[:] = [player for player in setup.players if not player.is_empty_seat]
            has_seed, self.is_playing = setup.seed is not None, True
            setup.seed, setup.deal_file, setup.accepts_any_guest = None, None, True
        return self.start_game(self.mark_assisted_if_deal_seen(record) if has_seed else record)

    def mark_assisted_if_deal_seen(self, record: Record) -> Record:
        """A table that knows the stored games marks a deal that one of them had as assisted."""
        return record

    def start_game(
        self,
        record: Record,
        file: GameSaver | None = None,
        is_unseen: bool = False,
        tally: Tally | None = None,
    ) -> GameClient:
        """Put a game on the table, and return the chair of whoever is at this keyboard."""
        self._clear(is_playing=True)
        self.set_preferences(structs.replace(self.preferences, is_auto=False))
        runner = GameRunner(
            record, self.lobby.players, self._bots, file or self._new_file(), self.pile_class
        )
        runner.has_unseen_move, runner.deal_is_set = is_unseen, self.deal_is_set
        runner.earlier_tally = tally or self._tally_for(record)
        if self.link:
            runner.on_update = self._hear_runner
        self.open_game(runner)
        client = create_local_client(self, runner)
        with self.lobby.changing():
            self.runner = runner
        return client

    def open_game(self, runner: GameRunner) -> None:
        runner.worker.call(runner.start)

    @property
    def next_game_summary(self) -> str:
        with self.lobby.lock:
            most, waiting = max(self.lobby.variant.game_type.seat_counts), self.waiting_list
            here = [guest for guest in waiting.latecomers if guest.connection]
            is_full = not all(waiting.has_room_for(guest, most) for guest in here)
        return super().next_game_summary + " The table is full: make room in the lobby." * is_full

    def play_again_answers(self, over: GameOver) -> list[PlayAgainAnswer]:
        yes, no, *review = super().play_again_answers(over)
        last: list[PlayAgainAnswer] = (
            ["lobby"] if self.link else ["harder"] * bool(next_level(over.record))
        )
        same: list[PlayAgainAnswer] = [] if self._will_reseat else ["same"]
        return [yes, no, *same, *review, *last]

    def play_again(self, over: GameOver, answer: PlayAgainAnswer) -> GameClient | None:
        """If the next game cannot be dealt, this raises, and leaves the table in its lobby."""
        with self.lobby.changing():
            before = list(self.lobby.players)
            self.lobby.players[:] = [player for player in before if not player.has_left]
            self._clear(is_playing=False)  # which seats those who wait
            self.is_playing = is_alike = answer != "lobby" and self.lobby.players == before
            self.deal_is_set = is_alike and answer == "same"
        if not is_alike:
            return None if answer == "lobby" else self.deal_from_lobby()
        deal_again = record_with_same_deal if answer == "same" else record_with_new_deal
        return self.start_game(deal_again(over.record, hosted=self.link is not None))

    def close(self) -> str:
        if runner := self.runner:
            runner.worker.call(runner.close)
        return ""

    def notify_change(self) -> None:
        self.on_change()

    def _hear_runner(self) -> None:
        if self.runner and self.runner.result and self.roster.claims:
            with self.lobby.lock:
                self._changed()  # which lets them in, now that the game is over
        self.notify_change()

    def _changed(self) -> None:
        if not self.is_playing:
            self.waiting_list.seat_all()
        elif self.runner and self.runner.result:
            self.waiting_list.admit_all()
        if self.runner:
            self.runner.worker.post(self.runner.advance)
        self._roster = None
        self.notify_change()

    def _clear(self, is_playing: bool) -> None:
        with self.lobby.changing():
            self.last_runner, self.runner = self.runner or self.last_runner, None
            self.is_playing = is_playing
            for player in self.lobby.players:
                player.has_stand_in = False

    @property
    def _will_reseat(self) -> bool:
        roster = self.roster
        has_come = any(entry.presence == "here" for entry in roster.latecomers)
        return any(entry.has_left for entry in roster.entries) or (has_come and self.lobby.has_room)

    def _tally_for(self, record: Record) -> Tally:
        last = self.last_runner
        if last is None or last.record.game != record.game:
            return Tally()
        return last.tally.reseated(last.record.seats, record.seats)

    def _build_roster(self) -> Roster:
        setup, runner = self.lobby, self.runner
        names = (seat.name for seat in (runner.record.seats if runner else setup.seats()))
        entries = tuple(
            RosterEntry(
                "" if it.is_empty_seat else next(names),
                it.presence,
                bool(runner and it.preferences.again_after == runner.record.id and not it.has_left),
                it.has_left,
            )
            for it in setup.players
        )
        return Roster(
            setup.variant.title,
            entries,
            is_playing=self.is_playing,
            deal_is_set=self.deal_is_set or setup.seed is not None or setup.deal_file is not None,
            latecomers=self.waiting_list.entries(),
            claims=tuple(self.waiting_list.claims),
        )
