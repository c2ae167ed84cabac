"""Drawing the latest ask and its answer: a card of the wanted rank, and the players' speech."""

from textual.geometry import Region

from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text, text_width, wrap_text
from cardtui.tui.gofish.scene import GoFishScene

# The rows that a speech bubble needs besides its text: two edges and the speaker's name.
BUBBLE_EXTRA_ROWS = 3
BUBBLE_EXTRA_COLUMNS = 4  # The columns for a speech bubble's margins, left and right of the text.
# How many columns the answer's speech bubble is indented, relative to the ask's bubble.
ANSWER_INDENT = 10


def draw_speech(canvas: Canvas, area: Region, scene: GoFishScene) -> None:
    """Draw the rank that was asked for, and beside the rank the question and any answer.

    The speech is drawn in bubbles if they fit, and otherwise as plain strips of text.
    """
    if scene.asked_rank:
        card_size = cards.largest_size_within(area.width // 4, area.height - 1)
        card_size = max(card_size, cards.MIN_RANK_CARD_SIZE)
        top = max(area.y + (area.height - card_size.height) // 2, 0)
        canvas.paste(area.x, top, cards.rank_picture(scene.asked_rank, card_size, canvas.palette))
        area = area.shrink((0, 0, 0, card_size.width + 1))
    if not scene.speech:
        return

    max_line_width = area.width - BUBBLE_EXTRA_COLUMNS
    bubbles = [(speaker, wrap_text(text, max_line_width)) for speaker, text in scene.speech]
    heights = [len(lines) + BUBBLE_EXTRA_ROWS for _, lines in bubbles]
    # Reserve rows for a one-line answer even before there is one, so that the question's speech
    # bubble does not move when the answer appears.
    reserved_height = heights[0] + 1 + BUBBLE_EXTRA_ROWS
    if max(reserved_height, sum(heights)) > area.height:
        _draw_strips(canvas, area, scene.speech)
        return

    y = area.y + max((area.height - reserved_height - 1) // 2, 0)
    for index, (speaker, lines) in enumerate(bubbles):
        bubble_area = Region(area.x, y, area.width, heights[index])
        _draw_bubble(canvas, bubble_area, speaker, lines, indent=1 + ANSWER_INDENT * index)
        y += heights[index]


def _draw_strips(canvas: Canvas, area: Region, speech: list[tuple[str, str]]) -> None:
    """Draw each speaker's name with their words on the rows below, without speech bubbles."""
    y = area.y + max((area.height - 5) // 2, 0)
    for speaker, text in speech:
        canvas.player_name(area.x, y, fit_text(f"{speaker}:", area.width), "dim")
        y += 1
        for line in wrap_text(text, area.width - 2):
            canvas.text(area.x, y, f" {line} ", "black", "label")
            y += 1


def _draw_bubble(
    canvas: Canvas, area: Region, speaker: str, lines: tuple[str, ...], indent: int
) -> None:
    """Draw a speech bubble below the speaker's name, indented by up to `indent` columns."""
    width = max(map(text_width, lines)) + BUBBLE_EXTRA_COLUMNS
    x = area.x + min(area.width - width, indent)
    canvas.player_name(x + 1, area.y, fit_text(speaker, area.right - x - 1), "dim bold")

    bubble = Canvas(width, len(lines) + 2, canvas.palette)
    cards.draw_blank_card(bubble)
    for y, line in enumerate(lines, start=1):
        bubble.text(2, y, line, "black")
    canvas.paste(x, area.y + 1, bubble)
