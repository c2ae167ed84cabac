"""A test for each numbered rule in docs/rules.md, and for each value of a house rule."""

from collections import Counter

import pytest

import cardtui
from cardtui import IllegalMove, Pile
from cardtui.core.engine import Result
from cardtui.games.registry import VARIANTS
from cardtui.games.war import LaidDown, RanOut, RanShort, Reshuffled, Returned, Tied, Took, Turned
from tests.games.helpers import Table, cards, fixture_deal


@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("war", [26, "staged", 2, "war", "lose", "winner-first", 100_000]),
        ("war-classic", [52, "shuffled", 3, "war", "lose", "winner-first", 100_000]),
    ],
)
def test_presets(game, values):
    assert list(VARIANTS[game].preset(2).as_dict().values()) == [*values, "last-one", "tied"]


@pytest.mark.parametrize("seats", [3, 4])
def test_presets_for_three_and_four(seats):
    quick, classic = VARIANTS["war"], VARIANTS["war-classic"]
    assert quick.rule_overrides(quick.preset(seats), 2) == {"deck": 52, "until": "first-out"}
    assert classic.preset(seats) == classic.preset(2)


@pytest.mark.parametrize(("deck", "suits"), [(26, 2), (52, 4)])
def test_rule_1_and_deck_give_each_seat_half_of_whole_suits(deck, suits):
    table = Table("war", deck=deck)
    assert [len(hand) for hand in table.engine.hands] == [deck // 2] * 2
    assert all(isinstance(hand, Pile) for hand in table.engine.hands)
    assert len(set(table.deal.cards)) == deck
    assert len({card.suit for card in table.deal.cards}) == suits


def opening_ties(table):
    """Rounds that open with a tie before the dealt cards run out."""
    played, ties = Counter(), 0
    while max(played.values(), default=0) < len(table.deal.hands[0]) and not table.engine.result:
        for event in table.turn():
            ties += event == Tied(1)
            if isinstance(event, Turned):
                played.update(seat for seat, card in enumerate(event.cards) if card)
            elif isinstance(event, LaidDown):
                played.update(dict(enumerate(event.counts)))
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


def test_rule_6_a_seat_with_no_cards_loses():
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
def test_rule_7_a_round_counts_once_with_its_wars_or_cut_short(deal):
    assert Table("war", fixture_deal(deal)).finish_war().length == 1


def test_rule_8_a_position_that_comes_back_is_drawn_as_endless():
    table = Table("war", fixture_deal("war-in-circles"))
    table.turn()
    table.turn()
    six_rounds_earlier = table.hand(0), table.hand(1)
    result = table.finish_war()
    assert (result.winners, result.length, result.reason) == ((0, 1), 8, "endless")
    assert (table.hand(0), table.hand(1)) == six_rounds_earlier


def test_rule_8_a_shuffle_in_between_means_it_is_not_endless():
    deal = fixture_deal("war-in-circles")
    tables = [Table("war", deal, seed=seed, pickup="shuffled") for seed in range(30)]
    assert {table.finish_war().reason for table in tables} == {"complete"}


def test_rule_8_cards_only_ever_taken_back_are_endless_under_any_pickup():
    table = Table("war", "2 3 4 / 2 9 4", face_down=1, second_tie="return", pickup="shuffled")
    assert table.finish_war().reason == "endless"


@pytest.mark.parametrize(("rounds", "winners"), [(1, (0,)), (2, (0, 1))])
def test_rule_8_and_rounds_give_the_game_to_the_larger_hand(rounds, winners):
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


def test_rule_4_and_pickup_pile_keep_winnings_apart_and_count_them():
    table = Table("war", "AC KC 5C / 2D 3D 4D", pickup="pile")
    table.turn()
    view = table.engine.view(0)
    assert (table.hand(0), view.counts, view.winnings) == ("KC 5C", (4, 2), (2, 0))


def test_rule_4_and_pickup_pile_are_shuffled_and_taken_up_when_the_hand_runs_out():
    tables = [Table("war", "AC / 2D 3D", seed=seed, pickup="pile") for seed in range(20)]
    assert {table.turn()[-1] for table in tables} == {Reshuffled(0, 2)}
    assert {table.hand(0) for table in tables} == {"AC 2D", "2D AC"}


def test_rule_4_and_pickup_pile_are_not_shuffled_once_the_game_is_won():
    table = Table("war", "AC / 2D", pickup="pile")
    assert (table.finish_war().winners, table.told(Reshuffled)) == ((0,), [])


def test_rule_4_and_pickup_pile_are_taken_up_to_finish_a_war_after_the_cards_in_hand():
    table = Table("war", "AC 5C 9C / 2D 5D 3D 4D 6D", face_down=2, pickup="pile")
    table.turn()
    assert table.turn()[1:4] == [Tied(1), Reshuffled(0, 2), LaidDown((2, 2))]
    assert cardtui.Card.parse("9C") in table.engine.view(0).turned_over[0]


def game_type(deal, **rules):
    """A deal for three or four, with one card face down in a war."""
    return Table("war-classic", deal, seats=deal.count("/") + 1, **{"face_down": 1, **rules})


@pytest.mark.parametrize(("seats", "deck", "share"), [(3, 52, 17), (4, 52, 13), (4, 26, 6)])
def test_rule_1_each_of_more_seats_gets_an_equal_share_and_the_rest_is_set_aside(
    seats, deck, share
):
    deal = Table("war", seats=seats, deck=deck).deal
    assert [len(hand) for hand in deal.hands] == [share] * seats
    assert len(set(deal.cards)) == share * seats


@pytest.mark.parametrize("fighters", ["tied", "all"])
@pytest.mark.parametrize(("seats", "deck", "down"), [(3, 52, 2), (4, 52, 1), (4, 26, 3)])
def test_rule_1_and_deal_staged_have_two_early_wars_for_more_seats(seats, deck, down, fighters):
    rules = {"deck": deck, "face_down": down, "fighters": fighters}
    assert min(opening_ties(Table("war", None, seats, seed, **rules)) for seed in range(15)) >= 2


def test_rule_2_a_single_highest_card_takes_the_table_though_lower_ones_tie():
    assert game_type("5C 2C / 5D 2D / 9H 2H").turn()[1:] == [Took(2, 3)]


def test_rule_3_and_fighters_tied_leave_the_others_watching_and_their_cards_in_the_pot():
    table = game_type("9C 2C 3C / 8D AD AH / 9H 2H 4H")
    events = table.turn()
    assert events[1:3] == [Tied(1), LaidDown((1, 0, 1))]
    assert events[3:5] == [Turned((*cards("3C"), None, *cards("4H"))), Took(2, 7)]
    assert (table.hand(1), table.engine.view(0).watching) == ("AD AH", (1,))


def test_rule_3_and_fighters_all_let_a_seat_that_had_not_tied_win_the_war():
    events = game_type("9C 2C 3C / 8D 2D AH / 9H 2H 4H", fighters="all").turn()
    assert (events[2], events[4]) == (LaidDown((1, 1, 1)), Took(1, 9))


def test_rule_3_a_second_war_is_between_those_who_tied_in_the_first():
    table = game_type("9C 2C 7C 3C 4C / 9D 2D 6D AD AH / 9H 2H 7H 3H 5H")
    table.turn()
    assert table.told(LaidDown) == [LaidDown((1, 1, 1)), LaidDown((1, 0, 1))]
    assert table.told(Took) == [Took(2, 13)]


def test_rule_3_and_second_tie_return_give_a_watchers_card_back_too():
    table = game_type("9C 2C 7C / 8D AD / 9H 2H 7H", second_tie="return")
    assert (table.turn()[-1], table.hand(1)) == (Returned(), "AD 8D")


@pytest.mark.parametrize(
    ("pickup", "queue"), [("winner-first", "AH 4S 2C 3D"), ("seat-order", "2C 3D AH 4S")]
)
def test_rule_4_winnings_are_picked_up_round_the_table(pickup, queue):
    table = game_type("2C / 3D / AH / 4S", pickup=pickup)
    table.turn()
    assert table.hand(2) == queue


def test_rule_5_a_short_fighter_drops_out_and_the_others_fight_on():
    table = game_type("9C AC / 9D 2D 3D 4D / 9H 2H 5H")
    assert table.turn()[2:4] == [RanShort((0,)), LaidDown((0, 1, 1))]
    assert (table.engine.view(0).counts, table.engine.result) == ((1, 1, 7), None)


@pytest.mark.parametrize(
    ("deal", "short", "outcome"),
    [
        ("9C AC / 9D 2D 3D / 5H 2H", "lose", Took(1, 3)),
        ("9C AC / 9D / 5H 2H", "lose", Took(0, 3)),
        ("9C AC / 9D 2D / 5H 2H", "lose", Returned()),
        ("9C AC / 9D 2D 3D / 5H 2H", "draw", Returned()),
        ("9C AC / 9D 2D 3D 4D / 5H 2H", "last-card", Took(0, 6)),
    ],
)
def test_rule_5_and_short_settle_only_the_war_while_more_than_two_play(deal, short, outcome):
    table = game_type(deal, short=short)
    assert outcome in table.turn()
    assert table.engine.result is None


@pytest.mark.parametrize(("short", "winners"), [("lose", (2,)), ("draw", (1, 2))])
def test_rule_5_and_short_settle_the_game_once_only_two_are_left(short, winners):
    result = game_type("2C / 3D 9D / AH 9H", short=short).finish_war()
    assert (result.winners, result.reason) == (winners, "short")


def test_rule_6_and_until_last_one_play_on_without_a_seat_that_is_out():
    table = game_type("2C / 3D 4D / AH KH")
    assert table.turn()[-1] == RanOut(0)
    assert table.turn()[0] == Turned((None, *cards("4D KH")))
    assert table.engine.result == Result((2,), (0, 0, 5), 2, "complete")


@pytest.mark.parametrize(
    ("deal", "winners"), [("2C / 3D 4D 5D 6D 7D / AH", (1,)), ("2C / 3D 4D 5D 6D / AH", (1, 2))]
)
def test_rule_6_and_until_first_out_give_the_game_to_the_most_cards(deal, winners):
    result = game_type(deal, until="first-out").finish_war()
    assert (result.winners, result.length, result.reason) == (winners, 1, "complete")


def test_rule_8_an_endless_game_is_shared_by_those_who_are_not_out():
    result = game_type("2 / 8 6 / 4 3 7 9").finish_war()
    assert (result.winners, result.reason) == ((1, 2), "endless")
