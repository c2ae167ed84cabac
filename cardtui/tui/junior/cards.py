"""A creature on a card or in a speech bubble, and the arrow that shows what to do."""

from functools import lru_cache

from textual.geometry import Region, Size

from cardtui.core.cards import Rank
from cardtui.core.pictures import creature_of, picture
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import CLEAR, Canvas
from cardtui.tui.drawing.palette import Look
from cardtui.tui.drawing.pictures import draw_picture


@lru_cache(64)
def creature_card(rank: Rank, size: Size, look: Look, is_faded: bool = False) -> Canvas:
    canvas, name = Canvas(*size, look), creature_of(rank)
    shadow = ("e" if look.solid and look.colours > 16 else "d") * is_faded  # a grey
    paint, ink = shadow or picture(name).paint, shadow or "black"
    cards.draw_blank(canvas, paint, "rear" if is_faded else "card")
    side = int(not look.solid)
    body = canvas.region.shrink((1, side, 1, side))
    for y in body.line_range if look.solid else ():  # an edge, for where cards touch
        canvas.text(0, y, "▎", paint)
    if look.solid and (size.height >= 11 or size.width == 11):
        corner, body = body.split_horizontal(3)
        draw_numeral(canvas, corner.split_vertical(5)[0], rank.label, ink)
    elif look.solid and size.width >= 19:
        corner, body = body.split_vertical(5)
        draw_numeral(canvas, corner.split_horizontal(4)[0], rank.label, ink)
    elif look.solid:
        canvas.text(1, 0, f" {rank.label} ", "w bold", paint)
    else:
        canvas.text(1, 0, f" {rank.label} ", "black bold", "chip")
    draw_picture(canvas, body, name, shadow=shadow)
    return canvas


def draw_numeral(canvas: Canvas, room: Region, figures: str, ink: str) -> None:
    if canvas.look.solid and room.height >= 3 and room.width >= 4 * len(figures) - 1:
        scale = 2 if room.height >= 6 and room.width >= 8 * len(figures) else 1
        dots = sprites.painted(sprites.lettering(figures), ink, scale)
        x, y = (room.width - len(dots[0])) // 2, (room.height - 3 * scale) // 2
        canvas.pixels(room.x + x, room.y + y, [[CLEAR] * len(dots[0]), *dots])
    else:
        canvas.centre(room.y + (room.height - 1) // 2, figures, f"{ink} bold", within=room)


def draw_bubble(canvas: Canvas, room: Region, rank: Rank | None, speaker: Region) -> None:
    """An ask for this rank or, with none, "Go Fish!". Its tail points at the speaker's face."""
    bubble = Canvas(*room.size, canvas.look)
    cards.draw_blank(bubble)
    body = bubble.region.shrink((1, 1, 1, 1))
    if rank:
        is_tall = body.height >= 9 and body.width < 3 * body.height
        body, words = (
            body.split_horizontal(-3) if is_tall else body.split_vertical(-body.width // 3)
        )
        draw_numeral(bubble, words, f"{rank.label}?", "black")
    draw_picture(bubble, body, creature_of(rank) if rank else "fish")
    canvas.paste(room.x, room.y, bubble)
    if speaker.bottom <= room.y:
        canvas.centre(room.y, " ▲ ", "black", "chip", within=speaker)
    else:
        x, tail = (room.x - 2, "▀█") if speaker.x < room.x else (room.right, "█▀")
        tail = tail if canvas.look.solid else "<=" if speaker.x < room.x else "=>"
        canvas.text(x, room.y + room.height // 3, tail, "card" if canvas.look.solid else "ink")


def draw_halo(canvas: Canvas, room: Region) -> None:
    """A gold frame, for whatever is to be pressed to be drawn in."""
    if canvas.look.solid:
        canvas.fill(room, "select")
        inside = ["water"] * (room.width - 2)
        canvas.pixels(
            room.x + 1, room.y, [[CLEAR] * len(inside), *[inside] * (2 * room.height - 2)]
        )
    else:
        canvas.box(room, "gold", heavy=True)


def draw_option(canvas: Canvas, at: Region, is_above: bool) -> None:
    """A small arrow, for what could be chosen in place of what the large one points at."""
    y, arrow = (at.y - 1, " ▼ ") if is_above else (at.bottom, " ▲ ")
    canvas.centre(y, arrow, "on-select bold", "select", within=at)


def draw_arrow(canvas: Canvas, at: Region, is_above: bool, hop: int, action: str) -> None:
    """A click on the arrow is a click on what it points at."""
    rows = 2 if canvas.height < 21 else 4 if canvas.look.solid else 3
    y = at.y - rows - hop if is_above else at.bottom + hop
    room = Region(at.x + (at.width - 9) // 2, y, 9, rows)
    ink = "" if canvas.look.solid else "on-select bold"
    if ink:
        canvas.fill(room.shrink((0, 1, 0, 1)), "select")
    draw_picture(canvas, room, "down" if is_above else "up", shadow=ink)
    canvas.spot(room.grow((1, 1, 1, 1)), action)
