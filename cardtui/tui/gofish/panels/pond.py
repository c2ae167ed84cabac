"""The middle of the table: the pond, the talk beside it, and each new set."""

import math
from functools import lru_cache

from textual.geometry import Offset, Region

from cardtui.core.text import pluralise
from cardtui.games.gofish.model import Laid
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.drawing.palette import Palette
from cardtui.tui.gofish.panels.seat import draw_backs
from cardtui.tui.gofish.panels.speech import draw_speech
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.widgets.canvas_widget import ScenePanel
from cardtui.tui.widgets.celebration import draw_confetti

DRAW_ACTION = "fish"  # the action of a click on the pond
DEEPEST = 15  # rows of water; any more would dwarf the cards


def water_area(panel: Region) -> Region:
    """The part of the panel that is water."""
    height = min(panel.height, DEEPEST)
    width = min(panel.width * 2 // 5, height * 7 // 2)
    return Region(panel.x + 1, panel.y + (panel.height - height) // 2, width, height)


@lru_cache(8)
def _water(width: int, height: int, palette: Palette) -> Canvas:
    canvas = Canvas(width, height, palette)

    def wet(x: float, y: float) -> bool:
        return math.pow(abs(2 * x / width - 1), 2.6) + math.pow(abs(2 * y / height - 1), 2.6) < 1

    if palette.has_colour_blocks:
        dots = [[wet(x + 0.5, (y + 0.5) / 2) for x in range(width)] for y in range(height * 2)]
        canvas.pixels(
            0, 0, [["water" if dot else TRANSPARENT_COLOUR for dot in row] for row in dots]
        )
    for y in range(height):
        for x in range((y * 5) % 7, width, 7):
            if all(wet(x + dx, y + dy) for dx in (-1, 2) for dy in (0.1, 0.9)):
                canvas.text(x, y, "~", "ripple" if palette.has_colour_blocks else "theirs")
    return canvas


class PondPanel(ScenePanel[GoFishScene]):
    def paint(self, canvas: Canvas) -> None:
        scene = self.scene
        if canvas.height < 4:
            self._as_a_line(canvas)
        elif scene.new_set:
            self._show_off(canvas, *scene.new_set)
        else:
            water = water_area(canvas.region)
            self._pond(canvas, water)
            canvas.add_click_region(water, DRAW_ACTION)
            draw_speech(canvas, canvas.region.shrink((0, 1, 0, water.right + 1)), scene)
            if scene.splash_progress is not None:
                self._fish(canvas, water, scene.splash_progress)

    def _as_a_line(self, canvas: Canvas) -> None:
        scene = self.scene
        end = canvas.text(1, 0, "~ ", "theirs")
        end = canvas.text(end, 0, f"Pond: {pluralise(scene.view.pond, 'card')}")
        canvas.add_click_region(Region(0, 0, end, 1), DRAW_ACTION)
        if scene.new_set:
            cheer = f" ★ {scene.view.rules.set_name.upper()}! ★ "
            canvas.text(end + 2, 0, cheer, "on-select bold", "select")
        elif scene.splash_progress is not None:
            canvas.text(end + 2, 0, "><> Go Fish!", "theirs")
        elif scene.asked_rank:
            end = canvas.text(end + 3, 0, "Asked: ", "dim")
            canvas.text(end, 0, f" {scene.asked_rank.label} ", "blue bold", "label")

    def _show_off(self, canvas: Canvas, laid: Laid, progress: float) -> None:
        """A new set, held up for all to see."""
        if laid.seat not in self.scene.levels:
            draw_confetti(canvas, canvas.region, progress)
        banner = 44 if canvas.width >= 100 else 22
        size = cards.largest_size_within(
            (canvas.width - banner) // len(laid.cards) - 1, canvas.height
        )
        width = (size.width + 1) * len(laid.cards)
        left, top = (canvas.width - width - banner) // 2, (canvas.height - size.height) // 2
        for index, card in enumerate(laid.cards):
            x = left + index * (size.width + 1)
            canvas.paste(x, top, cards.card_picture(card, size, canvas.palette, chosen=True))
        word = self.scene.view.rules.set_name.upper()
        sprites.draw_banner(canvas, Region(left + width, 0, banner, canvas.height), f"{word}!")

    def _pond(self, canvas: Canvas, water: Region) -> None:
        canvas.paste(water.x, water.y, _water(water.width, water.height, canvas.palette))
        count, solid = self.scene.view.pond, canvas.palette.has_colour_blocks
        size = cards.largest_size_within(
            min(water.width // 3, cards.EXTRA_LARGE.width), water.height - 4
        )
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
                canvas.paste(left + layer, top, cards.back_picture(size, canvas.palette))
        middle = water.y + (water.height - 2) // 2
        x, fg = left + deck if count else left - 1, "on-water bold" if solid else "normal bold"
        for y, word in enumerate(("Pond", count or "empty"), start=middle):
            canvas.text(x, y, f"{word:^6}", fg)
        if solid and left - water.x >= 13 and self.scene.splash_progress is None:
            fish = sprites.to_pixels(sprites.FISH, "fish")
            canvas.pixels(water.x + 2, middle, fish)

    def _fish(self, canvas: Canvas, water: Region, progress: float) -> None:
        """A fish leaps across the pond."""
        fish = sprites.to_pixels(sprites.FISH, "fish")
        reach = Offset(water.width - len(fish[0]), water.height - 3)
        x = water.x + round(reach.x * progress)
        y = water.y + round(reach.y * (1 - math.sin(progress * math.pi)))
        if canvas.palette.has_colour_blocks:
            canvas.pixels(x, y, fish)
        else:
            canvas.text(x, y, "><(((*>", "fish bold")
