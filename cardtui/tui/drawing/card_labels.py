"""Cards drawn as short text labels, for areas that are too small for card pictures."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from textual.geometry import Offset, Region

from cardtui.core.cards import Card, Rank
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import LINE, NEW_MARK, back_picture
from cardtui.tui.drawing.flow import flow_layout
from cardtui.tui.drawing.palette import Palette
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


def label_width(cards: Sequence[Card]) -> int:
    """Return the fewest columns in which `label_picture` can show these cards."""
    mark_width = 1
    return mark_width + (len(label_with_suits(cards)) if cards else LINE.width)


@lru_cache(128)
def label_picture(
    cards: tuple[Card, ...],
    width: int,
    palette: Palette,
    is_selected: bool,
    is_new: bool,
    is_dimmed: bool,
) -> Canvas:
    """Return a one-row picture of cards of one rank, or of a face-down card if there are none.

    The first column keeps the label apart from its neighbour. It holds a pointer if the cards are
    selected, or else the star for a new card if the label has no room for it.
    """
    canvas = Canvas(width, 1, palette)
    if is_selected:
        canvas.text(0, 0, "▶", "gold bold")
    if not cards:
        canvas.paste(1 + (width - 1 - LINE.width) // 2, 0, back_picture(LINE, palette))
        return canvas

    label = label_with_suits(cards)
    has_room_for_star = len(label) < width - 1
    if is_new and has_room_for_star:
        label += NEW_MARK
    bg = "label"
    if is_selected:
        bg = "chosen"
    elif is_dimmed:
        bg = "card-dimmed"
    draw_card_label(canvas, Offset(1, 0), label.center(width - 1), cards, bg)

    if is_new and not has_room_for_star and not is_selected:
        canvas.text(0, 0, NEW_MARK, "gold bold")
    return canvas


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
