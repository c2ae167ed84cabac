"""Drawing a spread pile: a row of face-down cards, with the key for each under it."""

from textual.geometry import Region

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import CORNER, LINE, CardSize, back_picture, largest_size_within
from cardtui.tui.generic.cards import key_for_option, pile_option
from cardtui.tui.generic.scene import GenericScene

# Shown under a selected card that has no key.
SELECTION_MARK = "▲"


def draw_spread_pile(canvas: Canvas, area: Region, scene: GenericScene, pile_index: int) -> None:
    """Draw a spread pile in the centre of an area, below its name if there is a row to spare."""
    pile = scene.layout.piles[pile_index]
    card_size = _card_size(area, pile.card_count)
    gap_count = max(pile.card_count - 1, 1)
    step = min((area.width - card_size.width) // gap_count, card_size.width + 1)
    step = max(step, 1)

    row_width = step * (pile.card_count - 1) + card_size.width
    left = area.x + max(area.width - row_width, 0) // 2
    top = area.y + (area.height - card_size.height) // 2
    if top > area.y:
        canvas.centred_text(top - 1, pile.name, "normal bold", within=area)

    # A back that is one row high has no edges, so it is cut short to show where it ends.
    if card_size == LINE:
        card_size = CardSize(max(step - 1, 1), 1)

    for position in range(pile.card_count):
        option = pile_option(scene, pile_index, position)
        is_selected = option is not None and option == scene.selected
        card_region = Region(left + step * position, top, *card_size)
        _draw_back(canvas, card_region, is_selected)
        if option is None:
            continue

        canvas.add_click_region(card_region.grow((0, 0, 1, 0)), scene.action_for(option))
        key_x = card_region.x + min(step, card_size.width) // 2
        key = key_for_option(option)
        if is_selected:
            canvas.text(
                key_x, card_region.bottom, key or SELECTION_MARK, "on-select bold", "select"
            )
        else:
            canvas.text(key_x, card_region.bottom, key, "gold bold")


def _card_size(area: Region, card_count: int) -> CardSize:
    """Return the largest size at which the cards fit side by side, above a row for their keys.

    If there is no such size, the cards are the smallest pictures, and overlap.
    """
    if area.height <= CORNER.height:
        return LINE
    max_width = (area.width + 1) // max(card_count, 1) - 1
    return max(largest_size_within(max_width, area.height - 1), CORNER)


def _draw_back(canvas: Canvas, region: Region, is_selected: bool) -> None:
    """Draw one face-down card, which fills a region."""
    if region.height > 1:
        canvas.paste(
            region.x, region.y, back_picture(CardSize(*region.size), canvas.palette, is_selected)
        )
    else:
        bg = "chosen" if is_selected else "back"
        canvas.text(region.x, region.y, "░" * region.width, "back-pattern", bg)
