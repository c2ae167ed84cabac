"""The change that each line of a call makes to a pile, as a snapshot and as a sentence."""

from collections.abc import Sequence

from msgspec import Struct, structs

from cardtui.classroom.xray.snapshot import PileSnapshot, Pointer
from cardtui.classroom.xray.source_code import FunctionSource
from cardtui.core.cards import Card
from cardtui.core.sentences import Sentence, make_sentence

# Part of a sentence in the x-ray. Cards stay as `Card` objects, so that each front end can draw
# them in its own way.
Phrase = list[Card | str]


class PileChange(Struct, frozen=True):
    """One step of the x-ray: a line of code, and what that line did to a pile."""

    source: FunctionSource  # The source code of the function that contains the line.
    line: int  # The line's number in its file.
    snapshot: PileSnapshot  # The pile just after the line ran.
    moved_pointers: tuple[Pointer, ...] = ()  # The pointers whose targets the line changed.
    # True if this x-ray step shows the start of a function call, before any line has run.
    # `moved_pointers` then names the function's parameters.
    is_entry: bool = False
    description: Sentence = Sentence(())
    # The pointer that `cardtui check` found to be wrong, or "count" if the pile's count is wrong.
    wrong_pointer: Pointer | None = None

    @property
    def line_text(self) -> str:
        """The source code of the line, without its indentation."""
        return self.source.lines.get(self.line, "").strip()


def describe_changes(
    before: PileSnapshot, changes: Sequence[PileChange], *final_changes: PileChange
) -> list[PileChange]:
    """Prepare one call of a pile's method for display, line by line, in the linked-list x-ray.

    Return one step for each line that changed something. Each step gets a sentence that describes
    it, and labels for the nodes outside the list. All the steps draw the nodes in one order, so
    that no node jumps about on screen. A step that changes only `count` is merged into the previous
    step, but the steps in `final_changes` are never merged.
    """
    node_order = _drawing_order(before, [*changes, *final_changes])
    ever_linked = set(before.reachable_nodes)

    described = []
    previous = before
    for change in [*_merge_count_changes(changes), *final_changes]:
        linked = change.snapshot.reachable_nodes
        ever_linked.update(linked)
        notes = {}
        for node in change.snapshot.next_pointers:
            if node not in linked:
                notes[node] = "out" if node in ever_linked else "new"

        snapshot = structs.replace(change.snapshot.in_order(node_order), notes=notes)
        description = _describe_change(previous, change)
        described.append(structs.replace(change, snapshot=snapshot, description=description))
        previous = change.snapshot
    return described


def pointer_name(pointer: Pointer, snapshot: PileSnapshot) -> Phrase:
    """Return a pointer's name for use in a sentence, such as "head" or "7H's next"."""
    if isinstance(pointer, str):
        return [pointer]
    return [snapshot.cards[pointer], "'s next"]


def _merge_count_changes(changes: Sequence[PileChange]) -> list[PileChange]:
    """Return the x-ray steps, merging into its predecessor any step that only changes `count`."""
    merged: list[PileChange] = []
    for change in changes:
        if (
            not merged
            or change.moved_pointers
            or change.snapshot.cards != merged[-1].snapshot.cards
        ):
            merged.append(change)
        else:
            snapshot = structs.replace(merged[-1].snapshot, count=change.snapshot.count)
            merged[-1] = structs.replace(merged[-1], snapshot=snapshot)
    return merged


def _drawing_order(before: PileSnapshot, changes: Sequence[PileChange]) -> list[int]:
    """Return the left-to-right order in which the x-ray draws the nodes during one method call.

    A node that the call creates is drawn just after the node that finally points to it. If no node
    does, it is drawn just before the node to which it points.
    """
    order = list(before.cards)
    after = changes[-1].snapshot if changes else before
    new_nodes = [node for node in after.cards if node not in order]
    for new_node in new_nodes:
        nodes_above = [node for node in order if after.next_pointers.get(node) == new_node]
        node_below = after.next_pointers.get(new_node)
        if nodes_above and after.head != new_node:
            order.insert(order.index(nodes_above[0]) + 1, new_node)
        elif node_below in order:
            order.insert(order.index(node_below), new_node)
        else:
            order.append(new_node)
    return order


def _describe_change(before: PileSnapshot, change: PileChange) -> Sentence:
    """Return the sentence for one step, such as "head now points to 7H. Then count becomes 1."."""
    after = change.snapshot
    clauses = [_describe_move(pointer, before, change) for pointer in change.moved_pointers]
    for node, card in before.cards.items():
        if after.cards[node] != card:
            clauses.append(["the node that held ", card, " now holds ", after.cards[node]])

    parts: list[Card | str | list[Card]] = []
    if change.is_entry:
        parts.append(f"{change.source.name} is called: ")
    for index, clause in enumerate(clauses):
        if index > 0:
            parts.append(", and ")
        parts += clause
    if parts:
        parts += _describe_effect_on_list(before, after)

    if after.count != before.count:
        opening = " Then " if parts else ""
        parts.append(f"{opening}count becomes {after.count}.")
    return make_sentence(*parts)


def _describe_move(pointer: Pointer, before: PileSnapshot, change: PileChange) -> Phrase:
    """Return a clause that says where a pointer has moved, such as "tail now points to 7H"."""
    after = change.snapshot
    name = pointer_name(pointer, after)
    target = after.pointers[pointer]
    if target is None:
        return [*name, " becomes None"]

    verb = " points to " if change.is_entry else " now points to "
    is_new_node = target not in before.cards and target in after.next_pointers
    if is_new_node:
        verb += "a new node, "
    return [*name, verb, after.cards[target]]


def _describe_effect_on_list(
    before: PileSnapshot, after: PileSnapshot
) -> list[Card | str | list[Card]]:
    """Return the end of the sentence that describes a line of code: the line's effect on the list.

    An example is ", which makes a cycle.". If there is nothing to say, the ending is a full stop.
    """
    linked = after.reachable_nodes
    unlinked = [after.cards[node] for node in before.reachable_nodes if node not in linked]
    unlinked_cards = [card for card in unlinked if isinstance(card, Card)]
    if unlinked_cards:
        return [", which unlinks ", unlinked_cards, "."]
    if after.has_cycle and not before.has_cycle:
        return [", which makes a cycle."]
    if after.head is None and after.tail is None and before.tail is not None:
        return [": the list is empty."]

    new_nodes = [node for node in after.next_pointers if node not in before.cards]
    if any(node not in linked for node in new_nodes):
        return [". It is not in the list yet."]
    return ["."]
