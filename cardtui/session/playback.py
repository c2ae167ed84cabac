"""A recorded game, opened up for stepping through and for review."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import structs

from cardtui.core.cards import Card
from cardtui.core.contract import AnyFrame, Frame, people
from cardtui.core.errors import InputError
from cardtui.core.words import Line
from cardtui.games.catalog import GAMES
from cardtui.games.gofish.model import Drew, DrewHidden
from cardtui.record.model import Record
from cardtui.session.base import cast_of
from cardtui.table.lineup import holds_secrets
from cardtui.table.match import replay

if TYPE_CHECKING:
    from cardtui.games.gofish.thinking.review import Review


class Playback:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.game = GAMES[record.game]
        present = people(record.seats)
        self.seat = present[0] if present and not self.game.is_war else 0
        self.cast = cast_of(record, None)
        self.frames = list(replay(record, self.seat))
        if holds_secrets(record):  # any of its people could be the one watching
            self.frames = [_as_onlooker(frame) for frame in self.frames]

    def lines(self, place: int) -> list[Line]:
        frame = self.frames[place]
        return self.game.family.narrate(frame.event, frame.view, self.cast)

    @property
    def why_hands_stay_hidden(self) -> str:
        if self.game.is_war:
            return "In War nobody sees a hand, not even its owner."
        return "" if self.record.result else "The hands stay hidden until the game is over."

    def hands(self, place: int) -> tuple[tuple[Card, ...], ...]:
        """Every seat's hand at one frame of a finished game of Go Fish."""
        if self.why_hands_stay_hidden:
            raise InputError(self.why_hands_stay_hidden)
        return self._hands[place]

    @cached_property
    def _hands(self) -> list[tuple[tuple[Card, ...], ...]]:
        views = [replay(self.record, seat) for seat in range(len(self.record.seats))]
        return [tuple(frame.view.hand for frame in frames) for frames in zip(*views, strict=True)]


def _as_onlooker(frame: AnyFrame) -> AnyFrame:
    event = frame.event
    if isinstance(event, Drew):
        event = DrewHidden(event.seat, len(event.cards), event.refill)
    return Frame(event, structs.replace(frame.view, hand=(), legal=()))


def reviewable_seats(record: Record) -> list[int]:
    """Whose asks can be reviewed, or an `InputError` that says why nobody's can."""
    if GAMES[record.game].is_war:
        raise InputError("War is all luck, so there is nothing to review.")
    if record.result is None:
        raise InputError("Finish the game first, and then it can be reviewed.")
    return people(record.seats) or [0]


def review_of(record: Record, seat: int) -> "Review":
    from cardtui.games.gofish.thinking.review import review

    return review(replay(record, seat), cast_of(record, seat))
