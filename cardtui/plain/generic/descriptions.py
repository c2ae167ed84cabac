"""Sentences that describe a layout's hand, piles, seats and options, short enough to listen to."""

from itertools import groupby

from cardtui.core.sentences import PlayerNames, card_name
from cardtui.core.text import join_words, pluralise
from cardtui.games.base.layout import Layout


def describe_own_hand(layout: Layout) -> str:
    """Return the viewer's cards, naming a suit once for each run of cards that have it."""
    phrases = []
    for suit, cards in groupby(layout.hand, lambda card: card.suit):
        phrases.append(f"{join_words([card.rank.word for card in cards])} of {suit.plural}")
    return f"Your hand: {'; '.join(phrases) or 'no cards'}."


def describe_face_up_piles(layout: Layout) -> list[str]:
    """Return a sentence for each face-up pile's top card, and for a suit that none of them has."""
    top_cards = [(pile.name, pile.top) for pile in layout.piles if pile.top]
    lines = [f"{name}: the {card_name(card)} is on top." for name, card in top_cards]
    if layout.suit and all(card.suit is not layout.suit for _, card in top_cards):
        lines.append(f"The suit to follow is {layout.suit.plural}.")
    return lines


def describe_table(layout: Layout, names: PlayerNames) -> list[str]:
    """Return a sentence for each seat and each pile, with its number of cards."""
    lines = []
    for number, seat in enumerate(layout.seats):
        note = f" ({seat.note})" if seat.note else ""
        cards = pluralise(seat.card_count, "card")
        lines.append(f"{names.with_verb(number, 'have')} {cards}{note}.")
    for pile in layout.piles:
        if pile.owner is None:
            lines.append(f"{pile.name}: {pluralise(pile.card_count, 'card')}.")
    return lines + describe_face_up_piles(layout)


def describe_options(layout: Layout) -> str:
    """Return a sentence that lists what the user can type to make a move."""
    cards = dict.fromkeys(option.card for option in layout.options if option.card)
    answers = [card_name(card) for card in cards]

    numbers = [option.position + 1 for option in layout.options if option.position is not None]
    if len(numbers) == 1:
        answers.append(str(numbers[0]))
    elif numbers:
        answers.append(f"a number from {min(numbers)} to {max(numbers)}")

    answers += [option.label.lower() for option in layout.options if option.is_button]
    return f"Type {join_words(answers, 'or')}."
