"""Junior's cards as widgets: in the hand, and moving across the board."""

from collections.abc import Sequence

from textual.geometry import Size

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import CardSize
from cardtui.tui.junior.cards import creature_card
from cardtui.tui.junior.layout import card_sizes
from cardtui.tui.widgets.card import CardWidget
from cardtui.tui.widgets.flying_cards import FlyingCards


class CreatureCardWidget(CardWidget):
    """One card with a rank's sea creature on it, and a count if several of that rank are held."""

    MIN_GAP = 0  # Each card has a coloured left edge, which keeps it apart from its neighbour.

    def card_sizes(self, area: Size) -> Sequence[CardSize]:
        return card_sizes(self.app.palette)

    def height_for(self, card_size: CardSize) -> int:
        return card_size.height

    def draw_cards(self, size: Size) -> Canvas:
        return creature_card(
            self.cards[0].rank,
            size,
            self.app.palette,
            is_faded=self.is_dimmed,
            is_selected=self.is_selected,
            count=len(self.cards),
        )


class FlyingCreatureCard(FlyingCards):
    """The cards that are moving across the Junior board, of which only the first is drawn."""

    FAN_COLUMNS = 0

    def face_picture(self, index: int, size: CardSize) -> Canvas:
        card = self.cards[0]
        assert card
        return creature_card(card.rank, size, self.app.palette)
