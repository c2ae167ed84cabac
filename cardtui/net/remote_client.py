"""The game client of a terminal guest, which gets its frames from another computer.

The host is not trusted, so every frame and prompt is checked here before a front end sees it.
"""

from collections import deque
from collections.abc import Callable, Iterable
from threading import Condition

from msgspec import structs

from cardtui.core.engine import AnyFrame, human_seats
from cardtui.core.errors import IllegalMove, InputError, SessionLost
from cardtui.core.text import printable
from cardtui.games.base.game_type import Move
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.record.model import Record, clean_seats
from cardtui.games.registry import find_variant
from cardtui.net.protocol import Begin, Done, Frames, NarratedFrame, Play
from cardtui.session.encoding import GameOverMessage
from cardtui.session.game_info import GameInfo
from cardtui.session.interface import GameClient, Session
from cardtui.session.lobby.roster import Tally
from cardtui.session.lobby.seats import complete_seats
from cardtui.session.steps import Decide, GameOver, Prompt, Show, Step, Wait, Waiting

# The most events that a guest accepts from a host in one game, other than War. Even a game of Go
# Fish in which the players ask 10,000 times has only about half this many.
MAX_FRAMES = 100_000
# The most events that may wait to be shown in a game that can be very long, such as War. Beyond
# this limit, the oldest are dropped.
MAX_BACKLOG_FRAMES = 3_000
MAX_DEAL_NAME_LENGTH = 30


