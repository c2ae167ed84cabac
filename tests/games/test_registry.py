"""Tests that every game in the registry keeps the promises that shared code relies on."""

import json
from importlib import import_module
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from hypothesis import given
from msgspec import Struct, structs

import cardtui
from cardtui import IllegalMove, Record, RecordError
from cardtui.core.sentences import PlayerNames
from cardtui.games.base.levels import CHARACTERS, DEFAULT_LEVEL
from cardtui.games.registry import VARIANTS
from cardtui.games.unions import GAME_TYPES
from tests.games.helpers import (
    LAYOUT_GAMES,
    deal_game,
    layout_game_configs,
    play_randomly,
    seeds,
    start_and_record,
)

RULES_PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
# The keys that the generic table has other uses for: the ranks, and the commands.
RESERVED_KEYS = set("0123456789tjqka" + "chilmoux")
NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo")


def classes_in(union):
    return get_args(union) or (union,)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_fits_the_menu_and_is_in_the_manual(name):
    variant = VARIANTS[name]
    assert variant.name == name
    assert len(variant.title) <= 16
    assert len(variant.description) <= 29
    assert f"`{name}`" in RULES_PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", VARIANTS)
def test_a_games_levels_have_characters_in_order_and_accept_events(name):
    game_type = VARIANTS[name].game_type
    levels = list(game_type.levels)
    assert levels == [level for level in CHARACTERS if level in levels]
    if levels:
        assert {DEFAULT_LEVEL, game_type.stand_in_level} <= set(levels)
    assert all(callable(cardtui.level(level, name)().observe) for level in levels)


@pytest.mark.parametrize("game_type", GAME_TYPES, ids=lambda game_type: game_type.name)
def test_a_games_package_exports_its_events_its_view_and_its_rules(game_type):
    package = import_module(type(game_type).__module__.removesuffix(".game"))
    classes = [*classes_in(game_type.event_type), game_type.view_type]
    assert {"Rules", *(each.__name__ for each in classes)} <= set(package.__all__)


@given(layout_game_configs(), seeds)
def test_every_frame_can_be_drawn_and_each_legal_move_is_one_option(config, seed):
    game_type, rules, deal = deal_game(config, seed)
    seat_count = len(deal.hands)
    seat = seed % seat_count
    names = PlayerNames(NAMES[:seat_count], seat)
    engine, frames = start_and_record(game_type, rules, deal, seed, seat)
    rng = Random(seed)

    for _ in range(40):
        if engine.to_move is None:
            break
        view = engine.view(engine.to_move)
        layout = game_type.layout(view, names)
        assert game_type.is_valid_frame(None, view, rules, seat_count, engine.to_move)
        assert tuple(option.move for option in layout.options) == view.legal
        assert layout.prompt
        check_options_can_be_told_apart(layout)
        engine.apply(engine.to_move, rng.choice(view.legal))

    for event, view in frames:
        assert game_type.is_valid_frame(event, view, rules, seat_count, seat)
        assert game_type.narrate(event, view, names)


def check_options_can_be_told_apart(layout):
    """Assert that no two options have the same card and suit, position or button key."""
    button_keys = [option.key for option in layout.options if option.is_button]
    assert len(set(button_keys)) == len(button_keys)
    assert not RESERVED_KEYS.intersection(button_keys)

    card_options = [option for option in layout.options if not option.is_button]
    places = {(option.card, option.suit, option.position) for option in card_options}
    assert len(places) == len(card_options)


@pytest.mark.parametrize("name", LAYOUT_GAMES)
def test_a_move_that_is_not_legal_now_is_refused_and_changes_nothing(name):
    game = cardtui.new_game(name, seats=3, seed=1)
    rng = Random(1)
    earlier_moves = {None, 0, "play"}
    refusal_count = 0
    while game.result is None:
        before = (game.record(), game.events(0), game.view(game.to_move))
        for move in earlier_moves - set(game.legal):
            with pytest.raises(IllegalMove):
                game.apply(move)
            refusal_count += isinstance(move, Struct)
        assert (game.record(), game.events(0), game.view(game.to_move)) == before
        earlier_moves.update(game.legal)
        game.apply(rng.choice(game.legal))

    assert refusal_count > 0
    with pytest.raises(IllegalMove, match="the game is over"):
        game.apply(game.record().moves[-1][1])


@pytest.mark.parametrize("name", LAYOUT_GAMES)
def test_a_record_with_an_illegal_move_is_refused_with_the_moves_number(name):
    stored = json.loads(cardtui.play(name, seed=1).to_json())
    second_move = stored["moves"][1]
    damaged_moves = [
        second_move | {"seat": 1 - second_move["seat"]},
        second_move | {"type": "ask"},
        {"seat": second_move["seat"]},
        *(second_move | {field: [[]]} for field in second_move),
    ]
    for move in damaged_moves:
        moves = [stored["moves"][0], move, *stored["moves"][2:]]
        with pytest.raises(RecordError, match="move 2 is illegal: "):
            Record.from_json(json.dumps(stored | {"moves": moves}))


@pytest.mark.parametrize("name", LAYOUT_GAMES)
def test_a_hosts_frame_with_an_impossible_number_is_refused(name):
    game_type, rules, deal = deal_game((name, 2, {}), seed=1)
    engine, frames = start_and_record(game_type, rules, deal, seed=1, seat=0)
    play_randomly(engine, seed=1)

    for event, view in frames:
        assert not game_type.is_valid_frame(event, view, rules, seat_count=3, seat=0)
        assert not game_type.is_valid_frame(event, view, rules, seat_count=2, seat=1)
        assert not game_type.is_valid_frame(view, view, rules, seat_count=2, seat=0)
        for counts in ((53, 1), (-1, 1), (10**12, 1)):
            bad_view = structs.replace(view, counts=counts)
            assert not game_type.is_valid_frame(event, bad_view, rules, seat_count=2, seat=0)
        if hasattr(event, "seat"):
            bad_event = structs.replace(event, seat=10**12)
            assert not game_type.is_valid_frame(bad_event, view, rules, seat_count=2, seat=0)
