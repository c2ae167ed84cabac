"""The viewer's own hand in Go Fish, as a `HandPanel` with a stack for each rank."""

from textual.geometry import Offset

from cardtui.core.cards import Card, Rank
from cardtui.tui.drawing.card_labels import group_by_rank, key_for_rank
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.widgets.flying_cards import centre_of
from cardtui.tui.widgets.hand_panel import CardStack, HandPanel
from cardtui.tui.widgets.own_hand import label_own_hand


def show_hand(panel: HandPanel, scene: GoFishScene, window_width: int) -> None:
    """Show the viewer's cards in a panel, under a title that has their name and card count."""
    panel.stacks = tuple(_stack(group, scene) for group in group_by_rank(scene.view.hand))
    view = scene.view
    name = scene.player_names.by_seat[view.seat]
    label_own_hand(panel, name, view.turn == view.seat, window_width)


def _stack(group: tuple[Card, ...], scene: GoFishScene) -> CardStack:
    """Return the stack that shows the viewer's cards of one rank.

    Cards that are moving across the table are left out. If that empties the stack, it keeps its
    place, so that the other stacks do not shift until the animation has ended.
    """
    rank = group[0].rank
    cards = scene.cards_at_rest(group)
    return CardStack(
        cards,
        is_selected=rank == scene.selected_rank,
        new_cards=scene.new_cards.intersection(cards),
        key_label=key_for_rank(rank),
        is_key_highlighted=scene.highlights_keys and scene.selected_rank is None,
    )


def centre_of_rank(rank: Rank, hand: tuple[Card, ...], panel: HandPanel) -> Offset:
    """Return the screen position of the centre of a rank's stack in the hand.

    For a rank that is not in the hand, return the position of the stack that it will go beside.
    """
    widgets = panel.card_widgets
    if not widgets:
        return centre_of(panel.region)
    lower_ranks = {card.rank for card in hand if card.rank < rank}
    return centre_of(widgets[min(len(lower_ranks), len(widgets) - 1)].region)
