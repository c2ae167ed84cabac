"""What the Go Fish table shows at this moment. Every panel reads it; only the board writes it."""

from dataclasses import dataclass, field

from cardtui.core.cards import Card, Rank
from cardtui.core.words import Cast
from cardtui.games.gofish import text
from cardtui.games.gofish.model import (
    Asked,
    Drew,
    DrewLucky,
    Ended,
    Event,
    Gave,
    Laid,
    Missed,
    View,
)
from cardtui.games.gofish.thinking.advice import Note
from cardtui.ui.art.faces import Mood


@dataclass
class Scene:
    view: View
    cast: Cast
    levels: dict[int, str]  # by seat, for the computers; empty for someone's own bot
    new: frozenset[Card] = frozenset()  # the cards that have just arrived
    leaving: frozenset[Card] = frozenset()  # those in the air, on their way out of the hand
    chosen: Rank | None = None
    target: int | None = None
    speech: list[tuple[str, str]] = field(default_factory=list)  # who, and what they said
    asked: Rank | None = None  # what that talk is about
    moods: dict[int, Mood] = field(default_factory=dict)  # by seat; the rest are calm
    laid: tuple[Laid, float] | None = None  # a set on show, and how far its moment has got
    is_pointing: bool = False  # at what a newcomer should press
    splash: float | None = None  # how far the "Go Fish!" moment has got, from 0 to 1
    hands: tuple[tuple[Card, ...], ...] | None = None  # all face up, in a replay
    absences: dict[int, str] = field(default_factory=dict)  # by seat, at a shared table
    notes: list[Note] | None = None

    def hear(self, event: Event) -> None:
        """Follow the talk round the table: an ask, and then its answer."""
        if isinstance(event, Asked | Ended):
            self.speech, self.moods = [], {}
            self.asked = event.rank if isinstance(event, Asked) else None
        self.moods |= self._reactions(event)
        if said := text.spoken(event, self.cast):
            self.speech.append((self.cast.name(said[0]), said[1]))

    def _reactions(self, event: Event) -> dict[int, Mood]:
        match event:
            case Asked(seat):
                return {seat: "asking"}
            case Gave(seat, target):
                return {seat: "glad", target: "sad"}
            case Missed(seat, target):
                return {seat: "sad", target: "glad"}
            case Laid(seat) | DrewLucky(seat):
                return {seat: "glad"}
            case Ended(result):
                return {seat: "glad" if seat in result.winners else "sad" for seat in self.levels}
        return {}

    def see(self, event: Event, view: View) -> None:
        self.view, self.leaving = view, frozenset()
        match event:
            case Gave(seat, _, cards) | Drew(seat, cards) if seat == view.seat:
                self.new = frozenset(cards)
            case DrewLucky(seat, card) if seat == view.seat:
                self.new = frozenset([card])
