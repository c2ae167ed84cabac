"""A link as a QR code."""

from functools import lru_cache

import segno

QUIET_ZONE = 4  # light modules all round, as the standard asks
HALF_BLOCKS = "█▀▄ "  # in light ink: neither square is dark, the lower, the upper, both


@lru_cache(4)
def qr_matrix(link: str, border: int = QUIET_ZONE) -> tuple[tuple[bool, ...], ...]:
    """Row by row, whether each square is dark."""
    code = segno.make_qr(link, error="l")
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=border))


def render_half_blocks(link: str, border: int = QUIET_ZONE, is_ink_dark: bool = False) -> list[str]:
    """Two rows of squares to a line. The ink is the terminal's own."""
    rows = [*qr_matrix(link, border)]
    rows.append((False,) * len(rows))  # A code always has an odd number of rows.
    blocks = HALF_BLOCKS[::-1] if is_ink_dark else HALF_BLOCKS
    return [
        "".join(blocks[2 * upper + lower] for upper, lower in zip(*two, strict=True))
        for two in zip(rows[::2], rows[1::2], strict=True)
    ]


def render_light_and_dark(link: str, width: int) -> list[str]:
    """With no colours to set, the code is drawn both ways: side by side, if there is room."""
    on_dark, on_light = render_half_blocks(link), render_half_blocks(link, is_ink_dark=True)
    if 2 * len(on_dark[0]) >= width:
        return [*on_dark, *on_light]
    return [f"{left} {right}" for left, right in zip(on_dark, on_light, strict=True)]
