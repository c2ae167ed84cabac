"""The panel in the middle of the table: the pond, the players' speech, and each newly won set."""

import math
from functools import lru_cache

from textual.geometry import Region

from cardtui.core.text import pluralise
from cardtui.games.gofish.model import Laid
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.drawing.cards import draw_backs
from cardtui.tui.drawing.palette import Palette
from cardtui.tui.gofish.keys import DRAW_ACTION
from cardtui.tui.gofish.panels.speech import draw_speech
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.widgets.canvas_widget import ScenePanel
from cardtui.tui.widgets.celebration import draw_confetti

MIN_PICTURE_ROWS = 4  # A pond panel with fewer rows than this is drawn as one line of text.
# The pond's greatest height. Taller water would make the cards in it look too small.
MAX_WATER_ROWS = 15
# The exponent of the pond's outline, a superellipse. An exponent of 2 would give an ellipse, and
# a higher exponent gives a squarer shape.
OUTLINE_EXPONENT = 2.6
RIPPLE_SPACING = 7  # The columns from one ripple to the next in a row of water.
CARDS_PER_LAYER = 13  # The pond's pile is drawn one card thicker for every this many cards.
# The width of the label beside the pond's pile, which shows "Pond" above the card count.
LABEL_WIDTH = 6
MIN_WIDTH_FOR_FISH = 13  # The columns of water that the resting fish needs, left of the pile.


