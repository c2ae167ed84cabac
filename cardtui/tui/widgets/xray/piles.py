"""Drawing several piles of cards as linked lists, one below another, for the x-ray panel.

The nodes are drawn as large as the space allows.
"""

from collections.abc import Sequence

from textual.geometry import Region

from cardtui.classroom.xray.changes import PileChange
from cardtui.classroom.xray.snapshot import PileSnapshot
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import CardSize
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.widgets.xray.chain import (
    ERROR_STYLE,
    ONE_ROW_NODE,
    Chain,
    count_slots,
    draw_pile_on_one_row,
)

# The card sizes at which the x-ray can draw a node, largest first.
NODE_SIZES = (cards.EXTRA_LARGE, cards.LARGE, cards.MEDIUM, cards.CORNER)
# The x-ray draws nodes small enough for this many to fit side by side, so that every card of a
# newly dealt hand is visible.
WANTED_SLOTS = 7
# The rows that a pile drawn as a linked list needs for labels and arrows, besides its nodes' rows.
ARROW_ROWS = 3
# The most rows left between two piles when there is space to spare.
MAX_ROWS_BETWEEN_PILES = 5
# The greatest width of the margin to the left of the piles, which shows each pile's name and size.
MAX_NAME_COLUMNS = 12


def paint_piles(
    canvas: Canvas,
    area: Region,
    names: Sequence[str],
    snapshots: Sequence[PileSnapshot],
    shown_change: tuple[int, PileChange] | None,
    max_pile_length: int,
) -> None:
    """Draw each pile as a chain of linked-list nodes, with its name and size at the left.

    `shown_change` gives the index of the pile whose pointers are being updated, and the update to
    highlight. If the area is too short, each of the other piles is drawn as one line of text.
    """
    name_area, chain_area = area.split_vertical(min(area.width // 5, MAX_NAME_COLUMNS))
    pile_count = len(snapshots)
    rows_per_pile = (area.height - 1) // pile_count
    node_size = _choose_node_size(chain_area.width, rows_per_pile, max_pile_length)

    # Whether every pile has room for its nodes and for all the rows of labels and arrows.
    is_roomy = node_size.height + ARROW_ROWS <= rows_per_pile
    # Whether every pile has three rows: one for its nodes drawn as text, and two for its arrows.
    fits_all_chains = area.height - pile_count * ARROW_ROWS >= 2
    # Whether the pile being altered has room for two rows of labels (such as "head") above it, once
    # every other pile has shrunk to a single row.
    fits_tall_labels = area.height >= pile_count + 4

    y = area.y
    for index, (name, snapshot) in enumerate(zip(names, snapshots, strict=True)):
        change = shown_change[1] if shown_change and shown_change[0] == index else None
        name = fit_text(name, name_area.width - 1)
        name_fg = "gold bold" if change else "normal bold"

        if not (change or is_roomy or fits_all_chains):
            canvas.text(name_area.x, y, name, name_fg)
            count_x = canvas.right_aligned_text(area.right, y, f" count {snapshot.count}", "dim")
            row = Region(chain_area.x, y, count_x - chain_area.x, 1)
            draw_pile_on_one_row(canvas, row, snapshot)
            y += 1
            continue

        moved_pointers = change.moved_pointers if change else ()
        wrong_pointer = change.wrong_pointer if change else None
        chain = Chain(snapshot, chain_area.column_range, node_size, moved_pointers, wrong_pointer)

        # Leave rows above the nodes for labels such as "head". With plenty of room, every pile
        # after the first gets a fixed margin, to keep the piles evenly spaced. Any labels that need
        # more rows reach up into the gap above.
        margin = 2 if is_roomy or (change and fits_tall_labels) else 1
        rows_above = margin if is_roomy and index > 0 else max(chain.rows_above, margin)
        top = y + rows_above

        middle_row = top + node_size.height // 2
        canvas.text(name_area.x, middle_row - 1, name, name_fg)
        _draw_count(canvas, name_area, middle_row, snapshot, is_wrong=wrong_pointer == "count")
        chain.draw(canvas, top)

        if is_roomy:
            y += min(rows_per_pile, node_size.height + MAX_ROWS_BETWEEN_PILES)
        else:
            min_rows_below = margin if fits_all_chains else 0
            y = top + ONE_ROW_NODE.height + max(chain.rows_below, min_rows_below)


def _choose_node_size(width: int, rows_per_pile: int, max_pile_length: int) -> CardSize:
    """Return the largest card size at which a pile's linked-list nodes fit.

    A node with its labels and arrows must fit in `rows_per_pile`. Across `width` there must be room
    for WANTED_SLOTS nodes, or for `max_pile_length` nodes if that is fewer.
    """
    wanted_slots = min(max_pile_length, WANTED_SLOTS)
    for size in NODE_SIZES:
        if count_slots(width, size) >= wanted_slots and size.height + ARROW_ROWS <= rows_per_pile:
            return size
    return ONE_ROW_NODE


def _draw_count(
    canvas: Canvas, name_area: Region, y: int, snapshot: PileSnapshot, is_wrong: bool
) -> None:
    """Write the number of cards that a pile says it holds, drawn as an error if `is_wrong`."""
    text = fit_text(f"count {snapshot.count}", name_area.width)
    if is_wrong:
        canvas.text(name_area.x, y, text, *ERROR_STYLE)
    else:
        canvas.text(name_area.x, y, text, "dim")
