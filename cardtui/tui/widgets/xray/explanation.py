"""The foot of the x-ray: one change in words, beside the line that made it."""

from textual.geometry import Region, Size

from cardtui.classroom.xray.changes import Change
from cardtui.core.sentences import in_symbols
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit, wrap

SIDE_BY_SIDE = 110  # columns


def lesson_room(size: Size) -> Region:
    """The foot of the window, above the status line, where the words and the code go."""
    usual = 9 if size.width < SIDE_BY_SIDE else 8
    height = size.height - 13 if size.height < 22 else usual if size.height < 36 else 13
    return Region(0, size.height - 2 - height, size.width, height)


def lesson_room_in(canvas: Canvas) -> Region:
    """The same, on a canvas that lies between the title and the status line."""
    return lesson_room(Size(canvas.width, canvas.height + 3)).translate((0, -1))


def paint_change(canvas: Canvas, room: Region, title: str, change: Change) -> None:
    is_wide = canvas.width >= SIDE_BY_SIDE
    width = room.width * 2 // 5 - 1 if is_wide else room.width
    heading = wrap(title, width) if is_wide else (fit(title, width),)
    rows = [*heading, *wrap(change.words.text(in_symbols), width)][: room.height - 1]
    for number, row in enumerate(rows):
        ink = "gold bold" if number < len(heading) else "ink bold"
        canvas.prose(room.x, room.y + number, row, ink)
    code = room.shrink((0, 0, 0, width + 1) if is_wide else (len(rows), 0, 0, 0))
    if code.height > 3:
        rule = fit(f"─ {change.source.file} ".ljust(code.width, "─"), code.width)
        canvas.text(code.x, code.y, rule, "line")
        code = code.shrink((1, 0, 0, 0))
    _paint_code(canvas, code, change)


def _paint_code(canvas: Canvas, room: Region, change: Change) -> None:
    """The `def` stays in sight, as it names the variables. The rest scrolls under it."""
    lines = change.source.lines
    kept = change.line, min(lines, default=0)
    nearest = sorted(lines, key=lambda number: (number not in kept, abs(number - change.line)))
    for y, number in enumerate(sorted(nearest[: room.height]), start=room.y):
        if number == change.line:
            text = fit(f"▶{number:3} {lines[number]} ", room.width)
            canvas.text(room.x, y, text, "on-select bold", "select")
        else:
            canvas.text(room.x, y, fit(f" {number:3} {lines[number]}", room.width), "dim")
