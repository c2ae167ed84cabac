"""Drawing of one pile of cards as a chain of linked-list nodes.

Nodes stand in a row of evenly spaced places, called slots. A slot is identified by its first screen
column. Named pointers, such as `head`, are labels that point down at a slot from above. A `next`
pointer is a straight arrow if it leads to the following slot. Otherwise it is a detour: an arrow
that passes underneath the nodes.
"""

import copy
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtui.classroom.xray.snapshot import PileSnapshot, Pointer
from cardtui.core.cards import Card
from cardtui.core.sentences import card_symbol
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import TRANSPARENT_COLOUR, Canvas
from cardtui.tui.drawing.cards import CardSize
from cardtui.tui.drawing.text import text_width
from cardtui.tui.widgets.xray.folding import fold_nodes

# The smallest size of node: a one-row label such as " 7♥  ", instead of a picture of a card.
ONE_ROW_NODE = CardSize(5, 1)
# The text that the x-ray draws as the target of a pointer whose value is None.
NONE_TEXT = "None"

# A foreground and a background colour name.
Style = tuple[str, str]
# The style of a pointer, count or node that is wrong: light text on red.
ERROR_STYLE: Style = ("card bold", "back")


class LabelPart(NamedTuple):
    """One part of the label above a node: a pointer's name, or a remark such as "(new)"."""

    text: str
    style: Style


def count_slots(width: int, node_size: CardSize) -> int:
    """Return how many nodes fit in `width` columns, with their arrows and a final "None"."""
    return (width - len(NONE_TEXT)) // (node_size.width + _arrow_length(node_size))


def _arrow_length(node_size: CardSize) -> int:
    """Return the number of columns between two nodes, which the `next` arrow fills."""
    return 2 if node_size == ONE_ROW_NODE else 5


def assign_lanes(spans: Sequence[range]) -> list[int]:
    """Give each label or arrow a lane (a row, counted from 0), so that none of them overlap.

    `spans` holds the columns that each one covers. Each takes the lane after the highest lane used
    by an earlier span that shares a column with it.
    """
    lanes: list[int] = []
    for span in spans:
        lane = 0
        for earlier_span, earlier_lane in zip(spans, lanes, strict=False):
            if set(earlier_span) & set(span):
                lane = max(lane, earlier_lane + 1)
        lanes.append(lane)
    return lanes


