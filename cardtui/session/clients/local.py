"""The client for a game whose runner is in the same process."""

from collections import deque
from typing import TypeVar

from cardtui.core.errors import InputError
from cardtui.games.base.game_type import Move
from cardtui.games.base.levels import new_observer
from cardtui.session.interface import (
    NO_COACH_MESSAGE,
    NO_UNDO_MESSAGE,
    NO_XRAY_MESSAGE,
    GameClient,
    RevealedGame,
    Session,
)
from cardtui.session.lobby.game_config import must_hide_hands
from cardtui.session.lobby.roster import Tally
from cardtui.session.runner.game_runner import GameRunner
from cardtui.session.steps import Prompt, Show, Step, Waiting

T = TypeVar("T")


class LocalClient(GameClient):
    """A client that reads one seat's frame log directly from a game runner in this process.

    A client whose seat is None is a spectator.

    Threads: the front-end thread calls every method, except that `wait` may run on the waiting
    thread. The client never changes the game itself. It passes each change to the runner's worker
    thread with `worker.call`, which blocks until the change has been made and saved.
    """

    def __init__(self, session: Session, runner: GameRunner, seat: int | None) -> None:
        super().__init__(session, runner.game_info(seat), shown_frames=())
        self._runner = runner
        # The seat whose frame log is being read, or None for the spectator's log.
        self._seat = seat
        # The seat whose last move `undo` takes back.
        self._deciding_seat = seat
        self.allows_xray = not (runner.has_guests or must_hide_hands(runner.record))

        # The last step other than `Show` that `_next_step` returned, such as `Decide` or `Wait`.
        self._last_prompt: Prompt | None = None
        # How many frames had been shown when the player was last prompted. The number is sent with
        # each move, so that the game runner can ignore a move that answers an old prompt.
        self._prompted_at: int | None = None

        if runner.record.moves:
            self._skip_to_present()

    @property
    def backlog(self) -> int:
        return self._runner.log(self._seat).end - self.position

    @property
    def waiting(self) -> Waiting:
        return Waiting() if self.backlog else self._runner.waiting

    @property
    def tally(self) -> Tally:
        return self._runner.tally

    def play(self, move: Move) -> None:
        runner = self._runner
        if runner.game_type.is_simultaneous and move != runner.game_type.automatic_move(None):
            # The move skips many rounds of War. The host's skip applies to every player at once,
            # without waiting for the others to turn a card.
            self.stop_waiting(move)
        else:
            runner.worker.call(runner.play, self.own_seats, move, self._prompted_at)

    def turn_card(self, seat: int) -> None:
        runner = self._runner
        one_round = runner.game_type.automatic_move(None)
        runner.worker.call(runner.play, [seat], one_round, self._prompted_at)

    def stop_waiting(self, skip_move: Move | None = None) -> None:
        self._runner.worker.call(self._runner.stop_waiting, skip_move, self._prompted_at)

    def wait(self) -> None:
        self._runner.wait_for(lambda: self.has_update)

    def leave(self) -> None:
        self._runner.worker.call(self._runner.close)

    def undo(self) -> None:
        if not self.game_info.allows_help:
            raise InputError(NO_UNDO_MESSAGE)
        self._runner.worker.call(self._runner.undo, self._deciding_seat)
        self._skip_to_present()
        self.assisted = True

    def coach(self, coach_class: type[T]) -> T:
        if not self.game_info.allows_help:
            raise InputError(NO_COACH_MESSAGE)

        if not self.assisted:
            self._runner.worker.call(self._runner.mark_assisted)
            self.assisted = True

        return new_observer(coach_class, self.shown_frames)

    def reveal_game(self) -> RevealedGame:
        runner = self._runner
        if not self.allows_xray:
            raise InputError(NO_XRAY_MESSAGE)
        runner.worker.call(runner.mark_assisted)
        self.assisted = runner.record.assisted
        return RevealedGame(lambda: runner.record, self._seat, self.session.pile_class)

    def _has_update(self) -> bool:
        runner = self._runner
        if self.backlog or runner.error:
            return True
        return runner.prompt(self._seat) != self._last_prompt

    def _confirm_manual_step(self) -> None:
        self._runner.worker.call(self._runner.confirm_manual_step, self._seat, self._prompted_at)

    def _next_step(self) -> Step:
        runner = self._runner
        # In a game without guests, a computer moves only when this client tells it to. The client
        # first shows every earlier event, so that the game never runs ahead of the screen.
        if not self.backlog and not runner.has_guests and runner.is_computers_turn:
            runner.worker.call(runner.move_computer)

        first_number, frames, prompt, _ = runner.read_log(self._seat, self.position, max_frames=1)
        if frames or prompt is None:
            self.position = first_number + 1
            return Show(frames[0])

        if runner.error:
            raise runner.error
        if runner.has_unseen_move:
            runner.worker.post(runner.mark_seen, self.position)
        self._prompted_at = self.position
        self._last_prompt = prompt
        return prompt

    def _skip_to_present(self) -> None:
        """Skip past the frames of the moves already made, as when a game is resumed.

        If the last move was never shown in full, stop at its start so that it is shown again.
        """
        log = self._runner.log(self._seat)
        self.position = log.last_move_start if self._runner.has_unseen_move else log.end
        self._prompted_at = None
        self._reload_shown_frames()

    def _reload_shown_frames(self) -> None:
        """Rebuild `shown_frames`, the game events shown so far, from the current seat's log."""
        log = self._runner.log(self._seat)
        self.shown_frames = deque(log.frames[: self.position - log.first_number])
