"""The widget for one playing card, or for one stack of cards."""

from collections.abc import Sequence

from textual import events, getters
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from cardtui.core.cards import Card
from cardtui.tui.base_app import BaseApp
from cardtui.tui.drawing import cards as card_pictures
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.card_labels import label_picture, label_width
from cardtui.tui.drawing.cards import CardSize


class CardWidget(Widget):
    """One card, or a stack of cards of one rank, drawn as large as the widget is.

    A widget that is one row high shows a text label, such as "7♣♥". A subclass gives the cards
    another look by overriding `draw_cards` and `card_sizes`.
    """

    # The fewest blank columns that a `HandPanel` leaves between two of these widgets.
    MIN_GAP = 1
    # The most rows of card pictures that a `HandPanel` uses, before it falls back on text labels.
    MAX_ROWS = 1

    app = getters.app(BaseApp)

    # The cards, from the back of the stack to the front. With no cards, the widget is blank.
    cards: reactive[tuple[Card, ...]] = reactive((), layout=True)
    # False shows the back of one card. The widget then needs no `cards`, which may be secret.
    is_face_up = reactive(True)
    is_selected = reactive(False)
    # Whether these are not the cards to press, which are drawn grey.
    is_dimmed = reactive(False)
    # The cards of the stack that have just arrived. Each is marked with a star.
    new_cards: reactive[frozenset[Card]] = reactive(frozenset())
    # The key that plays these cards, shown in a row below them, or "" for no such row.
    key_label = reactive("", layout=True)
    is_key_highlighted = reactive(False)

    class Clicked(Message):
        """Posted when the player clicks a `CardWidget`."""

        def __init__(self, card_widget: "CardWidget") -> None:
            super().__init__()
            self.card_widget = card_widget

    def on_click(self, event: events.Click) -> None:
        """Post `Clicked` in place of the click."""
        event.stop()
        self.post_message(self.Clicked(self))

    def card_sizes(self, area: Size) -> Sequence[CardSize]:
        """Return the sizes at which one card can be drawn in an area, best first."""
        return card_pictures.HAND_SIZES

    def height_for(self, card_size: CardSize) -> int:
        """Return the rows that the widget needs in order to draw its cards at this size."""
        covered_card_count = max(len(self.cards) - 1, 0)
        return card_size.height + covered_card_count + self._key_rows

    def min_height_for(self, card_size: CardSize) -> int:
        """Return the fewest rows for this size of card, if a stack's front card is shortened."""
        one_card_height = card_size.height + self._key_rows
        return max(one_card_height, self.height_for(card_pictures.CORNER))

    @property
    def label_width(self) -> int:
        """The columns that the widget needs when it is only one row high."""
        return label_width(self.cards)

    def key_rows_within(self, height: int) -> int:
        """Return how many of the widget's rows show its key, if the widget has this height."""
        return self._key_rows

    def draw_cards(self, size: Size) -> Canvas:
        """Return a picture of the face-up cards that has this size."""
        card_size = CardSize(size.width, size.height - len(self.cards) + 1)
        return card_pictures.stack_picture(
            self.cards,
            card_size,
            self.app.palette,
            self.is_selected,
            self.new_cards,
            is_dimmed=self.is_dimmed,
        )

    def render_line(self, y: int) -> Strip:
        """Return one row of the cards' picture, or the row below it that shows the key."""
        width, height = self.size
        if self.is_face_up and not self.cards:
            return Strip.blank(width, self.rich_style)

        picture = self._picture(width, height)
        strip = picture.strip(y) if y < picture.height else self._key_row(width).strip(0)
        return strip.apply_style(self.rich_style)

    @property
    def _key_rows(self) -> int:
        return 1 if self.key_label else 0

    def _picture(self, width: int, height: int) -> Canvas:
        """Return the picture of the cards for a widget of this size, without the key's row."""
        palette = self.app.palette
        if height == 1:
            shown_cards = self.cards if self.is_face_up else ()
            is_new = bool(self.new_cards)
            return label_picture(
                shown_cards, width, palette, self.is_selected, is_new, self.is_dimmed
            )

        size = Size(width, height - self.key_rows_within(height))
        if self.is_face_up:
            return self.draw_cards(size)
        return card_pictures.back_picture(size, palette, self.is_selected)

    def _key_row(self, width: int) -> Canvas:
        """Return a one-row picture of the key that plays the cards."""
        canvas = Canvas(width, 1, self.app.palette)
        if self.is_selected or self.is_key_highlighted:
            canvas.centred_text(0, f" {self.key_label} ", "on-select bold", "select")
        else:
            canvas.centred_text(0, f" {self.key_label} ", "gold bold")
        return canvas
