"""One card on its own: turned up in War, or on its way across the table."""

from textual.geometry import Offset, Region

from cardtui.core.cards import Card
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.cards import CardSize, card_picture, largest_within
from cardtui.ui.kit.painted import Painted


class CardWidget(Painted):
    """It takes its size from the room that it is given. A card of None is face down."""

    def __init__(self) -> None:
        super().__init__()
        self.card: Card | None = None
        self.chosen = False

    def paint(self, canvas: Canvas) -> None:
        size = largest_within(canvas.width, canvas.height)
        canvas.paste(0, 0, card_picture(self.card, size, canvas.look, self.chosen))


def card_at(centre: Offset, size: CardSize) -> Region:
    return Region(centre.x - size.width // 2, centre.y - size.height // 2, *size)


def centre_of(region: Region) -> Offset:
    return Offset(region.x + region.width // 2, region.y + region.height // 2)


def between(start: Offset, end: Offset, progress: float) -> Offset:
    """A point on the way, easing in and out as a hand would move."""
    eased = progress * progress * (3 - 2 * progress)
    return start + Offset(round((end.x - start.x) * eased), round((end.y - start.y) * eased))
