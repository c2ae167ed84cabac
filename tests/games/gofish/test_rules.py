"""Go Fish: a test for each numbered rule in docs/rules.md, and for each house rule's values."""

import pytest

import cardtui
from cardtui import IllegalMove, Pile, Rank
from cardtui.core.cards import DECK
from cardtui.core.errors import InputError
from cardtui.core.sentences import PlayerNames
from cardtui.games.gofish import (
    Ask,
    Asked,
    Call,
    Choose,
    Drew,
    DrewHidden,
    DrewLucky,
    Gave,
    Laid,
    Missed,
    Tossed,
    TurnBegan,
)
from cardtui.games.gofish.narration import narrate
from cardtui.games.registry import VARIANTS
from tests.games.helpers import StartedGame, cards, fixture_deal

HEADS_SEED = 5  # A seed with which the coin lands on heads.
TAILS_SEED = 1  # A seed with which the coin lands on tails.


def game_with_empty_pond(*hands):
    """Return a game of Books with the given hands and an empty pond.

    Every unlisted rank is dealt to seat 0, which lays those ranks down as books at once.
    """
    listed = {card.rank for hand in hands for card in cards(hand)}
    rest = " ".join(str(card) for card in DECK if card.rank not in listed)
    return StartedGame("books", f"{rest} " + "/".join(hands), seats=len(hands))


@pytest.mark.parametrize(
    ("variant_name", "seats", "values"),
    [
        ("pairs", 2, [2, 4, "toss", "again", "hand", "left", 13]),
        ("pairs", 6, [2, 4, "toss", "again", "hand", "left", 13]),
        ("junior", 2, [2, 4, "first-seat", "again", "hand", "left", 7]),
        ("books", 2, [4, 7, "first-seat", "again", "hand", "left", 13]),
        ("books", 3, [4, 5, "first-seat", "again", "hand", "left", 13]),
    ],
)
def test_presets(variant_name, seats, values):
    assert list(VARIANTS[variant_name].preset(seats).as_dict().values()) == [*values, "all", "sets"]


def test_rule_1_each_seat_is_dealt_a_hand_and_the_rest_is_the_pond():
    game = StartedGame("books", seats=4)
    assert [len(hand) for hand in game.deal.hands] == [5, 5, 5, 5]
    assert sorted(map(str, game.deal.cards)) == sorted(map(str, DECK))
    assert all(isinstance(pile, Pile) for pile in [game.engine.pond, *game.piles])


def test_rule_1_seats_settle_from_seat_0_on():
    game = StartedGame("pairs", "KC KD / 2C 2D / pond: 3C 4C 5C 6C 7C 8C 9C 10C")
    assert (game.hand(0), game.hand(1)) == ("3C 4C 5C 6C", "7C 8C 9C 10C")


def test_rule_2_a_refill_of_pairs_is_laid_and_three_of_a_kind_keeps_one():
    game = StartedGame("pairs", fixture_deal("pairs-refill-of-pairs"))
    view = game.engine.view(0)
    assert (view.stage, view.scores) == ("call", (4, 1))
    assert (game.hand(0), game.hand(1)) == ("6C 7C 8C 9C", "KH AS")


def test_rule_2_four_of_a_kind_is_two_pairs():
    assert StartedGame("pairs", "9C 9D 9H 9S 2C / 3C").engine.view(0).scores == (2, 0)


def test_rule_2_a_refill_takes_what_is_left_of_the_pond():
    rest = " ".join(str(card) for card in DECK if card.rank > Rank.THREE)
    game = StartedGame("books", f"{rest} / 2C 2D 2H 3C 3D 3H / pond: 3S 2S")
    assert (game.hand(0), game.engine.pond.count) == ("2S 3S", 0)


def test_rule_2_settling_out_of_turn_leaves_the_turn_alone():
    game = StartedGame("books", "7C 9C / 7D")
    game.ask(1, "7")
    assert (game.engine.view(0).counts, game.engine.to_move) == ((3, 7), 0)


