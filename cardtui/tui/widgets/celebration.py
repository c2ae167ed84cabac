"""A small celebration."""

from textual.geometry import Region

from cardtui.core.rng import Chance
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.sprites import draw_banner
from cardtui.tui.widgets.canvas_widget import Painted


def draw_confetti(canvas: Canvas, room: Region, progress: float) -> None:
    chance = Chance(1)  # the same shower each time, so that a repaint does not stir it
    for _ in range(room.area // 12):
        x, y, speed = chance.random(), chance.random(), 0.5 + chance.random()
        row = room.y + int((y + progress * speed) * room.height) % room.height
        ink = chance.choice(("gold", "theirs", "fish", "ink"))
        canvas.text(room.x + int(x * room.width), row, chance.choice("*·+•"), ink)


class Cheer(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.words = self.verdict = ""
        self.progress = 0.0

    def paint(self, canvas: Canvas) -> None:
        draw_confetti(canvas, canvas.region, self.progress)
        draw_banner(canvas, canvas.region, self.words)
        canvas.centre(canvas.height - 1 - canvas.height // 6, f" {self.verdict} ", "gold bold")
