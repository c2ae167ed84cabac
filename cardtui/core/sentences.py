"""Cards, ranks and players in words: what each game's narration is built from."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from cardtui.core.cards import RANK_BY_LABEL, Card, Rank
from cardtui.core.engine import Result
from cardtui.core.text import NUMBER_WORDS, YOU, join_words

RANK_SPELLINGS = {
    **{label.lower(): rank for label, rank in RANK_BY_LABEL.items()},
    **{spelling: rank for rank in Rank for spelling in (rank.word, rank.plural)},
    **{f"{label.lower()}s": rank for label, rank in RANK_BY_LABEL.items() if rank <= Rank.TEN},
    "t": Rank.TEN,
    "0": Rank.TEN,
}
Tone = Literal["plain", "good", "heading"]


class Sentence(Struct, frozen=True):
    """A sentence of the story. Cards stay cards, so a screen can colour them or spell them out."""

    parts: tuple[str | Card, ...]
    tone: Tone = "plain"

    def to_text(self, spell: Callable[[Card], str]) -> str:
        return "".join(part if isinstance(part, str) else spell(part) for part in self.parts)


def make_sentence(*parts: str | Card | Sequence[Card], tone: Tone = "plain") -> Sentence:
    """A `Sentence` in which each run of cards is written as a list."""
    flat: list[str | Card] = []
    for part in parts:
        if isinstance(part, str | Card):
            flat.append(part)
            continue
        for index, card in enumerate(part):
            flat += [" and " if index == len(part) - 1 else ", ", card] if index else [card]
    return Sentence(tuple(flat), tone)


class PlayerNames(Struct, frozen=True):
    """The names round the table, and which seat, if any, is spoken to as "you"."""

    by_seat: tuple[str, ...]
    viewer_seat: int | None = None
    plurals: tuple[str, ...] = ()  # for the ranks from two up, where those are creatures

    def plural(self, rank: Rank) -> str:
        return self.plurals[rank - Rank.TWO] if self.plurals else rank.plural

    def name(self, seat: int) -> str:
        return YOU if seat == self.viewer_seat else self.by_seat[seat]

    def object_name(self, seat: int) -> str:
        """The name in the middle of a sentence."""
        return "you" if seat == self.viewer_seat else self.by_seat[seat]

    def with_verb(self, seat: int, verb: str) -> str:
        """ "You ask" or "Computer asks"."""
        if seat == self.viewer_seat:
            return f"{YOU} {verb}"
        irregular = {"have": "has", "go": "goes", "are": "is"}
        return f"{self.by_seat[seat]} {irregular.get(verb, verb + 's')}"

    def describe_winner(self, result: Result) -> str:
        """Who won, in a few words."""
        if len(result.winners) == len(self.by_seat):
            return "It's a draw."
        if len(result.winners) > 1:
            first, *rest = result.winners
            sharers = join_words([self.name(first), *map(self.object_name, rest)])
            return f"{sharers} share the win!"
        winner = result.winners[0]
        return self.with_verb(winner, "win") + ("!" if self.viewer_seat in (winner, None) else ".")


def card_symbol(card: Card) -> str:
    return f"{card.rank.label}{card.suit.symbol}"


def card_name(card: Card) -> str:
    return f"{card.rank.word} of {card.suit.name.lower()}"


def parse_rank(typed: str) -> Rank | None:
    """The rank meant by `7`, `10`, `t`, `Jacks` or `ace`."""
    return RANK_SPELLINGS.get(typed.strip().lower())


def rank_with_article(rank: Rank) -> str:
    return f"an {rank.word}" if rank in (Rank.EIGHT, Rank.ACE) else f"a {rank.word}"


def count_of_rank(count: int, rank: Rank) -> str:
    """ "a seven", or "three kings"."""
    return rank_with_article(rank) if count == 1 else f"{NUMBER_WORDS[count]} {rank.plural}"


def describe_ranks(cards: Sequence[Card]) -> str:
    """Cards with no suits, as briefly as they can be heard: "three kings, two sevens, a four"."""
    counts = Counter(card.rank for card in cards).most_common()
    said = [count_of_rank(count, rank) for rank, count in counts if count > 1]
    singles = [rank for rank, count in counts if count == 1]
    if len(singles) < 3:
        return ", ".join([*said, *map(rank_with_article, singles)]) or "no cards"
    alone = ", ".join(rank.word for rank in singles)
    return f"{', '.join(said)}; single {alone}" if said else alone