@pytest.mark.parametrize("starter", [0, 1, 2])
def test_rule_3_a_right_call_chooses_who_starts(starter):
    game = StartedGame("pairs", seats=3, seed=HEADS_SEED)
    assert game.move(Call("heads")) == [Tossed("heads", "heads")]
    assert game.move(Choose(starter)) == [TurnBegan(starter)]


def test_rule_3_after_a_wrong_call_seat_1_starts():
    game = StartedGame("pairs", seed=TAILS_SEED)
    assert game.move(Call("heads")) == [Tossed("heads", "tails"), TurnBegan(1)]


def test_rule_3_the_coin_is_fair():
    coins = [StartedGame("pairs", seed=seed).move(Call("heads"))[0].coin for seed in range(600)]
    assert 260 < coins.count("heads") < 340


def test_rule_3_a_computer_that_wins_the_toss_chooses_itself():
    assert cardtui.play("pairs", seed=HEADS_SEED).moves[1] == (0, Choose(0))


@pytest.mark.parametrize("move", [Ask(1, Rank.TWO), Choose(0), Call("edge")])
def test_rule_3_nothing_but_a_call_comes_first(move):
    with pytest.raises(IllegalMove, match="a call of the coin"):
        StartedGame("pairs", "2C / 3C").move(move)


def test_rule_4_the_legal_asks_are_each_held_rank_of_each_other_seat():
    engine = StartedGame("books", "9C 2C 2D / 3C / 4C", seats=3).engine
    expected = tuple(Ask(target, rank) for target in (1, 2) for rank in (Rank.TWO, Rank.NINE))
    assert engine.view(0).legal == expected
    assert engine.view(1).legal == ()


@pytest.mark.parametrize(
    ("seat", "move", "message"),
    [
        (0, Ask(1, Rank.KING), "holds no kings"),
        (0, Ask(0, Rank.TWO), "cannot ask seat 0"),
        (0, Ask(2, Rank.TWO), "cannot ask seat 2"),
        (0, Ask(-1, Rank.TWO), "cannot ask seat -1"),
        (0, Ask(1, "2"), "not a rank"),
        (0, Ask(1, 15), "not a rank"),
        (0, None, "needs an ask"),
        (1, Ask(0, Rank.THREE), "seat 0's turn"),
    ],
)
def test_rule_4_any_other_ask_is_illegal(seat, move, message):
    with pytest.raises(IllegalMove, match=message):
        StartedGame("books", "2C / 3C").engine.apply(seat, move)


def test_rule_4_a_seat_with_no_cards_cannot_be_asked():
    with pytest.raises(IllegalMove, match="seat 1 has no cards"):
        game_with_empty_pond("2C 2D", "3C 3D 3H 3S", "2H 2S").ask(1, "2")


def test_rule_5_a_hit_takes_every_card_of_the_rank_and_goes_again():
    game = StartedGame("books", "7C 2C / 7S 7D 3C")
    assert game.ask(1, "7") == [Asked(0, 1, Rank.SEVEN), Gave(0, 1, cards("7D 7S"))]
    assert (game.hand(1), game.engine.to_move) == ("3C", 0)


def test_rule_5_the_asker_settles_before_the_seat_asked():
    game = StartedGame("books", fixture_deal("books-two-refills"))
    assert game.ask(1, "7")[2:] == [
        Laid(0, cards("7C 7D 7H 7S")),
        Drew(0, cards("2C 3C 4C 5C 6C 8D 8C"), True),
        Drew(1, cards("9C 10C JC QC KC AC 2D"), True),
    ]
    assert game.engine.to_move == 0


def test_rule_6_a_miss_draws_a_secret_card_and_passes_the_turn():
    game = StartedGame("books", "2C / 3C / pond: KH")
    _, missed, drew, began = game.ask(1, "2")
    assert (missed, drew) == (Missed(0, 1, Rank.TWO), Drew(0, cards("KH"), False))
    assert game.engine.seen_by(1, drew) == DrewHidden(0, 1, False)
    assert began == TurnBegan(1)


