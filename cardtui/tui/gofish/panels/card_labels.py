"""Groups of cards squeezed into a few rows, each group spelt as briefly as it has to be."""

from collections.abc import Sequence
from itertools import groupby

from textual.geometry import Offset, Region

from cardtui.core.cards import Card, Rank
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text

Group = Sequence[Card]


def group_by_rank(hand: Sequence[Card]) -> list[tuple[Card, ...]]:
    return [tuple(cards) for _, cards in groupby(hand, lambda card: card.rank)]


def key_for_rank(rank: Rank) -> str:
    """The one key that stands for a rank."""
    return "T" if rank is Rank.TEN else rank.label


def with_suits(cards: Group) -> str:
    return cards[0].rank.label + "".join(card.suit.symbol for card in cards)


def flow_layout(
    widths: Sequence[int], area: Region, gap: int, height: int = 1
) -> list[Offset] | None:
    """Where each item goes when they are set like words; None if they do not all fit."""
    regions, x, y = [], 0, 0
    for width in widths:
        if x and x + width > area.width:
            x, y = 0, y + height
        regions.append(Offset(x, y))
        x += width + gap
    if y + height > area.height or max(widths, default=0) > area.width:
        return None
    leading = 2 if height == 1 and 2 * y < area.height else 1
    return [Offset(area.x + x, area.y + y * leading) for x, y in regions]


def draw_card_label(canvas: Canvas, at: Offset, text: str, cards: Group, bg: str = "label") -> None:
    fg_colours = {card.suit.symbol: canvas.palette.suit_colour(card.suit) for card in cards}
    for x, character in enumerate(text, start=at.x):
        canvas.text(x, at.y, character, f"{fg_colours.get(character, 'black')} bold", bg)


def draw_open_hand(canvas: Canvas, area: Region, hand: Sequence[Card]) -> None:
    """Flat and gold, so that it cannot be taken for sets that have been won."""
    groups = group_by_rank(hand)
    brief = [key_for_rank(cards[0].rank) * len(cards) for cards in groups]
    for texts, gap in ((list(map(with_suits, groups)), 1), (brief, 1), (brief, 0)):
        if (regions := flow_layout([len(text) for text in texts], area, gap)) is not None:
            for at, text, cards in zip(regions, texts, groups, strict=True):
                draw_card_label(canvas, at, text, cards, "select")
            return
    canvas.text(area.x, area.y, fit_text("".join(brief), area.width), "black bold", "select")
