"""The widgets that War's table and its battle screen share, and the pot of a battle."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from cardtui.core.text import pluralise
from cardtui.tui.drawing import jumbo_cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import (
    CORNER,
    LINE,
    MAX_FAN_STEP,
    MIN_BACK_ROWS,
    CardSize,
    draw_backs,
)
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.widgets.canvas_widget import CanvasWidget
from cardtui.tui.widgets.card import CardWidget
from cardtui.tui.widgets.text_lines import TextLines

POT_LABEL_WIDTH = len("Pot: 52 cards ")


class JumboCardWidget(CardWidget):
    """One card whose rank fills its face, so that it can be read across a room."""

    def card_sizes(self, area: Size) -> Sequence[CardSize]:
        size = jumbo_cards.largest_size_within(area.width, area.height)
        return [] if size == LINE else [size]

    def draw_cards(self, size: Size) -> Canvas:
        return jumbo_cards.card_picture(self.cards[-1], size, self.app.palette, self.is_selected)


class NamePlate(TextLines):
    """A player's name, on a strip of their seat's colour while they are taking part."""

    DEFAULT_CSS = """
    NamePlate {
        color: $on-select;
        text-style: $bold-picked-style;

        &.seat-0 { background: $seat-0; }
        &.seat-1 { background: $seat-1; }
        &.seat-2 { background: $seat-2; }
        &.seat-3 { background: $seat-3; }
        &.-idle { background: transparent; color: $dim; text-style: none; }
    }
    """

    def __init__(self, seat: int) -> None:
        super().__init__(classes=f"seat-{seat}")

    def show(self, name: str, suffix: str, width: int, is_taking_part: bool) -> None:
        """Show a name, shortened so that `suffix` fits after it in `width` columns."""
        self.text = fit_text(name, width - len(suffix)) + suffix
        self.set_class(not is_taking_part, "-idle")


class Pot(CanvasWidget):
    """The cards at stake in a war: their number, and a fan of card backs that grows with it."""

    BACKGROUND = "panel"

    card_count = 0
    # The column to which the fan slides when the pot is won, or None if it stays where it is.
    winner_column: int | None = None
    # How far the pot has been taken, from 0 (untouched) to 1 (gone).
    taken_progress = 0.0

    def paint(self, canvas: Canvas) -> None:
        """Draw the label and the fan side by side. A pot that is being taken has no label."""
        cards_left = round(self.card_count * (1 - self.taken_progress))
        if not cards_left:
            return

        if canvas.height < MIN_BACK_ROWS:
            wanted_width = cards_left
        else:
            wanted_width = CORNER.width + MAX_FAN_STEP * (cards_left - 1)
        fan_width = min(wanted_width, canvas.width - POT_LABEL_WIDTH)
        left = (canvas.width - fan_width + POT_LABEL_WIDTH) // 2

        if not self.taken_progress:
            label = f"Pot: {pluralise(self.card_count, 'card')}"
            canvas.right_aligned_text(left - 1, canvas.height // 2, label, "normal bold")
        elif self.winner_column is not None:
            left += round((self.winner_column - fan_width // 2 - left) * self.taken_progress)
        draw_backs(canvas, Region(left, 0, fan_width, canvas.height), cards_left)
