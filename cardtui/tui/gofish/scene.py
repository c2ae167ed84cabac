"""What the Go Fish table shows at this moment. Every panel reads it; only the board writes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from textual.geometry import Offset

from cardtui.core.cards import Card, Rank
from cardtui.core.sentences import PlayerNames
from cardtui.games.gofish import narration
from cardtui.games.gofish.bots.coach import RankNote
from cardtui.games.gofish.model import Asked, Drew, DrewLucky, Ended, Event, Gave, Laid, View


@dataclass
class GoFishScene:
    view: View
    player_names: PlayerNames
    levels: dict[int, str]  # by seat, for the computers; empty for someone's own bot
    new_cards: frozenset[Card] = frozenset()  # the cards that have just arrived
    cards_in_flight: frozenset[Card] = frozenset()  # those in the air, on their way out of the hand
    flight: tuple[Sequence[Card | None], Offset] | None = None  # cards in the air, and where
    selected_rank: Rank | None = None
    selected_target: int | None = None
    speech: list[tuple[str, str]] = field(default_factory=list)  # who, and what they said
    asked_rank: Rank | None = None  # what that talk is about
    is_smiling: bool = False  # The computers are good sports: they cheer anyone's luck.
    new_set: tuple[Laid, float] | None = None  # a set on show, and how far its moment has got
    highlights_keys: bool = False  # at what a newcomer should press
    splash_progress: float | None = None  # how far the "Go Fish!" moment has got, from 0 to 1
    revealed_hands: tuple[tuple[Card, ...], ...] | None = None  # all face up, in a replay
    absences: dict[int, str] = field(default_factory=dict)  # by seat, at a shared table
    notes: list[RankNote] | None = None

    def update_speech(self, event: Event) -> None:
        """Follow the talk round the table: an ask, and then its answer."""
        if isinstance(event, Asked | Ended):
            self.speech, self.is_smiling = [], False
            self.asked_rank = event.rank if isinstance(event, Asked) else None
        self.is_smiling |= isinstance(event, Gave | Laid | DrewLucky | Ended)
        if said := narration.spoken_line(event, self.player_names):
            self.speech.append((self.player_names.name(said[0]), said[1]))

    def update_view(self, event: Event, view: View) -> None:
        self.view, self.cards_in_flight = view, frozenset()
        match event:
            case Gave(seat, _, cards) | Drew(seat, cards) if seat == view.seat:
                self.new_cards = frozenset(cards)
            case DrewLucky(seat, card) if seat == view.seat:
                self.new_cards = frozenset([card])
