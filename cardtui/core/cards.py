"""Suits, ranks and cards."""

from enum import IntEnum, StrEnum

from msgspec import Struct, structs


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"["CDHS".index(self)]


class Rank(IntEnum):
    """Two is low and the ace is high.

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
        """What the corner of the card says."""
        return str(int(self)) if self <= Rank.TEN else self.name[0]

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def plural(self) -> str:
        return "sixes" if self is Rank.SIX else f"{self.word}s"


class Card(Struct, frozen=True, gc=False):
    """A playing card. It cannot be changed once made.

    >>> ace = Card(Suit.SPADES, Rank.ACE)
    >>> str(ace), ace.is_higher(Card(Suit.HEARTS, Rank.KING))
    ('AS', True)
    >>> Card.parse("AS") == Card(Suit.SPADES, 14) == ace, ace.number
    (True, 14)
    """

    suit: Suit
    rank: Rank

    def __post_init__(self) -> None:
        if not (isinstance(self.suit, Suit) and isinstance(self.rank, int)):
            raise TypeError("a card takes a Suit and a Rank, as in Card(Suit.SPADES, Rank.ACE)")
        if not isinstance(self.rank, Rank):
            if not Rank.TWO <= self.rank <= Rank.ACE:
                raise ValueError(f"a card's number is from 2 to 14, the ace, and not {self.rank}")
            structs.force_setattr(self, "rank", Rank(self.rank))

    @staticmethod
    def parse(text: str) -> "Card":
        """The card written as a rank and a suit: 10H, th and 10♥ are all the ten of hearts."""
        label = "".join(str(text).upper().split()).translate(OTHER_SPELLINGS)
        if label not in CARD_BY_LABEL:
            raise ValueError(f"{text!r} is no card: write a rank and a suit, such as 10H or QS")
        return CARD_BY_LABEL[label]

    @property
    def number(self) -> int:
        return int(self.rank)

    def is_higher(self, other: "Card") -> bool:
        """Only ranks count: suits never break a tie."""
        return self.rank > other.rank

    def __str__(self) -> str:
        return f"{self.rank.label}{self.suit}"


DECK = tuple(Card(suit, rank) for suit in Suit for rank in Rank)
RANK_BY_LABEL = {rank.label: rank for rank in Rank}
CARD_BY_LABEL = {str(card): card for card in DECK}
OTHER_SPELLINGS = str.maketrans({"T": "10", "\ufe0f": "", **{it.symbol: it for it in Suit}})
# Textbooks number the faces from the ace, though here it is the highest card.
FACE = {rank: 1 if rank is Rank.ACE else int(rank) for rank in Rank}
RANK_BY_FACE = {face: rank for rank, face in FACE.items()}
CARD_BY_SUIT_AND_FACE = {suit: {FACE[rank]: Card(suit, rank) for rank in Rank} for suit in Suit}
