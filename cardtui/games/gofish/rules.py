"""The house rules of Go Fish, each variant's preset rules, and dealing the cards."""

from typing import ClassVar, Literal

from cardtui.core.cards import DECK, Card, Rank
from cardtui.core.engine import Deal
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule
from cardtui.games.base.dealing import deal_with_pond

SEAT_COUNTS = range(2, 7)
# A game is stopped after this many asks. Without a limit, three or more weak bots could keep asking
# the wrong seats for ever once the pond is empty.
MAX_ASKS = 10_000


class Rules(HouseRules, frozen=True, kw_only=True):
    """The house rules for one game of Go Fish. docs/rules.md explains each rule.

    The defaults are the rules of the "books" variant for two players.
    """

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
            name="set-size",
            title="Collect",
            values=(2, 4),
            help="Whether you collect pairs or books of four.",
            value_labels=("pairs", "books of four"),
            is_common=True,
        ),
        Rule(
            name="hand-size",
            title="Cards each",
            values=range(1, 27),
            help="How many cards each player is dealt.",
            is_common=True,
        ),
        Rule(
            name="first",
            title="Who starts",
            values=("toss", "first-seat", "random"),
            help="How the first player is chosen.",
            value_labels=("a coin toss", "the first seat", "anyone, at random"),
        ),
        Rule(
            name="lucky-draw",
            title="Lucky draw",
            values=("again", "pass"),
            help="What happens if you draw the card you asked for.",
            value_labels=("you go again", "the turn passes"),
            is_common=True,
        ),
        Rule(
            name="refill",
            title="Out of cards",
            values=("hand", "one", "none"),
            help="What happens when a player's hand is empty.",
            value_labels=("draw a new hand", "draw one card", "the game ends"),
            is_common=True,
        ),
        Rule(
            name="next",
            title="Next turn",
            values=("left", "asked"),
            help='Who plays after someone is told to "Go Fish".',
            value_labels=("the next seat", "whoever was asked"),
        ),
        Rule(
            name="ranks",
            title="Deck",
            values=range(5, 14),
            help="How many kinds of card there are. Fewer make a shorter game.",
            value_labels=tuple(
                f"2 to {top.label}, {4 * (top - 1)} cards" for top in Rank if top >= Rank.SIX
            ),
        ),
        Rule(
            name="give",
            title="Hand over",
            values=("all", "one"),
            help="How many matching cards you hand over, in a game of books.",
            value_labels=("all that match", "just one card"),
            is_common=True,
        ),
        Rule(
            name="end",
            title="Play until",
            values=("sets", "pond"),
            help="When the game ends. Stopping at an empty pond is quicker.",
            value_labels=("every set is made", "the pond is empty"),
            is_common=True,
        ),
    )

    @property
    def set_name(self) -> str:
        """The word for a complete set under these rules: "pair" or "book"."""
        return "pair" if self.set_size == 2 else "book"

    @property
    def giver_may_have_more(self) -> bool:
        """Whether a player who hands over a card when asked may still hold more of its rank."""
        return self.give == "one" and self.set_size > 2

    @property
    def ranks_in_deck(self) -> tuple[Rank, ...]:
        """The ranks that the deck has under these rules, lowest first."""
        return tuple(Rank)[: self.ranks]

    @property
    def deck_size(self) -> int:
        return 4 * self.ranks


def pairs_preset(seat_count: int) -> Rules:
    """Return the default rules of Go Fish: Pairs."""
    return Rules(set_size=2, hand_size=4, first="toss")


def books_preset(seat_count: int) -> Rules:
    """Return the default rules of Go Fish: Books, which deals smaller hands to three or more."""
    return Rules(hand_size=7 if seat_count == 2 else 5)


def junior_preset(seat_count: int) -> Rules:
    """Return the default rules of Go Fish: Junior, which is pairs with a 28-card deck."""
    return Rules(set_size=2, hand_size=4, ranks=7)


def deck_for(rules: Rules) -> list[Card]:
    """Return the unshuffled deck, with only the ranks that the rules use."""
    top_rank = rules.ranks_in_deck[-1]
    return [card for card in DECK if card.rank <= top_rank]


def deal(rules: Rules, seat_count: int, seed: int, stacked: Deal | None = None) -> Deal:
    """Shuffle the deck and deal the hands and the pond, or raise `InputError` if cards run out."""
    if not stacked:
        _check_enough_cards(rules, seat_count)
    return deal_with_pond(deck_for(rules), rules.hand_size, seat_count, seed, stacked)


def _check_enough_cards(rules: Rules, seat_count: int) -> None:
    """Raise `InputError` if the deck is too small to deal a full hand to every seat."""
    # Under the rule `end=pond`, an empty pond ends the game, so the deal must leave a card in it.
    min_pond_size = 1 if rules.end == "pond" else 0
    needed = rules.hand_size * seat_count + min_pond_size
    if needed <= rules.deck_size:
        return

    and_a_pond = " and a pond" if min_pond_size else ""
    max_hand_size = (rules.deck_size - min_pond_size) // seat_count
    raise InputError(
        f"{seat_count} hands of {rules.hand_size}{and_a_pond} need {needed} cards and the "
        f"deck has {rules.deck_size}: make hand-size {max_hand_size} or less"
    )


def check_deal(rules: Rules, deal: Deal) -> None:
    """Raise `InputError` if a deal cannot be played as Go Fish under these rules."""
    cards = deal.cards
    top_rank = rules.ranks_in_deck[-1]
    for card in cards:
        if card.rank > top_rank:
            raise InputError(
                f"the deal has {card.rank.plural}, and with ranks={rules.ranks} the deck stops at "
                f"{top_rank.plural}: change the deal or the rule"
            )
    if len(cards) != rules.deck_size:
        raise InputError(
            f"the deal has {len(cards)} cards, and this Go Fish needs {rules.deck_size}"
        )
    if rules.end == "pond" and not deal.pond:
        raise InputError("the deal leaves no pond: deal fewer cards, or use end=sets")
