"""Games played from a chair, with no screen."""

import os

from msgspec import structs

from cardtui.app.state import Club
from cardtui.games.gofish import Call, Choose
from cardtui.games.registry import Gesture
from cardtui.games.war.model import TurnCards
from cardtui.session.bot_loading.loader import Bots
from cardtui.session.host_session import Table
from cardtui.session.lobby.game_config import Lineup
from cardtui.session.lobby.lobby import Setup
from cardtui.session.runner import game_runner
from cardtui.session.steps import Decide, HandOver, Over, Wait

MOST_STEPS = 100_000


def start(game, *, vs=("random",), seed=1, name="You", club=None, **rules):
    return (club or Club()).deal(Lineup(game, tuple(vs), rules).start(name, seed))


def record_of(chair):
    """A look over the dealer's shoulder, which only a test may take."""
    return chair._dealer.record


def next_decision(chair):
    """Go on until a person is needed, and return their view; None once the game is over."""
    for _ in range(MOST_STEPS):
        match chair.next_step():
            case Wait():
                chair.wait()
            case HandOver(seat):
                chair.hand_over(seat)
            case Gesture():
                chair.confirm()
            case Decide(view):
                return view
            case Over():
                return None
    raise AssertionError("nobody is ever asked to move")


def some_move(view, number):
    """A legal move, which varies with the number."""
    if not hasattr(view, "stage"):
        return TurnCards()
    if view.stage == "ask":
        return view.legal[number % len(view.legal)]
    return Call("heads") if view.stage == "call" else Choose(0)


def decide(chair, view):
    chair.play(some_move(view, len(record_of(chair).moves)))


def play_out(chair, decisions=MOST_STEPS):
    """Make that many decisions, or all of them, and return the record."""
    while (view := next_decision(chair)) and decisions:
        decide(chair, view)
        decisions -= 1
    return record_of(chair)


def store(game, decisions=MOST_STEPS, **options):
    """Leave a game on disk, as an earlier run of the program would have."""
    chair = start(game, **options)
    record = play_out(chair, decisions)
    chair.leave()
    return record


class Unsaved(game_runner.Unsaved):
    """It gives each game an id all the same."""

    def label(self, record):
        return structs.replace(record, id=record.id or os.urandom(5).hex())


def unsaved(game, decisions=MOST_STEPS, vs=("random",), seed=1, name="You"):
    """The record that `store` would leave."""
    record = Lineup(game, vs).start(name, seed)
    return play_out(Table(Setup.of(record), Bots(), Unsaved).start(record), decisions)
