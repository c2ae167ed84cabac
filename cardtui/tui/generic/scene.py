"""The state that the widgets of the generic board draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from textual.geometry import Offset

from cardtui.core.cards import Card
from cardtui.games.base.layout import Layout, Option
from cardtui.session.playback import Hands


@dataclass
class GenericScene:
    """Everything that the generic board shows at one moment.

    The board and the screen change the scene. The panels only read it.
    """

    # The table. It has options only while the game waits for the viewer to choose one.
    layout: Layout
    names: Sequence[str]
    faces: list[str]  # The name of each seat's picture.

    # The option that Enter takes. If it belongs to a card, Enter takes any option of that card.
    selected: Option | None = None
    # Whether the keys under the cards are highlighted, to guide a first-time player.
    highlights_keys: bool = False
    # The cards that the viewer gained most recently. The hand marks them as new.
    new_cards: frozenset[Card] = frozenset()
    # The cards moving across the table (None is a face-down card), and their screen position.
    flight: tuple[Sequence[Card | None], Offset] | None = None
    # The cards that have left the hand in the present animation, and so are not drawn there.
    cards_in_flight: frozenset[Card] = frozenset()
    # The seats whose faces smile, because they have won.
    winners: tuple[int, ...] = ()

    # Every seat's hand, when a replay shows all the hands face up.
    revealed_hands: Hands | None = None
    # A label such as "away" for each seat whose player is absent from a network game.
    absence_labels: dict[int, str] = field(default_factory=dict)

    def action_for(self, option: Option) -> str:
        """Return the Textual action that takes one of the layout's options."""
        return f"take_option({self.layout.options.index(option)})"
