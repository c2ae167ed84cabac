"""Tests that compare each screen with a stored snapshot.

Every snapshot holds the screen's text. Those in `COLOURED` also hold one letter for each cell's
colours, and a legend. The rest leave colours out, so that a change of colour touches few files.

After a change that is meant, run `make snapshots` and read the difference.
"""

import os
from pathlib import Path
from string import ascii_letters, digits

import pytest

from tests.tui.scenes import SCENES, SCENES_WITH_PICTURES, scene

FOLDER = Path(__file__).parent / "snapshots"
# The characters that stand for the different styles in a snapshot's colours.
STYLE_MARKS = ascii_letters + digits + "!#$%&*+=?@" + "".join(map(chr, range(0xC0, 0x180)))

SMALL = (40, 16)
USUAL = (80, 24)
LARGE = (140, 45)
GAME_SCENES = ("go-fish", "six-seats", "war", "battle", "war-four", "battle-four", "eights")
OTHER_LARGE_SCENES = (
    "junior-choose",
    "junior-fish",
    "junior-result",
    "family-menu",
    "page",
    "review",
    "queues",
)
CASES = [
    *((name, USUAL) for name in SCENES),
    *((name, SMALL) for name in (*GAME_SCENES, "junior-choose")),
    *((name, LARGE) for name in (*GAME_SCENES, *OTHER_LARGE_SCENES)),
    ("faces", (120, 30)),
    ("eights-twenty", SMALL),
    ("eights-suit", SMALL),
    ("eights-six-seats", SMALL),
    ("eights", (50, 40)),
    ("go-fish", (63, 47)),
    ("go-fish", (200, 60)),
]

# Between them, these snapshots show each kind of card, picture, dialog and list.
COLOURED = {
    ("menu", USUAL),
    ("set-up", USUAL),
    ("history", USUAL),
    ("lobby", USUAL),
    ("page", USUAL),
    ("go-fish", SMALL),
    ("go-fish", USUAL),
    ("go-fish", LARGE),
    ("six-seats", USUAL),
    ("eights", USUAL),
    ("rank", USUAL),
    ("toss", USUAL),
    ("play-again", USUAL),
    ("review", USUAL),
    ("junior-choose", USUAL),
    ("junior-fish", USUAL),
    ("junior-result", USUAL),
    ("war-four", USUAL),
    ("war-result", USUAL),
    ("battle", USUAL),
    ("swapped", USUAL),
}
assert COLOURED.issubset(CASES)


def snapshot_path(name, size):
    width, height = size
    return FOLDER / f"{name}-{width}x{height}.txt"


def ascii_snapshot_path(name):
    return FOLDER / f"{name}-ascii.txt"


def screen_text(player):
    return "".join(f"{row.rstrip()}\n" for row in player.rows)


def screen_colours(player):
    """Return a mark for the style of each cell on the screen, followed by a legend of the marks."""
    mark_by_style = {}
    rows = []
    for segments in player.segments:
        row = ""
        for segment in segments:
            mark = mark_by_style.setdefault(str(segment.style), STYLE_MARKS[len(mark_by_style)])
            row += mark * segment.cell_length
        rows.append(row)

    legend = [f"{mark} {style}" for style, mark in mark_by_style.items()]
    return "\n".join(["", *rows, "", *legend, ""])


def assert_matches_snapshot(shown, path):
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "size"), CASES, ids=[snapshot_path(name, size).stem for name, size in CASES]
)
async def test_the_screen_looks_as_it_did_and_at_80x24_no_line_of_its_help_is_cut(name, size):
    async with scene(name, size) as player:
        shown = screen_text(player)
        if (name, size) in COLOURED:
            shown += screen_colours(player)

        # "?" would close the help screen, and would be typed into the name dialog.
        if size == USUAL and name not in ("help", "name"):
            await player.press("?")
            box = player.app.screen.box_region(player.app.size)
            assert "…" not in "".join(player.rows[box.y : box.bottom])
    assert_matches_snapshot(shown, snapshot_path(name, size))


@pytest.mark.parametrize("name", SCENES_WITH_PICTURES)
async def test_in_ascii_the_screen_looks_as_it_did(name, monkeypatch):
    # `to_ascii` is a fallback meant for players' names. Deleting it makes any use of it fail.
    monkeypatch.delattr("cardtui.tui.terminal.to_ascii")
    async with scene(name, ascii_only=True) as player:
        assert player.text.isascii()
        assert_matches_snapshot(screen_text(player), ascii_snapshot_path(name))


def test_no_snapshot_is_left_over_from_a_case_that_has_gone():
    expected = {snapshot_path(name, size) for name, size in CASES}
    expected |= {ascii_snapshot_path(name) for name in SCENES_WITH_PICTURES}
    assert set(FOLDER.glob("*.txt")) <= expected
