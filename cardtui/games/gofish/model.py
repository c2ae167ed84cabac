"""Go Fish as values: the moves that go in, the events that come out, and a seat's view."""

from random import Random
from typing import Literal, Protocol

from msgspec import Struct

from cardtui.core.cards import Card, Rank
from cardtui.core.engine import Result
from cardtui.games.gofish.rules import Rules

Side = Literal["heads", "tails"]
Stage = Literal["deal", "call", "choose", "ask", "over"]
Cards = tuple[Card, ...]


class Tagged(Struct, frozen=True, gc=False, tag=lambda name: f"gofish.{name}"):
    """A value that says what it is when it is encoded: see session/encoding.py."""


class Ask(Tagged, frozen=True):
    """Ask the seat `target` for its cards of `rank`."""

    target: int
    rank: Rank


class Call(Tagged, frozen=True):
    """Call the coin."""

    side: Side


class Choose(Tagged, frozen=True):
    """Having won the toss, choose who starts."""

    starter: int


Move = Ask | Call | Choose


class Dealt(Tagged, frozen=True):
    """The first event. `seat` is the seat being told, and `hand` is its own."""

    seat: int
    rules: Rules
    hand: Cards
    counts: tuple[int, ...]
    pond: int


class Tossed(Tagged, frozen=True):
    """Seat 0 called the coin, and it landed."""

    call: Side
    coin: Side


class TurnBegan(Tagged, frozen=True):
    """The move went to a new seat. A seat that goes again gets no new event."""

    seat: int


class Asked(Tagged, frozen=True):
    seat: int
    target: int
    rank: Rank


class Gave(Tagged, frozen=True):
    """A hit: `target` handed `cards` to `seat`, who asked for them."""

    seat: int
    target: int
    cards: Cards


class Missed(Tagged, frozen=True):
    """`target` told `seat` to go fish."""

    seat: int
    target: int
    rank: Rank


class Drew(Tagged, frozen=True):
    """Your own draw from the pond: one card after a miss, or the refill of an empty hand."""

    seat: int
    cards: Cards
    refill: bool


class DrewHidden(Tagged, frozen=True):
    """Another seat's draw. The cards are not in it, so they cannot leak."""

    seat: int
    count: int
    refill: bool


class DrewLucky(Tagged, frozen=True):
    """A seat drew the very rank that it asked for, showed it to all, and goes again."""

    seat: int
    card: Card


class Laid(Tagged, frozen=True):
    """A pair or a book went face up on the table."""

    seat: int
    cards: Cards


class Ended(Tagged, frozen=True):
    result: Result


Event = (
    Dealt
    | Tossed
    | TurnBegan
    | Asked
    | Gave
    | Missed
    | Drew
    | DrewHidden
    | DrewLucky
    | Laid
    | Ended
)


class View(Tagged, frozen=True):
    """All that one seat can see. `counts` and `sets` are by seat."""

    seat: int
    rules: Rules
    hand: Cards  # lowest rank first
    legal: tuple[Ask, ...]  # empty unless this seat is to ask
    counts: tuple[int, ...]
    sets: tuple[tuple[Cards, ...], ...]
    pond: int
    turn: int | None
    stage: Stage

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(len(laid) for laid in self.sets)


class Bot(Protocol):
    """A computer player, made with no arguments, for one game.

    It may also have `observe(self, event)`, which is told every event that its seat can see.
    """

    def choose(self, view: View, rng: Random) -> Ask: ...
