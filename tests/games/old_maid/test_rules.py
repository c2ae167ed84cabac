"""Tests of the rules of Old Maid, by their numbers in docs/rules.md."""

import pytest

from cardtui import Card
from cardtui.core.cards import DECK
from cardtui.core.engine import Deal
from cardtui.core.errors import InputError
from cardtui.games.old_maid import Paired, RanOut, Rules, Take, Took, TurnBegan
from cardtui.games.old_maid.game import OLD_MAID
from tests.games.helpers import StartedGame


def start(hands, seed=1):
    """Start a game on some hands, with a slash between them."""
    return StartedGame("old-maid", hands, seats=hands.count("/") + 1, seed=seed)


def cards(text):
    """Return the cards in text such as "2C 3C"."""
    return tuple(Card.parse(word) for word in text.split())


def take(game, card):
    """Take a named card from the offer, and return the events of the move."""
    return game.move(Take(game.engine.offer.index(Card.parse(card))))


@pytest.mark.parametrize("seat_count", range(2, 7))
def test_rule_1_every_card_but_the_queen_of_clubs_is_dealt(seat_count):
    deal = OLD_MAID.game_type.deal(Rules(), seat_count, 1, None)
    dealt = [card for hand in deal.hands for card in hand]
    assert len(dealt) == 51
    assert set(dealt) == set(DECK) - {Card.parse("QC")}

    sizes = [len(hand) for hand in deal.hands]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[0] - sizes[-1] <= 1


def test_rule_2_pairs_are_laid_down_after_the_deal_lowest_first():
    game = start("9H 9C 2H 5C 2C / 5D 7H 7S 7C 7D QH")
    assert game.events_of(Paired) == [
        Paired(0, cards("2C 2H 9C 9H")),
        Paired(1, cards("7C 7D 7H 7S")),
    ]
    assert game.hand(0) == "5C"


def test_rule_2_of_three_of_a_kind_the_first_two_make_the_pair():
    game = start("5S 5D 5C / 5H QH")
    assert game.hand(0) == "5C"


def test_rule_2_a_taken_card_that_makes_a_pair_is_laid_down_at_once():
    game = start("2C 3C / 2D 3D QH")
    assert Paired(0, cards("2C 2D")) in take(game, "2D")
    assert game.hand(0) == "3C"


def test_rule_3_each_player_in_turn_takes_from_the_previous_seat():
    game = start("2C 3C 4C / 2D 5D QH / 3H 4H 5H")
    assert Took(0, 2, Card.parse("3H")) in take(game, "3H")
    assert Took(1, 0, Card.parse("4C")) in take(game, "4C")
    assert Took(2, 1, Card.parse("QH")) in take(game, "QH")
    assert game.engine.to_move == 0


def test_rule_3_a_seat_with_no_cards_neither_takes_nor_gives():
    game = start("9C 9D / 2C 3C / 2D 3D QH")
    assert Took(1, 2, Card.parse("QH")) in take(game, "QH")
    take(game, "2C")
    assert game.engine.to_move == 1


def test_rule_4_the_offer_is_shuffled_afresh_for_every_turn():
    game = start("2C 3C 4C / 2D 3D 4D QH")
    queen_positions = set()
    for _ in range(40):
        queen_positions.add(game.engine.offer.index(Card.parse("QH")))
        take(game, "QH")
    assert queen_positions == {0, 1, 2, 3}


def test_rule_4_only_the_taker_and_the_giver_see_the_card():
    game = start("2C 3C / 2D 4D / 3H 4H QH")
    took = take(game, "QH")[0]
    for seat in (0, 2):
        assert game.engine.seen_by(seat, took) == Took(0, 2, Card.parse("QH"))
    for seat in (1, None):
        assert game.engine.seen_by(seat, took) == Took(0, 2, None)


def test_rule_5_the_first_to_run_out_wins_and_the_rest_play_on():
    game = start("2C / 3C QH / 2D 3D")
    assert RanOut(0, place=1) in take(game, "2D")
    assert game.engine.to_move == 1
    take(game, "3D")
    assert game.engine.result.winners == (0,)
    assert game.engine.result.scores == (1, 3, 2)


def test_rule_5_the_giver_is_first_if_one_move_empties_two_hands():
    game = start("2C / QH / 2D")
    take(game, "2D")
    assert game.engine.result.winners == (2,)
    assert game.engine.result.scores == (2, 3, 1)


def test_rule_5_hands_that_pair_up_at_the_deal_run_out_in_seat_order():
    game = start("QH / 3C 3D / 2C 2D")
    assert game.engine.result.scores == (3, 1, 2)
    assert not game.events_of(TurnBegan)


def test_rule_6_whoever_is_left_with_the_queen_is_the_old_maid():
    game = start("2C QS QD / 2D QH")
    take(game, "2D")
    assert game.hand(1) == "QH"
    scores = game.engine.result.scores
    assert OLD_MAID.game_type.label_score(scores, 0) == "safe"
    assert OLD_MAID.game_type.label_score(scores, 1) == "Old Maid"


@pytest.mark.parametrize(
    ("hands", "complaint"),
    [
        ("2C 2D QH /", "a card in each hand"),
        ("2C QC / 2D", "without the queen of clubs"),
        ("2C QH / 3D", "one two has no pair"),
        ("2C QH / 2D QS", "a queen with no pair"),
    ],
)
def test_a_deal_that_breaks_the_rules_is_refused(hands, complaint):
    deal = Deal(tuple(cards(hand) for hand in hands.split("/")))
    with pytest.raises(InputError, match=complaint):
        OLD_MAID.game_type.check_deal(Rules(), deal)
