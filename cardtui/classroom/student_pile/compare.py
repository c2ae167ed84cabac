"""Making one call on a student's pile and on ours, and saying how the two then differ."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from cardtui.classroom.student_pile.calls import PileCall, node_at, perform_call
from cardtui.classroom.xray.line_tracing import EndlessLoop, LineCounter, PileTracer, tracing
from cardtui.classroom.xray.snapshot import (
    TOO_MANY,
    PileInspector,
    PileSnapshot,
    Pointer,
    node_contents,
)
from cardtui.core.cards import Card
from cardtui.core.pile import Node, Pile
from cardtui.core.text import printable, truncate
from cardtui.session.bot_loading.user_code import error_summary, reraise_unless_user_fault

FaultKind = Literal[
    "crash", "node", "cycle", "lost", "order", "head", "tail", "count", "answer", "slow", "list"
]
NO_FIELD = (
    "its __init__ sets no {}. Begin that with super().__init__(), and keep the cards in nodes, "
    "never in a Python list"
)


class PileFault(Struct, frozen=True):
    kind: FaultKind
    expected: str
    found: str
    wrong: Pointer | None = None  # or "count"

    def __str__(self) -> str:
        return f"expected {self.expected}, but {self.found}"


class CallOutcome(Struct):
    """The faults are in the order in which they are best mended."""

    faults: list[PileFault]
    answer: object = None
    error: BaseException | None = None
    is_fatal: bool = False  # It would be no use to call this method again.


def compare_call(call: PileCall, pile: Pile, model: Pile, hook: LineCounter) -> CallOutcome:
    """`model` is a `Pile` of ours with the same cards. `hook` follows the student's lines."""
    expected = perform_call(call, model)
    try:  # Even looking at `head` may run their code.
        answer = _answer(call, pile, hook, may_refuse=expected is IndexError)
        faults: list[PileFault] = []
        if not piles_match(pile, model):
            camera = hook.inspector if isinstance(hook, PileTracer) else PileInspector(pile)
            faults += _flaws(camera.snapshot(), model.cards(), call)
        if not _is_right(answer, expected, call, None if faults else pile):
            found = "it raised IndexError" if answer is IndexError else f"it gave {_thing(answer)}"
            faults.append(PileFault("answer", _wanted(expected), found))
    except BaseException as error:
        reraise_unless_user_fault(error)
        return _crash(error, expected, pile)
    return CallOutcome(faults, answer)


def _crash(error: BaseException, expected: object, pile: Pile) -> CallOutcome:
    lacking = [it for it in ("head", "tail", "count") if it not in dir(pile)]
    if lacking and isinstance(error, AttributeError):
        fault = PileFault(
            "crash", "a pile to have head, tail and count", NO_FIELD.format(lacking[0])
        )
        return CallOutcome([fault], is_fatal=True)
    found = (
        "its loop never ends"
        if isinstance(error, EndlessLoop)
        else f"it raised {error_summary(error)}"
    )
    is_endless = isinstance(error, EndlessLoop | RecursionError)
    return CallOutcome([PileFault("crash", _wanted(expected), found)], None, error, is_endless)


def _answer(call: PileCall, pile: Pile, hook: LineCounter, may_refuse: bool) -> object:
    arguments = call.arguments(pile)
    try:
        with tracing(hook):
            return getattr(pile, call.operation)(*arguments)
    except IndexError:
        if not may_refuse:
            raise
        return IndexError


def _is_right(answer: object, expected: object, call: PileCall, sound_pile: Pile | None) -> bool:
    if not isinstance(expected, Node):
        return expected is None or (type(answer) is type(expected) and answer == expected)
    if sound_pile is None:  # The new node has no right place in a pile that is broken.
        return isinstance(answer, Node)
    return answer is node_at(sound_pile, 0 if call.above is None else call.above + 1)


def piles_match(pile: Pile, model: Pile) -> bool:
    """A quick walk down both. It ends even if theirs has a cycle, as ours has none."""
    last, theirs, ours = None, pile.head, model.head
    while ours is not None:
        if not isinstance(theirs, Node) or theirs.face != ours.face or theirs.suit != ours.suit:
            return False
        last, theirs, ours = theirs, theirs.next, ours.next
    is_counted = type(pile.count) is int and pile.count == model.count
    return theirs is None and pile.tail is last and is_counted


