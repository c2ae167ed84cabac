"""The data types of Old Maid: the house rules, the move, the events and a seat's view."""

from cardtui.core.cards import Card
from cardtui.core.hashing import HashedByValue
from cardtui.core.house_rules import HouseRules
from cardtui.games.base.turn_engine import Ended, TurnBegan


class Rules(HouseRules, frozen=True):
    """The house rules of Old Maid, which has none."""


class Tagged(HashedByValue, frozen=True, tag=lambda name: f"old_maid.{name}"):
    """The base of the game's data types. Each is encoded with a tag, such as "old_maid.Take"."""


class Take(Tagged, frozen=True):
    """A move: take one of the face-down cards on offer. `position` counts from 0."""

    position: int


class Dealt(Tagged, frozen=True):
    """The first event of a game: the cards have been dealt."""


class Took(Tagged, frozen=True):
    """An event: `seat` took a card from `giver`. `card` is None for everyone but those two."""

    seat: int
    giver: int
    card: Card | None


class Paired(Tagged, frozen=True):
    """An event: a seat laid down one or more pairs, which `cards` lists pair by pair."""

    seat: int
    cards: tuple[Card, ...]


class RanOut(Tagged, frozen=True):
    """An event: a seat has no cards left. `place` is 1 for the first seat to run out."""

    seat: int
    place: int


Move = Take
Event = Dealt | TurnBegan | Took | Paired | RanOut | Ended


class View(Tagged, frozen=True):
    """Everything that one seat can see at one moment."""

    seat: int
    rules: Rules
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]
    counts: tuple[int, ...]  # The number of cards in each hand.
    turn: int | None
    giver: int | None  # The seat whose cards are on offer, or None if nobody is choosing.
    laid: tuple[Card, ...]  # The cards that have been laid down in pairs, earliest first.
    finishers: tuple[int, ...]  # The seats that have run out, earliest first.
