"""A creature on a card or in a speech bubble, and the arrow that shows what to do."""

from functools import lru_cache

from textual.geometry import Region, Size

from cardtui.core.cards import Rank
from cardtui.core.pictures import creature_for_rank, get_picture
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.drawing.palette import Palette
from cardtui.tui.drawing.pictures import draw_picture


@lru_cache(64)
def creature_card(rank: Rank, size: Size, palette: Palette, is_faded: bool = False) -> Canvas:
    canvas, name = Canvas(*size, palette), creature_for_rank(rank)
    shadow = (
        "e" if palette.has_colour_blocks and palette.colour_count > 16 else "d"
    ) * is_faded  # a grey
    paint, fg = shadow or get_picture(name).paint, shadow or "black"
    cards.draw_blank(canvas, paint, "card-shade" if is_faded else "card")
    side = int(not palette.has_colour_blocks)
    body = canvas.region.shrink((1, side, 1, side))
    for y in body.line_range if palette.has_colour_blocks else ():  # an edge, for where cards touch
        canvas.text(0, y, "▎", paint)
    if palette.has_colour_blocks and (size.height >= 11 or size.width == 11):
        corner, body = body.split_horizontal(3)
        draw_numeral(canvas, corner.split_vertical(5)[0], rank.label, fg)
    elif palette.has_colour_blocks and size.width >= 19:
        corner, body = body.split_vertical(5)
        draw_numeral(canvas, corner.split_horizontal(4)[0], rank.label, fg)
    elif palette.has_colour_blocks:
        canvas.text(1, 0, f" {rank.label} ", "w bold", paint)
    else:
        canvas.text(1, 0, f" {rank.label} ", "black bold", "label")
    draw_picture(canvas, body, name, silhouette=shadow)
    return canvas


def draw_numeral(canvas: Canvas, area: Region, figures: str, fg: str) -> None:
    if canvas.palette.has_colour_blocks and area.height >= 3 and area.width >= 4 * len(figures) - 1:
        scale = 2 if area.height >= 6 and area.width >= 8 * len(figures) else 1
        dots = sprites.to_pixels(sprites.text_sprite(figures), fg, scale)
        x, y = (area.width - len(dots[0])) // 2, (area.height - 3 * scale) // 2
        canvas.pixels(area.x + x, area.y + y, [[TRANSPARENT_COLOUR] * len(dots[0]), *dots])
    else:
        canvas.centred_text(area.y + (area.height - 1) // 2, figures, f"{fg} bold", within=area)


def draw_bubble(canvas: Canvas, area: Region, rank: Rank | None, speaker: Region) -> None:
    """An ask for this rank or, with none, "Go Fish!". Its tail points at the speaker's face."""
    bubble = Canvas(*area.size, canvas.palette)
    cards.draw_blank(bubble)
    body = bubble.region.shrink((1, 1, 1, 1))
    if rank:
        is_tall = body.height >= 9 and body.width < 3 * body.height
        body, words = (
            body.split_horizontal(-3) if is_tall else body.split_vertical(-body.width // 3)
        )
        draw_numeral(bubble, words, f"{rank.label}?", "black")
    draw_picture(bubble, body, creature_for_rank(rank) if rank else "fish")
    canvas.paste(area.x, area.y, bubble)
    if speaker.bottom <= area.y:
        canvas.centred_text(area.y, " ▲ ", "black", "label", within=speaker)
    else:
        x, tail = (area.x - 2, "▀█") if speaker.x < area.x else (area.right, "█▀")
        tail = tail if canvas.palette.has_colour_blocks else "<=" if speaker.x < area.x else "=>"
        canvas.text(
            x,
            area.y + area.height // 3,
            tail,
            "card" if canvas.palette.has_colour_blocks else "normal",
        )


def draw_halo(canvas: Canvas, area: Region) -> None:
    """A gold frame, for whatever is to be pressed to be drawn in."""
    if canvas.palette.has_colour_blocks:
        canvas.fill(area, "select")
        inside = ["water"] * (area.width - 2)
        canvas.pixels(
            area.x + 1,
            area.y,
            [[TRANSPARENT_COLOUR] * len(inside), *[inside] * (2 * area.height - 2)],
        )
    else:
        canvas.box(area, "gold", heavy=True)


def draw_option(canvas: Canvas, at: Region, is_above: bool) -> None:
    """A small arrow, for what could be chosen in place of what the large one points at."""
    y, arrow = (at.y - 1, " ▼ ") if is_above else (at.bottom, " ▲ ")
    canvas.centred_text(y, arrow, "on-select bold", "select", within=at)


def draw_arrow(canvas: Canvas, at: Region, is_above: bool, hop: int, action: str) -> None:
    """A click on the arrow is a click on what it points at."""
    rows = 2 if canvas.height < 21 else 4 if canvas.palette.has_colour_blocks else 3
    y = at.y - rows - hop if is_above else at.bottom + hop
    area = Region(at.x + (at.width - 9) // 2, y, 9, rows)
    fg = "" if canvas.palette.has_colour_blocks else "on-select bold"
    if fg:
        canvas.fill(area.shrink((0, 1, 0, 1)), "select")
    draw_picture(canvas, area, "down" if is_above else "up", silhouette=fg)
    canvas.add_click_region(area.grow((1, 1, 1, 1)), action)
