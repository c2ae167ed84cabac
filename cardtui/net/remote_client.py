"""A guest's chair. The host is a stranger too, so all that it sends is checked here."""

from collections import deque
from collections.abc import Callable, Iterable
from threading import Condition

from msgspec import structs

from cardtui.core.engine import AnyFrame, human_seats
from cardtui.core.errors import IllegalMove, InputError, SessionLost
from cardtui.core.text import printable
from cardtui.games.gofish.manual_steps import answer_step
from cardtui.games.record.model import Record, clean_seats
from cardtui.games.registry import ManualStep, Move, find_variant
from cardtui.net.protocol import Begin, Done, Frames, NarratedFrame, Play
from cardtui.session.encoding import GameOverMessage
from cardtui.session.game_info import GameInfo
from cardtui.session.interface import GameClient, Session
from cardtui.session.lobby.roster import Tally
from cardtui.session.steps import Decide, GameOver, Prompt, Show, Step, Wait, Waiting

MOST_FRAMES = 100_000  # of a game that keeps them all; 10,000 asks make half as many
LONGEST_BACKLOG = 3_000  # frames waiting to be shown in a long game; older ones are dropped


class RemoteClient(GameClient):
    """`receive_frames` and `mark_lost` are called on the connection's thread.

    The front end calls all else.
    """

    def __init__(
        self,
        session: Session,
        begin: Begin,
        send: Callable[[Play | Done], None],
        keep: Callable[[Record], None],
    ) -> None:
        self.game_info = _checked(begin.game_info)
        self._game_type, self._rules = self.game_info.variant.game_type, self.game_info.rules
        super().__init__(session, self.game_info, self._frames_of(begin.story))
        self.game_id, self.frames_received = begin.game_id, begin.first
        self.pending_answer: Play | Done | None = None  # to be sent again, if the line is cut
        self._tally, self._waiting = Tally(), Waiting()
        self._send, self._keep = send, keep
        self._news = Condition()
        self._frames = deque[AnyFrame](
            maxlen=LONGEST_BACKLOG if self._game_type.max_frames_kept else None
        )
        self._prompt: Prompt | None = None
        self._given: Prompt | None = None  # the prompt as the front end last found it
        self._asked_at = -1
        self._lost: SessionLost | None = None
        self._is_kept = False

    @property
    def is_over(self) -> bool:
        return isinstance(self._prompt, GameOver)

    def receive_frames(self, message: Frames) -> None:
        if self.is_over:
            return
        frames, prompt = self._frames_of(message.frames), self._prompt_of(message)
        waiting = message.waiting
        if not {*waiting.seats, *waiting.turned} <= {*range(len(self.game_info.seats))}:
            raise InputError("it waits for a seat that is not there")
        is_whole = message.first == self.frames_received < MOST_FRAMES
        if not (
            is_whole or (self._game_type.max_frames_kept and message.first >= self.frames_received)
        ):
            raise InputError("its frames are out of order")
        with self._news:
            self._frames += frames
            self._tally = message.tally or self._tally
            self.frames_received, self._waiting = message.first + len(frames), waiting
            if self.pending_answer is None or self.pending_answer.answers != self.frames_received:
                self._prompt, self.pending_answer = prompt, None
            self._news.notify_all()

    def mark_lost(self, cause: SessionLost) -> None:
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
            if self._asked_at != self.frames_received or not isinstance(self._prompt, Decide):
                return
            if move not in self._game_type.legal_moves(self._prompt.view):
                raise IllegalMove(f"the game has no use for {move!r}")
            self._answer(Play(self.game_id, self.frames_received, move))

    def wait(self) -> None:
        with self._news:
            self._news.wait_for(lambda: self.has_update)

    def leave(self) -> None:
        self._keep_record()
        self.mark_lost(SessionLost("you have left the table"))

    def _has_update(self) -> bool:
        return bool(self._frames or self._lost) or self._prompt != self._given

    def _confirm(self) -> None:
        with self._news:
            if self._asked_at == self.frames_received and isinstance(self._prompt, ManualStep):
                self._answer(Done(self.game_id, self.frames_received))

    def _answer(self, answer: Play | Done) -> None:
        self._prompt, self.pending_answer = None, answer
        self._send(answer)

    def _next_step(self) -> Step:
        self._keep_record()
        with self._news:
            if self._frames:
                return Show(self._frames.popleft())
            if self._lost and not self.is_over:
                raise self._lost
            self._given, self._asked_at = self._prompt, self.frames_received
            return self._prompt or Wait(self.game_info.seat or 0)

    def _keep_record(self) -> None:
        if isinstance(self._prompt, GameOver) and not self._is_kept:
            self._is_kept = True
            self._keep(structs.replace(self._prompt.record, own_seat=self.game_info.seat or 0))

    def _frames_of(self, told: Iterable[NarratedFrame]) -> list[AnyFrame]:
        frames = [each.frame for each in told]
        for event, view in frames:
            self._check(event, view)
        return frames

    def _prompt_of(self, message: Frames) -> Prompt | None:
        prompt, game_info = message.prompt, self.game_info
        if isinstance(prompt, GameOverMessage):
            over = prompt.to_step()
            if (over.record.game, over.record.seats) != (game_info.game_name, game_info.seats):
                raise InputError("its record is of another game")
            return over
        if isinstance(prompt, Decide):
            self._check(None, prompt.view)
            if not self._game_type.legal_moves(prompt.view):
                raise InputError("it asks for a move where there is none")
        elif isinstance(
            prompt, ManualStep
        ):  # Its words are made again here, and not taken on trust.
            if self._game_type.is_simultaneous or not (self.frames_received or message.frames):
                raise InputError("it asks for something by hand where there is nothing")
            return (
                answer_step(prompt.asked, prompt.card is not None) if prompt.asked else ManualStep()
            )
        elif prompt and prompt.seat not in range(len(game_info.seats)):
            raise InputError("it waits for a seat that is not there")
        return prompt

    def _check(self, event: object, view: object) -> None:
        seats, seat = len(self.game_info.seats), self.game_info.seat or 0
        if not self._game_type.is_valid_frame(event, view, self._rules, seats, seat):
            raise InputError("it tells of something that cannot happen in this game")


def _checked(game_info: GameInfo) -> GameInfo:
    game = find_variant(game_info.game_name)
    game.check_seat_count(len(game_info.seats))
    if game_info.seat not in human_seats(game_info.seats):
        raise InputError("it has no seat for you")
    return structs.replace(
        game_info,
        game_name=game.name,
        seats=clean_seats(game_info.seats),
        deal_name=printable(game_info.deal_name[:30]),
        allows_help=False,
    )
