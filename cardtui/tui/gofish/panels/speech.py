"""An ask and its answer: the card that is wanted, and who said what."""

from textual.geometry import Region

from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, text_width, wrap_text
from cardtui.tui.gofish.scene import GoFishScene

SMALLEST = cards.CardSize(7, 6)  # that has room for a numeral


def draw_speech(canvas: Canvas, area: Region, scene: GoFishScene) -> None:
    if scene.asked_rank:
        size = max(cards.largest_size_within(area.width // 4, area.height - 1), SMALLEST)
        top = area.y + (area.height - size.height) // 2
        canvas.paste(
            area.x, max(top, 0), cards.rank_picture(scene.asked_rank, size, canvas.palette)
        )
        area = area.shrink((0, 0, 0, size.width + 1))
    speech = [(who, wrap_text(words, area.width - 4)) for who, words in scene.speech]
    # Room is kept for the answer, so that the question does not move when it comes.
    needed = sum(len(rows) + 3 for _, rows in speech[:1]) + 4
    if max(needed, sum(len(rows) + 3 for _, rows in speech)) > area.height:
        _as_strips(canvas, area, scene.speech)
        return
    y = area.y + max((area.height - needed - 1) // 2, 0)
    for index, (who, rows) in enumerate(speech):
        _bubble(canvas, Region(area.x, y, area.width, len(rows) + 3), who, rows, index)
        y += len(rows) + 3


def _as_strips(canvas: Canvas, area: Region, speech: list[tuple[str, str]]) -> None:
    y = area.y + max((area.height - 5) // 2, 0)
    for who, words in speech:
        canvas.player_name(area.x, y, fit_text(f"{who}:", area.width), "dim")
        rows = wrap_text(words, area.width - 2)
        for below, row in enumerate(rows, start=1):
            canvas.text(area.x, y + below, f" {row} ", "black", "label")
        y += len(rows) + 1


def _bubble(canvas: Canvas, area: Region, who: str, rows: tuple[str, ...], index: int) -> None:
    width = max(map(text_width, rows)) + 4
    x = area.x + min(area.width - width, 1 + 10 * index)
    canvas.player_name(x + 1, area.y, fit_text(who, area.right - x - 1), "dim bold")
    bubble = Canvas(width, len(rows) + 2, canvas.palette)
    cards.draw_blank(bubble)
    for y, row in enumerate(rows, start=1):
        bubble.text(2, y, row, "black")
    canvas.paste(x, area.y + 1, bubble)
