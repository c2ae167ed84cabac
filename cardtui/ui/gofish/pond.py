"""The middle of the table: the pond, and what the players say across it."""

import math
from functools import lru_cache

from textual.geometry import Offset, Region

from cardtui.core.words import counted
from cardtui.ui.art import cards, sprites
from cardtui.ui.art.canvas import CLEAR, Canvas
from cardtui.ui.art.look import Look
from cardtui.ui.art.text import fit, width_of, wrap
from cardtui.ui.gofish.scene import Scene
from cardtui.ui.gofish.seat import draw_backs
from cardtui.ui.kit.painted import Panel


def water_of(panel: Region) -> Region:
    """The part of the panel that is water."""
    return Region(
        panel.x + 1, panel.y, min(panel.width * 2 // 5, panel.height * 7 // 2), panel.height
    )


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
        if canvas.height < 4:
            end = canvas.text(1, 0, "~ ", "theirs")
            end = canvas.text(end, 0, f"Pond: {counted(self.scene.view.pond, 'card')}")
            if self.scene.splash is not None:
                canvas.text(end + 2, 0, "><> GO FISH!", "gold bold")
            return
        water = water_of(canvas.region)
        self._pond(canvas, water)
        beside = canvas.region.shrink((0, 1, 0, water.right + 1))
        if self.scene.splash is None:
            self._speech(canvas, beside)
        else:
            sprites.draw_banner(canvas, *beside.grow((0, 1, 0, 1)), "GO FISH!")
            self._fish(canvas, water, self.scene.splash)

    def _pond(self, canvas: Canvas, water: Region) -> None:
        canvas.paste(water.x, water.y, _water(water.width, water.height, canvas.look))
        count, solid = self.scene.view.pond, canvas.look.solid
        size = cards.largest_within(min(water.width // 3, cards.LARGE.width), water.height - 4)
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

    def _speech(self, canvas: Canvas, room: Region) -> None:
        """What was said, in bubbles if there is room for them."""
        speech = [(who, wrap(words, room.width - 4)) for who, words in self.scene.speech]
        bubbles = sum(len(rows) + 3 for _, rows in speech)
        if bubbles <= room.height:
            y = room.y + (room.height - bubbles) // 2
            for place, (who, rows) in enumerate(speech):
                _bubble(canvas, Region(room.x, y, room.width, len(rows) + 3), who, rows, place)
                y += len(rows) + 3
            return
        y = room.y + max((room.height - 4) // 2, 0)
        for who, words in self.scene.speech:
            canvas.text(room.x, y, fit(f"{who}:", room.width), "dim")
            rows = wrap(words, room.width - 2)
            for below, row in enumerate(rows, start=1):
                canvas.text(room.x, y + below, f" {row} ", "black", "chip")
            y += len(rows) + 1


def _bubble(canvas: Canvas, room: Region, who: str, rows: tuple[str, ...], place: int) -> None:
    width = max(map(width_of, rows)) + 4
    x = room.x + min(room.width - width, 2 + 10 * place)
    canvas.text(x + 1, room.y, fit(who, room.right - x - 1), "dim bold")
    bubble = Canvas(width, len(rows) + 2, canvas.look)
    cards.draw_blank(bubble)
    for y, row in enumerate(rows, start=1):
        bubble.text(2, y, row, "black")
    canvas.paste(x, room.y + 1, bubble)
