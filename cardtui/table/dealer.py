"""The dealer: it owns the match, the seed and the bots, and saves each move before it is shown."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Condition, Lock
from typing import NamedTuple

from msgspec import structs

from cardtui.core.contract import AnyFrame, people
from cardtui.core.errors import BotStopped, IllegalMove, InputError
from cardtui.core.shell import command_line, list_option
from cardtui.games.catalog import GAMES, Family, Move
from cardtui.record.model import Record
from cardtui.table.bots import BotError, Bots, is_bot_file
from cardtui.table.chair import Chair, Decide, Over, Show, Step, Wait, seating_of
from cardtui.table.lineup import holds_secrets
from cardtui.table.match import Match


class Log:
    """One seat's frames, numbered from the deal. A chair is only a cursor into it."""

    def __init__(self, family: Family) -> None:
        self.frames: list[AnyFrame] = []
        self.first = 0  # the number of `frames[0]`
        self.earlier_leads = bytearray()
        self.before_last_move = 0  # the number of the latest move's first frame
        self.after_own_move = 0  # the number that followed this seat's last move
        self._family = family

    @property
    def end(self) -> int:
        return self.first + len(self.frames)

    def add(self, frames: list[AnyFrame]) -> None:
        if kept := self._family.story_length:
            old = self.frames[:-kept]
            del self.frames[:-kept]
            self.first += len(old)
            self.earlier_leads += self._family.leads(old)
        self.before_last_move = self.end
        self.frames += frames


class Keeper(NamedTuple):
    """Whoever stores a game. `has_unseen_move`: its players left while the last was being shown."""

    save: Callable[[Record, bool], None] = lambda record, is_unseen: None
    mark_seen: Callable[[], None] = lambda: None
    close: Callable[[], None] = lambda: None
    has_unseen_move: bool = False


