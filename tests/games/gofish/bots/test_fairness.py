"""Permute the cards that a seat cannot see, and nothing that it does or is told changes."""

from random import Random

import pytest
from msgspec import structs

from cardtui import RecordError, replay
from cardtui.core.engine import Deal
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.session.runner.match import Match
from tests.games.gofish.bots.tables import any_game, cut_short, hint_for, notes_for


def swapped(record, one, other):
    def swap(cards):
        return tuple({one: other, other: one}.get(card, card) for card in cards)

    deal = Deal(tuple(map(swap, record.deal.hands)), swap(record.deal.pond))
    return structs.replace(record, deal=deal)


def permuted(record, seat, rng):
    """Another deal on which the same moves look just the same from this seat."""
    story = list(replay(record, seat))
    own = Match(record, {}).view(seat).hand
    for _ in range(25):
        twin = swapped(record, *rng.sample([c for c in record.deal.cards if c not in own], 2))
        try:
            if list(replay(twin, seat)) == story:
                record = twin
        except RecordError:
            continue  # The swap made one of the moves illegal.
    return record


def ranks_held(record):
    match = Match(record, {})
    return [[card.rank for card in match.view(seat).hand] for seat in range(len(record.seats))]


@pytest.fixture(scope="module")
def twins():
    """Pairs of games in which the hands really differ, and the seat to ask, which cannot tell."""
    found = []
    for seed in range(40):
        rng, whole = Random(seed), any_game(seed, ["random", "memory"])
        if len(whole.moves) > 8:
            record = cut_short(whole, rng.randrange(2, min(len(whole.moves), 25)))
            seat = Match(record, {}).to_move
            twin = permuted(record, seat, rng)
            if ranks_held(twin) != ranks_held(record):
                found.append((record, twin, seat))
    assert len(found) >= 20
    return found


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_makes_the_same_ask(twins, level):
    def ask(record, seat):
        match = Match(record, {seat: LEVELS[level].bot})
        match.move_computer(seat)
        return match.record().moves[-1]

    for record, twin, seat in twins:
        assert ask(record, seat) == ask(twin, seat)


def test_the_coach_gives_the_same_hint_and_notes(twins):
    for record, twin, seat in twins:
        assert hint_for(record, seat) == hint_for(twin, seat)
        assert notes_for(record, seat) == notes_for(twin, seat)
