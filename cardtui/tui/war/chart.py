"""Who held how many cards after each round, as a band of colour for each seat."""

from collections.abc import Sequence
from itertools import accumulate

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.palette import SEAT_COLOURS
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.war.panels import WarScene
from cardtui.tui.widgets.canvas_widget import ScenePanel

MARKS = "#o+:"  # by seat, where there are no coloured blocks


class LeadChart(ScenePanel[WarScene]):
    BACKGROUND = "panel"

    def paint(self, canvas: Canvas) -> None:
        canvas.box(canvas.region)
        self._paint_legend(canvas)
        area, stored = canvas.region.shrink((1, 2, 1, 2)), len(self.scene.player_names.by_seat) - 1
        rounds = len(self.scene.leads) // stored
        for x in range(area.width if rounds else 0):
            first = (((x + 1) * rounds - 1) // area.width) * stored
            counts = self.scene.leads[first : first + stored]
            if canvas.palette.has_colour_blocks:
                seats = self._bands(counts, 2 * area.height)
                canvas.pixels(area.x + x, area.y, [[SEAT_COLOURS[seat]] for seat in seats])
            else:
                for y, seat in enumerate(self._bands(counts, area.height), start=area.y):
                    canvas.text(area.x + x, y, MARKS[seat])
        canvas.text(2, canvas.height - 1, " Who held the cards, round by round ", "dim")

    def _bands(self, counts: Sequence[int], dots: int) -> list[int]:
        """The seat of each dot in a column, from the top. Seat 0 is at the bottom."""
        edges = [*accumulate(counts)]
        heights = ((dot + 0.5) / dots * self.scene.total for dot in reversed(range(dots)))
        return [sum(edge <= height for edge in edges) for height in heights]

    def _paint_legend(self, canvas: Canvas) -> None:
        x, names = 2, self.scene.player_names.by_seat
        for seat, name in enumerate(names):
            mark = "" if canvas.palette.has_colour_blocks else f"{MARKS[seat]} "
            words = fit_text(mark + name, (canvas.width - 3) // len(names) - 3)
            x = canvas.text(x, 0, f" {words} ", "on-select bold", SEAT_COLOURS[seat]) + 1
