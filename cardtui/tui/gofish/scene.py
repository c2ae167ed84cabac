"""The state that the panels of the Go Fish board draw."""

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
    """Everything that the Go Fish board shows at one moment.

    The board, the screen and its dialogs change the scene. The panels only read the scene.
    """

    view: View
    player_names: PlayerNames
    faces: list[str]  # The name of each seat's picture.
    computer_seats: set[int]
    # The cards that the viewer most recently drew or was given. The hand marks them as new.
    new_cards: frozenset[Card] = frozenset()
    # The cards that the viewer has had to give away since their own last ask.
    lost_cards: tuple[Card, ...] = ()
    # The cards that are being animated across the table, and so are not drawn in the hand.
    cards_in_flight: frozenset[Card] = frozenset()
    # The cards moving across the table (None is a face-down card), and their screen position.
    flight: tuple[Sequence[Card | None], Offset] | None = None
    # The rank that is highlighted in the viewer's hand.
    selected_rank: Rank | None = None
    # The seat that is highlighted as the player to ask.
    selected_target: int | None = None
    # The latest ask and its answer, each as the speaker's name and the words spoken.
    speech: list[tuple[str, str]] = field(default_factory=list)
    # The rank that a player most recently asked for.
    asked_rank: Rank | None = None
    # Whether every player's face is drawn smiling. All the faces smile when any player gets the
    # card that they asked for or wins a set, and at the end of the game.
    is_smiling: bool = False
    # A pair or book that has just been won, and the progress of its animation from 0 to 1.
    new_set: tuple[Laid, float] | None = None
    # Whether the key under each card in the hand is highlighted, to guide a first-time player.
    highlights_keys: bool = False
    # The progress, from 0 to 1, of the fish that leaps across the pond as a card is drawn.
    splash_progress: float | None = None
    # Every seat's hand, when a replay shows all the hands face up.
    revealed_hands: tuple[tuple[Card, ...], ...] | None = None
    # A label such as "away" for each seat whose player is absent from a network game.
    absence_labels: dict[int, str] = field(default_factory=dict)
    # The coach's notes on the other hands, or None while the notes are hidden.
    notes: list[RankNote] | None = None

    def cards_at_rest(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        """Return those of the cards that are not moving across the table."""
        return tuple(card for card in cards if card not in self.cards_in_flight)

    def update_speech(self, event: Event) -> None:
        """Update the speech bubbles and the smiles for an event.

        A new ask, or the end of the game, clears the earlier speech.
        """
        if isinstance(event, Asked | Ended):
            self.speech = []
            self.is_smiling = False
            self.asked_rank = event.rank if isinstance(event, Asked) else None
        if isinstance(event, Gave | Laid | DrewLucky | Ended):
            self.is_smiling = True

        if spoken_line := narration.spoken_line(event, self.player_names):
            speaker_seat, text = spoken_line
            self.speech.append((self.player_names.name(speaker_seat), text))

    def update_view(self, event: Event, view: View) -> None:
        """Store the player's view of the game after an event, and note any cards gained or lost."""
        self.view = view
        self.cards_in_flight = frozenset()
        match event:
            case Gave(seat, _, cards) | Drew(seat, cards) if seat == view.seat:
                self.new_cards = frozenset(cards)
            case DrewLucky(seat, card) if seat == view.seat:
                self.new_cards = frozenset([card])
            case Gave(_, target, cards) if target == view.seat:
                self.lost_cards += cards
            case Asked(seat) if seat == view.seat:
                self.lost_cards = ()
