"""The data types of Crazy Eights: the moves, the events and a seat's view."""

from cardtui.core.cards import Card, Suit
from cardtui.core.hashing import HashedByValue
from cardtui.games.base.turn_engine import Ended, TurnBegan
from cardtui.games.crazy_eights.rules import Rules

Cards = tuple[Card, ...]


class Tagged(HashedByValue, frozen=True, tag=lambda name: f"crazy-eights.{name}"):
    """The base of the game's data types. Each is encoded with a tag like "crazy-eights.Play"."""


class Play(Tagged, frozen=True):
    """A move: play a card onto the pile. An eight also names the `suit` that must follow."""

    card: Card
    suit: Suit | None = None

    def __hash__(self) -> int:
        """Return a hash that is the same in every run, unlike the hash of a suit or of None."""
        return hash((self.card, ord(self.suit) if self.suit else 0))


class Draw(Tagged, frozen=True):
    """A move: draw the top card of the stock."""


class Pass(Tagged, frozen=True):
    """A move: end the turn without playing a card."""


Move = Play | Draw | Pass


class Dealt(Tagged, frozen=True):
    """The first event of a game: the cards have been dealt, and `top` starts the pile."""

    seat: int  # The seat that receives the event. Each seat gets a copy with only its own hand.
    rules: Rules
    hand: Cards
    counts: tuple[int, ...]
    top: Card


class Buried(Tagged, frozen=True):
    """An event: the eight that started the pile went under the stock, and `top` replaced it."""

    card: Card
    top: Card


class Played(Tagged, frozen=True):
    """An event: a seat played a card. `suit` must follow: the card's own, or one that was named."""

    seat: int
    card: Card
    suit: Suit


class Drew(Tagged, frozen=True):
    """An event: a seat drew cards from the stock. Other seats get `DrewHidden` instead."""

    seat: int
    cards: Cards
    penalty: bool  # True if another seat's two forced the draw.


class DrewHidden(Tagged, frozen=True):
    """An event: another seat drew from the stock. Its cards are secret, and only counted."""

    seat: int
    count: int
    penalty: bool  # True if another seat's two forced the draw.


class Passed(Tagged, frozen=True):
    """An event: a seat ended its turn without playing a card."""

    seat: int


class Reshuffled(Tagged, frozen=True):
    """An event: `count` cards, all of the pile but its top card, were shuffled into a new stock."""

    count: int


class Skipped(Tagged, frozen=True):
    """An event under the rule `specials=on`: a two or a queen made a seat miss its turn."""

    seat: int


class Reversed(Tagged, frozen=True):
    """An event under the rule `specials=on`: an ace reversed the order of play."""


Event = (
    Dealt
    | Buried
    | TurnBegan
    | Played
    | Drew
    | DrewHidden
    | Passed
    | Reshuffled
    | Skipped
    | Reversed
    | Ended
)


class View(Tagged, frozen=True):
    """Everything that one seat can see at one moment in a game of Crazy Eights."""

    seat: int  # The seat that this view belongs to.
    rules: Rules
    hand: Cards  # The viewing seat's own cards, by suit and then by rank.
    legal: tuple[Move, ...]  # The moves that the viewing seat may make now. Empty out of turn.
    counts: tuple[int, ...]  # The number of cards in each seat's hand.
    top: Card  # The top card of the pile.
    suit: Suit  # The suit to be followed.
    stock: int  # The number of cards in the stock.
    pile: int  # The number of cards in the pile.
    turn: int | None  # The seat that must move, or None during the deal and after the end.
    direction: int  # What is added to a seat's number to give the next seat: 1 or -1.
