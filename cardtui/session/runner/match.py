"""A match, which is an engine with bots in their seats, and the replaying of records as frames."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from cardtui.core.engine import AnyFrame, Engine, Frame, Result
from cardtui.core.errors import IllegalMove
from cardtui.core.pile import Pile
from cardtui.core.rng import PerTurnRandom, derive_seed
from cardtui.games.base.levels import Bot
from cardtui.games.record.model import Record, new_engine, record_from_engine, replay_moves
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.loader import BotError, BotFactory
from cardtui.session.bot_loading.user_code import reraise_unless_user_fault


def bot_seed(record: Record, seat: int, rotation: int) -> int:
    """Return the seed of a bot's random numbers, which differs for each game and seat.

    `rotation` varies the seed when bots play the same deal again from different seats.
    """
    return derive_seed(record.seed, f"bot {seat} {rotation}")


class _BotSeat:
    """One seat's bot, with the bot's random numbers and a count of the events that it has seen.

    Only the thread that is running the bot, or applying the bot's move, uses a `_BotSeat`.
    """

    def __init__(self, factory: BotFactory, seed: int) -> None:
        self.factory = factory
        # The bot, or None until the bot is first needed.
        self.bot: Bot | None = None
        # The bot's `observe` method, or None if the bot has no such method.
        self.observe: Callable[[Any], None] | None = None
        self.rng = PerTurnRandom(seed)
        self.observed_event_count = 0


class Match:
    """One game in progress: an engine, the bots in their seats, and the frames that moves produce.

    A match saves nothing and waits for nobody; a `GameRunner` adds those things.

    Threads: a match has no lock and starts no thread. Simulations and the Python API call every
    method on one thread. A game runner calls the methods on its worker thread, except that the bot
    thread calls `view`, `ask_bot` and `notify_bots_of_end` for bots from users' files. The runner
    makes no move while the bot thread is busy.
    """

    def __init__(
        self,
        record: Record,
        bot_factories: Mapping[int, BotFactory],
        viewers: Iterable[int | None] = (),
        rotation: int = 0,
        pile_class: type[Pile] = Pile,
    ) -> None:
        """Deal a record's cards and make the record's moves, ready to play on from there.

        `bot_factories` has a factory for each computer's seat. `viewers` lists the seats to collect
        frames for, with None for a spectator. `rotation` gives the bots different random numbers
        each time that they play the same deal from different seats.
        """
        # The frames built for each seat, with None for spectators. The match appends frames, and
        # the game runner removes them as it publishes them.
        self.frames: dict[int | None, list[AnyFrame]] = {seat: [] for seat in viewers}
        # The first seat in which a bot chose a move, or None if no bot has chosen yet.
        self.first_bot_seat: int | None = None
        self._initial_record = record
        self._engine = new_engine(record, pile_class)
        self._game_type = VARIANTS[record.game].game_type
        # Every event so far, with no card hidden. Kept only if there are bots to observe events.
        self._events: list[Any] = []
        self._bot_seats = {
            seat: _BotSeat(factory, bot_seed(record, seat, rotation))
            for seat, factory in bot_factories.items()
        }

        if self._bot_seats and not self.frames:
            # A simulation has bots but no viewers who need frames. For speed, the engine then
            # appends its events directly to the list that the bots read.
            self._engine.start(self._events.append)
        else:
            self._engine.start(self._on_event)
        for _ in self.replay_moves(record):
            pass

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is, or None once the game is over."""
        return self._engine.to_move

    @property
    def result(self) -> Result | None:
        """The game's result, or None until the game is over."""
        return self._engine.result

    def view(self, seat: int | None) -> Any:
        """Return what a seat can see of the table now. A seat of None is a spectator."""
        return self._engine.view(seat)

    def record(self) -> Record:
        """Return a record of the game so far."""
        return record_from_engine(self._initial_record, self._engine)

    def apply(self, seat: int, move: object) -> None:
        """Make a move for a seat, or raise `IllegalMove` and change nothing."""
        self._engine.apply(seat, move)

    def replay_moves(self, record: Record) -> Iterator[int]:
        """Make a record's moves without asking any bot, and yield the seat after each move."""
        for seat, recorded_move in record.moves:
            for move in self._game_type.expand_move(recorded_move):
                # Replaying asks no bot, so advance the bot's random number generator as if it had
                # chosen this move. A resumed game then goes on exactly as an unbroken game would.
                is_bot = seat in self._bot_seats
                if is_bot and self._game_type.automatic_move(self.view(seat)) is None:
                    self._bot_seats[seat].rng.new_turn()
                self.apply(seat, move)
                yield seat

    def move_computer(self, seat: int) -> None:
        """Make one move for a computer's seat. Its bot chooses, except in the opening coin toss."""
        view = self._engine.view(seat)
        automatic_move = self._game_type.automatic_move(view)
        if automatic_move is not None:
            self._engine.apply(seat, automatic_move)
        else:
            self.apply_bot_move(seat, self.ask_bot(seat, view))

    def ask_bot(self, seat: int, view: Any) -> object:
        """Return the move that a seat's bot chooses, unchecked. Raise `BotError` if it fails."""
        bot_seat = self._bot_seats[seat]
        try:
            return self._updated_bot(seat, bot_seat).choose(view, bot_seat.rng)
        except BaseException as error:
            reraise_unless_user_fault(error)
            raise BotError(seat, bot_seat.factory, error) from error

    def apply_bot_move(self, seat: int, move: object) -> None:
        """Make the move that a seat's bot chose, or raise `BotError` if the move is illegal."""
        bot_seat = self._bot_seats[seat]
        try:
            self._engine.apply(seat, move)
        except IllegalMove as error:
            raise BotError(seat, bot_seat.factory, error) from error

        bot_seat.rng.new_turn()
        if self.first_bot_seat is None:
            self.first_bot_seat = seat

    def play_to_end(self) -> None:
        """Play the rest of the game with a computer in every seat."""
        while (seat := self._engine.to_move) is not None:
            if self._game_type.is_simultaneous:
                # Choose War's last legal move, which plays the most rounds at once. The legal moves
                # are the same in every position, so None is passed instead of a view of the table.
                self.apply(seat, self._game_type.legal_moves(None)[-1])
            else:
                self.move_computer(seat)
        self.notify_bots_of_end()

    def notify_bots_of_end(self) -> None:
        """Let every bot observe the game's final events. Raise `BotError` if a bot fails."""
        for seat, bot_seat in self._bot_seats.items():
            try:
                self._updated_bot(seat, bot_seat)
            except BaseException as error:
                reraise_unless_user_fault(error)
                raise BotError(seat, bot_seat.factory, error) from error

    def _updated_bot(self, seat: int, bot_seat: _BotSeat) -> Bot:
        """Return a seat's bot, after creating the bot if necessary and showing it any new events.

        Bots observe events between moves, so a bot that raises never leaves a move half made.
        """
        if bot_seat.bot is None:
            bot_seat.bot = bot_seat.factory()
            bot_seat.observe = getattr(bot_seat.bot, "observe", None)

        if bot_seat.observe is not None:
            for event in self._events[bot_seat.observed_event_count :]:
                bot_seat.observe(self._engine.seen_by(seat, event))
            bot_seat.observed_event_count = len(self._events)
        return bot_seat.bot

    def _on_event(self, event: object) -> None:
        """Keep an engine's event for the bots, and build each viewer's frame for the event."""
        if self._bot_seats:
            self._events.append(event)
        for seat, frames in self.frames.items():
            frames.append(_frame_for_seat(self._engine, seat, event))


def replay(record: Record, seat: int = 0) -> Iterator[AnyFrame]:
    """Return an iterator over a game as one seat saw it: each event, with the view just after.

    Raise `ValueError` if the game has no such seat.
    """
    if seat not in range(len(record.seats)):
        raise ValueError(f"this game has no seat {seat}")
    return replay_frames(record, seat)


def replay_frames(record: Record, seat: int | None) -> Iterator[AnyFrame]:
    """Replay a record, and yield the frames of one seat, or of a spectator if `seat` is None."""
    engine = new_engine(record)
    frames: list[AnyFrame] = []

    def collect_frame(event: object) -> None:
        frames.append(_frame_for_seat(engine, seat, event))

    for _ in replay_moves(record, engine, collect_frame):
        yield from frames
        frames.clear()


def _frame_for_seat(engine: Engine, seat: int | None, event: object) -> AnyFrame:
    """Return an event and the engine's current view, without the cards that a seat may not see."""
    return Frame(engine.seen_by(seat, event), engine.view(seat))
