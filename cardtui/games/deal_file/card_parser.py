"""Reading the cards in a deal file, written as `10H`, `h10`, `10 ♥`, `ten of hearts` or `10`."""

import re
from typing import NamedTuple

from cardtui.core.cards import RANK_BY_LABEL, Rank, Suit
from cardtui.core.errors import DealError
from cardtui.core.text import pluralise, quoted

QUOTES_AND_BRACKETS = "\"'`“”‘’„‚«»()[]{}<>"
# Matches one word. Spaces, commas, semicolons, "|", quotes and brackets all separate words.
WORD = re.compile(rf"[^\s,;|{re.escape(QUOTES_AND_BRACKETS)}]+")

RANK_BY_SYMBOL = {**RANK_BY_LABEL, "T": Rank.TEN}
RANK_BY_NUMBER = {"1": Rank.ACE, **{str(rank.value): rank for rank in Rank}}
RANK_BY_NAME = {rank.name: rank for rank in Rank} | {"DEUCE": Rank.TWO}

SUIT_CHARACTERS = {Suit.CLUBS: "C♣♧", Suit.DIAMONDS: "D♦♢", Suit.HEARTS: "H♥♡❤", Suit.SPADES: "S♠♤"}
SUIT_BY_CHARACTER = {char: suit for suit, chars in SUIT_CHARACTERS.items() for char in chars}
SUIT_BY_NAME = {name: suit for suit in Suit for name in (suit.name, suit.name.removesuffix("S"))}
SUIT_BY_WORD = SUIT_BY_CHARACTER | SUIT_BY_NAME

# The words to ignore in a deal file's list of cards. The empty string is what remains of a word
# such as "..." once its full stops are stripped.
FILLER_WORDS = ("", "AND", "&", "THE", "AN")
# Matches a list of cards that also states how many there are, as in "7 8 9 (3)" or "3 cards 7 8 9".
# Text such as "(7) (8) (3)" does not match, because each of its bracketed numbers is a card.
TEXT_WITH_COUNT = re.compile(
    r"^(?P<before>[^(\[]*?)"
    r"(?P<count>[(\[]\s*(?P<in_brackets>\d{1,2})\s*[)\]]|\(?\b(?P<of_cards>\d{1,2}) cards?\b\)?)"
    r"(?P<after>[^(\[]*)$",
    re.IGNORECASE,
)
# Matches an ambiguous phrase such as "two 7s": either a pair of sevens, or a 2 and then "7S", the 7
# of spades.
AMBIGUOUS_PLURAL = re.compile(r"\b(?i:two|three|four) \d+s\b")
# Matches the English word "a" before a card, as in "a 7, a 9" or "a 7 of hearts". It does not match
# in "a 7 9", where "a" stands for an ace.
ARTICLE = re.compile(r"((?:^|,|\band)\s*)a (?=\w+(?: of | and |\s*(?:,|\.?$)))")


class LineError(DealError):
    """An error on one line of a deal file. The message starts with the line's number."""

    def __init__(self, line_number: int, message: str) -> None:
        super().__init__(f"line {line_number}: {message}")
        self.line_number = line_number


class ListedCard(NamedTuple):
    """A card as a deal file lists it, possibly without a suit."""

    line_number: int
    text: str  # The card as the deal file spells it, for error messages.
    rank: Rank
    suit: Suit | None


def read_short_card(
    word: str, rank_by_symbol: dict[str, Rank] = RANK_BY_SYMBOL
) -> tuple[Rank, Suit | None] | None:
    """Return the rank and any suit of a card written as "10H", "h10" or "10", or else None."""
    spelling = word.upper()
    if spelling in rank_by_symbol:
        return rank_by_symbol[spelling], None

    suit_last = (spelling[:-1], spelling[-1:])
    suit_first = (spelling[1:], spelling[:1])
    for rank_symbol, suit_character in (suit_last, suit_first):
        if rank_symbol in rank_by_symbol and suit_character in SUIT_BY_CHARACTER:
            return rank_by_symbol[rank_symbol], SUIT_BY_CHARACTER[suit_character]
    return None


