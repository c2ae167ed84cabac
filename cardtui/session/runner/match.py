"""One game in progress: an engine, the bots in their seats, and the record so far."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from cardtui.core.engine import AnyFrame, Engine, Frame, Result
from cardtui.core.errors import IllegalMove
from cardtui.core.pile import Pile
from cardtui.core.rng import PerTurnRandom, derive_seed
from cardtui.games.gofish.model import Bot
from cardtui.games.record.model import Record, new_engine, record_from_engine, replay_moves
from cardtui.games.record.moves import expand_move
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.loader import BotError, BotFactory
from cardtui.session.bot_loading.user_code import reraise_unless_user_fault


def bot_seed(record: Record, seat: int, rotation: int) -> int:
    return derive_seed(record.seed, f"bot {seat} {rotation}")


class _BotSeat:
    """A bot, made when it is first needed, with its own luck and its place in the events."""

    def __init__(self, maker: BotFactory, luck: int) -> None:
        self.maker = maker
        self.bot: Bot | None = None
        self.observe: Callable[[Any], None] | None = None
        self.chance = PerTurnRandom(luck)
        self.heard = 0


class Match:
    """Plays a record's moves again and carries on from there.

    `frames` fills with what each of `watchers` sees: a seat, or None for an onlooker.
    `rotation` gives the bots new luck when they play one deal from several seats.
    """

    def __init__(
        self,
        record: Record,
        bots: Mapping[int, BotFactory],
        viewers: Iterable[int | None] = (),
        rotation: int = 0,
        pile: type[Pile] = Pile,
    ) -> None:
        self.frames: dict[int | None, list[AnyFrame]] = {seat: [] for seat in viewers}
        self.starter: int | None = None  # the first seat whose bot had to choose
        self._start = record
        self._engine = new_engine(record, pile)
        self._game_type = VARIANTS[record.game].game_type
        self._events: list[Any] = []  # for the bots to hear
        self._bots = {
            seat: _BotSeat(maker, bot_seed(record, seat, rotation)) for seat, maker in bots.items()
        }
        only_bots_listen = self._bots and not self.frames
        self._engine.start(self._events.append if only_bots_listen else self._hear)
        for _ in self.replay_moves(record):
            pass

    @property
    def to_move(self) -> int | None:
        return self._engine.to_move

    @property
    def result(self) -> Result | None:
        return self._engine.result

    def view(self, seat: int | None) -> Any:
        return self._engine.view(seat)

    def record(self) -> Record:
        return record_from_engine(self._start, self._engine)

    def apply(self, seat: int, move: object) -> None:
        self._engine.apply(seat, move)

    def replay_moves(self, record: Record) -> Iterator[int]:
        """Make a record's moves without asking any bot, and yield the seat that made each."""
        for seat, recorded in record.moves:
            for move in expand_move(recorded):
                if seat in self._bots and self._game_type.automatic_move(self.view(seat)) is None:
                    self._bots[seat].chance.new_turn()
                self.apply(seat, move)
                yield seat

    def move_computer(self, seat: int) -> None:
        """Make one move for the computer in this seat."""
        view = self._engine.view(seat)
        if (obvious := self._game_type.automatic_move(view)) is not None:
            self._engine.apply(seat, obvious)
        else:
            self.apply_bot_move(seat, self.ask_bot(seat, view))

    def ask_bot(self, seat: int, view: Any) -> object:
        computer = self._bots[seat]
        try:
            return self._brief(seat, computer).choose(view, computer.chance)
        except BaseException as error:
            reraise_unless_user_fault(error)
            raise BotError(seat, computer.maker, error) from error

    def apply_bot_move(self, seat: int, move: object) -> None:
        computer = self._bots[seat]
        try:
            self._engine.apply(seat, move)
        except IllegalMove as error:
            raise BotError(seat, computer.maker, error) from error
        computer.chance.new_turn()
        if self.starter is None:
            self.starter = seat

    def play_to_end(self) -> None:
        """Play to the end with nobody at the keyboard."""
        while (seat := self._engine.to_move) is not None:
            if (
                self._game_type.is_simultaneous
            ):  # No view is needed, and the last move goes furthest.
                self.apply(seat, self._game_type.legal_moves(None)[-1])
            else:
                self.move_computer(seat)
        self.notify_bots_of_end()

    def notify_bots_of_end(self) -> None:
        """Let the bots hear how the game ended."""
        for seat, computer in self._bots.items():
            try:
                self._brief(seat, computer)
            except BaseException as error:
                reraise_unless_user_fault(error)
                raise BotError(seat, computer.maker, error) from error

    def _brief(self, seat: int, computer: _BotSeat) -> Bot:
        """Bring a bot up to date. This is done between moves, so one that raises breaks none."""
        if computer.bot is None:
            computer.bot = computer.maker()
            computer.observe = getattr(computer.bot, "observe", None)
        if computer.observe is not None:
            for event in self._events[computer.heard :]:
                computer.observe(self._engine.seen_by(seat, event))
            computer.heard = len(self._events)
        return computer.bot

    def _hear(self, event: object) -> None:
        if self._bots:
            self._events.append(event)
        for seat, frames in self.frames.items():
            frames.append(_frame(self._engine, seat, event))


def replay(record: Record, seat: int = 0) -> Iterator[AnyFrame]:
    """The game as one seat saw it: each event, with that seat's view just after it."""
    if seat not in range(len(record.seats)):
        raise ValueError(f"this game has no seat {seat}")
    return replay_frames(record, seat)


def replay_frames(record: Record, seat: int | None) -> Iterator[AnyFrame]:
    engine = new_engine(record)
    frames: list[AnyFrame] = []
    for _ in replay_moves(record, engine, lambda event: frames.append(_frame(engine, seat, event))):
        yield from frames
        frames.clear()


def _frame(engine: Engine, seat: int | None, event: object) -> AnyFrame:
    return Frame(engine.seen_by(seat, event), engine.view(seat))
