"""The review's chart of a player's lead, and the row of marks under it that rates each ask."""

import math

from textual.geometry import Region

from cardtui.games.gofish.bots.review import Review
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.chart import SCALE_WIDTH, draw_lead_chart

# Every mark is one character, so that two neighbouring marks cannot be read as a third kind.
MARK_BY_VERDICT = {"missed-sure-hit": "X", "better-ask": "o", "fine": "·"}
COLOUR_BY_VERDICT = {"missed-sure-hit": "gold bold", "better-ask": "normal bold", "fine": "dim"}
VERDICTS_WORST_FIRST = list(MARK_BY_VERDICT)
LEGEND = "X missed sure hit  o weak ask"
# The label of the chart's last bar, which shows the lead at the end of the game.
END_LABEL = " End"
BEHIND_LABEL = " ▼ behind "
FIRST_COLUMN_X = 1 + SCALE_WIDTH
# The narrowest column while one ask is being reviewed. The summary's columns can be narrower.
MIN_SCROLLING_COLUMN_WIDTH = 2
MAX_COLUMN_WIDTH = 6


class ReviewChart:
    """Draws a bar and a mark for each of a player's asks, and a last bar for the final score.

    `width` is the width of the chart's box. `current_index` is the index of the ask being reviewed,
    or -1 on the summary page. The summary always shows the whole game. Other pages scroll to keep
    the current ask in view.
    """

    def __init__(self, review: Review, current_index: int, width: int) -> None:
        self._review = review
        self._current_index = current_index
        self._end_index = len(review.asks)

        room_for_asks = width - FIRST_COLUMN_X - len(END_LABEL) - 1
        column_width = min(room_for_asks // max(len(review.asks), 1), MAX_COLUMN_WIDTH)
        if current_index < 0:
            column_width = max(column_width, 1)
            indexes = self._whole_game_indexes(room_for_asks // column_width)
            self._shows_start = self._shows_end = True
        else:
            column_width = max(column_width, MIN_SCROLLING_COLUMN_WIDTH)
            indexes = self._nearby_indexes(room_for_asks // column_width)
            self._shows_start = indexes[0] == 0
            self._shows_end = indexes[-1] == self._end_index - 1

        # The column of each visible ask, by the ask's index.
        self._ask_columns = {
            index: Region(FIRST_COLUMN_X + position * column_width, 0, column_width, 1)
            for position, index in enumerate(indexes)
        }
        end_x = FIRST_COLUMN_X + len(indexes) * column_width
        self._end_column = Region(end_x, 0, len(END_LABEL), 1)

    def _whole_game_indexes(self, capacity: int) -> list[int]:
        """Return the indexes of at most `capacity` asks, spread over the whole game.

        If there are too many asks, each run of neighbouring asks is represented by its worst one.
        """
        asks = self._review.asks
        run_length = max(math.ceil(len(asks) / capacity), 1)
        indexes = []
        for start in range(0, len(asks), run_length):
            run = asks[start : start + run_length]
            worst = min(run, key=lambda reviewed: VERDICTS_WORST_FIRST.index(reviewed.verdict))
            indexes.append(worst.number - 1)
        return indexes

    def _nearby_indexes(self, capacity: int) -> list[int]:
        """Return the indexes of at most `capacity` consecutive asks, centred on the current ask."""
        ask_count = len(self._review.asks)
        first = max(min(self._current_index - capacity // 2, ask_count - capacity), 0)
        return list(range(ask_count)[first : first + capacity])

    def paint_bars(self, canvas: Canvas) -> None:
        """Draw the chart of the player's lead, with a vertical line at the current ask."""
        bottom = canvas.height - 1
        canvas.box(canvas.region)
        canvas.text(2, 0, " ▲ ahead ", "mine")
        canvas.right_aligned_text(canvas.width - 2, 0, " Your lead after each ask ", "dim")

        leads = [*self._review.leads, self._review.final_lead]
        columns = dict(self._ask_columns)
        if self._shows_end:
            columns[self._end_index] = self._end_column
        area = canvas.region.shrink((1, 1, 1, 1))
        draw_lead_chart(canvas, area, leads, columns)

        if current_column := self._ask_columns.get(self._current_index):
            x = current_column.x + (current_column.width - 1) // 2
            for y in area.line_range:
                canvas.text(x, y, "│", "normal bold")
            canvas.text(x, bottom, "▲", "normal bold")
            # The arrow under an early ask would break up the label, so the label moves aside.
            is_arrow_on_label = x < 2 + len(BEHIND_LABEL)
            canvas.text(x + 1 if is_arrow_on_label else 2, bottom, BEHIND_LABEL, "theirs")
        else:
            canvas.text(2, bottom, BEHIND_LABEL, "theirs")
            canvas.right_aligned_text(canvas.width - 2, bottom, f" {LEGEND} ", "dim")

    def paint_marks(self, canvas: Canvas) -> None:
        """Draw the coach's verdict on each ask as a clickable mark, under that ask's bar."""
        canvas.text(1, 0, "Asks" if self._shows_start else "Asks◀", "dim")
        for index, column in self._ask_columns.items():
            verdict = self._review.asks[index].verdict
            mark = f"{MARK_BY_VERDICT[verdict]:^{column.width}}"
            if index == self._current_index:
                canvas.text(column.x, 0, mark, "on-select bold", "select")
            else:
                canvas.text(column.x, 0, mark, COLOUR_BY_VERDICT[verdict])
            canvas.add_click_region(column, f"move({index - self._current_index})")

        end = canvas.text(self._end_column.x, 0, END_LABEL if self._shows_end else "▶", "dim")
        if self._current_index >= 0 and end + len(LEGEND) + 1 < canvas.width:
            canvas.right_aligned_text(canvas.width - 1, 0, LEGEND, "dim")
