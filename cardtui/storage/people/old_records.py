"""Who played in a record that has no ids, as releases up to 1.2.0 wrote them.

Such a record has only names. It is matched against `Person.names_in_old_records`, which a rename
never changes, so the record keeps the same owners for good.
"""

import re
from collections.abc import Sequence
from datetime import datetime

from cardtui.core.engine import human_seats
from cardtui.core.text import YOU
from cardtui.games.record.schema import RecordHeader
from cardtui.storage.people.person import OldName, Person

# Matches the name that those releases gave to a human who had given no name.
NUMBERED_PLAYER = re.compile(r"Player \d")
# Matches a name to which a host added a number because it was taken, such as "Sam 2".
NUMBERED_NAMESAKE = re.compile(r"(.+) \d")


def is_old_record(header: RecordHeader) -> bool:
    """Return whether a record's humans have no ids, as in an early release's or a script's."""
    return not any(seat.id for seat in header.seats if seat.is_human)


def names_of_local_players(header: RecordHeader) -> list[str]:
    """Return the names of the players in an old record who are sure to have been at this computer.

    A host's record does not say which of its other players were guests, so they are left out.
    """
    names = []
    for seat in human_seats(header.seats):
        name = _name_at_home(header, seat)
        if seat == header.own_seat or not (
            _is_networked(header) or NUMBERED_PLAYER.fullmatch(name)
        ):
            names.append(name)
    return names


def find_owner(
    header: RecordHeader, seat: int, holders_by_name: dict[str, list[tuple[OldName, Person]]]
) -> Person | None:
    """Return the person who played in a human's seat of an old record, or None for a stranger.

    `holders_by_name` lists the people who have had each name (in lower case), earliest first.
    """
    is_own_seat = seat == header.own_seat
    is_guests_copy = header.own_seat != 0
    if is_guests_copy and not is_own_seat:
        return None

    holders = holders_by_name.get(_name_at_home(header, seat).casefold(), [])
    # A hosted game kept the names that it began with. Any other took the new names when resumed.
    named_at = header.started if header.hosted else header.updated
    if holder := _holder_at(named_at, holders):
        return holder

    may_be_a_visitor = header.hosted and not is_own_seat
    if holders and not may_be_a_visitor:
        _, last_holder = holders[-1]
        return last_holder
    return None


def _holder_at(time: datetime | None, holders: Sequence[tuple[OldName, Person]]) -> Person | None:
    """Return the one of a name's holders who had the name at a time, or None if nobody had it."""
    for old_name, person in holders:
        if old_name.until is None or (time and time < old_name.until):
            return person
    return None


def _is_networked(header: RecordHeader) -> bool:
    return header.hosted or header.own_seat != 0


def _name_at_home(header: RecordHeader, seat: int) -> str:
    """Return the name that a seat's player had on this computer, which the game may have changed.

    The game called "You" "Player 1", "Host" or "Guest", and called a second Sam "Sam 2".
    """
    name = header.seats[seat].name
    if seat != header.own_seat:
        return name
    if not _is_networked(header):
        return YOU if name == "Player 1" else name

    if numbered := NUMBERED_NAMESAKE.fullmatch(name):
        names_in_game = [other.name.casefold() for other in header.seats]
        if numbered[1].casefold() in names_in_game:
            name = numbered[1]
    return YOU if name in ("Host", "Guest") else name
