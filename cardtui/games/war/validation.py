"""Checking the War events and views that a guest receives from a host.

A guest cannot trust the host, and an impossible event or view would not be safe to draw.
"""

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


def is_valid_frame(event: object, view: object, rules: Rules, seat_count: int, seat: int) -> bool:
    """Return whether this event and view could really occur in a game of War with these rules.

    Pass None as the event to check a view that comes with a request for a move.
    """
    if not isinstance(view, View) or view.rules != rules or not _is_valid_view(view, seat_count):
        return False
    if event is None:
        return True
    return isinstance(event, Event) and _is_valid_event(event, view)


def _is_valid_view(view: View, seat_count: int) -> bool:
    """Return whether a view has an entry for each seat, and only possible numbers of cards."""
    if len(view.table) != seat_count or len(view.counts) != seat_count:
        return False
    if len(view.turned_over) not in (0, seat_count) or len(view.winnings) not in (0, seat_count):
        return False
    if not _are_seats_in_order(view.watching, seat_count):
        return False

    card_total = sum(view.counts) + view.pot
    if min(view.counts) < 0 or not 2 <= card_total <= len(DECK):
        return False
    if sum(map(len, view.turned_over)) > len(DECK):
        return False
    if view.pot and len(view.fighters) < 2:
        return False
    return all(0 <= won <= held for won, held in zip(view.winnings, view.counts, strict=False))


def _is_valid_event(event: Event, view: View) -> bool:
    """Return whether an event names only real seats, and agrees with the view that follows it."""
    seat_count = len(view.counts)
    match event:
        case Dealt(counts):
            return len(counts) == seat_count
        case LaidDown(counts):
            return len(counts) == seat_count and view.pot > 0
        case Turned(cards):
            turned_count = len(cards) - cards.count(None)
            return len(cards) == seat_count and turned_count >= 2
        case RanShort(short_seats):
            return bool(short_seats) and _are_seats_in_order(short_seats, seat_count)
        case Took(seat) | Reshuffled(seat) | RanOut(seat):
            return seat in range(seat_count)
        case Ended(result):
            return is_valid_result(result, seat_count)
    return True


def _are_seats_in_order(numbers: tuple[int, ...], seat_count: int) -> bool:
    """Return whether the numbers are all real seats, in ascending order and with no repeats."""
    return list(numbers) == [seat for seat in range(seat_count) if seat in numbers]
