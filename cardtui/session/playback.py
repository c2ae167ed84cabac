"""A recorded game, opened to be replayed or reviewed."""

from collections.abc import Callable
from functools import cached_property

from msgspec import structs

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame, human_seats
from cardtui.core.errors import InputError
from cardtui.games.record.model import Record
from cardtui.session.game_info import game_info_for
from cardtui.session.interface import NO_XRAY_MESSAGE, RevealedGame
from cardtui.session.lobby.game_config import must_hide_hands
from cardtui.session.lobby.seats import complete_seats
from cardtui.session.runner.match import replay_frames

# Every seat's hand at one moment, in seat order.
Hands = tuple[tuple[Card, ...], ...]


class Playback:
    """The frames of a recorded game, for a front end to replay or review.

    An unfinished game could still be resumed, so its hidden cards stay hidden unless
    `reveal_game` is called. A playback has no game runner and starts no thread: the front-end
    thread calls every method.
    """

    def __init__(self, record: Record, mark_assisted: Callable[[], None] = lambda: None) -> None:
        """Open a record. `mark_assisted` is called before an unfinished game's cards are shown."""
        # A record from an earlier release, or from another program, has no faces or characters.
        record = structs.replace(record, seats=complete_seats(record.seats))
        self._record = record
        self._mark_assisted = mark_assisted

        # The seats from which the replay can be viewed: those of the human players, or seat 0 if
        # only computers played. If the record is one player's own copy of a network game, that
        # player's seat comes first.
        seats = human_seats(record.seats) or [0]
        self._viewer_seats = sorted(seats, key=lambda seat: seat != record.own_seat)

        # When players hide cards from each other, any player could be watching the replay, so the
        # replay shows only a spectator's view.
        viewer_seat = None if must_hide_hands(record) else self._viewer_seats[0]
        self.game_info = game_info_for(record, viewer_seat)
        self.player_names = self.game_info.player_names(None)
        self._variant = self.game_info.variant

    @cached_property
    def frames(self) -> list[AnyFrame]:
        """Every frame of the game, as seen from `game_info.seat`."""
        return list(replay_frames(self._record, self.game_info.seat))

    def hands(self, frame_number: int) -> Hands:
        """Return every seat's hand just after the game event numbered `frame_number`.

        Raise `InputError` if the game is unfinished, or is one like War, where nobody sees a hand.
        """
        if not self._variant.game_type.has_hidden_cards:
            raise InputError(f"in {self._variant.title} nobody sees a hand, not even its owner.")
        if self._record.result is None:
            raise InputError("the hands stay hidden until the game is over.")
        return self._hands_by_frame[frame_number]

    def reveal_game(self) -> RevealedGame:
        """Return the game with no card hidden, for the linked-list x-ray.

        An unfinished game is marked as assisted (played with help), as it could still be resumed.
        Raise `InputError` if the players still have cards to hide from each other.
        """
        if must_hide_hands(self._record):
            raise InputError(NO_XRAY_MESSAGE)
        if self._record.result is None:
            self._mark_assisted()
        return RevealedGame(lambda: self._record, self.game_info.seat)

    def check_review(self) -> None:
        """Raise `InputError` unless the game is finished and has decisions to review."""
        if not self._variant.game_type.has_review:
            raise InputError(f"{self._variant.title} has no review. Only Go Fish has one.")
        if self._record.result is None:
            raise InputError("finish the game first, and then it can be reviewed.")

    def frames_to_review(self) -> dict[int, list[AnyFrame]]:
        """Return the game's events as each human player saw them, by seat, for the coach to review.

        A game between computers is reviewed from seat 0. Raise `InputError` if the game is
        unfinished or has no decisions to review.
        """
        self.check_review()
        return {seat: list(replay_frames(self._record, seat)) for seat in self._viewer_seats}

    @cached_property
    def _hands_by_frame(self) -> list[Hands]:
        seat_count = len(self._record.seats)
        replays = [replay_frames(self._record, seat) for seat in range(seat_count)]
        return [tuple(frame.view.hand for frame in frames) for frames in zip(*replays, strict=True)]
