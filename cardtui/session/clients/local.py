"""A chair in the same process as its dealer."""

from collections import deque

from cardtui.core.errors import InputError
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.registry import Move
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


class LocalClient(GameClient):
    """For a person's seat or, with None, for an onlooker."""

    def __init__(self, session: Session, runner: GameRunner, seat: int | None) -> None:
        super().__init__(session, runner.game_info(seat), ())
        self._runner, self._seat = runner, seat
        self._decider = seat  # whose move an undo takes back
        self.allows_xray = not (runner.has_guests or must_hide_hands(runner.record))
        self._asked_at: int | None = None
        self._given: Prompt | None = None  # the last prompt
        self._coach: Coach | None = None
        self._coached = 0  # how much of the story the coach has heard
        if runner.record.moves:
            self._catch_up()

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
            self.stop_waiting(move)  # The host skips ahead for all.
        else:
            runner.worker.call(runner.play, self.own_seats, move, self._asked_at)

    def turn_card(self, seat: int) -> None:
        runner = self._runner
        runner.worker.call(
            runner.play, [seat], runner.game_type.automatic_move(None), self._asked_at
        )

    def stop_waiting(self, skip: Move | None = None) -> None:
        self._runner.worker.call(self._runner.stop_waiting, skip, self._asked_at)

    def wait(self) -> None:
        self._runner.wait_for(lambda: self.has_update)

    def leave(self) -> None:
        self._runner.worker.call(self._runner.close)

    def undo(self) -> None:
        if not self.game_info.allows_help:
            raise InputError(NO_UNDO_MESSAGE)
        self._runner.worker.call(self._runner.undo, self._decider)
        self._catch_up()
        self.assisted = True

    def coach(self) -> Coach:
        make_coach = self.game_info.variant.game_type.coach
        if make_coach is None or not self.game_info.allows_help:
            raise InputError(NO_COACH_MESSAGE)
        if not self.assisted:
            self._runner.worker.call(self._runner.mark_assisted)
            self.assisted = True
        self._coach = self._coach or make_coach()
        for event, _ in list(self.shown_frames)[self._coached :]:
            self._coach.observe(event)
        self._coached = len(self.shown_frames)
        return self._coach

    def reveal_game(self) -> RevealedGame:
        runner = self._runner
        if not self.allows_xray:
            raise InputError(NO_XRAY_MESSAGE)
        runner.worker.call(runner.mark_assisted)
        self.assisted = runner.record.assisted
        return RevealedGame(lambda: runner.record, self._seat, self.session.pile_class)

    def _has_update(self) -> bool:
        runner = self._runner
        return bool(self.backlog or runner.error) or runner.prompt(self._seat) != self._given

    def _confirm(self) -> None:
        self._runner.worker.call(self._runner.confirm_manual_step, self._seat, self._asked_at)

    def _next_step(self) -> Step:
        runner = self._runner
        if not (self.backlog or runner.has_guests) and runner.is_computers_turn:
            runner.worker.call(runner.move_computer)
        first, frames, prompt, _ = runner.read_log(self._seat, self.position, most=1)
        if frames or prompt is None:
            self.position = first + 1
            return Show(frames[0])
        if runner.error:
            raise runner.error
        if runner.has_unseen_move:
            runner.worker.post(runner.mark_seen, self.position)
        self._asked_at, self._given = self.position, prompt
        return prompt

    def _catch_up(self) -> None:
        """Take all as shown, but for a last move that nobody saw to its end."""
        log = self._runner.log(self._seat)
        self.position = log.last_move_start if self._runner.has_unseen_move else log.end
        self._asked_at = None
        self._begin_story()

    def _begin_story(self) -> None:
        log = self._runner.log(self._seat)
        self.shown_frames = deque(log.frames[: self.position - log.first])
        self._coach, self._coached = None, 0
