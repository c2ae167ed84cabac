"""The types for a playing card, its suit and its rank, and tables for looking cards up."""

from enum import IntEnum, StrEnum

from msgspec import Struct, structs


class Suit(StrEnum):
    """A card's suit. The value of each suit is its first letter."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The suit's symbol, such as "♥"."""
        return "♣♦♥♠"["CDHS".index(self)]

    @property
    def plural(self) -> str:
        """The suit's name in lower case, such as "hearts"."""
        return self.name.lower()

    @property
    def word(self) -> str:
        """The word for one card of the suit, such as "heart"."""
        return self.plural.removesuffix("s")


class Rank(IntEnum):
    """A card's rank, as a number from 2 (the lowest) to 14 (the ace).

    >>> Rank.JACK.label, Rank.JACK.word, Rank.SIX.plural
    ('J', 'jack', 'sixes')
    """

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def label(self) -> str:
        """The rank as it is printed in a card's corner, such as "7", "10" or "J"."""
        return str(int(self)) if self <= Rank.TEN else self.name[0]

    @property
    def word(self) -> str:
        """The rank's name in lower case, such as "seven"."""
        return self.name.lower()

    @property
    def plural(self) -> str:
        """The plural of the rank's name, such as "sevens"."""
        return "sixes" if self is Rank.SIX else f"{self.word}s"


class Card(Struct, frozen=True, gc=False):
    """An immutable playing card.

    >>> ace = Card(Suit.SPADES, Rank.ACE)
    >>> str(ace), ace.is_higher(Card(Suit.HEARTS, Rank.KING))
    ('AS', True)
    >>> Card.parse("AS") == Card(Suit.SPADES, 14) == ace, ace.number
    (True, 14)
    """

    suit: Suit
    rank: Rank

    def __post_init__(self) -> None:
        """Check the card's suit and rank, and convert a rank given as a plain number to `Rank`."""
        if not (isinstance(self.suit, Suit) and isinstance(self.rank, int)):
            raise TypeError("a card takes a Suit and a Rank, as in Card(Suit.SPADES, Rank.ACE)")
        if not isinstance(self.rank, Rank):
            if not Rank.TWO <= self.rank <= Rank.ACE:
                raise ValueError(f"a card's number is from 2 to 14, the ace, and not {self.rank}")
            structs.force_setattr(self, "rank", Rank(self.rank))

    @staticmethod
    def parse(text: str) -> "Card":
        """Return the card that text such as "10H", "th" or "10♥" names, or raise `ValueError`."""
        label = "".join(str(text).upper().split()).translate(OTHER_SPELLINGS)
        if label not in CARD_BY_LABEL:
            raise ValueError(f"{text!r} is no card: write a rank and a suit, such as 10H or QS")
        return CARD_BY_LABEL[label]

    @property
    def number(self) -> int:
        """The card's rank as a plain integer, from 2 to 14 (the ace)."""
        return int(self.rank)

    def is_higher(self, other: "Card") -> bool:
        """Return whether this card has a higher rank than another card. Suits are ignored."""
        return self.rank > other.rank

    def __hash__(self) -> int:
        """Return a hash that is the same in every run, so that a set of cards has a fixed order.

        The suit's letter is hashed as a number, because Python varies the hashes of strings.
        """
        return hash((ord(self.suit), self.rank))

    def __str__(self) -> str:
        return f"{self.rank.label}{self.suit}"


DECK = tuple(Card(suit, rank) for suit in Suit for rank in Rank)
RANK_BY_LABEL = {rank.label: rank for rank in Rank}
CARD_BY_LABEL = {str(card): card for card in DECK}
# A table for `str.translate` that turns other spellings of a card into the card's label. "T"
# becomes "10", a suit's symbol becomes its letter, and the emoji marker U+FE0F is dropped.
OTHER_SPELLINGS = str.maketrans({"T": "10", "\ufe0f": "", **{suit.symbol: suit for suit in Suit}})

# The "face" of each rank: the number that a linked-list node stores. As in textbooks, faces run
# from 1 (ace) to 13 (king), although the ace is the highest rank in play.
FACE = {rank: 1 if rank is Rank.ACE else int(rank) for rank in Rank}
RANK_BY_FACE = {face: rank for rank, face in FACE.items()}
CARD_BY_SUIT_AND_FACE = {suit: {FACE[rank]: Card(suit, rank) for rank in Rank} for suit in Suit}
