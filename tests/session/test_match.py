import pytest
from msgspec import structs

import cardtui
from cardtui.session.bot_loading.loader import BotError
from cardtui.session.runner.match import Match


class Spendthrift:
    """Draws a different amount of luck on each turn."""

    def choose(self, view, rng):
        luck = sum(rng.gauss(0, 1) for _ in view.hand) + rng.getrandbits(8)
        return view.legal[int(luck * 1000) % len(view.legal)]


def cut(record, moves):
    return structs.replace(record, moves=record.moves[:moves], result=None, totals=None)


@pytest.mark.parametrize("moves", [0, 1, 2, 9, 20, 33])
def test_a_resumed_game_goes_on_as_it_would_have(moves):
    whole = cardtui.play("pairs", [Spendthrift] * 2, seed=1)
    match = Match(cut(whole, moves), {0: Spendthrift, 1: Spendthrift})
    match.play_to_end()
    assert match.record() == whole


def test_each_rotation_gives_the_bots_new_luck():
    whole = cardtui.play("books", [Spendthrift] * 2, seed=1)
    match = Match(cut(whole, 0), {0: Spendthrift, 1: Spendthrift}, rotation=1)
    match.play_to_end()
    assert match.record().moves != whole.moves


def test_a_bot_hears_exactly_what_its_seat_may_see():
    heard = []

    class Listener(Spendthrift):
        def observe(self, event):
            heard.append(event)

    record = cardtui.play("pairs", ["random", Listener, "random"], seed=4)
    assert heard == [event for event, _ in cardtui.replay(record, 1)]


def test_a_bot_may_get_its_observe_when_it_is_made():
    heard = []

    class Delegator(Spendthrift):
        def __init__(self):
            self.observe = heard.append

    record = cardtui.play("books", ["random", Delegator], seed=4)
    assert heard == [event for event, _ in cardtui.replay(record, 1)]


def test_a_bot_that_cannot_be_made_fails_at_its_first_move():
    class Unready(Spendthrift):
        def __init__(self):
            raise OSError("no weights")

    match = Match(cut(cardtui.play("books", seed=1), 0), {0: Unready})
    with pytest.raises(BotError, match="OSError: no weights"):
        match.move_computer(0)


def test_a_bot_that_raises_leaves_the_game_as_it_was():
    class Quitter:
        def choose(self, view, rng):
            raise SystemExit

    start = cut(cardtui.play("books", seed=1), 0)
    match = Match(start, {0: Quitter})
    with pytest.raises(BotError, match=r"Quitter failed at .*test_match.py, line \d+: SystemExit"):
        match.move_computer(0)
    assert match.record() == start