def read_cards(line_number: int, text: str) -> list[ListedCard]:
    """Return the cards that some text from a deal file lists, or raise `LineError`.

    If the text includes a count, such as "(3)" or "3 cards", check the count against the cards.
    """
    if plural := AMBIGUOUS_PLURAL.search(text):
        problem = f"{quoted(plural[0])} could be two cards or a count"
        raise LineError(line_number, f"{problem}; list each card")
    if re.search(",| and | of ", text):
        text = ARTICLE.sub(r"\1", text)

    match = TEXT_WITH_COUNT.match(text)
    if match is None:
        return _read_words(line_number, WORD.findall(text))

    other_words = WORD.findall(f"{match['before']} {match['after']}")
    if match["in_brackets"] and not other_words:
        # A bracketed number with no cards beside it cannot be counting them, so "(7)" is a seven.
        return _read_words(line_number, WORD.findall(text))

    cards = _read_words(line_number, other_words)
    stated_count = int(match["in_brackets"] or match["of_cards"])
    if len(cards) != stated_count:
        raise LineError(
            line_number,
            f"{quoted(match['count'])} could be a card or a count, "
            f"but there are {pluralise(len(cards), 'card')} beside it; remove it",
        )
    return cards


def are_cards(text: str) -> bool:
    """Return whether text can be read as a list of cards. Empty text counts as an empty list."""
    try:
        read_cards(0, text)
    except LineError:
        return False
    return True


def _read_words(line_number: int, raw_words: list[str]) -> list[ListedCard]:
    """Return the cards that a list of words spells, or raise `LineError`.

    A card may take up to three words, as in "ten of hearts".
    """
    # Strip trailing full stops from each word, and the ".0" that a spreadsheet may add to a rank.
    upper_words = [word.upper().removesuffix(".0").rstrip(".") for word in raw_words]
    # Pad the list, so that the loop can look two words past any rank, for a suit as in "of hearts".
    upper_words += ["", ""]

    cards = []
    index = 0
    while index < len(raw_words):
        start = index
        word = upper_words[start]
        index += 1
        if word in FILLER_WORDS or _is_article(line_number, raw_words[start], upper_words[index]):
            continue

        rank_and_suit = _read_first_word(word)
        if rank_and_suit is None:
            advice = "write cards like 10H, QS, 7 or ace of spades, and start a comment with #"
            raise LineError(line_number, f"{quoted(raw_words[start])} is no card; {advice}")

        rank, suit = rank_and_suit
        if suit is None:
            has_of = upper_words[index] == "OF"
            suit_index = index + 1 if has_of else index
            suit = SUIT_BY_WORD.get(upper_words[suit_index])
            if suit is not None:
                index = suit_index + 1
            elif has_of:
                phrase = " ".join(raw_words[start : suit_index + 1])
                raise LineError(line_number, f"{quoted(phrase)} has no suit of ours")
        cards.append(ListedCard(line_number, " ".join(raw_words[start:index]), rank, suit))
    return cards


def _read_first_word(word: str) -> tuple[Rank, Suit | None] | None:
    """Read the word that starts a card in a deal file, such as "TEN" or "13S" (king of spades).

    Return the rank and the suit, which is None if the word gives none. Return None for other words.
    """
    if word in RANK_BY_NAME:
        return RANK_BY_NAME[word], None
    return read_short_card(word, RANK_BY_SYMBOL | RANK_BY_NUMBER)


def _is_article(line_number: int, word: str, next_word: str) -> bool:
    """Return whether a word in a list of cards is the "a" of "a king", rather than an ace.

    Raise `LineError` for a capital "A", as in "A king", which could mean one card or two.
    """
    if next_word not in RANK_BY_NAME:
        return False
    if word == "A":
        rank_name = next_word.lower()
        problem = f"'A {rank_name}' could be one card, or an ace and {rank_name}"
        raise LineError(line_number, f"{problem}; drop the A, or write ace")
    return word == "a"
