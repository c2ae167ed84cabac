"""The bots and the coach do not cheat: moving cards that a seat cannot see changes nothing."""

from random import Random

import pytest
from msgspec import structs

from cardtui import RecordError, replay
from cardtui.core.engine import Deal
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.session.runner.match import Match
from tests.games.gofish.bots.helpers import cut_short, hint_for, notes_for, random_game


def with_cards_swapped(record, card_a, card_b):
    """Return a record whose deal has two cards exchanged."""
    replacements = {card_a: card_b, card_b: card_a}

    def swap(cards):
        return tuple(replacements.get(card, card) for card in cards)

    deal = Deal(tuple(map(swap, record.deal.hands)), swap(record.deal.pond))
    return structs.replace(record, deal=deal)


def with_hidden_cards_moved(record, seat, rng):
    """Return a record with another deal, in which the same moves look the same from one seat."""
    frames = list(replay(record, seat))
    own_hand = Match(record, {}).view(seat).hand
    for _ in range(25):
        other_cards = [card for card in record.deal.cards if card not in own_hand]
        twin = with_cards_swapped(record, *rng.sample(other_cards, 2))
        try:
            if list(replay(twin, seat)) == frames:
                record = twin
        except RecordError:
            continue  # Swapping the two cards made one of the recorded moves illegal.
    return record


def ranks_held(record):
    match = Match(record, {})
    return [[card.rank for card in match.view(seat).hand] for seat in range(len(record.seats))]


@pytest.fixture(scope="module")
def twins():
    """Return (record, twin, seat) triples: two games whose hands differ, and the seat to move.

    The two games of a triple look the same from that seat.
    """
    pairs = []
    for seed in range(40):
        rng = Random(seed)
        whole_game = random_game(seed, ["random", "memory"])
        if len(whole_game.moves) > 8:
            record = cut_short(whole_game, rng.randrange(2, min(len(whole_game.moves), 25)))
            seat = Match(record, {}).to_move
            twin = with_hidden_cards_moved(record, seat, rng)
            if ranks_held(twin) != ranks_held(record):
                pairs.append((record, twin, seat))
    assert len(pairs) >= 20
    return pairs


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
