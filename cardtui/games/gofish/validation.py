"""Whether what another computer tells a seat could be true. Only then is it safe to show."""

from cardtui.core.cards import DECK
from cardtui.core.engine import is_valid_result
from cardtui.games.gofish.model import Dealt, DrewHidden, Ended, Event, Gave, Laid, View
from cardtui.games.gofish.rules import Rules

COUNTS = range(len(DECK) + 1)


def is_valid_frame(event: object, view: object, rules: Rules, seats: int, seat: int) -> bool:
    """`event` is None for the view that comes with a decision."""
    if not isinstance(view, View) or (view.rules, view.seat) != (rules, seat):
        return False
    if not _is_possible_view(view, seats):
        return False
    if event is None:
        return view.turn == seat and (view.stage == "ask" or seat == 0)
    return isinstance(event, Event) and _is_possible_event(event, view, seats)


def _is_possible_view(view: View, seats: int) -> bool:
    laid = [cards for sets in view.sets for cards in sets]
    ranks = [card.rank for card in view.hand]
    return (
        len(view.counts) == len(view.sets) == seats
        and view.turn in (None, *range(seats))
        and all(count in COUNTS for count in (view.pond, *view.counts))
        and all(len(cards) == view.rules.set_size for cards in laid)
        and view.pond + sum(view.counts) + sum(map(len, laid)) == view.rules.deck_size
        and set(ranks) <= set(view.rules.ranks_in_deck)
        and len(set(view.hand)) == len(view.hand) == view.counts[view.seat]
        and ranks == sorted(ranks)
        and len(set(view.legal)) == len(view.legal)
        and {ask.rank for ask in view.legal} in (set(), set(ranks))
        and {ask.target for ask in view.legal} <= set(range(seats)) - {view.seat}
    )


def _is_possible_event(event: Event, view: View, seats: int) -> bool:
    if any(getattr(event, name, 0) not in range(seats) for name in ("seat", "target")):
        return False
    match event:
        case Dealt():
            return (event.counts, event.pond) == (view.counts, view.pond)
        case Gave():
            return len(event.cards) in (1, 2, 3)
        case Laid():
            return event.cards in view.sets[event.seat]
        case DrewHidden():
            return event.count in COUNTS
        case Ended():
            return is_valid_result(event.result, seats)
    return set(getattr(event, "cards", ())) <= set(view.hand)
