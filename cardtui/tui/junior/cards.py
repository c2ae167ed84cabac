"""The pictures in Junior: creature cards, numerals, speech bubbles and the guiding arrows."""

from functools import lru_cache

from textual.geometry import Region, Size

from cardtui.core.cards import Rank
from cardtui.core.pictures import creature_for_rank, get_picture
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.drawing.palette import Palette
from cardtui.tui.drawing.pictures import draw_picture

# The one-letter codes for these colours in the pixel art of pictures.toml.
LIGHT_GREY = "e"
DARK_GREY = "d"
WHITE = "w"

NUMERAL_ROWS = 3  # The height of a numeral drawn in pixels, before any scaling.
DIGIT_COLUMNS = 4  # The width of one digit drawn in pixels, with the gap that follows the digit.
CARD_NUMERAL_WIDTH = 5  # The width of the corner of a creature card that holds the rank's numeral.
ARROW_WIDTH = 9
# On a canvas with fewer rows than this, the guiding arrow and the moving cards are drawn smaller.
MIN_ROWS_FOR_LARGE_PICTURES = 21


@lru_cache(64)
def creature_card(
    rank: Rank,
    size: Size,
    palette: Palette,
    is_faded: bool = False,
    is_selected: bool = False,
    count: int = 1,
) -> Canvas:
    """Return the picture of a Junior card, which shows a rank's sea creature and its numeral.

    A faded card is drawn in grey, to show that the card is not the one to press. A selected card
    has a gold border. A `count` of more than one is written on the bottom edge.
    """
    creature = creature_for_rank(rank)
    if is_faded:
        has_many_colours = palette.has_colour_blocks and palette.colour_count > 16
        grey = LIGHT_GREY if has_many_colours else DARK_GREY
        edge_colour = numeral_fg = silhouette = grey
    else:
        edge_colour = get_picture(creature).paint
        numeral_fg = "black"
        silhouette = ""

    canvas = Canvas(size.width, size.height, palette)
    cards.draw_blank_card(canvas, edge_colour, "card-shade" if is_faded else "card", is_selected)
    if palette.has_colour_blocks:
        body = canvas.region.shrink((1, 0, 1, 0))
        # A coloured left edge separates the card from a neighbouring card that touches it.
        for y in body.line_range:
            canvas.text(0, y, "▎", edge_colour)
        body = _draw_card_numeral(canvas, body, rank, numeral_fg, edge_colour)
    else:
        body = canvas.region.shrink((1, 1, 1, 1))
        canvas.text(1, 0, f" {rank.label} ", "black bold", "label")

    draw_picture(canvas, body, creature, silhouette=silhouette)
    if is_selected and palette.has_colour_blocks:
        _draw_gold_border(canvas)
    if count > 1:
        canvas.text(1, size.height - 1, f" ×{count} ", "black bold", "label")
    return canvas


def _draw_gold_border(card: Canvas) -> None:
    """Colour the outermost pixels of a creature card gold, keeping what is in its edge rows."""
    for y in (0, card.height - 1):
        _, _, bg_colours = card.rows[y]
        bg_colours[:] = [bg or "select" for bg in bg_colours]
    for y in range(card.height):
        card.text(0, y, " ", bg="select")
        card.text(card.width - 1, y, " ", bg="select")


def _draw_card_numeral(card: Canvas, body: Region, rank: Rank, fg: str, edge_colour: str) -> Region:
    """Draw the rank on a coloured creature card, and return the area left for the creature.

    The numeral goes above the creature on a tall or narrow card, and beside the creature on a wide
    card. Any other card has the rank as text on its top edge.
    """
    if card.height >= 11 or card.width == 11:
        top_strip, body = body.split_horizontal(NUMERAL_ROWS)
        corner, _ = top_strip.split_vertical(CARD_NUMERAL_WIDTH)
        draw_numeral(card, corner, rank.label, fg)
    elif card.width >= 19:
        left_strip, body = body.split_vertical(CARD_NUMERAL_WIDTH)
        corner, _ = left_strip.split_horizontal(NUMERAL_ROWS + 1)
        draw_numeral(card, corner, rank.label, fg)
    else:
        card.text(1, 0, f" {rank.label} ", f"{WHITE} bold", edge_colour)
    return body


