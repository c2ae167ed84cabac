"""Pairs and books that have been won, face up, as large as their room allows."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from textual.geometry import Region

from cardtui.core.cards import Card
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import CardSize
from cardtui.tui.drawing.palette import Palette
from cardtui.tui.gofish.panels.card_labels import flow_layout, key_for_rank

Heap = tuple[tuple[Card, ...], ...]  # one set or, to save room, both pairs of a rank
TINY = CardSize(3, 3)
SIZES = (cards.LARGE, cards.CORNER, CardSize(4, 4), TINY)


def draw_sets(canvas: Canvas, area: Region, sets: Sequence[tuple[Card, ...]]) -> None:
    if laid_out := _as_cards(area, sets, canvas.palette):
        for x, y, picture in laid_out:
            canvas.paste(x, y, picture)
    elif sets:
        _as_chips(canvas, area, sets)


def fit_as_cards(area: Region, sets: Sequence[tuple[Card, ...]], palette: Palette) -> bool:
    return not sets or bool(_as_cards(area, sets, palette))


def _as_cards(
    area: Region, sets: Sequence[tuple[Card, ...]], palette: Palette
) -> list[tuple[int, int, Canvas]]:
    apart: list[Heap] = [(laid,) for laid in sets]
    ordered = sorted(sets, key=lambda laid: laid[0].rank)
    heaped = [tuple(alike) for _, alike in groupby(ordered, lambda laid: laid[0].rank)]
    for size, heaps in [*((size, apart) for size in SIZES), (TINY, heaped)]:
        pictures = [_picture(heap, size, palette) for heap in heaps]
        height = max((it.height for it in pictures), default=0)
        gap = (
            0 if size == TINY and palette.has_colour_blocks else 1
        )  # the card behind leaves half a column
        if regions := flow_layout([it.width for it in pictures], area, gap, height):
            return [(x, y, picture) for (x, y), picture in zip(regions, pictures, strict=True)]
    return []


@lru_cache(256)
def _picture(heap: Heap, size: CardSize, palette: Palette) -> Canvas:
    """Every card of a set or, if small, one that stands for it, with the edge of another."""
    if size == cards.LARGE:
        return cards.stack_picture(heap[0], size, palette)
    width, edge = max(size.width, len(heap[0][0].rank.label) + 2), int(palette.has_colour_blocks)
    face = _small_face(heap, Canvas(width, size.height, palette))
    picture = Canvas(width + edge, size.height, palette)
    for y in range(1, size.height - 1):
        picture.text(0, y, "▐" * edge, "back-pattern")
    picture.paste(edge, 0, face)
    return picture


def _small_face(heap: Heap, face: Canvas) -> Canvas:
    """The rank, and below it the suits if there is room for them all."""
    cards.draw_blank(face)
    face.text(1, 1, heap[0][0].rank.label, "black bold")
    pitch = face.width - 3
    for index, card in enumerate(heap[0] if len(heap[0]) <= 2 * (face.height - 3) else ()):
        row, column = divmod(index, 2)
        face.text(
            1 + column * pitch, 2 + row, card.suit.symbol, face.palette.suit_colour(card.suit)
        )
    if len(heap) > 1:
        face.text(0, face.height - 1, f"×{len(heap)}".rjust(3).ljust(face.width), "blue", "card")
    return face


def _as_chips(canvas: Canvas, area: Region, sets: Sequence[tuple[Card, ...]]) -> None:
    """Always with a gap between two. Those that do not fit are counted."""
    wide = [f" {laid[0].rank.label} " for laid in sets]
    narrow = [key_for_rank(laid[0].rank) for laid in sets]
    fewer = [[*narrow[:-left], f"+{left}"] for left in range(2, len(sets) + 1)]
    for texts in (wide, narrow, *fewer):
        regions = flow_layout([len(text) for text in texts], area.shrink((0, 1, 0, 0)), 1)
        rows = {at.y for at in regions or ()}
        if regions is None or (texts is wide and area.y + 1 in rows):
            continue
        for (x, y), text in zip(regions, texts, strict=True):
            x += (y - area.y) % 2  # as on a chessboard, so that none touches the one above
            if text.startswith("+"):
                canvas.text(x, y, text, "dim")
            else:
                canvas.text(x, y, text, "black bold", "label")
        return
