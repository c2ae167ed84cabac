"""An ask and its answer: the card that is wanted, and who said what."""

from textual.geometry import Region

from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit, width_of, wrap
from cardtui.tui.gofish.scene import Scene

SMALLEST = cards.CardSize(7, 6)  # that has room for a numeral


def draw_talk(canvas: Canvas, room: Region, scene: Scene) -> None:
    if scene.asked:
        size = max(cards.largest_within(room.width // 4, room.height - 1), SMALLEST)
        top = room.y + (room.height - size.height) // 2
        canvas.paste(room.x, max(top, 0), cards.asked_for(scene.asked, size, canvas.look))
        room = room.shrink((0, 0, 0, size.width + 1))
    speech = [(who, wrap(words, room.width - 4)) for who, words in scene.speech]
    # Room is kept for the answer, so that the question does not move when it comes.
    needed = sum(len(rows) + 3 for _, rows in speech[:1]) + 4
    if max(needed, sum(len(rows) + 3 for _, rows in speech)) > room.height:
        _as_strips(canvas, room, scene.speech)
        return
    y = room.y + max((room.height - needed - 1) // 2, 0)
    for index, (who, rows) in enumerate(speech):
        _bubble(canvas, Region(room.x, y, room.width, len(rows) + 3), who, rows, index)
        y += len(rows) + 3


def _as_strips(canvas: Canvas, room: Region, speech: list[tuple[str, str]]) -> None:
    y = room.y + max((room.height - 5) // 2, 0)
    for who, words in speech:
        canvas.name(room.x, y, fit(f"{who}:", room.width), "dim")
        rows = wrap(words, room.width - 2)
        for below, row in enumerate(rows, start=1):
            canvas.text(room.x, y + below, f" {row} ", "black", "chip")
        y += len(rows) + 1


def _bubble(canvas: Canvas, room: Region, who: str, rows: tuple[str, ...], index: int) -> None:
    width = max(map(width_of, rows)) + 4
    x = room.x + min(room.width - width, 1 + 10 * index)
    canvas.name(x + 1, room.y, fit(who, room.right - x - 1), "dim bold")
    bubble = Canvas(width, len(rows) + 2, canvas.look)
    cards.draw_blank(bubble)
    for y, row in enumerate(rows, start=1):
        bubble.text(2, y, row, "black")
    canvas.paste(x, room.y + 1, bubble)
