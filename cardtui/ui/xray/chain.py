"""One pile as a chain of nodes, with its head, its tail and every `next`."""

from collections.abc import Sequence
from itertools import pairwise

from textual.geometry import Region

from cardtui.core.words import in_symbols
from cardtui.ui.art import cards
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.cards import CardSize
from cardtui.xray.pointers import Picture

CHIP = CardSize(5, 1)
END = "None"


def rows_for(node: CardSize) -> int:
    """One above the nodes for the head and the tail, and one below for a pointer that skips."""
    return node.height + 2


def anchors_of(picture: Picture, focus: Sequence[int]) -> list[int]:
    """The places to keep in sight, the dearest first: a pointer means nothing without both ends."""
    last = len(picture.cards) - 1
    skips = [index for index in range(last) if picture.nexts[index] != index + 1]
    ends = [it for index in (*focus[:1], *skips) for it in (index, picture.nexts[index])]
    return [index for index in (*ends, 0, last, *focus) if index is not None]


def folded(count: int, anchors: Sequence[int], slots: int) -> list[range]:
    """Runs of places, one to a slot. Those furthest from any anchor share a slot."""

    def distance(index: int) -> tuple[int, int]:
        return min((abs(index - anchor), order) for order, anchor in enumerate(anchors))

    by_interest = sorted(range(count), key=distance)
    for shown in range(min(count, slots), 0, -1):
        kept = by_interest[:shown]
        edges = sorted({0, count, *kept, *(index + 1 for index in kept)})
        if len(edges) - 1 <= slots:
            return [range(start, end) for start, end in pairwise(edges)]
    return [range(count)] if count else []


class Chain:
    """`focus` is the places that have just changed, or are coming or going."""

    def __init__(
        self, canvas: Canvas, room: Region, node: CardSize, picture: Picture, focus: Sequence[int]
    ) -> None:
        self._canvas, self._room, self._node = canvas, room, node
        self._picture, self._focus = picture, focus
        self._gap = 2 if node == CHIP else 5
        pitch = node.width + self._gap
        slots = (room.width - len(END)) // pitch
        runs = folded(len(picture.cards), anchors_of(picture, focus), slots)
        self._slots = {room.x + slot * pitch: run for slot, run in enumerate(runs)}
        self._end = room.x + len(runs) * pitch
        self._middle = room.y + 1 + node.height // 2

    def draw(self) -> None:
        for x, run in self._slots.items():
            self._draw_node(x, run)
            self._draw_next(x, run[-1])
        self._canvas.text(self._end, self._middle, END, "dim")
        head, tail = (self._column_of(it) for it in (self._picture.head, self._picture.tail))
        labels = {head: "▼ head, tail"} if head == tail else {head: "▼ head", tail: "▼ tail"}
        for x, label in labels.items():
            y = self._middle - 1 if x == self._end else self._room.y
            self._canvas.text(min(x, self._room.right - len(label)), y, label, "gold bold")

    def _column_of(self, index: int | None) -> int:
        return next((x for x, run in self._slots.items() if index in run), self._end)

    def _draw_node(self, x: int, run: range) -> None:
        canvas, card, is_lit = self._canvas, self._picture.cards[run[0]], run[0] in self._focus
        if len(run) > 1:
            canvas.text(x, self._middle, f"…{len(run)}…".center(self._node.width), "dim")
        elif self._node == CHIP:
            ink, paper = f"{canvas.look.suit_ink(card.suit)} bold", "select" if is_lit else "chip"
            marked = f"*{in_symbols(card):<3}*" if is_lit and not canvas.look.colours else ""
            canvas.text(x, self._middle, marked or f" {in_symbols(card):<4}", ink, paper)
        else:
            face = cards.card_picture(card, self._node, canvas.look, is_lit)
            canvas.paste(x, self._room.y + 1, face)

    def _draw_next(self, x: int, index: int) -> None:
        """Straight on to a neighbour, and underneath to anything further."""
        canvas, start = self._canvas, x + self._node.width
        aim = self._column_of(self._picture.nexts[index])
        ink = "gold bold" if index in self._focus else "ink"
        if aim == start + self._gap:
            canvas.text(start, self._middle, "─" * (self._gap - 1) + "▶", ink)
            canvas.text(start, self._middle - 1, "next" if self._node != CHIP else "", "dim")
        elif aim == self._end and index not in self._picture.linked:
            self._draw_own_end(start, ink)
        else:
            self._draw_skip(start, aim, ink)

    def _draw_skip(self, start: int, aim: int, ink: str) -> None:
        below = self._room.y + self._node.height + 1
        self._canvas.text(start, self._middle, "╮", ink)
        for y in range(self._middle + 1, below):
            self._canvas.text(start, y, "│", ink)
        self._canvas.text(start, below, "╰" + "─" * (aim - start) + "▲", ink)

    def _draw_own_end(self, start: int, ink: str) -> None:
        """A new node's None goes above it, as the list's own pointer is passing underneath."""
        self._canvas.text(start, self._middle, "╯", ink)
        for y in range(self._room.y + 1, self._middle):
            self._canvas.text(start, y, "│", ink)
        self._canvas.text(start - len(END) - 1, self._room.y, f"{END}◀╮", ink)


def draw_in_a_line(canvas: Canvas, room: Region, picture: Picture) -> None:
    """For a pile that is not changing, where rows are scarce."""
    slots = (room.width - len("head→←tail")) // 4
    runs = folded(len(picture.cards), anchors_of(picture, ()), slots)
    nodes = [in_symbols(picture.cards[run[0]]) if len(run) == 1 else "…" for run in runs]
    canvas.prose(room.x, room.y, f"head→{'→'.join(nodes) or END}←tail")
