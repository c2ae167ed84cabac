"""Tests of each numbered rule of Crazy Eights in docs/rules.md, and of each house rule."""

import pytest

import cardtui
from cardtui import Card, IllegalMove, Suit
from cardtui.core.cards import DECK
from cardtui.core.errors import DealError
from cardtui.games.crazy_eights import (
    Buried,
    Draw,
    Drew,
    DrewHidden,
    Pass,
    Passed,
    Play,
    Played,
    Reshuffled,
    Reversed,
    Skipped,
    TurnBegan,
)
from tests.games.helpers import StartedGame, cards


def start(deal=None, **options):
    return StartedGame("crazy-eights", deal, **options)


def play(label, suit=None):
    return Play(Card.parse(label), suit)


def legal(game):
    return game.engine.view(game.engine.to_move).legal


def with_small_stock(first_hand, stock, **options):
    """Start a game in which seat 1 holds every card that is not in seat 0's hand or the stock."""
    listed = cards(f"{first_hand} {stock}")
    rest = " ".join(str(card) for card in DECK if card not in listed)
    return start(f"{first_hand} / {rest} / stock: {stock}", **options)


@pytest.mark.parametrize(("seats", "hand_size"), [(2, 7), (3, 5), (4, 5), (5, 5), (6, 5)])
def test_rule_1_two_seats_get_seven_cards_each_and_more_seats_get_five(seats, hand_size):
    view = start(seats=seats).engine.view(0)
    assert view.counts == (hand_size,) * seats
    assert view.stock == 51 - hand_size * seats


def test_rule_1_the_stocks_top_card_starts_the_pile_and_seat_0_starts():
    view = start("2C / 3C / stock: 9H 4D").engine.view(0)
    assert (str(view.top), view.suit, view.turn) == ("9H", Suit.HEARTS, 0)


def test_rule_1_an_eight_is_put_under_the_stock_and_another_card_is_turned():
    game = start("2C / 3C / stock: 8H 8S 4D")
    assert game.events_of(Buried) == [Buried(*cards("8H 8S")), Buried(*cards("8S 4D"))]
    assert game.engine.stock.cards()[-2:] == cards("8H 8S")
    assert game.engine.view(0).suit is Suit.DIAMONDS


def test_rule_1_an_eight_stays_if_the_stock_has_nothing_else():
    view = with_small_stock("2C", stock="8H 8S").engine.view(0)
    assert (str(view.top), view.suit) == ("8H", Suit.HEARTS)


def test_rule_2_a_card_of_the_piles_suit_or_rank_can_be_played():
    game = start("2H 9S 4C / 3C / stock: 9H")
    assert set(legal(game)) == {play("2H"), play("9S"), Draw()}
    assert game.move(play("9S")) == [Played(0, Card.parse("9S"), Suit.SPADES), TurnBegan(1)]
    assert game.hand(0) == "2H 4C"


def test_rule_2_an_eight_fits_on_anything_and_names_the_suit_that_must_follow():
    game = start("8C 2S / 3C 3D 8H / stock: 9H")
    assert set(legal(game)) == {*(play("8C", suit) for suit in Suit), Draw()}
    game.move(play("8C", Suit.DIAMONDS))
    assert {move.card for move in legal(game) if move != Draw()} == set(cards("3D 8H"))


def test_rule_3_you_may_draw_even_if_you_could_play_and_then_play_any_card_that_fits():
    game = start("2H 4C / 3C / stock: 9H 5H")
    assert game.move(Draw()) == [Drew(0, cards("5H"), penalty=False)]
    assert set(legal(game)) == {play("2H"), play("5H"), Pass()}


def test_rule_3_passing_ends_the_turn_and_the_next_seat_may_draw():
    game = start("4C / 3C / stock: 9H 5S")
    game.move(Draw())
    assert game.move(Pass()) == [Passed(0), TurnBegan(1)]
    assert legal(game) == (Draw(),)


def test_rule_3_with_nothing_to_draw_you_may_pass_at_once():
    assert legal(with_small_stock("2H 4C", stock="9H")) == (play("2H"), Pass())


def test_rule_3_only_the_seat_that_draws_sees_the_card():
    game = start("4C / 3C / stock: 9H 5S")
    (drew,) = game.move(Draw())
    for other_seat in (1, None):
        assert game.engine.seen_by(other_seat, drew) == DrewHidden(0, 1, penalty=False)


def stock_after_remaking(seed):
    game = with_small_stock("2H 3H 4H 5H KC", stock="9H", seed=seed)
    for label in ("2H", "6H", "3H", "7H", "4H", "10H"):
        game.move(play(label))
    reshuffled, drew = game.move(Draw())
    assert reshuffled == Reshuffled(6)
    assert game.engine.pile.cards() == cards("10H")
    return (*drew.cards, *game.engine.stock)


def test_rule_4_an_empty_stock_is_made_from_the_pile_but_for_its_top_card():
    assert set(stock_after_remaking(seed=1)) == set(cards("9H 2H 6H 3H 7H 4H"))


