"""How long each part of a Go Fish event is shown. All times are seconds at normal speed."""

from typing import NamedTuple


class Pace(NamedTuple):
    """The timing of one ask, and of the events that follow from it."""

    ask: float  # The pause between the ask and its answer.
    go_fish: float  # The pause after the answer "Go Fish!".
    flight: float  # The time that cards take to cross the table.
    after_arrival: float  # The pause after cards have reached a hand.
    # How long a newly won set is displayed before it moves to its owner. At 0 it moves at once,
    # so that it never covers the ask.
    new_set: float


# The viewer already knows what they asked for, so their own ask needs no time for reading.
OWN_ASK = Pace(ask=0.25, go_fish=0.25, flight=0.3, after_arrival=0.1, new_set=0.55)
# An ask by another person, who may have taken any length of time to think.
OTHER_PERSONS_ASK = Pace(ask=1.0, go_fish=0.3, flight=0.35, after_arrival=0.1, new_set=0.55)
# A computer's first, second and later asks in a run. A long run speeds up, mostly by cutting the
# movements, because the asks are what a player has to read and remember.
COMPUTER_ASKS = (
    Pace(ask=0.85, go_fish=0.25, flight=0.25, after_arrival=0, new_set=0),
    Pace(ask=0.65, go_fish=0.15, flight=0.1, after_arrival=0, new_set=0),
    Pace(ask=0.55, go_fish=0.1, flight=0.06, after_arrival=0, new_set=0),
    Pace(ask=0.55, go_fish=0.05, flight=0.03, after_arrival=0, new_set=0),
)
# Junior leaves time for a child to hear each event read aloud, and never speeds up.
JUNIOR_OWN_ASK = Pace(ask=0.5, go_fish=0.8, flight=0.45, after_arrival=0.6, new_set=1.3)
JUNIOR_OTHER_ASK = JUNIOR_OWN_ASK._replace(ask=1.1, new_set=0.9)


def pace_of_ask(is_junior: bool, is_own: bool, is_computer: bool, earlier_asks: int) -> Pace:
    """Return the pace for an ask. `earlier_asks` counts a computer's asks before it in a run."""
    if is_junior:
        return JUNIOR_OWN_ASK if is_own else JUNIOR_OTHER_ASK
    if is_own:
        return OWN_ASK
    if not is_computer:
        return OTHER_PERSONS_ASK
    return COMPUTER_ASKS[min(earlier_asks, len(COMPUTER_ASKS) - 1)]
