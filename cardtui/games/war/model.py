"""War as values: the move that goes in, the events that come out, and the view."""

from msgspec import Struct

from cardtui.core.cards import Card
from cardtui.core.contract import Result
from cardtui.games.war.rules import Rules


class Tagged(Struct, frozen=True, gc=False, tag=lambda name: f"war.{name}"):
    """A value that says what it is when it is encoded: see table/wire.py."""


class TurnCards(Tagged, frozen=True):
    """War's only move: play a round, with all of its wars. To skip ahead, ask for many."""

    rounds: int = 1
    until_war: bool = False  # stop after the first round that has one


class Rounds(Tagged, frozen=True):
    """How a record keeps `count` rounds, so that it does not grow with the game."""

    count: int


class Dealt(Tagged, frozen=True):
    counts: tuple[int, int]


class Turned(Tagged, frozen=True):
    """Each seat turned up a card: the round's first, or the one that decides a war."""

    cards: tuple[Card, Card]


class Tied(Tagged, frozen=True):
    """The cards tied and a war begins. `depth` is 1 for the round's first war."""

    depth: int


class LaidDown(Tagged, frozen=True):
    """Each seat laid this many cards face down. Nobody sees them until they are won."""

    counts: tuple[int, int]


class RanShort(Tagged, frozen=True):
    """These seats have too few cards to complete the war."""

    seats: tuple[int, ...]


class Took(Tagged, frozen=True):
    seat: int
    count: int


class Returned(Tagged, frozen=True):
    """Each seat took its own cards back."""


class Ended(Tagged, frozen=True):
    result: Result


Event = Dealt | Turned | Tied | LaidDown | RanShort | Took | Returned | Ended


class View(Tagged, frozen=True):
    """The table, which is the same from both seats: a hand is hidden from its owner too."""

    rules: Rules
    counts: tuple[int, int]
    table: tuple[tuple[Card | None, ...], ...]  # by seat, as played; None is face down
    round: int
    wars: int
    turned_over: tuple[tuple[Card, ...], ...] = ()  # by seat: the face-down cards just won

    @property
    def pot(self) -> int:
        return sum(len(cards) for cards in self.table)
