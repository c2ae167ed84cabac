"""The QR code that plain mode prints."""

import pytest

from cardtui.net import qr

LINK = "http://192.168.100.100:7352/#KX7M4P"


@pytest.mark.parametrize("width", [80, 60])
@pytest.mark.parametrize("is_fg_dark", [True, False])
def test_plain_modes_code_is_dark_on_light_whatever_the_terminals_colours(is_fg_dark, width):
    lines = qr.render_light_and_dark(LINK, width)
    # Each line of text shows two rows of squares. Here "#" stands for a square that looks dark.
    screen_rows = [
        "".join("#" if (block in fg_blocks) == is_fg_dark else "." for block in line)
        for line in lines
        for fg_blocks in ("█▀", "█▄")
    ]
    code = ["".join("#" if is_dark else "." for is_dark in row) for row in qr.qr_matrix(LINK)]
    assert max(map(len, lines)) <= width
    assert any(
        [row[x : x + len(code)] for row in screen_rows[y : y + len(code)]] == code
        for y in range(len(screen_rows))
        for x in range(width)
    )
