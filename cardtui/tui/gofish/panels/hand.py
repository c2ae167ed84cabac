"""The panel that shows the viewer's own hand.

The cards of each rank form one stack, so that even 39 cards fit across 80 columns.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product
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

# A hand panel with fewer rows than this shows text labels in place of card pictures.
MIN_ROWS_FOR_CARDS = 10
FAN_STEP = 4  # The columns of each card that stay visible when a rank's cards are fanned sideways.
MAX_GAP = 2  # The most blank columns between two stacks in the hand.
# The hand has a stack of cards for each rank. Two stacks may overlap by at most this many columns.
MAX_OVERLAP = 3

BIG_SIZES = (cards.GIANT, cards.EXTRA_LARGE, cards.WIDE)
ORDINARY_SIZES = (cards.LARGE, cards.SHORT, cards.SLIM, cards.MEDIUM)
# Each card size to try for a hand, best first, with the smallest gap allowed between its stacks. A
# negative gap is an overlap. It is better to overlap ordinary cards than to use the smallest cards.
SIZES_AND_MIN_GAPS = (
    *((size, 1) for size in BIG_SIZES + ORDINARY_SIZES),
    *((size, -MAX_OVERLAP) for size in ORDINARY_SIZES),
    (cards.CORNER, 1),
)


class HandLayout(NamedTuple):
    """The size of the cards in a hand, and the position of each rank's stack."""

    card_size: cards.CardSize
    # Whether the cards of a rank are fanned sideways. If not, the cards overlap vertically.
    is_fanned: bool
    stack_lefts: list[int]
    stack_widths: list[int]

    @property
    def has_touching_stacks(self) -> bool:
        """Whether neighbouring stacks touch or overlap, with no gap between them."""
        if len(self.stack_lefts) < 2:
            return False
        return self.stack_lefts[1] <= self.stack_lefts[0] + self.stack_widths[0]

    def fanned_cards_before(self, stack_index: int) -> int:
        """Return how many cards of the hand lie side by side to the left of one rank's stack.

        The count is used to shade every second card. A stack whose cards overlap vertically counts
        as one card.
        """
        widths = self.stack_widths[:stack_index]
        return sum((width - self.card_size.width) // FAN_STEP + 1 for width in widths)


def ask_action(rank: Rank) -> str:
    """Return the Textual action that asks for a rank, such as "ask(7)"."""
    return f"ask({rank.value})"


def lay_out_hand(counts: Sequence[int], panel_size: Size) -> HandLayout | None:
    """Return the layout with the largest cards that fit a panel, or None if only labels fit.

    `counts` has the number of cards of each rank in the hand, from left to right.
    """
    if panel_size.height < MIN_ROWS_FOR_CARDS:
        return None
    inner_width = panel_size.width - 2
    inner_height = panel_size.height - 2
    gap_count = max(len(counts) - 1, 1)

    for (card_size, min_gap), is_fanned in product(SIZES_AND_MIN_GAPS, (False, True)):
        if is_fanned:
            widths = [card_size.width + FAN_STEP * (count - 1) for count in counts]
            height = card_size.height
        else:
            widths = [card_size.width] * len(counts)
            height = card_size.height + max(counts, default=1) - 1
        gap = (inner_width - sum(widths)) // gap_count
        if height <= inner_height and gap >= min_gap:
            lefts = _centred_lefts(widths, min(gap, MAX_GAP), panel_size.width)
            return HandLayout(card_size, is_fanned, lefts, widths)

    # As a last resort, stacks of the smallest cards may touch, or overlap by one column.
    widths = [cards.CORNER.width] * len(counts)
    gap = (inner_width - sum(widths)) // gap_count
    if gap < -1:
        return None
    lefts = _centred_lefts(widths, gap, panel_size.width)
    return HandLayout(cards.CORNER, is_fanned=False, stack_lefts=lefts, stack_widths=widths)


def _centred_lefts(widths: list[int], gap: int, panel_width: int) -> list[int]:
    """Return the left column of each stack, when a row of stacks is centred in a panel."""
    x = (panel_width - sum(widths) - gap * (len(widths) - 1)) // 2
    lefts = []
    for width in widths:
        lefts.append(x)
        x += width + gap
    return lefts


def centre_of_rank(rank: Rank, hand: tuple[Card, ...], panel: Region) -> Offset:
    """Return the screen position of the centre of a rank's stack in the hand panel.

    For a rank that is not in the hand, return the position that a new stack would have.
    """
    counts = Counter(card.rank for card in hand)
    counts.setdefault(rank, 1)
    ranks = sorted(counts)
    layout = lay_out_hand([counts[held_rank] for held_rank in ranks], panel.size)
    if layout is None:
        return centre_of(panel)

    x = layout.stack_lefts[ranks.index(rank)] + layout.card_size.width // 2
    y = panel.height - 2 - layout.card_size.height // 2
    return panel.offset + Offset(x, y)


class HandPanel(ScenePanel[GoFishScene]):
    """The panel that shows the viewer's cards face up. Clicking a card asks for its rank."""

    def paint(self, canvas: Canvas) -> None:
        """Draw the border, and then the hand as card pictures if they fit or else as labels."""
        self._draw_border(canvas)

        # The layout includes the cards that are leaving the hand, so that the remaining cards do
        # not shift until the animation has ended.
        groups = card_labels.group_by_rank(self.scene.view.hand)
        layout = lay_out_hand([len(group) for group in groups], canvas.region.size)
        in_flight = self.scene.cards_in_flight
        groups = [tuple(card for card in group if card not in in_flight) for group in groups]

        if layout is None:
            self._draw_labels(canvas, [group for group in groups if group])
            return
        for index, group in enumerate(groups):
            if group:
                self._draw_stack(canvas, group, layout, index)

    def _draw_border(self, canvas: Canvas) -> None:
        """Draw the hand's border, with the player's name and card count.

        If any card in the hand is marked as newly gained, the border also explains that mark.
        """
        view = self.scene.view
        count = view.counts[view.seat] - len(self.scene.cards_in_flight.intersection(view.hand))
        name = fit_text(self.scene.player_names.by_seat[view.seat], canvas.width - 24)
        draw_seat_border(
            canvas,
            title=f"{name} · {pluralise(count, 'card')}",
            has_turn=view.turn == view.seat,
            is_boxed=canvas.height >= MIN_ROWS_FOR_CARDS,
        )
        if self.scene.new_cards.intersection(view.hand):
            canvas.right_aligned_text(canvas.width - 2, 0, f" {cards.NEW_MARK} new ", "dim")

    def _draw_stack(
        self, canvas: Canvas, group: tuple[Card, ...], layout: HandLayout, stack_index: int
    ) -> None:
        """Draw the cards of one rank, and below them the key that asks for that rank."""
        left = layout.stack_lefts[stack_index]
        width = layout.stack_widths[stack_index]
        bottom = canvas.height - 1
        rank = group[0].rank
        is_selected = rank == self.scene.selected_rank

        piles = [(card,) for card in group] if layout.is_fanned else [group]
        for position, pile in enumerate(piles):
            # Every second card is shaded, so that cards that touch can be told apart.
            if layout.has_touching_stacks:
                shade_index = layout.fanned_cards_before(stack_index) + position
            else:
                shade_index = len(piles) - 1 - position
            is_shaded = shade_index % 2 == 1
            new_cards = self.scene.new_cards.intersection(pile)
            picture = cards.stack_picture(
                pile, layout.card_size, canvas.palette, is_selected, new_cards, is_shaded
            )
            top = bottom - picture.height
            if is_selected and top > 1:
                top -= 1
            canvas.paste(left + FAN_STEP * position, top, picture)

        if is_selected or self.scene.highlights_keys:
            fg, bg = "on-select bold", "select"
        else:
            fg, bg = "normal bold", "felt"
        canvas.text(left + width // 2 - 1, bottom, f" {card_labels.key_for_rank(rank)} ", fg, bg)
        canvas.add_click_region(Region(left, 1, width, bottom), ask_action(rank))

    def _draw_labels(self, canvas: Canvas, groups: list[tuple[Card, ...]]) -> None:
        """Draw the hand as a text label for each rank, in the roomiest style that fits."""
        is_boxed = canvas.height >= MIN_ROWS_FOR_CARDS
        area = canvas.region.shrink((2, 2, 1, 1) if is_boxed else (1, 1, 0, 0))

        plain = [card_labels.label_with_suits(group) for group in groups]
        marked = [
            label + cards.NEW_MARK if self.scene.new_cards.intersection(group) else label
            for label, group in zip(plain, groups, strict=True)
        ]
        padded = [f" {label} " for label in marked]

        for labels in (padded, marked, plain):
            positions = card_labels.flow_layout([len(label) for label in labels], area, gap=1)
            if positions is not None:
                for position, label, group in zip(positions, labels, groups, strict=True):
                    self._draw_label(canvas, position, label, group)
                return

    def _draw_label(
        self, canvas: Canvas, position: Offset, label: str, group: tuple[Card, ...]
    ) -> None:
        """Draw one rank's clickable label, with a pointer before the label if it is selected."""
        rank = group[0].rank
        is_selected = rank == self.scene.selected_rank
        start = position + Offset(1, 0)
        bg = "chosen" if is_selected else "label"
        card_labels.draw_card_label(canvas, start, label, group, bg)
        if is_selected:
            canvas.text(position.x, position.y, "▶", "gold bold")
        canvas.add_click_region(Region(start.x, start.y, len(label), 1), ask_action(rank))
