"""The house rules of Crazy Eights, dealing the cards, and what each card is worth."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from cardtui.core.cards import DECK, Card, Rank
from cardtui.core.engine import Deal
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule
from cardtui.games.base.dealing import deal_with_pond

SEAT_COUNTS = range(2, 7)
# A game is stopped after this many turns, because players who never play a card could go on for
# ever.
MAX_TURNS = 1_000
# The points for each rank that is not worth its number.
POINTS_BY_RANK = {Rank.EIGHT: 50, Rank.JACK: 10, Rank.QUEEN: 10, Rank.KING: 10, Rank.ACE: 1}


class Rules(HouseRules, frozen=True, kw_only=True):
    """The house rules for one game of Crazy Eights. docs/rules.md explains each rule."""

    draw: Literal["one", "until-playable"] = "one"
    specials: Literal["off", "on"] = "off"
    hand_size: int = 7

    DEFINITIONS: ClassVar[tuple[Rule, ...]] = (
        Rule(
            name="draw",
            title="Draw",
            values=("one", "until-playable"),
            help="How many cards you draw before you may pass.",
            value_labels=("one card", "until a card fits"),
            is_common=True,
        ),
        Rule(
            name="specials",
            title="Special cards",
            values=("off", "on"),
            help="A two makes the next player draw two, a queen skips, an ace reverses.",
            value_labels=("only eights", "twos, queens, aces"),
            is_common=True,
        ),
        Rule(
            name="hand-size",
            title="Cards each",
            values=range(1, 27),
            help="How many cards each player is dealt.",
            is_common=True,
        ),
    )


def preset(seat_count: int) -> Rules:
    """Return the default rules, which deal smaller hands to three or more players."""
    return Rules(hand_size=7 if seat_count == 2 else 5)


def deal(rules: Rules, seat_count: int, seed: int, stacked: Deal | None) -> Deal:
    """Shuffle and deal the hands and the stock, or raise `InputError` if the cards run out."""
    max_hand_size = (len(DECK) - 1) // seat_count
    if not stacked and rules.hand_size > max_hand_size:
        raise InputError(
            f"{seat_count} hands of {rules.hand_size} leave no card to start the pile: "
            f"make hand-size {max_hand_size} or less"
        )
    return deal_with_pond(DECK, rules.hand_size, seat_count, seed, stacked)


def check_deal(rules: Rules, deal: Deal) -> None:
    """Raise `InputError` unless a deal has the whole deck, no empty hand, and a stock."""
    if len(deal.cards) != len(DECK):
        raise InputError(f"the deal has {len(deal.cards)} cards, and Crazy Eights needs all 52")
    if not all(deal.hands):
        raise InputError("a hand is empty: in Crazy Eights each needs at least one card")
    if not deal.pond:
        raise InputError("the deal leaves no card to start the pile: deal fewer cards")


def points(cards: Iterable[Card]) -> int:
    """Return what some cards count against the player who is left holding them."""
    return sum(POINTS_BY_RANK.get(card.rank, card.number) for card in cards)
