"""The x-ray's picture: every pile, the change on show, and the code that made it."""

from collections.abc import Callable

from textual.geometry import Region, Size

from cardtui.core.contract import AnyFrame
from cardtui.core.words import Sentence, in_symbols
from cardtui.ui.art import cards
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import fit, wrap
from cardtui.ui.kit.painted import Painted
from cardtui.ui.xray.chain import CHIP, Chain, draw_in_a_line, rows_for
from cardtui.ui.xray.lens import Lens
from cardtui.xray.pointers import COSTS, Change, source_of

NODES = (cards.GRAND, cards.LARGE, cards.MEDIUM, cards.CORNER, CHIP)
FEWEST_SLOTS = 5  # of real cards; a chain that is mostly folded away shows nothing
AT_REST = "The arrows go through the game one change at a time, beside the line that makes it."


def lesson_room(size: Size) -> Region:
    """The foot of the window, above the status line, where the words and the code go."""
    height = size.height - 13 if size.height < 22 else 9 if size.height < 36 else 13
    return Region(0, size.height - 2 - height, size.width, height)


class XrayPanel(Painted):
    """It lies between the title and the status line."""

    def __init__(self, narrate: Callable[[AnyFrame], list[Sentence]]) -> None:
        super().__init__()
        self.lens: Lens | None = None
        self._narrate = narrate

    def paint(self, canvas: Canvas) -> None:
        if lens := self.lens:
            lesson = lesson_room(Size(canvas.width, canvas.height + 3)).translate((0, -1))
            story, piles = Region(0, 0, canvas.width, lesson.y).split_horizontal(1)
            self._paint_story(canvas, story, lens)
            _paint_piles(canvas, piles.shrink((0, 1, 0, 1)), lens)
            canvas.fill(lesson, "panel")
            if lens.change:
                _paint_change(canvas, lesson.shrink((0, 1, 0, 1)), lens, lens.change)
            else:
                _paint_rest(canvas, lesson.shrink((0, 1, 0, 1)), lens)

    def _paint_story(self, canvas: Canvas, row: Region, lens: Lens) -> None:
        if lens.has_come_round:
            canvas.text(
                1, row.y, fit("The piles are back where they began!", row.width), "gold bold"
            )
        else:
            said = (it.text(in_symbols) for it in self._narrate(lens.exposure.frame))
            canvas.prose(1, row.y, fit(" ".join(said), row.width - 2))


def _paint_piles(canvas: Canvas, room: Region, lens: Lens) -> None:
    pictures, change = lens.pictures, lens.change
    names, chains = room.split_vertical(min(room.width // 5, 12))
    each = room.height // len(pictures)
    fitting = (it for it in NODES if (it.width + 5) * FEWEST_SLOTS < chains.width or it == CHIP)
    node = next((it for it in fitting if rows_for(it) <= each), None)
    spare = room.height - len(pictures) + 1  # rows for the changing pile, if the rest have one each
    y = room.y + (min(each - rows_for(node), 1) if node else 0)
    for pile, picture in enumerate(pictures):
        focus = change.focus if change and change.pile == pile else None
        name = fit(lens.xray.names[pile], names.width - 1)
        ink = "ink bold" if focus is None else "gold bold"
        if node is None and focus is None:
            canvas.text(names.x, y, name, ink)
            end = canvas.right(room.right, y, f" count {picture.count}", "dim")
            draw_in_a_line(canvas, Region(chains.x, y, end - chains.x, 1), picture)
            y += 1
            continue
        size = node or CHIP
        canvas.text(names.x, y + size.height // 2, name, ink)
        canvas.text(
            names.x, y + size.height // 2 + 1, fit(f"count {picture.count}", names.width), "dim"
        )
        Chain(canvas, Region(chains.x, y, chains.width, each), size, picture, focus or ()).draw()
        y += min(each, rows_for(size) + 1) if node else min(rows_for(size), spare)


def _paint_change(canvas: Canvas, room: Region, lens: Lens, change: Change) -> None:
    name = f"{lens.xray.names[change.pile]}: {change.operation}, {COSTS[change.operation]}"
    canvas.text(room.x, room.y, fit(name, room.width), "gold bold")
    canvas.prose(room.x, room.y + 1, fit(change.words.text(in_symbols), room.width), "ink bold")
    code = room.shrink((3 if room.height > 4 else 2, 0, 0, 0))
    if room.height > 4:
        canvas.text(room.x, code.y - 1, "─ pile.py ".ljust(room.width, "─"), "line")
    source = source_of(change.operation)
    here = [number for number, _ in source].index(change.line_number)
    first = max(min(here - code.height // 2, len(source) - code.height), 0)
    for y, (number, text) in zip(code.line_range, source[first:], strict=False):
        if number == change.line_number:
            canvas.text(
                code.x, y, fit(f"▶{number:3} {text} ", code.width), "on-select bold", "select"
            )
        else:
            canvas.text(code.x, y, fit(f" {number:3} {text}", code.width), "dim")


def _paint_rest(canvas: Canvas, room: Region, lens: Lens) -> None:
    """A short deal is repeated here, so that a class can see whether it comes round again."""
    dealt = zip(lens.xray.names, lens.xray.dealt, strict=True)
    began = "; ".join(f"{name} {' '.join(map(in_symbols, it.cards))}" for name, it in dealt)
    paragraphs = ["No pointer changes here." if lens.is_stepping else AT_REST]
    if len(began) < room.width:
        paragraphs = [f"As dealt: {began}.", *paragraphs]
    rows = [row for paragraph in paragraphs for row in wrap(paragraph, room.width)]
    for y, row in zip(room.line_range[int(room.height > 4) :], rows, strict=False):
        canvas.prose(room.x, y, row, "dim")
