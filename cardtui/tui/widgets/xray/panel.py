"""The x-ray of a game: every pile, the change on show, and the code that made it."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import Cast, Sentence, in_symbols
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit, wrap
from cardtui.tui.widgets.canvas_widget import Painted
from cardtui.tui.widgets.xray.cursor import Lens
from cardtui.tui.widgets.xray.explanation import lesson_room_in, paint_change
from cardtui.tui.widgets.xray.piles import paint_piles

AT_REST = "The arrows go through the game one change at a time, beside the line that makes it."


class XrayPanel(Painted):
    """It lies between the title and the status line."""

    def __init__(self, narrate: Callable[[AnyFrame], list[Sentence]], cast: Cast) -> None:
        super().__init__()
        self.lens: Lens | None = None
        self._narrate, self._seats = narrate, cast.names

    def paint(self, canvas: Canvas) -> None:
        if not (lens := self.lens):
            return
        lesson = lesson_room_in(canvas)
        room, names = Region(1, 1, canvas.width - 2, lesson.y - 1), lens.xray.names(self._seats)
        self._paint_story(canvas, lens)
        if table := lens.exposure.table(lens.pictures):
            room = room.shrink((0, 0, 1, 0))
            laid = zip(self._seats, table, strict=True)
            said = [f"{name} {' '.join(map(in_symbols, cards))}" for name, cards in laid if cards]
            end = canvas.text(1, room.bottom, "On the table  ", "ink bold")
            canvas.prose(end, room.bottom, fit("   ".join(said) or "nothing", room.right - end))
        most = sum(len(it.cards) for it in lens.xray.dealt)
        paint_piles(canvas, room, names, lens.pictures, lens.change, most)
        canvas.fill(lesson, "panel")
        if lens.change:
            pile, change = lens.change
            title = f"{names[pile]}: {change.source.name}, {change.source.cost}".rstrip(", ")
            paint_change(canvas, lesson.shrink((0, 1, 0, 1)), title, change)
        else:
            _paint_rest(canvas, lesson.shrink((0, 1, 0, 1)), lens, names)

    def _paint_story(self, canvas: Canvas, lens: Lens) -> None:
        if lens.has_come_round:
            canvas.text(
                1, 0, fit("The piles are back where they began!", canvas.width), "gold bold"
            )
        else:
            said = (it.text(in_symbols) for it in self._narrate(lens.exposure.frame))
            canvas.prose(1, 0, fit(" ".join(said), canvas.width - 2))


def _paint_rest(canvas: Canvas, room: Region, lens: Lens, names: Sequence[str]) -> None:
    """A short deal is repeated here, so that a class can see whether it comes round again."""
    hands = [Sentence(tuple(it.cards.values())) for it in lens.xray.dealt]
    began = "; ".join(
        name + hand.text(lambda card: f" {in_symbols(card)}")
        for name, hand in zip(names, hands, strict=True)
    )
    paragraphs = ["No pointer changes here." if lens.is_stepping else AT_REST]
    if len(began) < room.width:
        paragraphs = [f"As dealt: {began}.", *paragraphs]
    rows = [row for paragraph in paragraphs for row in wrap(paragraph, room.width)]
    for y, row in zip(room.line_range[int(room.height > 4) :], rows, strict=False):
        canvas.prose(room.x, y, row, "dim")
