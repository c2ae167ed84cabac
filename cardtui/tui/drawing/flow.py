"""Placing items from left to right, starting a new row whenever a row is full."""

from collections.abc import Sequence

from textual.geometry import Offset, Region


def wrap_into_rows(widths: Sequence[int], max_width: int, gap: int) -> list[list[int]]:
    """Split a list of items' widths into rows, with `gap` columns between neighbouring items.

    An item that is wider than `max_width` gets a row of its own.
    """
    rows: list[list[int]] = []
    for width in widths:
        if rows and _row_width([*rows[-1], width], gap) <= max_width:
            rows[-1].append(width)
        else:
            rows.append([width])
    return rows


def centred_rows(widths: Sequence[int], max_width: int, gap: int) -> list[Offset]:
    """Return each item's column and row number, with every row centred in `max_width` columns."""
    positions = []
    for row_number, row in enumerate(wrap_into_rows(widths, max_width, gap)):
        x = max((max_width - _row_width(row, gap)) // 2, 0)
        for width in row:
            positions.append(Offset(x, row_number))
            x += width + gap
    return positions


def flow_layout(
    widths: Sequence[int], area: Region, gap: int, height: int = 1
) -> list[Offset] | None:
    """Return each item's position in left-aligned rows, or None if the items do not fit an area.

    Every item is `height` rows tall. Rows of one-line items are double-spaced if there is room.
    """
    rows = wrap_into_rows(widths, area.width, gap)
    if len(rows) * height > area.height or max(widths, default=0) > area.width:
        return None

    is_double_spaced = height == 1 and 2 * len(rows) - 1 <= area.height
    row_step = 2 if is_double_spaced else height
    positions = []
    for row_number, row in enumerate(rows):
        x = area.x
        for width in row:
            positions.append(Offset(x, area.y + row_number * row_step))
            x += width + gap
    return positions


def _row_width(widths: Sequence[int], gap: int) -> int:
    """Return the columns taken by a row of items and the gaps between them."""
    return sum(widths) + gap * (len(widths) - 1)
