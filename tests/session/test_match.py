"""How a match runs bots: their random numbers, the events they observe, and their errors."""

import pytest
from msgspec import structs

import cardtui
from cardtui.session.bot_loading.loader import BotError
from cardtui.session.runner.match import Match


class VariableDrawBot:
    """A bot that draws a different count of random numbers on each turn."""

    def choose(self, view, rng):
        total = sum(rng.gauss(0, 1) for _ in view.hand) + rng.getrandbits(8)
        return view.legal[int(total * 1000) % len(view.legal)]


def truncate_record(record, move_count):
    """Return an unfinished record that has only the first `move_count` moves of a record."""
    return structs.replace(record, moves=record.moves[:move_count], result=None, totals=None)


@pytest.mark.parametrize("move_count", [0, 1, 2, 9, 20, 33])
def test_a_resumed_game_goes_on_as_it_would_have(move_count):
    full_game = cardtui.play("pairs", [VariableDrawBot] * 2, seed=1)
    match = Match(truncate_record(full_game, move_count), {0: VariableDrawBot, 1: VariableDrawBot})
    match.play_to_end()
    assert match.record() == full_game


def test_each_rotation_gives_the_bots_new_random_numbers():
    full_game = cardtui.play("books", [VariableDrawBot] * 2, seed=1)
    match = Match(
        truncate_record(full_game, 0), {0: VariableDrawBot, 1: VariableDrawBot}, rotation=1
    )
    match.play_to_end()
    assert match.record().moves != full_game.moves


def test_a_bot_observes_exactly_what_its_seat_may_see():
    observed = []

    class Listener(VariableDrawBot):
        def observe(self, event):
            observed.append(event)

    record = cardtui.play("pairs", ["random", Listener, "random"], seed=4)
    assert observed == [event for event, _ in cardtui.replay(record, 1)]


def test_a_bot_may_get_its_observe_when_it_is_made():
    observed = []

    class Delegator(VariableDrawBot):
        def __init__(self):
            self.observe = observed.append

    record = cardtui.play("books", ["random", Delegator], seed=4)
    assert observed == [event for event, _ in cardtui.replay(record, 1)]


def test_a_bot_that_cannot_be_made_fails_at_its_first_move():
    class Unready(VariableDrawBot):
        def __init__(self):
            raise OSError("no weights")

    match = Match(truncate_record(cardtui.play("books", seed=1), 0), {0: Unready})
    with pytest.raises(BotError, match="OSError: no weights"):
        match.move_computer(0)


def test_a_bot_that_raises_leaves_the_game_as_it_was():
    class Quitter:
        def choose(self, view, rng):
            raise SystemExit

    new_game = truncate_record(cardtui.play("books", seed=1), 0)
    match = Match(new_game, {0: Quitter})
    with pytest.raises(BotError, match=r"Quitter failed at .*test_match.py, line \d+: SystemExit"):
        match.move_computer(0)
    assert match.record() == new_game