def _flaws(picture: PileSnapshot, cards: Sequence[Card], call: PileCall) -> Iterator[PileFault]:
    """How a pile that should hold these cards does not."""
    linked = picture.reachable_nodes
    held = [picture.cards[number] for number in linked]
    for pointer, aim in picture.pointers.items():
        if aim in linked and isinstance(picture.cards[aim], str) and picture.cards[aim] != TOO_MANY:
            wanted = "a cardtui.Node with a face from 1 (ace) to 13, as new_node(card) makes"
            yield PileFault("node", wanted, f"the pile has {picture.cards[aim]}", pointer)
            return
    if picture.has_cycle:
        back = _aim(picture, picture.next_pointers[linked[-1]])
        yield PileFault("cycle", "the list to end", f"the next of {held[-1]} {back}", linked[-1])
    if held != list(cards):
        yield from _disorder(picture, held, cards, call)
    if held[:1] != list(cards[:1]):
        yield PileFault(
            "head", _should("head", cards[:1]), f"it {_aim(picture, picture.head)}", "head"
        )
    ends = linked[-1:] if held == list(cards) else _holding(picture, cards[-1:])
    if picture.tail not in (ends if cards else [None]):
        found = _aim(picture, picture.tail)
        found += ", which is not in the list" * (picture.tail not in (*linked, None))
        yield PileFault("tail", _should("tail", cards[-1:]), f"it {found}", "tail")
    if picture.count != len(cards):
        yield PileFault("count", f"count to be {len(cards)}", f"it is {picture.count}", "count")


def _disorder(
    picture: PileSnapshot, held: list[Card | str], cards: Sequence[Card], call: PileCall
) -> Iterator[PileFault]:
    """The wrong pointer is the one that leads to the first wrong card."""
    pairs = enumerate(zip([*held, None], [*cards, None], strict=False))
    right = next(place for place, (found, card) in pairs if found != card)
    wrong: Pointer = picture.reachable_nodes[right - 1] if right else "head"
    lacking = Counter[object](cards) - Counter[object]([*held, call.card])
    if lost := list(lacking.elements()):
        found = f"nothing leads from head to {_row(lost)}"
        yield PileFault("lost", f"the pile to be {_row(cards)}", found, wrong)
    yield PileFault("order", f"the pile to be {_row(cards)}", f"it is {_row(held)}", wrong)


def _holding(picture: PileSnapshot, cards: Sequence[Card]) -> list[int]:
    return [number for number, card in picture.cards.items() if card in cards]


def _should(pointer: str, cards: Sequence[Card]) -> str:
    end = "top" if pointer == "head" else "bottom"
    return f"{pointer} to point to the {end} node, {cards[0]}" if cards else f"{pointer} to be None"


def _aim(picture: PileSnapshot, number: int | None) -> str:
    if number is None:
        return "is None"
    card, linked = picture.cards[number], picture.reachable_nodes
    has_twin = number in linked and [picture.cards[it] for it in linked].count(card) > 1
    return f"points to {card}" + (f" at place {linked.index(number) + 1}" if has_twin else "")


def _row(cards: Sequence[object]) -> str:
    return " ".join(map(str, cards)) or "empty"


def _wanted(answer: object) -> str:
    if isinstance(answer, Node):
        return f"it to return the new node, {answer.card}"
    if answer is IndexError:
        return "it to raise IndexError"
    return "it to finish" if answer is None else f"it to return {_thing(answer)}"


def _thing(value: object) -> str:
    """With no `repr` of theirs, which may be endless, or differ from run to run."""
    if isinstance(value, Node):
        return f"the node {node_contents(value)}"
    if isinstance(value, Card):
        return f"the card {value}"
    if isinstance(value, tuple | list):
        items = [str(it) if isinstance(it, Card) else _thing(it) for it in value[:52]]
        row, comma = ", ".join(items), "," * (len(items) == 1)
        return f"the list [{row}]" if isinstance(value, list) else f"the tuple ({row}{comma})"
    if value is None or isinstance(value, int | float | str):
        return truncate(printable(repr(value)), 40)
    return f"an object of class {printable(type(value).__name__)}"
