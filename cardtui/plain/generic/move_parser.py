"""Matching a typed line, such as "7h", "eight of clubs, hearts" or "draw", to a layout's option."""

import re

from cardtui.core.cards import Card, Rank, Suit
from cardtui.core.errors import InputError
from cardtui.core.sentences import card_name, parse_rank
from cardtui.core.text import NUMBER_WORDS, join_words
from cardtui.games.base.layout import Layout, Option
from cardtui.plain.console import Console
from cardtui.plain.generic.descriptions import describe_options
from cardtui.plain.typed_text import split_words

# Each way that a player may type a suit, in lower case.
SUIT_SPELLINGS = {
    spelling: suit
    for suit in Suit
    for spelling in (suit.lower(), suit.symbol, suit.word, suit.plural)
}
# Matches a card that is typed as one word, such as "7h" or "q♠", and captures its rank and suit.
SHORT_CARD = re.compile(r"(10|[2-9tjqka])([cdhs♣♦♥♠])\ufe0f?")
# Words that people put in a move, but that name no card, suit or button.
FILLER_WORDS = frozenset(
    {"i", "play", "take", "the", "my", "of", "and", "choose", "change", "to", "card", "please"}
)
ARTICLES = ("a", "an")


def parse_option(console: Console, layout: Layout, text: str) -> Option:
    """Return the option that a typed line means, or raise an `InputError` that says what to type.

    If the line names a card that has an option for each suit, but no suit, ask for the suit.
    """
    words = _meaningful_words(text)
    option = _find_button(layout, words) or _find_position(layout, words)
    if option:
        return option

    rank = parse_rank(words[0]) if words else None
    suits = [SUIT_SPELLINGS.get(word) for word in words[1:]]
    if rank is None or None in suits or len(suits) > 2 or layout.is_choosing_from_pile:
        raise InputError(f"That is not a move now. {describe_options(layout)} Or type help.")

    card = _find_card(console, layout, rank, suits[0] if suits else None)
    options = layout.options_for_card(card)
    if len(options) == 1:
        return options[0]
    return _choose_suit(console, options, suits[1] if len(suits) == 2 else None)


def _meaningful_words(text: str) -> list[str]:
    """Return a line's words without any filler, with a card such as "7h" as two words."""
    words: list[str] = []
    for word in split_words(text):
        if short_card := SHORT_CARD.fullmatch(word):
            words += short_card.groups()
        elif word not in FILLER_WORDS:
            words.append(word)

    # "a" is an ace in "a" and "a hearts", and an article in "a seven" and "draw a card".
    if len(words) > 1 and words[0] in ARTICLES and parse_rank(words[1]):
        return words[1:]
    if len(words) > 1 and words[-1] in ARTICLES:
        return words[:-1]
    return words


def _find_button(layout: Layout, words: list[str]) -> Option | None:
    """Return the button whose label or key is the only word, or None."""
    for option in layout.options:
        if option.is_button and words in ([option.label.lower()], [option.key]):
            return option
    return None


def _find_position(layout: Layout, words: list[str]) -> Option | None:
    """Return the option for the face-down card whose number was typed, such as "3", or None."""
    if len(words) != 1:
        return None

    number = words[0]
    if number in NUMBER_WORDS:
        number = str(NUMBER_WORDS.index(number))
    for option in layout.options:
        if option.position is not None and number == str(option.position + 1):
            return option
    return None


def _find_card(console: Console, layout: Layout, rank: Rank, suit: Suit | None) -> Card:
    """Return the playable card that has this rank and any given suit, or raise `InputError`.

    If several cards match, ask which is meant.
    """
    held = [card for card in layout.hand if card.rank is rank and suit in (None, card.suit)]
    playable = [card for card in held if layout.options_for_card(card)]
    if len(playable) == 1:
        return playable[0]

    if playable:
        return _choose_card(console, playable)
    if held:
        problem = f"You cannot play the {join_words([card_name(card) for card in held], 'or')} now."
    elif suit:
        problem = f"You do not have the {card_name(Card(suit, rank))}."
    else:
        problem = f"You have no {rank.plural}."
    raise InputError(f"{problem} {describe_options(layout)}")


def _choose_card(console: Console, cards: list[Card]) -> Card:
    """Ask which of some cards of one rank to play, and return it."""
    choices: dict[str, Card | None] = {card.suit.plural: card for card in cards}
    prompt = f"Which {cards[0].rank.word}: {join_words(list(choices), 'or')}? Or type back."
    chosen = console.choose(prompt, choices | {"back": None})
    if chosen is None:
        raise InputError("You keep those cards.")
    return chosen


def _choose_suit(console: Console, options: list[Option], typed_suit: Suit | None) -> Option:
    """Return the option for the suit that was typed, first asking for a suit if none was."""
    option_by_suit = {option.suit: option for option in options if option.suit}
    if typed_suit in option_by_suit:
        return option_by_suit[typed_suit]

    choices: dict[str, Option | None] = {
        suit.plural: option for suit, option in option_by_suit.items()
    }
    prompt = f"Choose the next suit: {join_words(list(choices), 'or')}. Or type back."
    chosen = console.choose(prompt, choices | {"back": None})
    if chosen is None:
        raise InputError("You keep that card.")
    return chosen
