"""War as values: the move that goes in, the events that come out, and the view."""

from msgspec import Struct

from cardtui.core.cards import Card
from cardtui.core.contract import Result
from cardtui.games.war.rules import Rules


class TurnCards(Struct, frozen=True):
    """War's only move: play a round, with all of its wars. To skip ahead, ask for many."""

    rounds: int = 1
    until_war: bool = False  # stop after the first round that has one


class Rounds(Struct, frozen=True):
    """How a record keeps `count` rounds, so that it does not grow with the game."""

    count: int


class Dealt(Struct, frozen=True):
    counts: tuple[int, int]


class Turned(Struct, frozen=True):
    """Each seat turned up a card: the round's first, or the one that decides a war."""

    cards: tuple[Card, Card]


class Tied(Struct, frozen=True):
    """The cards tied and a war begins. `depth` is 1 for the round's first war."""

    depth: int


class LaidDown(Struct, frozen=True):
    """Each seat laid this many cards face down. Nobody sees them."""

    counts: tuple[int, int]


class RanShort(Struct, frozen=True):
    """These seats have too few cards to complete the war."""

    seats: tuple[int, ...]


class Took(Struct, frozen=True):
    seat: int
    count: int


class Returned(Struct, frozen=True):
    """Each seat took its own cards back."""


class Ended(Struct, frozen=True):
    result: Result


Event = Dealt | Turned | Tied | LaidDown | RanShort | Took | Returned | Ended


class View(Struct, frozen=True):
    """The table, which is the same from both seats: a hand is hidden from its owner too."""

    rules: Rules
    counts: tuple[int, int]
    table: tuple[tuple[Card | None, ...], ...]  # by seat, as played; None is face down
    round: int
    wars: int

    @property
    def pot(self) -> int:
        return sum(len(cards) for cards in self.table)
