"""Tests of how each level plays Crazy Eights. Their strength is measured by `make bench`."""

from collections import Counter
from random import Random

import pytest

import cardtui
from cardtui import Card, Suit
from cardtui.games.crazy_eights import Draw, Play
from cardtui.games.crazy_eights.bots import LEVELS, explain_expert_move


def choice_of(level, hand, seed=1):
    """Return a level's move and its view, with this hand and the nine of hearts on the pile."""
    game = cardtui.new_game("crazy-eights", deal=f"{hand}\nAC\nstock: 9H", seed=1)
    bot = cardtui.level(level, game="crazy-eights")()
    for event in game.events(0):
        bot.observe(event)
    return bot.choose(game.view(0), Random(seed)), game.view(0)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_draws_only_when_it_must(level):
    assert choice_of(level, "2C 3S")[0] == Draw()
    assert choice_of(level, "2C 3H")[0] == Play(Card.parse("3H"))


def test_random_is_as_likely_to_play_any_card_that_fits_as_an_eight():
    played = Counter(choice_of("random", "2H 8S", seed)[0].card for seed in range(100))
    assert 35 < played[Card.parse("8S")] < 65


@pytest.mark.parametrize(
    ("hand", "card", "suit", "reason"),
    [
        ("8S 2H 3C", "2H", None, "Save an eight for when nothing else fits."),
        ("8S 2D 3D 4C", "8S", Suit.DIAMONDS, "No other card fits."),
        ("2H 9S 3S 4S", "9S", None, "You have more spades to play after it."),
        ("2H 3H 2C", "3H", None, "Keep cards of one rank together, to change the suit later."),
    ],
)
def test_the_experts_move_and_the_reason_that_a_hint_gives(hand, card, suit, reason):
    move, view = choice_of("expert", hand)
    assert move == Play(Card.parse(card), suit)
    assert explain_expert_move(move, view) == reason


def test_gentle_wastes_an_eight_on_a_suit_that_it_does_not_hold():
    move, _ = choice_of("gentle", "8S 2H 3D 4C")
    assert move == Play(Card.parse("8S"), Suit.SPADES)


def test_a_level_of_another_game_is_refused_with_this_games_levels():
    with pytest.raises(ValueError, match="use gentle, random or expert"):
        cardtui.level("memory", game="crazy-eights")
    with pytest.raises(ValueError, match="use gentle, random, expert or a bot"):
        cardtui.play("crazy-eights", ["memory", "random"])
