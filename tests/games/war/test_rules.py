"""War: a test for each numbered rule in docs/rules.md, and for each house rule's values."""

from collections import Counter

import pytest

import cardtui
from cardtui import IllegalMove, Pile
from cardtui.core.engine import Result
from cardtui.games.registry import VARIANTS
from cardtui.games.war import LaidDown, RanOut, RanShort, Reshuffled, Returned, Tied, Took, Turned
from tests.games.helpers import StartedGame, cards, fixture_deal


@pytest.mark.parametrize(
    ("variant_name", "values"),
    [
        ("war", [26, "staged", 2, "war", "lose", "winner-first", 100_000]),
        ("war-classic", [52, "shuffled", 3, "war", "lose", "winner-first", 100_000]),
    ],
)
def test_presets(variant_name, values):
    assert list(VARIANTS[variant_name].preset(2).as_dict().values()) == [
        *values,
        "last-one",
        "tied",
    ]


@pytest.mark.parametrize("seats", [3, 4])
def test_presets_for_three_and_four(seats):
    quick = VARIANTS["war"]
    classic = VARIANTS["war-classic"]
    assert quick.rule_overrides(quick.preset(seats), 2) == {"deck": 52, "until": "first-out"}
    classic_changes = {"pickup": "pile"} if seats == 3 else {}
    assert classic.rule_overrides(classic.preset(seats), 2) == classic_changes


def test_no_game_of_war_classic_for_three_is_endless():
    results = [cardtui.play("war-classic", seats=3, seed=seed).result for seed in range(40)]
    assert {result.reason for result in results} <= {"complete", "short"}


