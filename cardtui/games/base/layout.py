"""A game's table as plain data, which the generic table of each front end draws.

A layout says what is on the table and what the player may do, and nothing about sizes or keys.
The host sends layouts to the guests' page, so their field names are part of the network protocol.
"""

from typing import Any, Literal

from msgspec import Struct

from cardtui.core.cards import Card, Suit

MAX_PILES = 3  # The most piles that the generic tables have room for.


class SeatLayout(Struct, frozen=True):
    """What everyone can see of one player."""

    card_count: int
    note: str = ""  # A word or two to show with the player, such as "3 pairs".


class PileLayout(Struct, frozen=True):
    """A pile of cards in the middle of the table."""

    name: str  # A short label, such as "Stock".
    card_count: int
    top: Card | None = None  # The top card if the pile is face up, or None if it is face down.
    # True if the cards lie face down side by side, so that a player can choose among them.
    is_spread: bool = False
    # The seat whose hand this is, if it is a hand. The cards are then not drawn at the seat too.
    owner: int | None = None


class Option(Struct, frozen=True, omit_defaults=True):
    """A legal move, and what the player presses to make it.

    An option belongs to a card in the hand, or to a pile, or to neither, and is then a button. For
    a button or an unspread pile, the label is one word whose first letter is the option's key.
    """

    move: Any
    label: str  # What the move does, such as "Draw" or "Play the two of clubs".
    card: Card | None = None
    # The suit that the move names. It tells apart several options that belong to the same card.
    suit: Suit | None = None
    pile: int | None = None  # The index of a pile in `Layout.piles`.
    position: int | None = None  # Which card of a spread pile, counting from 0.

    @property
    def is_button(self) -> bool:
        """Whether the option is shown as a button, because it belongs to no single card."""
        return self.card is None and self.position is None

    @property
    def key(self) -> str:
        """The key that presses the option's button: the first letter of its label."""
        return self.label[:1].lower()


class Place(Struct, frozen=True):
    """Somewhere that cards can move from or to: a seat's hand, or a pile in the middle."""

    kind: Literal["seat", "pile"]
    index: int  # The seat's number, or the pile's index in `Layout.piles`.


class Layout(Struct, frozen=True, kw_only=True):
    """The whole table, as one seat sees it at one moment."""

    seats: tuple[SeatLayout, ...]  # Every seat, in seat order.
    piles: tuple[PileLayout, ...]  # The piles in the middle, from left to right.
    hand: tuple[Card, ...]  # The viewer's own cards, from left to right.
    turn: int | None  # The seat whose turn it is.
    suit: Suit | None = None  # A suit to show large beside the piles, as the one to follow.
    options: tuple[Option, ...] = ()  # One for each of the viewer's legal moves.
    prompt: str = ""  # A short sentence that tells the viewer what to do on their turn.

    @property
    def is_choosing_from_pile(self) -> bool:
        """Whether the viewer is to choose a card of a spread pile, and not one of their own."""
        return any(option.position is not None for option in self.options)

    def shown_at(self, place: Place) -> Place:
        """Return where a place's cards are drawn, which for a seat may be a pile that it owns."""
        for index, pile in enumerate(self.piles):
            if place.kind == "seat" and pile.owner == place.index:
                return Place("pile", index)
        return place

    def options_for_card(self, card: Card) -> list[Option]:
        """Return the options that belong to a card in the hand."""
        return [option for option in self.options if option.card == card]

    def likeliest_suit(self, options: list[Option]) -> Option:
        """Return which of one card's options to suggest: the suit that the hand has most of."""
        other_suits = [card.suit for card in self.hand if card != options[0].card]
        return max(options, key=lambda option: sum(suit == option.suit for suit in other_suits))

    def option_for_move(self, move: object) -> Option:
        """Return the option that makes a legal move."""
        return next(option for option in self.options if option.move == move)


class Movement(Struct, frozen=True):
    """Cards that cross the table at an event, for a front end to animate."""

    cards: tuple[Card | None, ...]  # None is a card that moves face down.
    source: Place
    target: Place


def newest_cards(
    hand: tuple[Card, ...], previous_hand: tuple[Card, ...], previous_newest: frozenset[Card]
) -> frozenset[Card]:
    """Return the cards to mark as new: those that the hand has just gained, or else gained last.

    The cards of the deal are not marked.
    """
    gained = frozenset(hand).difference(previous_hand)
    if gained and previous_hand:
        return gained
    return previous_newest.intersection(hand)
