"""Pass-and-play: one chair that several people take turns in."""

from msgspec import structs

from cardtui.games.registry import Move
from cardtui.session.clients.local import LocalChair
from cardtui.session.interface import BaseTable, Chair
from cardtui.session.runner.game_runner import Dealer
from cardtui.session.steps import Decide, HandOver, Step, Wait

# Seconds with no key before one may open the next hand. A held key repeats sooner than this.
QUIET_MOMENT = 1.0


class SharedKeyboard(LocalChair):
    """The onlooker's chair, but a person's own while they decide.

    Every seat's log has a frame for each event, so one `position` does for them all.
    """

    def __init__(self, table: BaseTable, dealer: Dealer, seats: list[int]) -> None:
        super().__init__(table, dealer, None)
        allows_help = dealer.seating(seats[0]).allows_help
        self.seating = structs.replace(self.seating, allows_help=allows_help)
        self.own_seats, self.has_xray = seats, False

    def hand_over(self, seat: int) -> None:
        self._decider = seat
        self._turn_to(seat)

    def play(self, move: Move) -> None:
        super().play(move)
        self._turn_to(None)

    def _next_step(self) -> Step:
        step = super()._next_step()
        if not (isinstance(step, Wait) and self.is_for(step.seat)):
            return step
        own = self._dealer.prompt(step.seat)
        if isinstance(own, Decide) and self._dealer.family.obvious_move(own.view):
            self._decider = step.seat  # The toss needs no look at a hand.
            return own
        return HandOver(step.seat, again=step.seat == self._decider)

    def _turn_to(self, seat: int | None) -> None:
        self._seat, self.seating = seat, structs.replace(self.seating, seat=seat)
        self.cast = self.seating.cast(seat)
        self._begin_story()


def keyboard_chair(table: BaseTable, dealer: Dealer) -> Chair:
    """One chair for all who are at this keyboard. If nobody is, it is the onlooker's."""
    seats = [seat for seat, player in enumerate(dealer.players) if player.is_local]
    if len(seats) > 1 and dealer.family.has_secrets:
        return SharedKeyboard(table, dealer, seats)
    chair = LocalChair(table, dealer, seats[0] if seats else None)
    if len(seats) > 1:  # They all watch the same table, so none of them is "you".
        chair.cast, chair.own_seats = chair.seating.cast(None), seats
    return chair
