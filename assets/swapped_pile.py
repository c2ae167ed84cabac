"""Two lines in the wrong order. To see what that does, run: cardtui check swapped_pile.py"""

from cardtui import Node, Pile, Rank


class SwappedPile(Pile):
    def add_after(self, above, card):
        node = Node(card.suit, face=1 if card.rank == Rank.ACE else card.number)
        if above is None:
            node.next = self.head
            self.head = node
        else:
            # Swap the next two lines, and the checks pass.
            above.next = node
            node.next = above.next
        if above is self.tail:
            self.tail = node
        self.count += 1
        return node
