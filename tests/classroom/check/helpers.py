import json
from pathlib import Path

from cardtui.cli import run

STARTER = Path(__file__).parents[3] / "assets" / "my_pile.py"
RIGHT = """\
from cardtui import Node, Pile


def new_node(card):
    node = Node(card.suit, 1)
    node.card = card
    return node


class MyPile(Pile):
    def is_empty(self):
        return self.head is None

    def peek(self):
        if self.count == 0:
            raise IndexError("nothing to see")
        return self.head.card

    def add_bottom(self, card):
        fresh = new_node(card)
        if self.tail is None:
            self.head = fresh
        else:
            self.tail.next = fresh
        self.tail = fresh
        self.count += 1

    def take_top(self):
        if self.head is None:
            raise IndexError("nothing to take")
        top = self.head
        self.head = top.next
        if top is self.tail:
            self.tail = None
        self.count -= 1
        return top.card

    def add_after(self, above, card):
        node = new_node(card)
        if above is None:
            node.next = self.head
            self.head = node
        else:
            node.next = above.next
            above.next = node
        if node.next is None:
            self.tail = node
        self.count = self.count + 1
        return node

    def take_after(self, above, most):
        taken = []
        walker = self.head if above is None else above.next
        while walker is not None and len(taken) < most:
            taken.append(walker.card)
            walker = walker.next
        if above is None:
            self.head = walker
        else:
            above.next = walker
        if walker is None:
            self.tail = above
        self.count -= len(taken)
        return tuple(taken)
"""
QUEUE = RIGHT.partition("    def add_after")[0]
STALE_TAIL = "        if top is self.tail:\n            self.tail = None\n", ""


def changed(old, new, text=RIGHT):
    assert text.count(old) == 1, old
    return text.replace(old, new)


def write_pile(folder, text):
    path = folder / "my_pile.py"
    path.write_text(text, encoding="utf-8")
    return str(path)


def checked(capture, file):
    """The exit status and the JSON of `cardtui check`."""
    status = run(["check", str(file), "--json"])
    out, err = capture.readouterr()
    assert not err
    return status, json.loads(out)


def failed(result):
    return {it["name"]: it for it in result["checks"] if it["status"] == "failed"}


def statuses(result):
    found = {}
    for it in result["checks"]:
        found.setdefault(it["operation"], set()).add(it["status"])
    return found