def draw_numeral(canvas: Canvas, area: Region, text: str, fg: str) -> None:
    """Draw a number in the centre of an area, in large pixels if possible or else as bold text."""
    width = DIGIT_COLUMNS * len(text)
    fits_as_pixels = area.height >= NUMERAL_ROWS and area.width >= width - 1
    if not (canvas.palette.has_colour_blocks and fits_as_pixels):
        canvas.centred_text(area.y + (area.height - 1) // 2, text, f"{fg} bold", within=area)
        return

    scale = 2 if area.height >= 2 * NUMERAL_ROWS and area.width >= 2 * width else 1
    pixels = sprites.to_pixels(sprites.text_sprite(text), fg, scale)
    x = area.x + (area.width - len(pixels[0])) // 2
    y = area.y + (area.height - NUMERAL_ROWS * scale) // 2
    blank_row = [TRANSPARENT_COLOUR] * len(pixels[0])
    canvas.pixels(x, y, [blank_row, *pixels])


def draw_bubble(canvas: Canvas, area: Region, rank: Rank, speaker: Region) -> None:
    """Draw a speech bubble that asks for a rank, with its tail pointing at the speaker's face."""
    bubble = Canvas(area.width, area.height, canvas.palette)
    cards.draw_blank_card(bubble)
    body = bubble.region.shrink((1, 1, 1, 1))
    is_tall = body.height >= 9 and body.width < 3 * body.height
    if is_tall:
        picture_area, numeral_area = body.split_horizontal(-NUMERAL_ROWS)
    else:
        picture_area, numeral_area = body.split_vertical(-body.width // 3)
    draw_numeral(bubble, numeral_area, f"{rank.label}?", "black")
    draw_picture(bubble, picture_area, creature_for_rank(rank))

    canvas.paste(area.x, area.y, bubble)
    _draw_bubble_tail(canvas, area, speaker)


def draw_go_fish_sign(canvas: Canvas, area: Region, rank: Rank) -> None:
    """Draw the answer "Go Fish!": a cross beside the grey shape of the creature that was wanted.

    The sign has no bubble and no creature in colour, so that a child cannot take it for an ask.
    """
    canvas.fill(area, "pale-water")
    pictures, words = area.split_horizontal(-1)
    cross_area, creature_area = pictures.split_vertical(area.width // 3)
    draw_picture(canvas, cross_area, "no")
    draw_picture(canvas, creature_area, creature_for_rank(rank), silhouette=DARK_GREY)
    canvas.fill(words, "select")
    canvas.centred_text(words.y, "Go Fish!", "on-select bold", within=words)


def _draw_bubble_tail(canvas: Canvas, bubble: Region, speaker: Region) -> None:
    """Draw a speech bubble's tail on the side that faces the speaker: top, left or right."""
    if speaker.bottom <= bubble.y:
        canvas.centred_text(bubble.y, " ▲ ", "black", "label", within=speaker)
        return

    points_left = speaker.x < bubble.x
    x = bubble.x - 2 if points_left else bubble.right
    y = bubble.y + bubble.height // 3
    if canvas.palette.has_colour_blocks:
        canvas.text(x, y, "▀█" if points_left else "█▀", "card")
    else:
        canvas.text(x, y, "<=" if points_left else "=>", "normal")


def draw_highlight(canvas: Canvas, area: Region) -> None:
    """Draw a gold border in an area. The caller then draws the highlighted thing inside."""
    if not canvas.palette.has_colour_blocks:
        canvas.box(area, "gold", heavy=True)
        return

    # Fill the area with gold, and then paint all but a one-pixel border in the water's colour.
    canvas.fill(area, "select")
    inner_width = area.width - 2
    top_border = [TRANSPARENT_COLOUR] * inner_width
    water_rows = [["water"] * inner_width] * (2 * area.height - 2)
    canvas.pixels(area.x + 1, area.y, [top_border, *water_rows])


def draw_small_arrow(canvas: Canvas, target: Region, is_above: bool) -> None:
    """Draw a small arrow above or below a target, to mark the target as another possible choice."""
    if is_above:
        canvas.centred_text(target.y - 1, " ▼ ", "on-select bold", "select", within=target)
    else:
        canvas.centred_text(target.bottom, " ▲ ", "on-select bold", "select", within=target)


def draw_arrow(canvas: Canvas, target: Region, is_above: bool, offset: int, action: str) -> None:
    """Draw the large guiding arrow above or below a target, `offset` rows away from the target.

    Clicking the arrow runs `action`.
    """
    if canvas.height < MIN_ROWS_FOR_LARGE_PICTURES:
        height = 2
    elif canvas.palette.has_colour_blocks:
        height = 4
    else:
        height = 3
    y = target.y - height - offset if is_above else target.bottom + offset
    area = Region(target.x + (target.width - ARROW_WIDTH) // 2, y, ARROW_WIDTH, height)

    picture_name = "down" if is_above else "up"
    if canvas.palette.has_colour_blocks:
        draw_picture(canvas, area, picture_name)
    else:
        canvas.fill(area.shrink((0, 1, 0, 1)), "select")
        draw_picture(canvas, area, picture_name, silhouette="on-select bold")
    canvas.add_click_region(area.grow((1, 1, 1, 1)), action)
