"""What a label says: whose hand this is, or that it is the pond."""

import re
from collections.abc import Sequence

POND = re.compile(r"(the )?(pond|stock)( pile| top.*)?")
DRAW_PILE = re.compile(r"(the )?(deck|(draw|cent(er|re)|middle|fish) ?(pile|pond|deck))( top.*)?")
# These could be someone's name, so they are the pond only where there is a line to spare.
PERHAPS_POND = re.compile(
    r"(the )?(ocean|pool|sea|lake|pile|draw|cent(er|re)|middle|rest|remaining.*)"
)
YOU = re.compile(r"you|your|yours|me|my|mine")
COMPUTER = re.compile(r"(the )?(computer|cpu|comp|bot|ai|opponent|them|expert)")
NUMBERED = re.compile(r"(?:player|seat|hand|deck|pile|p) ?(\d{1,2}|one|two|three|four|five|six)")
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six")
OTHER_SEATS = ("north", "east", "south", "west", "player", "human", "dealer")
WHOSE = re.compile(r"( s)? (hand|cards|deck|pile|queue|has|holds|gets|top first|\d+ cards?)$")


def owner(label: str) -> str:
    """ "Ana's hand" is Ana's."""
    return WHOSE.sub("", label)


def number_of(label: str) -> int | None:
    if found := re.match(rf"{NUMBERED.pattern}\b", label):
        return int(found[1]) if found[1].isdecimal() else NUMBER_WORDS.index(found[1])
    return None


def is_computers(label: str) -> bool:
    return any(map(COMPUTER.fullmatch, label.split()))


def _is_yours(label: str) -> bool:
    """As "You have" and "Player 1 (me)" are, but "Your opponent" and "My sister" are not."""
    says_so = YOU.fullmatch(owner(label)) or {"you", "me"} & set(label.split())
    return bool(says_so) and not is_computers(label)


def names_a_seat(label: str, names: Sequence[str]) -> bool:
    who = owner(label)
    known = YOU.fullmatch(who) or COMPUTER.fullmatch(who) or NUMBERED.fullmatch(who)
    return bool(who) and bool(known or who in OTHER_SEATS or who in names)


def named_seats(labels: Sequence[str], names: Sequence[str]) -> list[int | None]:
    """For each hand, the seat that its label names; None for one that goes by its place."""
    owners = [owner(label) for label in labels]
    seats: list[int | None] = [None] * len(labels)
    lone_computer = len(labels) == 2 and sum(map(is_computers, labels)) == 1
    for index, (label, who) in enumerate(zip(labels, owners, strict=True)):
        if who and who in names and owners.count(who) == 1 and number_of(who) is None:
            seats[index] = names.index(who)
        elif _is_yours(label):
            seats[index] = 0
        elif lone_computer and is_computers(label):
            seats[index] = 1
    numbers = [number_of(label) for label in labels]
    first = 0 if 0 in numbers else 1
    by_number = [None if number is None else number - first for number in numbers]
    # Beside "You", the others may well be numbered from 1: then the numbers give only their order.
    given = [seat for seat in (*seats, *by_number) if seat is not None]
    if len(set(given)) == len(given) and max(given, default=0) < len(labels):
        return [by_number[index] if seat is None else seat for index, seat in enumerate(seats)]
    return seats


def is_pond(label: str) -> bool:
    return bool(POND.fullmatch(label) or DRAW_PILE.fullmatch(label))


def could_be_pond(label: str) -> bool:
    return is_pond(label) or bool(PERHAPS_POND.fullmatch(label))
