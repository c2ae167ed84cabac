"""Draws a link as a QR code, in characters that a terminal can show."""

from functools import lru_cache

import segno

# The width, in squares, of the light border that the QR standard requires round a code.
QUIET_ZONE = 4
# The characters that draw two QR squares, one above the other, in light text on a dark background.
# In order: neither square is dark, only the lower is dark, only the upper is dark, both are dark.
HALF_BLOCKS = "█▀▄ "


@lru_cache(4)
def qr_matrix(link: str, border: int = QUIET_ZONE) -> tuple[tuple[bool, ...], ...]:
    """Return a link's QR code as rows of squares, with True for each dark square."""
    code = segno.make_qr(link, error="l")
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=border))


def render_half_blocks(link: str, border: int = QUIET_ZONE, is_fg_dark: bool = False) -> list[str]:
    """Return a link's QR code as lines of text, with two rows of squares in each line.

    The lines set no colours. Pass `is_fg_dark` for a terminal whose text is dark on light.
    """
    rows = list(qr_matrix(link, border))
    # Each line of text draws two rows, but a QR code has an odd number of rows, so add a blank row.
    rows.append((False,) * len(rows))
    blocks = HALF_BLOCKS[::-1] if is_fg_dark else HALF_BLOCKS

    lines = []
    for upper_row, lower_row in zip(rows[::2], rows[1::2], strict=True):
        square_pairs = zip(upper_row, lower_row, strict=True)
        lines.append("".join(blocks[2 * upper + lower] for upper, lower in square_pairs))
    return lines


def render_light_and_dark(link: str, width: int) -> list[str]:
    """Return a link's QR code drawn twice: once for a dark terminal and once for a light terminal.

    Plain mode needs both drawings, because it sets no colours. The drawings are side by side if
    they fit in `width` columns, and otherwise one above the other.
    """
    on_dark = render_half_blocks(link)
    on_light = render_half_blocks(link, is_fg_dark=True)
    if 2 * len(on_dark[0]) >= width:
        return on_dark + on_light
    return [f"{left} {right}" for left, right in zip(on_dark, on_light, strict=True)]
