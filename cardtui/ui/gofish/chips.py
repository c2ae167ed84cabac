"""Groups of cards squeezed into a few rows, each group spelt as briefly as it has to be."""

from collections.abc import Callable, Sequence
from itertools import groupby

from textual.geometry import Offset, Region

from cardtui.core.cards import Card, Rank
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.cards import CORNER, stack

Group = Sequence[Card]


def by_rank(hand: Sequence[Card]) -> list[tuple[Card, ...]]:
    return [tuple(cards) for _, cards in groupby(hand, lambda card: card.rank)]


def key_of(rank: Rank) -> str:
    """The one key that stands for a rank."""
    return "T" if rank is Rank.TEN else rank.label


def with_suits(cards: Group) -> str:
    return cards[0].rank.label + "".join(card.suit.symbol for card in cards)


def flow(widths: Sequence[int], room: Region, gap: int) -> list[Offset] | None:
    """Where each item goes when they are set like words; None if they do not all fit."""
    places, x, y = [], 0, 0
    for width in widths:
        if x and x + width > room.width:
            x, y = 0, y + 1
        places.append(Offset(x, y))
        x += width + gap
    if y >= room.height or max(widths, default=0) > room.width:
        return None
    leading = 2 if 2 * y < room.height else 1
    return [Offset(room.x + x, room.y + y * leading) for x, y in places]


def draw_chip(canvas: Canvas, at: Offset, text: str, cards: Group, paper: str = "chip") -> None:
    inks = {card.suit.symbol: canvas.look.suit_ink(card.suit) for card in cards}
    for x, character in enumerate(text, start=at.x):
        canvas.text(x, at.y, character, f"{inks.get(character, 'black')} bold", paper)


def draw_sets(canvas: Canvas, room: Region, sets: Sequence[Group]) -> None:
    """Pairs or books, face up: as cards if there is room, else as chips."""
    if not _draw_as_cards(canvas, room, sets):
        brief = [lambda cards: cards[0].rank.label.rjust(2), lambda cards: key_of(cards[0].rank)]
        _draw_as_chips(canvas, room, sets, [with_suits, *brief])


def draw_places(canvas: Canvas, room: Region, taken: int, left: int) -> None:
    """An outline on the felt for each set that is still to be won, as far as one row goes."""
    pitch = CORNER.width + 1
    for place in range(taken, min(taken + left, (room.width + 1) // pitch)):
        canvas.box(Region(room.x + place * pitch, room.y, *CORNER))


def draw_open_hand(canvas: Canvas, room: Region, hand: Sequence[Card]) -> None:
    spellings = [with_suits, lambda cards: key_of(cards[0].rank) * len(cards)]
    _draw_as_chips(canvas, room, by_rank(hand), spellings)


def _draw_as_cards(canvas: Canvas, room: Region, sets: Sequence[Group]) -> bool:
    per_row = (room.width + 1) // (CORNER.width + 1)
    if len(sets) > per_row * (room.height // CORNER.height):
        return False
    for place, cards in enumerate(sets):
        row, column = divmod(place, per_row)
        x, y = room.x + column * (CORNER.width + 1), room.y + row * CORNER.height
        canvas.paste(x, y, _set_picture(canvas, cards))
    return True


def _set_picture(canvas: Canvas, cards: Group) -> Canvas:
    """One small card that stands for the set, with all of its suits across the middle."""
    picture = Canvas(CORNER.width, CORNER.height, canvas.look)
    picture.paste(0, 0, stack((cards[0],), CORNER, canvas.look))
    inset = int(not canvas.look.solid)
    picture.text(inset, 1, cards[0].rank.label.ljust(3), "black bold")
    picture.right(CORNER.width - inset, 3, cards[0].rank.label, "black bold")
    picture.text(1, 2, "   ")
    spots = [(1, 2), (3, 2)] if len(cards) == 2 else [(3, 1), (1, 2), (3, 2), (1, 3)]
    for (x, y), card in zip(spots, cards, strict=True):
        picture.text(x, y, card.suit.symbol, canvas.look.suit_ink(card.suit))
    if len(cards) == 4 and inset:  # an outline leaves no room for four suits and two indexes
        picture.text(1, 3, cards[3].suit.symbol + "  ", canvas.look.suit_ink(cards[3].suit))
    return picture


def _draw_as_chips(
    canvas: Canvas, room: Region, groups: Sequence[Group], spellings: list[Callable[[Group], str]]
) -> None:
    for spell, gap in [*((spell, 1) for spell in spellings), (spellings[-1], 0)]:
        texts = [spell(cards) for cards in groups]
        if (places := flow([len(text) for text in texts], room, gap)) is not None:
            for number, (at, text, cards) in enumerate(zip(places, texts, groups, strict=True)):
                # Shading every other one keeps chips apart where they touch.
                shaded = (at.y + (0 if gap else number)) % 2
                draw_chip(canvas, at, text, cards, "chip-rear" if shaded else "chip")
            return
    if len(groups) > 1 and room.width > 1:
        shorter = Region(room.x, room.y, room.width - 1, room.height)
        fitting = min(len(groups) - 1, shorter.area)
        _draw_as_chips(canvas, shorter, groups[:fitting], spellings[-1:])
        canvas.text(room.right - 1, room.bottom - 1, "…")