class Chain:
    """The layout of one pile drawn as a linked list: its nodes, labels and arrows.

    The pointers in `moved_pointers` have just been reassigned, and are highlighted. `wrong_pointer`
    is drawn as an error.
    """

    def __init__(
        self,
        snapshot: PileSnapshot,
        columns: range,
        node_size: CardSize,
        moved_pointers: Sequence[Pointer] = (),
        wrong_pointer: Pointer | None = None,
    ) -> None:
        self._snapshot = snapshot
        self._node_size = node_size
        self._moved_pointers = moved_pointers
        self._wrong_pointer = wrong_pointer
        self._slot_width = node_size.width + _arrow_length(node_size)
        self._right_edge = columns.stop

        important_pointers = list(moved_pointers)
        if wrong_pointer is not None:
            important_pointers.insert(0, wrong_pointer)
        runs = fold_nodes(snapshot, important_pointers, count_slots(len(columns), node_size))
        # Maps the first column of each place in the row to the numbers of the nodes drawn there. A
        # place holds several nodes only if the pile is too long to draw in full.
        self._slots = {
            columns.start + index * self._slot_width: run for index, run in enumerate(runs)
        }
        # The screen column at which "None" is written, just after the pile's last node.
        self._none_x = columns.start + len(runs) * self._slot_width

        self._labels = self._build_labels()
        self._label_lanes = assign_lanes([self._label_span(x) for x in self._labels])
        self._detours = self._find_detours()
        self._detour_lanes = assign_lanes([self._detour_span(x) for x in self._detours])

        # The number of rows needed above the nodes for labels, such as "head" and "tail".
        self.rows_above = max(self._label_lanes) + 1
        # The number of rows needed below the nodes, for `next` arrows that pass underneath them.
        self.rows_below = max(self._detour_lanes, default=-1) + 1

    def draw(self, canvas: Canvas, top: int) -> None:
        """Draw the pile's nodes from row `top` down, with their labels and `next` arrows."""
        self._canvas = canvas
        self._top = top
        self._middle_row = top + self._node_size.height // 2

        for x, run in self._slots.items():
            self._draw_slot(x, run)
            if self._next_target(x) == x + self._slot_width:
                self._draw_straight_arrow(x, run[-1])

        # Write "None" after the last node only if something points there: that node's `next`, or a
        # named pointer such as `head`.
        last_slot_x = self._none_x - self._slot_width
        if self._none_x in self._labels or self._next_target(last_slot_x) == self._none_x:
            canvas.text(self._none_x, self._middle_row, NONE_TEXT, "dim")

        # Draw the arrows below the nodes, and the labels above them, starting with those furthest
        # from the nodes. Where two overlap, the nearer one is then drawn on top.
        detours = list(zip(self._detours, self._detour_lanes, strict=True))
        for x, lane in reversed(detours):
            self._draw_detour(x, top + self._node_size.height + lane)
        labels = list(zip(self._labels, self._label_lanes, strict=True))
        for x, lane in reversed(labels):
            self._draw_label(x, top - 1 - lane)

    # Working out the layout

    def _column_of(self, node_number: int | None) -> int:
        """Return the column at which a node is drawn.

        If `node_number` is None, return the column of the word "None" at the end of the list.
        """
        for x, run in self._slots.items():
            if node_number in run:
                return x
        return self._none_x

    def _next_target(self, x: int) -> int | None:
        """Return the column of whatever the node drawn at column `x` points to with `next`.

        Return None if no node is drawn at `x`. Also return None if the object there has no `next`,
        which happens when a student's code links in something that is not a node.
        """
        if x not in self._slots:
            return None
        last_node = self._slots[x][-1]
        if last_node not in self._snapshot.next_pointers:
            return None
        return self._column_of(self._snapshot.next_pointers[last_node])

    def _build_labels(self) -> dict[int, list[LabelPart]]:
        """Return the labels to draw above the nodes, such as "head, tail" or "(new)", by column.

        The labels are ordered from right to left, so that a long label is placed on a higher row
        than the labels to its right, and passes over them.
        """
        labels: dict[int, list[LabelPart]] = defaultdict(list)
        for pointer, target in self._snapshot.pointers.items():
            if not isinstance(pointer, str):
                continue
            label = labels[self._column_of(target)]
            text = f"{pointer} (wrong)" if pointer == self._wrong_pointer else pointer
            separator = ", " if label else ""
            label.append(LabelPart(separator + text, self._pointer_style(pointer)))

        for x, run in self._slots.items():
            note = self._note_for(run[0])
            if not note or len(run) > 1:
                continue
            is_error = note in ("lost", "wrong next")
            style = ERROR_STYLE if is_error else ("dim", TRANSPARENT_COLOUR)
            separator = " " if labels[x] else ""
            labels[x].append(LabelPart(f"{separator}({note})", style))

        return dict(sorted(labels.items(), reverse=True))

    def _note_for(self, node_number: int) -> str | None:
        """Return the remark to write above a node, or None if there is none.

        For example, "new" marks a node that is not yet linked into the list, and "wrong next" marks
        a node whose `next` pointer is wrong.
        """
        if node_number == self._wrong_pointer:
            return "wrong next"
        return self._snapshot.notes.get(node_number)

    def _label_has_arrow(self, x: int) -> bool:
        """Return whether the label at column `x` names a pointer, and so needs an arrow.

        A label that only describes the node, such as "(new)", has no arrow.
        """
        return not self._labels[x][0].text.startswith("(")

    def _label_span(self, x: int) -> range:
        """Return the columns that the label above the node at column `x` takes.

        These include the label's arrow and one space after the label.
        """
        text = "".join(part.text for part in self._labels[x])
        if self._label_has_arrow(x):
            text = f"▼ {text}"
        return range(x, x + text_width(text) + 1)

    def _find_detours(self) -> list[int]:
        """Return the column of each node whose `next` arrow must pass below the row of nodes.

        These are the arrows that do not lead to the neighbour on the right. The shortest arrow
        comes first.
        """
        detours = []
        for x in self._slots:
            target = self._next_target(x)
            if target is not None and target != x + self._slot_width:
                detours.append(x)
        return sorted(detours, key=lambda x: len(self._detour_span(x)))

    def _detour_span(self, x: int) -> range:
        """Return the columns that the `next` arrow from column `x` crosses, below the nodes."""
        start = x + self._node_size.width
        target = self._next_target(x) or 0
        points_to_none = target == self._none_x
        tip = start - len(NONE_TEXT) - 1 if points_to_none else target + 1
        return range(min(start, tip), max(start, tip) + 1)

    def _pointer_style(self, pointer: Pointer) -> Style:
        """Return the colours in which to draw a pointer's name or arrow."""
        if pointer == self._wrong_pointer:
            return ERROR_STYLE
        if pointer in self._snapshot.variables:
            return "theirs bold", TRANSPARENT_COLOUR
        if isinstance(pointer, str) or pointer in self._moved_pointers:
            return "gold bold", TRANSPARENT_COLOUR
        return "normal", TRANSPARENT_COLOUR

    # Drawing on the canvas

    def _draw_slot(self, x: int, run: list[int]) -> None:
        """Draw the linked-list nodes numbered in `run`, in the space of one node at column `x`.

        A single node is drawn as its card, or as "?" if it has no valid card. Several nodes,
        grouped to make a long pile fit, are drawn as a count, such as "…5…".
        """
        width = self._node_size.width
        contents = self._snapshot.cards[run[0]]
        if len(run) > 1:
            self._canvas.text(x, self._middle_row, f"…{len(run)}…".center(width), "dim")
        elif isinstance(contents, Card):
            self._draw_card_node(x, run[0], contents)
        else:
            self._canvas.text(x, self._middle_row, "?".center(width), *ERROR_STYLE)

    def _draw_card_node(self, x: int, node_number: int, card: Card) -> None:
        """Draw a linked-list node as the card that it holds.

        A node that is not linked into the list is blue. Any other node is highlighted if a pointer
        has just moved to it.
        """
        canvas = self._canvas
        is_unlinked = node_number in self._snapshot.notes
        moved_targets = [self._snapshot.pointers.get(pointer) for pointer in self._moved_pointers]
        is_highlighted = not is_unlinked and node_number in moved_targets

        if self._node_size != ONE_ROW_NODE:
            picture = cards.card_picture(card, self._node_size, canvas.palette, is_highlighted)
            if is_unlinked:
                picture = _tinted_blue(picture)
            canvas.paste(x, self._top, picture)
            return

        if is_highlighted:
            bg = "select"
        elif is_unlinked:
            bg = "pale-water"
        else:
            bg = "label"

        if is_highlighted and not canvas.palette.colour_count:
            text = f"*{card_symbol(card):<3}*"
        else:
            text = f" {card_symbol(card):<4}"
        fg = f"{canvas.palette.suit_colour(card.suit)} bold"
        canvas.text(x, self._middle_row, text, fg, bg)

    def _draw_straight_arrow(self, x: int, node_number: int) -> None:
        """Draw a straight `next` arrow from the node at column `x` to the node on its right."""
        start = x + self._node_size.width
        arrow = "─" * (_arrow_length(self._node_size) - 1) + "▶"
        self._canvas.text(start, self._middle_row, arrow, *self._pointer_style(node_number))
        if self._node_size != ONE_ROW_NODE:
            self._canvas.text(start, self._middle_row - 1, "next", "dim")

    def _draw_detour(self, x: int, y: int) -> None:
        """Draw the `next` arrow of the node at column `x`, passing below the row of nodes.

        The arrow goes down, along row `y`, and up to its target. If `next` is None, the arrow ends
        instead at a "None" written on row `y`.
        """
        start = x + self._node_size.width
        span = self._detour_span(x)
        style = self._pointer_style(self._slots[x][-1])

        self._canvas.text(start, self._middle_row, "╮", *style)
        self._draw_vertical_line(start, range(self._middle_row + 1, y), style)
        if self._next_target(x) == self._none_x:
            self._canvas.text(span.start, y, f"{NONE_TEXT}◀╯", *style)
            return

        horizontal_line = "─" * (len(span) - 2)
        self._canvas.text(span.start, y, f"╰{horizontal_line}╯", *style)

        tip_x = span.start if span.start < start else span[-1]
        tip_y = self._top + self._node_size.height
        self._draw_vertical_line(tip_x, range(tip_y, y), style)
        self._canvas.text(tip_x, tip_y, "▲", *style)

    def _draw_label(self, x: int, y: int) -> None:
        """Draw, on row `y`, the label above the node at column `x`.

        A label that names a pointer, such as "head", gets an arrow down to the node.
        """
        label = self._labels[x]
        text_x = x
        if self._label_has_arrow(x):
            # End the arrow just above what it points at. A card begins on the top row, but a text
            # such as "None" or "…5…" (five hidden nodes) is on the middle row.
            is_single_node = len(self._slots.get(x, ())) == 1
            target_top = self._top if is_single_node else self._middle_row
            tip_y = target_top - 1
            style = label[0].style
            self._canvas.text(x, y, "╭", *style)
            self._draw_vertical_line(x, range(y + 1, tip_y), style)
            self._canvas.text(x, tip_y, "▼", *style)
            text_x += 2

        # Shift a label left if it would run past the right edge. It would then overwrite its own
        # arrow, so move it up a row too.
        overflow = text_x + sum(text_width(part.text) for part in label) - self._right_edge
        if overflow > 0:
            text_x -= overflow
            y -= 1

        for part in label:
            text_x = self._canvas.text(text_x, y, part.text, *part.style)

    def _draw_vertical_line(self, x: int, rows: range, style: Style) -> None:
        for y in rows:
            self._canvas.text(x, y, "│", *style)


def _tinted_blue(card_picture: Canvas) -> Canvas:
    """Return a copy of a card's picture with a pale blue face."""
    tinted = copy.deepcopy(card_picture)
    for _, fg_colours, bg_colours in tinted.rows:
        for colours in (fg_colours, bg_colours):
            colours[:] = ["pale-water" if colour == "card" else colour for colour in colours]
    return tinted


def draw_pile_on_one_row(canvas: Canvas, area: Region, snapshot: PileSnapshot) -> None:
    """Draw a pile as one line of text, such as "head→2♣→…→9♥←tail", to save rows."""
    slot_count = (area.width - len("head→←tail")) // len("10♥→")
    node_texts = []
    for run in fold_nodes(snapshot, important_pointers=(), slot_count=slot_count):
        contents = snapshot.cards[run[0]]
        if len(run) > 1:
            node_texts.append("…")
        elif isinstance(contents, Card):
            node_texts.append(card_symbol(contents))
        else:
            node_texts.append(contents)

    nodes = "→".join(node_texts) or NONE_TEXT
    canvas.text_with_cards(area.x, area.y, f"head→{nodes}←tail")
