"""Playing a game one move at a time from Python, and the rest of the public API for doing so."""

import copy
import pickle
from random import Random

import pytest
from hypothesis import given

import cardtui
from cardtui import Card, IllegalMove, Pile, Rank, Record, Suit
from cardtui.games.gofish import Ask, Call
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.registry import VARIANTS
from cardtui.games.war import Rounds
from tests.games.helpers import game_configs, seeds


@given(game_configs, seeds)
def test_stepping_and_play_agree(config, seed):
    name, seats, rules = config
    bots = ["random"] * seats if VARIANTS[name].game_type.levels else None
    played = cardtui.play(name, bots, seats=seats, seed=seed, rules=rules)
    game = cardtui.new_game(name, seats=seats, seed=seed, rules=rules)
    for seat, move in played.moves:
        # A record stores a run of War's rounds as one move, but a stepped game plays them singly.
        single_moves = [move] if bots else [Rounds(1)] * move.count
        for single_move in single_moves:
            assert (game.to_move, game.result, single_move in game.legal) == (seat, None, True)
            game.apply(single_move)

    stepped = game.record()
    assert (game.to_move, game.legal, game.result) == (None, (), played.result)
    assert (stepped.deal, stepped.moves, stepped.totals) == (
        played.deal,
        played.moves,
        played.totals,
    )
    frames = list(cardtui.replay(played, 1))
    assert (game.events(1), game.view(1)) == ([event for event, _ in frames], frames[-1].view)
    assert Record.from_json(stepped.to_json()) == stepped


@pytest.mark.parametrize("name", ["pairs", "war"])
@pytest.mark.parametrize(
    "duplicate",
    [
        lambda game: game.copy(),
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
    ],
)
def test_a_copy_is_independent_and_plays_on_the_same(name, duplicate):
    game = cardtui.new_game(name, seed=3, rules={"pickup": "shuffled"} if name == "war" else None)
    game.apply(game.legal[0])
    game_copy = duplicate(game)
    before = game.record(), game.events(0)
    for game_to_play in (game_copy, game):
        assert (game.record(), game.events(0)) == before
        for _ in range(9):
            game_to_play.apply(game_to_play.legal[-1])
    assert (game_copy.record(), game_copy.events(0)) == (game.record(), game.events(0))


@pytest.mark.parametrize("name", ["books", "war"])
@pytest.mark.parametrize("move", [None, Ask(0, Rank.TWO), Call("heads"), Rounds(0), Rounds("1")])
def test_an_illegal_move_is_refused_and_changes_nothing(name, move):
    game = cardtui.new_game(name, seed=1)
    before = game.record(), game.events(0)
    with pytest.raises(IllegalMove):
        game.apply(move)
    assert (game.record(), game.events(0)) == before


@pytest.mark.parametrize(
    ("attempt", "expected_error"),
    [
        (lambda: cardtui.new_game("war", seats=5), "for 2 to 4 players"),
        (lambda: cardtui.new_game("books", ["random", "random"]), "number of seats"),
        (lambda: cardtui.new_game("books").view(-1), "no seat -1"),
        (lambda: cardtui.new_game("books").events(2), "no seat 2"),
        (lambda: cardtui.level("genius"), "no level 'genius'"),
        (lambda: Card.parse("1X"), "no card"),
        (lambda: Card(Suit.SPADES, 1), "from 2 to 14"),
    ],
)
def test_a_bad_argument_is_a_value_error_that_says_why(attempt, expected_error):
    with pytest.raises(ValueError, match=expected_error):
        attempt()


@pytest.mark.parametrize("name", LEVELS)
def test_any_level_can_be_wrapped_and_plays_as_it_does_by_name(name):
    class Wrapped:
        def __init__(self):
            self.inner = cardtui.level(name)()
            self.observe = self.inner.observe
            self.choose = self.inner.choose

    by_name = cardtui.play("books", [name, "random"], seed=2)
    wrapped = cardtui.play("books", [Wrapped, "random"], seed=2)
    assert by_name.moves == wrapped.moves

    game = cardtui.new_game("books", seed=2)
    bot = Wrapped()
    for event in game.events(0):
        bot.observe(event)
    assert bot.choose(game.view(0), Random(1)) in game.legal


@pytest.mark.parametrize("text", ["10H", "th", " 10 ♥ ", "10♥\ufe0f"])
def test_a_card_is_parsed_as_people_write_it(text):
    assert Card.parse(text) == Card(Suit.HEARTS, 10)
    assert Card(Suit.HEARTS, 10).rank is Rank.TEN


def test_a_peek_leaves_the_card_and_an_empty_pile_says_so():
    pile = Pile([Card.parse("AS")])
    assert isinstance(pile.head, cardtui.Node)
    assert (pile.peek(), pile.is_empty()) == (Card.parse("AS"), False)
    pile.take_top()
    assert pile.is_empty()
    with pytest.raises(IndexError, match="empty"):
        pile.peek()


@pytest.mark.parametrize("name", ["gentle", "expert"])
def test_a_level_that_was_told_nothing_says_what_it_needs(name):
    view = cardtui.new_game("books", deal="7C 9C\n7H 2H").view(0)
    with pytest.raises(ValueError, match="observe"):
        cardtui.level(name)().choose(view, Random(1))


def test_a_files_name_given_as_a_deals_text_is_pointed_to_path():
    with pytest.raises(ValueError, match="give it as a Path"):
        cardtui.new_game("books", deal="lucky-fish.txt")
