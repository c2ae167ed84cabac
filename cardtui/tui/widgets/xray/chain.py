"""One pile as a chain of nodes: named pointers come from above, and a `next` that skips, below."""

import copy
from collections import defaultdict
from collections.abc import Sequence

from textual.geometry import Region

from cardtui.classroom.xray.snapshot import PileSnapshot, Pointer
from cardtui.core.cards import Card
from cardtui.core.sentences import card_symbol
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.drawing.cards import CardSize
from cardtui.tui.drawing.text import text_width
from cardtui.tui.widgets.xray.folding import folded

CHIP = CardSize(5, 1)
END = "None"
WRONG = "card bold", "back"  # ink and paper
Style = tuple[str, str]


def slots_for(width: int, node: CardSize) -> int:
    return (width - len(END)) // (node.width + _gap(node))


def _gap(node: CardSize) -> int:
    return 2 if node == CHIP else 5


def lanes(spans: Sequence[range]) -> list[int]:
    """A lane for each span of columns, beyond that of any earlier one that it overlaps."""
    given: list[int] = []
    for span in spans:
        crossed = [lane for lane, it in zip(given, spans, strict=False) if set(it) & set(span)]
        given.append(max(crossed, default=-1) + 1)
    return given


class Chain:
    """It needs `above` and `below` rows besides those of its nodes."""

    def __init__(
        self,
        picture: PileSnapshot,
        columns: range,
        node: CardSize,
        moved: Sequence[Pointer] = (),
        wrong: Pointer | None = None,
    ) -> None:
        self._picture, self._node, self._moved, self._wrong = picture, node, moved, wrong
        self._pitch, self._right = node.width + _gap(node), columns.stop
        dearest = [*moved] if wrong is None else [wrong, *moved]
        runs = folded(picture, dearest, slots_for(len(columns), node))
        self._slots = {columns.start + slot * self._pitch: run for slot, run in enumerate(runs)}
        self._end = columns.start + len(runs) * self._pitch
        self._labels, self._skips = self._find_labels(), self._find_skips()
        self._label_lanes = lanes([self._label_span(x) for x in self._labels])
        self._skip_lanes = lanes([self._skip_span(x) for x in self._skips])
        self.above = max(self._label_lanes) + 1
        self.below = max(self._skip_lanes, default=-1) + 1

    def draw(self, canvas: Canvas, top: int) -> None:
        """`top` is the first row of the nodes."""
        self._canvas, self._top, self._middle = canvas, top, top + self._node.height // 2
        for x, run in self._slots.items():
            self._draw_node(x, run)
            if self._aim_of(x) == x + self._pitch:
                self._draw_next(x, run[-1])
        if self._end in (*self._labels, self._aim_of(self._end - self._pitch)):
            canvas.text(self._end, self._middle, END, "dim")
        for x, lane in reversed([*zip(self._skips, self._skip_lanes, strict=True)]):
            self._draw_skip(x, top + self._node.height + lane)
        for x, lane in reversed([*zip(self._labels, self._label_lanes, strict=True)]):
            self._draw_label(x, top - 1 - lane)

    # Where things go

    def _column_of(self, number: int | None) -> int:
        return next((x for x, run in self._slots.items() if number in run), self._end)

    def _aim_of(self, x: int) -> int | None:
        """The column that a slot's `next` points to. What is no node has no `next`."""
        last = self._slots.get(x, [-1])[-1]
        return (
            self._column_of(self._picture.next_pointers[last])
            if last in self._picture.next_pointers
            else None
        )

    def _find_labels(self) -> dict[int, list[tuple[str, Style]]]:
        """The words over each column, from the right: a long label rises over its neighbours."""
        labels: dict[int, list[tuple[str, Style]]] = defaultdict(list)
        for pointer, aim in self._picture.pointers.items():
            if isinstance(pointer, str):
                words = labels[self._column_of(aim)]
                name = pointer + " (wrong)" * (pointer == self._wrong)
                words.append((", " * bool(words) + name, self._style(pointer)))
        for x, run in self._slots.items():
            note = "wrong next" if run[0] == self._wrong else self._picture.notes.get(run[0])
            if note and len(run) == 1:
                style = WRONG if note in ("lost", "wrong next") else ("dim", TRANSPARENT_COLOUR)
                labels[x].append((" " * bool(labels[x]) + f"({note})", style))
        return dict(sorted(labels.items(), reverse=True))

    def _label_span(self, x: int) -> range:
        words = "".join(text for text, _ in self._labels[x])
        return range(x, x + text_width(words if words.startswith("(") else f"▼ {words}") + 1)

    def _find_skips(self) -> list[int]:
        """The slots whose `next` is not their neighbour, the shortest way first."""
        skips = [x for x in self._slots if self._aim_of(x) not in (x + self._pitch, None)]
        return sorted(skips, key=lambda x: len(self._skip_span(x)))

    def _skip_span(self, x: int) -> range:
        start, aim = x + self._node.width, self._aim_of(x) or 0
        tip = start - len(END) - 1 if aim == self._end else aim + 1
        return range(min(start, tip), max(start, tip) + 1)

    def _style(self, pointer: Pointer) -> Style:
        if pointer == self._wrong:
            return WRONG
        if pointer in self._picture.variables:
            return "theirs bold", TRANSPARENT_COLOUR
        is_bright = isinstance(pointer, str) or pointer in self._moved
        return "gold bold" if is_bright else "normal", TRANSPARENT_COLOUR

    # Drawing

    def _draw_node(self, x: int, run: list[int]) -> None:
        """A node that a pointer has just reached is lit, and one that is off the list is sunk."""
        canvas, picture, width = self._canvas, self._picture, self._node.width
        card, is_loose = picture.cards[run[0]], run[0] in picture.notes
        is_lit = not is_loose and run[0] in [picture.pointers.get(it) for it in self._moved]
        if len(run) > 1:
            canvas.text(x, self._middle, f"…{len(run)}…".center(width), "dim")
        elif not isinstance(card, Card):
            canvas.text(x, self._middle, "?".center(width), *WRONG)
        elif self._node != CHIP:
            face = cards.card_picture(card, self._node, canvas.palette, is_lit)
            canvas.paste(x, self._top, _sunk(face) if is_loose else face)
        else:
            bg = "select" if is_lit else "pale-water" if is_loose else "label"
            marked = (
                f"*{card_symbol(card):<3}*" if is_lit and not canvas.palette.colour_count else ""
            )
            fg = f"{canvas.palette.suit_colour(card.suit)} bold"
            canvas.text(x, self._middle, marked or f" {card_symbol(card):<4}", fg, bg)

    def _draw_next(self, x: int, number: int) -> None:
        start, arrow = x + self._node.width, "─" * (_gap(self._node) - 1) + "▶"
        self._canvas.text(start, self._middle, arrow, *self._style(number))
        self._canvas.text(start, self._middle - 1, "next" if self._node != CHIP else "", "dim")

    def _draw_skip(self, x: int, y: int) -> None:
        """A node in the middle that points to None has one of its own, underneath it."""
        start, span, style = (
            x + self._node.width,
            self._skip_span(x),
            self._style(self._slots[x][-1]),
        )
        bottom, across = self._top + self._node.height, "─" * (len(span) - 2)
        self._canvas.text(start, self._middle, "╮", *style)
        self._draw_down(start, range(self._middle + 1, y), style)
        if self._aim_of(x) == self._end:
            self._canvas.text(span.start, y, f"{END}◀╯", *style)
            return
        tip = span.start if span.start < start else span[-1]
        self._canvas.text(span.start, y, f"╰{across}╯", *style)
        self._draw_down(tip, range(bottom, y), style)
        self._canvas.text(tip, bottom, "▲", *style)

    def _draw_label(self, x: int, y: int) -> None:
        """A note alone has no arrow: nothing with a name points to its node."""
        words, at = self._labels[x], x
        if not words[0][0].startswith("("):
            is_tall = len(self._slots.get(x, ())) == 1
            tip, style = (self._top if is_tall else self._middle) - 1, words[0][1]
            self._canvas.text(x, y, "╭", *style)
            self._draw_down(x, range(y + 1, tip), style)
            self._canvas.text(x, tip, "▼", *style)
            at += 2
        if (end := at + sum(text_width(text) for text, _ in words)) > self._right:
            at, y = at - (end - self._right), y - 1
        for text, style in words:
            at = self._canvas.text(at, y, text, *style)

    def _draw_down(self, x: int, rows: range, style: Style) -> None:
        for y in rows:
            self._canvas.text(x, y, "│", *style)


def _sunk(face: Canvas) -> Canvas:
    """The same card on blue paper."""
    sunk = copy.deepcopy(face)
    for _, *colours in sunk.rows:
        for row in colours:
            row[:] = ["pale-water" if part == "card" else part for part in row]
    return sunk


def draw_in_a_line(canvas: Canvas, area: Region, picture: PileSnapshot) -> None:
    """For a pile that is not changing, where rows are scarce."""
    runs = folded(picture, (), slots=(area.width - len("head→←tail")) // 4)
    held = [picture.cards[run[0]] if len(run) == 1 else "…" for run in runs]
    nodes = [card_symbol(it) if isinstance(it, Card) else it for it in held]
    canvas.text_with_cards(area.x, area.y, f"head→{'→'.join(nodes) or END}←tail")
