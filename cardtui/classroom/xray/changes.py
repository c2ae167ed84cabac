"""What each line of one call did to a pile: as a picture, and in words."""

from collections.abc import Sequence

from msgspec import Struct, structs

from cardtui.classroom.xray.snapshot import PileSnapshot, Pointer
from cardtui.classroom.xray.source_code import FunctionSource
from cardtui.core.cards import Card
from cardtui.core.sentences import Sentence, make_sentence

Words = list[Card | str]


class PileChange(Struct, frozen=True):
    source: FunctionSource
    line: int
    snapshot: PileSnapshot  # just after that line
    moved_pointers: tuple[Pointer, ...] = ()
    is_entry: bool = False  # the variables that moved are a function's arguments
    description: Sentence = Sentence(())
    wrong_pointer: Pointer | None = None  # or "count"

    @property
    def line_text(self) -> str:
        return self.source.lines.get(self.line, "").strip()


def describe_changes(
    before: PileSnapshot, changes: Sequence[PileChange], *last: PileChange
) -> list[PileChange]:
    """The changes with their words, all drawn on one row so that no node jumps about."""
    row, shown = _row(before, [*changes, *last]), []
    were_linked = set(before.reachable_nodes)
    for change in [*_with_count_joined(changes), *last]:
        were_linked |= set(linked := change.snapshot.reachable_nodes)
        notes = {
            number: "out" if number in were_linked else "new"
            for number in change.snapshot.next_pointers
            if number not in linked
        }
        picture = structs.replace(change.snapshot.in_order(row), notes=notes)
        shown.append(structs.replace(change, snapshot=picture, description=_words(before, change)))
        before = change.snapshot
    return shown


def pointer_name(pointer: Pointer, picture: PileSnapshot) -> Words:
    return [pointer] if isinstance(pointer, str) else [picture.cards[pointer], "'s next"]


def _with_count_joined(changes: Sequence[PileChange]) -> list[PileChange]:
    """A line that only counts is no step of its own: it is told with the one before."""
    joined: list[PileChange] = []
    for change in changes:
        if (
            joined
            and not change.moved_pointers
            and change.snapshot.cards == joined[-1].snapshot.cards
        ):
            counted = structs.replace(joined[-1].snapshot, count=change.snapshot.count)
            joined[-1] = structs.replace(joined[-1], snapshot=counted)
        else:
            joined.append(change)
    return joined


def _row(before: PileSnapshot, changes: Sequence[PileChange]) -> list[int]:
    """A new node goes after the one that comes to point to it, or before the one it points to."""
    row, last = list(before.cards), changes[-1].snapshot if changes else before
    for new in [number for number in last.cards if number not in row]:
        above = [number for number in row if last.next_pointers.get(number) == new]
        if above and last.head != new:
            row.insert(row.index(above[0]) + 1, new)
        elif (below := last.next_pointers.get(new)) in row:
            row.insert(row.index(below), new)
        else:
            row.append(new)
    return row


def _words(before: PileSnapshot, change: PileChange) -> Sentence:
    after = change.snapshot
    clauses = [_aimed(pointer, before, change) for pointer in change.moved_pointers]
    clauses += [
        ["the node that held ", card, " now holds ", after.cards[number]]
        for number, card in before.cards.items()
        if after.cards[number] != card
    ]
    words = [word for clause in clauses for word in [", and ", *clause]][1:]
    if change.is_entry:
        words.insert(0, f"{change.source.name} is called: ")
    outcome = _outcome(before, after) if words else []
    if after.count != before.count:
        outcome.append(f"{' Then ' * bool(words)}count becomes {after.count}.")
    return make_sentence(*words, *outcome)


def _aimed(pointer: Pointer, before: PileSnapshot, change: PileChange) -> Words:
    picture = change.snapshot
    name, aim = pointer_name(pointer, picture), picture.pointers[pointer]
    if aim is None:
        return [*name, " becomes None"]
    is_new = aim not in before.cards and aim in picture.next_pointers
    verb = " points to " if change.is_entry else " now points to "
    return [*name, verb + "a new node, " * is_new, picture.cards[aim]]


def _outcome(before: PileSnapshot, after: PileSnapshot) -> list[Card | str | list[Card]]:
    """What has become of the list, to end the sentence with."""
    linked = after.reachable_nodes
    unlinked = (after.cards[number] for number in before.reachable_nodes if number not in linked)
    if gone := [card for card in unlinked if isinstance(card, Card)]:
        return [", which unlinks ", gone, "."]
    if after.has_cycle and not before.has_cycle:
        return [", which makes a cycle."]
    if after.head is after.tail is None and before.tail is not None:
        return [": the list is empty."]
    is_loose = any(
        number not in before.cards and number not in linked for number in after.next_pointers
    )
    return [". It is not in the list yet." if is_loose else "."]
