"""The data types of War: its one move, the events, and the view of the game."""

from msgspec import Struct

from cardtui.core.cards import Card
from cardtui.core.engine import Result
from cardtui.games.war.rules import Rules


class Tagged(Struct, frozen=True, gc=False, tag=lambda name: f"war.{name}"):
    """The base of War's data types. Each is encoded with a tag, such as "war.Took"."""


class TurnCards(Tagged, frozen=True):
    """The move that War's engine takes: play `rounds` rounds, including any wars.

    A large number skips ahead.
    """

    rounds: int = 1
    until_war: bool = False  # If true, stop early after the first round that has a war.


class Rounds(Tagged, frozen=True):
    """A number of rounds of War, as a record stores them and as the Python API takes them.

    Storing many rounds as one move keeps a long game's record small.
    """

    count: int


class Dealt(Tagged, frozen=True):
    """The first event of a game: each seat was dealt the number of cards given in `counts`."""

    counts: tuple[int, ...]


class Turned(Tagged, frozen=True):
    """An event: seats each turned a card face up, to start a round or to decide a war."""

    cards: tuple[Card | None, ...]  # Each seat's card, or None for a seat that turned no card.


class Tied(Tagged, frozen=True):
    """An event: the highest cards tied, and a war begins."""

    depth: int  # 1 for the first war in a round, 2 for the second war, and so on.


class LaidDown(Tagged, frozen=True):
    """An event: seats laid cards face down for a war. Nobody sees the cards until they are won."""

    counts: tuple[int, ...]  # The number of cards that each seat laid face down.


class RanShort(Tagged, frozen=True):
    """An event: the listed seats have too few cards to complete the current war."""

    seats: tuple[int, ...]


class Took(Tagged, frozen=True):
    """An event: `seat` won the round, and took all `count` cards from the table."""

    seat: int
    count: int


class Returned(Tagged, frozen=True):
    """An event: nobody won the round, so each seat took its own cards back from the table."""


class Reshuffled(Tagged, frozen=True):
    """An event: a seat shuffled its pile of won cards, and put them under its hand.

    Won cards are kept in a separate pile only under the house rule `pickup=pile`.
    """

    seat: int
    count: int  # The number of cards that were in the seat's pile of winnings.


class RanOut(Tagged, frozen=True):
    """An event in a game for three or four: a seat has no cards left, and is out of the game."""

    seat: int


class Ended(Tagged, frozen=True):
    """The last event of a game, which gives the result."""

    result: Result


Event = Dealt | Turned | Tied | LaidDown | RanShort | Took | Returned | Reshuffled | RanOut | Ended


class View(Tagged, frozen=True):
    """Everything that can be seen at one moment in a game of War.

    Every seat gets the same view, because in War a hand is hidden even from its owner.
    """

    rules: Rules
    # The number of cards that each seat holds, including any separate pile of winnings.
    counts: tuple[int, ...]
    # The cards that each seat has played in this round, in order. A face-down card is None.
    table: tuple[tuple[Card | None, ...], ...]
    round: int  # The number of the current round, or 0 before the first round.
    wars: int  # The number of wars so far in the game.
    # Once a war is won, the cards that each seat had laid face down. Otherwise empty.
    turned_over: tuple[tuple[Card, ...], ...] = ()
    # The seats that are still in the game, but take no part in the current war.
    watching: tuple[int, ...] = ()
    # How many won cards each seat has in a pile beside its hand. Empty unless the house rule
    # `pickup=pile` keeps won cards apart.
    winnings: tuple[int, ...] = ()

    @property
    def pot(self) -> int:
        """The number of cards on the table, which the winner of the round will take."""
        return sum(len(cards) for cards in self.table)

    @property
    def fighters(self) -> list[int]:
        """The seats that can still win the cards on the table."""
        return [
            seat for seat, cards in enumerate(self.table) if cards and seat not in self.watching
        ]
