"""Helpers that play games through a client, with no screen."""

import os

from msgspec import structs

from cardtui.app import people
from cardtui.app.state import AppState
from cardtui.core.engine import Seat
from cardtui.games import gofish, war
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.gofish import Call, Choose
from cardtui.games.war.model import TurnCards
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.host_session import HostSession
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.runner import game_runner
from cardtui.session.steps import Decide, GameOver, HandOver, HideHand, Wait

MAX_STEPS = 100_000


def app_state_as(name, app_state=None):
    """Return an app state, by default a new one, with the named person playing, as with --name.

    If `name` is None, the person in the settings plays.
    """
    app_state = app_state or AppState()
    if name is not None:
        app_state.current_person = app_state.local_people.person_called(name)
    return app_state


def rename_person(old_name, new_name):
    """Rename a person, in a window of its own."""
    app_state = AppState()
    people.rename(app_state, app_state.local_people.person_called(old_name), new_name)


def start_local_game(variant_name, *, vs=("random",), seed=1, name=None, app_state=None, **rules):
    """Start a saved game at this keyboard, and return its client."""
    app_state = app_state_as(name, app_state)
    record = app_state.new_record(GameConfig(variant_name, tuple(vs), rules), seed)
    return app_state.start_from_record(record)


def runner_record(client):
    """Return the game runner's record, which a real front end cannot see until the game ends."""
    return client._runner.record


def next_decision(client):
    """Follow a client's steps until a player must move. Return the view, or None at game over."""
    for _ in range(MAX_STEPS):
        match client.next_step():
            case Wait():
                client.wait()
            case HandOver(seat):
                client.hand_over(seat)
            case HideHand():
                client.hide_hand()
            case ManualStep():
                client.confirm_manual_step()
            case Decide(view):
                return view
            case GameOver():
                return None
    raise AssertionError("nobody is ever asked to move")


def some_move(view, number):
    """Return a legal move for a view. In Go Fish, `number` selects among the legal asks."""
    if isinstance(view, war.View):
        return TurnCards()
    if not isinstance(view, gofish.View):
        return view.legal[0]
    if view.stage == "ask":
        return view.legal[number % len(view.legal)]
    return Call("heads") if view.stage == "call" else Choose(0)


def play_some_move(client, view):
    """Play a legal move that depends only on the view and on the number of moves so far."""
    client.play(some_move(view, len(runner_record(client).moves)))


def play_moves(client, decisions=MAX_STEPS):
    """Make up to `decisions` moves, by default to the end of the game, and return the record."""
    while (view := next_decision(client)) and decisions:
        play_some_move(client, view)
        decisions -= 1
    return runner_record(client)


def store_game(variant_name, decisions=MAX_STEPS, **options):
    """Play a game, leave it on disk as an earlier run would have, and return its record."""
    client = start_local_game(variant_name, **options)
    record = play_moves(client, decisions)
    client.leave()
    return record


class NullSaverWithIds(game_runner.NullSaver):
    """A saver that stores nothing, but still gives each game an id."""

    def label(self, record):
        return structs.replace(record, id=record.id or os.urandom(5).hex())


def play_unsaved_game(variant_name, decisions=MAX_STEPS, vs=("random",), seed=1, name="You"):
    """Play a game as `store_game` does, but without writing to disk, and return its record.

    The record has no ids, so it belongs to whoever is called `name`.
    """
    record = GameConfig(variant_name, vs).new_record(seed)
    names = [name, *(seat.name for seat in record.seats[1:])]
    seats = tuple(Seat(name, seat.player) for name, seat in zip(names, record.seats, strict=True))
    record = structs.replace(record, seats=seats)
    session = HostSession(Lobby.from_record(record), BotLoader(), NullSaverWithIds)
    return play_moves(session.start_game(record), decisions)
