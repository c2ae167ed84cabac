"""Drawing the border and the title of a panel that shows one player."""

from cardtui.core.pictures import get_picture
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text


def draw_seat_border(canvas: Canvas, title: str, has_turn: bool, face: str) -> None:
    """Draw a box round the canvas, with a seat's title on its top edge.

    The seat that has the turn gets a pointer and a heavy line, so as not to rely on colour alone.
    Otherwise the box has the colour of a face such as the blue duck, which may not fit inside.
    """
    colour = "gold" if has_turn else get_picture(face).paint or "line"
    canvas.box(canvas.region, colour, heavy=has_turn)
    label = fit_text(f"▶ {title}" if has_turn else title, canvas.width - 4)
    canvas.player_name(1, 0, f" {label} ", "gold bold" if has_turn else "normal bold")


def seat_titles(name: str, absence: str) -> tuple[str, str]:
    """Return a long and a short title for a player. `absence` is a label such as "away", or ""."""
    if not absence:
        return name, name
    return f"{name} · {absence}", f"{absence.split()[0]}: {name}"
