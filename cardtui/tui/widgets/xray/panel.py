"""The x-ray of a game: every pile, the change on show, and the code that made it."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import PlayerNames, Sentence, card_symbol
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, wrap_text
from cardtui.tui.widgets.canvas_widget import CanvasWidget
from cardtui.tui.widgets.xray.cursor import XrayCursor
from cardtui.tui.widgets.xray.explanation import explanation_area_in, paint_change
from cardtui.tui.widgets.xray.piles import paint_piles

AT_REST = "The arrows go through the game one change at a time, beside the line that makes it."


class XrayPanel(CanvasWidget):
    """It lies between the title and the status line."""

    def __init__(
        self, narrate: Callable[[AnyFrame], list[Sentence]], player_names: PlayerNames
    ) -> None:
        super().__init__()
        self.xray_cursor: XrayCursor | None = None
        self._narrate, self._seats = narrate, player_names.by_seat

    def paint(self, canvas: Canvas) -> None:
        if not (xray_cursor := self.xray_cursor):
            return
        lesson = explanation_area_in(canvas)
        area, names = (
            Region(1, 1, canvas.width - 2, lesson.y - 1),
            xray_cursor.xray.pile_names(self._seats),
        )
        self._paint_story(canvas, xray_cursor)
        if table := xray_cursor.frame_trace.cards_on_table(xray_cursor.snapshots):
            area = area.shrink((0, 0, 1, 0))
            laid = zip(self._seats, table, strict=True)
            said = [f"{name} {' '.join(map(card_symbol, cards))}" for name, cards in laid if cards]
            end = canvas.text(1, area.bottom, "On the table  ", "normal bold")
            canvas.text_with_cards(
                end, area.bottom, fit_text("   ".join(said) or "nothing", area.right - end)
            )
        most = sum(len(it.cards) for it in xray_cursor.xray.dealt_snapshots)
        paint_piles(canvas, area, names, xray_cursor.snapshots, xray_cursor.change, most)
        canvas.fill(lesson, "panel")
        if xray_cursor.change:
            pile, change = xray_cursor.change
            title = f"{names[pile]}: {change.source.name}, {change.source.cost}".rstrip(", ")
            paint_change(canvas, lesson.shrink((0, 1, 0, 1)), title, change)
        else:
            _paint_rest(canvas, lesson.shrink((0, 1, 0, 1)), xray_cursor, names)

    def _paint_story(self, canvas: Canvas, xray_cursor: XrayCursor) -> None:
        if xray_cursor.is_back_at_deal:
            canvas.text(
                1, 0, fit_text("The piles are back where they began!", canvas.width), "gold bold"
            )
        else:
            said = (it.to_text(card_symbol) for it in self._narrate(xray_cursor.frame_trace.frame))
            canvas.text_with_cards(1, 0, fit_text(" ".join(said), canvas.width - 2))


def _paint_rest(
    canvas: Canvas, area: Region, xray_cursor: XrayCursor, names: Sequence[str]
) -> None:
    """A short deal is repeated here, so that a class can see whether it comes round again."""
    hands = [Sentence(tuple(it.cards.values())) for it in xray_cursor.xray.dealt_snapshots]
    began = "; ".join(
        name + hand.to_text(lambda card: f" {card_symbol(card)}")
        for name, hand in zip(names, hands, strict=True)
    )
    paragraphs = ["No pointer changes here." if xray_cursor.is_stepping else AT_REST]
    if len(began) < area.width:
        paragraphs = [f"As dealt: {began}.", *paragraphs]
    rows = [row for paragraph in paragraphs for row in wrap_text(paragraph, area.width)]
    for y, row in zip(area.line_range[int(area.height > 4) :], rows, strict=False):
        canvas.text_with_cards(area.x, y, row, "dim")
