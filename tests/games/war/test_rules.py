"""A test for each numbered rule in docs/rules.md, and for each value of a house rule."""

import pytest

import cardtui
from cardtui import IllegalMove, Pile
from cardtui.core.contract import Result
from cardtui.games.catalog import GAMES
from cardtui.games.war import LaidDown, RanShort, Returned, Tied, Took, Turned
from tests.games.helpers import Table, cards, fixture_deal


@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("war", [26, "staged", 2, "war", "lose", "winner-first", 100_000]),
        ("war-classic", [52, "shuffled", 3, "war", "lose", "winner-first", 100_000]),
    ],
)
def test_presets(game, values):
    assert list(GAMES[game].preset(2).as_dict().values()) == values


@pytest.mark.parametrize(("deck", "suits"), [(26, 2), (52, 4)])
def test_rule_1_and_deck_give_each_seat_half_of_whole_suits(deck, suits):
    table = Table("war", deck=deck)
    assert [len(hand) for hand in table.engine.hands] == [deck // 2] * 2
    assert all(isinstance(hand, Pile) for hand in table.engine.hands)
    assert len(set(table.deal.cards)) == deck
    assert len({card.suit for card in table.deal.cards}) == suits


def opening_ties(table):
    """Rounds that open with a tie before the dealt cards run out."""
    played = ties = 0
    while played < len(table.deal.hands[0]) and table.engine.result is None:
        events = table.turn()
        ties += Tied(1) in events
        played += sum(isinstance(event, Turned) for event in events)
        played += sum(event.counts[0] for event in events if isinstance(event, LaidDown))
    return ties


@pytest.mark.parametrize("second_tie", ["war", "return"])
@pytest.mark.parametrize("face_down", [1, 2, 3])
def test_rule_1_and_deal_staged_open_two_early_rounds_with_a_tie(face_down, second_tie):
    rules = {"face_down": face_down, "second_tie": second_tie}
    assert min(opening_ties(Table("war", seed=seed, **rules)) for seed in range(40)) >= 2


def test_deal_shuffled_promises_no_war():
    assert min(opening_ties(Table("war-classic", seed=seed, deck=26)) for seed in range(20)) == 0


def test_rule_1_a_deal_file_takes_the_place_of_the_deck():
    assert Table("war-classic", "2C / 3C 4C").engine.view(0).counts == (1, 2)


@pytest.mark.parametrize(("deal", "winner"), [("AC/KS", 0), ("2S/3C", 1), ("2S/AC", 1)])
def test_rule_2_the_higher_card_takes_the_table(deal, winner):
    assert Table("war", deal).turn()[1] == Took(winner, 2)


@pytest.mark.parametrize(("down", "winner"), [(1, 1), (2, 0), (3, 1)])
def test_rule_3_and_face_down_say_which_card_decides_a_war(down, winner):
    events = Table("war", "7C 2C 3C AC 4C / 7D 2D 9D 5D KD", face_down=down).turn()
    assert events[1:3] == [Tied(1), LaidDown((down, down))]
    assert events[4] == Took(winner, 2 * (down + 2))


def test_rule_3_and_second_tie_war_pile_one_war_on_another():
    table = Table("war", fixture_deal("war-twice"))
    assert table.finish_war() == Result((1,), (0, 14), 1, "complete")
    assert table.told(Tied) == [Tied(1), Tied(2)]
    assert (table.engine.totals().wars, table.engine.totals().biggest_pot) == (2, 14)


def test_rule_3_and_second_tie_return_give_each_seat_its_cards_back():
    table = Table("war", fixture_deal("war-twice"), second_tie="return")
    assert table.turn()[-1] == Returned()
    assert (table.hand(0), table.hand(1)) == ("2S KS 5D JC 4D AH 10D", "QH 3C 9S JD 9H 6C 10S")
    assert table.turn()[0] == Turned(cards("2S QH"))


@pytest.mark.parametrize(
    ("pickup", "queue"),
    [("winner-first", "QD 7D 4D KD 7C 2C 3C"), ("seat-order", "QD 7C 2C 3C 7D 4D KD")],
)
def test_rule_4_and_pickup_order_the_winnings(pickup, queue):
    table = Table("war", "7C 2C 3C QC / 7D 4D KD QD", face_down=1, pickup=pickup)
    table.turn()
    assert table.hand(1) == queue


def test_rule_4_and_pickup_shuffled_mix_only_the_winnings():
    tables = [Table("war", "2C 3C / KD QD", seed=seed, pickup="shuffled") for seed in range(20)]
    for table in tables:
        table.turn()
    assert {table.hand(1) for table in tables} == {"QD KD 2C", "QD 2C KD"}


def test_rule_5_a_seat_with_no_cards_loses():
    table = Table("war", "AC KC / 2C 3C")
    assert table.finish_war() == Result((0,), (4, 0), 2, "complete")
    with pytest.raises(IllegalMove, match="over"):
        table.turn()


def test_rule_5_and_short_lose():
    table = Table("war", fixture_deal("war-one-card-left"))
    assert table.finish_war() == Result((1,), (1, 6), 1, "short")
    assert table.told(RanShort) == [RanShort((0,))]


def test_rule_5_when_both_are_short_the_one_with_fewer_loses():
    assert Table("war", "5C 2C 3C / 5D AD").finish_war().winners == (0,)


def test_rule_5_when_both_are_equally_short_suits_break_no_tie():
    result = Table("war", fixture_deal("war-neither-can-fight")).finish_war()
    assert result == Result((0, 1), (2, 2), 1, "short")


def test_rule_5_and_short_last_card():
    table = Table("war", fixture_deal("war-one-card-left"), short="last-card")
    assert table.finish_war() == Result((1,), (0, 7), 1, "complete")
    assert table.told(Turned)[-1] == Turned(cards("2S 9C"))


@pytest.mark.parametrize(
    ("deal", "winners"), [("5C / 5D 2D", (1,)), ("5C / 5D", (0, 1)), ("5C AC / 5D 2D", (0,))]
)
def test_rule_5_and_short_last_card_with_one_card_or_none(deal, winners):
    assert Table("war", deal, short="last-card").finish_war().winners == winners


def test_rule_5_and_short_draw():
    result = Table("war", fixture_deal("war-one-card-left"), short="draw").finish_war()
    assert (result.winners, result.reason) == ((0, 1), "short")


@pytest.mark.parametrize("deal", ["war-twice", "war-one-card-left"])
def test_rule_6_a_round_counts_once_with_its_wars_or_cut_short(deal):
    assert Table("war", fixture_deal(deal)).finish_war().length == 1


def test_rule_7_a_position_that_comes_back_is_drawn_as_endless():
    table = Table("war", fixture_deal("war-in-circles"))
    table.turn()
    table.turn()
    six_rounds_earlier = table.hand(0), table.hand(1)
    result = table.finish_war()
    assert (result.winners, result.length, result.reason) == ((0, 1), 8, "endless")
    assert (table.hand(0), table.hand(1)) == six_rounds_earlier


def test_rule_7_a_shuffle_in_between_means_it_is_not_endless():
    deal = fixture_deal("war-in-circles")
    tables = [Table("war", deal, seed=seed, pickup="shuffled") for seed in range(30)]
    assert {table.finish_war().reason for table in tables} == {"complete"}


def test_rule_7_cards_only_ever_taken_back_are_endless_under_any_pickup():
    table = Table("war", "2 3 4 / 2 9 4", face_down=1, second_tie="return", pickup="shuffled")
    assert table.finish_war().reason == "endless"


@pytest.mark.parametrize(("rounds", "winners"), [(1, (0,)), (2, (0, 1))])
def test_rule_7_and_rounds_give_the_game_to_the_larger_hand(rounds, winners):
    result = Table("war", "A 2 5 / 3 K 6", rounds=rounds).finish_war()
    assert (result.winners, result.length, result.reason) == (winners, rounds, "limit")


def test_rule_4_the_face_down_cards_are_turned_over_once_they_are_won():
    record = cardtui.play("war", deal="5H 2H 3H KH 9H\n5S 4S 6S 7S 8S", rules={"rounds": 2})
    shown = [
        (type(event).__name__, [str(card) for cards in view.turned_over for card in cards])
        for event, view in cardtui.replay(record)
        if view.turned_over
    ]
    assert shown == [("Took", ["2H", "3H", "4S", "6S"])]
