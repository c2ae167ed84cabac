"""War as values: the move that goes in, the events that come out, and the view."""

from msgspec import Struct

from cardtui.core.cards import Card
from cardtui.core.engine import Result
from cardtui.games.war.rules import Rules


class Tagged(Struct, frozen=True, gc=False, tag=lambda name: f"war.{name}"):
    """A value that says what it is when it is encoded: see session/encoding.py."""


class TurnCards(Tagged, frozen=True):
    """War's only move: play a round, with all of its wars. To skip ahead, ask for many."""

    rounds: int = 1
    until_war: bool = False  # stop after the first round that has one


class Rounds(Tagged, frozen=True):
    """How a record keeps `count` rounds, so that it does not grow with the game."""

    count: int


class Dealt(Tagged, frozen=True):
    counts: tuple[int, ...]


class Turned(Tagged, frozen=True):
    """The round's first cards, or those that decide a war. A seat that turned none has None."""

    cards: tuple[Card | None, ...]


class Tied(Tagged, frozen=True):
    """The highest cards tied, and a war begins. `depth` is 1 for the round's first war."""

    depth: int


class LaidDown(Tagged, frozen=True):
    """Each seat laid this many cards face down. Nobody sees them until they are won."""

    counts: tuple[int, ...]


class RanShort(Tagged, frozen=True):
    """These seats have too few cards to complete the war."""

    seats: tuple[int, ...]


class Took(Tagged, frozen=True):
    seat: int
    count: int


class Returned(Tagged, frozen=True):
    """Each seat took its own cards back."""


class Reshuffled(Tagged, frozen=True):
    """Under `pickup=pile`: a seat shuffled its `count` winnings and took them into its hand."""

    seat: int
    count: int


class RanOut(Tagged, frozen=True):
    """One of three or four seats has no cards left."""

    seat: int


class Ended(Tagged, frozen=True):
    result: Result


Event = Dealt | Turned | Tied | LaidDown | RanShort | Took | Returned | Reshuffled | RanOut | Ended


class View(Tagged, frozen=True):
    """The table, which is the same from every seat: a hand is hidden from its owner too."""

    rules: Rules
    counts: tuple[int, ...]  # with any winnings that lie apart
    table: tuple[tuple[Card | None, ...], ...]  # by seat, as played; None is face down
    round: int
    wars: int
    turned_over: tuple[tuple[Card, ...], ...] = ()  # by seat: the face-down cards just won
    watching: tuple[int, ...] = ()  # the seats that turned a card, but are not in this war
    winnings: tuple[int, ...] = ()  # by seat, under `pickup=pile`: how many cards lie apart

    @property
    def pot(self) -> int:
        return sum(len(cards) for cards in self.table)

    @property
    def fighters(self) -> list[int]:
        """The seats that can still win the cards on the table."""
        laid = enumerate(self.table)
        return [seat for seat, cards in laid if cards and seat not in self.watching]
