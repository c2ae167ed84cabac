"""Hot-seat play, in which several players take turns at one keyboard and share one client."""

from msgspec import structs

from cardtui.games.base.game_type import Move
from cardtui.session.clients.local import LocalClient
from cardtui.session.interface import GameClient, Session
from cardtui.session.runner.game_runner import GameRunner
from cardtui.session.steps import Decide, GameOver, HandOver, HideHand, Step, Wait

# Seconds that must pass with no key press before a key may reveal the next player's hand.
# A key that is held down repeats sooner than this, and so cannot reveal the hand by accident.
HAND_OVER_QUIET_SECONDS = 1.0


class HotSeatClient(LocalClient):
    """A client for several players at one keyboard who hide their cards from each other.

    The client reads the spectator's frame log, and switches to a player's own log only while that
    player decides on a move. Every log has one frame for each event, so the same `position` is
    valid in all the logs.

    Threads: as in `LocalClient`, the front-end thread calls the methods, and the game runner's
    worker thread makes the moves.
    """

    def __init__(self, session: Session, runner: GameRunner, seats: list[int]) -> None:
        super().__init__(session, runner, seat=None)
        # In hot-seat play the client starts as a spectator, so that no hand is shown. Spectators
        # get no hints or undo, so copy `allows_help` from a player's `GameInfo`.
        allows_help = runner.game_info(seats[0]).allows_help
        self.game_info = structs.replace(self.game_info, allows_help=allows_help)
        self.own_seats = seats
        self.allows_xray = False
        # The position at which to ask the last mover to hide their hand, or None if none is due.
        self._hide_hand_at: int | None = None

    def hand_over(self, seat: int) -> None:
        self._deciding_seat = seat
        self._switch_view(seat)

    def hide_hand(self) -> None:
        self._hide_hand_at = None
        self._switch_view(None)

    def play(self, move: Move) -> None:
        """Make the move, then switch to the spectator's view so the next player sees no hand.

        In some games, the player keeps their own view if they must move again, or if the move
        has a card for their eyes only.
        """
        super().play(move)
        runner = self._runner
        prompt = runner.prompt(self._seat)
        if not runner.game_type.keeps_hand_between_moves or isinstance(prompt, GameOver):
            self.hide_hand()
        elif isinstance(prompt, Decide):
            return
        elif self._unshown_events(self._seat) != self._unshown_events(None):
            self._hide_hand_at = runner.log(self._seat).end
        else:
            self.hide_hand()

    def _unshown_events(self, seat: int | None) -> list[object]:
        """Return the events that are yet to be shown, as a seat or a spectator sees them."""
        log = self._runner.log(seat)
        return [frame.event for frame in log.frames[self.position - log.first_number :]]

    def _next_step(self) -> Step:
        """Return what the front end should do next.

        When the game is waiting for a player at this keyboard, return `HandOver` (pass the keyboard
        to that player) instead of `Wait`.
        """
        if self._hide_hand_at is not None and self.position >= self._hide_hand_at:
            return HideHand()

        step = super()._next_step()
        if not (isinstance(step, Wait) and self.controls_seat(step.seat)):
            return step

        prompt = self._runner.prompt(step.seat)
        if isinstance(prompt, Decide) and self._runner.game_type.automatic_move(prompt.view):
            # The coin toss for who starts is called without seeing a hand, so there is no need to
            # ask for the keyboard to be passed.
            self._deciding_seat = step.seat
            return prompt
        return HandOver(step.seat, is_same_player=step.seat == self._deciding_seat)

    def _switch_view(self, seat: int | None) -> None:
        """Show the game from a player's seat, or as a spectator if `seat` is None."""
        self._seat = seat
        self.game_info = structs.replace(self.game_info, seat=seat)
        self.player_names = self.game_info.player_names(seat)
        self._reload_shown_frames()


def create_local_client(session: Session, runner: GameRunner) -> GameClient:
    """Return the single client for all the players at this keyboard.

    If nobody plays at this keyboard, the client is a spectator's.
    """
    seats = [seat for seat, player in enumerate(runner.players) if player.is_local]
    if len(seats) > 1 and runner.game_type.has_hidden_cards:
        return HotSeatClient(session, runner, seats)

    client = LocalClient(session, runner, seats[0] if seats else None)
    if len(seats) > 1:
        # In War, several players at one keyboard share a view, so none is addressed as "you".
        client.player_names = client.game_info.player_names(None)
        client.own_seats = seats
    return client
