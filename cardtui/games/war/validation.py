"""Whether what another computer tells a seat could be true. Only then is it safe to show."""

from cardtui.core.cards import DECK
from cardtui.core.engine import is_valid_result
from cardtui.games.war.model import (
    Dealt,
    Ended,
    Event,
    LaidDown,
    RanOut,
    RanShort,
    Reshuffled,
    Took,
    Turned,
    View,
)
from cardtui.games.war.rules import Rules


def is_valid_frame(event: object, view: object, rules: Rules, seats: int, seat: int) -> bool:
    """`event` is None for the view that comes with a decision."""
    if not isinstance(view, View) or view.rules != rules or len(view.table) != seats:
        return False
    if len(view.counts) != seats or min(view.counts) < 0:
        return False
    if not 2 <= sum(view.counts) + view.pot <= len(DECK):
        return False
    if len(view.turned_over) not in (0, seats) or sum(map(len, view.turned_over)) > len(DECK):
        return False
    if len(view.winnings) not in (0, seats) or not _are_seats(view.watching, seats):
        return False
    if view.pot and len(view.fighters) < 2:
        return False
    if any(not 0 <= won <= count for won, count in zip(view.winnings, view.counts, strict=False)):
        return False
    return event is None or (isinstance(event, Event) and _is_possible_event(event, view))


def _is_possible_event(event: Event, view: View) -> bool:
    seats = len(view.counts)
    match event:
        case Dealt(counts):
            return len(counts) == seats
        case LaidDown(counts):
            return len(counts) == seats and view.pot > 0
        case Turned(cards):
            return len(cards) == seats and cards.count(None) <= seats - 2
        case RanShort(short):
            return bool(short) and _are_seats(short, seats)
        case Took(seat) | Reshuffled(seat) | RanOut(seat):
            return seat in range(seats)
        case Ended(result):
            return is_valid_result(result, seats)
    return True


def _are_seats(numbers: tuple[int, ...], seats: int) -> bool:
    return list(numbers) == [seat for seat in range(seats) if seat in numbers]
