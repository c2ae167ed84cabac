"""A small celebration."""

from textual.geometry import Region

from cardtui.core.rng import StableRandom
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.sprites import draw_banner
from cardtui.tui.widgets.canvas_widget import CanvasWidget


def draw_confetti(canvas: Canvas, area: Region, progress: float) -> None:
    chance = StableRandom(1)  # the same shower each time, so that a repaint does not stir it
    for _ in range(area.area // 12):
        x, y, speed = chance.random(), chance.random(), 0.5 + chance.random()
        row = area.y + int((y + progress * speed) * area.height) % area.height
        fg = chance.choice(("gold", "theirs", "fish", "normal"))
        canvas.text(area.x + int(x * area.width), row, chance.choice("*·+•"), fg)


class Celebration(CanvasWidget):
    def __init__(self) -> None:
        super().__init__()
        self.banner_text = self.winner_text = ""
        self.progress = 0.0

    def paint(self, canvas: Canvas) -> None:
        draw_confetti(canvas, canvas.region, self.progress)
        draw_banner(canvas, canvas.region, self.banner_text)
        canvas.centred_text(
            canvas.height - 1 - canvas.height // 6, f" {self.winner_text} ", "gold bold"
        )
