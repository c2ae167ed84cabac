import pytest

from cardtui.net import qr

LINK = "http://192.168.100.100:7352/#KX7M4P"


@pytest.mark.parametrize("width", [80, 60])
@pytest.mark.parametrize("is_ink_dark", [True, False])
def test_plain_modes_code_is_dark_on_light_whatever_the_terminals_colours(is_ink_dark, width):
    lines = qr.render_light_and_dark(LINK, width)
    seen = [
        "".join("#" if (block in inked) == is_ink_dark else "." for block in line)
        for line in lines
        for inked in ("█▀", "█▄")
    ]
    code = ["".join("#" if is_dark else "." for is_dark in row) for row in qr.qr_matrix(LINK)]
    assert max(map(len, lines)) <= width
    assert any(
        [row[x : x + len(code)] for row in seen[y : y + len(code)]] == code
        for y in range(len(seen))
        for x in range(width)
    )
