"""The panel that lays out a row of card widgets. It knows no game."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.reactive import reactive
from textual.widget import Widget

from cardtui.core.cards import Card
from cardtui.tui.drawing.flow import centred_rows
from cardtui.tui.widgets.card import CardWidget

# The most blank columns between two stacks.
MAX_GAP = 2
# The extra columns that each one-row label gets if there is room, roomiest first.
LABEL_PADDINGS = (2, 0)
# The smallest and the largest cards in a hand that is wrapped into several rows.
MIN_WRAPPED_SIZE = Size(4, 3)
MAX_WRAPPED_SIZE = Size(7, 7)


class CardStack(NamedTuple):
    """A stack of cards in a hand, and how to show it. `CardWidget` describes each field."""

    cards: tuple[Card, ...] = ()
    is_face_up: bool = True
    is_selected: bool = False
    is_dimmed: bool = False
    new_cards: frozenset[Card] = frozenset()
    key_label: str = ""
    is_key_highlighted: bool = False


def single_card(card: Card | None, is_selected: bool = False) -> CardStack:
    """Return a stack that shows one card, or the back of a card if `card` is None."""
    if card is None:
        return CardStack(is_face_up=False)
    return CardStack((card,), is_selected=is_selected)


class HandPanel(Container):
    """A row of stacks of cards, which never overlap, at the largest size at which they all fit.

    Set `stacks` to change what is shown. Each stack is shown by a widget of `card_class`, and the
    widgets are reused from one move to the next.
    """

    stacks: reactive[tuple[CardStack, ...]] = reactive((), repaint=False, init=False)

    def __init__(
        self,
        card_class: type[CardWidget] = CardWidget,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._card_class = card_class
        # Every card widget made so far. Those that no stack needs at present are hidden.
        self._all_card_widgets: list[CardWidget] = []
        self._is_composed = False

    @property
    def layout(self) -> Layout:
        """The layout that gives each card widget its size and position."""
        return HandLayout()

    @property
    def card_widgets(self) -> list[CardWidget]:
        """The widget that shows each stack, from left to right."""
        return self._all_card_widgets[: len(self.stacks)]

    def card_regions(self, size: Size) -> list[Region]:
        """Return where each stack goes within the panel, if the panel's inside has this size."""
        return _card_regions(self.card_widgets, size)

    def compose(self) -> ComposeResult:
        """Yield the widgets for any stacks that were set before the panel was mounted."""
        self._is_composed = True
        yield from self._all_card_widgets

    def watch_stacks(self, stacks: tuple[CardStack, ...]) -> None:
        """Show each stack in a card widget, adding widgets only if there are too few."""
        while len(self._all_card_widgets) < len(stacks):
            widget = self._card_class()
            self._all_card_widgets.append(widget)
            if self._is_composed:
                self.mount(widget)

        for widget, stack in zip(self._all_card_widgets, stacks, strict=False):
            widget.display = True
            widget.cards = stack.cards
            widget.is_face_up = stack.is_face_up
            widget.is_selected = stack.is_selected
            widget.is_dimmed = stack.is_dimmed
            widget.new_cards = stack.new_cards
            widget.key_label = stack.key_label
            widget.is_key_highlighted = stack.is_key_highlighted
        for widget in self._all_card_widgets[len(stacks) :]:
            widget.display = False
            widget.cards = ()


class HandLayout(Layout):
    """The layout of a `HandPanel`: card pictures or, if they do not fit, rows of labels."""

    name = "hand"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        """Return the place of each card widget in a panel whose inside has this size."""
        widgets = [child for child in children if isinstance(child, CardWidget)]
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, widget)
            for region, widget in zip(_card_regions(widgets, size), widgets, strict=True)
        ]


def _card_regions(widgets: Sequence[CardWidget], area: Size) -> list[Region]:
    """Return a region for each widget: for pictures of the cards if they fit, or else labels."""
    if not widgets:
        return []
    return (
        _picture_regions(widgets, area)
        or _wrapped_regions(widgets, area)
        or _label_regions(widgets, area)
    )


def _picture_regions(widgets: Sequence[CardWidget], area: Size) -> list[Region]:
    """Return a region for each widget in a centred row that stands on the bottom of an area.

    The cards have the best size at which the row fits. A stack that would then be too tall gets a
    shorter front card, so that the other cards keep their pips. Return an empty list if no size
    fits.
    """
    gap_count = len(widgets) - 1
    for card_size in widgets[0].card_sizes(area):
        spare_width = area.width - card_size.width * len(widgets)
        is_too_wide = spare_width < widgets[0].MIN_GAP * gap_count
        is_too_tall = any(widget.min_height_for(card_size) > area.height for widget in widgets)
        if is_too_wide or is_too_tall:
            continue

        heights = [min(widget.height_for(card_size), area.height) for widget in widgets]
        gap = min(spare_width // max(gap_count, 1), MAX_GAP)
        left = (spare_width - gap * gap_count) // 2
        step = card_size.width + gap
        return [
            Region(left + step * index, area.height - height, card_size.width, height)
            for index, height in enumerate(heights)
        ]
    return []


def _wrapped_regions(widgets: Sequence[CardWidget], area: Size) -> list[Region]:
    """Return a region for each widget in the fewest rows of small cards that fit an area.

    Return an empty list if the cards do not fit in as many rows as their class allows.
    """
    gap = widgets[0].MIN_GAP
    for row_count in range(2, widgets[0].MAX_ROWS + 1):
        cards_per_row = math.ceil(len(widgets) / row_count)
        height = min(area.height // row_count, MAX_WRAPPED_SIZE.height)
        width = min((area.width + gap) // cards_per_row - gap, MAX_WRAPPED_SIZE.width, height + 2)
        if width < MIN_WRAPPED_SIZE.width or height < MIN_WRAPPED_SIZE.height:
            continue

        row_width = cards_per_row * (width + gap) - gap
        left = (area.width - row_width) // 2
        top = area.height - row_count * height
        positions = centred_rows([width] * len(widgets), row_width, gap)
        return [Region(left + x, top + row * height, width, height) for x, row in positions]
    return []


def _label_regions(widgets: Sequence[CardWidget], area: Size) -> list[Region]:
    """Return a one-row region for each widget, in as many centred rows as are needed.

    If there are too many rows for the area, the first rows are out of sight above it.
    """
    for padding in LABEL_PADDINGS:
        widths = [widget.label_width + padding for widget in widgets]
        positions = centred_rows(widths, area.width, gap=0)
        row_count = positions[-1].y + 1
        # Rows of labels are double-spaced if there is room, so that their backgrounds do not merge.
        is_double_spaced = 2 * row_count - 1 <= area.height
        if is_double_spaced:
            break

    row_step = 2 if is_double_spaced else 1
    spare_height = area.height - (row_count - 1) * row_step - 1
    top = min(spare_height // 2, spare_height)
    return [
        Region(x, top + row * row_step, width, 1)
        for (x, row), width in zip(positions, widths, strict=True)
    ]
