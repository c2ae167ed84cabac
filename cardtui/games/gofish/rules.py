"""Go Fish's house rules, its presets, and how it is dealt."""

from typing import ClassVar, Literal

from cardtui.core.cards import DECK, Card, Rank
from cardtui.core.chance import stream
from cardtui.core.contract import Deal
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule
from cardtui.core.pile import Pile

SEATS = range(2, 7)
MOST_ASKS = 10_000  # Three poor bots can miss for ever once the pond is dry.


class Rules(HouseRules, frozen=True, kw_only=True):
    """The rules in force. The defaults are those of `books` for two."""

    set_size: Literal[2, 4] = 4
    hand_size: int = 7
    first: Literal["toss", "first-seat", "random"] = "first-seat"
    lucky_draw: Literal["again", "pass"] = "again"
    refill: Literal["hand", "one", "none"] = "hand"
    next: Literal["left", "asked"] = "left"
    ranks: int = 13

    TABLE: ClassVar[tuple[Rule, ...]] = (
        Rule(
            "set-size",
            "Collect",
            (2, 4),
            "Lay down pairs, or wait for books of all four.",
            ("pairs", "books of four"),
        ),
        Rule("hand-size", "Cards each", range(1, 27), "How many cards each player is dealt."),
        Rule(
            "first",
            "Who starts",
            ("toss", "first-seat", "random"),
            "How the first player is chosen.",
            ("a coin toss", "the first seat", "anyone, at random"),
        ),
        Rule(
            "lucky-draw",
            "Lucky draw",
            ("again", "pass"),
            "What happens if you draw the very card you asked for.",
            ("you go again", "the turn passes"),
        ),
        Rule(
            "refill",
            "Empty hand",
            ("hand", "one", "none"),
            "What happens when a player runs out of cards.",
            ("draws a new hand", "draws one card", "ends the game"),
        ),
        Rule(
            "next",
            "Next turn",
            ("left", "asked"),
            'Who plays after someone is told to "Go Fish".',
            ("the next seat", "whoever was asked"),
        ),
        Rule(
            "ranks",
            "Deck",
            range(5, 14),
            "How many kinds of card there are. Fewer make a shorter game.",
            tuple(f"2 to {top.label}, {4 * (top - 1)} cards" for top in Rank if top >= Rank.SIX),
        ),
    )

    @property
    def set_name(self) -> str:
        return "pair" if self.set_size == 2 else "book"

    @property
    def in_deck(self) -> tuple[Rank, ...]:
        """The ranks that are played with, from two up."""
        return tuple(Rank)[: self.ranks]

    @property
    def deck_size(self) -> int:
        return 4 * self.ranks


def pairs(seats: int) -> Rules:
    return Rules(set_size=2, hand_size=4, first="toss")


def books(seats: int) -> Rules:
    return Rules(hand_size=7 if seats == 2 else 5)


def junior(seats: int) -> Rules:
    return Rules(set_size=2, hand_size=4, ranks=7)


def deck_of(rules: Rules) -> list[Card]:
    top = rules.in_deck[-1]
    return [card for card in DECK if card.rank <= top]


def deal(rules: Rules, seats: int, seed: int, stacked: Deal | None = None) -> Deal:
    """Shuffle and deal, or finish a stacked deal by shuffling all other cards under its pond."""
    cards = deck_of(rules)
    deck = Pile(card for card in cards if card not in stacked.cards) if stacked else Pile(cards)
    deck.shuffle(stream(seed, "deal"))
    if stacked:
        return Deal(stacked.hands, (*stacked.pond, *deck))
    if rules.hand_size * seats > len(cards):
        raise InputError(
            f"{seats} hands of {rules.hand_size} need {rules.hand_size * seats} cards and the deck "
            f"has {len(cards)}: make hand-size {len(cards) // seats} or less"
        )
    hands = tuple(deck.take(rules.hand_size) for _ in range(seats))
    return Deal(hands, pond=deck.cards())


def check_deal(rules: Rules, cards: Deal) -> None:
    top = rules.in_deck[-1]
    if strays := [card for card in cards.cards if card.rank > top]:
        raise InputError(
            f"the deal has {strays[0].rank.plural}, and with ranks={rules.ranks} the deck stops at "
            f"{top.plural}: change the deal or the rule"
        )
    if (count := len(cards.cards)) != rules.deck_size:
        raise InputError(f"the deal has {count} cards, and this Go Fish needs {rules.deck_size}")
