"""Cards drawn as short text labels, for areas that are too small for card pictures."""

from collections.abc import Sequence
from itertools import groupby

from textual.geometry import Offset, Region

from cardtui.core.cards import Card, Rank
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text


def group_by_rank(hand: Sequence[Card]) -> list[tuple[Card, ...]]:
    """Split a hand, which must be sorted by rank, into a group of cards for each rank."""
    return [tuple(cards) for _, cards in groupby(hand, lambda card: card.rank)]


def key_for_rank(rank: Rank) -> str:
    """Return the single character that is typed to ask for a rank. A ten is "T"."""
    return "T" if rank is Rank.TEN else rank.label


def label_with_suits(cards: Sequence[Card]) -> str:
    """Return a label for cards of one rank: the rank and then each suit, as in "7♣♥"."""
    return cards[0].rank.label + "".join(card.suit.symbol for card in cards)


def flow_layout(
    widths: Sequence[int], area: Region, gap: int, height: int = 1
) -> list[Offset] | None:
    """Place items from left to right in an area, starting a new row whenever a row is full.

    Return each item's position, or None if the items do not all fit. Every item is `height` rows
    tall. Rows of one-line items are double-spaced if there is room.
    """
    positions = []
    x = y = 0
    for width in widths:
        if x > 0 and x + width > area.width:
            x = 0
            y += height
        positions.append(Offset(x, y))
        x += width + gap

    if y + height > area.height or max(widths, default=0) > area.width:
        return None
    line_spacing = 2 if height == 1 and 2 * y < area.height else 1
    return [Offset(area.x + x, area.y + y * line_spacing) for x, y in positions]


def draw_card_label(
    canvas: Canvas, position: Offset, label: str, cards: Sequence[Card], bg: str = "label"
) -> None:
    """Draw the label for a group of cards, with each suit symbol in the colour of its suit."""
    fg_by_symbol = {card.suit.symbol: canvas.palette.suit_colour(card.suit) for card in cards}
    for x, character in enumerate(label, start=position.x):
        fg = fg_by_symbol.get(character, "black")
        canvas.text(x, position.y, character, f"{fg} bold", bg)


def draw_revealed_hand(canvas: Canvas, area: Region, hand: Sequence[Card]) -> None:
    """Draw a seat's hand face up in a replay, as text labels that are shortened to fit.

    The labels are gold, so that the hand cannot be mistaken for sets that have been won.
    """
    groups = group_by_rank(hand)
    full_labels = [label_with_suits(cards) for cards in groups]
    short_labels = [key_for_rank(cards[0].rank) * len(cards) for cards in groups]

    for labels, gap in ((full_labels, 1), (short_labels, 1), (short_labels, 0)):
        positions = flow_layout([len(label) for label in labels], area, gap)
        if positions is not None:
            for position, label, cards in zip(positions, labels, groups, strict=True):
                draw_card_label(canvas, position, label, cards, "select")
            return

    truncated = fit_text("".join(short_labels), area.width)
    canvas.text(area.x, area.y, truncated, "black bold", "select")
