"""The foot of the x-ray: one change in words, beside the line that made it."""

from textual.geometry import Region, Size

from cardtui.classroom.xray.changes import PileChange
from cardtui.core.sentences import card_symbol
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, wrap_text

SIDE_BY_SIDE = 110  # columns


def explanation_area(size: Size) -> Region:
    """The foot of the window, above the status line, where the words and the code go."""
    usual = 9 if size.width < SIDE_BY_SIDE else 8
    height = size.height - 13 if size.height < 22 else usual if size.height < 36 else 13
    return Region(0, size.height - 2 - height, size.width, height)


def explanation_area_in(canvas: Canvas) -> Region:
    """The same, on a canvas that lies between the title and the status line."""
    return explanation_area(Size(canvas.width, canvas.height + 3)).translate((0, -1))


def paint_change(canvas: Canvas, area: Region, title: str, change: PileChange) -> None:
    is_wide = canvas.width >= SIDE_BY_SIDE
    width = area.width * 2 // 5 - 1 if is_wide else area.width
    heading = wrap_text(title, width) if is_wide else (fit_text(title, width),)
    rows = [*heading, *wrap_text(change.description.to_text(card_symbol), width)][: area.height - 1]
    for number, row in enumerate(rows):
        fg = "gold bold" if number < len(heading) else "normal bold"
        canvas.text_with_cards(area.x, area.y + number, row, fg)
    code = area.shrink((0, 0, 0, width + 1) if is_wide else (len(rows), 0, 0, 0))
    if code.height > 3:
        rule = fit_text(f"─ {change.source.file} ".ljust(code.width, "─"), code.width)
        canvas.text(code.x, code.y, rule, "line")
        code = code.shrink((1, 0, 0, 0))
    _paint_code(canvas, code, change)


def _paint_code(canvas: Canvas, area: Region, change: PileChange) -> None:
    """The `def` stays in sight, as it names the variables. The rest scrolls under it."""
    lines = change.source.lines
    kept = change.line, min(lines, default=0)
    nearest = sorted(lines, key=lambda number: (number not in kept, abs(number - change.line)))
    for y, number in enumerate(sorted(nearest[: area.height]), start=area.y):
        if number == change.line:
            text = fit_text(f"▶{number:3} {lines[number]} ", area.width)
            canvas.text(area.x, y, text, "on-select bold", "select")
        else:
            canvas.text(area.x, y, fit_text(f" {number:3} {lines[number]}", area.width), "dim")
