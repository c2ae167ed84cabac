"""In every game of the registry, no seat's frames or bot depend on a card that it cannot see.

Each test plays a game, and then a twin of that game in which two hidden cards have changed places.
Which cards are hidden is read from the engine's piles, and never from what the seat was told.
"""

from random import Random
from typing import NamedTuple

import pytest

from cardtui import IllegalMove
from cardtui.games import gofish
from cardtui.games.base.levels import new_observer
from cardtui.games.registry import VARIANTS
from tests.games.helpers import play_randomly, with_swaps

# The events at which the rules show everyone a card that goes on to a hidden hand.
SHOWING_EVENTS = (gofish.Gave, gofish.DrewLucky)
GAME_COUNT = 30
SWAPS_PER_GAME = 8
MIN_TWIN_COUNT = 20


class Game(NamedTuple):
    """A game that is partly played, with its history."""

    engine: object
    frames: list  # What one seat was told.
    piles_by_event: list  # The set of cards in each pile, at each event.
    shown_cards: set


def start(game_type, rules, deal, seed, seat):
    """Start a game, and keep its history as it is played."""
    game = Game(game_type.engine(rules, deal, seed), [], [], set())
    engine = game.engine

    def keep(event):
        game.frames.append((engine.seen_by(seat, event), engine.view(seat)))
        game.piles_by_event.append([set(pile) for pile in engine.piles])
        if isinstance(event, SHOWING_EVENTS):
            game.shown_cards.update(getattr(event, "cards", None) or [event.card])

    engine.start(keep)
    return game


def hidden_cards(game_type, game, deal, seat):
    """Return the cards that have always been in the stock, or in a hand hidden from the seat."""
    seat_count = len(deal.hands)
    hidden_piles = set(range(seat_count + 1 if game_type.has_pond else seat_count))
    if game_type.has_hidden_cards:
        hidden_piles.discard(seat)

    hidden = set(deal.cards) - game.shown_cards
    for piles in game.piles_by_event:
        hidden &= set().union(*(piles[index] for index in hidden_piles))
    return [card for card in deal.cards if card in hidden]


def play_twin(game_type, rules, deal, seed, seat, game, swaps):
    """Make a game's moves again with some cards swapped, and return that twin.

    Return None if the swap changes the course of the game, as when it makes or breaks a pair.
    """
    twin = start(game_type, rules, with_swaps(deal, swaps), seed, seat)
    try:
        for mover, recorded_move in game.engine.moves:
            for move in game_type.expand_move(recorded_move):
                twin.engine.apply(mover, move)
    except IllegalMove:
        return None

    expected_piles = [
        [{swaps.get(card, card) for card in pile} for pile in piles]
        for piles in game.piles_by_event
    ]
    return twin if twin.piles_by_event == expected_piles else None


def twins(variant):
    """Yield (game, twin, seat) for unfinished games of a variant. A seat of None is a spectator."""
    game_type = variant.game_type
    for seed in range(GAME_COUNT):
        rng = Random(seed)
        seat_count = rng.choice(game_type.seat_counts)
        seat = rng.choice([None, *range(seat_count)])
        rules = variant.preset(seat_count)
        for rule in rules.DEFINITIONS:
            if not isinstance(rule.values, range):
                rules = rules.with_overrides({rule.name: rng.choice(rule.values)})
        deal = game_type.deal(rules, seat_count, seed, None)

        game = start(game_type, rules, deal, seed, seat)
        play_randomly(game.engine, seed, max_moves=rng.randrange(12))
        hidden = hidden_cards(game_type, game, deal, seat)
        # A finished game is left out, as its scores may count the cards that are still held.
        if game.engine.result or len(hidden) < 2:
            continue

        for _ in range(SWAPS_PER_GAME):
            first, second = rng.sample(hidden, 2)
            swaps = {first: second, second: first}
            if twin := play_twin(game_type, rules, deal, seed, seat, game, swaps):
                yield game, twin, seat


@pytest.mark.parametrize("name", VARIANTS)
def test_swapping_two_hidden_cards_changes_no_frame_and_no_bots_move(name):
    game_type = VARIANTS[name].game_type
    twin_count = 0
    for game, twin, seat in twins(VARIANTS[name]):
        twin_count += 1
        assert twin.frames == game.frames

        view = game.engine.view(seat)
        assert twin.engine.view(seat) == view
        if seat != game.engine.to_move or game_type.automatic_move(view):
            continue
        for level in game_type.levels.values():
            move = new_observer(level.bot, game.frames).choose(view, Random(1))
            twin_view = twin.engine.view(seat)
            assert new_observer(level.bot, twin.frames).choose(twin_view, Random(1)) == move
    assert twin_count >= MIN_TWIN_COUNT
