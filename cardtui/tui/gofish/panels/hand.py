"""Your own hand: one stack a rank, so that even 39 cards fit across 80 columns."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, product
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from cardtui.core.cards import Card, Rank
from cardtui.core.text import pluralise
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.gofish.panels import card_labels
from cardtui.tui.gofish.panels.seat import draw_seat_border
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.widgets.canvas_widget import ScenePanel
from cardtui.tui.widgets.flying_cards import centre_of

SIZES = (
    cards.GIANT,
    cards.EXTRA_LARGE,
    cards.WIDE,
    cards.LARGE,
    cards.SHORT,
    cards.SLIM,
    cards.MEDIUM,
    cards.CORNER,
)
FAN = 4  # columns of a card that the next one of its rank leaves uncovered
OVERLAP = 3  # columns of a card that the next may cover, sooner than all be halved
MIN_ROWS_FOR_CARDS = 10  # rows of the shortest panel that has cards and not chips


class HandLayout(NamedTuple):
    """How a hand lies. A rank's cards go one above another or, if `is_fanned`, side by side."""

    size: cards.CardSize
    is_fanned: bool
    columns: list[int]
    widths: list[int]


def ask_action(rank: Rank) -> str:
    return f"ask({rank.value})"


def lay_out_hand(counts: Sequence[int], panel: Size) -> HandLayout | None:
    """The largest cards at which so many of each rank fit. None if only chips would."""
    width, height = panel.width - 2, panel.height - 2
    if panel.height < MIN_ROWS_FOR_CARDS:
        return None
    whole = product(SIZES[:-1], (False, True), [1])
    overlapped = product(SIZES[3:-1], (False, True), [-OVERLAP])
    for size, is_fanned, least in (*whole, *overlapped, *product(SIZES[-1:], (False, True), [1])):
        widths = [size.width + (FAN * (count - 1) if is_fanned else 0) for count in counts]
        tallest = size.height + (0 if is_fanned else max(counts, default=1) - 1)
        spare = (width - sum(widths)) // max(len(counts) - 1, 1)
        if tallest <= height and spare >= least:
            return _centred(size, is_fanned, widths, min(spare, 2), panel.width)
    gap = (width - cards.CORNER.width * len(counts)) // max(len(counts) - 1, 1)
    widths = [cards.CORNER.width] * len(counts)
    return _centred(cards.CORNER, False, widths, gap, panel.width) if gap >= -1 else None


def _centred(
    size: cards.CardSize, fanned: bool, widths: list[int], gap: int, area: int
) -> HandLayout:
    left = (area - sum(widths) - gap * (len(widths) - 1)) // 2
    columns = list(accumulate((width + gap for width in widths[:-1]), initial=left))
    return HandLayout(size, fanned, columns[: len(widths)], widths)


def centre_of_rank(rank: Rank, hand: tuple[Card, ...], panel: Region) -> Offset:
    """The middle of the stack that holds this rank, or would."""
    counts = {rank: 1} | Counter(card.rank for card in hand)
    ranks = sorted(counts)
    if (spread := lay_out_hand([counts[it] for it in ranks], panel.size)) is None:
        return centre_of(panel)
    x = spread.columns[ranks.index(rank)] + spread.size.width // 2
    return panel.offset + Offset(x, panel.height - 2 - spread.size.height // 2)


class HandPanel(ScenePanel[GoFishScene]):
    def paint(self, canvas: Canvas) -> None:
        view = self.scene.view
        count = view.counts[view.seat] - len(self.scene.cards_in_flight.intersection(view.hand))
        name = fit_text(self.scene.player_names.by_seat[view.seat], canvas.width - 24)
        title = f"{name} · {pluralise(count, 'card')}"
        groups = card_labels.group_by_rank(view.hand)
        spread = lay_out_hand([len(group) for group in groups], canvas.region.size)
        draw_seat_border(
            canvas, title, view.turn == view.seat, boxed=canvas.height >= MIN_ROWS_FOR_CARDS
        )
        if self.scene.new_cards.intersection(view.hand):
            canvas.right_aligned_text(canvas.width - 2, 0, f" {cards.NEW_MARK} new ", "dim")
        # Cards in the air keep their places, so that the others do not jump before they land.
        staying = [
            tuple(it for it in group if it not in self.scene.cards_in_flight) for group in groups
        ]
        if spread is None:
            self._chips(canvas, list(filter(None, staying)))
            return
        for index, group in enumerate(staying):
            if group:
                self._stack(canvas, group, spread, index)

    def _stack(
        self, canvas: Canvas, group: tuple[Card, ...], spread: HandLayout, index: int
    ) -> None:
        scene, x, width = self.scene, spread.columns[index], spread.widths[index]
        floor, rank = canvas.height - 1, group[0].rank
        chosen = rank == scene.selected_rank
        parts = [(card,) for card in group] if spread.is_fanned else [group]
        is_crowded = any(it <= spread.columns[0] + spread.widths[0] for it in spread.columns[1:2])
        before = sum((it - spread.size.width) // FAN + 1 for it in spread.widths[:index])
        for depth, part in enumerate(parts):
            from_front = before + depth if is_crowded else len(parts) - 1 - depth
            new = scene.new_cards.intersection(part)
            picture = cards.stack_picture(
                part, spread.size, canvas.palette, chosen, new, from_front % 2 == 1
            )
            top = floor - picture.height
            canvas.paste(x + FAN * depth, top - 1 if chosen and top > 1 else top, picture)
        is_lit = chosen or scene.highlights_keys
        fg, bg = ("on-select bold", "select") if is_lit else ("normal bold", "felt")
        canvas.text(x + width // 2 - 1, floor, f" {card_labels.key_for_rank(rank)} ", fg, bg)
        canvas.add_click_region(Region(x, 1, width, floor), ask_action(rank))

    def _chips(self, canvas: Canvas, groups: list[tuple[Card, ...]]) -> None:
        area = canvas.region.shrink(
            (2, 2, 1, 1) if canvas.height >= MIN_ROWS_FOR_CARDS else (1, 1, 0, 0)
        )
        plain = [card_labels.with_suits(group) for group in groups]
        marks = [cards.NEW_MARK if self.scene.new_cards & set(group) else "" for group in groups]
        marked = [text + mark for text, mark in zip(plain, marks, strict=True)]
        for texts in ([f" {text} " for text in marked], marked, plain):
            if (
                regions := card_labels.flow_layout([len(text) for text in texts], area, 1)
            ) is not None:
                break
        for at, text, group in zip(regions or [], texts, groups, strict=False):
            chosen = group[0].rank == self.scene.selected_rank
            card_labels.draw_card_label(
                canvas, at + Offset(1, 0), text, group, "chosen" if chosen else "label"
            )
            if chosen:
                canvas.text(at.x, at.y, "▶", "gold bold")
            canvas.add_click_region(Region(at.x + 1, at.y, len(text), 1), ask_action(group[0].rank))
