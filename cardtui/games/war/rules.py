"""War's house rules, its two presets, and how it is dealt."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from cardtui.core.cards import DECK, Card, Suit
from cardtui.core.engine import Deal
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule
from cardtui.core.pile import Pile
from cardtui.core.rng import rng_for

SEAT_COUNTS = range(2, 5)
TWO_SUITS = tuple(card for card in DECK if card.suit in (Suit.HEARTS, Suit.SPADES))
STAGED_WARS = 2


class Rules(HouseRules, frozen=True, kw_only=True):
    """The rules in force. The defaults are those of `war-classic`."""

    deck: Literal[26, 52] = 52
    deal: Literal["staged", "shuffled"] = "shuffled"
    face_down: Literal[1, 2, 3] = 3
    second_tie: Literal["war", "return"] = "war"
    short: Literal["lose", "last-card", "draw"] = "lose"
    pickup: Literal["winner-first", "seat-order", "shuffled", "pile"] = "winner-first"
    rounds: int = 100_000
    until: Literal["last-one", "first-out"] = "last-one"
    fighters: Literal["tied", "all"] = "tied"

    DEFINITIONS: ClassVar[tuple[Rule, ...]] = (
        Rule(
            "deck",
            "Play with",
            (26, 52),
            "Fewer cards make a shorter game.",
            ("half the deck", "the whole deck"),
            is_common=True,
        ),
        Rule(
            "deal",
            "Deal",
            ("staged", "shuffled"),
            "A staged deal is sure to have two early wars.",
            ("staged", "just shuffled"),
        ),
        Rule(
            "face-down",
            "In a war, lay",
            (1, 2, 3),
            "How many cards go face down before the one that decides.",
            ("1 card face down", "2 cards face down", "3 cards face down"),
            is_common=True,
        ),
        Rule(
            "second-tie",
            "Second tie",
            ("war", "return"),
            "What happens when a war is tied too.",
            ("another war", "cards go back"),
        ),
        Rule(
            "short",
            "Too few cards",
            ("lose", "last-card", "draw"),
            "What happens if you cannot finish a war.",
            ("you lose", "last card decides", "it is a draw"),
            is_common=True,
        ),
        Rule(
            "pickup",
            "Winnings go",
            ("winner-first", "seat-order", "shuffled", "pile"),
            "Under your pile, or beside it until you run out.",
            ("under, yours first", "under, by seat", "under, shuffled", "on their own pile"),
        ),
        Rule("rounds", "Round limit", range(1, 100_001), "After this many the most cards win."),
        Rule(
            "until",
            "Play until",
            ("last-one", "first-out"),
            "With three or four: stop early, and nobody sits out.",
            ("only one is left", "someone runs out"),
            is_common=True,
        ),
        Rule(
            "fighters",
            "Who fights",
            ("tied", "all"),
            "With three or four. If everyone fights, a game is about half as long.",
            ("those who tied", "everyone"),
            is_common=True,
        ),
    )


def quick_preset(seats: int) -> Rules:
    """Half a deck among three or four is over too soon, and whoever is out first waits long."""
    if seats == 2:
        return Rules(deck=26, deal="staged", face_down=2)
    return Rules(deal="staged", face_down=2, until="first-out")


def classic_preset(seats: int) -> Rules:
    return Rules()


def deal(rules: Rules, seats: int, seed: int, stacked: Deal | None = None) -> Deal:
    """An equal share each. A staged deal is shuffled again until it has its wars."""
    if stacked:
        return stacked
    deck = Pile(DECK if rules.deck == len(DECK) else TWO_SUITS)
    chance, share = rng_for(seed, "deal"), rules.deck // seats
    while True:
        deck.shuffle(chance)
        cards = deck.cards()
        hands = tuple(cards[seat * share : (seat + 1) * share] for seat in range(seats))
        if rules.deal == "shuffled" or _opening_ties(rules, hands) >= STAGED_WARS:
            return Deal(hands)


def _opening_ties(rules: Rules, hands: Sequence[Sequence[Card]]) -> int:
    """How many rounds would open with a war before anyone has played all that they were dealt."""
    everyone = fighters = list(range(len(hands)))
    played, ties, at_war = [0 for _ in hands], 0, False
    while max(played) < len(hands[0]):
        ranks = {seat: hands[seat][played[seat]].rank for seat in fighters}
        best = max(ranks.values())
        highest = [seat for seat in fighters if ranks[seat] == best]
        ties += len(highest) > 1 and not at_war
        at_war = len(highest) > 1 and not (at_war and rules.second_tie == "return")
        fighters = (highest if rules.fighters == "tied" else fighters) if at_war else everyone
        for seat in ranks:
            played[seat] += 1 + (rules.face_down if at_war and seat in fighters else 0)
    return ties


def check_deal(rules: Rules, cards: Deal) -> None:
    if cards.pond:
        raise InputError("War has no pond: give only the hands")
    if not all(cards.hands):
        raise InputError("a hand is empty: in War each needs at least one card")
