"""Interpreting a label in a deal file, such as "You" or "Pond", as a seat or as the pond.

Every label given to this module has been through `lines.normalise_label`, so it is in lower case
and has no quotes or brackets.
"""

import re
from collections.abc import Sequence

# Matches a label that means the pond in any game.
POND = re.compile(r"(the )?(pond|stock)( pile| top.*)?")
# Matches a label such as "deck", which means the pond in Go Fish but can mean a hand in War.
DRAW_PILE = re.compile(r"(the )?(deck|(draw|cent(er|re)|middle|fish) ?(pile|pond|deck))( top.*)?")
# Matches a deal file's label, such as "ocean", that could mean the pond or be a player's name. It
# is taken as the pond only if the file would otherwise have more hands than there are players.
POSSIBLE_POND = re.compile(
    r"(the )?(ocean|pool|sea|lake|pile|draw|cent(er|re)|middle|rest|remaining.*)"
)
# Matches a label for a card that is turned up, which a deal file lists first in the pond instead.
TURNED_UP = re.compile(r"(the )?(discards?( pile)?|(top|up|start(ing)?) ?card|turned up)")
YOU = re.compile(r"you|your|yours|me|my|mine")
COMPUTER = re.compile(r"(the )?(computer|cpu|comp|bot|ai|opponent|them|expert)")
NUMBERED_SEAT = re.compile(
    r"(?:player|seat|hand|deck|pile|p) ?(\d{1,2}|one|two|three|four|five|six)"
)
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six")
# The labels that clearly mean a player, but do not say which seat the player has.
GENERIC_SEAT_LABELS = ("north", "east", "south", "west", "player", "human", "dealer")
# Matches what follows the player's name in a deal file's label, such as "Ana's hand" or "Ana has".
# The pattern has " s" for "'s", because apostrophes in labels have already become spaces.
OWNER_SUFFIX = re.compile(
    r"( s)? (hand|cards|deck|pile|queue|has|holds|gets|top first|\d+ cards?)$"
)


def owner_of(label: str) -> str:
    """Return the player's name from a deal file's label, such as "ana" from "ana has"."""
    return OWNER_SUFFIX.sub("", label)


def number_in(label: str) -> int | None:
    """Return the number in a label that starts like "player 2" or "seat two", or else None."""
    match = re.match(rf"{NUMBERED_SEAT.pattern}\b", label)
    if match is None:
        return None
    number = match[1]
    return int(number) if number.isdecimal() else NUMBER_WORDS.index(number)


def names_computer(label: str) -> bool:
    """Return whether a hand's label in a deal file has a word for the computer, such as "cpu"."""
    return any(COMPUTER.fullmatch(word) for word in label.split())


def _names_user(label: str) -> bool:
    """Return whether a label means the user's own hand.

    "You have" and "Player 1 (me)" mean the user, but "Your opponent" and "My sister" do not.
    """
    if names_computer(label):
        return False
    label_words = label.split()
    return bool(YOU.fullmatch(owner_of(label))) or "you" in label_words or "me" in label_words


def names_a_seat(label: str, names: Sequence[str]) -> bool:
    """Return whether a deal file's label clearly means a player, as "you" and "seat 2" do.

    Any of the players' own names, which are given in `names`, also counts.
    """
    owner = owner_of(label)
    if not owner:
        return False
    if owner in GENERIC_SEAT_LABELS or owner in names:
        return True
    return any(pattern.fullmatch(owner) for pattern in (YOU, COMPUTER, NUMBERED_SEAT))


def named_seats(labels: Sequence[str], names: Sequence[str]) -> list[int | None]:
    """Return the seat that each hand's label in a deal file names, or None where it names none."""
    seats_by_name = _seats_by_name(labels, names)
    seats_by_number = _seats_by_number(labels)

    # Ignore the numbers in labels such as "Player 2" if they would put two hands in one seat, or
    # name a seat that does not exist. For example, "You" and "Player 1" both mean the first seat.
    claimed = [seat for seat in (*seats_by_name, *seats_by_number) if seat is not None]
    if len(set(claimed)) < len(claimed) or max(claimed, default=0) >= len(labels):
        return seats_by_name
    return [
        by_number if by_name is None else by_name
        for by_name, by_number in zip(seats_by_name, seats_by_number, strict=True)
    ]


def _seats_by_name(labels: Sequence[str], names: Sequence[str]) -> list[int | None]:
    """Return the seat that each of a deal file's labels names in words, or None for the others.

    A player's name means that player's seat, and "you" means seat 0. If there are two hands and
    only one has a label such as "computer", that label means seat 1.
    """
    owners = [owner_of(label) for label in labels]
    computer_labels = [label for label in labels if names_computer(label)]
    is_against_one_computer = len(labels) == 2 and len(computer_labels) == 1

    seats: list[int | None] = []
    for label, owner in zip(labels, owners, strict=True):
        is_unique_name = bool(owner) and owner in names and owners.count(owner) == 1
        if is_unique_name and number_in(owner) is None:
            seats.append(names.index(owner))
        elif _names_user(label):
            seats.append(0)
        elif is_against_one_computer and names_computer(label):
            seats.append(1)
        else:
            seats.append(None)
    return seats


def _seats_by_number(labels: Sequence[str]) -> list[int | None]:
    """Return the seat for each of a deal file's labels like "player 2", and None for the others.

    Seats count from 0, so "player 1" is seat 0, unless the file itself counts from "player 0".
    """
    numbers = [number_in(label) for label in labels]
    first_number = 0 if 0 in numbers else 1
    return [None if number is None else number - first_number for number in numbers]


def is_pond(label: str) -> bool:
    """Return whether a label clearly means Go Fish's pond, as "pond" and "deck" do."""
    return bool(POND.fullmatch(label) or DRAW_PILE.fullmatch(label))


def could_be_pond(label: str) -> bool:
    """Return whether a label either clearly means the pond or, like "ocean", might mean it."""
    return is_pond(label) or bool(POSSIBLE_POND.fullmatch(label))
