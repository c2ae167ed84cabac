"""The dealer: it owns the match, the seed and the bots, and saves each move before it is shown."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Condition, Lock
from typing import NamedTuple

from msgspec import structs

from cardtui.bots.loading import BotError, Bots, is_bot_file
from cardtui.core.contract import AnyFrame, people
from cardtui.core.errors import BotStopped, IllegalMove, InputError
from cardtui.games.catalog import GAMES, Move
from cardtui.record.model import Record, is_stored
from cardtui.system.shell import command_line, list_option
from cardtui.table.chair import NO_XRAY, Chair, Decide, Over, Prompt, Show, Step, Wait
from cardtui.table.lineup import DAILY_ID, holds_secrets
from cardtui.table.log import Log, News
from cardtui.table.match import Match
from cardtui.table.seating import Seating, seating_of
from cardtui.xray.exposures import Xray


class Keeper(NamedTuple):
    """Whoever stores a game. `has_unseen_move`: its players left while the last was being shown."""

    save: Callable[[Record, bool], None] = lambda record, is_unseen: None
    mark_seen: Callable[[], None] = lambda: None
    close: Callable[[], None] = lambda: None
    has_unseen_move: bool = False


class Dealer:
    """Any thread may call it. Readers see only what is published, and so never half a move."""

    _start: Record
    _match: Match
    _logs: dict[int | None, Log]
    _prompts: dict[int | None, Prompt]

    def __init__(self, record: Record, bots: Bots, keeper: Keeper) -> None:
        self.family = GAMES[record.game].family
        self.has_unseen_move = keeper.has_unseen_move
        self.fault: BotStopped | None = None
        self.is_closed = False
        self._bots, self._makers = bots, bots.for_seats(record)
        self._keeper = keeper
        self._people = people(record.seats)
        self._chairs: list[LocalChair] = []
        self._moving, self._saving, self._news = Lock(), Lock(), Condition()
        self._load(record)
        self._is_stored = is_stored(record)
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

    def seating(self, seat: int | None) -> Seating:
        return structs.replace(
            seating_of(self._start, seat),
            allows_help=seat is not None and self.family.coach is not None,
            earlier_leads=bytes(self.log(seat).earlier_leads),
        )

    def log(self, seat: int | None) -> Log:
        return self._logs[seat if self.family.has_secrets else None]

    def news(self, seat: int | None, number: int, most: int) -> News:
        with self._news:
            return self.log(seat).read(number, most, self._prompts[seat])

    def prompt(self, seat: int | None) -> Prompt:
        """What comes next for a seat that has been shown all of its frames."""
        return self._prompts[seat]

    def play(self, seat: int | None, move: Move, answers: int | None = None) -> None:
        """`answers` is how many frames the seat had when it was asked. A late answer is dropped."""
        with self._moving:
            if answers not in (None, self.log(seat).end):
                return
            if not isinstance(self._prompts[seat], Decide):
                raise IllegalMove("it is not this seat's turn")
            self._match.apply(self._match.to_move or 0, move)
            self._after_move()

    def move_level(self) -> None:
        """A level answers at once, so nobody need wait for it. Someone's bot may not."""
        seat = self._computer_to_move()
        if seat is not None and not is_bot_file(self._start.seats[seat].player):
            self._move_computer()

    def wait(self, has_news: Callable[[], bool]) -> None:
        self._move_computer()
        self._wait_for(has_news)

    def undo(self, seat: int | None) -> None:
        record = self.record()
        own = [index for index, (mover, _) in enumerate(record.moves) if mover == seat]
        if not own:
            raise InputError("there is nothing to undo yet.")
        moves = record.moves[: own[-1]]
        self._load(structs.replace(record, moves=moves, result=None, totals=None))
        self.mark_assisted()
        for chair in self._chairs:
            chair.catch_up()

    def xray(self, seat: int | None) -> Xray:
        if holds_secrets(self.record()):
            raise InputError(NO_XRAY)
        self.mark_assisted()
        return Xray(self.record, seat)

    def mark_assisted(self) -> None:
        if not self._match.result:
            self._start = structs.replace(self._start, assisted=True)
            if DAILY_ID.fullmatch(self._start.id):  # If not stored, it is dealt again unmarked.
                self._is_stored = True
            self._store()

    def mark_seen(self) -> None:
        if self.has_unseen_move:
            self.has_unseen_move = False
            self._keeper.mark_seen()

    def leave(self) -> None:
        with self._saving:
            was_closed, self.is_closed = self.is_closed, True
            if not was_closed:
                self._keeper.close()
        self._announce()

    def _load(self, record: Record) -> None:
        """Deal, and make the recorded moves one at a time: a long game's frames would not fit."""
        self._start = record
        watchers = [None, *self._people] if self.family.has_secrets else [None]
        self._logs = {seat: Log(self.family) for seat in watchers}
        self._match = Match(structs.replace(record, moves=()), self._makers, watchers)
        self._log_frames()
        for _ in self._match.repeat(record):
            self._log_frames()
        self._prompts = self._next_prompts()

    def _next_prompts(self) -> dict[int | None, Prompt]:
        seats, match = [None, *self._people], self._match
        if match.result:
            return dict.fromkeys(seats, Over(self.record(), match.result))
        prompts: dict[int | None, Prompt] = dict.fromkeys(seats, Wait(match.to_move or 0))
        for seat in self._people:
            if seat == match.to_move or self.family.is_simultaneous:  # then anyone may move
                prompts[seat] = Decide(match.view(seat))
        return prompts

    def _computer_to_move(self) -> int | None:
        prompt = self._prompts[None]
        if self.fault or self.is_closed or not isinstance(prompt, Wait):
            return None
        return prompt.seat if prompt.seat in self._makers else None

    def _move_computer(self) -> None:
        with self._moving, self._reporting_bots():
            if (seat := self._computer_to_move()) is not None:
                self._match.move_computer(seat)
                self._after_move()

    def _after_move(self) -> None:
        self.has_unseen_move = True
        if not self._store():
            return
        with self._news:
            self._log_frames()
            self._prompts = self._next_prompts()
        self._announce()
        if self._match.result:
            with self._reporting_bots():
                self._match.debrief()

    def _store(self) -> bool:
        """False if everyone has left, as they may have before a slow bot answers."""
        record = self.record()
        # A game that nobody has moved in is not worth keeping.
        self._is_stored = self._is_stored or bool(record.moves or record.result)
        with self._saving:
            if self._is_stored and not self.is_closed:
                self._keeper.save(record, self.has_unseen_move)
            return not self.is_closed

    def _log_frames(self) -> None:
        for seat, frames in self._match.frames.items():
            self._logs[seat].add(frames)
            frames.clear()

    def _announce(self) -> None:
        with self._news:
            self._news.notify_all()

    def _wait_for(self, happened: Callable[[], bool]) -> None:
        with self._news:
            self._news.wait_for(lambda: happened() or self.is_closed)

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
            self.fault = BotStopped(f"{error}. {again}")
            self._announce()
            raise self.fault from None


