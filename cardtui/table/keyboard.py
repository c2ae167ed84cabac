"""Pass-and-play: several chairs that take turns at one keyboard."""

from collections.abc import Iterable, Mapping

from cardtui.core.contract import AnyFrame
from cardtui.core.words import Cast
from cardtui.games.catalog import Move
from cardtui.table.chair import Chair, HandOver, Show, Step, Wait

# Seconds with no key before one may open the next hand. A held key repeats sooner than this.
QUIET_MOMENT = 1.0


class SharedKeyboard(Chair):
    """To a front end it is one chair: that of whoever has the keyboard, or at first nobody's."""

    def __init__(self, chairs: Mapping[int, Chair], onlooker: Chair) -> None:
        super().__init__(onlooker.seating, ())
        self._chairs = chairs
        self._onlooker = self._present = onlooker
        self._in_sight = False  # whether the person here may be shown more

    def hand_over(self, seat: int) -> None:
        self._present, self._in_sight = self._chairs[seat], True
        self.seating, self.cast = self._present.seating, self._present.cast
        self._begin(self._present.story)

    @property
    def has_news(self) -> bool:
        return self._in_sight and self._present.has_news

    def play(self, move: Move) -> None:
        self._present.play(move)

    def wait(self) -> None:
        self._onlooker.wait()

    def leave(self) -> None:
        self._onlooker.leave()

    def _next_step(self) -> Step:
        if self.has_news:
            return self._present.next_step()
        # The computers' moves are kept for whoever is next, so that nobody hears them twice.
        self._in_sight = False
        while isinstance(step := self._onlooker.next_step(), Show):
            pass
        if isinstance(step, Wait) and step.seat not in self._chairs:
            return step
        seat = step.seat if isinstance(step, Wait) else self.seating.seat
        if seat is None or seat != self.seating.seat:
            return HandOver(min(self._chairs) if seat is None else seat, self._recap())
        self._in_sight = True
        return self._present.next_step()

    def _recap(self) -> str:
        onlooker = Cast(self.cast.names)
        lines = self.seating.game.family.recap(self.story, onlooker)
        return " ".join(line.text(str) for line in lines)

    def _undo(self) -> Iterable[AnyFrame]:
        self._present.undo()
        return self._present.story

    def mark_assisted(self) -> None:
        self._present.mark_assisted()
