"""Drawing of the x-ray's bottom part, which describes a change and shows the code that made it."""

from textual.geometry import Region, Size

from cardtui.classroom.xray.changes import PileChange
from cardtui.core.sentences import card_symbol
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, wrap_text

# The x-ray describes each linked-list step and shows its source code. In a window at least this
# wide, the code goes beside the description instead of below it.
MIN_SIDE_BY_SIDE_WIDTH = 110
# The rows at the top of a window that are taken by the title bar.
TITLE_ROWS = 1
# The rows at the bottom of a window that are taken by the status line and the key bar.
FOOTER_ROWS = 2


def explanation_area(window_size: Size) -> Region:
    """Return the region in which the x-ray describes a change to a pile and shows its code.

    The region is in window coordinates, and lies just above the status line.
    """
    if window_size.height < 22:
        # In a short window, take only the rows left after 13 are set aside for the piles, title
        # bar, status line and key bar.
        height = window_size.height - 13
    elif window_size.height >= 36:
        height = 13
    elif window_size.width < MIN_SIDE_BY_SIDE_WIDTH:
        height = 9
    else:
        height = 8
    return Region(0, window_size.height - FOOTER_ROWS - height, window_size.width, height)


def explanation_area_in(canvas: Canvas) -> Region:
    """Return the region of a canvas for the x-ray's description and code.

    The canvas must fill the window between the title bar and the status line.
    """
    window_size = Size(canvas.width, TITLE_ROWS + canvas.height + FOOTER_ROWS)
    return explanation_area(window_size).translate((0, -TITLE_ROWS))


def paint_change(canvas: Canvas, area: Region, title: str, change: PileChange) -> None:
    """Draw a title, the description of a change to a pile, and the code that made the change."""
    is_side_by_side = canvas.width >= MIN_SIDE_BY_SIDE_WIDTH
    if is_side_by_side:
        text_columns = area.width * 2 // 5 - 1
        title_rows = wrap_text(title, text_columns)
    else:
        text_columns = area.width
        title_rows = (fit_text(title, text_columns),)

    description_rows = wrap_text(change.description.to_text(card_symbol), text_columns)
    rows = [*title_rows, *description_rows][: area.height - 1]
    for index, row in enumerate(rows):
        fg = "gold bold" if index < len(title_rows) else "normal bold"
        canvas.text_with_cards(area.x, area.y + index, row, fg)

    if is_side_by_side:
        code_area = area.shrink((0, 0, 0, text_columns + 1))
    else:
        code_area = area.shrink((len(rows), 0, 0, 0))

    # Show the source file's name only if that leaves at least three rows for the code.
    if code_area.height > 3:
        file_line = f"─ {change.source.file} ".ljust(code_area.width, "─")
        canvas.text(code_area.x, code_area.y, fit_text(file_line, code_area.width), "line")
        code_area = code_area.shrink((1, 0, 0, 0))
    _paint_code(canvas, code_area, change)


def _paint_code(canvas: Canvas, area: Region, change: PileChange) -> None:
    """Draw the line of code that changed a pile, highlighted, with as many nearby lines as fit.

    The function's `def` line stays in view above the other lines, because it names the variables.
    """
    lines = change.source.lines
    def_line = min(lines, default=0)

    def importance(number: int) -> tuple[bool, int]:
        is_optional = number not in (change.line, def_line)
        return is_optional, abs(number - change.line)

    shown_numbers = sorted(lines, key=importance)[: area.height]
    for y, number in enumerate(sorted(shown_numbers), start=area.y):
        if number == change.line:
            text = fit_text(f"▶{number:3} {lines[number]} ", area.width)
            canvas.text(area.x, y, text, "on-select bold", "select")
        else:
            text = fit_text(f" {number:3} {lines[number]}", area.width)
            canvas.text(area.x, y, text, "dim")
