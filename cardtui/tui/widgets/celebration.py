"""The celebration at the end of a game: a banner with falling confetti."""

from textual.geometry import Region

from cardtui.core.engine import Result
from cardtui.core.rng import StableRandom
from cardtui.core.sentences import PlayerNames
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.sprites import draw_banner
from cardtui.tui.widgets.canvas_widget import CanvasWidget

CELLS_PER_CONFETTI_PIECE = 12
CONFETTI_COLOURS = ("gold", "theirs", "fish", "normal")
CONFETTI_CHARACTERS = "*·+•"


def celebration_text(result: Result, player_names: PlayerNames, human_seats: list[int]) -> str:
    """Return the banner text for a win, or "" if there is no win to celebrate on this screen.

    A player's screen celebrates only that player's win. A spectator's screen celebrates any human's
    win. A draw between all the players is not celebrated.
    """
    has_human_winner = any(seat in human_seats for seat in result.winners)
    if result.is_draw or not has_human_winner:
        return ""
    if player_names.viewer_seat is None:
        return "WINNER!"
    return "YOU WIN!" if player_names.viewer_seat in result.winners else ""


def draw_confetti(canvas: Canvas, area: Region, progress: float) -> None:
    """Scatter confetti over an area's blank cells. It falls, and wraps, as `progress` grows."""
    # A fixed seed gives the same confetti every time, so that a repaint does not move the pieces.
    rng = StableRandom(1)
    for _ in range(area.area // CELLS_PER_CONFETTI_PIECE):
        x_fraction = rng.random()
        y_fraction = rng.random()
        speed = 0.5 + rng.random()
        fg = rng.choice(CONFETTI_COLOURS)
        character = rng.choice(CONFETTI_CHARACTERS)

        x = area.x + int(x_fraction * area.width)
        y = area.y + int((y_fraction + progress * speed) * area.height) % area.height
        if canvas.is_blank(x, y):
            canvas.text(x, y, character, fg)


class Celebration(CanvasWidget):
    """A widget that shows confetti, a banner in large letters, and a line that says who won."""

    def __init__(self) -> None:
        super().__init__()
        self.banner_text = ""
        self.winner_text = ""
        # How far the confetti animation has run, from 0 to 1.
        self.progress = 0.0

    def paint(self, canvas: Canvas) -> None:
        draw_confetti(canvas, canvas.region, self.progress)
        draw_banner(canvas, canvas.region, self.banner_text)
        winner_row = canvas.height - 1 - canvas.height // 6
        canvas.centred_text(winner_row, f" {self.winner_text} ", "gold bold")
