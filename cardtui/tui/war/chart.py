"""The chart of how many cards each War player held after each round."""

from collections.abc import Sequence
from itertools import accumulate

from textual.geometry import Region

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.palette import SEAT_COLOURS
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.war.panels import WarScene
from cardtui.tui.widgets.canvas_widget import ScenePanel

SEAT_SYMBOLS = "#o+:"  # Each seat's character in the chart, for a terminal without colour blocks.


class CardCountChart(ScenePanel[WarScene]):
    """A stacked chart with a band of colour for each seat, and the rounds from left to right."""

    BACKGROUND = "panel"

    def paint(self, canvas: Canvas) -> None:
        """Draw the chart's box and legend, and one stacked bar in each column."""
        canvas.box(canvas.region)
        self._draw_legend(canvas)
        self._draw_bars(canvas, canvas.region.shrink((1, 2, 1, 2)))
        canvas.text(2, canvas.height - 1, " Who held the cards, round by round ", "dim")

    def _draw_bars(self, canvas: Canvas, area: Region) -> None:
        """Fill an area with the chart's bars, each showing the seats' shares of the cards.

        To fit the width, a round may take several columns, or some rounds may be left out.
        """
        history = self.scene.count_history
        # The history stores one card count fewer per round than there are seats. The last seat's
        # count is implied, as that seat holds all the remaining cards.
        counts_per_round = len(self.scene.player_names.by_seat) - 1
        round_count = len(history) // counts_per_round
        if not round_count:
            return

        for column in range(area.width):
            # If one column of the chart covers several rounds, it shows the last of them.
            round_index = ((column + 1) * round_count - 1) // area.width
            start = round_index * counts_per_round
            counts = history[start : start + counts_per_round]

            x = area.x + column
            if canvas.palette.has_colour_blocks:
                seats = self._seats_in_bar(counts, 2 * area.height)
                canvas.pixels(x, area.y, [[SEAT_COLOURS[seat]] for seat in seats])
            else:
                for y, seat in enumerate(self._seats_in_bar(counts, area.height), start=area.y):
                    canvas.text(x, y, SEAT_SYMBOLS[seat])

    def _seats_in_bar(self, counts: Sequence[int], height: int) -> list[int]:
        """Return the seat whose colour fills each pixel row of one bar in the chart, top first.

        The bar is `height` rows tall, and is shared between the seats in proportion to their card
        counts, with seat 0 at the bottom.
        """
        band_tops = list(accumulate(counts))
        total_cards = self.scene.total_cards
        seats = []
        for point in reversed(range(height)):
            cards_below = (point + 0.5) / height * total_cards
            bands_below = sum(band_top <= cards_below for band_top in band_tops)
            seats.append(bands_below)
        return seats

    def _draw_legend(self, canvas: Canvas) -> None:
        """Draw the legend on the chart's top border: each player's name, in their bars' colour."""
        names = self.scene.player_names.by_seat
        max_label_width = (canvas.width - 3) // len(names) - 3
        x = 2
        for seat, name in enumerate(names):
            label = name if canvas.palette.has_colour_blocks else f"{SEAT_SYMBOLS[seat]} {name}"
            label = fit_text(label, max_label_width)
            x = canvas.text(x, 0, f" {label} ", "on-select bold", SEAT_COLOURS[seat]) + 1
