"""Drawing the pairs and books that a player has won, face up and as large as their area allows."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from textual.geometry import Offset, Region

from cardtui.core.cards import Card
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.card_labels import key_for_rank
from cardtui.tui.drawing.cards import CardSize
from cardtui.tui.drawing.flow import flow_layout
from cardtui.tui.drawing.palette import Palette

CardSet = tuple[Card, ...]  # The cards of one pair or book.
# The won pairs or books that are drawn as one picture: usually just one or, to save space, both
# pairs of a rank.
SetGroup = tuple[CardSet, ...]

TINY = CardSize(3, 3)
CARD_SIZES = (cards.LARGE, cards.CORNER, CardSize(4, 4), TINY)


def draw_sets(canvas: Canvas, area: Region, sets: Sequence[CardSet]) -> None:
    """Draw won sets in an area, as card pictures if they all fit and otherwise as text labels."""
    if placed_pictures := _place_pictures(area, sets, canvas.palette):
        for position, picture in placed_pictures:
            canvas.paste(position.x, position.y, picture)
    elif sets:
        _draw_labels(canvas, area, sets)


def sets_fit_as_cards(area: Region, sets: Sequence[CardSet], palette: Palette) -> bool:
    """Return whether an area is large enough to show all these sets as card pictures."""
    return not sets or bool(_place_pictures(area, sets, palette))


def _place_pictures(
    area: Region, sets: Sequence[CardSet], palette: Palette
) -> list[tuple[Offset, Canvas]]:
    """Return the position and picture of each set, at the largest card size that fits an area.

    As a last resort, both pairs of a rank share a picture. Return an empty list if nothing fits.
    """
    one_set_each: list[SetGroup] = [(card_set,) for card_set in sets]
    attempts = [(size, one_set_each) for size in CARD_SIZES]
    attempts.append((TINY, _group_sets_by_rank(sets)))

    for size, groups in attempts:
        pictures = [_group_picture(group, size, palette) for group in groups]
        widths = [picture.width for picture in pictures]
        height = max((picture.height for picture in pictures), default=0)
        # In colour, the smallest card pictures need no gap between them, because each already has a
        # blank margin half a column wide on its left.
        gap = 0 if size == TINY and palette.has_colour_blocks else 1
        if positions := flow_layout(widths, area, gap, height):
            return list(zip(positions, pictures, strict=True))
    return []


def _group_sets_by_rank(sets: Sequence[CardSet]) -> list[SetGroup]:
    """Group the won pairs or books by rank, lowest rank first."""
    ordered = sorted(sets, key=lambda card_set: card_set[0].rank)
    return [tuple(group) for _, group in groupby(ordered, lambda card_set: card_set[0].rank)]


@lru_cache(256)
def _group_picture(group: SetGroup, size: CardSize, palette: Palette) -> Canvas:
    """Return the picture of a won set, or of two pairs of one rank.

    A large picture shows every card. A smaller picture shows a single card, which in colour has
    the edge of a second card behind it.
    """
    first_set = group[0]
    if size == cards.LARGE:
        return cards.stack_picture(first_set, size, palette)

    width = max(size.width, len(first_set[0].rank.label) + 2)
    face = _small_card_face(group, CardSize(width, size.height), palette)

    edge_width = 1 if palette.has_colour_blocks else 0
    picture = Canvas(width + edge_width, size.height, palette)
    if edge_width:
        for y in range(1, size.height - 1):
            picture.text(0, y, "▐", "back-pattern")
    picture.paste(edge_width, 0, face)
    return picture


def _small_card_face(group: SetGroup, size: CardSize, palette: Palette) -> Canvas:
    """Return one small card that shows a set's rank, and its suits if they all fit.

    When one card stands for two won pairs of the same rank, the card shows the number of pairs.
    """
    first_set = group[0]
    face = Canvas(size.width, size.height, palette)
    cards.draw_blank_card(face)
    face.text(1, 1, first_set[0].rank.label, "black bold")

    suits_per_row = 2
    # The card's top edge, bottom edge and rank each take a row, and the suits get the other rows.
    suit_rows = size.height - 3
    if len(first_set) <= suits_per_row * suit_rows:
        column_step = size.width - 3
        for index, card in enumerate(first_set):
            row, column = divmod(index, suits_per_row)
            fg = palette.suit_colour(card.suit)
            face.text(1 + column * column_step, 2 + row, card.suit.symbol, fg)

    if len(group) > 1:
        multiplier = f"×{len(group)}".rjust(3).ljust(size.width)
        face.text(0, size.height - 1, multiplier, "blue", "card")
    return face


def _draw_labels(canvas: Canvas, area: Region, sets: Sequence[CardSet]) -> None:
    """Draw each set as a text label of its rank, always with a gap between two labels.

    Sets that do not fit are replaced with a count, such as "+3".
    """
    padded = [f" {card_set[0].rank.label} " for card_set in sets]
    narrow = [key_for_rank(card_set[0].rank) for card_set in sets]
    truncated = [[*narrow[:-omitted], f"+{omitted}"] for omitted in range(2, len(sets) + 1)]
    # Keep the area's last column free, because every second row of labels will be shifted one
    # column to the right.
    label_area = area.shrink((0, 1, 0, 0))

    for labels in (padded, narrow, *truncated):
        positions = flow_layout([len(label) for label in labels], label_area, gap=1)
        if positions is None:
            continue
        # Fall back to narrower rank labels if the padded ones would lie on adjacent rows, where
        # their backgrounds would merge into one block of colour.
        has_adjacent_rows = any(position.y == area.y + 1 for position in positions)
        if labels is padded and has_adjacent_rows:
            continue

        for (x, y), label in zip(positions, labels, strict=True):
            # Shifting every second row keeps each label from touching the label above.
            shift = (y - area.y) % 2
            if label.startswith("+"):
                canvas.text(x + shift, y, label, "dim")
            else:
                canvas.text(x + shift, y, label, "black bold", "label")
        return
