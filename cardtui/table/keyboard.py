"""Pass-and-play: several chairs that take turns at one keyboard."""

from collections.abc import Iterable, Mapping

from msgspec import structs

from cardtui.core.contract import AnyFrame
from cardtui.games.catalog import Move
from cardtui.table.chair import BaseTable, Chair
from cardtui.table.dealer import Dealer
from cardtui.table.local_chair import LocalChair
from cardtui.table.roster import Tally
from cardtui.table.steps import Decide, HandOver, Show, Step, Wait, Waiting

# Seconds with no key before one may open the next hand. A held key repeats sooner than this.
QUIET_MOMENT = 1.0


class SharedKeyboard(Chair):
    """To a front end it is one chair: the onlooker's, but a person's own while they decide."""

    def __init__(self, chairs: Mapping[int, LocalChair], onlooker: LocalChair) -> None:
        allows_help = all(chair.seating.allows_help for chair in chairs.values())
        self._public = structs.replace(onlooker.seating, allows_help=allows_help)
        super().__init__(onlooker.table, self._public, onlooker.story)
        self._chairs, self.own_seats = chairs, list(chairs)
        self._onlooker = self._on_show = self._decider = onlooker

    def hand_over(self, seat: int) -> None:
        self._decider = self._chairs[seat]
        self._turn_to(self._decider)

    @property
    def backlog(self) -> int:
        return self._on_show.backlog

    @property
    def waiting(self) -> Waiting:
        return self._onlooker.waiting

    def move_on(self, skip: Move | None = None) -> None:
        self._onlooker.move_on(skip)

    @property
    def tally(self) -> Tally:
        return self._onlooker.tally

    def play(self, move: Move) -> None:
        self._decider.play(move)
        self._turn_to(self._onlooker)

    def wait(self) -> None:
        self._onlooker.wait()

    def leave(self) -> None:
        self._onlooker.leave()

    def mark_assisted(self) -> None:
        self._decider.mark_assisted()

    def _has_news(self) -> bool:
        return self._on_show.has_news

    def _confirm(self) -> None:
        self._on_show.confirm()

    def _next_step(self) -> Step:
        step = self._on_show.next_step()
        if not isinstance(step, Wait) or step.seat not in self._chairs:
            return step
        chair = self._chairs[step.seat]
        while isinstance(own := chair.next_step(), Show):
            pass  # Everyone has watched these already.
        if isinstance(own, Decide) and self.seating.game.family.obvious_move(own.view):
            self._decider = chair  # The toss needs no look at a hand.
            return own
        return HandOver(step.seat, again=chair is self._decider)

    def _turn_to(self, chair: LocalChair) -> None:
        self._on_show, self.cast = chair, chair.cast
        self.seating = self._public if chair is self._onlooker else chair.seating
        self._begin(chair.story)

    def _undo(self) -> Iterable[AnyFrame]:
        self._decider.undo()
        for chair in (self._onlooker, *self._chairs.values()):
            chair.catch_up()
        return self._on_show.story


def keyboard_chair(table: BaseTable, dealer: Dealer) -> Chair:
    """One chair for all who are at this keyboard. If nobody is, it is the onlooker's."""
    seats = [seat for seat, player in enumerate(dealer.players) if player.is_local]
    if len(seats) > 1 and dealer.family.has_secrets:
        chairs = {seat: LocalChair(table, dealer, seat) for seat in seats}
        return SharedKeyboard(chairs, LocalChair(table, dealer, None))
    chair = LocalChair(table, dealer, seats[0] if seats else None)
    if len(seats) > 1:  # They all watch the same table, so none of them is "you".
        chair.cast, chair.own_seats = chair.seating.cast(None), seats
    return chair