class RemoteClient(GameClient):
    """A `GameClient` for one game that another computer is hosting.

    The connection's thread calls `receive_frames` and `mark_lost`. The front end calls the other
    methods.
    """

    def __init__(
        self,
        session: Session,
        begin: Begin,
        send: Callable[[Play | Done], None],
        save_record: Callable[[Record], None],
    ) -> None:
        """Start from the host's `Begin` message, or raise `InputError` if the message is invalid.

        `send` sends the guest's answer to the host. `save_record` stores the finished game.
        """
        self.game_info = _clean_game_info(begin.game_info)
        self._game_type = self.game_info.variant.game_type
        self._rules = self.game_info.rules
        super().__init__(session, self.game_info, self._validated_frames(begin.history))

        self.game_id = begin.game_id
        self.frames_received = begin.first
        # The guest's latest answer to the host, such as a move. It is kept until the game moves on,
        # so that it can be sent again if the connection drops first.
        self.pending_answer: Play | Done | None = None
        self._send = send
        self._save_record = save_record
        self._is_record_saved = False

        # Guards the state that the two threads share, and is notified when that state changes.
        self._condition = Condition()
        max_backlog = MAX_BACKLOG_FRAMES if self._game_type.max_frames_kept else None
        self._unshown_frames = deque[AnyFrame](maxlen=max_backlog)
        self._prompt: Prompt | None = None
        self._tally = Tally()
        self._waiting = Waiting()
        self._lost_error: SessionLost | None = None

        # The last prompt that was passed to the front end, such as a request for a move, and how
        # many game events had arrived from the host by then.
        self._delivered_prompt: Prompt | None = None
        self._delivered_at_frame = -1

    @property
    def is_over(self) -> bool:
        """Whether the game's result has arrived, even if some frames have yet to be shown."""
        return isinstance(self._prompt, GameOver)

    def receive_frames(self, message: Frames) -> None:
        """Queue the game events and prompt in a host's message, for the front end to show.

        Raise `InputError` if the message is invalid.
        """
        if self.is_over:
            return

        frames = self._validated_frames(message.frames)
        prompt = self._validated_prompt(message)
        for seat in (*message.waiting.seats, *message.waiting.turned):
            self._check_awaited_seat(seat)
        self._check_frame_order(message.first)

        with self._condition:
            self._unshown_frames += frames
            self._tally = message.tally or self._tally
            self.frames_received = message.first + len(frames)
            self._waiting = message.waiting

            # After a reconnection, the host may repeat a prompt that the guest has answered.
            answer = self.pending_answer
            is_already_answered = answer is not None and answer.prompted_at == self.frames_received
            if not is_already_answered:
                self._prompt = prompt
                self.pending_answer = None
            self._condition.notify_all()

    def mark_lost(self, error: SessionLost) -> None:
        """Record that no more game events will arrive from the host.

        Events that have arrived are still shown. After those events, `next_step` raises `error`,
        unless the game is over.
        """
        with self._condition:
            self._lost_error = self._lost_error or error
            self._condition.notify_all()

    @property
    def backlog(self) -> int:
        return len(self._unshown_frames)

    @property
    def waiting(self) -> Waiting:
        return Waiting() if self._unshown_frames else self._waiting

    @property
    def tally(self) -> Tally:
        return self._tally

    def play(self, move: Move) -> None:
        with self._condition:
            if self._has_moved_on() or not isinstance(self._prompt, Decide):
                return
            if move not in self._game_type.legal_moves(self._prompt.view):
                raise IllegalMove(f"the game has no use for {move!r}")
            self._send_answer(Play(self.game_id, self.frames_received, move))

    def wait(self) -> None:
        with self._condition:
            self._condition.wait_for(lambda: self.has_update)

    def leave(self) -> None:
        self._save_record_if_over()
        self.mark_lost(SessionLost("you have left the table"))

    def _has_update(self) -> bool:
        if self._unshown_frames or self._lost_error:
            return True
        return self._prompt != self._delivered_prompt

    def _confirm_manual_step(self) -> None:
        with self._condition:
            if not self._has_moved_on() and isinstance(self._prompt, ManualStep):
                self._send_answer(Done(self.game_id, self.frames_received))

    def _next_step(self) -> Step:
        self._save_record_if_over()
        with self._condition:
            if self._unshown_frames:
                return Show(self._unshown_frames.popleft())
            if self._lost_error and not self.is_over:
                raise self._lost_error

            self._delivered_prompt = self._prompt
            self._delivered_at_frame = self.frames_received
            return self._prompt or Wait(self.game_info.seat or 0)

    def _has_moved_on(self) -> bool:
        """Return whether game events have arrived since the user's last prompt, outdating it."""
        return self._delivered_at_frame != self.frames_received

    def _send_answer(self, answer: Play | Done) -> None:
        self._prompt = None
        self.pending_answer = answer
        self._send(answer)

    def _save_record_if_over(self) -> None:
        """Store a finished game's record in the guest's own history, once only."""
        if isinstance(self._prompt, GameOver) and not self._is_record_saved:
            self._is_record_saved = True
            record = structs.replace(self._prompt.record, own_seat=self.game_info.seat or 0)
            self._save_record(record)

    def _validated_frames(self, narrated_frames: Iterable[NarratedFrame]) -> list[AnyFrame]:
        """Return the host's frames without narration. Raise `InputError` if a frame is invalid."""
        frames = [narrated.frame for narrated in narrated_frames]
        for event, view in frames:
            self._check_frame(event, view)
        return frames

    def _validated_prompt(self, message: Frames) -> Prompt | None:
        """Return what the host's message asks the guest to do next, such as choose a move.

        Raise `InputError` if the request is impossible in this game.
        """
        prompt = message.prompt
        if isinstance(prompt, GameOverMessage):
            game_over = prompt.to_step()
            record = game_over.record
            has_same_players = complete_seats(record.seats) == self.game_info.seats
            if record.game != self.game_info.game_name or not has_same_players:
                raise InputError("its record is of another game")
            return game_over

        if isinstance(prompt, ManualStep):
            has_frames = self.frames_received or message.frames
            manual_step = self._game_type.checked_manual_step(prompt)
            if manual_step is None or not has_frames:
                raise InputError("it asks for something by hand where there is nothing")
            return manual_step

        if isinstance(prompt, Decide):
            self._check_frame(event=None, view=prompt.view)
            if not self._game_type.legal_moves(prompt.view):
                raise InputError("it asks for a move where there is none")
        elif isinstance(prompt, Wait):
            self._check_awaited_seat(prompt.seat)
        return prompt

    def _check_frame(self, event: object, view: object) -> None:
        """Raise `InputError` if the host sent a game event or view that the rules forbid."""
        seat_count = len(self.game_info.seats)
        seat = self.game_info.seat or 0
        if not self._game_type.is_valid_frame(event, view, self._rules, seat_count, seat):
            raise InputError("it tells of something that cannot happen in this game")

    def _check_awaited_seat(self, seat: int) -> None:
        if seat not in range(len(self.game_info.seats)):
            raise InputError("it waits for a seat that is not there")

    def _check_frame_order(self, first: int) -> None:
        """Raise `InputError` if game events that start at index `first` arrive out of order."""
        if self._game_type.max_frames_kept:
            # In a game that can be very long, such as War, the host keeps only recent frames. A
            # guest who has fallen behind may therefore miss some.
            is_in_order = first >= self.frames_received
        else:
            is_in_order = first == self.frames_received and first < MAX_FRAMES
        if not is_in_order:
            raise InputError("its frames are out of order")


def _clean_game_info(game_info: GameInfo) -> GameInfo:
    """Return the host's `GameInfo` with its text made safe to print, or raise `InputError`."""
    variant = find_variant(game_info.game_name)
    variant.check_seat_count(len(game_info.seats))
    if game_info.seat not in human_seats(game_info.seats):
        raise InputError("it has no seat for you")

    return structs.replace(
        game_info,
        game_name=variant.name,
        seats=complete_seats(clean_seats(game_info.seats)),
        deal_name=printable(game_info.deal_name[:MAX_DEAL_NAME_LENGTH]),
        allows_help=False,
    )
