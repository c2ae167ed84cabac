"""War's house rules, its two presets, and how it is dealt."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from cardtui.core.cards import DECK, Card, Suit
from cardtui.core.chance import stream
from cardtui.core.contract import Deal
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule
from cardtui.core.pile import Pile

SEATS = range(2, 3)
TWO_SUITS = tuple(card for card in DECK if card.suit in (Suit.HEARTS, Suit.SPADES))
STAGED_WARS = 2


class Rules(HouseRules, frozen=True, kw_only=True):
    """The rules in force. The defaults are those of `war-classic`."""

    deck: Literal[26, 52] = 52
    deal: Literal["staged", "shuffled"] = "shuffled"
    face_down: Literal[1, 2, 3] = 3
    second_tie: Literal["war", "return"] = "war"
    short: Literal["lose", "last-card", "draw"] = "lose"
    pickup: Literal["winner-first", "seat-order", "shuffled"] = "winner-first"
    rounds: int = 100_000

    TABLE: ClassVar[tuple[Rule, ...]] = (
        Rule("deck", "Deck", (26, 52), "Fewer cards make a shorter game.", ("two suits", "all 52")),
        Rule(
            "deal",
            "Deal",
            ("staged", "shuffled"),
            "A staged deal is sure to have two early wars.",
            ("staged", "just shuffled"),
        ),
        Rule("face-down", "Face down", (1, 2, 3), "How many cards go face down in a war."),
        Rule(
            "second-tie",
            "Second tie",
            ("war", "return"),
            "What happens when a war is tied too.",
            ("another war", "cards go back"),
        ),
        Rule(
            "short",
            "Too few",
            ("lose", "last-card", "draw"),
            "What happens if you have too few cards for a war.",
            ("you lose", "last card decides", "it is a draw"),
        ),
        Rule(
            "pickup",
            "Winnings",
            ("winner-first", "seat-order", "shuffled"),
            "The order in which winnings go under the pile.",
            ("winner's first", "first seat's first", "shuffled"),
        ),
        Rule("rounds", "Round limit", range(1, 100_001), "After this many the larger pile wins."),
    )


def quick(seats: int) -> Rules:
    return Rules(deck=26, deal="staged", face_down=2)


def classic(seats: int) -> Rules:
    return Rules()


def deal(rules: Rules, seats: int, seed: int, stacked: Deal | None = None) -> Deal:
    """Half the deck each. A staged deal is shuffled again until it has its wars."""
    if stacked:
        return stacked
    deck = Pile(DECK if rules.deck == len(DECK) else TWO_SUITS)
    chance, half = stream(seed, "deal"), len(deck) // 2
    deck.shuffle(chance)
    while rules.deal == "staged" and _opening_ties(rules, deck.cards()) < STAGED_WARS:
        deck.shuffle(chance)
    return Deal((deck.take(half), deck.take(half)))


def _opening_ties(rules: Rules, deck: Sequence[Card]) -> int:
    """How many rounds would open with a tie before the two halves have been played through."""
    half = len(deck) // 2
    ties = index = 0
    at_war = False
    while index < half:
        tied = deck[index].rank == deck[half + index].rank
        if tied and not at_war:
            ties += 1
        at_war = tied and not (at_war and rules.second_tie == "return")
        index += 1 + rules.face_down if at_war else 1
    return ties


def check_deal(rules: Rules, cards: Deal) -> None:
    if cards.pond:
        raise InputError("War has no pond: give only the two hands")
    if not all(cards.hands):
        raise InputError("a hand is empty: in War each needs at least one card")
