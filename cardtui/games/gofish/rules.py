"""Go Fish's house rules, its presets, and how it is dealt."""

from typing import ClassVar, Literal

from cardtui.core.cards import DECK, Card, Rank
from cardtui.core.engine import Deal
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule
from cardtui.core.pile import Pile
from cardtui.core.rng import rng_for

SEAT_COUNTS = range(2, 7)
MAX_ASKS = 10_000  # Three poor bots can miss for ever once the pond is dry.


class Rules(HouseRules, frozen=True, kw_only=True):
    """The rules in force. The defaults are those of `books_preset` for two."""

    set_size: Literal[2, 4] = 4
    hand_size: int = 7
    first: Literal["toss", "first-seat", "random"] = "first-seat"
    lucky_draw: Literal["again", "pass"] = "again"
    refill: Literal["hand", "one", "none"] = "hand"
    next: Literal["left", "asked"] = "left"
    ranks: int = 13
    give: Literal["all", "one"] = "all"
    end: Literal["sets", "pond"] = "sets"

    DEFINITIONS: ClassVar[tuple[Rule, ...]] = (
        Rule(
            "set-size",
            "Collect",
            (2, 4),
            "Lay down pairs, or wait for books of all four.",
            ("pairs", "books of four"),
            is_common=True,
        ),
        Rule("hand-size", "Cards each", range(1, 27), "How many each is dealt.", is_common=True),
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
            is_common=True,
        ),
        Rule(
            "refill",
            "Out of cards",
            ("hand", "one", "none"),
            "What happens when a player's hand is empty.",
            ("draw a new hand", "draw one card", "the game ends"),
            is_common=True,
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
        Rule(
            "give",
            "Hand over",
            ("all", "one"),
            "How many you give if you hold several. In pairs you never do.",
            ("all that you have", "just one card"),
            is_common=True,
        ),
        Rule(
            "end",
            "Play until",
            ("sets", "pond"),
            "Stopping when the pond runs dry makes a shorter game.",
            ("all cards are down", "the pond is empty"),
            is_common=True,
        ),
    )

    @property
    def set_name(self) -> str:
        return "pair" if self.set_size == 2 else "book"

    @property
    def giver_may_have_more(self) -> bool:
        """Whether a seat that has just handed a rank over can still hold it."""
        return self.give == "one" and self.set_size > 2

    @property
    def ranks_in_deck(self) -> tuple[Rank, ...]:
        """The ranks that are played with, from two up."""
        return tuple(Rank)[: self.ranks]

    @property
    def deck_size(self) -> int:
        return 4 * self.ranks


def pairs_preset(seats: int) -> Rules:
    return Rules(set_size=2, hand_size=4, first="toss")


def books_preset(seats: int) -> Rules:
    return Rules(hand_size=7 if seats == 2 else 5)


def junior_preset(seats: int) -> Rules:
    return Rules(set_size=2, hand_size=4, ranks=7)


def deck_for(rules: Rules) -> list[Card]:
    top = rules.ranks_in_deck[-1]
    return [card for card in DECK if card.rank <= top]


def deal(rules: Rules, seats: int, seed: int, stacked: Deal | None = None) -> Deal:
    """Shuffle and deal, or finish a stacked deal by shuffling all other cards under its pond."""
    cards = deck_for(rules)
    deck = Pile(card for card in cards if card not in stacked.cards) if stacked else Pile(cards)
    deck.shuffle(rng_for(seed, "deal"))
    if stacked:
        return Deal(stacked.hands, (*stacked.pond, *deck))
    pond = int(rules.end == "pond")  # With no card in it, the game would end at the deal.
    if (needed := rules.hand_size * seats + pond) > len(cards):
        raise InputError(
            f"{seats} hands of {rules.hand_size}{' and a pond' * pond} need {needed} cards and the "
            f"deck has {len(cards)}: make hand-size {(len(cards) - pond) // seats} or less"
        )
    hands = tuple(deck.take(rules.hand_size) for _ in range(seats))
    return Deal(hands, pond=deck.cards())


def check_deal(rules: Rules, cards: Deal) -> None:
    top = rules.ranks_in_deck[-1]
    if strays := [card for card in cards.cards if card.rank > top]:
        raise InputError(
            f"the deal has {strays[0].rank.plural}, and with ranks={rules.ranks} the deck stops at "
            f"{top.plural}: change the deal or the rule"
        )
    if (count := len(cards.cards)) != rules.deck_size:
        raise InputError(f"the deal has {count} cards, and this Go Fish needs {rules.deck_size}")
    if rules.end == "pond" and not cards.pond:
        raise InputError("the deal leaves no pond: deal fewer cards, or use end=sets")
