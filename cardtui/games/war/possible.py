"""Whether what another computer tells a seat could be true. Only then is it safe to show."""

from cardtui.core.cards import DECK
from cardtui.core.contract import is_result_for
from cardtui.games.war.model import Ended, Event, RanShort, Took, View
from cardtui.games.war.rules import Rules


def is_possible(event: object, view: object, rules: Rules, seats: int, seat: int) -> bool:
    """`event` is None for the view that comes with a decision."""
    if not isinstance(view, View) or view.rules != rules or len(view.table) != seats:
        return False
    if min(view.counts) < 0 or not 2 <= sum(view.counts) + view.pot <= len(DECK):
        return False
    if len(view.turned_over) not in (0, seats) or sum(map(len, view.turned_over)) > len(DECK):
        return False
    match event:
        case RanShort():
            return event.seats in ((0,), (1,), (0, 1))
        case Took():
            return event.seat in range(seats)
        case Ended():
            return is_result_for(event.result, seats)
    return event is None or isinstance(event, Event)
