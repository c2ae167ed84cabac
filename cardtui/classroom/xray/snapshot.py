"""A pile's pointers at one moment, just as they are, whether or not they make a list."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec import Struct, structs

from cardtui.core.cards import Card
from cardtui.core.pile import Node, Pile
from cardtui.core.text import printable, quoted

Pointer = str | int  # "head", "tail", a variable's name, or the number of a node, for its `next`
MAX_NODES = 120  # A wrong loop may make them without end. One last number stands for the rest.
TOO_MANY = "more nodes than are drawn"


class PileSnapshot(Struct, frozen=True):
    """Nodes are known by number, and `cards` has them in the order in which they are drawn.

    Words stand in place of a card for a node that holds none, and for what is no node at all.
    """

    cards: dict[int, Card | str]
    next_pointers: dict[int, int | None]
    head: int | None
    tail: int | None
    count: int | str
    variables: dict[str, int | None] = {}
    notes: dict[int, str] = {}  # on the nodes that are not in the list

    @property
    def pointers(self) -> dict[Pointer, int | None]:
        named = {"head": self.head, "tail": self.tail, **self.variables}
        return dict([*named.items(), *self.next_pointers.items()])

    @property
    def reachable_nodes(self) -> list[int]:
        """The nodes that can be reached from the head, each once."""
        found: dict[int, None] = {}
        number = self.head
        while number is not None and number not in found:
            found[number] = None
            number = self.next_pointers.get(number)
        return list(found)

    @property
    def has_cycle(self) -> bool:
        return any(self.next_pointers.get(last) is not None for last in self.reachable_nodes[-1:])

    @property
    def without_unlinked_nodes(self) -> "PileSnapshot":
        """As the pile is drawn once a call is over: without the nodes that it unlinked."""
        return snapshot_of_cards([self.cards[number] for number in self.reachable_nodes])

    def in_order(self, row: Iterable[int]) -> "PileSnapshot":
        return structs.replace(self, cards={it: self.cards[it] for it in row if it in self.cards})


def snapshot_of_cards(cards: Iterable[Card | str]) -> PileSnapshot:
    """A sound list of these cards."""
    held = dict(enumerate(cards))
    nexts = {number: number + 1 if number + 1 in held else None for number in held}
    return PileSnapshot(held, nexts, min(held, default=None), max(held, default=None), len(held))


class PileInspector:
    """It remembers every node that it has seen, so one that nothing points to is still drawn."""

    def __init__(self, pile: Pile) -> None:
        self._pile = pile
        self._seen: list[object] = []
        self._numbers: dict[int, int] = {}  # by `id`, as a student's node may have its own `==`

    def snapshot(self, variables: Mapping[str, object] = {}) -> PileSnapshot:
        head, tail = self.number(self._pile.head), self.number(self._pile.tail)
        named = {
            f"local {name}" if name in ("head", "tail", "count") else name: self.number(value)
            for name, value in variables.items()
            if value is None or isinstance(value, Node)
        }
        nodes = enumerate(self._seen)  # which grows, if a `next` leads to something new
        nexts = {number: self.number(it.next) for number, it in nodes if isinstance(it, Node)}
        cards = dict(enumerate(map(node_contents, self._seen)))
        count = self._pile.count
        return PileSnapshot(
            cards, nexts, head, tail, count if type(count) is int else quoted(count), named
        )

    def number(self, first: object) -> int | None:
        """Any nodes that follow a new one are numbered with it, so a list's are in order."""
        node = first
        while node is not None and id(node) not in self._numbers and len(self._seen) <= MAX_NODES:
            self._numbers[id(node)] = len(self._seen)
            self._seen.append(node if len(self._seen) < MAX_NODES else TOO_MANY)
            node = node.next if isinstance(node, Node) else None
        return None if first is None else self._numbers.get(id(first), MAX_NODES)


def node_contents(node: object) -> Card | str:
    if node is TOO_MANY:
        return TOO_MANY
    if not isinstance(node, Node):
        return f"an object of class {printable(type(node).__name__)}, which is no cardtui.Node"
    with suppress(KeyError, TypeError):
        return node.card
    return f"a node with suit {quoted(node.suit)} and face {quoted(node.face)}"
