"""The base class of an engine whose players take turns, and the two events that it emits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic

from msgspec import Struct

from cardtui.core.cards import Card
from cardtui.core.engine import Result, Totals
from cardtui.core.errors import IllegalMove
from cardtui.core.hashing import HashedByValue
from cardtui.core.pile import Pile
from cardtui.games.base.game_type import MoveT


class TurnBegan(HashedByValue, frozen=True, tag="turns.TurnBegan"):
    """An event: a seat's turn began."""

    seat: int


class Ended(HashedByValue, frozen=True, tag="turns.Ended"):
    """The last event of a game, which gives the result."""

    result: Result


class TurnEngine(ABC, Generic[MoveT]):
    """An `Engine` that checks and records each move, and leaves the rules to its subclass."""

    played_piles = ()  # Only War leaves played cards on the table, waiting to be won.
    # Reports an event. Call it after changing the piles, because each seat's view is taken then.
    emit: Callable[[Any], None]

    def __init__(self, seat_count: int) -> None:
        self.seats = range(seat_count)
        self.to_move: int | None = None
        self.result: Result | None = None
        self.moves: list[tuple[int, MoveT]] = []

    # What each game writes

    @property
    @abstractmethod
    def piles(self) -> Sequence[Pile]:
        """Each seat's hand, then any stock, then the other piles. Together they hold every card."""

    @abstractmethod
    def begin(self) -> None:
        """Emit the event for the deal, do whatever precedes the first move, and give the turn."""

    @abstractmethod
    def legal_moves(self, seat: int) -> tuple[MoveT, ...]:
        """Return the legal moves of the seat whose turn it is. There must be at least one."""

    @abstractmethod
    def make_move(self, seat: int, move: MoveT) -> None:
        """Play a legal move. The seat moves again, unless `give_turn` or `end` is called."""

    @abstractmethod
    def view(self, seat: int | None) -> Any:
        """Return what a seat can see. A spectator (None) gets seat 0's view without its cards."""

    @abstractmethod
    def seen_by(self, seat: int | None, event: Any) -> Any:
        """Return an event without any cards that a seat, or a spectator (None), may not see."""

    def explain_illegal(self, seat: int, move: object) -> str:
        """Return why a move is not legal for the seat whose turn it is."""
        return f"seat {seat} cannot make the move {move!r} now"

    # What each game calls

    def give_turn(self, seat: int) -> None:
        """Begin a seat's turn."""
        self.to_move = seat
        self.emit(TurnBegan(seat))

    def end(self, result: Result) -> None:
        """End the game."""
        self.to_move = None
        self.result = result
        self.emit(Ended(result))

    def moves_open_to(self, seat: int | None) -> tuple[MoveT, ...]:
        """Return the moves for a seat's view: its legal moves on its turn, and otherwise none."""
        if seat is None or seat != self.to_move:
            return ()
        return self.legal_moves(seat)

    # What shared code calls

    def start(self, emit: Callable[[Any], None]) -> None:
        """Start the game. From now on, call `emit` with each event as soon as the event happens."""
        self.emit = emit
        self.begin()

    def apply(self, seat: int, move: object) -> None:
        """Make a move for a seat, or raise `IllegalMove` and change nothing."""
        if self.to_move is None:
            raise IllegalMove("the game is over")
        if seat != self.to_move:
            raise IllegalMove(f"it is seat {self.to_move}'s turn, not seat {seat}'s")

        seat = self.to_move
        legal_moves = self.legal_moves(seat)
        if not isinstance(move, Struct) or move not in legal_moves:
            raise IllegalMove(self.explain_illegal(seat, move))

        # Use the engine's own copy of the move. A bot's may be equal but of other types, with 1.0
        # for 1 or "H" for a `Suit`.
        legal_move = legal_moves[legal_moves.index(move)]
        self.moves.append((seat, legal_move))
        self.make_move(seat, legal_move)

    def totals(self) -> Totals:
        """Return no counts, as the statistics have none for this kind of game."""
        return Totals()


def remove_card(pile: Pile, card: Card) -> None:
    """Take one card out of a pile that holds it, in O(n) time, by walking down to the card."""
    above = None
    node = pile.head
    while node is not None and node.card != card:
        above = node
        node = node.next
    if node is None:
        raise ValueError(f"the pile does not hold {card}")
    pile.take_after(above, 1)
