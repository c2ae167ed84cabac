"""What every engine takes, and what it gives back."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from cardtui.core.cards import Card
from cardtui.core.pile import Pile

EventT = TypeVar("EventT")
ViewT = TypeVar("ViewT")

HUMAN = "human"


class Seat(Struct, frozen=True):
    """`player` is "human", a level, "computer" in War, or a bot's `file.py:Class`."""

    name: str
    player: str

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN


class Deal(Struct, frozen=True):
    """The cards as dealt, top first, before anyone lays any down."""

    hands: tuple[tuple[Card, ...], ...]
    pond: tuple[Card, ...] = ()

    @property
    def cards(self) -> list[Card]:
        return [card for pile in (*self.hands, self.pond) for card in pile]


class Result(Struct, frozen=True):
    """How a game ended. `winners` lists every seat that shares the lead."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    length: int
    reason: str


class Totals(Struct, frozen=True, omit_defaults=True, rename="kebab"):
    """A game's figures for the statistics: asks and hits by seat, or wars and the biggest pot."""

    asks: tuple[int, ...] = ()
    hits: tuple[int, ...] = ()
    wars: int = 0
    biggest_pot: int = 0


class Frame(NamedTuple, Generic[EventT, ViewT]):
    """An event, and one seat's view of the table just after it."""

    event: EventT
    view: ViewT


AnyFrame = Frame[Any, Any]


class Engine(Protocol):
    """The rules of one game: moves go in by `apply`, and events come out by `emit`."""

    @property
    def to_move(self) -> int | None:
        """The seat that the game is waiting for; None once it is over."""

    @property
    def result(self) -> Result | None: ...

    @property
    def moves(self) -> Sequence[tuple[int, Any]]:
        """Each seat and its move so far, as a record keeps them."""

    @property
    def piles(self) -> Sequence[Pile]:
        """Each seat's hand, and then any pond or piles of winnings. Only the x-ray looks."""

    @property
    def played_piles(self) -> Sequence[Pile]:
        """The cards that each seat has played and nobody has won, in a game that has such."""

    def start(self, emit: Callable[[Any], None]) -> None:
        """Deal. From now on `emit` is given each event, at the moment that it happens."""

    def apply(self, seat: int, move: Any) -> None:
        """Make a move, or raise `IllegalMove` and change nothing."""

    def view(self, seat: int | None) -> Any:
        """What this seat can see of the table. None is an onlooker, who has no hand."""

    def seen_by(self, seat: int | None, event: Any) -> Any:
        """The event with everything that this seat may not see taken out."""

    def totals(self) -> Totals: ...


def leading_seats(scores: Sequence[int]) -> tuple[int, ...]:
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


def is_valid_result(result: Result, seats: int) -> bool:
    """Whether a result from elsewhere fits a table of this many."""
    winners = sorted(set(result.winners) & set(range(seats)))
    return len(result.scores) == seats and bool(winners) and list(result.winners) == winners


def human_seats(seats: Sequence[Seat]) -> list[int]:
    """The numbers of the seats that people sit in."""
    return [number for number, seat in enumerate(seats) if seat.is_human]
