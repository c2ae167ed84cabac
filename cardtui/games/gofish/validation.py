"""Checking the Go Fish events and views that a guest receives from a host.

A guest cannot trust the host, and an impossible event or view would not be safe to draw.
"""

from cardtui.core.cards import DECK
from cardtui.core.engine import is_valid_result
from cardtui.games.gofish.model import Dealt, Drew, DrewHidden, Ended, Event, Gave, Laid, View
from cardtui.games.gofish.rules import Rules

POSSIBLE_CARD_COUNTS = range(len(DECK) + 1)


def is_valid_frame(event: object, view: object, rules: Rules, seat_count: int, seat: int) -> bool:
    """Return whether a seat could really get this event and view in a game with these rules.

    Pass None as the event to check a view that comes with a request for the seat's move.
    """
    if not isinstance(view, View) or view.rules != rules or view.seat != seat:
        return False
    if not _is_valid_view(view, seat_count):
        return False
    if event is None:
        # With no event, the view is a request to move, so it must be this seat's turn. Only seat 0
        # moves in the opening coin toss, so any other seat's move must be an ask for cards.
        return view.turn == seat and (view.stage == "ask" or seat == 0)
    return isinstance(event, Event) and _is_valid_event(event, view, seat_count)


def _is_valid_view(view: View, seat_count: int) -> bool:
    return (
        len(view.counts) == len(view.sets) == seat_count
        and view.turn in (None, *range(seat_count))
        and _cards_add_up(view)
        and _is_valid_hand(view)
        and _are_valid_asks(view, seat_count)
    )


def _cards_add_up(view: View) -> bool:
    """Return whether the hands, the pond and the sets have possible sizes that total one deck."""
    if any(count not in POSSIBLE_CARD_COUNTS for count in (view.pond, *view.counts)):
        return False
    set_sizes = [len(cards) for seat_sets in view.sets for cards in seat_sets]
    if any(size != view.rules.set_size for size in set_sizes):
        return False
    return view.pond + sum(view.counts) + sum(set_sizes) == view.rules.deck_size


def _is_valid_hand(view: View) -> bool:
    """Return whether the hand in a seat's view is possible.

    The hand must be sorted by rank, match the view's count for that seat, and hold only cards from
    this game's deck, with none repeated.
    """
    ranks = [card.rank for card in view.hand]
    return (
        set(ranks) <= set(view.rules.ranks_in_deck)
        and len(set(view.hand)) == len(view.hand) == view.counts[view.seat]
        and ranks == sorted(ranks)
    )


def _are_valid_asks(view: View, seat_count: int) -> bool:
    """Return whether the list of legal asks in a seat's view is possible.

    Unless the list is empty, it must cover exactly the ranks in the seat's hand, be addressed only
    to other seats, and have no repeats.
    """
    if not view.legal:
        return True
    held_ranks = {card.rank for card in view.hand}
    other_seats = set(range(seat_count)) - {view.seat}
    return (
        len(set(view.legal)) == len(view.legal)
        and {ask.rank for ask in view.legal} == held_ranks
        and {ask.target for ask in view.legal} <= other_seats
    )


def _is_valid_event(event: Event, view: View, seat_count: int) -> bool:
    """Return whether an event names only real seats, and agrees with the view that follows it."""
    named_seats = [getattr(event, field, 0) for field in ("seat", "target")]
    if any(seat not in range(seat_count) for seat in named_seats):
        return False

    match event:
        case Dealt():
            return event.counts == view.counts and event.pond == view.pond
        case Gave():
            return len(event.cards) in (1, 2, 3)
        case Laid():
            return event.cards in view.sets[event.seat]
        case Drew():
            return set(event.cards) <= set(view.hand)
        case DrewHidden():
            return event.count in POSSIBLE_CARD_COUNTS
        case Ended():
            return is_valid_result(event.result, seat_count)
    return True
