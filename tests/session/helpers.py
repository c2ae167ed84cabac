"""Games played from a chair, with no screen."""

import os

from msgspec import structs

from cardtui.app.state import AppState
from cardtui.games.gofish import Call, Choose
from cardtui.games.registry import ManualStep
from cardtui.games.war.model import TurnCards
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.host_session import HostSession
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.runner import game_runner
from cardtui.session.steps import Decide, GameOver, HandOver, Wait

MOST_STEPS = 100_000


def start(game, *, vs=("random",), seed=1, name="You", app_state=None, **rules):
    return (app_state or AppState()).start_from_record(
        GameConfig(game, tuple(vs), rules).new_record(name, seed)
    )


def record_of(client):
    """A look over the dealer's shoulder, which only a test may take."""
    return client._runner.record


def next_decision(client):
    """Go on until a person is needed, and return their view; None once the game is over."""
    for _ in range(MOST_STEPS):
        match client.next_step():
            case Wait():
                client.wait()
            case HandOver(seat):
                client.hand_over(seat)
            case ManualStep():
                client.confirm_manual_step()
            case Decide(view):
                return view
            case GameOver():
                return None
    raise AssertionError("nobody is ever asked to move")


def some_move(view, number):
    """A legal move, which varies with the number."""
    if not hasattr(view, "stage"):
        return TurnCards()
    if view.stage == "ask":
        return view.legal[number % len(view.legal)]
    return Call("heads") if view.stage == "call" else Choose(0)


def decide(client, view):
    client.play(some_move(view, len(record_of(client).moves)))


def play_out(client, decisions=MOST_STEPS):
    """Make that many decisions, or all of them, and return the record."""
    while (view := next_decision(client)) and decisions:
        decide(client, view)
        decisions -= 1
    return record_of(client)


def store(game, decisions=MOST_STEPS, **options):
    """Leave a game on disk, as an earlier run of the program would have."""
    client = start(game, **options)
    record = play_out(client, decisions)
    client.leave()
    return record


class Unsaved(game_runner.NullSaver):
    """It gives each game an id all the same."""

    def label(self, record):
        return structs.replace(record, id=record.id or os.urandom(5).hex())


def unsaved(game, decisions=MOST_STEPS, vs=("random",), seed=1, name="You"):
    """The record that `store` would leave."""
    record = GameConfig(game, vs).new_record(name, seed)
    return play_out(
        HostSession(Lobby.from_record(record), BotLoader(), Unsaved).start_game(record), decisions
    )
