"""Each screen against a stored picture: its text, then a letter a cell for its colours.

After a change that is meant, run `make snapshots` and read the difference.
"""

import os
from pathlib import Path
from string import ascii_letters, digits

import pytest

from tests.tui.scenes import SCENES, SCENES_WITH_PICTURES, scene

FOLDER = Path(__file__).parent / "snapshots"
MARKS = ascii_letters + digits + "!#$%&*+=?@" + "".join(map(chr, range(0xC0, 0x180)))
TABLES = ("go-fish", "six-seats", "war", "battle", "war-four", "battle-four")
CASES = [(name, (80, 24)) for name in SCENES]
CASES += [(name, size) for name in TABLES for size in ((40, 16), (140, 45))]
CASES += [
    *((name, (140, 45)) for name in SCENES_WITH_PICTURES),
    ("junior-choose", (40, 16)),
    ("faces", (120, 30)),
    ("queues", (140, 45)),
    ("go-fish", (63, 47)),
    ("go-fish", (200, 60)),
]


def picture(player):
    legend = {}

    def letter(style):
        described = str(style)
        return legend.setdefault(described, MARKS[len(legend)])

    colours = [
        "".join(letter(part.style) * part.cell_length for part in row) for row in player.segments
    ]
    key = [f"{mark} {style}" for style, mark in legend.items()]
    return "\n".join([*(row.rstrip() for row in player.rows), "", *colours, "", *key, ""])


@pytest.mark.parametrize(("name", "size"), CASES, ids=[f"{n}-{w}x{h}" for n, (w, h) in CASES])
async def test_the_screen_looks_as_it_did_and_at_80x24_no_line_of_its_help_is_cut(name, size):
    path = FOLDER / f"{name}-{size[0]}x{size[1]}.txt"
    async with scene(name, size) as player:
        seen = picture(player)
        if size == (80, 24) and name not in ("help", "name"):
            await player.press("?")
            box = player.app.screen.box_region(player.app.size)
            assert "…" not in "".join(player.rows[box.y : box.bottom])
    compare(seen, path)


@pytest.mark.parametrize("name", SCENES_WITH_PICTURES)
async def test_in_ascii_the_screen_looks_as_it_did(name, monkeypatch):
    monkeypatch.delattr("cardtui.tui.terminal.to_ascii")  # the last resort, meant for names
    async with scene(name, ascii_only=True) as player:
        assert player.text.isascii()
        compare(picture(player), FOLDER / f"{name}-ascii.txt")


def compare(seen, path):
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(seen, encoding="utf-8")
    assert seen == path.read_text(encoding="utf-8")
