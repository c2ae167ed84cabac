"""A recorded game, opened for stepping through and for review. An open one keeps its secrets."""

from collections.abc import Callable
from functools import cached_property

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame, human_seats
from cardtui.core.errors import InputError
from cardtui.games.record.model import Record
from cardtui.session.game_info import game_info_for
from cardtui.session.interface import NO_XRAY_MESSAGE, RevealedGame
from cardtui.session.lobby.game_config import must_hide_hands
from cardtui.session.runner.match import replay_frames

Hands = tuple[tuple[Card, ...], ...]


class Playback:
    def __init__(self, record: Record, mark_assisted: Callable[[], None] = lambda: None) -> None:
        self._record, self._mark_assisted = record, mark_assisted
        self._people = sorted(
            human_seats(record.seats) or [0], key=lambda seat: seat != record.own_seat
        )
        # Where people hide cards from each other, any of them could be the one watching.
        self.game_info = game_info_for(record, None if must_hide_hands(record) else self._people[0])
        self.player_names = self.game_info.player_names(None)
        self._game = self.game_info.variant

    @cached_property
    def frames(self) -> list[AnyFrame]:
        return list(replay_frames(self._record, self.game_info.seat))

    def hands(self, index: int) -> Hands:
        """Every seat's hand at one frame, or an `InputError` that says why not."""
        if not self._game.game_type.has_hidden_cards:
            raise InputError(f"in {self._game.title} nobody sees a hand, not even its owner.")
        if self._record.result is None:
            raise InputError("the hands stay hidden until the game is over.")
        return self._hands[index]

    def reveal_game(self) -> RevealedGame:
        if must_hide_hands(self._record):
            raise InputError(NO_XRAY_MESSAGE)
        if self._record.result is None:
            self._mark_assisted()
        return RevealedGame(lambda: self._record, self.game_info.seat)

    def check_review(self) -> None:
        if not self._game.game_type.coach:
            raise InputError(f"{self._game.title} is all luck, so there is nothing to review.")
        if self._record.result is None:
            raise InputError("finish the game first, and then it can be reviewed.")

    def frames_to_review(self) -> dict[int, list[AnyFrame]]:
        """Each person's frames, by seat."""
        self.check_review()
        return {seat: list(replay_frames(self._record, seat)) for seat in self._people}

    @cached_property
    def _hands(self) -> list[Hands]:
        stories = [replay_frames(self._record, seat) for seat in range(len(self._record.seats))]
        return [tuple(frame.view.hand for frame in frames) for frames in zip(*stories, strict=True)]