def test_rule_4_the_new_stock_is_shuffled_by_the_games_seed():
    assert stock_after_remaking(seed=1) == stock_after_remaking(seed=1)
    assert stock_after_remaking(seed=1) != stock_after_remaking(seed=2)


def test_rule_5_the_first_with_no_cards_wins_and_the_scores_are_the_points_left():
    game = start("2H / 8C / JC QC KC / AC / 7C 10C / stock: 9H", seats=5)
    game.move(play("2H"))
    result = game.engine.result
    assert (result.winners, result.scores) == ((0,), (0, 50, 30, 1, 17))
    assert (result.length, result.reason) == (1, "complete")


def test_rule_5_after_1000_turns_the_fewest_points_win():
    game = with_small_stock("2C 3C", stock="9H")
    for _ in range(1000):
        game.move(Pass())
    result = game.engine.result
    assert (result.winners, result.length, result.reason) == ((0,), 1000, "limit")


def test_draw_until_playable_goes_on_until_a_card_fits_and_then_allows_a_pass():
    game = start("4C / 3C / stock: 9H 5S 6D 2H", draw="until-playable")
    for _ in range(3):
        assert legal(game) == (Draw(),)
        game.move(Draw())
    assert legal(game) == (play("2H"), Pass())


def test_draw_until_playable_allows_a_pass_once_nothing_is_left_to_draw():
    game = with_small_stock("4C", stock="9H 5S", draw="until-playable")
    game.move(Draw())
    assert legal(game) == (Pass(),)


SPECIALS_DEAL = "2H QH AH 4C / 3C / 5C / stock: 9H 6S 7S"


def test_specials_a_two_makes_the_next_seat_draw_two_and_miss_its_turn():
    events = start(SPECIALS_DEAL, seats=3, specials="on").move(play("2H"))
    assert events[1:] == [Drew(1, cards("6S 7S"), penalty=True), Skipped(1), TurnBegan(2)]


def test_specials_a_two_draws_from_a_new_stock_when_the_old_one_runs_out():
    game = with_small_stock("2H 4C", stock="9H 6S", specials="on")
    game.move(play("2H"))
    assert [drew.cards for drew in game.events_of(Drew)] == [cards("6S"), cards("9H")]


def test_specials_a_queen_skips_the_next_seat():
    events = start(SPECIALS_DEAL, seats=3, specials="on").move(play("QH"))
    assert events[1:] == [Skipped(1), TurnBegan(2)]


def test_specials_an_ace_reverses_the_order_from_then_on():
    game = start(SPECIALS_DEAL, seats=3, specials="on")
    assert game.move(play("AH"))[1:] == [Reversed(), TurnBegan(2)]
    game.move(Draw())
    assert game.move(Pass())[-1] == TurnBegan(1)


def test_specials_a_last_card_and_the_card_that_starts_the_pile_do_nothing():
    game = start("2H / 3C / stock: QH", specials="on")
    game.move(play("2H"))
    assert game.engine.result.scores == (0, 3)


@pytest.mark.parametrize("label", ["2H", "QH", "AH"])
def test_specials_are_off_by_default(label):
    assert start(SPECIALS_DEAL, seats=3).move(play(label))[1:] == [TurnBegan(1)]


def test_hand_size_sets_the_deal_and_must_leave_a_card_to_start_the_pile():
    assert start(hand_size=25).engine.view(0).counts == (25, 25)
    with pytest.raises(ValueError, match="make hand-size 25 or less"):
        start(hand_size=26)


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([play("3C")], "does not hold 3C"),
        ([play("4C")], "4C is neither a heart nor of the rank of 9H"),
        ([play("8S")], "an eight must name a suit"),
        ([play("2H", Suit.CLUBS)], "only an eight names a suit"),
        ([Pass()], "must play or draw before"),
        ([Draw(), Draw()], "has drawn already"),
        ([Play("2H")], "needs a Play, a Draw or a Pass"),
    ],
)
def test_an_illegal_move_is_told_which_rule_it_breaks(moves, message):
    game = start("2H 4C 8S / 3C / stock: 9H")
    for move in moves[:-1]:
        game.move(move)
    with pytest.raises(IllegalMove, match=message):
        game.move(moves[-1])


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        ("You: 2C\nPlayer 2:\nstock: 9H", "a hand is empty"),
        (f"2C\n{' '.join(map(str, DECK[1:]))}", "no card to start the pile"),
    ],
)
def test_a_deal_file_that_cannot_be_played_is_refused(deal, message):
    with pytest.raises(ValueError, match=message):
        cardtui.new_game("crazy-eights", deal=deal)


@pytest.mark.parametrize(("label", "seat_count"), [("pile", 2), ("top", 2), ("discard", 3)])
def test_a_deal_file_with_a_line_for_the_pile_is_told_where_that_card_goes(label, seat_count):
    with pytest.raises(DealError, match=r"line 3: .* first on the stock line"):
        StartedGame(
            "crazy-eights", f"You: 2C / Ana: 3C / {label}: 7D / stock: 2D", seats=seat_count
        )
