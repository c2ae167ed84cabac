"""A guest's chair. The host is a stranger too, so all that it sends is checked here."""

from collections import deque
from collections.abc import Callable, Iterable
from threading import Condition

from msgspec import structs

from cardtui.core.engine import AnyFrame, people
from cardtui.core.errors import IllegalMove, InputError, TableLost
from cardtui.core.text import printable
from cardtui.games.gofish.manual_steps import answering
from cardtui.games.record.model import Record, clean_seats
from cardtui.games.registry import Gesture, Move, find_game
from cardtui.net.protocol import Begin, Done, Frames, Play, Told
from cardtui.session.encoding import Sealed
from cardtui.session.game_info import Seating
from cardtui.session.interface import BaseTable, Chair
from cardtui.session.lobby.roster import Tally
from cardtui.session.steps import Decide, Over, Prompt, Show, Step, Wait, Waiting

MOST_FRAMES = 100_000  # of a game that keeps them all; 10,000 asks make half as many
LONGEST_BACKLOG = 3_000  # frames waiting to be shown in a long game; older ones are dropped


class RemoteChair(Chair):
    """`hear` and `lose` are called on the connection's thread, and all else by the front end."""

    def __init__(
        self,
        table: BaseTable,
        begin: Begin,
        send: Callable[[Play | Done], None],
        keep: Callable[[Record], None],
    ) -> None:
        self.seating = _checked(begin.seating)
        self._family, self._rules = self.seating.game.family, self.seating.rules
        super().__init__(table, self.seating, self._frames_of(begin.story))
        self.game_id, self.seen = begin.game_id, begin.first
        self.unanswered: Play | Done | None = None  # to be sent again, if the line is cut
        self._tally, self._waiting = Tally(), Waiting()
        self._send, self._keep = send, keep
        self._news = Condition()
        self._frames = deque[AnyFrame](
            maxlen=LONGEST_BACKLOG if self._family.story_length else None
        )
        self._prompt: Prompt | None = None
        self._given: Prompt | None = None  # the prompt as the front end last found it
        self._asked_at = -1
        self._lost: TableLost | None = None
        self._is_kept = False

    @property
    def is_over(self) -> bool:
        return isinstance(self._prompt, Over)

    def hear(self, message: Frames) -> None:
        if self.is_over:
            return
        frames, prompt = self._frames_of(message.frames), self._prompt_of(message)
        waiting = message.waiting
        if not {*waiting.seats, *waiting.turned} <= {*range(len(self.seating.seats))}:
            raise InputError("it waits for a seat that is not there")
        is_whole = message.first == self.seen < MOST_FRAMES
        if not (is_whole or (self._family.story_length and message.first >= self.seen)):
            raise InputError("its frames are out of order")
        with self._news:
            self._frames += frames
            self._tally = message.tally or self._tally
            self.seen, self._waiting = message.first + len(frames), waiting
            if self.unanswered is None or self.unanswered.answers != self.seen:
                self._prompt, self.unanswered = prompt, None
            self._news.notify_all()

    def lose(self, cause: TableLost) -> None:
        """No more will come. What has come can still be shown."""
        with self._news:
            self._lost = self._lost or cause
            self._news.notify_all()

    @property
    def backlog(self) -> int:
        return len(self._frames)

    @property
    def waiting(self) -> Waiting:
        return Waiting() if self._frames else self._waiting

    @property
    def tally(self) -> Tally:
        return self._tally

    def play(self, move: Move) -> None:
        with self._news:
            if self._asked_at != self.seen or not isinstance(self._prompt, Decide):
                return
            if move not in self._family.legal_moves(self._prompt.view):
                raise IllegalMove(f"the game has no use for {move!r}")
            self._answer(Play(self.game_id, self.seen, move))

    def wait(self) -> None:
        with self._news:
            self._news.wait_for(lambda: self.has_news)

    def leave(self) -> None:
        self._keep_record()
        self.lose(TableLost("you have left the table"))

    def _has_news(self) -> bool:
        return bool(self._frames or self._lost) or self._prompt != self._given

    def _confirm(self) -> None:
        with self._news:
            if self._asked_at == self.seen and isinstance(self._prompt, Gesture):
                self._answer(Done(self.game_id, self.seen))

    def _answer(self, answer: Play | Done) -> None:
        self._prompt, self.unanswered = None, answer
        self._send(answer)

    def _next_step(self) -> Step:
        self._keep_record()
        with self._news:
            if self._frames:
                return Show(self._frames.popleft())
            if self._lost and not self.is_over:
                raise self._lost
            self._given, self._asked_at = self._prompt, self.seen
            return self._prompt or Wait(self.seating.seat or 0)

    def _keep_record(self) -> None:
        if isinstance(self._prompt, Over) and not self._is_kept:
            self._is_kept = True
            self._keep(structs.replace(self._prompt.record, own_seat=self.seating.seat or 0))

    def _frames_of(self, told: Iterable[Told]) -> list[AnyFrame]:
        frames = [each.frame for each in told]
        for event, view in frames:
            self._check(event, view)
        return frames

    def _prompt_of(self, message: Frames) -> Prompt | None:
        prompt, seating = message.prompt, self.seating
        if isinstance(prompt, Sealed):
            over = prompt.opened()
            if (over.record.game, over.record.seats) != (seating.game_name, seating.seats):
                raise InputError("its record is of another game")
            return over
        if isinstance(prompt, Decide):
            self._check(None, prompt.view)
            if not self._family.legal_moves(prompt.view):
                raise InputError("it asks for a move where there is none")
        elif isinstance(prompt, Gesture):  # Its words are made again here, and not taken on trust.
            if self._family.is_simultaneous or not (self.seen or message.frames):
                raise InputError("it asks for something by hand where there is nothing")
            return answering(prompt.asked, prompt.card is not None) if prompt.asked else Gesture()
        elif prompt and prompt.seat not in range(len(seating.seats)):
            raise InputError("it waits for a seat that is not there")
        return prompt

    def _check(self, event: object, view: object) -> None:
        seats, seat = len(self.seating.seats), self.seating.seat or 0
        if not self._family.is_possible(event, view, self._rules, seats, seat):
            raise InputError("it tells of something that cannot happen in this game")


def _checked(seating: Seating) -> Seating:
    game = find_game(seating.game_name)
    game.check_seats(len(seating.seats))
    if seating.seat not in people(seating.seats):
        raise InputError("it has no seat for you")
    return structs.replace(
        seating,
        game_name=game.name,
        seats=clean_seats(seating.seats),
        deal_name=printable(seating.deal_name[:30]),
        allows_help=False,
    )
