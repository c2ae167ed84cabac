"""Understanding an ask as people type it: "7", "jacks Otter", "Do you have any sevens?"."""

import re
import unicodedata
from collections.abc import Iterator

from cardtui.core.cards import Rank
from cardtui.core.errors import InputError
from cardtui.core.sentences import PlayerNames, parse_rank
from cardtui.core.text import join_words, quoted
from cardtui.games.gofish.asking import legal_asks_for_rank
from cardtui.games.gofish.model import Ask, View
from cardtui.plain.console import Console

HOW_TO_ASK = (
    "Type a card to ask for it: 7, 10, jacks, ace. With several players, add a name: 7 Otter."
)
SMALL_TALK = frozenset(
    re.findall(
        r"\w+",
        "ask for from do does you u have has got any give gimme me your all the some of please pls "
        "i want need would like d can could may get hand over hey ok thanks by chance happen to "
        "what how about is are there go fish take see let if it that "
        "card cards clubs diamonds hearts spades",
    )
)
ARTICLES = ("a", "an")


def parse_ask(console: Console, view: View, player_names: PlayerNames, typed: str) -> Ask:
    """The ask that was meant, or an `InputError` that says why there is none."""
    readings = list(_readings(typed, player_names))
    if not readings:
        raise InputError(f"{quoted(typed)} is not a card. {HOW_TO_ASK}" if typed else HOW_TO_ASK)
    seats = [ask.target for ask in legal_asks_for_rank(view, view.hand[0].rank)]
    # In "7 player 2" either number could be the rank: the reading that leaves a name wins.
    sound = [(rank, name) for rank, name in readings if match_seats(name, seats, player_names)]
    if not sound and len({rank for rank, _ in readings}) > 1:
        raise InputError(f"{quoted(typed)} has more than one card in it. {HOW_TO_ASK}")
    rank, name = sound[0] if sound else readings[-1]
    if len(legal_asks_for_rank(view, rank)) > 1 and not name:
        name = console.ask(f"Ask whom? {numbered_names(seats, player_names)}.")
    named = match_seats(name, seats, player_names)
    if len(named) != 1:
        people = join_words([player_names.by_seat[seat] for seat in seats], "or")
        raise InputError(f"{quoted(name)} is not one player here. You can ask {people}.")
    return Ask(named[0], rank)


def numbered_names(seats: list[int], player_names: PlayerNames) -> str:
    return ", ".join(f"{n} {player_names.name(seat)}" for n, seat in enumerate(seats, start=1))


def match_seats(typed: str, seats: list[int], player_names: PlayerNames) -> list[int]:
    """The seats meant by a name, the start of one, or a number in the list just given."""
    typed = " ".join(_words(typed)) or typed
    names = {
        seat: " ".join(_words(player_names.by_seat[seat])) or player_names.by_seat[seat]
        for seat in seats
    }
    by_number = [seat for n, seat in enumerate(seats, start=1) if typed == str(n)]
    exact = [seat for seat in seats if typed in (names[seat], player_names.object_name(seat))]
    return exact or by_number or [seat for seat in seats if names[seat].startswith(typed)]


def _words(typed: str) -> list[str]:
    text = unicodedata.normalize("NFKC", typed).casefold()
    return re.sub(r"['’`´](s|t|d|m|ll|ve|re)\b|[?!.,;:'’\"“”]", " ", text).split()


def _readings(typed: str, player_names: PlayerNames) -> Iterator[tuple[Rank, str]]:
    """Each word that could be the rank, last first, with the name that the rest would then be."""
    words = _words(typed)
    pairs = zip(words, [*words[1:], ""], strict=False)
    words = [
        word
        for word, after in pairs
        if not (word in ARTICLES and (parse_rank(after) or after == "card"))
    ]
    for index, word in reversed(list(enumerate(words))):
        if rank := parse_rank(word) or parse_rank(re.sub(r"^(\d+|[jqk])[scdh♣♦♥♠]$", r"\1", word)):
            rest = words[:index] + words[index + 1 :]
            # A name, or the start of one, may itself be a word such as "May".
            for dropped in (
                {"ask", "for"},
                SMALL_TALK - set(_words(" ".join(player_names.by_seat))),
                SMALL_TALK,
            ):
                yield rank, " ".join(other for other in rest if other not in dropped)
