"""Pass-and-play: one chair that several people take turns in."""

from msgspec import structs

from cardtui.games.registry import Move
from cardtui.session.clients.local import LocalClient
from cardtui.session.interface import GameClient, Session
from cardtui.session.runner.game_runner import GameRunner
from cardtui.session.steps import Decide, HandOver, Step, Wait

# Seconds with no key before one may open the next hand. A held key repeats sooner than this.
HAND_OVER_QUIET_SECONDS = 1.0


class HotSeatClient(LocalClient):
    """The onlooker's chair, but a person's own while they decide.

    Every seat's log has a frame for each event, so one `position` does for them all.
    """

    def __init__(self, session: Session, runner: GameRunner, seats: list[int]) -> None:
        super().__init__(session, runner, None)
        allows_help = runner.game_info(seats[0]).allows_help
        self.game_info = structs.replace(self.game_info, allows_help=allows_help)
        self.own_seats, self.allows_xray = seats, False

    def hand_over(self, seat: int) -> None:
        self._decider = seat
        self._turn_to(seat)

    def play(self, move: Move) -> None:
        super().play(move)
        self._turn_to(None)

    def _next_step(self) -> Step:
        step = super()._next_step()
        if not (isinstance(step, Wait) and self.controls_seat(step.seat)):
            return step
        own = self._runner.prompt(step.seat)
        if isinstance(own, Decide) and self._runner.game_type.automatic_move(own.view):
            self._decider = step.seat  # The toss needs no look at a hand.
            return own
        return HandOver(step.seat, is_same_player=step.seat == self._decider)

    def _turn_to(self, seat: int | None) -> None:
        self._seat, self.game_info = seat, structs.replace(self.game_info, seat=seat)
        self.player_names = self.game_info.player_names(seat)
        self._begin_story()


def create_local_client(table: Session, runner: GameRunner) -> GameClient:
    """One chair for all who are at this keyboard. If nobody is, it is the onlooker's."""
    seats = [seat for seat, player in enumerate(runner.players) if player.is_local]
    if len(seats) > 1 and runner.game_type.has_hidden_cards:
        return HotSeatClient(table, runner, seats)
    client = LocalClient(table, runner, seats[0] if seats else None)
    if len(seats) > 1:  # They all watch the same table, so none of them is "you".
        client.player_names, client.own_seats = client.game_info.player_names(None), seats
    return client
