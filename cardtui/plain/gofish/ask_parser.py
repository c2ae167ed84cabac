"""Parsing a Go Fish ask as people type it: "7", "jacks Dizzy" or "Do you have any sevens?"."""

import re
from collections.abc import Iterator

from cardtui.core.cards import Rank
from cardtui.core.errors import InputError
from cardtui.core.sentences import PlayerNames, RankNames
from cardtui.core.text import join_words, quoted
from cardtui.games.gofish.asking import legal_asks_for_rank
from cardtui.games.gofish.model import Ask, View
from cardtui.plain.console import Console
from cardtui.plain.typed_text import match_seats, numbered_names, split_words

HOW_TO_ASK = "To ask for a card, type its rank, such as 7, 10, jack or ace."
HOW_TO_ASK_FOR_CREATURE = "To ask for a card, type its creature, such as crab or whale."
# Words that people put in an ask but that name neither a rank nor a player.
FILLER_WORDS = frozenset(
    re.findall(
        r"\w+",
        "ask for from do does you u have has got any give gimme me your all the some of please pls "
        "i want need would like d can could may get hand over hey ok thanks by chance happen to "
        "what how about is are there go fish take see let if it that "
        "card cards clubs diamonds hearts spades",
    )
)
ARTICLES = ("a", "an")
# Matches a card written with its suit, such as "7h" or "q♠". The first group is the rank.
CARD_WITH_SUIT_PATTERN = r"^(\d+|[jqk])[scdh♣♦♥♠]$"


def how_to_ask(view: View, player_names: PlayerNames) -> str:
    """Return the instructions for typing an ask in this game."""
    uses_creatures = player_names.ranks.uses_creatures
    instructions = HOW_TO_ASK_FOR_CREATURE if uses_creatures else HOW_TO_ASK
    seat_count = len(player_names.by_seat)
    if seat_count == 2:
        return instructions

    example_rank = "crab" if uses_creatures else "7"
    example_name = player_names.by_seat[(view.seat + 1) % seat_count]
    return f"{instructions} Add the name of the player to ask, as in {example_rank} {example_name}."


def parse_ask(console: Console, view: View, player_names: PlayerNames, text: str) -> Ask:
    """Parse a typed line such as "7 Dizzy" into an ask, or raise `InputError` to say what is wrong.

    If the line names no player and several could be asked, prompt the user for a player.
    """
    instructions = how_to_ask(view, player_names)
    interpretations = list(_interpretations(text, player_names))
    if not interpretations:
        raise InputError(f"{quoted(text)} is not a card. {instructions}" if text else instructions)

    askable_seats = [ask.target for ask in legal_asks_for_rank(view, view.hand[0].rank)]
    # In "7 player 2" either number could be the rank. Prefer the choice of rank that leaves the
    # other words matching a player.
    with_known_player = [
        (rank, name)
        for rank, name in interpretations
        if match_seats(name, askable_seats, player_names)
    ]
    if with_known_player:
        rank, name = with_known_player[0]
    elif len({rank for rank, _ in interpretations}) > 1:
        raise InputError(f"{quoted(text)} names more than one card. {instructions}")
    else:
        rank, name = interpretations[-1]

    if all(card.rank != rank for card in view.hand):
        missing = player_names.ranks.plural(rank)
        raise InputError(f"you have no {missing}. Ask for a card that you have.")
    if len(askable_seats) > 1 and not name:
        name = console.ask(
            f"Who do you want to ask? Type {numbered_names(askable_seats, player_names)}."
        )

    matching_seats = match_seats(name, askable_seats, player_names)
    if len(matching_seats) != 1:
        askable_names = join_words([player_names.by_seat[seat] for seat in askable_seats], "or")
        if name and not matching_seats:
            raise InputError(f"you cannot ask {quoted(name)}. You can ask {askable_names}.")
        raise InputError(f"say which player you mean. You can ask {askable_names}.")
    return Ask(matching_seats[0], rank)


def _without_articles(words: list[str], rank_names: RankNames) -> list[str]:
    """Return the words without any "a" or "an" that comes before a rank or before "card".

    Any other "a" is kept, because it may be short for "ace".
    """
    kept_words = []
    for word, next_word in zip(words, [*words[1:], ""], strict=False):
        is_article = word in ARTICLES and (rank_names.parse(next_word) or next_word == "card")
        if not is_article:
            kept_words.append(word)
    return kept_words


def _interpretations(text: str, player_names: PlayerNames) -> Iterator[tuple[Rank, str]]:
    """Yield each way to read a typed ask as a pair: a rank, and a player's name or "".

    Each word that could be the rank is tried, last word first. The other words form the name.
    """
    words = _without_articles(split_words(text), player_names.ranks)

    # In a typed request such as "may I have Bob's sevens", the opponent's name is what remains once
    # the rank and the filler words are dropped. A name such as "May" can look like filler, so yield
    # three guesses at the name, each dropping more words.
    words_in_names = set(split_words(" ".join(player_names.by_seat)))
    filler_sets = ({"ask", "for"}, FILLER_WORDS - words_in_names, FILLER_WORDS)

    for index, word in reversed(list(enumerate(words))):
        rank = player_names.ranks.parse(re.sub(CARD_WITH_SUIT_PATTERN, r"\1", word))
        if not rank:
            continue
        other_words = words[:index] + words[index + 1 :]
        for fillers in filler_sets:
            yield rank, " ".join(other for other in other_words if other not in fillers)