class Dealer:
    _start: Record
    _match: Match
    _logs: dict[int | None, Log]

    def __init__(self, record: Record, bots: Bots, keeper: Keeper) -> None:
        self._family = GAMES[record.game].family
        self._bots, self._makers = bots, bots.for_seats(record)
        self._keeper = keeper
        self.has_unseen_move = keeper.has_unseen_move
        self._people = people(record.seats)
        self._chairs: list[LocalChair] = []
        self._news = Condition()
        self._one_bot_at_a_time = Lock()
        self._closed = False
        self._load(record)
        self._is_stored = bool(record.updated or record.moves)
        if self._match.result and not self._is_stored:  # decided by the deal alone
            self._store()

    def chair(self, seat: int | None) -> Chair:
        """The chair for a person's seat or, for None, an onlooker's."""
        if seat not in (None, *self._people):
            raise InputError(f"no person has seat {seat}")
        self._chairs.append(LocalChair(self, seat))
        return self._chairs[-1]

    def record(self) -> Record:
        return structs.replace(self._match.record(), assisted=self._start.assisted)

    def log(self, seat: int | None) -> Log:
        return self._logs[seat if self._family.has_secrets else None]

    def prompt(self, seat: int | None) -> Step:
        """What comes next for a chair that has shown all of its frames."""
        if self.has_unseen_move and seat is not None:
            self.has_unseen_move = False
            self._keeper.mark_seen()
        if self._match.result:
            return Over(self.record(), self._match.result)
        if self._is_to_move(seat):
            return Decide(self._match.view(seat))
        return Wait(self._match.to_move or 0)

    def play(self, seat: int | None, move: Move) -> None:
        if not self._is_to_move(seat):
            raise IllegalMove("it is not this seat's turn")
        self._match.apply(self._match.to_move or 0, move)
        self._after_move(seat)

    def move_level(self) -> None:
        """A level answers at once, so nobody need wait for it. Someone's bot may not."""
        seat = self._computer_to_move()
        if seat is not None and not is_bot_file(self._start.seats[seat].player):
            self._move_computer()

    def wait(self, has_news: Callable[[], bool]) -> None:
        self._move_computer()
        with self._news:
            self._news.wait_for(lambda: has_news() or self._closed)

    def undo(self, seat: int | None) -> None:
        record = self.record()
        own = [place for place, (mover, _) in enumerate(record.moves) if mover == seat]
        if not own:
            raise InputError("there is nothing to undo yet.")
        moves = record.moves[: own[-1]]
        self._load(structs.replace(record, moves=moves, result=None, totals=None))
        self.mark_assisted()
        for chair in self._chairs:
            chair.find_place(caught_up=chair.seating.seat == seat)

    def mark_assisted(self) -> None:
        if not self._match.result:
            self._start = structs.replace(self._start, assisted=True)
            self._store()

    def leave(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify_all()
        self._keeper.close()

    def _load(self, record: Record) -> None:
        """Deal, and make the recorded moves one at a time: a long game's frames would not fit."""
        self._start = record
        watchers = [None, *self._people] if self._family.has_secrets else [None]
        self._logs = {seat: Log(self._family) for seat in watchers}
        self._match = Match(structs.replace(record, moves=()), self._makers, watchers)
        self._publish(None)
        for seat in self._match.repeat(record):
            self._publish(seat)

    def _is_to_move(self, seat: int | None) -> bool:
        """Where there are no choices, any person may make the move."""
        return seat is not None and (seat == self._match.to_move or not self._family.has_choices)

    def _computer_to_move(self) -> int | None:
        seat = self._match.to_move
        return seat if seat in self._makers else None

    def _move_computer(self) -> None:
        with self._one_bot_at_a_time, self._reporting_bots():
            if (seat := self._computer_to_move()) is not None:
                self._match.move_computer(seat)
                self._after_move(seat)

    def _after_move(self, seat: int | None) -> None:
        self.has_unseen_move = True
        self._store()
        self._publish(seat)
        if self._match.result:
            with self._reporting_bots():
                self._match.debrief()

    def _store(self) -> None:
        """A game that nobody has moved in is not worth keeping."""
        record = self.record()
        self._is_stored = self._is_stored or bool(record.moves or record.result)
        if self._is_stored and not self._closed:  # a slow bot may answer after everyone has left
            self._keeper.save(record, self.has_unseen_move)

    def _publish(self, mover: int | None) -> None:
        with self._news:
            for seat, frames in self._match.frames.items():
                self._logs[seat].add(frames)
                frames.clear()
                if seat is not None and seat == mover:
                    self._logs[seat].after_own_move = self._logs[seat].end
            self._news.notify_all()

    @contextmanager
    def _reporting_bots(self) -> Iterator[None]:
        """Say what went wrong with a bot, and which command brings the same position back."""
        try:
            yield
        except BotError as error:
            if self._match.result:
                again = f"It had just heard the end of: cardtui replay {self._start.id}"
            else:
                self._is_stored = True
                self._store()
                vs = list_option("--vs", self._bots.files)
                again = f"To meet it again: {command_line('resume', self._start.id, *vs)}"
            raise BotStopped(f"{error}. {again}") from None


class LocalChair(Chair):
    """A chair in the same process as its dealer."""

    def __init__(self, dealer: Dealer, seat: int | None) -> None:
        record, log = dealer.record(), dealer.log(seat)
        seating = structs.replace(
            seating_of(record, seat),
            allows_help=seat is not None and GAMES[record.game].family.has_choices,
            earlier_leads=bytes(log.earlier_leads),
        )
        super().__init__(seating, ())
        self._dealer, self._seat = dealer, seat
        # Someone who shares a keyboard has yet to see what happened since their own last move.
        self.find_place(caught_up=bool(record.moves) and not holds_secrets(record))

    def find_place(self, caught_up: bool) -> None:
        log = self._dealer.log(self._seat)
        seen = log.before_last_move if self._dealer.has_unseen_move else log.end
        self._cursor = seen if caught_up else log.after_own_move
        self._begin(log.frames[: self._cursor - log.first])

    @property
    def has_news(self) -> bool:
        return self._cursor < self._dealer.log(self._seat).end

    def play(self, move: Move) -> None:
        self._dealer.play(self._seat, move)

    def wait(self) -> None:
        self._dealer.wait(lambda: self.has_news)

    def leave(self) -> None:
        self._dealer.leave()

    def _next_step(self) -> Step:
        if not self.has_news:
            self._dealer.move_level()
        if not self.has_news:
            return self._dealer.prompt(self._seat)
        log = self._dealer.log(self._seat)
        place = max(self._cursor - log.first, 0)  # a chair that fell far behind skips ahead
        self._cursor = log.first + place + 1
        return Show(log.frames[place])

    def _undo(self) -> Iterable[AnyFrame]:
        self._dealer.undo(self._seat)
        return self.story

    def mark_assisted(self) -> None:
        self._dealer.mark_assisted()