def test_rule_6_completing_another_set_still_passes_the_turn():
    game = StartedGame("pairs", fixture_deal("pairs-three-on-top"), first="first-seat")
    assert game.ask(1, "2")[-2:] == [Laid(0, cards("3C 3D")), TurnBegan(1)]


def test_rule_6_and_lucky_draw_again_show_the_card_and_go_again():
    game = StartedGame("pairs", fixture_deal("pairs-three-on-top"), first="first-seat")
    lucky = game.ask(1, "3")[2]
    assert game.engine.seen_by(1, lucky) == DrewLucky(0, *cards("3D"))
    assert game.engine.to_move == 0


def test_lucky_draw_pass_keeps_the_card_secret_and_passes():
    game = StartedGame("books", "2C / 3C / pond: 2D", lucky_draw="pass")
    assert game.ask(1, "2")[2:] == [Drew(0, cards("2D"), False), TurnBegan(1)]


def test_rule_6_a_miss_on_an_empty_pond_draws_nothing():
    game = game_with_empty_pond("2C 2D", "3C 3D", "2H 2S 3H 3S")
    assert game.ask(1, "2")[1:] == [Missed(0, 1, Rank.TWO), TurnBegan(1)]


def test_rule_7_a_seat_with_no_cards_is_passed_over():
    game = game_with_empty_pond("2C 2D", "4C 4D 4H 4S", "3C 3D", "2H 2S 3H 3S")
    assert game.ask(2, "2")[-1] == TurnBegan(2)


def test_rule_7_an_asker_left_with_no_cards_does_not_go_again():
    game = game_with_empty_pond("2C 2D", "2H 2S 3C", "3D 3H 3S")
    assert game.ask(1, "2")[-1] == TurnBegan(1)


def test_rule_8_the_game_ends_when_every_set_is_down_and_most_sets_wins():
    game = game_with_empty_pond("2C 2D", "2H 2S 3C 3D 3H 3S")
    game.ask(1, "2")
    result = game.engine.result
    assert (result.winners, result.scores, result.reason) == ((0,), (12, 1), "complete")
    with pytest.raises(IllegalMove, match="over"):
        game.ask(1, "2")


def test_rule_8_thirteen_pairs_each_is_a_draw():
    halves = [" ".join(map(str, half)) for half in (DECK[:26], DECK[26:])]
    result = StartedGame("pairs", "/".join(halves)).engine.result
    assert (result.winners, result.scores, result.length) == ((0, 1), (13, 13), 0)


def test_rule_9_a_game_with_only_misses_stops_after_10000_asks():
    game = game_with_empty_pond("2C 2D", "3C 3D", "2H 2S", "3H 3S")
    while (seat := game.engine.to_move) is not None:
        game.ask((seat + 1) % 4, "23"[seat % 2])
    result = game.engine.result
    assert (result.length, result.reason, result.winners) == (10_000, "limit", (0,))


@pytest.mark.parametrize(("size", "hand"), [(2, "9H"), (4, "9C 9D 9H")])
def test_set_size(size, hand):
    assert StartedGame("books", "9C 9D 9H / 2C", set_size=size).hand(0) == hand


@pytest.mark.parametrize("size", [1, 26])
def test_hand_size(size):
    assert [len(hand) for hand in StartedGame("books", hand_size=size).deal.hands] == [size, size]


def test_hand_size_is_refused_when_the_deck_cannot_cover_it():
    with pytest.raises(InputError, match="make hand-size 17 or less"):
        StartedGame("books", seats=3, hand_size=18)


def test_first_toss():
    assert StartedGame("books", first="toss").engine.view(0).stage == "call"


def test_first_first_seat():
    assert StartedGame("pairs", first="first-seat").events[-1] == TurnBegan(0)


def test_first_random():
    games = [StartedGame("books", seats=3, seed=seed, first="random") for seed in range(30)]
    assert {game.engine.to_move for game in games} == {0, 1, 2}


