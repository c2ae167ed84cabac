"""The painted part of the middle of the table: the piles' labels and buttons, and the suit."""

from textual.geometry import Region

from cardtui.core.cards import Suit
from cardtui.core.sentences import card_symbol
from cardtui.core.text import pluralise
from cardtui.games.base.layout import PileLayout
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.generic.buttons import draw_button
from cardtui.tui.generic.cards import pile_option
from cardtui.tui.generic.regions import MIN_PICTURE_ROWS, PILE_TEXT_WIDTH, middle_regions
from cardtui.tui.generic.scene import GenericScene
from cardtui.tui.generic.spread import draw_spread_pile
from cardtui.tui.widgets.canvas_widget import ScenePanel

# The width and the height, in pixels, of a large suit symbol at its smallest.
SUIT_PIXELS = 7


def draw_suit_tile(canvas: Canvas, area: Region, suit: Suit, label: str, bg: str) -> None:
    """Draw a tile that shows a suit's symbol as large as will fit, with a label on its last row."""
    fg = canvas.palette.suit_colour(suit)
    canvas.fill(area, bg)
    if canvas.palette.has_colour_blocks:
        picture_area, label_area = area.split_horizontal(-1)
        scale = min(picture_area.width, 2 * picture_area.height - 1) // SUIT_PIXELS
    else:
        canvas.box(area, "black", heavy=bg == "chosen")
        picture_area, label_area = area.shrink((1, 1, 1, 1)).split_horizontal(-1)
        scale = 0

    if scale:
        symbol = sprites.to_pixels(sprites.BIG_PIPS[suit], fg, scale)
        top_margin = [TRANSPARENT_COLOUR] * len(symbol[0])
        canvas.centred_pixels(picture_area, [top_margin, *symbol])
    else:
        for y in picture_area.line_range:
            canvas.centred_text(y, " ".join(suit.symbol * 3), f"{fg} bold", within=picture_area)
    canvas.centred_text(label_area.y, label, f"{fg} bold", within=area)


class MiddlePanel(ScenePanel[GenericScene]):
    """The middle of the table. The piles' top cards are separate widgets, which lie on it."""

    def paint(self, canvas: Canvas) -> None:
        layout = self.scene.layout
        has_pictures = canvas.height >= MIN_PICTURE_ROWS
        regions = middle_regions(canvas.region, layout)
        for index, (pile, region) in enumerate(zip(layout.piles, regions.piles, strict=True)):
            if pile.is_spread:
                draw_spread_pile(canvas, region, self.scene, index)
            elif has_pictures:
                self._draw_beside_pile(canvas, region, index, pile)

        if not has_pictures:
            self._draw_as_line(canvas)
        elif layout.suit:
            draw_suit_tile(
                canvas, regions.suit, layout.suit, layout.suit.plural.title(), "pale-water"
            )

    def _draw_beside_pile(
        self, canvas: Canvas, card_region: Region, index: int, pile: PileLayout
    ) -> None:
        """Draw a pile's name, size and any button beside it, and an outline if it is empty."""
        if not pile.card_count:
            canvas.box(card_region)

        x = card_region.right + 1
        y = card_region.y + (card_region.height - 3) // 2
        width = PILE_TEXT_WIDTH - 2
        canvas.text(x, y, fit_text(pile.name, width), "normal bold")
        canvas.text(x, y + 1, pluralise(pile.card_count, "card"), "dim")
        if option := pile_option(self.scene, index, position=None):
            draw_button(canvas, x, y + 2, option, self.scene)
            canvas.add_click_region(card_region, self.scene.action_for(option))

    def _draw_as_line(self, canvas: Canvas) -> None:
        """Draw the piles and the suit as one line of text. A pile's button replaces its name."""
        layout = self.scene.layout
        x = 1
        for index, pile in enumerate(layout.piles):
            if pile.is_spread:
                continue
            if option := pile_option(self.scene, index, position=None):
                x = draw_button(canvas, x, 0, option, self.scene) + 1
            else:
                x = canvas.text(x, 0, f"{pile.name} ", "dim")

            if pile.top:
                fg = canvas.palette.suit_colour(pile.top.suit)
                x = canvas.text(x, 0, f" {card_symbol(pile.top)} ", f"{fg} bold", "label") + 2
            else:
                x = canvas.text(x, 0, str(pile.card_count), "normal bold") + 2

        if layout.suit:
            text = f" {layout.suit.symbol} {layout.suit.plural.title()} "
            canvas.text(x, 0, text, f"{canvas.palette.suit_colour(layout.suit)} bold", "pale-water")
