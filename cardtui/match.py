"""One game in progress: an engine, the bots in their seats, and the record so far."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec import structs

from cardtui.core.chance import TurnChance, derive
from cardtui.core.contract import Frame, Result, Totals
from cardtui.core.errors import IllegalMove
from cardtui.games.gofish.model import Ask, Bot, Call, Choose, View
from cardtui.games.war.model import TurnCards
from cardtui.players import BotError, BotMaker
from cardtui.record.model import Record, new_engine, play_through

AnyFrame = Frame[Any, Any]


class _Sitter:
    """A bot in its seat, with its own luck and the events that it has yet to hear."""

    def __init__(self, maker: BotMaker, luck: int) -> None:
        self.maker = maker
        self.bot: Bot | None = None
        self.observe: Callable[[Any], None] | None = None
        self.chance = TurnChance(luck)
        self.heard = 0

    def sit_down(self) -> Bot:
        if self.bot is None:
            self.bot = self.maker()
            self.observe = getattr(self.bot, "observe", None)
        return self.bot


class Match:
    """Plays a record's moves again and carries on from there.

    `frames` fills with what each seat in `watchers` sees. Views cost time, so nobody else gets
    them. `rotation` gives the bots new luck when they play one deal from several seats.
    """

    def __init__(
        self,
        record: Record,
        bots: Mapping[int, BotMaker],
        watchers: Iterable[int] = (),
        rotation: int = 0,
    ) -> None:
        self.frames: dict[int, deque[AnyFrame]] = {seat: deque() for seat in watchers}
        self._start = record
        self._engine = new_engine(record)
        self._events: list[Any] = []
        self._sitters = {
            seat: _Sitter(maker, derive(record.seed, f"bot {seat} {rotation}"))
            for seat, maker in bots.items()
        }
        for _ in play_through(
            record, self._engine, self._tell if self.frames else self._events.append
        ):
            pass
        for seat, move in record.moves:
            if seat in self._sitters and isinstance(move, Ask):
                self._sitters[seat].chance.new_turn()

    @property
    def to_move(self) -> int | None:
        return self._engine.to_move

    @property
    def result(self) -> Result | None:
        return self._engine.result

    def totals(self) -> Totals:
        return self._engine.totals()

    def view(self, seat: int) -> Any:
        return self._engine.view(seat)

    def record(self) -> Record:
        totals = self.totals() if self.result else None
        moves = tuple(self._engine.moves)
        return structs.replace(self._start, moves=moves, result=self.result, totals=totals)

    def apply(self, seat: int, move: object) -> None:
        self._engine.apply(seat, move)

    def move_bot(self, seat: int) -> None:
        """Let the bot in this seat make one move."""
        view: View = self._engine.view(seat)
        if view.stage != "ask":  # Bots only ask. Any call is as good, and starting is best.
            self._engine.apply(seat, Call("heads") if view.stage == "call" else Choose(seat))
            return
        sitter = self._sitters[seat]
        try:
            bot = sitter.bot
            if bot is None or sitter.observe is not None:
                bot = self._brief(seat, sitter)
            ask = bot.choose(view, sitter.chance)
        except (Exception, SystemExit) as error:
            raise BotError(seat, sitter.maker, error) from error
        try:
            self._engine.apply(seat, ask)
        except IllegalMove as error:
            raise BotError(seat, sitter.maker, error) from error
        sitter.chance.new_turn()

    def play_out(self) -> None:
        """Play to the end with nobody at the keyboard."""
        engine = self._engine
        while (seat := engine.to_move) is not None:
            if self._sitters:
                self.move_bot(seat)
            else:
                engine.apply(seat, TurnCards())
        self.debrief()

    def debrief(self) -> None:
        """Tell the bots how the game ended."""
        for seat, sitter in self._sitters.items():
            try:
                self._brief(seat, sitter)
            except (Exception, SystemExit) as error:
                raise BotError(seat, sitter.maker, error) from error

    def _brief(self, seat: int, sitter: _Sitter) -> Bot:
        """Tell a bot what it has not heard. Between moves, a bot that raises breaks no move."""
        bot = sitter.sit_down()
        if sitter.observe is not None:
            for event in self._events[sitter.heard :]:
                sitter.observe(self._engine.seen_by(seat, event))
            sitter.heard = len(self._events)
        return bot

    def _tell(self, event: object) -> None:
        if self._sitters:
            self._events.append(event)
        for seat, frames in self.frames.items():
            frames.append(Frame(self._engine.seen_by(seat, event), self._engine.view(seat)))


def replay(record: Record, seat: int = 0) -> Iterator[AnyFrame]:
    """The game as one seat saw it: each event, with that seat's view just after it."""
    if seat not in range(len(record.seats)):
        raise ValueError(f"this game has no seat {seat}")
    return _frames(record, seat)


def _frames(record: Record, seat: int) -> Iterator[AnyFrame]:
    engine = new_engine(record)
    frames: list[AnyFrame] = []

    def tell(event: object) -> None:
        frames.append(Frame(engine.seen_by(seat, event), engine.view(seat)))

    for _ in play_through(record, engine, tell):
        yield from frames
        frames.clear()
