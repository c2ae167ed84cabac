"""The viewer's own hand in Go Fish, as a `HandPanel` with a stack for each rank."""

from textual.geometry import Offset, Region

from cardtui.core.cards import Card, Rank
from cardtui.core.text import pluralise
from cardtui.tui.drawing.card_labels import group_by_rank, key_for_rank
from cardtui.tui.drawing.cards import NEW_MARK
from cardtui.tui.drawing.text import fit_text, text_width
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.widgets.flying_cards import centre_of
from cardtui.tui.widgets.hand_panel import CardStack, HandPanel
from cardtui.tui.widgets.text_lines import set_border_labels

# The columns of the hand's title that are kept for everything but the player's name.
TITLE_EXTRA_WIDTH = 28


def show_hand(panel: HandPanel, scene: GoFishScene, window_width: int) -> None:
    """Show the viewer's cards in a panel, under a title that has their name and card count."""
    panel.stacks = tuple(_stack(group, scene) for group in group_by_rank(scene.view.hand))
    panel.set_class(scene.view.turn == scene.view.seat, "-has-turn")
    set_border_labels(panel, _title(panel.stacks, scene, window_width))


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


def _title(stacks: tuple[CardStack, ...], scene: GoFishScene, window_width: int) -> str:
    """Return a title such as "▶ You · 7 cards · ★ new", which explains any star on the cards."""
    view = scene.view
    name = fit_text(scene.player_names.by_seat[view.seat], window_width - TITLE_EXTRA_WIDTH)
    pointer = "▶ " if view.turn == view.seat else ""
    card_count = sum(len(stack.cards) for stack in stacks)

    title = f"{pointer}{name} · {pluralise(card_count, 'card')}"
    if any(stack.new_cards for stack in stacks):
        title += f" · {NEW_MARK} new"
    return title


def title_region(panel: HandPanel, panel_region: Region) -> Region:
    """Return the region of the screen that the hand's title covers."""
    title_width = text_width(str(panel.border_title or ""))
    return Region(panel_region.x, panel_region.y, title_width + 4, 1)


def centre_of_rank(rank: Rank, hand: tuple[Card, ...], panel: HandPanel) -> Offset:
    """Return the screen position of the centre of a rank's stack in the hand.

    For a rank that is not in the hand, return the position of the stack that it will go beside.
    """
    widgets = panel.card_widgets
    if not widgets:
        return centre_of(panel.region)
    lower_ranks = {card.rank for card in hand if card.rank < rank}
    return centre_of(widgets[min(len(lower_ranks), len(widgets) - 1)].region)
