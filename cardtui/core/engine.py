"""The interface of a game's rules engine, and the values that all engines share."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct, structs

from cardtui.core.cards import Card
from cardtui.core.hashing import HashedByValue
from cardtui.core.pile import Pile

EventT = TypeVar("EventT")
ViewT = TypeVar("ViewT")

HUMAN = "human"


class Seat(Struct, frozen=True, omit_defaults=True):
    """One player in a game: who they are, how they are shown, and what makes their moves."""

    name: str
    # Who makes the moves: "human", a level's name, "computer" in War, a bot's `file.py:Class`,
    # or "bot" for a player supplied through the Python API.
    player: str
    # What identifies the player from game to game, whatever their name. It begins with "person-"
    # (someone at this computer), "guest-" or "computer-". Records up to 1.2.0 have none.
    id: str = ""
    face: str = ""  # The name of the player's picture, such as "cat".

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN


class Deal(Struct, frozen=True):
    """Each seat's hand and the pond as they were dealt, top card first, before any play."""

    hands: tuple[tuple[Card, ...], ...]
    pond: tuple[Card, ...] = ()

    @property
    def cards(self) -> list[Card]:
        """All the cards in the deal: each hand in seat order, and then the pond."""
        return [card for pile in (*self.hands, self.pond) for card in pile]


class Result(HashedByValue, frozen=True):
    """The outcome of a finished game."""

    winners: tuple[int, ...]  # The winning seat, or all the seats that share the win.
    scores: tuple[int, ...]  # Each seat's score, such as the sets laid in Go Fish.
    length: int  # The game's length in its own unit: asks, rounds or turns.
    reason: str  # Why the game ended, such as "complete". docs/records.md lists the reasons.

    @property
    def is_draw(self) -> bool:
        """Whether every seat tied."""
        return len(self.winners) == len(self.scores)


class Totals(Struct, frozen=True, omit_defaults=True, rename="kebab"):
    """The counts from one game, such as asks or wars, that go into a player's statistics."""

    asks: tuple[int, ...] = ()  # In Go Fish, how many asks each seat made.
    hits: tuple[int, ...] = ()  # In Go Fish, how many of each seat's asks won cards.
    wars: int = 0  # In War, how many wars were started.
    biggest_pot: int = 0  # In War, the most cards that were won in one round.


class Frame(NamedTuple, Generic[EventT, ViewT]):
    """An event, paired with one seat's view of the game just after the event."""

    event: EventT
    view: ViewT


AnyFrame = Frame[Any, Any]


class Engine(Protocol):
    """The interface of an object that plays one game by its rules.

    Moves are passed to `apply`. Events are reported to the callback that was given to `start`.
    """

    @property
    def to_move(self) -> int | None:
        """The seat that must move next, or None once the game is over."""

    @property
    def result(self) -> Result | None:
        """The outcome of the game, or None until the game is over."""

    @property
    def moves(self) -> Sequence[tuple[int, Any]]:
        """The moves made so far, as the (seat, move) pairs that a game record holds."""

    @property
    def piles(self) -> Sequence[Pile]:
        """Each seat's hand, followed by the game's other piles, such as the pond.

        These piles hold hidden cards. They are exposed only for the x-ray, the classroom view that
        draws each pile as a linked list.
        """

    @property
    def played_piles(self) -> Sequence[Pile]:
        """For each seat, the cards that the seat has played and that nobody has won yet.

        The sequence is empty in a game, such as Go Fish, where no cards wait on the table.
        """

    def start(self, emit: Callable[[Any], None]) -> None:
        """Start the game. From now on, call `emit` with each event as soon as the event happens."""

    def apply(self, seat: int, move: Any) -> None:
        """Make a move for a seat, or raise `IllegalMove` and change nothing."""

    def view(self, seat: int | None) -> Any:
        """Return what a seat can see of the game. A seat of None means a spectator."""

    def seen_by(self, seat: int | None, event: Any) -> Any:
        """Return the event without any cards that the given seat is not allowed to see."""

    def totals(self) -> Totals:
        """Return the game's counts so far, such as asks or wars, for the statistics."""


def leading_seats(scores: Sequence[int]) -> tuple[int, ...]:
    """Return every seat that has the highest score."""
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


def is_last_event(event: object) -> bool:
    """Return whether an event ends its game. Only that event has a `result`."""
    return hasattr(event, "result")


def values_in(value: object) -> Iterator[object]:
    """Yield a value and, if it is a struct or a tuple, everything inside it at any depth."""
    yield value
    if isinstance(value, Struct):
        value = structs.astuple(value)
    if isinstance(value, tuple):
        for item in value:
            yield from values_in(item)


def is_valid_result(result: Result, seat_count: int) -> bool:
    """Return whether a result from a file or the network is possible for this number of seats.

    A valid result has a score for each seat, and lists one or more winning seats in order.
    """
    if len(result.scores) != seat_count or not result.winners:
        return False
    valid_winners = [seat for seat in range(seat_count) if seat in result.winners]
    return list(result.winners) == valid_winners


def human_seats(seats: Sequence[Seat]) -> list[int]:
    """Return the numbers of the seats that are played by people."""
    return [number for number, seat in enumerate(seats) if seat.is_human]


def computer_seats(seats: Sequence[Seat]) -> list[int]:
    """Return the numbers of the seats that are played by computers."""
    return [number for number, seat in enumerate(seats) if not seat.is_human]