def water_area(panel: Region) -> Region:
    """Return the part of the pond panel in which the water is drawn."""
    height = min(panel.height, MAX_WATER_ROWS)
    width = min(panel.width * 2 // 5, height * 7 // 2)
    return Region(panel.x + 1, panel.y + (panel.height - height) // 2, width, height)


@lru_cache(8)
def _water_picture(width: int, height: int, palette: Palette) -> Canvas:
    """Return a picture of a rippled pool. With no colour blocks, draw only ripples."""
    canvas = Canvas(width, height, palette)

    def is_water(x: float, y: float) -> bool:
        horizontal = math.pow(abs(2 * x / width - 1), OUTLINE_EXPONENT)
        vertical = math.pow(abs(2 * y / height - 1), OUTLINE_EXPONENT)
        return horizontal + vertical < 1

    def pixel_colour(x: int, y: int) -> str:
        # A cell is two pixels tall. Each pixel takes the colour found at the pixel's centre.
        return "water" if is_water(x + 0.5, (y + 0.5) / 2) else TRANSPARENT_COLOUR

    if palette.has_colour_blocks:
        pixels = [[pixel_colour(x, y) for x in range(width)] for y in range(height * 2)]
        canvas.pixels(0, 0, pixels)

    ripple_fg = "ripple" if palette.has_colour_blocks else "theirs"
    for y in range(height):
        # Each row's ripples start at a different column, so that the ripples do not line up.
        first_ripple = (y * 5) % RIPPLE_SPACING
        for x in range(first_ripple, width, RIPPLE_SPACING):
            is_clear_of_edge = all(is_water(x + dx, y + dy) for dx in (-1, 2) for dy in (0.1, 0.9))
            if is_clear_of_edge:
                canvas.text(x, y, "~", ripple_fg)
    return canvas


class PondPanel(ScenePanel[GoFishScene]):
    """The panel that shows the pond beside the latest ask and answer, or a newly won set."""

    def paint(self, canvas: Canvas) -> None:
        """Draw the pond and the latest ask and answer, or a newly won set in place of them."""
        scene = self.scene
        if canvas.height < MIN_PICTURE_ROWS:
            self._draw_as_line(canvas)
        elif scene.new_set:
            laid, progress = scene.new_set
            self._draw_new_set(canvas, laid, progress)
        else:
            water = water_area(canvas.region)
            self._draw_pond(canvas, water)
            canvas.add_click_region(water, DRAW_ACTION)
            draw_speech(canvas, canvas.region.shrink((0, 1, 0, water.right + 1)), scene)
            if scene.splash_progress is not None:
                _draw_leaping_fish(canvas, water, scene.splash_progress)

    def _draw_as_line(self, canvas: Canvas) -> None:
        """Draw the pond's card count and the latest event as a single line of text."""
        scene = self.scene
        end = canvas.text(1, 0, "~ ", "theirs")
        end = canvas.text(end, 0, f"Pond: {pluralise(scene.view.pond, 'card')}")
        canvas.add_click_region(Region(0, 0, end, 1), DRAW_ACTION)

        if scene.new_set:
            banner = f" ★ {scene.view.rules.set_name.upper()}! ★ "
            canvas.text(end + 2, 0, banner, "on-select bold", "select")
        elif scene.splash_progress is not None:
            canvas.text(end + 2, 0, "><> Go Fish!", "theirs")
        elif scene.asked_rank:
            end = canvas.text(end + 3, 0, "Asked: ", "dim")
            canvas.text(end, 0, f" {scene.asked_rank.label} ", "blue bold", "label")

    def _draw_new_set(self, canvas: Canvas, laid: Laid, progress: float) -> None:
        """Draw a newly won pair or book beside a banner, with confetti if a human won the set."""
        if laid.seat not in self.scene.computer_seats:
            draw_confetti(canvas, canvas.region, progress)

        banner_width = 44 if canvas.width >= 100 else 22
        max_card_width = (canvas.width - banner_width) // len(laid.cards) - 1
        card_size = cards.largest_size_within(max_card_width, canvas.height)
        card_step = card_size.width + 1
        cards_width = card_step * len(laid.cards)
        left = (canvas.width - cards_width - banner_width) // 2
        top = (canvas.height - card_size.height) // 2

        for index, card in enumerate(laid.cards):
            picture = cards.card_picture(card, card_size, canvas.palette, chosen=True)
            canvas.paste(left + index * card_step, top, picture)
        banner_area = Region(left + cards_width, 0, banner_width, canvas.height)
        sprites.draw_banner(canvas, banner_area, f"{self.scene.view.rules.set_name.upper()}!")

    def _draw_pond(self, canvas: Canvas, water: Region) -> None:
        """Draw the water, the pile of face-down cards with its count, and a resting fish."""
        canvas.paste(water.x, water.y, _water_picture(water.width, water.height, canvas.palette))
        count = self.scene.view.pond
        pile_left, pile_right = _draw_pile(canvas, water, count)

        has_colour = canvas.palette.has_colour_blocks
        label_x = pile_right if count else pile_left - 1
        label_y = water.y + (water.height - 2) // 2
        fg = "on-water bold" if has_colour else "normal bold"
        for y, line in enumerate(("Pond", count or "empty"), start=label_y):
            canvas.text(label_x, y, f"{line:^{LABEL_WIDTH}}", fg)

        has_room_for_fish = pile_left - water.x >= MIN_WIDTH_FOR_FISH
        if has_colour and has_room_for_fish and self.scene.splash_progress is None:
            canvas.pixels(water.x + 2, label_y, sprites.to_pixels(sprites.FISH, "fish"))


def _draw_pile(canvas: Canvas, water: Region, count: int) -> tuple[int, int]:
    """Draw the pond's `count` cards as a face-down pile, and return its left and right edges."""
    max_card_width = min(water.width // 3, cards.EXTRA_LARGE.width)
    card_size = max(cards.largest_size_within(max_card_width, water.height - 4), cards.CORNER)
    layers = min(math.ceil(count / CARDS_PER_LAYER), water.width // 8)

    # Centre the draw pile in the pond. In a narrow pond, centre the pile and its label together.
    pile_width = card_size.width + layers if count else 0
    centred_width = pile_width + LABEL_WIDTH if water.width < 36 else pile_width
    left = water.x + (water.width - centred_width) // 2 + 1

    max_height = water.height - 2 if canvas.palette.has_colour_blocks else water.height
    height = max(min(card_size.height, max_height), 3)
    top = water.y + (water.height - height) // 2

    for layer in range(layers):
        if height < card_size.height:
            draw_backs(canvas, Region(left + layer, top, card_size.width, height), count=1)
        else:
            canvas.paste(left + layer, top, cards.back_picture(card_size, canvas.palette))
    return left, left + pile_width


def _draw_leaping_fish(canvas: Canvas, water: Region, progress: float) -> None:
    """Draw a fish on an arc across the pond, from the left at `progress` 0 to the right at 1."""
    fish = sprites.to_pixels(sprites.FISH, "fish")
    leap_width = water.width - len(fish[0])
    leap_height = water.height - 3
    x = water.x + round(leap_width * progress)
    y = water.y + round(leap_height * (1 - math.sin(progress * math.pi)))
    if canvas.palette.has_colour_blocks:
        canvas.pixels(x, y, fish)
    else:
        canvas.text(x, y, "><(((*>", "fish bold")
