"""English phrases for cards, ranks and players, from which each game builds its narration."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from cardtui.core.cards import RANK_BY_LABEL, Card, Rank
from cardtui.core.engine import Result
from cardtui.core.pictures import creature_for_rank, load_pictures
from cardtui.core.text import NUMBER_WORDS, YOU, join_words

# Each way that a player may type a rank, in lower case: "7", "7s", "seven", "sevens" and so on.
RANK_SPELLINGS = {
    **{label.lower(): rank for label, rank in RANK_BY_LABEL.items()},
    **{spelling: rank for rank in Rank for spelling in (rank.word, rank.plural)},
    **{f"{label.lower()}s": rank for label, rank in RANK_BY_LABEL.items() if rank <= Rank.TEN},
    "t": Rank.TEN,
    "0": Rank.TEN,
}
# The third-person form of each verb that does not simply add "s" or "es".
IRREGULAR_VERBS = {"have": "has", "go": "goes", "are": "is"}

# The style in which a sentence is shown: ordinary, highlighted or as a heading.
Tone = Literal["plain", "good", "heading"]


class Sentence(Struct, frozen=True):
    """One sentence of a game's narration, as a mixture of text and cards.

    The cards are kept as `Card` objects, so that a front end can colour them or spell them out.
    """

    parts: tuple[str | Card, ...]
    tone: Tone = "plain"

    def to_text(self, format_card: Callable[[Card], str]) -> str:
        """Return the sentence as a string, using `format_card` to write each card."""
        return "".join(part if isinstance(part, str) else format_card(part) for part in self.parts)


def make_sentence(*parts: str | Card | Sequence[Card], tone: Tone = "plain") -> Sentence:
    """Build a `Sentence` from text and cards. A sequence of cards is joined as "A, B and C"."""
    flat_parts: list[str | Card] = []
    for part in parts:
        if isinstance(part, str | Card):
            flat_parts.append(part)
            continue
        for index, card in enumerate(part):
            if index > 0:
                is_last = index == len(part) - 1
                flat_parts.append(" and " if is_last else ", ")
            flat_parts.append(card)
    return Sentence(tuple(flat_parts), tone)


class RankNames(Struct, frozen=True):
    """The words for the ranks: "two" and so on or, in Go Fish: Junior, "crab" and so on."""

    uses_creatures: bool = False

    def singular(self, rank: Rank) -> str:
        """Return the name of a rank, such as "two" or "crab"."""
        return creature_for_rank(rank) if self._is_creature(rank) else rank.word

    def plural(self, rank: Rank) -> str:
        """Return the plural name of a rank, such as "twos" or "crabs"."""
        if self._is_creature(rank):
            return load_pictures().creatures[creature_for_rank(rank)].plural
        return rank.plural

    def with_article(self, rank: Rank) -> str:
        """Return a rank's name after "a" or "an", such as "a seven" or "an octopus"."""
        name = self.singular(rank)
        return f"an {name}" if name[0] in "aeiou" else f"a {name}"

    def describe(self, cards: Sequence[Card]) -> str:
        """Return the cards' ranks as a list to read aloud, such as "three kings and a four".

        The largest groups come first. Suits are left out.
        """
        phrases = []
        for rank, count in Counter(card.rank for card in cards).most_common():
            if count == 1:
                phrases.append(self.with_article(rank))
            else:
                phrases.append(f"{NUMBER_WORDS[count]} {self.plural(rank)}")
        return join_words(phrases) or "no cards"

    def parse(self, text: str) -> Rank | None:
        """Return the rank that text such as "6", "sixes" or "whale" names, or None for other text.

        A creature's name is understood only if `uses_creatures` is true.
        """
        for rank in Rank:
            if text.strip().lower() in (self.singular(rank), self.plural(rank)):
                return rank
        return parse_rank(text)

    def _is_creature(self, rank: Rank) -> bool:
        """Return whether a rank is called by a creature's name. The highest ranks have none."""
        return self.uses_creatures and rank - Rank.TWO < len(load_pictures().creatures)


ORDINARY_RANK_NAMES = RankNames()


class PlayerNames(Struct, frozen=True):
    """The players' names as narration uses them, with the viewer's own seat called "you"."""

    by_seat: tuple[str, ...]
    viewer_seat: int | None = None  # The seat to call "you", or None to call every seat by name.
    ranks: RankNames = ORDINARY_RANK_NAMES  # The words that these players use for the ranks.

    def name(self, seat: int) -> str:
        """Return a seat's name for the start of a sentence. The viewer's seat is "You"."""
        return YOU if seat == self.viewer_seat else self.by_seat[seat]

    def object_name(self, seat: int) -> str:
        """Return a seat's name for the middle of a sentence. The viewer's seat is "you"."""
        return "you" if seat == self.viewer_seat else self.by_seat[seat]

    def possessive(self, seat: int) -> str:
        """Return "Ana's" or, for the viewer's seat, "Your", for the start of a sentence."""
        return "Your" if seat == self.viewer_seat else f"{self.by_seat[seat]}'s"

    def with_verb(self, seat: int, verb: str) -> str:
        """Return a seat's name and a verb that agrees with it, such as "You ask" or "Ana asks"."""
        if seat == self.viewer_seat:
            return f"{YOU} {verb}"
        ending = "es" if verb.endswith(("s", "sh", "ch")) else "s"
        third_person = IRREGULAR_VERBS.get(verb, verb + ending)
        return f"{self.by_seat[seat]} {third_person}"

    def describe_winner(self, result: Result) -> str:
        """Return a short sentence that says who won the game, or that the game was a draw."""
        if result.is_draw:
            return "It's a draw."

        if len(result.winners) > 1:
            first, *others = result.winners
            names = join_words([self.name(first), *map(self.object_name, others)])
            return f"{names} share the win!"

        winner = result.winners[0]
        has_viewer_lost = self.viewer_seat not in (winner, None)
        return self.with_verb(winner, "win") + ("." if has_viewer_lost else "!")


def card_symbol(card: Card) -> str:
    """Return a card as its rank and suit symbol, such as "10♥"."""
    return f"{card.rank.label}{card.suit.symbol}"


def card_name(card: Card) -> str:
    """Return a card in words, such as "ten of hearts"."""
    return f"{card.rank.word} of {card.suit.plural}"


def describe_hand(hand: tuple[Card, ...], rank_names: RankNames) -> str:
    """Return every card of a hand by its full name, such as "seven of clubs and ace of spades".

    Junior's creatures have no suits, so they are only counted.
    """
    if rank_names.uses_creatures:
        return rank_names.describe(hand)
    return join_words([card_name(card) for card in hand]) or "no cards"


def parse_rank(text: str) -> Rank | None:
    """Return the rank that text such as "7", "t" or "Jacks" names, or None if it names no rank."""
    return RANK_SPELLINGS.get(text.strip().lower())


def rank_with_article(rank: Rank) -> str:
    """Return a rank's name after "a" or "an", such as "a seven" or "an ace"."""
    return ORDINARY_RANK_NAMES.with_article(rank)
