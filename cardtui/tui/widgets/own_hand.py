"""The border and title of the `HandPanel` that shows the viewer's own cards."""

from textual.geometry import Region

from cardtui.core.text import pluralise
from cardtui.tui.drawing.cards import NEW_MARK
from cardtui.tui.drawing.text import fit_text, text_width
from cardtui.tui.widgets.hand_panel import HandPanel
from cardtui.tui.widgets.text_lines import set_border_labels

# The columns of the hand's title that are kept for everything but the player's name.
TITLE_EXTRA_WIDTH = 28


def label_own_hand(panel: HandPanel, name: str, has_turn: bool, window_width: int) -> None:
    """Give a hand a title such as "▶ You · 7 cards · ★ new", and a gold border on its turn."""
    pointer = "▶ " if has_turn else ""
    name = fit_text(name, window_width - TITLE_EXTRA_WIDTH)
    card_count = sum(len(stack.cards) for stack in panel.stacks)
    title = f"{pointer}{name} · {pluralise(card_count, 'card')}"
    if any(stack.new_cards for stack in panel.stacks):
        title += f" · {NEW_MARK} new"

    panel.set_class(has_turn, "-has-turn")
    set_border_labels(panel, title)


def title_region(panel: HandPanel, panel_region: Region) -> Region:
    """Return the region of the screen that the hand's title covers."""
    title_width = text_width(str(panel.border_title or ""))
    return Region(panel_region.x, panel_region.y, title_width + 4, 1)
