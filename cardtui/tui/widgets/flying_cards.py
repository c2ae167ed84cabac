"""The widget for cards that are moving across the table, and the geometry of their movement."""

from collections.abc import Sequence

from textual.geometry import Offset, Region

from cardtui.core.cards import Card
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import CardSize, back_picture, stack_picture
from cardtui.tui.widgets.canvas_widget import CanvasWidget


class FlyingCards(CanvasWidget):
    """A widget that shows moving cards, fanned out from left to right.

    The cards fill whole cells, so that no table colour shows when they pass over other cards.
    """

    # The number of columns of each card that the next card leaves uncovered.
    FAN_COLUMNS = 4

    def __init__(self) -> None:
        super().__init__()
        # The cards to show, from left to right. None is a face-down card.
        self.cards: Sequence[Card | None] = ()

    @property
    def _fan_width(self) -> int:
        """The number of columns by which the fan of cards is wider than one card."""
        return self.FAN_COLUMNS * (len(self.cards) - 1)

    def fanned_size(self, card_size: CardSize) -> CardSize:
        """Return the size of the whole fan of overlapping cards, given the size of one card."""
        return CardSize(card_size.width + self._fan_width, card_size.height)

    def region_near(
        self, centre: Offset, card_size: CardSize, name_regions: Sequence[Region]
    ) -> Region:
        """Return a region for the fan of cards, near `centre` but clear of the players' names."""
        fan_region = region_centred_on(centre, self.fanned_size(card_size))
        return move_clear_of(name_regions, fan_region)

    def paint(self, canvas: Canvas) -> None:
        # A card picture's top and bottom rows are half card and half background. That background
        # would show as a stripe across any card underneath, so draw those two rows just outside the
        # canvas, where they are cut off.
        has_half_row_edges = canvas.palette.has_colour_blocks and canvas.height > 1
        edge_rows = 1 if has_half_row_edges else 0
        size = CardSize(canvas.width - self._fan_width, canvas.height + 2 * edge_rows)

        for index, card in enumerate(self.cards):
            if card is None:
                picture = back_picture(size, canvas.palette)
            else:
                picture = self.face_picture(index, size)
            canvas.paste(index * self.FAN_COLUMNS, -edge_rows, picture)

    def face_picture(self, index: int, size: CardSize) -> Canvas:
        """Return the picture of one of the face-up cards. Every second card is shaded."""
        card = self.cards[index]
        assert card
        is_shaded = (len(self.cards) - index) % 2 == 0
        return stack_picture((card,), size, self.app.palette, is_shaded=is_shaded)


def move_clear_of(name_regions: Sequence[Region], region: Region) -> Region:
    """Return a moving card's region, shifted up or down so that it covers no player's name.

    The shift is as small as possible. If no nearby position is clear, the region is unchanged.
    """
    max_shift = region.height + 1
    for shift in sorted(range(-max_shift, max_shift + 1), key=abs):
        shifted = region.translate((0, shift))
        if shifted.y >= 0 and not any(shifted.overlaps(name) for name in name_regions):
            return shifted
    return region


def region_centred_on(centre: Offset, size: CardSize) -> Region:
    """Return the region of the given size whose middle cell is `centre`."""
    return Region(centre.x - size.width // 2, centre.y - size.height // 2, *size)


def centre_of(region: Region) -> Offset:
    """Return the middle cell of a region."""
    return Offset(region.x + region.width // 2, region.y + region.height // 2)


def eased_position(start: Offset, end: Offset, progress: float) -> Offset:
    """Return the position at `progress` (0 to 1) of a movement that starts and ends slowly."""
    # This formula is the "smoothstep" curve, whose slope is zero at both 0 and 1.
    eased = progress * progress * (3 - 2 * progress)
    return start + Offset(round((end.x - start.x) * eased), round((end.y - start.y) * eased))
