"""The card widgets of the generic table: the viewer's hand, and the piles in the middle."""

from textual.geometry import Size

from cardtui.core.cards import Card
from cardtui.games.base.layout import Option
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.card_labels import key_for_rank
from cardtui.tui.drawing.cards import CORNER, MIN_RANK_CARD_SIZE, CardSize, rank_picture
from cardtui.tui.generic.scene import GenericScene
from cardtui.tui.widgets.card import CardWidget
from cardtui.tui.widgets.hand_panel import CardStack

# The key for each of the first cards of a spread pile. The arrow keys reach the rest.
POSITION_KEYS = "123456789"


class TableCard(CardWidget):
    """A card in a row. One that can be chosen is raised above the others, on top of its key."""

    MAX_ROWS = 3

    def min_height_for(self, card_size: CardSize) -> int:
        """Keep a row for a key under every card, so that the cards keep one size out of turn."""
        return card_size.height + 1

    def key_rows_within(self, height: int) -> int:
        """Leave out the key of a card so short that it is in one of several rows."""
        return super().key_rows_within(height) if height > CORNER.height else 0


class TopCard(CardWidget):
    """The top card of a pile. If it is too short for its pips, it shows a large rank instead."""

    def draw_cards(self, size: Size) -> Canvas:
        if size == MIN_RANK_CARD_SIZE and self.app.palette.has_colour_blocks:
            card = self.cards[0]
            return rank_picture(card.rank, size, self.app.palette, card.suit)
        return super().draw_cards(size)


def key_for_option(option: Option) -> str:
    """Return the key that takes an option, as it is shown, or "" if the option has no key."""
    if option.card is not None:
        return key_for_rank(option.card.rank)
    if option.position is not None:
        return POSITION_KEYS[option.position : option.position + 1]
    return option.key


def hand_stacks(scene: GenericScene) -> tuple[CardStack, ...]:
    """Return a stack for each card in the viewer's hand."""
    return tuple(_hand_stack(card, scene) for card in scene.layout.hand)


def _hand_stack(card: Card, scene: GenericScene) -> CardStack:
    """Return the stack for one card of the hand. A card that is moving leaves an empty place."""
    if card in scene.cards_in_flight:
        return CardStack()

    layout = scene.layout
    options = layout.options_for_card(card)
    is_choosing_from_hand = bool(layout.options) and not layout.is_choosing_from_pile
    return CardStack(
        (card,),
        is_selected=scene.selected in options,
        is_dimmed=is_choosing_from_hand and not options,
        new_cards=scene.new_cards.intersection([card]),
        key_label=key_for_option(options[0]) if options else "",
        is_key_highlighted=scene.highlights_keys and scene.selected is None,
    )


def pile_option(scene: GenericScene, pile_index: int, position: int | None) -> Option | None:
    """Return the option that belongs to a pile or to one card of a spread pile, or None."""
    for option in scene.layout.options:
        if option.pile == pile_index and option.position == position:
            return option
    return None