@pytest.mark.parametrize(("deck", "suits"), [(26, 2), (52, 4)])
def test_rule_1_and_deck_give_each_seat_half_of_whole_suits(deck, suits):
    game = StartedGame("war", deck=deck)
    assert [len(hand) for hand in game.engine.hands] == [deck // 2] * 2
    assert all(isinstance(hand, Pile) for hand in game.engine.hands)
    assert len(set(game.deal.cards)) == deck
    assert len({card.suit for card in game.deal.cards}) == suits


def count_early_wars(game):
    """Play War until a seat has used its dealt hand, and return how many rounds began tied."""
    played = Counter()
    ties = 0
    while max(played.values(), default=0) < len(game.deal.hands[0]) and not game.engine.result:
        for event in game.play_round():
            if event == Tied(1):
                ties += 1
            elif isinstance(event, Turned):
                played.update(seat for seat, card in enumerate(event.cards) if card)
            elif isinstance(event, LaidDown):
                played.update(dict(enumerate(event.counts)))
    return ties


@pytest.mark.parametrize("second_tie", ["war", "return"])
@pytest.mark.parametrize("face_down", [1, 2, 3])
def test_rule_1_and_deal_staged_open_two_early_rounds_with_a_tie(face_down, second_tie):
    rules = {"face_down": face_down, "second_tie": second_tie}
    assert min(count_early_wars(StartedGame("war", seed=seed, **rules)) for seed in range(40)) >= 2


def test_deal_shuffled_promises_no_war():
    assert (
        min(count_early_wars(StartedGame("war-classic", seed=seed, deck=26)) for seed in range(20))
        == 0
    )


def test_rule_1_a_deal_file_takes_the_place_of_the_deck():
    assert StartedGame("war-classic", "2C / 3C 4C").engine.view(0).counts == (1, 2)


@pytest.mark.parametrize(("deal", "winner"), [("AC/KS", 0), ("2S/3C", 1), ("2S/AC", 1)])
def test_rule_2_the_higher_card_takes_the_table(deal, winner):
    assert StartedGame("war", deal).play_round()[1] == Took(winner, 2)


@pytest.mark.parametrize(("face_down", "winner"), [(1, 1), (2, 0), (3, 1)])
def test_rule_3_and_face_down_say_which_card_decides_a_war(face_down, winner):
    events = StartedGame("war", "7C 2C 3C AC 4C / 7D 2D 9D 5D KD", face_down=face_down).play_round()
    assert events[1:3] == [Tied(1), LaidDown((face_down, face_down))]
    assert events[4] == Took(winner, 2 * (face_down + 2))


def test_rule_3_and_second_tie_war_pile_one_war_on_another():
    game = StartedGame("war", fixture_deal("war-twice"))
    assert game.finish_war() == Result((1,), (0, 14), 1, "complete")
    assert game.events_of(Tied) == [Tied(1), Tied(2)]
    assert (game.engine.totals().wars, game.engine.totals().biggest_pot) == (2, 14)


def test_rule_3_and_second_tie_return_give_each_seat_its_cards_back():
    game = StartedGame("war", fixture_deal("war-twice"), second_tie="return")
    assert game.play_round()[-1] == Returned()
    assert (game.hand(0), game.hand(1)) == ("2S KS 5D JC 4D AH 10D", "QH 3C 9S JD 9H 6C 10S")
    assert game.play_round()[0] == Turned(cards("2S QH"))


@pytest.mark.parametrize(
    ("pickup", "queue"),
    [("winner-first", "QD 7D 4D KD 7C 2C 3C"), ("seat-order", "QD 7C 2C 3C 7D 4D KD")],
)
def test_rule_4_and_pickup_order_the_winnings(pickup, queue):
    game = StartedGame("war", "7C 2C 3C QC / 7D 4D KD QD", face_down=1, pickup=pickup)
    game.play_round()
    assert game.hand(1) == queue


def test_rule_4_and_pickup_shuffled_mix_only_the_winnings():
    games = [
        StartedGame("war", "2C 3C / KD QD", seed=seed, pickup="shuffled") for seed in range(20)
    ]
    for game in games:
        game.play_round()
    assert {game.hand(1) for game in games} == {"QD KD 2C", "QD 2C KD"}


def test_rule_6_a_seat_with_no_cards_loses():
    game = StartedGame("war", "AC KC / 2C 3C")
    assert game.finish_war() == Result((0,), (4, 0), 2, "complete")
    with pytest.raises(IllegalMove, match="over"):
        game.play_round()


def test_rule_5_and_short_lose():
    game = StartedGame("war", fixture_deal("war-one-card-left"))
    assert game.finish_war() == Result((1,), (1, 6), 1, "short")
    assert game.events_of(RanShort) == [RanShort((0,))]


def test_rule_5_when_both_are_short_the_one_with_fewer_loses():
    assert StartedGame("war", "5C 2C 3C / 5D AD").finish_war().winners == (0,)


def test_rule_5_when_both_are_equally_short_suits_break_no_tie():
    result = StartedGame("war", fixture_deal("war-neither-can-fight")).finish_war()
    assert result == Result((0, 1), (2, 2), 1, "short")


def test_rule_5_and_short_last_card():
    game = StartedGame("war", fixture_deal("war-one-card-left"), short="last-card")
    assert game.finish_war() == Result((1,), (0, 7), 1, "complete")
    assert game.events_of(Turned)[-1] == Turned(cards("2S 9C"))


@pytest.mark.parametrize(
    ("deal", "winners"), [("5C / 5D 2D", (1,)), ("5C / 5D", (0, 1)), ("5C AC / 5D 2D", (0,))]
)
def test_rule_5_and_short_last_card_with_one_card_or_none(deal, winners):
    assert StartedGame("war", deal, short="last-card").finish_war().winners == winners


def test_rule_5_and_short_draw():
    result = StartedGame("war", fixture_deal("war-one-card-left"), short="draw").finish_war()
    assert (result.winners, result.reason) == ((0, 1), "short")


@pytest.mark.parametrize("deal", ["war-twice", "war-one-card-left"])
def test_rule_7_a_round_counts_once_with_its_wars_or_cut_short(deal):
    assert StartedGame("war", fixture_deal(deal)).finish_war().length == 1


def test_rule_8_a_position_that_comes_back_is_drawn_as_endless():
    game = StartedGame("war", fixture_deal("war-in-circles"))
    game.play_round()
    game.play_round()
    six_rounds_earlier = game.hand(0), game.hand(1)
    result = game.finish_war()
    assert (result.winners, result.length, result.reason) == ((0, 1), 8, "endless")
    assert (game.hand(0), game.hand(1)) == six_rounds_earlier


def test_rule_8_a_shuffle_in_between_means_it_is_not_endless():
    deal = fixture_deal("war-in-circles")
    games = [StartedGame("war", deal, seed=seed, pickup="shuffled") for seed in range(30)]
    assert {game.finish_war().reason for game in games} == {"complete"}


def test_rule_8_cards_only_ever_taken_back_are_endless_under_any_pickup():
    game = StartedGame("war", "2 3 4 / 2 9 4", face_down=1, second_tie="return", pickup="shuffled")
    assert game.finish_war().reason == "endless"


@pytest.mark.parametrize(("rounds", "winners"), [(1, (0,)), (2, (0, 1))])
def test_rule_8_and_rounds_give_the_game_to_the_larger_hand(rounds, winners):
    result = StartedGame("war", "A 2 5 / 3 K 6", rounds=rounds).finish_war()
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
    game = StartedGame("war", "AC KC 5C / 2D 3D 4D", pickup="pile")
    game.play_round()
    view = game.engine.view(0)
    assert (game.hand(0), view.counts, view.winnings) == ("KC 5C", (4, 2), (2, 0))


def test_rule_4_and_pickup_pile_are_shuffled_and_taken_up_when_the_hand_runs_out():
    games = [StartedGame("war", "AC / 2D 3D", seed=seed, pickup="pile") for seed in range(20)]
    assert {game.play_round()[-1] for game in games} == {Reshuffled(0, 2)}
    assert {game.hand(0) for game in games} == {"AC 2D", "2D AC"}


def test_rule_4_and_pickup_pile_are_not_shuffled_once_the_game_is_won():
    game = StartedGame("war", "AC / 2D", pickup="pile")
    assert (game.finish_war().winners, game.events_of(Reshuffled)) == ((0,), [])


def test_rule_4_and_pickup_pile_are_taken_up_to_finish_a_war_after_the_cards_in_hand():
    game = StartedGame("war", "AC 5C 9C / 2D 5D 3D 4D 6D", face_down=2, pickup="pile")
    game.play_round()
    assert game.play_round()[1:4] == [Tied(1), Reshuffled(0, 2), LaidDown((2, 2))]
    assert cardtui.Card.parse("9C") in game.engine.view(0).turned_over[0]


def game_for_many(deal, **rules):
    """Return a game of War for a deal of three or four hands, under the rule `face-down=1`."""
    seat_count = deal.count("/") + 1
    return StartedGame("war-classic", deal, seats=seat_count, face_down=1, **rules)


@pytest.mark.parametrize(("seats", "deck", "share"), [(3, 52, 17), (4, 52, 13), (4, 26, 6)])
def test_rule_1_each_of_more_seats_gets_an_equal_share_and_the_rest_is_set_aside(
    seats, deck, share
):
    deal = StartedGame("war", seats=seats, deck=deck).deal
    assert [len(hand) for hand in deal.hands] == [share] * seats
    assert len(set(deal.cards)) == share * seats


@pytest.mark.parametrize("fighters", ["tied", "all"])
@pytest.mark.parametrize(("seats", "deck", "face_down"), [(3, 52, 2), (4, 52, 1), (4, 26, 3)])
def test_rule_1_and_deal_staged_have_two_early_wars_for_more_seats(
    seats, deck, face_down, fighters
):
    rules = {"deck": deck, "face_down": face_down, "fighters": fighters}
    assert (
        min(count_early_wars(StartedGame("war", None, seats, seed, **rules)) for seed in range(15))
        >= 2
    )


def test_rule_2_a_single_highest_card_takes_the_table_though_lower_ones_tie():
    assert game_for_many("5C 2C / 5D 2D / 9H 2H").play_round()[1:] == [Took(2, 3)]


def test_rule_3_and_fighters_tied_leave_the_others_watching_and_their_cards_in_the_pot():
    game = game_for_many("9C 2C 3C / 8D AD AH / 9H 2H 4H")
    events = game.play_round()
    assert events[1:3] == [Tied(1), LaidDown((1, 0, 1))]
    assert events[3:5] == [Turned((*cards("3C"), None, *cards("4H"))), Took(2, 7)]
    assert (game.hand(1), game.engine.view(0).watching) == ("AD AH", (1,))


def test_rule_3_and_fighters_all_let_a_seat_that_had_not_tied_win_the_war():
    events = game_for_many("9C 2C 3C / 8D 2D AH / 9H 2H 4H", fighters="all").play_round()
    assert (events[2], events[4]) == (LaidDown((1, 1, 1)), Took(1, 9))


def test_rule_3_a_second_war_is_between_those_who_tied_in_the_first():
    game = game_for_many("9C 2C 7C 3C 4C / 9D 2D 6D AD AH / 9H 2H 7H 3H 5H")
    game.play_round()
    assert game.events_of(LaidDown) == [LaidDown((1, 1, 1)), LaidDown((1, 0, 1))]
    assert game.events_of(Took) == [Took(2, 13)]


def test_rule_3_and_second_tie_return_give_a_non_fighters_card_back_too():
    game = game_for_many("9C 2C 7C / 8D AD / 9H 2H 7H", second_tie="return")
    assert (game.play_round()[-1], game.hand(1)) == (Returned(), "AD 8D")


@pytest.mark.parametrize(
    ("pickup", "queue"), [("winner-first", "AH 4S 2C 3D"), ("seat-order", "2C 3D AH 4S")]
)
def test_rule_4_winnings_are_picked_up_round_the_table(pickup, queue):
    game = game_for_many("2C / 3D / AH / 4S", pickup=pickup)
    game.play_round()
    assert game.hand(2) == queue


def test_rule_5_a_short_fighter_drops_out_and_the_others_fight_on():
    game = game_for_many("9C AC / 9D 2D 3D 4D / 9H 2H 5H")
    assert game.play_round()[2:4] == [RanShort((0,)), LaidDown((0, 1, 1))]
    assert (game.engine.view(0).counts, game.engine.result) == ((1, 1, 7), None)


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
    game = game_for_many(deal, short=short)
    assert outcome in game.play_round()
    assert game.engine.result is None


@pytest.mark.parametrize(("short", "winners"), [("lose", (2,)), ("draw", (1, 2))])
def test_rule_5_and_short_settle_the_game_once_only_two_are_left(short, winners):
    result = game_for_many("2C / 3D 9D / AH 9H", short=short).finish_war()
    assert (result.winners, result.reason) == (winners, "short")


def test_rule_6_and_until_last_one_play_on_without_a_seat_that_is_out():
    game = game_for_many("2C / 3D 4D / AH KH")
    assert game.play_round()[-1] == RanOut(0)
    assert game.play_round()[0] == Turned((None, *cards("4D KH")))
    assert game.engine.result == Result((2,), (0, 0, 5), 2, "complete")


@pytest.mark.parametrize(
    ("deal", "winners"), [("2C / 3D 4D 5D 6D 7D / AH", (1,)), ("2C / 3D 4D 5D 6D / AH", (1, 2))]
)
def test_rule_6_and_until_first_out_give_the_game_to_the_most_cards(deal, winners):
    result = game_for_many(deal, until="first-out").finish_war()
    assert (result.winners, result.length, result.reason) == (winners, 1, "complete")


def test_rule_8_an_endless_game_is_shared_by_those_who_are_not_out():
    result = game_for_many("2 / 8 6 / 4 3 7 9", pickup="winner-first").finish_war()
    assert (result.winners, result.reason) == ((1, 2), "endless")
