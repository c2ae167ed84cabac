"""The sequences of calls that are tried. Each is an earlier one with one more call."""

from collections.abc import Iterator
from functools import cache

from cardtui.classroom.student_pile.calls import PileCall, perform_call
from cardtui.core.cards import DECK, Card
from cardtui.core.pile import Pile

Calls = tuple[PileCall, ...]
ALL_UP_TO = 3  # calls; beyond that, one sequence stands for all that leave the pile alike
SHORT = 4  # cards, in a pile on which every call is tried
LONG = (5, 6, 8, 10, 12, 16, 24, 51)  # cards, in a pile on which the ends and the middle are tried
FIRST = tuple(map(Card.parse, ("7H", "2S", "7C", "KD", "2H")))  # some share a rank, some a suit
CARDS = (*FIRST, *(card for card in DECK if card not in FIRST))


@cache
def sequences() -> list[Calls]:
    """The shortest come first, so the first to show a fault is the shortest that does."""
    return sorted(dict.fromkeys([*_short(), *_each_card(), *_twins(), *_long()]), key=len)


def sizes_along(calls: Calls) -> list[int]:
    """Of a new pile, and then after each call."""
    pile, sizes = Pile(), [0]
    for call in calls:
        perform_call(call, pile)
        sizes.append(pile.count)
    return sizes


def _short() -> Iterator[Calls]:
    found: list[Calls] = [()]
    seen = set()
    for calls in found:  # which grows: this is a breadth-first search
        sizes = sizes_along(calls)
        size, has_been_empty = sizes[-1], 0 in sizes[1:]
        likeness = size, has_been_empty, *(it.operation for it in calls[-1:])
        if len(calls) < ALL_UP_TO or (likeness not in seen and size <= SHORT):
            seen.add(likeness)
            card = CARDS[sum(it.card is not None for it in calls)]
            found += [(*calls, it) for it in _calls(card, range(size), (1, 0, 2, 9))]
    return iter(found[1:])


def _each_card() -> Iterator[Calls]:
    """A node's face is not its card's rank, so an ace or a king may go wrong by itself."""
    for card in DECK:
        yield (PileCall("add_after", card),)
        yield (add := PileCall("add_bottom", card),)
        for call in (PileCall("peek"), PileCall("take_top"), PileCall("take_after", most=1)):
            yield add, call


def _twins() -> Iterator[Calls]:
    """Equal cards, for a method that compares cards where it should compare nodes."""
    add = PileCall("add_bottom", CARDS[0])
    for size in (1, 2, 3):
        yield from ((*[add] * size, call) for call in _calls(CARDS[0], range(size), (1,)))


def _long() -> Iterator[Calls]:
    fill = tuple(PileCall("add_bottom", card) for card in CARDS)
    for size in range(len(fill)):
        yield fill[: size + 1]
        if size in LONG:
            places = (0, size // 2, size - 2, size - 1)
            yield from ((*fill[:size], it) for it in _calls(CARDS[size], places, (1, size)))


def _calls(
    card: Card, places: range | tuple[int, ...], mosts: tuple[int, ...]
) -> Iterator[PileCall]:
    yield from (
        PileCall("add_bottom", card),
        PileCall("take_top"),
        PileCall("peek"),
        PileCall("is_empty"),
    )
    for above in (None, *places):
        yield PileCall("add_after", card, above)
        yield from (PileCall("take_after", None, above, most) for most in mosts)
