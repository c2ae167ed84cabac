"""How each level chooses its ask. The benchmarks, not these tests, measure a level's strength."""

from random import Random

import pytest

from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.gofish.game import GO_FISH
from cardtui.session.runner.match import Match
from tests.games.gofish.bots.helpers import cut_short, observe_game, random_game, staged_game


def possible_asks(level, record):
    """Return each ask that a level might make next from seat 0, as (seat asked, rank label)."""
    bot = LEVELS[level].bot()
    view = observe_game(bot, record)
    asks = [bot.choose(view, Random(seed)) for seed in range(40)]
    return {(ask.target, ask.rank.label) for ask in asks}


def test_each_levels_description_fits_the_menu():
    assert all(0 < len(GO_FISH.describe_level(level)) <= 44 for level in LEVELS)


@pytest.mark.parametrize("level", ["forgetful", "memory", "expert"])
def test_a_rank_just_asked_for_is_taken_from_the_seat_that_asked(level):
    record = staged_game("2 7 9\nK Q\n7 A\npond: 3 4 5", "1:2 0:K 1:7", "pairs")
    assert possible_asks(level, record) == {(2, "7")}


def test_gentle_leaves_alone_the_card_that_you_have_just_asked_for():
    assert (1, "7") not in possible_asks(
        "gentle", staged_game("2 9\n7 K Q\npond: 3 4 7 6", "2 7 9 K", "pairs")
    )


def test_forgetful_loses_an_old_clue_that_memory_keeps():
    record = staged_game("2 9\n7 K Q\npond: 3 4 5 6 7 8", "2 7 9 K 3 Q")
    assert possible_asks("memory", record) == {(1, "7")}
    assert possible_asks("forgetful", record) > {(1, "7")}


def test_memory_avoids_a_denied_rank_until_a_new_card_could_be_one():
    assert possible_asks("memory", staged_game("2 9\nK Q J\npond: 3 Q", "2 K", "pairs")) == {
        (1, "3"),
        (1, "9"),
    }
    assert (1, "2") in possible_asks("memory", staged_game("2 9\nK Q J\npond: 3 4", "2 K", "pairs"))


@pytest.mark.parametrize("level", ["forgetful", "memory"])
@pytest.mark.parametrize(("give", "asks_again"), [("all", False), ("one", True)])
def test_a_seat_that_gave_a_card_is_asked_again_only_under_give_one(level, give, asks_again):
    record = staged_game("2 7\n7 K Q", "7", give=give)
    assert ((1, "7") in possible_asks(level, record)) == asks_again


def test_the_expert_prefers_a_rank_that_has_not_been_denied():
    assert (1, "2") not in possible_asks(
        "expert", staged_game("2 9\nK Q J\npond: 3 4", "2 K", "pairs")
    )


def test_in_books_the_expert_goes_for_the_rank_it_nearly_has():
    assert possible_asks("expert", staged_game("2 9 K K K\n3 4 5 6 7")) == {(1, "K")}


@pytest.mark.parametrize("level", LEVELS)
def test_a_game_between_bots_of_one_level_finishes_under_any_rules(level):
    assert all(random_game(seed, [level]).result.reason != "limit" for seed in range(100, 125))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_rebuilt_from_events_plays_on_as_it_would_have(level):
    for seed in range(6):
        whole_game = random_game(seed, [level])
        bots = dict.fromkeys(range(len(whole_game.seats)), LEVELS[level].bot)
        match = Match(cut_short(whole_game, len(whole_game.moves) // 2), bots)
        match.play_to_end()
        assert match.record().moves == whole_game.moves
