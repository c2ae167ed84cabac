"""The linked list of cards, its nodes, and the `Card` type."""

import copy
import pickle
from collections import deque
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtui import Card, Pile, Rank, Suit
from cardtui.core.cards import DECK
from tests.games.helpers import cards

any_card = st.sampled_from(DECK)
ACTIONS = ["add_bottom", "take_top", "take", "add_after", "take_after"]
steps = st.lists(st.tuples(st.sampled_from(ACTIONS), any_card, st.integers(0, 4)), min_size=20)


def node_above(pile, position):
    """Return the node just above a position in a pile, or None for position 0, the top."""
    node = None
    for _ in range(position):
        node = node.next if node else pile.head
    return node


def apply_to_both(pile, model, action, card, count):
    """Do one action to both a pile and a deque, and check that both give up the same cards."""
    position = card.rank % 5
    match action:
        case "add_bottom":
            pile.add_bottom(card)
            model.append(card)
        case "take_top" if model:
            assert pile.take_top() == model.popleft()
        case "take":
            assert list(pile.take(count)) == [model.popleft() for _ in list(model)[:count]]
        case "add_after" if position <= len(model):
            pile.add_after(node_above(pile, position), card)
            model.insert(position, card)
        case "take_after" if position <= len(model):
            taken = list(model)[position : position + count]
            assert list(pile.take_after(node_above(pile, position), count)) == taken
            for _ in taken:
                del model[position]


@given(st.lists(any_card), steps)
def test_a_pile_agrees_with_a_deque(start, steps):
    pile = Pile(start)
    model = deque(start)
    for action, card, count in steps:
        apply_to_both(pile, model, action, card, count)
        assert (list(pile), len(pile)) == (list(model), len(model))
        if model:
            assert (pile.head.card, pile.tail.card, pile.tail.next) == (model[0], model[-1], None)
        else:
            assert pile.head is pile.tail is None


def test_an_empty_pile_has_no_top():
    with pytest.raises(IndexError, match="empty"):
        Pile().take_top()


def test_a_node_offers_suit_face_and_next():
    node = Pile(cards("AS 10H JC QD KS")).head
    walked = []
    while node:
        walked.append((node.suit, node.face))
        node = node.next
    assert walked == [("S", 1), ("H", 10), ("C", 11), ("D", 12), ("S", 13)]


def test_a_node_holds_its_suit_and_face_and_its_card_follows_them():
    pile = Pile(cards("AS 10H"))
    pile.head.suit = Suit.CLUBS
    pile.head.face = 13
    pile.tail.card = Card(Suit.DIAMONDS, Rank.ACE)
    assert pile.cards() == cards("KC AD")
    assert (pile.tail.suit, pile.tail.face) == ("D", 1)


@given(st.lists(any_card), st.integers(0, 99))
def test_a_pile_is_shuffled_as_a_list_would_be(start, seed):
    pile = Pile(start)
    pile.shuffle(Random(seed))
    Random(seed).shuffle(start)
    assert (list(pile), len(pile)) == (start, len(start))


@pytest.mark.parametrize("name", ["suit", "rank", "colour"])
def test_a_card_cannot_be_changed(name):
    with pytest.raises(AttributeError):
        setattr(Card(Suit.CLUBS, Rank.TWO), name, Rank.ACE)


def test_a_card_with_its_arguments_swapped_is_refused():
    with pytest.raises(TypeError, match="a Suit and a Rank"):
        Card(Rank.TWO, Suit.CLUBS)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda pile: pickle.loads(pickle.dumps(pile))]
)
def test_a_copy_of_a_pile_is_independent_however_long_it_is(duplicate):
    pile = Pile(DECK * 100)
    twin = duplicate(pile)
    twin.add_bottom(twin.take_top())
    assert (pile.cards(), len(pile)) == (DECK * 100, 5200)
    assert twin.cards() == (*pile.cards()[1:], DECK[0])
