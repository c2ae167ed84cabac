"""What the Go Fish table shows at this moment. Every panel reads it; only the board writes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from textual.geometry import Offset

from cardtui.core.cards import Card, Rank
from cardtui.core.sentences import Cast
from cardtui.games.gofish import narration
from cardtui.games.gofish.bots.coach import Note
from cardtui.games.gofish.model import Asked, Drew, DrewLucky, Ended, Event, Gave, Laid, View


@dataclass
class Scene:
    view: View
    cast: Cast
    levels: dict[int, str]  # by seat, for the computers; empty for someone's own bot
    new: frozenset[Card] = frozenset()  # the cards that have just arrived
    leaving: frozenset[Card] = frozenset()  # those in the air, on their way out of the hand
    flight: tuple[Sequence[Card | None], Offset] | None = None  # cards in the air, and where
    chosen: Rank | None = None
    target: int | None = None
    speech: list[tuple[str, str]] = field(default_factory=list)  # who, and what they said
    asked: Rank | None = None  # what that talk is about
    is_glad: bool = False  # The computers are good sports: they cheer anyone's luck.
    laid: tuple[Laid, float] | None = None  # a set on show, and how far its moment has got
    is_pointing: bool = False  # at what a newcomer should press
    splash: float | None = None  # how far the "Go Fish!" moment has got, from 0 to 1
    hands: tuple[tuple[Card, ...], ...] | None = None  # all face up, in a replay
    absences: dict[int, str] = field(default_factory=dict)  # by seat, at a shared table
    notes: list[Note] | None = None

    def hear(self, event: Event) -> None:
        """Follow the talk round the table: an ask, and then its answer."""
        if isinstance(event, Asked | Ended):
            self.speech, self.is_glad = [], False
            self.asked = event.rank if isinstance(event, Asked) else None
        self.is_glad |= isinstance(event, Gave | Laid | DrewLucky | Ended)
        if said := narration.spoken(event, self.cast):
            self.speech.append((self.cast.name(said[0]), said[1]))

    def see(self, event: Event, view: View) -> None:
        self.view, self.leaving = view, frozenset()
        match event:
            case Gave(seat, _, cards) | Drew(seat, cards) if seat == view.seat:
                self.new = frozenset(cards)
            case DrewLucky(seat, card) if seat == view.seat:
                self.new = frozenset([card])
