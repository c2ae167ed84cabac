"""The computers' faces, painted as the court cards are. Each level has a hat of its own."""

from typing import Literal

from cardtui.ui.art import sprites
from cardtui.ui.art.canvas import Canvas

Mood = Literal["calm", "asking", "glad", "sad"]
WIDTH = 7

# The hat's colour, and its four rows. A small face has room for only the lower two.
HATS = {
    "gentle": ("weave", ".#...#. .##c##. .#hhh#. hhhhhhh"),
    "random": ("fish", "c..c..c #..#..# .#.#.#. #######"),
    "forgetful": ("ripple", "....##w ...##.. ..####. wwwwwww"),
    "memory": ("theirs", "....... ...#... ####### .#####c"),
    "expert": ("red", "....... c..c..c c.c#c.c ccccccc"),
    "": ("dim", "...l... ...#... .#####. #######"),  # someone's own bot
}
EYES = "hsksksh"
MOUTHS: dict[Mood, str] = {
    "calm": "sssssss sslllss .sssss.",
    "asking": "sssssss ssslsss .sssss.",
    "glad": "slsssls sslllss .sssss.",
    "sad": "sstssss sslllss .lsssl.",
}
PAINTS = sprites.PAINTS | {"l": "hair", "t": "ripple"}
IN_LINES: dict[Mood, str] = {"calm": "(o_o)", "asking": "(o.o)", "glad": "(^o^)", "sad": "(;_;)"}


def face_size(rows: int) -> tuple[int, int]:
    """The columns and rows of the largest face that fits in so many rows, three or more."""
    return (2 * WIDTH, 10) if rows >= 10 else (WIDTH, 5 if rows >= 5 else 3)


def draw_face(canvas: Canvas, x: int, y: int, rows: int, level: str, mood: Mood) -> None:
    width, height = face_size(rows)
    y += (rows - height) // 2
    if not canvas.look.solid:
        for row, line in enumerate(("_/^\\_", IN_LINES[mood], "/   \\"), y + height // 2 - 1):
            canvas.text(x + (width - 5) // 2, row, line, "ink bold")
        return
    colour, hat = HATS.get(level, HATS[""])
    dots = [*hat.split(), EYES, *MOUTHS[mood].split(), ".#www#.", "###c###"]
    shown = dots if height > 3 else dots[2:8]
    canvas.pixels(x, y, sprites.painted(" ".join(shown), colour, width // WIDTH, PAINTS))
