"""Your own linked list of cards. Write a method, and then run: cardtui check my_pile.py

    head                    tail
     |                       |
    [7H] -next-> [2S] -next-> [KD] -next-> None        count is 3

A `Pile` starts empty, with three fields. Every method must leave all three right:

    self.head    the top node, or None if the pile is empty
    self.tail    the bottom node, or None if the pile is empty
    self.count   how many nodes there are

A node has `node.card`, and `node.next`, which is the node below it or None. Two nodes may hold
equal cards, so compare nodes with `is`. Keep the cards in nodes, never in a Python list.
O(1) means that a method runs no more lines on a long pile than on a short one.
"""

from cardtui import Node, Pile, Rank


def new_node(card):
    """A node that holds this card, and whose next is None."""
    return Node(card.suit, face=1 if card.rank == Rank.ACE else card.number)


class MyPile(Pile):
    # The queue. These four are enough for: cardtui play war --pile my_pile.py --xray

    def is_empty(self):
        """Return True if the pile has no cards, and False if it has any. O(1)."""
        raise NotImplementedError

    def peek(self):
        """Return the top card, and leave it there. O(1).

        Raise IndexError if the pile is empty.
        """
        raise NotImplementedError

    def add_bottom(self, card):
        """Put the card at the bottom, in a new node. O(1)."""
        raise NotImplementedError

    def take_top(self):
        """Remove the top card, and return it. O(1).

        Raise IndexError if the pile is empty.
        """
        raise NotImplementedError

    # The list. With these two as well: cardtui play books --pile my_pile.py --xray

    def add_after(self, above, card):
        """Put the card in a new node just below the node `above`, and return the new node. O(1).

        If `above` is None, the card goes on top.
        """
        raise NotImplementedError

    def take_after(self, above, most):
        """Remove `most` cards from just below the node `above`, or as many as are there.

        If `above` is None, take them from the top. Return them as a tuple, in the order in which
        they lay, or () if none were taken. Visit only the nodes that you take.
        """
        raise NotImplementedError
