"""The x-ray panel, which shows a game's piles, the current change, and the code that made it."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import PlayerNames, Sentence, card_symbol
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, wrap_text
from cardtui.tui.widgets.canvas_widget import CanvasWidget
from cardtui.tui.widgets.xray.cursor import XrayCursor
from cardtui.tui.widgets.xray.explanation import explanation_area_in, paint_change
from cardtui.tui.widgets.xray.piles import paint_piles

ARROW_KEYS_HINT = "Press ← or → to see each change to a list, and the line of code that makes it."


class XrayPanel(CanvasWidget):
    """The widget that shows the x-ray: a view of the game's piles as linked lists.

    It fills the window between the title bar and the status line. `narrate` returns the sentences
    that describe a game event, which are shown on the top row.
    """

    def __init__(
        self, narrate: Callable[[AnyFrame], list[Sentence]], player_names: PlayerNames
    ) -> None:
        super().__init__()
        # Tracks which moment of the game to show. It is None while the linked-list x-ray is off.
        self.xray_cursor: XrayCursor | None = None
        self._narrate = narrate
        self._seat_names = player_names.by_seat

    def paint(self, canvas: Canvas) -> None:
        cursor = self.xray_cursor
        if cursor is None:
            return

        explanation = explanation_area_in(canvas)
        piles_area = Region(1, 1, canvas.width - 2, explanation.y - 1)
        pile_names = cursor.xray.pile_names(self._seat_names)
        self._paint_narration(canvas, cursor)

        if cards_by_seat := cursor.frame_trace.cards_on_table(cursor.snapshots):
            piles_area = piles_area.shrink((0, 0, 1, 0))
            self._paint_cards_on_table(canvas, piles_area, cards_by_seat)

        card_count = sum(len(snapshot.cards) for snapshot in cursor.xray.dealt_snapshots)
        paint_piles(canvas, piles_area, pile_names, cursor.snapshots, cursor.change, card_count)

        canvas.fill(explanation, "panel")
        text_area = explanation.shrink((0, 1, 0, 1))
        if cursor.change:
            pile_index, change = cursor.change
            # `cost` is the method's running time, such as "O(1)". A student's method has none,
            # which leaves a trailing comma to strip from the title.
            title = f"{pile_names[pile_index]}: {change.source.name}, {change.source.cost}"
            paint_change(canvas, text_area, title.rstrip(", "), change)
        else:
            _paint_no_change(canvas, text_area, cursor, pile_names)

    def _paint_narration(self, canvas: Canvas, cursor: XrayCursor) -> None:
        """Describe, on the top row, the game event whose effect on the piles is being shown.

        If the piles have returned to exactly how they were dealt, say that instead.
        """
        if cursor.is_back_at_deal:
            text = fit_text("The piles are back where they began!", canvas.width)
            canvas.text(1, 0, text, "gold bold")
        else:
            sentences = self._narrate(cursor.frame_trace.frame)
            text = " ".join(sentence.to_text(card_symbol) for sentence in sentences)
            canvas.text_with_cards(1, 0, fit_text(text, canvas.width - 2))

    def _paint_cards_on_table(
        self, canvas: Canvas, piles_area: Region, cards_by_seat: list[list[Card]]
    ) -> None:
        """Below the piles, list the cards that have been played and are not in any pile."""
        descriptions = []
        for name, cards in zip(self._seat_names, cards_by_seat, strict=True):
            if cards:
                symbols = " ".join(map(card_symbol, cards))
                descriptions.append(f"{name} {symbols}")
        text = "   ".join(descriptions) or "nothing"

        y = piles_area.bottom
        x = canvas.text(1, y, "On the table  ", "normal bold")
        canvas.text_with_cards(x, y, fit_text(text, piles_area.right - x))


def _paint_no_change(
    canvas: Canvas, area: Region, cursor: XrayCursor, pile_names: Sequence[str]
) -> None:
    """Write a hint at the bottom of the x-ray, when there is no linked-list step to explain.

    The piles as first dealt are listed too, if they are short enough, so that students can see
    whether the game returns to its starting position.
    """
    dealt_piles = []
    for name, snapshot in zip(pile_names, cursor.xray.dealt_snapshots, strict=True):
        cards = Sentence(tuple(snapshot.cards.values()))
        dealt_piles.append(name + cards.to_text(lambda card: f" {card_symbol(card)}"))
    deal = "; ".join(dealt_piles)

    rows: list[str] = []
    if len(deal) < area.width:
        rows += wrap_text(f"As dealt: {deal}.", area.width)
    hint = "No pointer changes here." if cursor.is_stepping else ARROW_KEYS_HINT
    rows += wrap_text(hint, area.width)

    top_margin = 1 if area.height > 4 else 0
    for y, row in zip(area.line_range[top_margin:], rows, strict=False):
        canvas.text_with_cards(area.x, y, row, "dim")
