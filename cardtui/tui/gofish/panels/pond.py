"""The middle of the table: the pond, the talk beside it, and each new set."""

import math
from functools import lru_cache

from textual.geometry import Offset, Region

from cardtui.core.text import counted
from cardtui.games.gofish.model import Laid
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import CLEAR, Canvas
from cardtui.tui.drawing.palette import Look
from cardtui.tui.gofish.panels.seat import draw_backs
from cardtui.tui.gofish.panels.speech import draw_talk
from cardtui.tui.gofish.scene import Scene
from cardtui.tui.widgets.canvas_widget import Panel
from cardtui.tui.widgets.celebration import draw_confetti

FISH = "fish"  # the action of a click on the pond
DEEPEST = 15  # rows of water; any more would dwarf the cards


def water_of(panel: Region) -> Region:
    """The part of the panel that is water."""
    height = min(panel.height, DEEPEST)
    width = min(panel.width * 2 // 5, height * 7 // 2)
    return Region(panel.x + 1, panel.y + (panel.height - height) // 2, width, height)


@lru_cache(8)
def _water(width: int, height: int, look: Look) -> Canvas:
    canvas = Canvas(width, height, look)

    def wet(x: float, y: float) -> bool:
        return math.pow(abs(2 * x / width - 1), 2.6) + math.pow(abs(2 * y / height - 1), 2.6) < 1

    if look.solid:
        dots = [[wet(x + 0.5, (y + 0.5) / 2) for x in range(width)] for y in range(height * 2)]
        canvas.pixels(0, 0, [["water" if dot else CLEAR for dot in row] for row in dots])
    for y in range(height):
        for x in range((y * 5) % 7, width, 7):
            if all(wet(x + dx, y + dy) for dx in (-1, 2) for dy in (0.1, 0.9)):
                canvas.text(x, y, "~", "ripple" if look.solid else "theirs")
    return canvas


class PondPanel(Panel[Scene]):
    def paint(self, canvas: Canvas) -> None:
        scene = self.scene
        if canvas.height < 4:
            self._as_a_line(canvas)
        elif scene.laid:
            self._show_off(canvas, *scene.laid)
        else:
            water = water_of(canvas.region)
            self._pond(canvas, water)
            canvas.spot(water, FISH)
            draw_talk(canvas, canvas.region.shrink((0, 1, 0, water.right + 1)), scene)
            if scene.splash is not None:
                self._fish(canvas, water, scene.splash)

    def _as_a_line(self, canvas: Canvas) -> None:
        scene = self.scene
        end = canvas.text(1, 0, "~ ", "theirs")
        end = canvas.text(end, 0, f"Pond: {counted(scene.view.pond, 'card')}")
        canvas.spot(Region(0, 0, end, 1), FISH)
        if scene.laid:
            cheer = f" ★ {scene.view.rules.set_name.upper()}! ★ "
            canvas.text(end + 2, 0, cheer, "on-select bold", "select")
        elif scene.splash is not None:
            canvas.text(end + 2, 0, "><> Go Fish!", "theirs")
        elif scene.asked:
            end = canvas.text(end + 3, 0, "Asked: ", "dim")
            canvas.text(end, 0, f" {scene.asked.label} ", "blue bold", "chip")

    def _show_off(self, canvas: Canvas, laid: Laid, progress: float) -> None:
        """A new set, held up for all to see."""
        if laid.seat not in self.scene.levels:
            draw_confetti(canvas, canvas.region, progress)
        banner = 44 if canvas.width >= 100 else 22
        size = cards.largest_within((canvas.width - banner) // len(laid.cards) - 1, canvas.height)
        width = (size.width + 1) * len(laid.cards)
        left, top = (canvas.width - width - banner) // 2, (canvas.height - size.height) // 2
        for index, card in enumerate(laid.cards):
            x = left + index * (size.width + 1)
            canvas.paste(x, top, cards.card_picture(card, size, canvas.look, chosen=True))
        word = self.scene.view.rules.set_name.upper()
        sprites.draw_banner(canvas, Region(left + width, 0, banner, canvas.height), f"{word}!")

    def _pond(self, canvas: Canvas, water: Region) -> None:
        canvas.paste(water.x, water.y, _water(water.width, water.height, canvas.look))
        count, solid = self.scene.view.pond, canvas.look.solid
        size = cards.largest_within(min(water.width // 3, cards.GRAND.width), water.height - 4)
        size = max(size, cards.CORNER)
        layers = min(math.ceil(count / 13), water.width // 8)
        deck = size.width + layers if count else 0
        left = water.x + (water.width - deck - (6 if water.width < 36 else 0)) // 2 + 1
        height = max(min(size.height, water.height - 2 if solid else water.height), 3)
        top = water.y + (water.height - height) // 2
        for layer in range(layers):
            if height < size.height:
                draw_backs(canvas, Region(left + layer, top, size.width, height), 1)
            else:
                canvas.paste(left + layer, top, cards.back(size, canvas.look))
        middle = water.y + (water.height - 2) // 2
        x, ink = left + deck if count else left - 1, "on-water bold" if solid else "ink bold"
        for y, word in enumerate(("Pond", count or "empty"), start=middle):
            canvas.text(x, y, f"{word:^6}", ink)
        if solid and left - water.x >= 13 and self.scene.splash is None:
            fish = sprites.painted(sprites.FISH, "fish")
            canvas.pixels(water.x + 2, middle, fish)

    def _fish(self, canvas: Canvas, water: Region, progress: float) -> None:
        """A fish leaps across the pond."""
        fish = sprites.painted(sprites.FISH, "fish")
        reach = Offset(water.width - len(fish[0]), water.height - 3)
        x = water.x + round(reach.x * progress)
        y = water.y + round(reach.y * (1 - math.sin(progress * math.pi)))
        if canvas.look.solid:
            canvas.pixels(x, y, fish)
        else:
            canvas.text(x, y, "><(((*>", "fish bold")
