"""Several piles, one under another, as large as their room allows."""

from collections.abc import Sequence

from textual.geometry import Region

from cardtui.classroom.xray.changes import PileChange
from cardtui.classroom.xray.snapshot import PileSnapshot
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.widgets.xray.chain import CHIP, WRONG, Chain, draw_in_a_line, slots_for

NODES = (cards.EXTRA_LARGE, cards.LARGE, cards.MEDIUM, cards.CORNER)
ENOUGH_SLOTS = 7  # a hand, whole
ARROW_ROWS = 3  # between two piles; only the one that is changing needs more than one


def paint_piles(
    canvas: Canvas,
    area: Region,
    names: Sequence[str],
    pictures: Sequence[PileSnapshot],
    shown: tuple[int, PileChange] | None,
    most: int,
) -> None:
    """`shown` is a pile's number and its change. `most` is the longest that a pile can get."""
    side, chains = area.split_vertical(min(area.width // 5, 12))
    pitch, slots = (area.height - 1) // len(pictures), min(most, ENOUGH_SLOTS)
    fitting = (it for it in NODES if slots_for(chains.width, it) >= slots)
    node = next((it for it in fitting if it.height + ARROW_ROWS <= pitch), CHIP)
    is_roomy = node.height + ARROW_ROWS <= pitch
    spare = area.height - len(pictures) * ARROW_ROWS
    y = area.y
    for pile, (name, picture) in enumerate(zip(names, pictures, strict=True)):
        change = shown[1] if shown and shown[0] == pile else None
        name, fg = fit_text(name, side.width - 1), "gold bold" if change else "normal bold"
        if not (change or is_roomy or spare >= 2):
            canvas.text(side.x, y, name, fg)
            end = canvas.right_aligned_text(area.right, y, f" count {picture.count}", "dim")
            draw_in_a_line(canvas, Region(chains.x, y, end - chains.x, 1), picture)
            y += 1
            continue
        moved, wrong = (change.moved_pointers, change.wrong_pointer) if change else ((), None)
        chain = Chain(picture, chains.column_range, node, moved, wrong)
        usual = 2 if is_roomy or (change and area.height >= len(pictures) + 4) else 1
        below = usual if spare >= 2 else 0
        top = y + max(chain.above if pile == 0 or not is_roomy else 0, usual)
        middle, count = top + node.height // 2, fit_text(f"count {picture.count}", side.width)
        canvas.text(side.x, middle - 1, name, fg)
        canvas.text(side.x, middle, count, *(WRONG if wrong == "count" else ("dim",)))
        chain.draw(canvas, top)
        y += min(pitch, node.height + 5) if is_roomy else top - y + 1 + max(chain.below, below)
