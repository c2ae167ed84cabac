"""A link as a QR code."""

from functools import lru_cache

import segno

QUIET_ZONE = 4  # light modules all round, as the standard asks
HALF_BLOCKS = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}


@lru_cache(4)
def modules(link: str, border: int = QUIET_ZONE) -> tuple[tuple[bool, ...], ...]:
    """Row by row, whether each square is dark."""
    code = segno.make_qr(link, error="l")
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=border))


def in_half_blocks(link: str, border: int = QUIET_ZONE) -> list[str]:
    """Two rows of squares to a line, in light ink on a dark ground."""
    rows = [*modules(link, border)]
    rows.append((False,) * len(rows))  # A code always has an odd number of rows.
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(HALF_BLOCKS[pair] for pair in zip(*two, strict=True)) for two in pairs]
