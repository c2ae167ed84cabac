"""What the Go Fish table shows at this moment. Every panel reads it; only the board writes it."""

from dataclasses import dataclass, field

from cardtui.core.cards import Card, Rank
from cardtui.core.words import Cast
from cardtui.games.gofish import text
from cardtui.games.gofish.model import Asked, Drew, DrewLucky, Ended, Event, Gave, View
from cardtui.games.gofish.thinking.advice import Note


@dataclass
class Scene:
    view: View
    cast: Cast
    levels: tuple[str, ...]
    new: frozenset[Card] = frozenset()  # the cards that have just arrived
    leaving: frozenset[Card] = frozenset()  # those in the air, on their way out of the hand
    chosen: Rank | None = None
    target: int | None = None
    speech: list[tuple[str, str]] = field(default_factory=list)  # who, and what they said
    splash: float | None = None  # how far the "Go Fish!" moment has got, from 0 to 1
    hands: tuple[tuple[Card, ...], ...] | None = None  # all face up, in a replay
    notes: list[Note] | None = None

    def hear(self, event: Event) -> None:
        """Follow the talk round the table: an ask, and then its answer."""
        if isinstance(event, Asked | Ended):
            self.speech = []
        if said := text.spoken(event, self.cast):
            self.speech.append((self.cast.name(said[0]), said[1]))

    def see(self, event: Event, view: View) -> None:
        self.view, self.leaving = view, frozenset()
        match event:
            case Gave(seat, _, cards) | Drew(seat, cards) if seat == view.seat:
                self.new = frozenset(cards)
            case DrewLucky(seat, card) if seat == view.seat:
                self.new = frozenset([card])
