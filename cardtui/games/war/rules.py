"""The house rules of War, each variant's preset rules, and dealing the cards."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from cardtui.core.cards import DECK, Card, Suit
from cardtui.core.engine import Deal
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule
from cardtui.core.pile import Pile
from cardtui.core.rng import rng_for

SEAT_COUNTS = range(2, 5)
HALF_DECK = tuple(card for card in DECK if card.suit in (Suit.HEARTS, Suit.SPADES))
# The house rule `deal=staged` arranges the cards so that the first pass through the hands has at
# least this many wars.
MIN_STAGED_WARS = 2


class Rules(HouseRules, frozen=True, kw_only=True):
    """The house rules for one game of War. docs/rules.md explains each rule.

    The defaults are the rules of the "war-classic" variant.
    """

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
            name="deck",
            title="Play with",
            values=(26, 52),
            help="How many cards are used. Fewer make a shorter game.",
            value_labels=("half the deck", "the whole deck"),
            is_common=True,
        ),
        Rule(
            name="deal",
            title="Deal",
            values=("staged", "shuffled"),
            help="A staged deal is picked to have two early wars.",
            value_labels=("staged", "just shuffled"),
        ),
        Rule(
            name="face-down",
            title="In a war, lay",
            values=(1, 2, 3),
            help="How many cards go face down before the one that decides.",
            value_labels=("1 card face down", "2 cards face down", "3 cards face down"),
            is_common=True,
        ),
        Rule(
            name="second-tie",
            title="Second tie",
            values=("war", "return"),
            help="What happens if a war ends in another tie.",
            value_labels=("another war", "cards go back"),
        ),
        Rule(
            name="short",
            title="Too few cards",
            values=("lose", "last-card", "draw"),
            help="What happens if you cannot finish a war.",
            value_labels=("you lose", "last card decides", "it is a draw"),
            is_common=True,
        ),
        Rule(
            name="pickup",
            title="Won cards go",
            values=("winner-first", "seat-order", "shuffled", "pile"),
            help="Where you put the cards that you win.",
            value_labels=(
                "under, yours first",
                "under, by seat",
                "under, shuffled",
                "on their own pile",
            ),
        ),
        Rule(
            name="rounds",
            title="Round limit",
            values=range(1, 100_001),
            help="After this many rounds, whoever has the most cards wins.",
        ),
        Rule(
            name="until",
            title="Play until",
            values=("last-one", "first-out"),
            help="When a game for three or four players ends.",
            value_labels=("only one is left", "someone runs out"),
            is_common=True,
        ),
        Rule(
            name="fighters",
            title="Who fights",
            values=("tied", "all"),
            help="Who joins a war among 3 or 4 players. Games are shorter if all do.",
            value_labels=("those who tied", "everyone"),
            is_common=True,
        ),
    )


def quick_preset(seat_count: int) -> Rules:
    """Return the default rules of the "war" variant, which is a short game.

    Two players share half a deck. Three or four get a whole deck, as half would be over too soon,
    and they stop when the first player is out, so that nobody has a long wait.
    """
    if seat_count == 2:
        return Rules(deck=26, deal="staged", face_down=2)
    return Rules(deal="staged", face_down=2, until="first-out")


def classic_preset(seat_count: int) -> Rules:
    """Return the default rules of the "war-classic" variant.

    Three players put their winnings on a separate pile and shuffle it, because otherwise about one
    of their games in seven would never end.
    """
    if seat_count == 3:
        return Rules(pickup="pile")
    return Rules()


def deal(rules: Rules, seat_count: int, seed: int, stacked: Deal | None = None) -> Deal:
    """Shuffle the deck and deal an equal share to each seat.

    If `stacked`, a deal that the user arranged, is given, return it instead. Under the rule
    `deal=staged`, reshuffle until at least two wars will occur in the first pass through the hands.
    """
    if stacked:
        return stacked

    deck = Pile(DECK if rules.deck == len(DECK) else HALF_DECK)
    rng = rng_for(seed, "deal")
    share = rules.deck // seat_count
    while True:
        deck.shuffle(rng)
        cards = deck.cards()
        hands = tuple(cards[seat * share : (seat + 1) * share] for seat in range(seat_count))
        if rules.deal == "shuffled" or _count_early_wars(rules, hands) >= MIN_STAGED_WARS:
            return Deal(hands)


def _count_early_wars(rules: Rules, hands: Sequence[Sequence[Card]]) -> int:
    """Return how many rounds would have a war during the first pass through the dealt hands."""
    all_seats = list(range(len(hands)))
    fighters = all_seats
    cards_played = [0 for _ in hands]
    is_at_war = False
    early_wars = 0

    while max(cards_played) < len(hands[0]):
        rank_by_seat = {seat: hands[seat][cards_played[seat]].rank for seat in fighters}
        for seat in fighters:
            cards_played[seat] += 1
        best_rank = max(rank_by_seat.values())
        highest_seats = [seat for seat in fighters if rank_by_seat[seat] == best_rank]

        is_round_over = len(highest_seats) == 1 or (is_at_war and rules.second_tie == "return")
        if is_round_over:
            is_at_war = False
            fighters = all_seats
            continue

        if not is_at_war:
            early_wars += 1
        is_at_war = True
        if rules.fighters == "tied":
            fighters = highest_seats
        for seat in fighters:
            cards_played[seat] += rules.face_down
    return early_wars


def check_deal(rules: Rules, deal: Deal) -> None:
    """Raise `InputError` if a deal cannot be played as War: it has a pond, or an empty hand."""
    if deal.pond:
        raise InputError("War has no pond: give only the hands")
    if not all(deal.hands):
        raise InputError("a hand is empty: in War each needs at least one card")
