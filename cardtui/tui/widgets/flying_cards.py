"""Cards on their own: turned up in War, or on their way across the table."""

from collections.abc import Sequence

from textual.geometry import Offset, Region

from cardtui.core.cards import Card
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import CardSize, back_picture, stack_picture
from cardtui.tui.widgets.canvas_widget import CanvasWidget


class FlyingCards(CanvasWidget):
    """Cards in the air, fanned. They fill whole cells, so no felt shows where they cross others."""

    FAN = 4  # columns of each card that the next leaves uncovered

    def __init__(self) -> None:
        super().__init__()
        self.cards: Sequence[Card | None] = ()

    def fanned_size(self, card: CardSize) -> CardSize:
        return CardSize(card.width + self.FAN * (len(self.cards) - 1), card.height)

    def paint(self, canvas: Canvas) -> None:
        edge = int(
            canvas.palette.has_colour_blocks and canvas.height > 1
        )  # its half rows are left off
        size = CardSize(canvas.width - self.FAN * (len(self.cards) - 1), canvas.height + 2 * edge)
        for index, card in enumerate(self.cards):
            is_shaded = (len(self.cards) - index) % 2 == 0
            picture = (
                stack_picture((card,), size, canvas.palette, is_shaded=is_shaded) if card else None
            )
            canvas.paste(index * self.FAN, -edge, picture or back_picture(size, canvas.palette))


def move_clear_of(names: Sequence[Region], region: Region) -> Region:
    """The nearest place above or below at which a card covers nobody's name."""
    shifts = sorted(range(-region.height - 1, region.height + 2), key=abs)
    regions = (region.translate((0, shift)) for shift in shifts if region.y + shift >= 0)
    return next((it for it in regions if not any(map(it.overlaps, names))), region)


def region_centred_on(centre: Offset, size: CardSize) -> Region:
    return Region(centre.x - size.width // 2, centre.y - size.height // 2, *size)


def centre_of(region: Region) -> Offset:
    return Offset(region.x + region.width // 2, region.y + region.height // 2)


def eased_position(start: Offset, end: Offset, progress: float) -> Offset:
    """A point on the way, easing in and out as a hand would move."""
    eased = progress * progress * (3 - 2 * progress)
    return start + Offset(round((end.x - start.x) * eased), round((end.y - start.y) * eased))
