"""A chair in the same process as its dealer."""

from collections import deque

from cardtui.core.errors import InputError
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.registry import Move
from cardtui.session.interface import NO_COACH, NO_UNDO, NO_XRAY, BaseTable, Chair, RevealedGame
from cardtui.session.lobby.game_config import holds_secrets
from cardtui.session.lobby.roster import Tally
from cardtui.session.runner.game_runner import Dealer
from cardtui.session.steps import Prompt, Show, Step, Waiting


class LocalChair(Chair):
    """For a person's seat or, with None, for an onlooker."""

    def __init__(self, table: BaseTable, dealer: Dealer, seat: int | None) -> None:
        super().__init__(table, dealer.seating(seat), ())
        self._dealer, self._seat = dealer, seat
        self._decider = seat  # whose move an undo takes back
        self.has_xray = not (dealer.has_guests or holds_secrets(dealer.record))
        self._asked_at: int | None = None
        self._given: Prompt | None = None  # the last prompt
        self._coach: Coach | None = None
        self._coached = 0  # how much of the story the coach has heard
        if dealer.record.moves:
            self._catch_up()

    @property
    def backlog(self) -> int:
        return self._dealer.log(self._seat).end - self.position

    @property
    def waiting(self) -> Waiting:
        return Waiting() if self.backlog else self._dealer.waiting

    @property
    def tally(self) -> Tally:
        return self._dealer.tally

    def play(self, move: Move) -> None:
        dealer = self._dealer
        if dealer.family.is_simultaneous and move != dealer.family.obvious_move(None):
            self.move_on(move)  # The host skips ahead for all.
        else:
            dealer.worker.call(dealer.play, self.own_seats, move, self._asked_at)

    def turn(self, seat: int) -> None:
        dealer = self._dealer
        dealer.worker.call(dealer.play, [seat], dealer.family.obvious_move(None), self._asked_at)

    def move_on(self, skip: Move | None = None) -> None:
        self._dealer.worker.call(self._dealer.move_on, skip, self._asked_at)

    def wait(self) -> None:
        self._dealer.wait_for(lambda: self.has_news)

    def leave(self) -> None:
        self._dealer.worker.call(self._dealer.close)

    def undo(self) -> None:
        if not self.seating.allows_help:
            raise InputError(NO_UNDO)
        self._dealer.worker.call(self._dealer.undo, self._decider)
        self._catch_up()
        self.assisted = True

    def coach(self) -> Coach:
        make_coach = self.seating.game.family.coach
        if make_coach is None or not self.seating.allows_help:
            raise InputError(NO_COACH)
        if not self.assisted:
            self._dealer.worker.call(self._dealer.mark_assisted)
            self.assisted = True
        self._coach = self._coach or make_coach()
        for event, _ in list(self.story)[self._coached :]:
            self._coach.observe(event)
        self._coached = len(self.story)
        return self._coach

    def reveal_game(self) -> RevealedGame:
        dealer = self._dealer
        if not self.has_xray:
            raise InputError(NO_XRAY)
        dealer.worker.call(dealer.mark_assisted)
        self.assisted = dealer.record.assisted
        return RevealedGame(lambda: dealer.record, self._seat, self.table.pile)

    def _has_news(self) -> bool:
        dealer = self._dealer
        return bool(self.backlog or dealer.fault) or dealer.prompt(self._seat) != self._given

    def _confirm(self) -> None:
        self._dealer.worker.call(self._dealer.confirm, self._seat, self._asked_at)

    def _next_step(self) -> Step:
        dealer = self._dealer
        if not (self.backlog or dealer.has_guests) and dealer.is_computers_turn:
            dealer.worker.call(dealer.move_computer)
        first, frames, prompt, _ = dealer.news(self._seat, self.position, most=1)
        if frames or prompt is None:
            self.position = first + 1
            return Show(frames[0])
        if dealer.fault:
            raise dealer.fault
        if dealer.has_unseen_move:
            dealer.worker.post(dealer.mark_seen, self.position)
        self._asked_at, self._given = self.position, prompt
        return prompt

    def _catch_up(self) -> None:
        """Take all as shown, but for a last move that nobody saw to its end."""
        log = self._dealer.log(self._seat)
        self.position = log.before_last_move if self._dealer.has_unseen_move else log.end
        self._asked_at = None
        self._begin_story()

    def _begin_story(self) -> None:
        log = self._dealer.log(self._seat)
        self.story = deque(log.frames[: self.position - log.first])
        self._coach, self._coached = None, 0