@pytest.mark.parametrize(("refill", "hand"), [("hand", "2C 3C 4C"), ("one", "2C")])
def test_refill_hand_and_one(refill, hand):
    game = StartedGame("books", "7C / 7D / pond: 2C 3C 4C", refill=refill, hand_size=3)
    game.ask(1, "7")
    assert game.hand(1) == hand


def test_rule_8_and_refill_none_end_the_game_at_the_first_empty_hand():
    game = StartedGame("books", "7C 7H 7S 2C / 7D", refill="none")
    game.ask(1, "7")
    assert (game.engine.result.scores, game.engine.result.reason) == ((1, 0), "empty-hand")


@pytest.mark.parametrize(("rule", "seat"), [("left", 1), ("asked", 2)])
def test_next_left_and_asked(rule, seat):
    game = StartedGame("books", "2C / 3C / 4C / pond: KH", seats=3, next=rule)
    assert game.ask(2, "2")[-1] == TurnBegan(seat)


@pytest.mark.parametrize("ranks", [5, 7, 12])
def test_ranks_keeps_only_the_lowest_cards(ranks):
    record = cardtui.play("pairs", ["gentle", "expert"], seed=1, rules={"ranks": ranks})
    assert sorted(card.rank for card in record.deal.cards) == sorted([*range(2, ranks + 2)] * 4)
    assert sum(record.result.scores) == 2 * ranks


def test_a_stacked_card_from_beyond_a_short_deck_is_refused_with_the_cause():
    with pytest.raises(InputError, match="has nines, and with ranks=7 the deck stops at eights"):
        cardtui.play("junior", deal="2 3\n8 9")


def test_rule_5_and_give_one_hand_over_a_single_card_and_the_asker_goes_again():
    game = StartedGame("books", "7C 2C / 7S 7D 7H 3C", give="one")
    assert game.ask(1, "7")[1:] == [Gave(0, 1, cards("7S"))]
    assert (game.hand(1), game.engine.to_move) == ("3C 7D 7H", 0)
    assert game.ask(1, "7")[1:] == [Gave(0, 1, cards("7D"))]


def game_with_pond(pond, *hands, **rules):
    """Return a game of Books under the rule `end=pond`, with exactly the given pond and hands.

    Every unlisted rank is dealt to seat 0, which lays those ranks down as books at once.
    """
    listed = {card.rank for hand in (*hands, pond) for card in cards(hand)}
    rest = " ".join(str(card) for card in DECK if card.rank not in listed)
    return StartedGame("books", f"{rest} {'/'.join(hands)} / pond: {pond}", end="pond", **rules)


def test_rule_8_and_end_pond_stop_once_the_last_card_is_drawn_and_settled():
    game = game_with_pond("3C", "2C 2D 2H 2S 3D 3H 3S 4C 4D 4H", "4S 5C 5D 5H 5S")
    game.ask(1, "3")
    result = game.engine.result
    assert (result.reason, result.scores, game.hand(0)) == ("empty-pond", (11, 1), "4C 4D 4H")


def test_rule_8_and_end_pond_also_stop_when_a_refill_takes_the_last_card():
    game = game_with_pond("3C 4C", "2C 2D 2H", "2S 3D 3H 3S 4D 4H 4S")
    game.ask(1, "2")
    assert (game.engine.result.reason, game.hand(0)) == ("empty-pond", "3C 4C")


def test_rule_8_and_end_pond_promise_no_other_turn_for_a_lucky_last_card():
    game = game_with_pond("3C", "3D 3H 3S 4C 4D 4H", "4S")
    lucky = next(event for event in game.ask(1, "3") if isinstance(event, DrewLucky))
    sentences = narrate(lucky, game.engine.view(0), PlayerNames(("Ana", "Ben")))
    assert [sentence.to_text(str) for sentence in sentences] == ["Lucky! Ana draws the 3C."]