class LocalChair(Chair):
    """A chair in the same process as its dealer."""

    def __init__(self, dealer: Dealer, seat: int | None) -> None:
        super().__init__(dealer.seating(seat), ())
        self._dealer, self._seat = dealer, seat
        self._asked_at: int | None = None
        if dealer.record().moves:
            self.catch_up()

    def catch_up(self) -> None:
        """Take all as shown, but for a last move that nobody saw to its end."""
        log = self._dealer.log(self._seat)
        self.position = log.before_last_move if self._dealer.has_unseen_move else log.end
        self._asked_at = None
        self._begin(log.frames[: self.position - log.first])

    @property
    def backlog(self) -> int:
        return self._dealer.log(self._seat).end - self.position

    @property
    def has_news(self) -> bool:
        return self.backlog > 0 or self._dealer.fault is not None

    def play(self, move: Move) -> None:
        self._dealer.play(self._seat, move, self._asked_at)
        self._asked_at = None

    def wait(self) -> None:
        self._dealer.wait(lambda: self.has_news)

    def leave(self) -> None:
        self._dealer.leave()

    def xray(self) -> Xray:
        xray = self._dealer.xray(self._seat)
        self.assisted = self._dealer.record().assisted
        return xray

    def _next_step(self) -> Step:
        if not self.has_news:
            self._dealer.move_level()
        first, frames, prompt = self._dealer.news(self._seat, self.position, most=1)
        if frames or prompt is None:
            self.position = first + 1
            return Show(frames[0])
        if self._dealer.fault:
            raise self._dealer.fault
        self._dealer.mark_seen()
        self._asked_at = self.position
        return prompt

    def _undo(self) -> Iterable[AnyFrame]:
        self._dealer.undo(self._seat)
        return self.story

    def mark_assisted(self) -> None:
        self._dealer.mark_assisted()
