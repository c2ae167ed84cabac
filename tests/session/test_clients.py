"""What each client is told, and what each client may do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from cardtui import IllegalMove, replay
from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.games.gofish import Dealt, Drew
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.war.model import TurnCards
from cardtui.games.war.play_modes import MAX_FRAMES_KEPT, encode_card_counts
from cardtui.session.clients.local import LocalClient
from cardtui.session.steps import Show, Wait
from tests.session.helpers import next_decision, some_move, start_local_game

SEED = 48213


def start_session(variant_name="books", vs=("human:Ana", "expert"), **rules):
    """Start a local game with Ben in seat 0, and return its session."""
    return start_local_game(variant_name, vs=vs, seed=SEED, name="Ben", **rules).session


def new_client(session, seat):
    """Return a new client for one seat of a session's game, or for a spectator if None."""
    return LocalClient(session, session.runner, seat)


def play_to_the_end(client):
    """Play a client's moves until the game is over, and return the frames that were shown."""
    while view := next_decision(client):
        client.play(some_move(view, len(client.shown_frames)))
    return list(client.shown_frames)


def skip_to_prompt(client):
    """Step past a client's waiting frames, and return the prompt that follows them."""
    while isinstance(step := client.next_step(), Show):
        pass
    return step


def test_each_players_client_gets_that_seats_frames_and_a_spectator_sees_no_hand():
    session = start_session()
    clients = [new_client(session, seat) for seat in (0, 1, None)]
    with ThreadPoolExecutor(3) as pool:
        try:
            ben, ana, spectator = pool.map(play_to_the_end, clients, timeout=30)
        finally:
            # Leaving closes the game runner, which wakes any thread that is still waiting.
            clients[0].leave()
    assert [ben, ana] == [list(replay(session.runner.record, seat)) for seat in (0, 1)]
    assert len(spectator) == len(ben)
    assert not any(view.hand or view.legal or isinstance(event, Drew) for event, view in spectator)
    assert [event.hand for event, _ in spectator if isinstance(event, Dealt)] == [()]


@pytest.mark.parametrize("seat", [1, None])
def test_a_client_can_move_only_for_its_own_seat_and_in_turn(seat):
    session = start_session()
    move = next_decision(new_client(session, 0)).legal[0]
    other = new_client(session, seat)
    assert skip_to_prompt(other) == Wait(0)
    with pytest.raises(IllegalMove):
        other.play(move)
    assert not session.runner.record.moves


def test_a_spectator_gets_no_help():
    spectator = new_client(start_session(), None)
    for ask_for_help in (spectator.undo, lambda: spectator.coach(Coach)):
        with pytest.raises(InputError):
            ask_for_help()


def test_an_answer_to_a_question_that_someone_else_has_answered_is_dropped():
    session = start_session("war", ("human:Ana",))
    ben = new_client(session, 0)
    ana = new_client(session, 1)
    assert next_decision(ben) == next_decision(ana)
    ben.play(TurnCards())
    ana.play(TurnCards())
    assert next_decision(ana).round == 1


def test_a_move_is_saved_before_any_client_can_be_shown_it():
    updates_while_saving = []
    session = start_session()
    session.runner.saver.save = lambda *_: updates_while_saving.append(spectator.has_update)
    client = new_client(session, 0)
    spectator = new_client(session, None)
    skip_to_prompt(spectator)
    client.play(next_decision(client).legal[0])
    assert updates_while_saving == [False]
    assert spectator.has_update


def test_a_long_war_is_resumed_with_only_recent_frames_but_all_the_card_counts():
    session = start_session("war-classic", ("computer",), pickup="shuffled", face_down=1)
    new_client(session, 0).play(TurnCards(400))
    record = session.runner.record
    resumed = AppState().start_from_record(record)
    frames = list(replay(record))
    assert len(frames) > len(resumed.shown_frames) >= MAX_FRAMES_KEPT
    card_counts = resumed.game_info.dropped_card_counts + encode_card_counts(resumed.shown_frames)
    assert card_counts == encode_card_counts(frames)
